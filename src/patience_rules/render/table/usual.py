"""The picture of a table that follows from the roles of its piles."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import Final

from patience_rules.engine.specs import PileSpec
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
from patience_rules.render.table.fans import Fans
from patience_rules.render.table.picture import (
    SPRING,
    Band,
    Panel,
    PictureItem,
    Row,
    piles_in,
    read_picture,
)
from patience_rules.render.table.place import Fan

_WIDEST: Final = 15
_MOST_COLUMNS: Final = 13
_MOST_TALL_COLUMNS: Final = 16
_MOST_IN_A_FAN: Final = 4


def whole_picture(table: Sequence[str], fans: Fans, owner: int) -> list[Band]:
    """The picture of one player's piles, or of those that nobody owns."""

    def own(row: Row) -> Row:
        return [
            entry._replace(specs=tuple(spec for spec in entry.specs if spec.owner == owner))
            for entry in row
            if not entry.specs or any(spec.owner == owner for spec in entry.specs)
        ]

    structure = fans.structure
    if not (specs := [spec for spec in structure.specs if spec.owner == owner]):
        return []
    whole = read_picture(table, structure.sides[max(owner - 1, 0)])
    bands = ([[own(row) for row in panel] for panel in band] for band in whole)
    drawn = [band for band in bands if piles_in([band])]
    placed = set(piles_in(drawn))
    return _usual_picture([spec for spec in specs if spec not in placed], fans, drawn)


def _usual_picture(specs: Sequence[PileSpec], fans: Fans, middle: Sequence[Band]) -> list[Band]:
    """A picture of these piles, around the bands that a game has drawn for its others."""
    shaped = [spec for spec in specs if spec.offset]
    shapes = [PictureItem(tuple(group)) for _, group in groupby(shaped, lambda spec: spec.block)]

    def having(*roles: str) -> list[PileSpec]:
        return [s for role in roles for s in specs if s.role == role and not s.offset]

    hand, homes = having(STOCK, WASTE, WILDS, CELLS), having(FOUNDATIONS, LOCK)
    reserves, columns = having(RESERVE), having(TABLEAU)
    if shapes and not middle:  # Screens are wide, so the rest lies beside a shape.
        left = [*_wrapped(having(STOCK, WASTE, WILDS), 4), *_wrapped(having(CELLS, RESERVE), 4)]
        right = _wrapped(homes, 1 if len(homes) <= 4 else 2 if len(homes) <= 8 else 4)
        return [[left, [shapes], right], [_columns(columns, fans)]]
    if not middle and specs and specs[0].owner and len(specs) <= _MOST_COLUMNS:
        return [[_sharing_a_row(hand + reserves + columns, homes)]]
    lower = _columns(columns, fans)
    if reserves and len(lower) == 1 and len(reserves) + len(columns) <= _MOST_COLUMNS:
        lower = _sharing_a_row(reserves, columns)
    else:
        lower = _wrapped(reserves, _MOST_COLUMNS) + lower
    top = [_sharing_a_row(hand, homes)]
    if len(homes) > _MOST_COLUMNS:
        top = [_wrapped(hand, 2), _wrapped(homes, _MOST_COLUMNS)]
    return [top, *middle, [[shapes, *lower]]]


def _sharing_a_row(left: Sequence[PileSpec], right: Sequence[PileSpec]) -> Panel:
    if left and right and len(left) + len(right) <= _WIDEST:
        return [[*_row(left), SPRING, *_row(right)]]
    return _wrapped(left, _WIDEST) + _wrapped(right, _WIDEST)


def _columns(specs: Sequence[PileSpec], fans: Fans) -> Panel:
    """Columns in one row. Many short ones are laid out as fans, in several."""
    if len(specs) <= _MOST_COLUMNS:
        return _wrapped(specs, _MOST_COLUMNS)
    if 1 < max(map(fans.dealt, specs)) <= _MOST_IN_A_FAN:
        return _wrapped(specs, 5 if len(specs) <= 20 else 7, "right")
    return _wrapped(specs, _MOST_TALL_COLUMNS if fans.most_cards(specs[0]) > 1 else _MOST_COLUMNS)


def _wrapped(specs: Sequence[PileSpec], most: int, fan: Fan | None = None) -> Panel:
    """Piles in as few even rows as will do."""
    if not specs:
        return []
    across = ceil(len(specs) / ceil(len(specs) / most))
    return [_row(specs[n : n + across], fan) for n in range(0, len(specs), across)]


def _row(specs: Sequence[PileSpec], fan: Fan | None = None) -> Row:
    return [PictureItem((spec,), fan) for spec in specs]
