"""Measuring out a picture of the table, to give every pile its place."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NamedTuple

import attrs

from patience_rules.engine.specs import PileSpec
from patience_rules.model.names import LOCK
from patience_rules.render.table.fans import FREE_GROWTH, Fans
from patience_rules.render.table.picture import SPRING, Band, Panel, PictureItem, Row
from patience_rules.render.table.place import Fan, Place

GAP_ACROSS: Final = 0.15
_BETWEEN_PANELS: Final = 0.45  # On top of the gap between piles.
_BETWEEN_PLAYERS: Final = 0.6
_LEAST_SPRING: Final = 0.15

Picture = Sequence[Sequence[Band]]  # The bands of player 1, of nobody and of player 2.


class Block(NamedTuple):
    """Some piles, each with its fan and its corner, and the size of the rectangle around them."""

    width: float
    height: float
    piles: Sequence[tuple[PileSpec, Place, float, float]] = ()

    def moved(self, across: float, down: float) -> list[tuple[PileSpec, Place, float, float]]:
        """Its piles, once its corner lies there."""
        return [(spec, place, x + across, y + down) for spec, place, x, y in self.piles]


@attrs.frozen
class Ruler:
    """The distances by which a picture is measured.

    Attributes:
        fans: The room that piles want.
        gap_across: Between neighbours in a row.
        gap_down: Between rows.
        share: How much of the room that they want is given to fans that can close up.
        room_across: The least room for a sideways fan, if it may grow to need it.
        room_down: The same for a column.
        rooms: The least room for some piles, by name.
        width: That of the whole table, to which springs stretch.
    """

    fans: Fans
    gap_across: float = GAP_ACROSS
    gap_down: float = 0.35
    share: float = 1
    room_across: float = 0
    room_down: float = 0
    rooms: Mapping[str, float] = attrs.field(factory=dict)
    width: float = 0

    def places(self, picture: Picture) -> dict[str, Place]:
        """Every pile's place, in the order of drawing."""
        table = attrs.evolve(self, width=self.table(picture).width).table(picture)
        places, lowest = {}, _lowest_columns(table)
        for spec, place, x, y in sorted(
            table.piles, key=lambda pile: 0 if pile[1].outline else 1 + pile[0].index
        ):
            room = table.height - 1 - y if spec in lowest else place.room
            places[spec.name] = attrs.evolve(place, x=_short(x), y=_short(y), room=_short(room))
        return places

    def table(self, picture: Picture) -> Block:
        """A whole table. Columns that have nothing beneath them get more room."""
        sections = (_down(map(self.band, bands), self.gap_down) for bands in picture)
        table = _down(sections, _BETWEEN_PLAYERS)
        feet = (
            y + 1 + self.share * self.fans.place(spec, "down", FREE_GROWTH).room
            for spec, y in _lowest_columns(table).items()
        )
        return table._replace(height=max([table.height, *feet]))

    def band(self, panels: Band) -> Block:
        """Panels side by side."""
        return _across(map(self.panel, panels), self.gap_across + _BETWEEN_PANELS)

    def panel(self, rows: Panel) -> Block:
        """Rows beneath one another."""
        return _down(map(self.row, rows), self.gap_down)

    def row(self, entries: Row) -> Block:
        """One row. Shapes lie further apart than piles, so that each is seen as one."""
        blocks, gap = [self._entry(entry) for entry in entries], self.gap_across
        if sum(entry.is_shape for entry in entries) > 1:
            gap += _BETWEEN_PANELS
        if self.width and SPRING in entries:
            spare = self.width - _across(blocks, gap).width
            blocks[entries.index(SPRING)] = Block(_LEAST_SPRING + max(spare, 0), 1)
        return _across(blocks, gap)

    def _entry(self, entry: PictureItem) -> Block:
        if not entry.specs:
            return Block(_LEAST_SPRING if entry == SPRING else 1, 1)
        if entry.is_shape:
            return self._shape(entry)
        return _across((self._pile(spec, entry.fan) for spec in entry.specs), self.gap_across)

    def _pile(self, spec: PileSpec, fan: Fan | None) -> Block:
        place = self.fans.place(spec, fan or self.fans.usual(spec))
        if place.fan == "none":
            return Block(1, 1, [(spec, place, 0, 0)])
        room = self._room(spec, place)
        place = Place(0, 0, place.fan, room, place.shows)
        if place.fan == "down":
            return Block(1, 1 + room, [(spec, place, 0, 0)])
        return Block(1 + room, 1, [(spec, place, room if place.fan == "left" else 0, 0)])

    def _room(self, spec: PileSpec, place: Place) -> float:
        if place.shows or spec.role == LOCK:
            return place.room
        least = self.room_down if place.fan == "down" else self.room_across
        useful = self.fans.place(spec, place.fan, FREE_GROWTH).room
        # Sideways fans of a group stay alike, so that wings stay level and rows in line.
        alike = self.fans.group(spec) if self.rooms and place.fan != "down" else [spec]
        given = (self.rooms.get(other.name, 0) for other in alike)
        return max(self.share * place.room, min(least, useful), *given)

    def _shape(self, entry: PictureItem) -> Block:
        """A group in its shape, spaced out where its piles lie side by side."""
        offsets = entry.offsets or [spec.offset for spec in entry.specs if spec.offset]
        overlaps = any(spec.covered_by for spec in entry.specs)
        if overlaps:
            piles = [Block(1, 1, [(s, Place(0, 0, outline=False), 0, 0)]) for s in entry.specs]
        else:
            piles = [self._pile(spec, entry.fan) for spec in entry.specs]
        width, height = max(pile.width for pile in piles), max(pile.height for pile in piles)
        across, down = width + self.gap_across, 1 if overlaps else height + self.gap_down
        left, top = min(x for x, _ in offsets), min(y for _, y in offsets)
        corners = [((x - left) * across, (y - top) * down) for x, y in offsets]
        return Block(
            max(x for x, _ in corners) + width,
            max(y for _, y in corners) + height,
            [moved for pile, at in zip(piles, corners, strict=True) for moved in pile.moved(*at)],
        )


def _short(distance: float) -> float:
    return round(float(distance), 3)


def _lowest_columns(table: Block) -> dict[PileSpec, float]:
    """The columns that have nothing beneath them, and the ``y`` of each."""
    spans = [(x + place.box[0], x + place.box[2], y) for _, place, x, y in table.piles]
    return {
        spec: y
        for spec, place, x, y in table.piles
        if place.fan == "down" and not any(top > y and a < x + 1 and b > x for a, b, top in spans)
    }


def _across(blocks: Iterable[Block], gap: float) -> Block:
    """Blocks side by side, level at the top."""
    x, height, piles = 0.0, 0.0, []
    for block in blocks:
        if block.width:
            piles += block.moved(x, 0)
            x, height = x + block.width + gap, max(height, block.height)
    return Block(max(x - gap, 0), height, piles)


def _down(blocks: Iterable[Block], gap: float) -> Block:
    """Blocks one beneath another, centred."""
    stack = [block for block in blocks if block.width]
    y, width, piles = 0.0, max((block.width for block in stack), default=0), []
    for block in stack:
        piles += block.moved((width - block.width) / 2, y)
        y += block.height + gap
    return Block(width, max(y - gap, 0), piles)
