"""Reading moves from the acceptance matrix.

One pass over the sources reads the row of each card on offer. A row, as a number, looks up its
ready-made moves. Those that a guard has a say in are then tried.
"""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import Final

from patience_rules.engine.fast.acceptance import AcceptanceMatrix
from patience_rules.engine.fast.row_moves import ByCount, RowMoves, offers_to_matrix
from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.memo import Memo, remember
from patience_rules.primitives.actions import CompiledMove, Moves
from patience_rules.primitives.codec import FACE_DOWN, Position
from patience_rules.primitives.move import Move
from patience_rules.primitives.piles import PileSpec, PlayerSide
from patience_rules.primitives.variables import Variables

_KNOWN_PILES: Final = 2**12


class MaskMoves:
    """Lists the transfers between piles that are in the matrix.

    Attributes:
        reads_all: Whether a move may hang on more than its own two piles.
    """

    def __init__(
        self,
        masks: RuleMasks,
        side: PlayerSide,
        acceptance: AcceptanceMatrix,
        row_moves: RowMoves,
        compile_move: Callable[[Move], CompiledMove],
    ) -> None:
        self._row_moves = row_moves
        self._gates = side.gates
        self._acceptance = acceptance
        self._split, self._length = acceptance.split, acceptance.length
        self._compiled: Memo[tuple[int, int, int], list[CompiledMove]] = Memo(
            lambda key: [*map(compile_move, row_moves.moves(*key)[1])], 2**14
        )
        self._carries = masks.carries
        every_row = acceptance.first_column[-1]
        self._card_guards = [
            (guard.cards, columns, every_row * columns)
            for spec in side.specs.values()
            for guard in side.card_guards[spec.index]
            if (columns := acceptance.columns_of(spec))
        ]
        guards = [
            g for gs in (*side.source_guards.values(), *side.target_guards.values()) for g in gs
        ]
        self.reads_all = bool(self._gates or self._card_guards) or any(
            guard.uses_matrix and guard.reads != () for guard in guards
        )
        is_guarded = any(guard.uses_matrix and guard.judges(1) for guard in guards)
        self._singles: list[tuple[int, int, dict[int, Moves]]] = []
        self._groups: list[tuple[int, dict[bytes, bytes], ByCount]] = []
        for spec in side.specs.values():
            reach = row_moves.reach[spec.index] if offers_to_matrix(side, spec) else 0
            unsure = reach and is_guarded and row_moves.targets[spec.index, 1].unsure
            if unsure or (reach & row_moves.take_groups and spec.lifts):
                # Piles with one pick-up rule share what is known of their cards.
                known = row_moves.known.setdefault(masks.carries[spec.index], {})
                self._groups.append((spec.index, known, row_moves.found[spec.index]))
            elif reach := reach & row_moves.take_singles:
                self._singles.append((spec.index, reach, row_moves.ready[spec.index]))

    def moves(self, position: Position, variables: Variables, matrix: int) -> Moves:
        """The moves that the matrix shows."""
        if self._card_guards:
            matrix = self._narrowed(position, variables, matrix)
        rows, gates = self._split(matrix.to_bytes(self._length, "little")), self._gates

        moves: list[Move] = []
        for index, reach, ready in self._singles:
            if (
                (pile := position[index])
                and (card := pile[-1]) < FACE_DOWN
                and (row := rows[card])
                and (row := row & reach)
            ):
                if gates and index in gates and not gates[index].is_open(position, variables):
                    continue
                # A plain dictionary is markedly quicker here than a Memo.
                try:
                    moves += ready[row]
                except KeyError:
                    moves += remember(ready, row, self._row_moves.moves(index, 1, row)[0])

        for index, known, found in self._groups:
            if not (pile := position[index]):
                continue
            if gates and index in gates and not gates[index].is_open(position, variables):
                continue
            count = 0
            for card in known.get(pile) or self._run(index, known, pile):
                count += 1  # noqa: SIM113 - enumerate() would cost a tenth of the listing
                if row := rows[card]:
                    try:
                        sure, unsure = found[count][row]
                    except KeyError:
                        sure, unsure = self._row_moves.keep(index, count, row)
                    moves += sure
                    if unsure:
                        for each in self._compiled[index, count, row]:
                            if each.confirm(position, variables):
                                moves.append(each.move)
        return tuple(moves)

    def set_apart(self, spec: PileSpec) -> tuple[int, int, Memo[int, Moves]] | None:
        """Hand over a pile that only gives its top card, if no other move depends on it."""
        sources = [source for source in self._singles if source[0] == spec.index]
        if not sources or self.reads_all or self._acceptance.columns_of(spec):
            return None
        self._singles.remove(sources[0])
        return (
            spec.index,
            sources[0][1],
            Memo(lambda row: self._row_moves.moves(spec.index, 1, row)[0]),
        )

    def is_decided_by(self, tops: Container[int]) -> bool:
        """Whether the matrix and the top cards of these piles are all that the moves hang on."""
        return not (self._groups or self.reads_all) and all(s[0] in tops for s in self._singles)

    def _narrowed(self, position: Position, variables: Variables, matrix: int) -> int:
        """The matrix without the cards that card guards keep out."""
        first_column = self._acceptance.first_column
        for cards, columns, all_rows in self._card_guards:
            if shown := matrix & all_rows:
                matrix ^= shown ^ shown & first_column[cards(position, variables)] * columns
        return matrix

    def _run(self, index: int, known: dict[bytes, bytes], pile: bytes) -> bytes:
        """The cards that may be picked up from a pile, from the top down."""
        if (above := pile[-1]) >= FACE_DOWN:
            return b""
        carries, count = self._carries[index], 1
        for card in pile[-2::-1]:
            if not carries[card] >> above & 1:
                break
            above = card
            count += 1
        if len(known) >= _KNOWN_PILES:
            known.clear()
        run = known[pile] = pile[:~count:-1]
        return run
