"""What every pile wants, as one integer: a row for each card, and a column for each target.

A state carries its matrix, and an ordinary move changes just two piles' columns.
"""

from __future__ import annotations

from typing import NamedTuple

from patience_rules.engine.codec import Position
from patience_rules.engine.layout import Seat, Spot
from patience_rules.engine.memo import Memo
from patience_rules.engine.tables import Tables
from patience_rules.rules.piles import LOCK


class Want(NamedTuple):
    """One pile's part of the matrix, by its top card and when it is empty."""

    pile: int
    on: list[int]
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
        self.rows = [card * len(self.columns) for card in range(len(tables.layout.codec.cards))]
        self._spread: Memo[int, int] = Memo(
            lambda mask: sum(1 << row for card, row in enumerate(self.rows) if mask >> card & 1)
        )
        self.by_pile = {spot.index: self._want(spot) for spot in seat.spots.values()}
        self._targets = [self.by_pile[i] for i in dict.fromkeys(s.index for s, _ in self.columns)]

    def of(self, position: Position) -> int:
        """The matrix of a position."""
        wanted = 0
        for index, on, into, capacity in self._targets:
            pile = position[index]
            if not pile:
                wanted |= into
            elif len(pile) < capacity:
                wanted |= on[pile[-1]]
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
        return Want(index, on, into, spot.capacity)
