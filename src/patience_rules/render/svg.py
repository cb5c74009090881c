"""A position as a picture."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Final, NamedTuple

from patience_rules.engine.snapshot import (
    Snapshot,
    engine_of,
    structure_of,
    title_of,
)
from patience_rules.errors import PatienceError, quote, whole_number
from patience_rules.model.move import Move
from patience_rules.model.names import FOUNDATIONS, LOCK, STOCK, WASTE, WILDS
from patience_rules.render.art import (
    HEIGHT,
    TILE_HEIGHT,
    TILE_WIDTH,
    WIDTH,
    Art,
    at,
    number,
    tag,
    text,
)
from patience_rules.render.scene import Seen, Side, Word, facts, legend, rank_sign, table_sides
from patience_rules.render.table.arrangement import arrange, places_of
from patience_rules.render.table.place import Place, checked_places, distances, table_size
from patience_rules.render.theme import Theme, is_dark, mixed, standing_out

_MARGIN: Final = 20
_LINE: Final = 18
_HEADING: Final = 22
_PADDING: Final = 6  # Around locked words.
_FONTS: Final = "'Helvetica Neue',Helvetica,Arial,'Liberation Sans',sans-serif"


class _Box(NamedTuple):
    x: float
    y: float
    width: float = WIDTH
    height: float = HEIGHT


def draw(
    state: Snapshot,
    move: Move | None = None,
    *,
    labels: bool = True,
    width: int | None = None,
    theme: Theme | None = None,
    places: Mapping[str, Place] | None = None,
) -> str:
    """A position as SVG. See ``to_svg``."""
    if not isinstance(theme := Theme() if theme is None else theme, Theme):
        raise PatienceError(f"theme: give a Theme, such as Theme(cloth='#eee'), not {quote(theme)}")
    places = _roomy_places(state) if places is None else checked_places(places, state.piles)
    sides = table_sides(state, places)
    canvas = _Canvas(state, places, sides, Art(theme), labels)
    for side in sides:
        canvas.side(side)
    known = "; ".join([*legend(pile for side in sides for pile in side.piles), *facts(state)])
    canvas.caption(known[:1].upper() + known[1:], canvas.bottom + 14)
    if move:
        canvas.highlight(move)

    across, down = canvas.width + 2 * _MARGIN, canvas.bottom + _MARGIN
    scale = 1 if width is None else whole_number("width", width, 1, 10**5, PatienceError) / across
    cloth = tag("rect", width=across, height=down, rx=12, fill=theme.cloth)
    title = title_of(state) + (f": {move}" if move else "")
    return tag(
        "svg",
        "\n".join([tag("title", escape(title)), cloth, *canvas.marks]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {number(across)} {number(down)}",
        width=across * scale,
        height=down * scale,
        role="img",
        font_family=_FONTS,
        font_weight="bold",
        text_anchor="middle",
        style="max-width:100%;height:auto",
    )


def _roomy_places(state: Snapshot) -> Mapping[str, Place]:
    """The game's places, with more room for any fan that lacks it."""
    places = places_of(engine_of(state))
    rooms = {
        key: reach
        for key, pile in state.piles.items()
        if pile.role != LOCK and pile.cards
        if (reach := distances(places[key], pile.face_up)[-1]) > places[key].room
    }
    return arrange(engine_of(state), rooms) if rooms else places


class _Canvas:
    """The picture so far."""

    def __init__(
        self,
        state: Snapshot,
        places: Mapping[str, Place],
        sides: Sequence[Side],
        art: Art,
        labels: bool,
    ) -> None:
        self.state = state
        self.places = places
        self.piles = {pile.key: pile for side in sides for pile in side.piles}
        self.art = art
        self.labels = labels
        table = WIDTH * table_size(places)[0]
        self.width = max(table, 4 * WIDTH)
        self.left = _MARGIN + (self.width - table) / 2
        self.top = float(_MARGIN)
        if labels:
            self.top += _LINE + _HEADING if structure_of(state).players > 1 else _LINE
        self.bottom: float = self.top
        self.marks: list[str] = []
        self.headings: dict[int | None, _Box] = {}
        self.boxes: dict[str, list[_Box]] = {}  # Of each pile's cards, or of its space.
        # A lock pile grows to hold its words, and all that lies lower moves down by as much.
        locks = (pile for pile in self.piles.values() if pile.role == LOCK)
        self.growth = [(pile.place.y, _lock_height(pile) - HEIGHT) for pile in locks]

    def box(self, x: float, y: float, place: Place) -> _Box:
        pushed = sum(growth for top, growth in self.growth if top < place.y)
        return _Box(self.left + x * WIDTH, self.top + y * HEIGHT + pushed)

    def caption(self, words: str, y: float) -> None:
        if not self.labels:
            return
        colour = standing_out(self.art.theme.cloth, 1)
        for line in textwrap.wrap(words, int(self.width / 8)):
            self.marks.append(text(line, _MARGIN, y + 12, 14, colour, text_anchor="start"))
            y += _LINE
            self.bottom = max(self.bottom, y)

    def side(self, side: Side) -> None:
        highest = min((pile.place for pile in side.piles), key=lambda place: place.y)
        y = self.box(0, highest.y, highest).y - _LINE - _HEADING
        self.headings[side.player] = _Box(_MARGIN - 4, max(y - 4, 4), self.width + 8, _LINE + 4)
        self.caption(side.heading, y)
        for pile in map(self.piles.__getitem__, self.places):
            if pile.owner == side.player:
                self.pile(pile)

    def pile(self, pile: Seen) -> None:
        boxes = self.boxes[pile.key] = self.words(pile) if pile.role == LOCK else self.cards(pile)
        top = boxes[-1]
        foot = top.y + top.height
        self.bottom = max(self.bottom, foot)
        # Face up, these would look like a single card.
        if pile.role in (STOCK, WILDS) and pile.cards and pile.cards[-1]:
            self.badge(str(len(pile.cards)), top.x + WIDTH - 14, top.y + 13, 14)
        if pile.own_rank and pile.cards:
            self.badge(rank_sign(pile.own_rank), top.x + WIDTH - 13, top.y + 13, 15)
        if self.labels and pile.place.outline:
            self.label(pile, boxes[0], foot)
        elif self.labels and pile.cards and not pile.is_covered:  # There is no cloth above it.
            self.badge(pile.name, top.x + WIDTH - 16, top.y + 12, 10)

    def badge(self, words: str, x: float, y: float, size: float) -> None:
        self.marks.append(at(x, y, self.art.badge(words, size)))

    def label(self, pile: Seen, first: _Box, foot: float) -> None:
        """A pile's name above it, and its notes below."""
        count = len(pile.words if pile.role == LOCK else pile.cards)
        is_squared = len(pile.shown) < count and pile.role != FOUNDATIONS
        counts = is_squared or (count and pile.role in (STOCK, WASTE, WILDS, LOCK))
        label = f"{pile.name} ({count})" if counts else pile.name
        centre, theme = first.x + first.width / 2, self.art.theme
        self.marks.append(
            text(label, centre, first.y - 4, 12, self.art.chalk, font_weight="normal")
        )
        colour = (
            self.art.chalk if is_dark(theme.cloth) == is_dark(theme.highlight) else theme.highlight
        )
        for note in filter(None, pile.note.split(", ")):
            foot += 11
            self.marks.append(text(note, centre, foot, 10.5, colour, font_weight="normal"))
        self.bottom = max(self.bottom, foot)

    def cards(self, pile: Seen) -> list[_Box]:
        place, art = pile.place, self.art
        if not pile.cards:
            box = self.box(place.x, place.y, place)
            again = pile.role == STOCK and self.state.redeals_left(pile.owner or 1) != 0
            if place.outline:
                sign = art.redeal_sign() if again else ""
                self.marks.append(at(box.x, box.y, art.space(pile.rank, pile.suit) + sign))
            return [box]
        shown = pile.shown
        boxes = [self.box(x, y, place) for x, y in place.spread(pile.face_up)[-len(shown) :]]
        faces = [art.card(card, under=place.fan) for card in shown[:-1]]
        if pile.is_covered and shown[-1]:
            faces.append(art.card(shown[-1], under="down", shaded=True))
        else:
            faces.append(art.card(shown[-1]))
        self.marks += [at(box.x, box.y, face) for box, face in zip(boxes, faces, strict=True)]
        return boxes

    def words(self, pile: Seen) -> list[_Box]:
        """Locked words, as lines of tiles."""
        left, top, right, _ = pile.place.box
        x, y, _, _ = self.box(left, top, pile.place)
        box = _Box(x, y, (right - left) * WIDTH, _lock_height(pile))
        tiles = "".join(
            at(across, down, self.art.tile(letter, is_wild=is_wild))
            for across, down, letter, is_wild in _tiles(pile.words, box.width)
        )
        self.marks.append(at(x, y, self.art.well(box.width, box.height) + tiles))
        return [box]

    def highlight(self, move: Move) -> None:
        colour = self.art.theme.highlight
        if move.kind == "pass":
            self.marks.append(_outline(self.headings[move.player], colour))
            return
        source = self.key(move.source or "s", move.player)
        count = move.count
        if move.target == "lock":
            count = sum(self.piles[source].face_up) or 1
        first, last = self.boxes[source][-count:][0], self.boxes[source][-1]
        width, height = abs(last.x - first.x) + last.width, last.y - first.y + last.height
        self.marks.append(_outline(_Box(min(first.x, last.x), first.y, width, height), colour))
        if move.target and move.target != move.source:
            landing = self.boxes[self.key(move.target, move.player)][-1]
            self.marks += [_outline(landing, colour, "7 5"), _arrow(last, landing, colour)]

    def key(self, name: str, player: int | None) -> str:
        return name if name in self.boxes else f"p{player}.{name}"


def _tiles(words: Sequence[Word], width: float) -> Iterator[tuple[float, float, str, bool]]:
    """Words in lines of this width: each letter after its corner."""
    across, down = float(_PADDING), _PADDING
    for word in words:
        for count, (letter, is_wild) in enumerate(word):
            needs = TILE_WIDTH * (1 if count else len(word))
            if across > _PADDING and across + needs > width - _PADDING:
                across, down = _PADDING, down + TILE_HEIGHT + 4
            yield across, down, letter, is_wild
            across += TILE_WIDTH
        across += TILE_WIDTH * 0.75


def _lock_height(pile: Seen) -> float:
    left, _, right, _ = pile.place.box
    lines = (down for _, down, _, _ in _tiles(pile.words, (right - left) * WIDTH))
    return max(HEIGHT, max(lines, default=0) + TILE_HEIGHT + _PADDING)


def _outline(box: _Box, colour: str, dashes: str | None = None) -> str:
    return tag(
        "rect",
        x=box.x - 2,
        y=box.y - 2,
        width=box.width + 4,
        height=box.height + 4,
        rx=8,
        fill=colour,
        fill_opacity=0.1,
        stroke=colour,
        stroke_width=3.5,
        stroke_dasharray=dashes,
    )


def _arrow(source: _Box, target: _Box, colour: str) -> str:
    """A bowed arrow from the middle of one card to another. Points are complex numbers."""
    start, end = (complex(b.x + b.width / 2, b.y + b.height * 0.62) for b in (source, target))
    line = end - start
    # It bows downwards, where it hides fewer corners.
    bend = (start + end) / 2 + line * (0.18j if line.real > 0 else -0.18j)
    heading = (end - bend) / abs(end - bend)
    neck = end - heading * 17
    a, b, c, tip, left, right = (
        f"{number(point.real)} {number(point.imag)}"
        for point in (start, bend, neck, end, neck + heading * 9j, neck - heading * 9j)
    )
    shape = tag("path", d=f"M{a}Q{b} {c}", fill="none") + tag("path", d=f"M{tip} {left} {right}z")
    layers = (
        tag("g", shape, fill=shade, stroke=shade, stroke_width=thickness)
        for shade, thickness in ((mixed(colour, "#000", 0.6), 7), (colour, 4.5))
    )
    return tag("g", "".join(layers), stroke_linecap="round", stroke_linejoin="round")
