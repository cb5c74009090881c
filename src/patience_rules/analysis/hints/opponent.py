"""One player's moves in a game for two.

In a word game every plan takes letters from the player's own stock or joins lone ones, and the
other player's words are never pulled apart. So two such players always come to an end.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from patience_rules.analysis.hints.adviser import Plan
from patience_rules.analysis.hints.knowledge import Knowledge
from patience_rules.analysis.hints.trail import Trail
from patience_rules.analysis.specialists.word_choice import next_words
from patience_rules.analysis.specialists.word_graph import is_coarse, word_rule
from patience_rules.analysis.specialists.word_table import has_talon
from patience_rules.engine.sides import Moves, PlayerSide
from patience_rules.engine.snapshot import position_of, side_of, structure_of
from patience_rules.game import State
from patience_rules.internal import is_legal
from patience_rules.memo import remember
from patience_rules.model.move import Move

_MOST_PLANS: Final = 5000
_IDLE_ROUNDS: Final = 4  # Times through the stock, at worst, for a card that can be reached.


class Opponent:
    """The plans made so far, each kept for as long as its player's piles stay as foreseen."""

    def __init__(self) -> None:
        self._plans: dict[object, Plan] = {}

    def plan(self, trail: Trail, player: int) -> Plan | None:
        """What a player should do next; None if they may not move, or have passed for now."""
        now, side = trail.now, side_of(trail.now.state, player)
        if not now.state.legal_moves(player):
            return None
        hand = [spec for spec in (side.stock, *(side.deal.targets if side.deal else ())) if spec]
        size = sum(len(position_of(now.state)[spec.index]) for spec in hand)
        idle = _idle_draws(trail, player)
        if idle <= _IDLE_ROUNDS * (size + 1):
            kept = self._plans.get(_key(now, side))
            if kept and is_legal(now.state, kept.moves[0]):
                return kept
            world = now.stand_in().undisturbed()
            has_more_to_see = any(not now.unseen.isdisjoint(now.ids[s.index]) for s in hand)
            for moves in _candidates(world.state, side, draw=has_more_to_see, idle=idle > size):
                return self._kept(moves, world, side)
        give_up = Move(kind="pass", player=player)
        return Plan((give_up,)) if is_legal(now.state, give_up) else None

    def _kept(self, moves: Moves, world: Knowledge, side: PlayerSide) -> Plan:
        line = world.until_news(moves)
        sure, hoped = moves[: len(line) - 1], moves[len(line) - 1 :]
        if len(moves) > 1:
            for done, knowledge in enumerate(line[:-1]):
                plan = Plan(sure[done:], hoped=hoped)
                remember(self._plans, _key(knowledge, side), plan, _MOST_PLANS)
        return Plan(sure, hoped=hoped)


def _candidates(state: State, side: PlayerSide, *, draw: bool, idle: bool) -> Iterator[Moves]:
    """Lines of play, the best first."""
    player = side.number + 1
    if speller := word_rule(structure_of(state)) if has_talon(side) else None:
        yield from next_words(state, side, speller)
    else:
        draw = not idle
    legal = [move for move in state.legal_moves(player) if not is_coarse(state, move)]
    yield from ((m,) for m in legal if state.play(m).score(player) > state.score(player))
    if not speller or speller.honour:
        drawn = side.deal.targets if side.deal else ()
        hand = {spec.local for spec in drawn if not side.feeds[spec.index]}
        yield from ((move,) for move in legal if move.source in hand)
    yield from ((move,) for move in legal if move.kind == "deal" and draw)


def _key(knowledge: Knowledge, side: PlayerSide) -> object:
    position = knowledge.view()[0]
    return side.number, *[position[spec.index] for spec in side.specs.values()]


def _idle_draws(trail: Trail, player: int) -> int:
    """How often a player has drawn since either player moved a card."""
    count = 0
    for move in reversed(trail.moves):
        if move.kind == "move":
            break
        count += move.kind == "deal" and move.player == player
    return count
