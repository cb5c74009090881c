"""What a player has seen, and stand-in positions that tell no more than that.

Cards are followed through the trace of each move, so no kind of pile is special here. A card is
seen once it has lain face up, and is lost from sight again only in a shuffle.
"""

from __future__ import annotations

import random
from collections.abc import Iterable
from typing import Final, NamedTuple, TypeAlias

from patience_rules.analysis.general.search_graph import DEAL
from patience_rules.engine.rules.drawing import DrawMove
from patience_rules.engine.snapshot import (
    position_of,
    rules_of,
    structure_of,
    unknown_of,
    variables_of,
)
from patience_rules.engine.structure import GameStructure
from patience_rules.engine.unknown import Spot
from patience_rules.engine.variables import Variables
from patience_rules.errors import PatienceError, quote
from patience_rules.game import State, state_at
from patience_rules.internal import is_legal, play_traced
from patience_rules.memo import kept_by_owner, remember
from patience_rules.model.codec import FACE_DOWN, Position, all_face_up
from patience_rules.model.move import Move
from patience_rules.play.history import History
from patience_rules.play.steps import Ids, Step, follow

View: TypeAlias = tuple[Position, Variables, bytes]

_BLANK: Final = 255
_SHUFFLED_COST: Final = 10
_MOST_GAMES_FOLLOWED: Final = 16


class Knowledge(NamedTuple):
    """A position, and which of its cards the players have not seen."""

    state: State
    ids: Ids  # Which card is which, in the shape of the position.
    unseen: frozenset[int]
    peek: bool  # Every card is known, and so is the next shuffle.

    @classmethod
    def at_first_sight(cls, state: State, *, peek: bool = False) -> Knowledge:
        """What one knows who has not watched the game."""
        ids, peek = Step.opening(state).ids, peek and not unknown_of(state)
        return cls(state, ids, frozenset(() if peek else _face_down(state, ids)), peek)

    def after(self, move: Move) -> Knowledge:
        """What is known once a legal move is made."""
        if self.peek or not (self.unseen or self.will_shuffle()):
            return self._replace(state=self.state.play(move))
        state, shifts = play_traced(self.state, move)
        ids, lost = list(self.ids), set(self.unseen)
        for shift in shifts:
            cards = follow(ids, shift)
            if has_shuffled(self.state, state):
                lost.update(cards if shift.cause == "redeal" else ())
        return Knowledge(state, tuple(ids), frozenset(lost & _face_down(state, ids)), peek=False)

    def is_news_since(self, earlier: Knowledge) -> bool:
        """Whether anything has come to light that could not have been foreseen."""
        shuffled = not self.peek and has_shuffled(earlier.state, self.state)
        return shuffled or self.unseen != earlier.unseen

    def will_shuffle(self) -> bool:
        """Whether either player may yet shuffle, with a result that nobody knows."""
        return not self.peek and will_shuffle(self.state)

    def is_complete(self) -> bool:
        """Whether nothing is left to chance. Unseen cards that are all alike are no secret."""
        return not self.will_shuffle() and len(set(self._cards(self.places()))) <= 1

    def knows_stock(self) -> bool:
        """Whether every card in the stock has been seen."""
        stock = structure_of(self.state).sides[0].stock
        return not stock or self.unseen.isdisjoint(self.ids[stock.index])

    def places(self) -> list[Spot]:
        """Where the unseen cards lie."""
        unseen = self.unseen
        return [
            (index, height)
            for index, pile in enumerate(self.ids if unseen else ())
            if not unseen.isdisjoint(pile)
            for height, card in enumerate(pile)
            if card in unseen
        ]

    def view(self) -> View:
        """All that is known, as a key: alike for every arrangement of the unseen cards."""
        places, variables = self.places(), variables_of(self.state)
        position = self._with(places, [_BLANK] * len(places))
        variables = variables if self.peek else variables._replace(seed=0)
        return position, variables, bytes(self._cards(places))

    def stand_in(self, number: int = 0) -> Knowledge:
        """One of the positions that this might be, chosen by its number and the view alone."""
        if self.peek:
            return self
        places, variables = self.places(), variables_of(self.state)
        cards = self._cards(places)
        random.Random(number).shuffle(cards)
        if self.will_shuffle():
            variables = variables._replace(seed=number + 1)
        state = state_at(rules_of(self.state), self._with(places, cards), variables)
        return self._replace(state=state)

    def undisturbed(self) -> Knowledge:
        """The position as if either of two players could go on for as long as they liked."""
        state, variables = self.state, variables_of(self.state)._replace(turn=0, passed=())
        return self._replace(state=state_at(rules_of(state), position_of(state), variables))

    def until_news(self, moves: Iterable[Move]) -> list[Knowledge]:
        """What is known now and after each move, up to the first move that shows something."""
        line = [self]
        for move in moves:
            line.append(line[-1].after(move))
            if line[-1].is_news_since(self) and not self.is_complete():
                break
        return line

    def _cards(self, places: list[Spot]) -> list[int]:
        position = position_of(self.state)
        return sorted([position[index][height] for index, height in places])

    def _with(self, places: list[Spot], cards: list[int]) -> Position:
        if not places:
            return position_of(self.state)
        piles = list(map(bytearray, position_of(self.state)))
        for (index, height), card in zip(places, cards, strict=True):
            piles[index][height] = card
        return tuple(map(bytes, piles))


def will_shuffle(state: State) -> bool:
    """Whether either player has a shuffle left."""
    left = variables_of(state).redeals  # Empty where they are not counted.
    return state.seed is not None and (not left or any(left))


def has_shuffled(before: State, after: State) -> bool:
    """Whether cards were shuffled between two positions."""
    if before.seed == 0 and variables_of(before).redeals != variables_of(after).redeals:
        return True  # The last shuffle sets the seed to 0, which it may have been already.
    return before.seed != after.seed


def shuffle_cost(state: State) -> int | None:
    """The cost of the cards that a deal would now shuffle, or None if it would be no redeal."""
    deal = rules_of(state).compile(DEAL)
    if not (isinstance(deal, DrawMove) and is_legal(state, DEAL)):
        return None
    count = deal.redealt(position_of(state), variables_of(state))
    return None if count is None else _SHUFFLED_COST * count


def game_so_far(position: History | State) -> tuple[State, tuple[Move, ...]]:
    """The opening position and the moves since, from either of the things that a caller gives."""
    if isinstance(position, History):
        return position.start, position.moves
    if isinstance(position, State):
        return position, ()
    raise PatienceError(f"give a State, such as game.deal(1), or a History, not {quote(position)}")


def knowledge_of(position: History | State) -> Knowledge:
    """What a game has shown. Hosts ask often, so only the moves since they last did are read."""
    start, moves = game_so_far(position)
    if not moves:
        return Knowledge.at_first_sight(start)
    followed = _followed(structure_of(start))
    earlier, known = followed.get(start, ((), None))
    if known is None or moves[: len(earlier)] != earlier:
        earlier, known = (), Knowledge.at_first_sight(start)
    for move in moves[len(earlier) :]:
        known = known.after(move)
    remember(followed, start, (moves, known), _MOST_GAMES_FOLLOWED)
    return known


@kept_by_owner(most=16)
def _followed(structure: GameStructure) -> dict[State, tuple[tuple[Move, ...], Knowledge]]:
    """By opening position, the moves last asked about and what they showed."""
    return {}


def _face_down(state: State, ids: Iterable[tuple[int, ...]]) -> set[int]:
    structure, position = structure_of(state), position_of(state)
    return {
        card
        for spec, pile, cards in zip(structure.specs, position, ids, strict=True)
        if not all_face_up(pile)
        for code, card in zip(spec.plain(position), cards, strict=True)
        if code >= FACE_DOWN
    }
