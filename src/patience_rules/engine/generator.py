"""The move generator.

One pass over the sources reads, from the matrix of what is wanted, the row of each card on
offer. A row, as a number, looks up its ready-made moves. Whatever the masks cannot decide alone
goes to the same plans that check ``play``.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import itemgetter
from typing import Any, TypeAlias, TypeVar

from patience_rules.engine.codec import Position, face_up
from patience_rules.engine.layout import NO_LIMIT, Notes, Seat, Spot
from patience_rules.engine.memo import Memo, remember
from patience_rules.engine.move import Move
from patience_rules.engine.plans import Plan, asks_own_rules, barrier
from patience_rules.engine.tables import Tables, is_strict
from patience_rules.engine.wants import Wants
from patience_rules.rules.conditions import ALL_HOME
from patience_rules.rules.custom import WordRule
from patience_rules.rules.pickup import TOP_CARD, TOP_OR_WHOLE
from patience_rules.rules.piles import LOCK

_Source = TypeVar("_Source", bound=tuple[Any, ...])
_Moves: TypeAlias = tuple[Move, ...]
_Found: TypeAlias = Memo[int, tuple[_Moves, tuple[Plan, ...]]]
_Offers: TypeAlias = tuple[int, tuple[tuple[int, int, int], ...]]
_Waste: TypeAlias = tuple[int, int, Memo[int, _Moves]]
_Asked: TypeAlias = Memo[int, list[tuple[Plan, int, Memo[bytes, bool] | None]]]


class Generator:
    """Lists one player's moves."""

    def __init__(self, tables: Tables, seat: Seat, plan: Callable[[Move], Plan]) -> None:
        self.wants = Wants(tables, seat)
        self._tables = tables
        self._seat = seat
        self._gates = seat.gates
        self._rows = self.wants.rows
        self._between: Memo[tuple[Spot, Spot, int], Plan] = Memo(
            lambda key: plan(Move(key[0].local, key[1].local, key[2], player=seat.player)), 2**16
        )
        self._singles: list[tuple[int, int, dict[int, _Moves]]] = []
        self._groups: list[tuple[int, dict[bytes, _Offers], Memo[bytes, _Offers], _Found]] = []
        # Piles with one pick-up rule share what is known of whole piles and of face-up parts.
        self._known: Memo[tuple[int, ...], tuple[dict[bytes, _Offers], Memo[bytes, _Offers]]] = (
            Memo(lambda carries: ({}, Memo(partial(self._offers, carries), 2**13)))
        )
        self._take_singles = self._take_groups = 0
        for column, (target, _) in enumerate(self.wants.columns):
            takes = target.rules.takes
            self._take_singles |= (takes != "complete runs" or target.capacity == 1) << column
            self._take_groups |= (takes != "single cards") << column
        self._asked: list[tuple[int, _Asked]] = []
        self._spells: Memo[WordRule | None, Memo[bytes, bool] | None] = Memo(self._spelling)
        for spot in seat.spots.values():
            self._add_source(spot)
            self._add_asked(spot)
        self._table_of: Callable[[Position], object] = tuple
        self._waste = self._set_waste_apart()
        self._recent: dict[object, _Moves] = {}
        self._deal = [plan(Move(kind="deal", player=seat.player))]
        self._pass = [plan(Move(kind="pass", player=seat.player))] if seat.player else []
        self._free_deal = (self._deal[0].move,) if deals_freely(tables, seat) else ()
        self._dealable = [seat.stock.index] if seat.stock else []
        if seat.dealing and seat.dealing.redeals != 0:
            self._dealable += [spot.index for spot in seat.gathers]

    def moves(self, position: Position, notes: Notes, wanted: int | None = None) -> _Moves:
        """Every legal move, in an order that depends only on the position."""
        if wanted is None:
            wanted = self.wants.of(position)
        # Draws leave the table as it is, and play often returns to it, so its moves are kept.
        table = self._table_of(position)
        if (moves := self._recent.get(table)) is None:
            moves = remember(self._recent, table, self._from_table(position, notes, wanted), 256)
        if self._waste:
            index, reach, ready = self._waste
            if (pile := position[index]) and (row := wanted >> self._rows[pile[-1]] & reach):
                moves += ready[row]
        if self._asked:
            moves += _legal(self._candidates(position), position, notes)
        for index in self._dealable:
            if position[index]:
                moves += self._free_deal or _legal(self._deal, position, notes)
                break
        if self._pass:
            moves += _legal(self._pass, position, notes)
        return moves

    def _from_table(self, position: Position, notes: Notes, wanted: int) -> _Moves:
        """The moves that the matrix shows."""
        singles, groups, rows = self._singles, self._groups, self._rows
        if self._gates:
            singles, groups = self._unlocked(singles, position), self._unlocked(groups, position)

        moves: list[Move] = []
        for index, reach, ready in singles:
            if (pile := position[index]) and (row := wanted >> rows[pile[-1]] & reach):
                # A plain dictionary is markedly quicker here than a Memo.
                try:
                    moves += ready[row]
                except KeyError:
                    moves += remember(ready, row, self._moves(index, 1, row)[0])

        for index, known, by_faces, found in groups:
            pile = position[index]
            fitting, offers = known.get(pile) or remember(known, pile, by_faces[face_up(pile)], 512)
            if wanted & fitting:
                for shift, reach, tag in offers:
                    if row := wanted >> shift & reach:
                        sure, unsure = found[row | tag]
                        moves += sure
                        if unsure:
                            moves += _legal(unsure, position, notes)
        return tuple(moves)

    def _unlocked(self, sources: list[_Source], position: Position) -> list[_Source]:
        shut = {index for index, gate in self._gates.items() if not gate.is_open(position)}
        return [source for source in sources if source[0] not in shut]

    def _candidates(self, position: Position) -> Iterator[Plan]:
        """The moves that only a plan can judge, less those that plainly spell nothing."""
        shown = [face_up(pile) for pile in position]
        for index, plans in self._asked:
            for count in range(1, (len(shown[index]) or bool(position[index])) + 1):
                cards = shown[index][-count:]
                for plan, target, spells in plans[count]:
                    onto = shown[target]
                    if spells is None or not onto or not cards or spells[onto + cards]:
                        yield plan

    def _spelling(self, speller: WordRule | None) -> Memo[bytes, bool] | None:
        if speller is None:
            return None
        pattern = self._tables.layout.codec.pattern
        return Memo(lambda letters: speller.starts(pattern(letters)), 2**14)

    def _add_source(self, spot: Spot) -> None:
        if spot.own_pick_up or spot is self._seat.stock:
            return
        reach = sum(
            1 << column
            for column, (target, sources) in enumerate(self.wants.columns)
            if spot.index in sources and not barrier(self._seat, spot, target)
        )
        if reach & self._take_groups and spot.rules.pick_up is not TOP_CARD:
            found = Memo(partial(self._tagged_moves, spot.index, reach))
            self._groups.append((spot.index, *self._known[self._tables.carries[spot.index]], found))
        elif reach & self._take_singles:
            self._singles.append((spot.index, reach & self._take_singles, {}))

    def _set_waste_apart(self) -> _Waste | None:
        """Take a plain waste out of the sources, so that a draw need look at nothing else."""
        seat = self._seat
        wastes = [found for found in self._singles if [found[0]] == [s.index for s in seat.deal_to]]
        if not (seat.stock and wastes) or self._gates:
            return None
        if any(spot in seat.deal_to for spot, _ in self.wants.columns):
            return None
        self._singles.remove(wastes[0])
        index, reach, _ = wastes[0]
        others = [s.index for s in seat.spots.values() if s.index not in (index, seat.stock.index)]
        ready: Memo[int, _Moves] = Memo(lambda row: self._moves(index, 1, row)[0])
        in_front = others == list(range(len(others)))
        self._table_of = itemgetter(slice(len(others))) if in_front else itemgetter(*others)
        return index, reach, ready

    def _offers(self, carries: tuple[int, ...], pile: bytes) -> _Offers:
        """All the bits that would want a card of a pile, and where to look for each card."""
        fitting, offers, above = 0, [], None
        for count, card in enumerate(pile[::-1], 1):
            if above is not None and not carries[card] >> above & 1:
                break
            shift, reach = self._rows[card], self._take_groups if count > 1 else self._take_singles
            fitting |= reach << shift
            offers.append((shift, reach, count << len(self.wants.columns)))
            above = card
        return fitting, tuple(offers)

    def _tagged_moves(self, index: int, reach: int, row: int) -> tuple[_Moves, tuple[Plan, ...]]:
        """As ``_moves``, for a row that has its number of cards above its columns."""
        return self._moves(index, row >> len(self.wants.columns), row & reach)

    def _in_row(self, row: int) -> list[Spot]:
        spots = []
        while row:
            spots.append(self.wants.columns[(row & -row).bit_length() - 1][0])
            row &= row - 1
        return spots

    def _moves(self, index: int, count: int, row: int) -> tuple[_Moves, tuple[Plan, ...]]:
        """The moves in a row that are sure to be legal, and the plans of those that may be."""
        source = self._tables.layout.spots[index]
        sure, unsure = [], []
        for target in self._in_row(row):
            if target.rules.takes == "complete runs" and count != target.capacity:
                continue
            plan = self._between[source, target, count]
            if count == 1 or takes_groups_freely(source, target):
                sure.append(plan.move)
            else:
                unsure.append(plan)
        return tuple(sure), tuple(unsure)

    def _add_asked(self, source: Spot) -> None:
        targets = [
            target
            for target in self._seat.spots.values()
            if (asks_own_rules(source, target) or target.role == LOCK or source is self._seat.stock)
            and not barrier(self._seat, source, target)
        ]
        lifts = source.rules.pick_up is not TOP_CARD

        def plans(count: int) -> list[tuple[Plan, int, Memo[bytes, bool] | None]]:
            return [
                (self._between[source, t, count], t.index, self._spells[t.speller])
                for t in targets
                if count == 1 or (lifts and t.role != LOCK and t.rules.takes != "single cards")
            ]

        if targets:
            self._asked.append((source.index, Memo(plans)))


def _legal(plans: Iterable[Plan], position: Position, notes: Notes) -> _Moves:
    return tuple([plan.move for plan in plans if plan.fault(position, notes) is None])


def takes_groups_freely(source: Spot, target: Spot) -> bool:
    """Whether the masks alone decide on a group between two piles."""
    fussy = is_strict(target) or target.capacity != NO_LIMIT
    return not fussy and source.rules.pick_up is not TOP_OR_WHOLE


def deals_freely(tables: Tables, seat: Seat) -> bool:
    """Whether ``deal`` is legal whenever there is a card to draw or to turn over."""
    layout, rules = tables.layout, seat.dealing
    if not (seat.stock and rules) or layout.win is not ALL_HOME or layout.deck.wilds:
        return False
    if rules.barred_by_gap or seat.stock.index in seat.gates or layout.opening.redeals:
        return False
    return all(s.capacity == NO_LIMIT and not s.home for s in seat.deal_to + seat.gathers)
