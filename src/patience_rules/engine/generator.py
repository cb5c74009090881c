"""The move generator.

One pass over the targets ORs together a matrix, held in one integer, with a row for each card
and a column for each target that wants it. One pass over the sources reads the rows of the
cards on offer. A row, as a number, looks up its ready-made moves. Whatever the masks cannot
decide alone goes to the same plans that check ``play``.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Final, TypeAlias

from patience_rules.engine.codec import Position, face_up
from patience_rules.engine.layout import NO_LIMIT, Gate, Notes, Seat, Spot
from patience_rules.engine.memo import Memo
from patience_rules.engine.move import Move
from patience_rules.engine.plans import Plan, asks_own_rules, barrier
from patience_rules.engine.tables import Tables, is_strict
from patience_rules.rules.pickup import TOP_CARD, TOP_OR_WHOLE
from patience_rules.rules.piles import LOCK

_COUNT_BITS: Final = NO_LIMIT.bit_length()

_Moves: TypeAlias = tuple[Move, ...]
_Groups: TypeAlias = tuple[tuple[int, ...], int, Memo[int, tuple[_Moves, tuple[Plan, ...]]]]
_Source: TypeAlias = tuple[int, int, Memo[int, _Moves], _Groups | None, Gate | None]


class Generator:
    """Lists one player's moves."""

    def __init__(self, tables: Tables, seat: Seat, plan: Callable[[Move], Plan]) -> None:
        self._tables = tables
        self._seat = seat
        self._plan = plan
        spots = list(seat.spots.values())
        # A target gets a second column where other piles may fill it than build on it.
        self._columns: list[tuple[Spot, frozenset[int]]] = []
        for spot in spots:
            if spot.role != LOCK and not (spot.own_build or spot.own_fills):
                sources = dict.fromkeys([seat.feeds[spot.index], seat.fills[spot.index]])
                self._columns += [(spot, allowed) for allowed in sources if allowed]
        self._width = len(self._columns)
        self._spread: Memo[int, int] = Memo(self._spread_mask)
        self._targets = [self._target(column) for column in range(self._width)]
        self._sources = [found for spot in spots if (found := self._source(spot))]
        self._asked = [
            (s.index, plans) for s in spots if (plans := self._asked_targets(s)) is not None
        ]
        self._always = [plan(Move(kind="deal", player=seat.player))] if seat.stock else []
        self._always += [plan(Move(kind="pass", player=seat.player))] if seat.player else []

    def moves(self, position: Position, notes: Notes) -> list[Move]:
        """Every legal move, in an order that depends only on the position."""
        wanted = 0
        for index, on, into, capacity in self._targets:
            pile = position[index]
            if not pile:
                wanted |= into
            elif len(pile) < capacity:
                wanted |= on[pile[-1]]

        moves: list[Move] = []
        width = self._width
        for index, reach, singles, groups, gate in self._sources:
            pile = position[index]
            if not pile or (gate and not gate.is_open(position)):
                continue
            card = pile[-1]
            if row := wanted >> card * width & reach:
                moves += singles[row]
            if groups:
                carries, reach, found = groups  # noqa: PLW2901
                count = 1
                for below in pile[-2::-1]:
                    if not carries[below] >> card & 1:
                        break
                    card = below
                    count += 1
                    if row := wanted >> card * width & reach:
                        sure, unsure = found[row << _COUNT_BITS | count]
                        moves += sure
                        for plan in unsure:
                            if plan.fault(position, notes) is None:
                                moves.append(plan.move)

        for index, plans in self._asked:
            for count in range(1, (len(face_up(position[index])) or 1) + 1):
                moves += [p.move for p in plans[count] if p.fault(position, notes) is None]
        for plan in self._always:
            if plan.fault(position, notes) is None:
                moves.append(plan.move)
        return moves

    def _spread_mask(self, mask: int) -> int:
        cards = range(len(self._tables.layout.codec.cards))
        return sum(1 << card * self._width for card in cards if mask >> card & 1)

    def _target(self, column: int) -> tuple[int, list[int], int, int]:
        spot, sources = self._columns[column]
        index, tables = spot.index, self._tables
        placed: Memo[int, int] = Memo(lambda mask: self._spread[mask] << column)
        builds = sources == self._seat.feeds[index] and spot.rules.takes != "complete runs"
        masks = tables.on[index][: len(tables.layout.codec.cards)]
        on = [placed[mask] if builds else 0 for mask in masks]
        into = placed[tables.into[index]] if sources == self._seat.fills[index] else 0
        return index, on, into, spot.capacity

    def _source(self, spot: Spot) -> _Source | None:
        if spot.own_pick_up or spot is self._seat.stock:
            return None
        singles = groups = 0
        for column, (target, sources) in enumerate(self._columns):
            if spot.index in sources and not barrier(self._seat, spot, target):
                takes = target.rules.takes
                singles |= (takes != "complete runs" or target.capacity == 1) << column
                groups |= (takes != "single cards") << column
        grouping = None
        if groups and spot.rules.pick_up is not TOP_CARD:
            found = Memo(partial(self._group_moves, spot), 1024)
            grouping = self._tables.carries[spot.index], groups, found
        if not (singles or grouping):
            return None
        gate = self._seat.gates.get(spot.index)
        return spot.index, singles, Memo(partial(self._single_moves, spot), 1024), grouping, gate

    def _in_row(self, row: int) -> list[Spot]:
        spots = []
        while row:
            spots.append(self._columns[(row & -row).bit_length() - 1][0])
            row &= row - 1
        return spots

    def _between(self, source: Spot, target: Spot, count: int) -> Plan:
        return self._plan(Move(source.local, target.local, count, player=self._seat.player))

    def _single_moves(self, source: Spot, row: int) -> _Moves:
        return tuple(self._between(source, target, 1).move for target in self._in_row(row))

    def _group_moves(self, source: Spot, key: int) -> tuple[_Moves, tuple[Plan, ...]]:
        row, count = divmod(key, 1 << _COUNT_BITS)
        sure, unsure = [], []
        for target in self._in_row(row):
            if target.rules.takes == "complete runs" and count != target.capacity:
                continue
            plan = self._between(source, target, count)
            fussy = is_strict(target) or target.capacity != NO_LIMIT
            if fussy or source.rules.pick_up is TOP_OR_WHOLE:
                unsure.append(plan)
            else:
                sure.append(plan.move)
        return tuple(sure), tuple(unsure)

    def _asked_targets(self, source: Spot) -> Memo[int, list[Plan]] | None:
        """By count, the moves from a pile that only a plan can judge."""
        targets = [
            target
            for target in self._seat.spots.values()
            if (asks_own_rules(source, target) or target.role == LOCK or source is self._seat.stock)
            and not barrier(self._seat, source, target)
        ]
        lifts = source.rules.pick_up is not TOP_CARD

        def plans(count: int) -> list[Plan]:
            able = (t for t in targets if count == 1 or (lifts and t.rules.takes != "single cards"))
            return [self._between(source, target, count) for target in able]

        return Memo(plans) if targets else None
