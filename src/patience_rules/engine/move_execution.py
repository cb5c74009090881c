"""Making a legal move with all its consequences, and noting what moved."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import compress
from operator import ne
from typing import Final

from patience_rules.engine.dealing.dealer import Dealer, DealInProgress
from patience_rules.engine.dealing.shuffle import twister_shuffle
from patience_rules.engine.transfer import Transfer, barrier
from patience_rules.errors import DefinitionError
from patience_rules.primitives.actions import Between, CompiledMove
from patience_rules.primitives.codec import FACE_DOWN, TURN_UP, Position
from patience_rules.primitives.effects import Cause, Effect, Hop, Shift
from patience_rules.primitives.move import Move
from patience_rules.primitives.piles import PileSpec, PlayerSide
from patience_rules.primitives.variables import Variables

_MOST_ROUNDS: Final = 10_000


class MoveInProgress:
    """A position while one player's move is being made. Actions and effects work on it.

    Attributes:
        before: The position before the move.
        variables_before: The variables before it.
        piles: The piles as they are now.
        trace: Where each card has gone, if that is wanted. Whoever changes ``piles`` directly
            must add to it.
    """

    __slots__ = (
        "before",
        "dealer",
        "piles",
        "side",
        "structure",
        "trace",
        "variables",
        "variables_before",
    )

    def __init__(
        self,
        dealer: Dealer,
        side: PlayerSide,
        position: Position,
        variables: Variables,
        trace: list[Shift] | None = None,
    ) -> None:
        self.dealer = dealer
        self.structure = dealer.structure
        self.side = side
        self.before = position
        self.piles = list(position)
        self.variables = self.variables_before = variables
        self.trace = trace

    def carry(self, cause: Cause, source: int, target: int, count: int = 1) -> None:
        """Put the top cards of one pile on another, face up and in their order."""
        piles = self.piles
        pile = piles[source]
        if self.trace is not None:
            first, start = len(pile) - count, len(piles[target])
            hops = (Hop(source, first + n, target, start + n, True) for n in range(count))
            self.trace.append(Shift(cause, tuple(hops)))
        piles[source] = pile[:-count]
        piles[target] += pile[-count:].translate(TURN_UP)

    def turn_up(self, index: int) -> None:
        """Turn the top card of a pile face up, if it has one that is not."""
        pile = self.piles[index]
        if pile and pile[-1] & FACE_DOWN:
            self.piles[index] = pile[:-1] + pile[-1:].translate(TURN_UP)
            if self.trace is not None:
                top = len(pile) - 1
                self.trace.append(Shift("turn", (Hop(index, top, index, top, True),)))

    def uncover(self, index: int) -> None:
        """Carry out what follows at once when a pile has lost cards."""
        if not self.piles[index]:
            for effect in self.side.when_emptied.get(index, ()):
                effect.run(self)
        elif self.structure.specs[index].turns_up:
            self.turn_up(index)

    def play(self, source: PileSpec, target: PileSpec, count: int = 1) -> None:
        """Play cards from one pile to another, which may set the base rank or a direction."""
        onto = self.piles[target.index]
        self.carry("move", source.index, target.index, count)
        if target.settles is not None or target.base_steps is not None:
            masks, cards = self.dealer.masks(self.variables), self.piles[target.index][-count:]
            self.variables = masks.settle(self.variables, target, onto, cards)
        self.uncover(source.index)

    def try_transfer(self, source: PileSpec, target: PileSpec, count: int) -> bool:
        """Play cards from one pile to another if a player now could, and say whether they went."""
        move = Move(source.local, target.local, count, player=self.side.player)
        transfer = Transfer(self.dealer.masks(self.variables), self.side, move)
        if barrier(self.side, source, target) or transfer.fault(tuple(self.piles), self.variables):
            return False
        self.play(source, target, count)
        return True

    def shuffle(self, cards: list[int]) -> None:
        """Shuffle by the state's seed, which then moves on."""
        self.variables = self.variables._replace(seed=twister_shuffle(cards, self.variables.seed))

    @contextmanager
    def dealing(self, cause: Cause, lifted: Iterable[PileSpec] = ()) -> Iterator[DealInProgress]:
        """Rearrange the cards freely, as a deal with no card yet in hand.

        Every card that ends in another place is traced, and so is every card of ``lifted``.
        """
        if self.trace is None:
            deal = DealInProgress(
                self.dealer, self.side, [], [*map(list, self.piles)], self.variables
            )
            yield deal
            self.piles[:], self.variables = map(bytes, deal.piles), deal.variables
            return
        # Each card carries its number above its byte, to say afterwards where it came from.
        places = [(index, n) for index, pile in enumerate(self.piles) for n in range(len(pile))]
        numbers = iter(range(len(places)))
        piles = [[next(numbers) << 8 | card for card in pile] for pile in self.piles]
        deal = DealInProgress(self.dealer, self.side, [], piles, self.variables)
        yield deal
        moved, hops = {spec.index for spec in lifted}, []
        for target, pile in enumerate(piles):
            for place, card in enumerate(pile):
                source, was = places[card >> 8]
                turned = self.piles[source][was] != card & 255
                if source in moved or turned or (source, was) != (target, place):
                    hops.append(Hop(source, was, target, place, not card & FACE_DOWN))
        self.trace += [Shift(cause, tuple(hops))] if hops else []
        self.piles[:] = [bytes([card & 255 for card in pile]) for pile in piles]
        self.variables = deal.variables

    def make(self, move: CompiledMove) -> None:
        """Make a legal move, with its effects."""
        move.make(self)
        if self.side.after_move:
            named = (move.source.index, move.target.index) if isinstance(move, Between) else ()
            self.run_effects(self._woken(self.before, named))
        if self.side.player:
            self._end_turn(self.side.player, move.move.kind)

    def run_effects(self, effects: list[Effect]) -> None:
        """Run some effects, then those that they wake, until all is still."""
        for _ in range(_MOST_ROUNDS):
            if not effects:
                return
            since = tuple(self.piles)
            for effect in effects:
                effect.run(self)
            if len(self.side.after_move) == 1 and not effects[0].wakes_itself:
                return
            effects = [] if tuple(self.piles) == since else self._woken(since, ())
        raise DefinitionError("piles: what happens by itself after a move never comes to an end")

    def _woken(self, since: Position, named: tuple[int, ...]) -> list[Effect]:
        piles = self.piles
        changed = {*compress(range(len(piles)), map(ne, piles, since)), *named}
        return [effect for effect in self.side.after_move if not changed.isdisjoint(effect.reads)]

    def _end_turn(self, player: int, kind: str) -> None:
        variables, passed = self.variables, self.variables.passed
        if kind != "deal":
            passed = tuple(sorted({*passed, player})) if kind == "pass" else ()
        # One who has passed has nothing left to do, so is skipped until the passes are cancelled.
        other = 3 - player
        turn = variables.turn and (player if other in passed else other)
        self.variables = variables._replace(passed=passed, turn=turn)
