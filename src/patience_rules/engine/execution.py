"""Making a legal move with all its consequences, and noting what moved."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import Final, Literal, NamedTuple, TypeAlias

from patience_rules.engine.frame import Frame
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.errors import DefinitionError
from patience_rules.model.codec import FACE_DOWN, TURN_DOWN, TURN_UP, PilesAt, Position, piles_at
from patience_rules.model.names import some_names

Cause: TypeAlias = Literal["move", "turn", "refill", "draw", "redeal"]

_MOST_ROUNDS: Final = 10_000


class TracedHop(NamedTuple):
    """One card going from a place in a pile to another; the same place if it only turns."""

    source: int
    source_place: int
    target: int
    target_place: int
    face_up: bool


class Shift(NamedTuple):
    """Cards that move at once: all are lifted, then put in by rising ``target_place``."""

    cause: Cause
    hops: tuple[TracedHop, ...]


class Effect:
    """Runs at the end of any move that changes a pile that it reads.

    Effects run in order, and again while they change what one of them reads.

    Attributes:
        reads: The piles that it watches.
        writes: The piles that it may change.
        wakes_itself: Whether what it changes may give it more to do.
        after_deal: Run on the opening position too.
        is_routine: Whether most moves that wake it give it work, so that asking first is a waste.
    """

    reads: tuple[int, ...] = ()
    writes: tuple[int, ...] = ()
    wakes_itself = True
    after_deal = False
    is_routine = False

    def is_due(self, position: Position, variables: Variables) -> bool:
        """False only if it would do nothing here. A quick answer spares a move the full path."""
        return True

    def run(self, table: MoveInProgress) -> None:
        """Change the piles or the variables."""
        raise NotImplementedError


class Player:
    """One player's piles, and what happens by itself when that player moves.

    Attributes:
        specs: Their own piles and the shared ones, by key.
        suppliers: The piles that refill others.
        when_emptied: By pile, what happens at once when a move takes its last card.
        after_move: What happens at the end of a move that changes the piles that it reads.
    """

    def __init__(self, frame: Frame, number: int) -> None:
        self.frame, self.codec, self.number = frame, frame.codec, number
        self.player = number + 1 if frame.players > 1 else None
        self.specs = {spec.local: spec for spec in frame.specs if spec.owner in (0, self.player)}
        self.stock, self.lock = self.specs.get("s"), self.specs.get("lock")
        refills = filter(None, (spec.rules.refill for spec in self.specs.values()))
        self.suppliers = set(self.indices({key for refill in refills for key in refill.suppliers}))
        self.when_emptied: dict[int, list[Effect]] = {}
        self.after_move: list[Effect] = []

    @cached_property
    def watches(self) -> list[tuple[Effect, frozenset[int], PilesAt]]:
        """Each effect of ``after_move``, the piles that it reads, and a getter of their cards."""
        return [(e, frozenset(e.reads), piles_at(e.reads)) for e in self.after_move if e.reads]

    def piles(self, keys: Iterable[str]) -> tuple[PileSpec, ...]:
        """The piles that a ruleset names."""
        return tuple(map(self.specs.__getitem__, keys))

    def indices(self, keys: Iterable[str]) -> tuple[int, ...]:
        """Their places in a position."""
        return tuple([self.specs[key].index for key in keys])

    def find(self, option: str, given: str) -> tuple[PileSpec, ...]:
        """The piles that a user's code names."""
        if spec := self.specs.get(given) if isinstance(given, str) else None:
            return (spec,)
        find = partial(self.frame.ruleset.directory.find, option)
        return self.piles(dict.fromkeys(chain.from_iterable(map(find, some_names(option, given)))))


class MoveInProgress:
    """A position while one player's move is being made. Actions and effects work on it.

    Attributes:
        before: The position before the move.
        variables_before: The variables before it.
        piles: The piles as they are now.
        trace: Where each card has gone, if that is wanted. Whoever changes ``piles`` directly
            must add to it.
    """

    __slots__ = ("before", "piles", "side", "trace", "variables", "variables_before")

    def __init__(
        self,
        side: Player,
        position: Position,
        variables: Variables,
        trace: list[Shift] | None = None,
    ) -> None:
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
            hops = (TracedHop(source, first + n, target, start + n, True) for n in range(count))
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
                self.trace.append(Shift("turn", (TracedHop(index, top, index, top, True),)))

    def turn_down(self, index: int) -> None:
        """Turn the top card of a pile face down, if it has one that is not."""
        pile = self.piles[index]
        if pile and not pile[-1] & FACE_DOWN:
            self.piles[index] = pile[:-1] + pile[-1:].translate(TURN_DOWN)
            if self.trace is not None:
                top = len(pile) - 1
                self.trace.append(Shift("turn", (TracedHop(index, top, index, top, False),)))

    def uncover(self, index: int) -> None:
        """Carry out what follows at once when a pile has lost cards."""
        if not self.piles[index]:
            for effect in self.side.when_emptied.get(index, ()):
                effect.run(self)
        elif self.side.frame.specs[index].turns_up:
            self.turn_up(index)

    def play(self, source: PileSpec, target: PileSpec, count: int = 1) -> None:
        """Play cards from one pile to another, which may set the base rank or a direction."""
        onto = self.piles[target.index]
        self.carry("move", source.index, target.index, count)
        if target.settles is not None or target.base_steps is not None:
            masks, cards = self.side.frame.masks(self.variables), self.piles[target.index][-count:]
            self.variables = masks.settle(self.variables, target, onto, cards)
        self.uncover(source.index)

    def run_effects(self, effects: Sequence[Effect]) -> None:
        """Run some effects, then those that they wake, until all is still."""
        for _ in range(_MOST_ROUNDS):
            if not effects:
                return
            if len(self.side.after_move) == 1 and not effects[0].wakes_itself:
                effects[0].run(self)
                return
            since = self.piles.copy()
            for effect in effects:
                effect.run(self)
            effects = [] if self.piles == since else self.woken(since, ())
        raise DefinitionError("also: what happens by itself after a move never comes to an end")

    def woken(self, since: Sequence[bytes], named: tuple[int, ...]) -> list[Effect]:
        """The effects that watch a pile which has changed, or which the move names."""
        found = []
        for effect, watched, cards_in in self.side.watches:
            if not watched.isdisjoint(named) or [*cards_in(self.piles)] != [*cards_in(since)]:
                found.append(effect)
        return found

    def end_turn(self, player: int, kind: str) -> None:
        """Note a pass or cancel the passes, and say whose turn it is."""
        variables, passed = self.variables, self.variables.passed
        if kind != "deal":
            passed = tuple(sorted({*passed, player})) if kind == "pass" else ()
        # One who has passed has nothing left to do, so is skipped until the passes are cancelled.
        other = 3 - player
        turn = variables.turn and (player if other in passed else other)
        self.variables = variables._replace(passed=passed, turn=turn)
