"""Reading the picture of pile names that a game gives as ``table=``."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, Final, NamedTuple

from patience_rules.engine.sides import PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.structure import GameStructure
from patience_rules.errors import DefinitionError, quote
from patience_rules.model.names import MOST_PILES
from patience_rules.render.table.place import Fan

_DOT: Final = "."
_WALL: Final = "|"
_FANS: Final[dict[str, Fan]] = {"<": "left", ">": "right", ":": "down", "=": "none"}
_MOST_WORDS: Final = 4 * MOST_PILES


class PictureItem(NamedTuple):
    """A word of the picture: some piles side by side, or with none, a gap."""

    specs: tuple[PileSpec, ...]
    fan: Fan | None = None
    offsets: tuple[tuple[float, float], ...] = ()  # For a shape that had to give up its own.

    @property
    def is_shape(self) -> bool:
        """Whether it is a whole group that has a shape."""
        specs = self.specs
        return bool(specs) and len(specs) == specs[0].block_size and all(s.offset for s in specs)


GAP: Final = PictureItem(())
SPRING: Final = PictureItem((), "right")  # A gap that stretches, so that its row fills the table.

Row = list[PictureItem]
Panel = list[Row]  # Rows from the top down, each centred.
Band = list[Panel]  # Panels side by side.


def picture_rows(table: object) -> tuple[str, ...]:
    """A picture as a game keeps it: its rows, with one space between words."""
    if table is None:
        return ()
    rows: list[Any] = list(table) if isinstance(table, list | tuple) else [table]
    if not all(isinstance(row, str) for row in rows):
        raise DefinitionError(
            f"table: give rows of pile names, such as ['t1< f1 t2>', 's w'], not {quote(table)}"
        )
    lines = "\n".join(rows).lower().replace(_WALL, f" {_WALL} ").splitlines()
    words = [found for line in lines if (found := line.split())]
    if sum(map(len, words)) > _MOST_WORDS:
        raise DefinitionError(f"table: it may have at most {_MOST_WORDS} names and gaps")
    return tuple(map(" ".join, words))


def read_picture(rows: Sequence[str], side: PlayerSide) -> list[Band]:
    """Find the piles of a picture. Neighbouring rows with equally many walls form one band."""
    bands = [
        [
            [[_entry(word, side) for word in row.split()] for row in panel if row.strip()]
            for panel in zip(*(row.split(_WALL) for row in band), strict=True)
        ]
        for _, band in groupby(rows, key=lambda row: row.count(_WALL))
    ]
    for spec, times in Counter(piles_in(bands)).items():
        if times > 1:
            raise DefinitionError(f"table: {spec.local} is there twice; give each pile one place")
    return bands


def piles_in(bands: Iterable[Band]) -> list[PileSpec]:
    """Every pile that a picture names."""
    rows = (row for band in bands for panel in band for row in panel)
    return [spec for row in rows for entry in row for spec in entry.specs]


def inherited(rows: Sequence[str], old: GameStructure, new: GameStructure) -> tuple[str, ...]:
    """The picture of a variant, or none if its parent's no longer fits.

    Piles of a role that has gone leave gaps. A picture that places a role's piles by number
    fits only while there are as many of them.
    """
    before, after = (Counter(spec.role for spec in s.sides[0].specs.values()) for s in (old, new))
    kept = []
    for row in rows:
        words = row.split()
        for n, word in enumerate(words):
            if word in (_DOT, _WALL):
                continue
            roles = {spec.role for spec in _entry(word, old.sides[0]).specs}
            if not any(after[role] for role in roles):
                words[n] = _DOT
            elif re.search("[0-9]", word) and any(before[role] != after[role] for role in roles):
                return ()
        kept.append(" ".join(words))
    try:
        return tuple(kept) if piles_in(read_picture(kept, new.sides[0])) else ()
    except DefinitionError:  # It names a group that the variant lacks.
        return ()


def _entry(word: str, side: PlayerSide) -> PictureItem:
    if word == _DOT:
        return GAP
    fan = _FANS.get(word[-1])
    return PictureItem(side.find("table", word[:-1] if fan else word), fan)
