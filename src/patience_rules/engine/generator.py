"""The move generator.

Most moves are read from the matrix of what each pile wants. Whatever the masks cannot decide
alone goes to the same plans that check ``play``.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import itemgetter
from typing import Final

from patience_rules.engine.asked import AskedMoves
from patience_rules.engine.codec import Position
from patience_rules.engine.layout import NO_LIMIT, Notes, Seat
from patience_rules.engine.matrix import MatrixMoves
from patience_rules.engine.memo import Memo
from patience_rules.engine.move import Move
from patience_rules.engine.plans import Moves, Plan, legal
from patience_rules.engine.tables import Tables
from patience_rules.engine.wants import Wants
from patience_rules.rules.conditions import ALL_HOME

_RECENT: Final = 128


class Generator:
    """Lists one player's moves."""

    def __init__(self, tables: Tables, seat: Seat, plan: Callable[[Move], Plan]) -> None:
        self.wants = Wants(tables, seat)
        self._rows = self.wants.rows
        matrix = MatrixMoves(tables, seat, self.wants, plan)
        self._from_matrix = matrix.moves
        asked = AskedMoves(tables, seat, plan)
        self._asked = asked.moves if asked.sources else None

        # Draws leave the table as it is, and play often returns to it, so its moves are kept.
        self._recent: dict[object, Moves] = {}
        self._table_of: Callable[[Position], object] | None = tuple
        self._waste: tuple[int, int, Memo[int, Moves]] | None = None
        if seat.stock and len(seat.deal_to) == 1:
            self._waste = matrix.set_apart(seat.deal_to[0])
            if self._waste:
                self._table_of = _all_but(seat, {seat.stock.index, self._waste[0]})

        if matrix.is_decided_by(self.wants.marks):
            self._table_of = None

        self._deal = [plan(Move(kind="deal", player=seat.player))]
        self._pass = [plan(Move(kind="pass", player=seat.player))] if seat.player else []
        self._free_deal = (self._deal[0].move,) if deals_freely(tables, seat) else ()
        self._dealable = [seat.stock.index] if seat.stock else []
        if seat.dealing and seat.dealing.redeals != 0:
            self._dealable += [spot.index for spot in seat.gathers]

    def moves(self, position: Position, notes: Notes, wanted: int | None = None) -> Moves:
        """Every legal move, in an order that depends only on the position."""
        if wanted is None:
            wanted = self.wants.of(position)
        table = self._table_of(position) if self._table_of else wanted
        recent = self._recent
        if (moves := recent.get(table)) is None:
            if len(recent) >= _RECENT:
                recent.clear()
            moves = recent[table] = self._from_matrix(position, notes, wanted)
        if self._waste:
            index, reach, ready = self._waste
            if (pile := position[index]) and (row := wanted >> self._rows[pile[-1]] & reach):
                moves += ready[row]
        if self._asked:
            moves += self._asked(position, notes)
        for index in self._dealable:
            if position[index]:
                if self._free_deal:  # Then there is one player, and no passing.
                    return moves + self._free_deal
                moves += legal(self._deal, position, notes)
                break
        if self._pass:
            moves += legal(self._pass, position, notes)
        return moves


def _all_but(seat: Seat, left_out: set[int]) -> Callable[[Position], object]:
    others = [spot.index for spot in seat.spots.values() if spot.index not in left_out]
    in_front = others == list(range(len(others)))
    return itemgetter(slice(len(others))) if in_front else itemgetter(*others)


def deals_freely(tables: Tables, seat: Seat) -> bool:
    """Whether ``deal`` is legal whenever there is a card to draw or to turn over."""
    layout, rules = tables.layout, seat.dealing
    if not (seat.stock and rules) or layout.win is not ALL_HOME or layout.deck.wilds:
        return False
    if rules.barred_by_gap or seat.stock.index in seat.gates or layout.opening.redeals:
        return False
    return all(s.capacity == NO_LIMIT and not s.home for s in seat.deal_to + seat.gathers)
