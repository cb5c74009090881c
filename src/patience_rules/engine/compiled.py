"""The compiled form of a game, built piece by piece on first use."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import compress, count
from operator import is_not
from typing import Final, Protocol, runtime_checkable

from patience_rules.engine.dealer import CompiledDeal
from patience_rules.engine.execution import MoveInProgress, Shift
from patience_rules.engine.fast.acceptance import AcceptanceMatrix
from patience_rules.engine.fast.generator import Generator
from patience_rules.engine.fast.shortcuts import gap_shortcut, shortcut_for
from patience_rules.engine.faults import Fault
from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.engine.sides import CompiledMove, Moves, PlayerSide, Shortcut
from patience_rules.engine.structure import GameStructure
from patience_rules.engine.transfer import Transfer, compile_move
from patience_rules.engine.variables import Variables
from patience_rules.memo import Memo, remember
from patience_rules.model.codec import Position
from patience_rules.model.move import Move
from patience_rules.model.ruleset import Ruleset

_MOST_MOVES: Final = 2**16
_MOST_SHORTCUTS: Final = 2**14
_FEW_COLUMNS: Final = 12  # With fewer, rebuilding the matrix beats finding what has changed.


@runtime_checkable
class Declared(Protocol):
    """What the layers beneath ``Game`` may know of one."""

    @property
    def title(self) -> str:
        """Its name for players."""

    @property
    def slug(self) -> str:
        """Its name for programs."""

    @property
    def table(self) -> tuple[str, ...]:
        """The picture of its table."""


class CompiledGame:
    """A game's structure, and its rules for each base rank and set of directions that comes up."""

    def __init__(self, game: Declared, ruleset: Ruleset) -> None:
        self.game = game
        self.structure = structure = GameStructure(ruleset)
        self.dealer = CompiledDeal(structure)
        self._compiled: Memo[tuple[int, tuple[int, ...]], CompiledRules] = Memo(
            lambda key: CompiledRules(self, structure.masks(Variables((), *key))), 64
        )
        self.transfers: dict[object, CompiledMove] = {}
        self.first_generators: dict[PlayerSide, Generator] = {}
        self._opening_effects = [
            (side, effects)
            for side in structure.sides
            if (effects := [effect for effect in side.after_move if effect.after_deal])
        ]

    def rules(self, variables: Variables) -> CompiledRules:
        """The rules for positions with these variables."""
        return self._compiled[variables.base, variables.directions]

    def deal(
        self, number: int, microsoft: bool, *, is_trial: bool = False
    ) -> tuple[Position, Variables]:
        """The opening position of a deal."""
        position, variables = self.dealer.deal(number, microsoft, is_trial=is_trial)
        for side, effects in self._opening_effects:
            table = MoveInProgress(side, position, variables)
            table.run_effects(effects)
            position, variables = tuple(table.piles), table.variables
        return position, variables

    @cached_property
    def trial_deal(self) -> tuple[Position, Variables]:
        """Deal 1, which stands for all in what does not hang on the shuffle."""
        return self.deal(1, True, is_trial=True)

    @property
    def deal_sets_base(self) -> bool:
        """Whether every deal sets the base rank, rather than leaving that to a card played."""
        structure = self.structure
        outright = structure.outline.sets_base or not structure.ruleset.first_card_sets_base
        return outright and bool(self.trial_deal[1].base)

    @property
    def stock_size(self) -> int | None:
        """How many cards a stock starts with, or None if that depends on the shuffle."""
        structure, stock = self.structure, self.structure.sides[0].stock
        if not stock or structure.outline.uses_up:
            return 0
        return None if structure.outline.varies else len(self.trial_deal[0][stock.index])


class CompiledRules:
    """Lists, checks and makes moves under one set of masks.

    Attributes:
        moves: Lists every player's moves, given the matrix if it is known.
    """

    def __init__(self, engine: CompiledGame, masks: RuleMasks) -> None:
        self.engine = engine
        self.structure = engine.structure
        self.masks = masks
        sides = self.structure.sides
        self.shared = self.structure.players > 1
        self.by_notation: Memo[str, CompiledMove] = Memo(
            lambda text: compile_move(masks, sides, Move.parse(text)), _MOST_MOVES
        )
        self.shortcuts: dict[str, Shortcut] = {}
        self._generators: Memo[PlayerSide, Generator] = Memo(self._generator)
        self.moves: Callable[[Position, Variables, int | None], Moves] = self._first_moves

    def _generator(self, side: PlayerSide) -> Generator:
        first = self.engine.first_generators
        generator = Generator(self.masks, side, self.compile, first.get(side))
        first.setdefault(side, generator)
        return generator

    def compile(self, move: Move | str) -> CompiledMove:
        """Resolve a move, or raise NotationError."""
        if isinstance(move, Move):
            text = move._text  # noqa: SLF001 - str() would cost more than the look-up
            known = self.by_notation.get(text)
            return known or remember(
                self.by_notation,
                text,
                compile_move(self.masks, self.structure.sides, move),
                _MOST_MOVES,
            )
        return self.by_notation[move if isinstance(move, str) else str(Move.parse(move))]

    def _first_moves(self, position: Position, variables: Variables, matrix: int | None) -> Moves:
        """Stands in for ``moves`` until it is needed, since a cached property is slower to read."""
        self.moves = (
            self._both_moves if self.shared else self._generators[self.structure.sides[0]].moves
        )
        return self.moves(position, variables, matrix)

    def _both_moves(self, position: Position, variables: Variables, matrix: int | None) -> Moves:
        return sum((self.moves_of(side, position, variables) for side in self.structure.sides), ())

    @cached_property
    def acceptance(self) -> AcceptanceMatrix:
        """The rows and columns of a sole player's matrix."""
        return self._generators[self.structure.sides[0]].acceptance

    def matrix(self, position: Position) -> int:
        """The matrix that a state carries. Two players' are worked out when needed."""
        return 0 if self.shared else self.acceptance.of(position)

    def update(self, matrix: int, before: Position, position: Position) -> int:
        """The same, from the matrix of an earlier position."""
        if self.shared or len(self.acceptance.columns) < _FEW_COLUMNS:
            return self.matrix(position)
        changed = [*compress(count(), map(is_not, before, position))]
        return self.acceptance.updated(matrix, position, changed)

    def shortcut(self, move: Move | str) -> Shortcut:
        """The quick way to make a move, which is then kept in ``shortcuts``."""
        if not isinstance(move, Move):
            move = self.compile(move).move
        if found := self.shortcuts.get(text := str(move)):
            return found
        if found := gap_shortcut(move, self.structure.sides[0], self.acceptance):
            return remember(self.shortcuts, text, found, _MOST_SHORTCUTS)
        # Compiling is the larger part of the work, so all counts and base ranks share a transfer.
        transfers, route = self.engine.transfers, (move.source, move.target, move.player, move.word)
        compiled = transfers.get(route) or self.compile(move)
        if isinstance(compiled, Transfer):
            remember(transfers, route, compiled, _MOST_SHORTCUTS)
        found = shortcut_for(move, compiled, self.acceptance)
        return remember(self.shortcuts, text, found, _MOST_SHORTCUTS)

    def moves_of(self, side: PlayerSide, position: Position, variables: Variables) -> Moves:
        """One player's moves."""
        if self.shared and self._player_fault(side, position, variables):
            return ()
        return self._generators[side].moves(position, variables)

    def fault(self, move: CompiledMove, position: Position, variables: Variables) -> Fault:
        """What is wrong with a move, if anything."""
        if self.shared and move.move.player:
            return self._player_fault(move.side, position, variables) or move.fault(
                position, variables
            )
        return move.fault(position, variables)

    def _player_fault(self, side: PlayerSide, position: Position, variables: Variables) -> Fault:
        """Why one of two players may not move at all."""
        if self.structure.ending.reason(position, variables):
            return "game-over"
        return "out-of-turn" if variables.turn and variables.turn != side.player else None

    def make(
        self,
        move: CompiledMove,
        position: Position,
        variables: Variables,
        trace: list[Shift] | None = None,
    ) -> MoveInProgress:
        """Make a legal move in full, and add to the trace what moved."""
        side = move.side
        table = MoveInProgress(side, position, variables, trace)
        move.make(table)
        if side.triggers and move.move.kind != "pass":
            route = move.named or (side.specs["s"].index, None)
            for trigger in side.triggers:
                if effect := trigger.after(route[0] or 0, route[1]):
                    effect.run(table)
        if side.after_move:
            table.run_effects(table.woken(position, move.named))
        if side.player:
            table.end_turn(side.player, move.move.kind)
        return table
