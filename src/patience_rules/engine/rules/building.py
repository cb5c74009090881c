"""The guards on building, filling and picking up that no mask can stand for."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from patience_rules.engine.execution import Effect, MoveInProgress
from patience_rules.engine.faults import Fault, Why, why
from patience_rules.engine.rules.conditions import Site, broken_part, gate_for, takers_for
from patience_rules.engine.sides import Between, CardGuard, Gate, Guard, PlayerSide, Stage
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.transfer import Transfer, barrier
from patience_rules.engine.variables import Variables
from patience_rules.errors import RefusalCode
from patience_rules.memo import Memo
from patience_rules.model.codec import (
    EVERY_CARD,
    Codec,
    Position,
    all_face_up,
    codes,
    face_up,
    piles_at,
)
from patience_rules.model.conditions import Count
from patience_rules.model.formula import ALWAYS, NEVER, Formula, conjuncts
from patience_rules.model.move import Move
from patience_rules.model.names import CELLS, TABLEAU
from patience_rules.model.relations import CardTable, table_of
from patience_rules.model.ruleset import Bar, free_spaces


class Follows(CardGuard):
    """The part of a pile's build and fill rules that hangs on the position."""

    def __init__(self, spec: PileSpec, build: Formula, fill: Formula, side: PlayerSide) -> None:
        site, own = Site(side, spec), spec.index
        self.fills = fills = takers_for(fill, site)
        builds = None if build == ALWAYS else takers_for(build, site)

        def cards(position: Position, variables: Variables) -> int:
            if pile := position[own]:
                return builds(pile, position, variables) if builds else EVERY_CARD
            return fills(b"", position, variables)

        def refusal(move: Between, position: Position, variables: Variables) -> Why:
            wanted = cards(position, variables) & _by_masks(move, position)
            rule = broken_part(build if position[own] else fill, site, move, position, variables)
            return _misfit(move, position, rule, wanted)

        reads = {*site.reads(build), *site.reads(fill)} - {own}
        super().__init__(sorted(reads), cards, refusal)
        for part in conjuncts(fill):
            if isinstance(part, Count) and part.least and len(part.piles) == 1:
                (self.waits_for,) = site.indices(part.piles)


def _by_masks(move: Between, position: Position) -> int:
    index = move.target.index
    return move.masks.on[index][position[index][-1]] if position[index] else move.masks.into[index]


def _misfit(move: Between, position: Position, rule: Formula, wanted: int) -> Why:
    """Why a card does not fit a rule that hangs on the position."""
    codec, pile = move.side.codec, move.target.local
    code: RefusalCode = "cannot-build" if position[move.target.index] else "cannot-fill"
    cards = [codec.cards[card] for card in codes(wanted, len(codec.cards))]
    key = "takes-only-now" if cards else "takes-nothing-now"
    return why(code, key, pile=pile, cards=tuple(cards), rule=rule)


class ClosedUntil(CardGuard):
    """A pile takes no card while a gate is shut."""

    def __init__(self, gate: Gate) -> None:
        self.gate, is_open = gate, gate.is_open
        super().__init__(
            gate.piles,
            lambda position, variables: EVERY_CARD if is_open(position, variables) else 0,
            lambda move, *_: why("closed", pile=move.target.local, until=gate.formula),
        )


class BarredRoute(Guard):
    """Refuses moves from some piles while a gate is shut."""

    def __init__(self, bar: Bar, site: Site) -> None:
        self._bar, self._sources = bar, frozenset(site.indices(bar.piles))
        self._gate = None if bar.until == NEVER else gate_for(bar.until, site)
        self.reads = None if self._gate else ()
        self.stage = Stage.ARRIVE if bar.which == "groups" else Stage.LAST

    def judges(self, count: int) -> bool:
        return count > 1 or self._bar.which != "groups"

    def fault(self, move: Between, position: Position, variables: Variables) -> Fault:
        source = move.source.index
        if source not in self._sources:
            return None
        if self._bar.which == "parts" and len(position[source]) == move.count:
            return None
        return None if self._gate and self._gate.is_open(position, variables) else self._refusal

    def _refusal(self, move: Between, position: Position, variables: Variables) -> Why:
        code = _BARRED[self._bar.which]
        return why(code, "barred", pile=move.target.local, bar=self._bar)


_BARRED: Final[dict[str, RefusalCode]] = {
    "all": "closed",
    "groups": "one-at-a-time",
    "parts": "cannot-pick-up",
}


class WholePile(Guard):
    """A group must be all the face-up cards of its pile."""

    stage = Stage.PICK_UP
    reads = ()

    def judges(self, count: int) -> bool:
        return count > 1

    def fault(self, move: Between, position: Position, variables: Variables) -> Fault:
        return None if len(face_up(position[move.source.index])) == move.count else self._refusal

    def _refusal(self, move: Between, position: Position, variables: Variables) -> Why:
        return why("cannot-pick-up", "top-or-whole", pile=move.source.local)


class OneKindOfRun(Guard):
    """A group must keep to one of several orders throughout."""

    stage = Stage.PICK_UP
    reads = ()

    def __init__(self, orders: Sequence[Formula], codec: Codec) -> None:
        def keeps_to_one(key: tuple[bytes, int]) -> bool:
            for on in tables[key[1]]:
                for below, above in pairwise(key[0]):
                    if not on[below] >> above & 1:
                        break
                else:
                    return True
            return False

        tables = Memo[int, list[CardTable]](lambda base: [table_of(o, codec, base) for o in orders])
        self._is_run = Memo(keeps_to_one)

    def judges(self, count: int) -> bool:
        return count > 2

    def fault(self, move: Between, position: Position, variables: Variables) -> Fault:
        cards = position[move.source.index][-move.count :]
        return None if self._is_run[cards, variables.base] else "cannot-pick-up"


class FreeSpace(Guard):
    """A group may be no longer than could be carried card by card through the empty piles."""

    stage = Stage.PICK_UP

    def __init__(self, spec: PileSpec, side: PlayerSide) -> None:
        free = side.piles(free_spaces(side.frame.ruleset, spec.rules))
        self._cells = tuple(each.index for each in free if each.role == CELLS)
        self._columns = tuple(each.index for each in free if each.role == TABLEAU)
        self.reads = self._cells + self._columns or None

    def _most(self, move: Between, position: Position) -> int:
        cells = sum([not position[index] for index in self._cells])
        target = move.target.index
        return (cells + 1) << sum([not position[i] for i in self._columns if i != target])

    def judges(self, count: int) -> bool:
        return count > 1

    def fault(self, move: Between, position: Position, variables: Variables) -> Fault:
        return self._refusal if move.count > self._most(move, position) else None

    def _refusal(self, move: Between, position: Position, variables: Variables) -> Why:
        return why("cannot-pick-up", "free-space", count=self._most(move, position))


class WholeRun(Guard):
    """Cards must fill an empty pile to its capacity, in order."""

    stage = Stage.ARRIVE
    reads = ()

    def __init__(self, size: int) -> None:
        self._size = size

    def judges(self, count: int) -> bool:
        return count > 1 or self._size > 1

    def fault(self, move: Between, position: Position, variables: Variables) -> Fault:
        if position[move.target.index]:
            return self._occupied
        cards = position[move.source.index][-move.count :]
        if move.count != self._size or move.masks.direction_of(move.target, cards) is None:
            return self._incomplete
        return None

    def _occupied(self, move: Between, position: Position, variables: Variables) -> Why:
        return why("full", "run-needs-space", pile=move.target.local)

    def _incomplete(self, move: Between, position: Position, variables: Variables) -> Why:
        way = move.masks.direction(move.target)
        return why("incomplete-run", pile=move.target.local, count=self._size, direction=way)


class CollectRuns(Effect):
    """Every complete run that may be played to some like piles goes to the first that takes it."""

    after_deal = True

    def __init__(self, targets: Sequence[PileSpec], side: PlayerSide) -> None:
        self._side, self._targets, self._size = side, targets, targets[0].capacity
        sources = (side.frame.specs[index] for index in sorted(side.fills[targets[0].index]))
        self._sources = [spec for spec in sources if spec.gives and not spec.gives_blind]
        self._piles = piles_at([spec.index for spec in self._sources])
        self.reads = self.writes = side.indices(side.specs)  # Any pile may unlock a source.

    def _has_run(self, pile: bytes, variables: Variables) -> bool:
        if len(pile) < self._size or not all_face_up(run := pile[-self._size :]):
            return False
        return self._side.frame.masks(variables).direction_of(self._targets[0], run) is not None

    def is_due(self, position: Position, variables: Variables) -> bool:
        size = self._size
        for pile in self._piles(position):
            if len(pile) >= size and self._has_run(pile, variables):
                return True
        return False

    def run(self, table: MoveInProgress) -> None:
        side, size = self._side, self._size
        for source in self._sources:
            if not self._has_run(table.piles[source.index], table.variables):
                continue
            for target in self._targets:
                move = Move(source.local, target.local, size, player=side.player)
                transfer = Transfer(side.frame.masks(table.variables), side, move)
                if not (
                    barrier(side, source, target)
                    or transfer.fault(tuple(table.piles), table.variables)
                ):
                    table.play(source, target, size)
                    break
