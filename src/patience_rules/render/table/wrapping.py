"""Making a picture of the table narrower, as a page wraps its text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import Final

import attrs

from patience_rules.model.names import RESERVE, STOCK, TABLEAU, WASTE
from patience_rules.render.table.measure import Ruler
from patience_rules.render.table.picture import GAP, SPRING, Band, Panel, PictureItem, Row, piles_in
from patience_rules.render.table.place import Fan

# A pyramid on its side: what its offsets down become across, and those across become down.
_TURNED_ACROSS, _TURNED_DOWN = 1.2, 1.04
_SIDEWAYS: Final = ("left", "right")


@attrs.frozen
class Wrapper:
    """Wraps pictures to a width. What cannot be broken, such as a pair of wings, stays too wide."""

    ruler: Ruler
    widest: float

    def wrap(self, bands: Iterable[Band]) -> list[Band]:
        """The picture with as little changed as will do."""
        return [part for band in bands for part in self._band(band)]

    def _band(self, band: Band) -> list[Band]:
        """Panels leave the ends of a band until it fits, and lie above or below what stays."""
        kept = [[[*map(self._shape, row)] for row in panel] for panel in band if _entries(panel)]
        above, below = list[Panel](), list[Panel]()
        while len(kept) > 1 and self.ruler.band(kept).width > self.widest:
            panel = kept.pop(0 if _weight(kept[0]) <= _weight(kept[-1]) else -1)
            (below if self._has_columns(panel) else above).append(panel)
        if len(kept) == 1 and (above or below):
            kept = [self._levelled(kept[0])]
        loose = [entry for panel in above if self._is_narrow(panel) for entry in _entries(panel)]
        top = [[_ends_apart(loose)], *(panel for panel in above if not self._is_narrow(panel))]
        bands = [*([panel] for panel in top), kept, *([self._levelled(panel)] for panel in below)]
        return [[[*self._rows(panel)] for panel in band] for band in bands]

    def _rows(self, panel: Panel) -> Iterator[Row]:
        """Rows of like piles are wrapped as one, so that they come out even."""
        for kind, group in groupby(panel, _kind):
            rows = list(group)
            if all(map(self._fits, rows)):
                yield from rows
            elif kind:
                yield from self._even(_entries(rows))
            else:
                for row in rows:
                    yield from self._broken(row)

    def _broken(self, row: Row) -> list[Row]:
        """A row of several kinds loses its gaps from the outside in, and then breaks by kind."""
        while GAP in row and not self._fits(row):
            gaps = [n for n, entry in enumerate(row) if entry == GAP]
            row = [entry for n, entry in enumerate(row) if n not in (gaps[0], gaps[-1])]
        if self._fits(row) or any(entry.fan == "left" for entry in row):
            return [row]
        rows: list[Row] = []
        for _, group in groupby(_entries([row]), lambda entry: entry.specs[0].role):
            run = list(group)
            if rows and self._fits(rows[-1] + run):
                rows[-1] += run
            else:
                rows += self._even(run)
        # The stock stays at the edge, under the thumb.
        return [
            [*part, SPRING]
            if part[0].specs[0].role == STOCK and self._fits([*part, SPRING])
            else part
            for part in rows
        ]

    def _even(self, entries: Row) -> list[Row]:
        """Entries in as few even rows as will do."""
        for across in _even_lengths(len(entries)):
            rows = [entries[n : n + across] for n in range(0, len(entries), across)]
            if all(map(self._fits, rows)):
                break
        return rows

    def _shape(self, entry: PictureItem) -> PictureItem:
        """A pyramid that is too wide lies on its side, and a grid gets shorter rows if it may."""
        if not entry.is_shape or self._fits([entry]):
            return entry
        if any(spec.covered_by for spec in entry.specs):
            offsets = (spec.offset for spec in entry.specs if spec.offset)
            turned = tuple((y * _TURNED_ACROSS, x * _TURNED_DOWN) for x, y in offsets)
            return entry._replace(offsets=turned)
        sides = self.ruler.fans.structure.sides
        if any(side.card_guards.get(spec.index) for side in sides for spec in entry.specs):
            return entry
        count = len(entry.specs)
        for across in _even_lengths(count):
            entry = entry._replace(offsets=tuple((n % across, n // across) for n in range(count)))
            if self._fits([entry]):
                break
        return entry

    def _levelled(self, panel: Panel) -> Panel:
        """A narrow panel that now has the table's width to itself becomes one row."""
        return [_entries(panel)] if self._is_narrow(panel) else panel

    def _is_narrow(self, panel: Panel) -> bool:
        return self.ruler.panel(panel).width <= self.widest / 2

    def _has_columns(self, panel: Panel) -> bool:
        piles = self.ruler.panel(panel).piles
        return any(spec.role == TABLEAU and place.fan == "down" for spec, place, _, _ in piles)

    def _fits(self, row: Row) -> bool:
        return self.ruler.row(row).width <= self.widest


def by_role(bands: Sequence[Band], fan: Fan) -> list[Band]:
    """The piles of a picture in three long rows for wrapping, with its tableau fanned one way."""
    entries = _entries(row for band in bands for panel in band for row in panel)
    top, reserves, tableau = Row(), Row(), Row()
    for entry in sorted(entries, key=lambda entry: entry.specs[0].index):
        role = entry.specs[0].role
        if role == TABLEAU and entry.fan in _SIDEWAYS:
            tableau.append(entry._replace(fan=fan))
        elif role == TABLEAU:
            tableau.append(entry)
        else:
            plain = entry._replace(fan="right") if entry.fan == "left" else entry
            (reserves if role == RESERVE else top).append(plain)
    return [[[_ends_apart(top)]], [[reserves, tableau]]]


def _entries(rows: Iterable[Row]) -> Row:
    """The piles of some rows one by one, without the gaps. A shape stays whole."""
    found = Row()
    for row in rows:
        for entry in row:
            found += (
                [entry] if entry.is_shape else [PictureItem((s,), entry.fan) for s in entry.specs]
            )
    return found


def _ends_apart(entries: Row) -> Row:
    """One row, with the stock at one end and the foundations at the other."""
    homes = [entry for entry in entries if entry.specs[0].home]
    homes.sort(key=lambda entry: entry.specs[0].index)
    hand = [entry for entry in entries if not entry.specs[0].home]
    hand.sort(key=lambda entry: entry.specs[0].role not in (STOCK, WASTE))
    has_stock = hand and hand[0].specs[0].role == STOCK
    return [*hand, SPRING, *homes] if has_stock or (hand and homes) else hand + homes


def _kind(row: Row) -> tuple[str, Fan | None] | None:
    """The role and fan of a row that has one kind of pile, and no gap or shape."""
    kinds = {(spec.role, entry.fan) for entry in row for spec in entry.specs}
    is_plain = all(entry.specs and not entry.is_shape for entry in row)
    return kinds.pop() if is_plain and len(kinds) == 1 else None


def _weight(panel: Panel) -> tuple[bool, int]:
    """How much a panel is the heart of its band. Wings are, however few their piles."""
    has_wings = any(e.fan in _SIDEWAYS and e.specs[0].role == TABLEAU for e in _entries(panel))
    return has_wings, len(piles_in([[panel]]))


def _even_lengths(count: int) -> list[int]:
    """The lengths of row that share out so many things evenly, the longest first."""
    return sorted({ceil(count / rows) for rows in range(1, count + 1)}, reverse=True)
