"""Deciding whether lines of cards are a table's rows or its columns."""

from __future__ import annotations

from itertools import groupby, takewhile
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from patience_rules.engine.snapshot import structure_of, title_of
from patience_rules.errors import LayoutError
from patience_rules.formats.layouts.foreign_position import piles_in
from patience_rules.model.names import TABLEAU
from patience_rules.text.message import counted

if TYPE_CHECKING:
    from patience_rules.engine.snapshot import Snapshot

Columns: TypeAlias = list[list[str]]
Way: TypeAlias = Literal["rows", "columns"]


class CardLine(NamedTuple):
    """The cards on a line, with ``""`` for a marked gap, and where in the line each one ends."""

    cards: list[str]
    ends: list[int]


def read_tableau(lines: list[CardLine], opening: Snapshot, way: Way | None) -> Columns:
    """The tableau's piles. ``way`` is how the text says that it is written, if it does."""
    columns = None if way == "rows" else _as_columns(lines, opening)
    rows = None if way == "columns" else _as_rows([n for n in lines if n.cards], opening, bool(way))
    if columns and rows and columns != rows:
        as_columns, as_rows = _likeness(columns, opening), _likeness(rows, opening)
        if as_columns == as_rows:
            raise LayoutError(
                "these lines could be the rows of the table or its columns; put a line 'Rows:' or "
                "'Columns:' above them"
            )
        columns, rows = (columns, None) if as_columns > as_rows else (None, rows)
    if found := columns or (rows and _turned_as_dealt(rows, opening)):
        return found
    written, count = sum(bool(line.cards) for line in lines), len(piles_in(opening, TABLEAU))
    if way == "rows":
        raise LayoutError(
            f"these rows do not fit the table of {title_of(opening)}; line the cards up, or write "
            "'-' for each place that has none"
        )
    raise LayoutError(
        f"this board has {counted(written, 'column')}, but {title_of(opening)} has {count}; write "
        "a line for each, and ':' for an empty one; or, if these are rows, put 'Rows:' above them"
    )


def dealt_rows(opening: Snapshot) -> list[list[int]]:
    """For each row of a deal as it lies on a screen, the tableau piles with a place in it."""
    if shape := _shape(opening):
        return shape
    sizes = [len(pile.cards) for pile in piles_in(opening, TABLEAU)]
    return [
        [n for n, size in enumerate(sizes) if size > row] for row in range(max(sizes, default=0))
    ]


def _shape(opening: Snapshot) -> list[list[int]]:
    """The rows of a grid, a pyramid or any other table of single cards that has a shape."""
    specs = [spec for spec in structure_of(opening).specs if spec.role == TABLEAU]
    if any(len(pile.cards) > 1 for pile in piles_in(opening, TABLEAU)):
        return []
    places = [(s.block, s.offset[1], s.offset[0], n) for n, s in enumerate(specs) if s.offset]
    if len(places) < len(specs):
        return []
    return [[place[-1] for place in row] for _, row in groupby(sorted(places), lambda p: p[:2])]


def _as_columns(lines: list[CardLine], opening: Snapshot) -> Columns | None:
    """PySolFC writes an empty column as a blank line, so those count where columns are short."""
    count = len(piles_in(opening, TABLEAU))
    filled = [n for n, line in enumerate(lines) if line.cards]
    if len(filled) == count:
        lines = [lines[n] for n in filled]
    elif filled and filled[-1] - filled[0] < count <= len(lines):
        first = max(0, filled[-1] + 1 - count)
        lines = lines[first : first + count]
    else:
        return None
    if any("" in line.cards and any(line.cards) for line in lines):
        return None  # Only a row has gaps between its cards.
    return [[card for card in line.cards if card] for line in lines]


def _as_rows(lines: list[CardLine], opening: Snapshot, is_stated: bool) -> Columns | None:
    count = len(piles_in(opening, TABLEAU))
    dealt = dealt_rows(opening)
    if not lines:
        return None
    if [len(line.cards) for line in lines] == [len(row) for row in dealt]:
        places = dealt
    elif _shape(opening) or not (places := _lined_up(lines, count, is_stated)):
        return None
    columns: Columns = [[] for _ in range(count)]
    for depth, (line, row) in enumerate(zip(lines, places, strict=True)):
        for card, column in zip(line.cards, row, strict=True):
            if card and len(columns[column]) < depth and not _shape(opening):
                return None  # A card cannot lie beyond a gap.
            columns[column] += [card] if card else []
    return columns


def _lined_up(lines: list[CardLine], count: int, is_stated: bool) -> list[list[int]]:
    """The column of each card of a part-played table, from marked gaps or from the spacing."""
    heads = lines[0].ends
    if len(heads) != count:
        return []
    places = []
    for line in lines:
        if len(line.cards) == count or "" in line.cards:
            row = list(range(len(line.cards)))
        else:
            row = [n for end in line.ends for n, head in enumerate(heads) if abs(head - end) <= 1]
        if not len(line.cards) == len(row) == len(set(row)):
            return []
        places.append(row)
    # Lines that only get shorter may as well be columns, of which some were left out.
    has_gaps = any("" in line.cards for line in lines) or any(
        row != list(range(len(row))) for row in places
    )
    return places if (has_gaps or is_stated) and all(len(row) <= count for row in places) else []


def _likeness(columns: Columns, opening: Snapshot) -> tuple[bool, bool]:
    """Whether a reading's face-down cards lie as in play, and whether it has a deal's sizes."""
    piles = piles_in(opening, TABLEAU)
    hidden = [sum(card[0] == "<" for card in column) for column in columns]
    beneath = [len(list(takewhile(lambda card: card[0] == "<", column))) for column in columns]
    is_facing = hidden == beneath and all(
        count <= pile.face_up.count(False) for count, pile in zip(hidden, piles, strict=True)
    )
    return is_facing, [len(c) for c in columns] == [len(pile.cards) for pile in piles]


def _turned_as_dealt(columns: Columns, opening: Snapshot) -> Columns:
    """A whole deal in which no card is marked face down lies as the game deals it."""
    piles = piles_in(opening, TABLEAU)
    if any(card[0] == "<" for column in columns for card in column) or any(
        len(column) != len(pile.cards) for column, pile in zip(columns, piles, strict=True)
    ):
        return columns
    return [
        [card if up else f"<{card}>" for card, up in zip(column, pile.face_up, strict=True)]
        for column, pile in zip(columns, piles, strict=True)
    ]
