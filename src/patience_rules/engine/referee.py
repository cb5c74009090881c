"""The compiled form of a game, built piece by piece on first use."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Final

from patience_rules.engine.codec import Position
from patience_rules.engine.dealer import Croupier
from patience_rules.engine.generator import Generator
from patience_rules.engine.layout import Layout, Notes, Seat
from patience_rules.engine.memo import Memo, remember
from patience_rules.engine.move import Move
from patience_rules.engine.plans import Fault, Plan, plan_for, seat_fault
from patience_rules.engine.shortcuts import Shortcut, shortcut_for
from patience_rules.engine.table import Table
from patience_rules.engine.tables import Tables
from patience_rules.engine.wants import Wants

if TYPE_CHECKING:
    from patience_rules.engine.game import Game

_MOST_PLANS: Final = 2**16


class Engine:
    """A game's layout, and a referee for each base rank and set of directions that comes up."""

    def __init__(self, game: Game, layout: Layout) -> None:
        self.game = game
        self.layout = layout
        self.croupier = Croupier(layout, lambda notes: self.referee(notes).tables)
        self._referees: Memo[tuple[int, tuple[int, ...]], Referee] = Memo(
            lambda key: Referee(self, Tables(layout, *key)), 64
        )

    def referee(self, notes: Notes) -> Referee:
        """The referee of positions with these notes."""
        return self._referees[notes.base, notes.directions]


class Referee:
    """Lists, checks and makes moves under one set of tables."""

    def __init__(self, engine: Engine, tables: Tables) -> None:
        self.engine = engine
        self.layout = engine.layout
        self.tables = tables
        self.shared = self.layout.players > 1
        self.plans: Memo[str, Plan] = Memo(
            lambda text: plan_for(tables, Move.parse(text)), _MOST_PLANS
        )
        self.shortcuts: dict[str, Shortcut] = {}
        self._generators: Memo[Seat, Generator] = Memo(
            lambda seat: Generator(tables, seat, self.plan)
        )

    def plan(self, move: Move | str) -> Plan:
        """Resolve a move, or raise NotationError."""
        if isinstance(move, Move):
            known = self.plans.get(move._text)
            return known or remember(
                self.plans, move._text, plan_for(self.tables, move), _MOST_PLANS
            )
        return self.plans[move if isinstance(move, str) else str(Move.parse(move))]

    @cached_property
    def moves(self) -> Callable[[Position, Notes, int | None], tuple[Move, ...]]:
        """The function that lists every player's moves, given the matrix if it is known."""
        seats = self.layout.seats
        if not self.shared:
            return self._generators[seats[0]].moves
        return lambda piles, notes, _: sum((self.moves_of(s, piles, notes) for s in seats), ())

    @cached_property
    def wants(self) -> Wants:
        """The columns of a sole player's matrix."""
        return self._generators[self.layout.seats[0]].wants

    def wanted(self, position: Position) -> int:
        """The matrix that a state carries. Two players' are worked out when needed."""
        return 0 if self.shared else self.wants.of(position)

    def shortcut(self, move: Move | str) -> Shortcut:
        """The quick way to make a move, which is then kept in ``shortcuts``."""
        plan = self.plan(move)
        text = plan.move._text
        found = self.shortcuts.get(text) or shortcut_for(plan, self.wants)
        return remember(self.shortcuts, text, found, 2**14)

    def moves_of(self, seat: Seat, position: Position, notes: Notes) -> tuple[Move, ...]:
        """One player's moves."""
        if self.shared and seat_fault(self.tables, seat, position, notes):
            return ()
        return self._generators[seat].moves(position, notes)

    def fault(self, plan: Plan, position: Position, notes: Notes) -> Fault:
        """What is wrong with a move, if anything."""
        barred = plan.move.player and self.shared
        barred_by = seat_fault(self.tables, plan.seat, position, notes) if barred else None
        return barred_by or plan.fault(position, notes)

    def make(self, plan: Plan, position: Position, notes: Notes, *, trace: bool = False) -> Table:
        """Make a legal move in full."""
        table = Table(self.engine.croupier, plan.seat, position, notes, trace=trace)
        plan.make(table)
        return table
