"""A position as a board of plain text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Final

import attrs

from patience_rules.cards import SUIT_SYMBOLS, Card
from patience_rules.engine.locked_words import wild_letter
from patience_rules.engine.snapshot import engine_of, structure_of, title_of
from patience_rules.model.names import (
    CELLS,
    FOUNDATIONS,
    LOCK,
    RESERVE,
    STOCK,
    TABLEAU,
    WASTE,
    WILDS,
)
from patience_rules.render.scene import (
    Seen,
    Side,
    Word,
    facts,
    first_to_last,
    legend,
    rank_sign,
    table_sides,
)
from patience_rules.render.table.arrangement import places_of
from patience_rules.render.table.place import Place
from patience_rules.render.text_grid import PileText, set_out
from patience_rules.text.message import counted

if TYPE_CHECKING:
    from patience_rules.engine.snapshot import Snapshot

WIDTH: Final = 80
_MARGIN: Final = 13
_FACE_DOWN: Final = "##"
_EMPTY: Final = "--"
# Black suits keep the terminal's own colour, which suits dark and light backgrounds alike.
_RED, _YELLOW, _BOLD, _FAINT = "31", "33", "1", "2"
_ORDER: Final = (FOUNDATIONS, CELLS, RESERVE, STOCK, WASTE, WILDS, LOCK)
_LISTED: Final = (STOCK, WASTE, WILDS, LOCK)  # They need words, wherever they lie.
_CELL: Final = 3  # The width of the longest card, such as 10H.


def to_board(
    state: Snapshot, *, symbols: bool = False, colour: bool = False, width: int = WIDTH
) -> str:
    """Draw a position, with ``##`` for each face-down card.

    Args:
        state: The position.
        symbols: Show suits as symbols. Letters are the default, since any stream can encode them.
        colour: Use a terminal's colour codes.
        width: The most columns in a line, from 30.
    """
    pen = _Pen(symbols, colour, max(width, 30))
    title = [pen.paint(word, _BOLD) for word in title_of(state).split()]
    if known := facts(state):
        title += f"- {'; '.join(known)}".split()
    blocks = [list(pen.flow("", title))]
    for side in table_sides(state, places_of(engine_of(state))):
        heading = [pen.paint(word, _BOLD) for word in side.heading.split()]
        first, *rest = pen.side(side, letters=bool(structure_of(state).deck.alphabet))
        blocks += [[*pen.flow("", heading), *first], *rest]
    return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks)


def columns_taken(text: str) -> int:
    """How wide text is on a terminal."""
    plain = re.sub("\x1b\\[[0-9]*m", "", text)
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in plain)
    return len(plain) + wide - sum(bool(unicodedata.combining(char)) for char in plain)


@attrs.frozen
class _Pen:
    symbols: bool
    colour: bool
    width: int

    def paint(self, text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self.colour and text else text

    def suited(self, before: str, suit: str, after: str = "") -> str:
        text = before + (SUIT_SYMBOLS[suit] if self.symbols else suit) + after
        return self.paint(text, _RED) if suit in "HD" else text

    def card(self, card: Card | None) -> str:
        if card is None:
            return self.paint(_FACE_DOWN, _FAINT)
        if card.suit:
            return self.suited(rank_sign(card.rank), card.suit)
        if card.is_joker:
            return self.paint(card.text, _RED) if card.colour == "red" else card.text
        return self.paint(card.text, _YELLOW) if card.is_wild else card.text

    def space(self, pile: Seen) -> str:
        return self.suited("(", pile.suit, ")") if pile.suit else self.paint(_EMPTY, _FAINT)

    def word(self, word: Word) -> str:
        """A locked word, with a wild's letter marked as in a layout."""
        return "".join(self.paint(wild_letter(c), _YELLOW) if wild else c for c, wild in word)

    def flow(self, start: str, items: Iterable[str], gap: str = " ") -> Iterator[str]:
        """Items after a label, going on beneath the first when the line is full."""
        indent = columns_taken(start)
        line, used = start, indent
        for item in (piece for whole in items for piece in _cut(whole, self.width - indent)):
            size = columns_taken(item)
            if used > indent and used + len(gap) + size > self.width:
                yield line
                line, used = " " * indent, indent
            lead = gap if used > indent else ""
            line, used = line + lead + item, used + len(lead) + size
        if line:
            yield line

    def side(self, side: Side, *, letters: bool) -> list[list[str]]:
        """A list of the piles by role, and then the columns and all that is set out with them."""
        drawn = [
            pile
            for pile in side.piles
            if pile.role == TABLEAU
            or (pile.is_set_out and not letters and pile.role not in _LISTED)
        ]
        listed = side._replace(piles=tuple(pile for pile in side.piles if pile not in drawn))
        groups = groupby(listed.having(*_ORDER), key=lambda pile: (pile.role, pile.given_name))
        blocks = [[line for _, piles in groups for line in self.group(list(piles))]]
        if letters:  # Words read across.
            margin = max((len(pile.name) for pile in drawn), default=0) + 2
            rows = (self.flow(pile.name.ljust(margin), self.items(pile)) for pile in drawn)
            blocks.append([line for row in rows for line in row])
        elif drawn:
            notes = [*legend(drawn), *_notes(drawn)]
            blocks.append([*self.table(drawn), *self.flow("", "; ".join(notes).split())])
        return [block for block in blocks if block]

    def group(self, piles: Sequence[Seen]) -> Iterator[str]:
        """The piles of one role or one given name, after that name."""
        heading = (piles[0].given_name or piles[0].role).capitalize()
        if columns_taken(heading) >= _MARGIN:
            yield from self.flow("", heading.split())
            heading = ""
        label = heading + " " * (_MARGIN - columns_taken(heading))
        if all(pile.place.fan == "none" and pile.role not in _LISTED for pile in piles):
            name_size = max(len(pile.name) for pile in piles)
            cells = [f"{p.name:<{name_size}} {' '.join(self.items(p))}" for p in piles]
            size = max(name_size + 4, *map(columns_taken, cells))
            yield from self.flow(label, [c + " " * (size - columns_taken(c)) for c in cells], "  ")
            return
        for pile in piles:
            yield from self.flow(f"{label}{pile.name}  ", self.items(pile))
            label = " " * _MARGIN

    def items(self, pile: Seen) -> list[str]:
        """A pile written across, bottom to top."""
        cards, notes = pile.cards, [pile.note] if pile.note else []
        is_open = bool(cards and cards[-1])
        if pile.role == STOCK and not is_open:
            return ", ".join([counted(len(cards), "card") if cards else "empty", *notes]).split()
        if pile.role == LOCK:
            return [self.word(word) for word in pile.words] or [self.space(pile)]
        shown = cards if pile.role == WILDS else pile.shown
        if len(shown) < len(cards) and pile.role != FOUNDATIONS:
            notes.insert(0, counted(len(cards), "card"))
        if pile.place.shows is None and pile.capacity:
            notes.insert(0, f"{len(cards)} of {pile.capacity}")
        items = [self.card(card) for card in shown] or [self.space(pile)]
        return [*items, *f"({', '.join(notes)})".split()] if notes else items

    def table(self, piles: Sequence[Seen]) -> list[str]:
        """Piles as they lie. If the page is too narrow, each row goes on beneath itself."""
        if lines := self.page([self.block(pile, pile.place) for pile in piles]):
            return lines
        cell = max(_CELL, *(len(pile.name) for pile in piles))
        in_order = sorted(piles, key=lambda pile: (pile.place.y, pile.place.x))
        lines = []
        for _, level in groupby(in_order, key=lambda pile: pile.place.y):
            row = list(level)
            count = -(-len(row) // (self.width // (cell + 2)))
            across = -(-len(row) // count)
            for start in range(0, len(row), across):
                band = enumerate(row[start : start + across])
                blocks = [self.block(pile, Place(2 * n, 0, "down")) for n, pile in band]
                lines += ["", *(self.page(blocks) or [])]
        return lines[1:]

    def page(self, blocks: Sequence[PileText]) -> list[str] | None:
        pages = (set_out(blocks, pitch, self.width) for pitch in (6, 5, 4))
        return next(filter(None, pages), None)

    def block(self, pile: Seen, place: Place) -> PileText:
        """A pile beneath its name, which stands over its bottom card."""
        if not (pile.cards or place.outline):
            return PileText(place, [])
        cards = [*map(self.card, pile.shown)] or [self.space(pile)]
        if len(pile.shown) < len(pile.cards) and pile.role != FOUNDATIONS:
            cards.append(self.paint(f"+{len(pile.cards) - len(pile.shown)}", _FAINT))
        first, *rest = cards
        padded = [" " * (_CELL - columns_taken(text)) + text for text in (pile.name, *cards)]
        if place.fan in ("left", "right"):
            across = [padded[1], *rest] if place.fan == "right" else [*reversed(rest), first]
            padded[1:] = [" ".join(across)]
        sizes = [columns_taken(text) for text in padded]
        starts = [_CELL - size if place.fan == "left" else 0 for size in sizes]
        return PileText(place, list(zip(starts, sizes, padded, strict=True)))


def _notes(piles: Sequence[Seen]) -> Iterator[str]:
    """What is noted of some piles, once for those in a row: ``t1 to t8 locked``."""
    for (note, _), alike in groupby(piles, lambda pile: (pile.note, pile.role)):
        if note:
            yield f"{first_to_last(pile.name for pile in alike)} {note}"


def _cut(item: str, room: int) -> Iterator[str]:
    """An item in pieces, if it is too long for a line of its own."""
    piece = ""
    for char in re.findall("(?:\x1b\\[[1-9][0-9]*m)?.(?:\x1b\\[0m)?", item):
        if piece and columns_taken(piece + char) > room:
            yield piece
            piece = ""
        piece += char
    yield piece
