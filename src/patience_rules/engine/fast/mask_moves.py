"""Reading moves from the acceptance matrix.

One pass over the sources reads the row of each card on offer. A row, as a number, looks up its
ready-made moves. Those that a guard has a say in are then tried.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from patience_rules.engine.fast.acceptance import AcceptanceMatrix, Carriers
from patience_rules.engine.fast.narrowing import narrowing
from patience_rules.engine.sides import CompiledMove, Moves, PlayerSide
from patience_rules.engine.variables import Variables
from patience_rules.memo import Memo, remember
from patience_rules.model.codec import FACE_DOWN, Position
from patience_rules.model.move import Move

_Group: TypeAlias = tuple[int, Carriers, list[dict[int, Moves]], list[int]]


class MaskMoves:
    """Lists the transfers between piles that are in the matrix."""

    def __init__(
        self,
        side: PlayerSide,
        acceptance: AcceptanceMatrix,
        compile_move: Callable[[Move], CompiledMove],
    ) -> None:
        self._row_moves = row_moves = acceptance.row_moves
        self._gates = side.gates
        self._split, self._length = acceptance.split, acceptance.length
        # By pile and number of cards, and then by the bit of the target's column.
        self._compiled: Memo[tuple[int, int], Memo[int, CompiledMove]] = Memo(
            lambda key: Memo(lambda bit: compile_move(row_moves.targets[key].moves[bit]))
        )
        self._narrowed = narrowing(side, acceptance)
        self._is_gated = bool(side.gates)  # A flag is quicker to test than a container.
        self._singles = [
            (place, index, row_moves.reach[index] & row_moves.take_singles, row_moves.ready[index])
            for place, index in enumerate(acceptance.sources.singles, len(side.codec.cards) + 1)
        ]
        self._groups = [
            (index, acceptance.carriers[index], *row_moves.by_count[index])
            for index in acceptance.sources.groups
        ]

    def moves(self, position: Position, variables: Variables, matrix: int) -> Moves:
        """The moves that the matrix shows."""
        if self._narrowed is not None:
            matrix = self._narrowed(position, variables, matrix)
        split, is_gated, groups = self._split, self._is_gated, self._groups
        rows = split(matrix.to_bytes(self._length, "little"))

        moves: list[Move] = []
        for place, index, reach, ready in self._singles:
            if (row := rows[rows[place]]) and (row := row & reach):
                if (
                    is_gated
                    and (gate := self._gates.get(index))
                    and not gate.is_open(position, variables)
                ):
                    continue
                # A plain dictionary is markedly quicker here than a Memo.
                try:
                    moves += ready[row]
                except KeyError:
                    moves += remember(ready, row, self._row_moves.sure_moves(index, 1, row))

        if is_gated and groups:
            groups = self._open_groups(position, variables)
        for index, carriers, sure, unsure in groups:
            if not (pile := position[index]):
                continue
            # Walking down the run by hand is quicker than slicing it off, or remembering it.
            count, depth = 1, len(pile) - 1
            if (card := pile[depth]) >= FACE_DOWN:
                continue
            while True:
                if row := rows[card]:
                    try:
                        moves += sure[count][row]
                    except LookupError:
                        moves += self._row_moves.keep(index, count, row)
                    if unsure[count] and (row := row & unsure[count]):
                        compiled = self._compiled[index, count]
                        while row:
                            each = compiled[lowest := row & -row]
                            row ^= lowest
                            if each.confirm(position, variables):
                                moves.append(each.move)
                if not depth:
                    break
                depth -= 1
                if not carriers[card][card := pile[depth]]:
                    break
                count += 1
        return tuple(moves)

    def _open_groups(self, position: Position, variables: Variables) -> list[_Group]:
        """The sources of groups that no gate shuts."""
        gates = self._gates
        return [
            g for g in self._groups if g[0] not in gates or gates[g[0]].is_open(position, variables)
        ]
