"""What every pile wants, as one integer: a row for each card, and a column for each target.

A state carries its matrix, and an ordinary move changes just two piles' columns. Where only top
cards move, its lowest bits also mark each pile's top card, so that it alone decides the moves.
"""

from __future__ import annotations

from typing import Final, NamedTuple

from patience_rules.engine.codec import Position
from patience_rules.engine.layout import Seat, Spot
from patience_rules.engine.memo import Memo
from patience_rules.engine.tables import Tables
from patience_rules.rules.pickup import TOP_CARD
from patience_rules.rules.piles import LOCK

_MARK_BITS: Final = 6


class Want(NamedTuple):
    """One pile's part of the matrix, by its top card, with room and without, and when empty."""

    pile: int
    on: list[int]
    full: list[int]
    into: int
    capacity: int


class Wants:
    """The matrix of one seat. Piles with a rule of the user's own have no column in it."""

    def __init__(self, tables: Tables, seat: Seat) -> None:
        self._tables = tables
        self._seat = seat
        # A target gets a second column where other piles may fill it than build on it.
        self.columns: list[tuple[Spot, frozenset[int]]] = []
        for spot in seat.spots.values():
            if spot.role != LOCK and not (spot.own_build or spot.own_fills):
                sources = dict.fromkeys([seat.feeds[spot.index], seat.fills[spot.index]])
                self.columns += [(spot, allowed) for allowed in sources if allowed]
        spots, size = seat.spots.values(), len(tables.layout.codec.cards)
        fed = dict.fromkeys(spot for spot, _ in self.columns)
        # Draws leave the matrix alone, so the piles that they change go unmarked.
        undrawn = (s for s in spots if s is not seat.stock and (s in fed or s not in seat.deal_to))
        tops_only = all(spot.rules.pick_up is TOP_CARD and spot.role != LOCK for spot in spots)
        self.marks = {s.index: n * _MARK_BITS for n, s in enumerate(undrawn) if tops_only}
        self.rows = [len(self.marks) * _MARK_BITS + n * len(self.columns) for n in range(size)]
        self._spread: Memo[int, int] = Memo(
            lambda mask: sum(1 << row for card, row in enumerate(self.rows) if mask >> card & 1)
        )
        self.by_pile = {spot.index: self._want(spot) for spot in seat.spots.values()}
        self._targets = [self.by_pile[s.index] for s in spots if s in fed or s.index in self.marks]

    def of(self, position: Position) -> int:
        """The matrix of a position."""
        wanted = 0
        for index, on, full, into, capacity in self._targets:
            pile = position[index]
            wanted |= (on if len(pile) < capacity else full)[pile[-1]] if pile else into
        return wanted

    def _want(self, spot: Spot) -> Want:
        index, tables = spot.index, self._tables
        own = {sources: n for n, (target, sources) in enumerate(self.columns) if target is spot}
        builds, fills = own.get(self._seat.feeds[index]), own.get(self._seat.fills[index])
        on = [0] * len(self.rows)
        if builds is not None and spot.rules.takes != "complete runs":
            masks = tables.on[index][: len(on)]
            placed = {mask: self._spread[mask] << builds for mask in set(masks)}
            on = [placed[mask] for mask in masks]
        into = 0 if fills is None else self._spread[tables.into[index]] << fills
        full = [0] * len(on)
        if index in self.marks:
            full = [card + 1 << self.marks[index] for card in range(len(on))]
            on = [wanted | mark for wanted, mark in zip(on, full, strict=True)]
        return Want(index, on, full, into, spot.capacity)
