"""A picture of the table for the other hand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from patience_rules.render.table.picture import GAP, Band, Panel, PictureItem, Row
from patience_rules.render.table.place import Fan

_OTHER_WAY: Final[dict[Fan | None, Fan]] = {"left": "right", "right": "left"}
_RING_ROWS: Final = 3


def mirrored(bands: Sequence[Band]) -> list[Band]:
    """The picture from right to left, but for what is read in one direction.

    A shape keeps its order, since rules speak of the card on the left, and a ring stays clockwise.
    Wings change sides. Other fans keep their way, which shows the cards' corners.
    """
    entries = [entry for band in bands for panel in band for row in panel for entry in row]
    wings = {spec.role for entry in entries if entry.fan == "left" for spec in entry.specs}

    def flipped(entry: PictureItem) -> PictureItem:
        if entry.specs and entry.specs[0].role in wings:
            entry = entry._replace(fan=_OTHER_WAY.get(entry.fan, entry.fan))
        return entry if entry.is_shape else entry._replace(specs=entry.specs[::-1])

    def flipped_panel(panel: Panel) -> Panel:
        return panel if _is_ring(panel) else [[*map(flipped, reversed(row))] for row in panel]

    return [[*map(flipped_panel, reversed(band))] for band in bands]


def _is_ring(panel: Panel) -> bool:
    """Whether piles of one role lie around a gap, as the hours of a clock do."""
    roles = {spec.role for row in panel for entry in row for spec in entry.specs}
    return len(roles) == 1 and sum(map(_is_hollow, panel)) >= _RING_ROWS


def _is_hollow(row: Row) -> bool:
    return GAP in row and GAP not in (row[0], row[-1])
