"""Setting piles of text on a page as they lie on the table, without the room that they leave."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from patience_rules.render.table.measure import GAP_ACROSS
from patience_rules.render.table.place import Place

_PITCH: Final = 1 + GAP_ACROSS  # From one pile to the next, in card widths.


class PileText(NamedTuple):
    """A pile in characters."""

    place: Place
    lines: Sequence[tuple[int, int, str]]  # Each with its first column, from the place, and width.

    @property
    def left(self) -> int:
        """Its first column, which is negative if it fans to the left."""
        return min((start for start, _, _ in self.lines), default=0)

    @property
    def right(self) -> int:
        """The column after its last."""
        return max((start + width for start, width, _ in self.lines), default=0)


def set_out(blocks: Sequence[PileText], pitch: int, width: int) -> list[str] | None:
    """The lines of a page with neighbours ``pitch`` columns apart, or None if it is too wide."""
    across = _columns(blocks, pitch)
    if any(across[block.place.x] + block.right > width for block in blocks):
        return None
    down = _rows(blocks, across)
    pieces = sorted(
        (down[block.place.y] + n, across[block.place.x] + start, size, text)
        for block in blocks
        for n, (start, size, text) in enumerate(block.lines)
    )
    lines, used = list[str](), 0
    for row, column, size, text in pieces:
        while len(lines) <= row:
            lines.append("")
            used = 0
        lines[row] += " " * (column - used) + text
        used = column + size
    while lines and not lines[0]:
        del lines[0]
    return lines


def _columns(blocks: Sequence[PileText], pitch: int) -> dict[float, int]:
    """The column for each ``x``: piles keep their order, and move right only as far as needed."""
    found: dict[float, int] = {}
    column, last = 0.0, min(block.place.x for block in blocks)
    for x in sorted({block.place.x for block in blocks}):
        column += pitch * min((x - last) / _PITCH, 1)
        for block in (block for block in blocks if block.place.x == x):
            beside = (b for b in blocks if b.place.x < x and b.place.y == block.place.y)
            ends = (found[b.place.x] + b.right + pitch - 3 for b in beside)
            column = max(column, max(ends, default=0) - block.left)
        found[x], last = int(column + 0.51), x
    return found


def _rows(blocks: Sequence[PileText], across: dict[float, int]) -> dict[float, int]:
    """The line for each ``y``. Piles that overlap on the table have no blank line between."""
    found: dict[float, int] = {}
    line = 0
    for y in sorted({block.place.y for block in blocks}):
        for block in (block for block in blocks if block.place.y == y):
            start, end = (across[block.place.x] + edge for edge in (block.left, block.right))
            for above in (b for b in blocks if b.place.y < y and b.lines):
                x = across[above.place.x]
                is_over = x + above.left <= end and start <= x + above.right
                if is_over or above.place.box[3] <= y or not above.place.outline:
                    line = max(line, found[above.place.y] + len(above.lines) + above.place.outline)
        found[y] = line
    return found
