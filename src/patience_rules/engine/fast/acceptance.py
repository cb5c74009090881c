"""The acceptance matrix: one integer with a row for each card and a column for each target.

A bit is set where the masks let that pile take that card now. A state carries its matrix, and an
ordinary move changes just two piles' columns. The bytes above the last row hold the top cards of
the piles that give only those, so that the matrix alone decides their moves.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import or_
from struct import Struct
from typing import TypeAlias

from patience_rules.engine.fast.row_moves import RowMoves
from patience_rules.engine.fast.sources import Sources
from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.engine.sides import PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.memo import Memo
from patience_rules.model.codec import Position

# One pile's part of the matrix: its index; its bits by its top card, with room and without; its
# bits when empty; and its capacity. A named tuple would take twice as long to unpack.
PileBits: TypeAlias = tuple[int, list[int], list[int], int, int]
# By a card and then the card beneath it, whether the two may be picked up together.
Carriers: TypeAlias = tuple[tuple[bool, ...], ...]


class AcceptanceMatrix:
    """How one player's matrix is laid out. It shares its work with ``like``, that of another base.

    Attributes:
        row_moves: The moves that each row stands for.
        sources: The piles that offer cards. The last bytes are the tops of its ``singles``.
        rows: For each card, where its row starts. A face-down card has the last, an empty one.
        length: How many bytes the matrix takes.
        split: From those bytes, lowest first, the rows and then those tops.
        carriers: For each pile, its pick-up mask in the form that is quickest to walk down.
        first_column: For a mask of cards, the bits of their rows in the first column.
    """

    def __init__(self, masks: RuleMasks, side: PlayerSide, like: AcceptanceMatrix | None) -> None:
        self.masks = masks
        self._side = side
        specs, size = side.specs.values(), len(masks.codec.cards)
        self.row_moves: RowMoves = like.row_moves if like else RowMoves(side)
        self.sources: Sources = like.sources if like else Sources(side, self.row_moves)
        self.columns = self.row_moves.columns
        self._columns_of: dict[PileSpec, dict[frozenset[int], int]] = {}
        for column, (spec, sources) in enumerate(self.columns):
            self._columns_of.setdefault(spec, {})[sources] = column
        singles = self.sources.singles
        stride, self.split = _row_format(len(self.columns), size + 1, len(singles))
        self._tops = {index: 8 * n for n, index in enumerate(singles, (size + 1) * stride)}
        self.length = (size + 1) * stride + len(singles)
        starts = [8 * n * stride for n in range(size + 1)]
        self.rows = starts + starts[-1:] * (255 - size)
        self.first_column: Memo[int, int] = (
            like.first_column
            if like
            else Memo(
                lambda mask: sum(1 << starts[card] for card in range(size) if mask >> card & 1)
            )
        )
        self.carriers: Memo[int, Carriers] = Memo(lambda i: _carriers(masks.carries[i][:size]))
        self._by_table: dict[object, tuple[list[int], list[int]]] = like._by_table if like else {}  # noqa: SLF001
        self.by_pile = {spec.index: self._bits(spec, size) for spec in specs}
        self._parts = [self.by_pile[s.index] for s in specs if self.depends_on(s)]
        self._without = {s.index: self._all_but(s) for s in specs if self.depends_on(s)}

    def depends_on(self, spec: PileSpec) -> bool:
        """Whether a change to a pile can change the matrix."""
        return spec in self._columns_of or spec.index in self._tops

    def columns_of(self, target: PileSpec, source: int | None = None) -> int:
        """A target's columns, or those that take from one pile, as bits of a row."""
        bits = 0
        for sources, column in self._columns_of.get(target, {}).items():
            bits |= (source is None or source in sources) << column
        return bits

    def of(self, position: Position) -> int:
        """The matrix of a position."""
        matrix = 0
        for index, on, full, into, capacity in self._parts:
            pile = position[index]
            matrix |= (on if len(pile) < capacity else full)[pile[-1]] if pile else into
        return matrix

    def updated(self, matrix: int, position: Position, changed: Sequence[int]) -> int:
        """The matrix of a position, from that of one which differs only in these piles."""
        if 2 * len(changed) > len(self._parts):
            return self.of(position)
        for index in changed:
            if others := self._without.get(index):
                _, on, full, into, capacity = self.by_pile[index]
                pile = position[index]
                matrix &= others
                matrix |= (on if len(pile) < capacity else full)[pile[-1]] if pile else into
        return matrix

    def only(self, columns: int, cards: int) -> int:
        """The bits that stay when some columns keep only a mask of cards."""
        return (1 << 8 * self.length) - 1 ^ self.first_column[~cards] * columns

    def _all_but(self, spec: PileSpec) -> int:
        """Every bit that is not a pile's own."""
        top = 255 << self._tops[spec.index] if spec.index in self._tops else 0
        return self.only(self.columns_of(spec), 0) ^ top

    def _bits(self, spec: PileSpec, size: int) -> PileBits:
        index, masks, own = spec.index, self.masks, self._columns_of.get(spec, {})
        builds, fills = own.get(self._side.feeds[index]), own.get(self._side.fills[index])
        top = self._tops.get(index)
        no_card = 0 if top is None else size << top
        if (key := (index, table := masks.on[index])) not in self._by_table:
            on = full = [0] * size if top is None else [card << top for card in range(size)]
            if builds is not None and spec.group_size != spec.capacity:
                placed = {mask: self.first_column[mask] << builds for mask in set(table)}
                on = [placed[mask] for mask in table[:size]]
                on = on if top is None else [*map(or_, on, full)]
            face_down = [no_card] * (256 - size)
            self._by_table[key] = on + face_down, full + face_down
        into = 0 if fills is None else self.first_column[masks.into[index]] << fills
        return index, *self._by_table[key], into | no_card, spec.capacity


@lru_cache(maxsize=64)
def _carriers(carries: tuple[int, ...]) -> Carriers:
    size = len(carries)
    face_down = (False,) * (256 - size)
    face_up = [(*[bool(mask >> card & 1) for mask in carries], *face_down) for card in range(size)]
    return (*face_up, *[(False,) * 256] * (256 - size))


def _row_format(columns: int, rows: int, tops: int) -> tuple[int, Callable[[bytes], Sequence[int]]]:
    """The bytes in a row, and how to read all rows at once, which is quicker than by shifts."""
    if columns <= 8:
        return 1, bytes
    for code, stride in (("H", 2), ("I", 4), ("Q", 8)):
        if columns <= 8 * stride:
            return stride, Struct(f"<{rows}{code}{tops}B").unpack
    stride = -(-columns // 8)
    unpack = Struct(f"{stride}s" * rows + "c" * tops).unpack
    return stride, lambda packed: [int.from_bytes(row, "little") for row in unpack(packed)]
