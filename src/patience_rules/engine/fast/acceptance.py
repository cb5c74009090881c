"""The acceptance matrix: one integer with a row for each card and a column for each target.

A bit is set where the masks let that pile take that card now. A state carries its matrix, and an
ordinary move changes just two piles' columns. Where only top cards move, the bits below the first
row also hold each pile's top card, so that the matrix alone decides the moves.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter
from struct import Struct
from typing import NamedTuple, TypeAlias

from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.memo import Memo
from patience_rules.primitives.codec import Position
from patience_rules.primitives.piles import PileSpec, PlayerSide

Column: TypeAlias = tuple[PileSpec, frozenset[int]]


class PileBits(NamedTuple):
    """One pile's part of the matrix: by its top card, with room and without; and when empty."""

    pile: int
    on: list[int]
    full: list[int]
    into: int
    capacity: int


def is_in_matrix(side: PlayerSide, target: PileSpec) -> bool:
    """Whether the moves to a pile are read from the matrix, rather than tried one by one."""
    guards = side.target_guards[target.index]
    unlisted = target.takes_transfers and not is_listed(side, target)
    return unlisted and all(guard.uses_matrix for guard in guards)


def is_listed(side: PlayerSide, target: PileSpec) -> bool:
    """Whether an action lists the transfers to a pile."""
    return any(action.lists_transfers_to(target) for action in side.actions)


class AcceptanceMatrix:
    """How one player's matrix is laid out. It shares its work with ``like``, that of another base.

    Attributes:
        columns: Each target, with the piles that it takes cards from. A target has a second
            column where other piles may fill it than build on it.
        rows: For each card, where its row starts. A face-down card has an empty row.
        length: How many bytes it takes.
        split: From those bytes, lowest first, the row of each face-up card.
        tops: For each pile whose top card is held too, where that starts.
        first_column: For a mask of cards, the bits of their rows in the first column.
    """

    def __init__(self, masks: RuleMasks, side: PlayerSide, like: AcceptanceMatrix | None) -> None:
        self._masks = masks
        self._side = side
        specs, size = side.specs.values(), len(masks.structure.codec.cards)
        self.columns: list[Column] = []
        self._columns_of: dict[PileSpec, dict[frozenset[int], int]] = {}
        for spec in specs:
            for sources in dict.fromkeys([side.feeds[spec.index], side.fills[spec.index]]):
                if sources and is_in_matrix(side, spec):
                    self._columns_of.setdefault(spec, {})[sources] = len(self.columns)
                    self.columns.append((spec, sources))
        # So that a draw can leave the matrix alone, it does not hold the tops that draws change.
        drawn = {side.stock, *(side.deal.targets if side.deal else ())} - self._columns_of.keys()
        tops_only = self.columns and not any(spec.lifts or spec.coding for spec in specs)
        held, width = [s for s in specs if tops_only and s not in drawn], size.bit_length()
        self.tops = {spec.index: n * width for n, spec in enumerate(held)}
        skipped = -(-len(held) * width // 8)
        stride, self.split = _row_format(len(self.columns), size, skipped)
        self.length = skipped + size * stride
        starts = [8 * (skipped + n * stride) for n in range(size + 1)]
        self.rows = starts + starts[-1:] * (255 - size)
        self.first_column: Memo[int, int] = (
            like.first_column
            if like
            else Memo(
                lambda mask: sum(1 << starts[card] for card in range(size) if mask >> card & 1)
            )
        )
        self.known: dict[object, tuple[list[int], list[int]]] = like.known if like else {}
        self.by_pile = {spec.index: self._bits(spec, size) for spec in specs}
        self._parts = [self.by_pile[s.index] for s in specs if self.depends_on(s)]

    def depends_on(self, spec: PileSpec) -> bool:
        """Whether a change to a pile can change the matrix."""
        return spec in self._columns_of or spec.index in self.tops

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

    def _bits(self, spec: PileSpec, size: int) -> PileBits:
        index, masks, own = spec.index, self._masks, self._columns_of.get(spec, {})
        builds, fills = own.get(self._side.feeds[index]), own.get(self._side.fills[index])
        if (key := (index, table := masks.on[index])) not in self.known:
            on, full, face_down = [0] * size, [0] * size, [0] * (256 - size)
            if builds is not None and spec.group_size != spec.capacity:
                placed = {mask: self.first_column[mask] << builds for mask in set(table)}
                on = [placed[mask] for mask in table[:size]]
            if index in self.tops:
                full = [card + 1 << self.tops[index] for card in range(size)]
                on = [bits | top for bits, top in zip(on, full, strict=True)]
            self.known[key] = on + face_down, full + face_down
        into = 0 if fills is None else self.first_column[masks.into[index]] << fills
        return PileBits(index, *self.known[key], into, spec.capacity)


def _row_format(
    columns: int, cards: int, skipped: int
) -> tuple[int, Callable[[bytes], Sequence[int]]]:
    """The bytes in a row, and how to read all rows at once, which is quicker than by shifts."""
    if columns <= 8:
        return 1, itemgetter(slice(skipped, None))
    for code, stride in (("H", 2), ("I", 4), ("Q", 8)):
        if columns <= 8 * stride:
            return stride, Struct(f"<{skipped}x{cards}{code}").unpack
    stride = -(-columns // 8)
    unpack = Struct(f"<{skipped}x" + f"{stride}s" * cards).unpack
    return stride, lambda packed: [int.from_bytes(row, "little") for row in unpack(packed)]
