"""What players call the piles of a game."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Final, NamedTuple

from patience_rules.memo import kept_by_owner
from patience_rules.model.conditions import Keys, fixed_part
from patience_rules.model.names import FOUNDATIONS, TABLEAU
from patience_rules.model.ruleset import PileRules, Ruleset
from patience_rules.text.message import Text, listed, number, own, phrase, say, spans

_PLURAL: Final = re.compile(r"(?<=[^s])s$")


class _Noun(NamedTuple):
    """The templates for one kind of pile. Each is whole, since its words must agree."""

    the: str
    a: str
    another: str = ""
    empty: str = ""
    numbered: str = ""
    all: str = ""
    some: str = ""
    counted: str = ""


_NOUNS: Final = {
    "foundations": _Noun(
        phrase("the foundation"),
        phrase("a foundation"),
        phrase("another foundation"),
        phrase("an empty foundation"),
        phrase("foundation {number}"),
        phrase("the foundations"),
        phrase("foundations {numbers}"),
        phrase("{count} foundations"),
    ),
    "tableau": _Noun(
        phrase("the column"),
        phrase("a column"),
        phrase("another column"),
        phrase("an empty column"),
        phrase("column {number}"),
        phrase("the columns"),
        phrase("columns {numbers}"),
        phrase("{count} columns"),
    ),
    "place": _Noun(
        phrase("the place"),
        phrase("a place"),
        phrase("another place"),
        phrase("a gap"),
        phrase("place {number}"),
        phrase("the places"),
        phrase("places {numbers}"),
        phrase("{count} places"),
    ),
    "pile": _Noun(
        phrase("the pile"),
        phrase("a pile"),
        phrase("another pile"),
        phrase("an empty pile"),
        phrase("pile {number}"),
        phrase("the piles"),
        phrase("piles {numbers}"),
        phrase("{count} piles"),
    ),
    "cells": _Noun(
        phrase("the cell"),
        phrase("a cell"),
        phrase("another cell"),
        phrase("an empty cell"),
        phrase("cell {number}"),
        phrase("the cells"),
        phrase("cells {numbers}"),
        phrase("{count} cells"),
    ),
    "reserve": _Noun(
        phrase("the reserve"),
        phrase("a reserve"),
        phrase("another reserve"),
        phrase("an empty reserve"),
        phrase("reserve {number}"),
        phrase("the reserves"),
        phrase("reserves {numbers}"),
        phrase("{count} reserves"),
    ),
    "waste": _Noun(
        phrase("the waste"),
        phrase("a waste"),
        phrase("another waste"),
        phrase("an empty waste"),
        phrase("waste {number}"),
        phrase("the wastes"),
        phrase("wastes {numbers}"),
        phrase("{count} wastes"),
    ),
    "discards": _Noun(
        phrase("the discard pile"),
        phrase("a discard pile"),
        phrase("another discard pile"),
        phrase("an empty discard pile"),
        phrase("discard pile {number}"),
        phrase("the discard piles"),
        phrase("discard piles {numbers}"),
        phrase("{count} discard piles"),
    ),
    "named": _Noun(
        phrase("the {name} pile"),
        phrase("a {name} pile"),
        phrase("another {name} pile"),
        phrase("an empty {name} pile"),
        phrase("{name} pile {number}"),
        phrase("the {name} piles"),
        phrase("{name} piles {numbers}"),
        phrase("{count} {name} piles"),
    ),
    "stock": _Noun(phrase("the stock"), phrase("a stock")),
    "wilds": _Noun(phrase("the pile of wilds"), phrase("a pile of wilds")),
    "lock": _Noun(phrase("the lock"), phrase("a lock")),
}
_OF_SUIT: Final = {
    "C": phrase("the clubs foundation"),
    "S": phrase("the spades foundation"),
    "H": phrase("the hearts foundation"),
    "D": phrase("the diamonds foundation"),
}


def _kind(pile: PileRules) -> tuple[str, str]:
    """The key of a pile's noun, and the name that goes in it."""
    if pile.name:
        return "named", _PLURAL.sub("", pile.name.replace("_", " "))
    if pile.role == TABLEAU and (pile.capacity == 1 or pile.offset):
        return "place" if pile.capacity == 1 or not pile.cell else "pile", ""
    return "discards" if pile.discards is not None else pile.role, ""


def number_of(key: str) -> int:
    """The number in a pile's key."""
    return int(key[1:]) if key[1:].isdigit() else 1


class PileNames:
    """Names for a game's piles, one by one and together."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self._kinds = {pile.key: _kind(pile) for pile in rules.piles}
        self.alike: dict[str, Keys] = {}
        for keys in self.by_kind(rules.by_key):
            self.alike.update(dict.fromkeys(keys, keys))

    def _namesakes(self, key: str) -> Keys:
        """The piles that this one's noun may mean. "The foundations" takes in the named ones."""
        role = self.rules.by_key[key].role
        is_plain = self._kinds[key][0] == role
        return tuple(self.rules.directory.find("", role)) if is_plain else self.alike[key]

    def by_kind(self, keys: Iterable[str]) -> list[Keys]:
        """Some piles, with those that have one noun together."""
        found: dict[object, list[str]] = {}
        for key in keys:
            found.setdefault((self.rules.by_key[key].role, self._kinds[key]), []).append(key)
        return [tuple(alike) for alike in found.values()]

    def by_role(self, keys: Keys) -> list[Keys]:
        """Some piles, with those that have one role together."""
        roles = {key: self.rules.by_key[key].role for key in keys}
        return [tuple(k for k in keys if roles[k] == r) for r in dict.fromkeys(roles.values())]

    def partner(self, key: str, others: Keys) -> str | None:
        """The pile in the same place among as many others; or else the one of the same number."""
        if len(alike := self.alike[key]) == len(others):
            return others[alike.index(key)] if len(alike) > 1 else None
        return next((other for other in others if number_of(other) == number_of(key)), None)

    def _say(self, key: str, form: str, **values: object) -> Text:
        kind, name = self._kinds[key]
        template = getattr(_NOUNS[kind], form) or _NOUNS[kind].the
        if template == _NOUNS["named"].a and name[0] in "aeio":
            template = phrase("an {name} pile")
        return say(template, **values, **({"name": own(name)} if name else {}))

    def title(self, key: str) -> Text:
        """One pile: ``column 3``, ``the hearts foundation``, ``the waste``."""
        pile, alike = self.rules.by_key[key], self.alike[key]
        suits = [self.rules.by_key[other].suit for other in alike]
        if len(self._namesakes(key)) == 1:
            return self._say(key, "the")
        if self._kinds[key][0] == FOUNDATIONS and pile.suit and suits.count(pile.suit) == 1:
            return say(_OF_SUIT[pile.suit])
        return self._say(key, "numbered", number=number_of(key))

    def located(self, key: str) -> Text:
        """The same, but a place in a grid or a pyramid goes by its row: ``place 2 of row 3``."""
        if len(rows := self.rows(key)) < 2:
            return self.title(key)
        row = next(row for row in rows if key in row)
        pile = self._say(key, "numbered", number=row.index(key) + 1)
        return say("{pile} of row {row}", pile=pile, row=rows.index(row) + 1)

    def rows(self, key: str) -> list[Keys]:
        """The piles of this one's kind, row by row; none unless they all lie in a shape."""
        piles = map(self.rules.by_key.__getitem__, self.alike[key])
        levels = {pile.key: pile.offset[1] for pile in piles if pile.offset}
        if len(levels) < len(self.alike[key]):
            return []
        return [tuple(row) for _, row in groupby(levels, levels.__getitem__)]

    def stands_for(self, key: str) -> Keys:
        """The piles of this one's noun, if they all take and give alike; or else itself."""
        kind = self._namesakes(key)
        return kind if len(set(map(self._traffic, kind))) == 1 else (key,)

    def _traffic(self, key: str) -> object:
        pile, moves = self.rules.by_key[key], self.rules.extra_moves
        special = tuple(start for move in moves for start, end in move.routes if end == key)
        sources = tuple(
            () if keys == (key,) else keys for keys in (pile.feeds, pile.fills, special)
        )
        return sources, pile.gives, pile.takes, pile.capacity, fixed_part(pile.build)

    def counted(self, keys: Keys) -> Text:
        """So many piles of one kind: ``four cells``, ``a waste``."""
        form = "counted" if len(keys) > 1 else "a"
        return self._say(keys[0], form, count=number(len(keys)))

    def all_of(self, keys: Iterable[str], *, in_order: bool = False) -> Text:
        """``the columns and the waste``, ``columns 7 to 1``."""
        parts = []
        for alike in self._whole_roles(keys):
            every = self._namesakes(alike[0])
            if not set(alike) <= set(every):
                parts.append(say(_NOUNS[self.rules.by_key[alike[0]].role].all))
            elif len(alike) == 1:
                parts.append(self.title(alike[0]))
            elif alike == every or (set(alike) == set(every) and not in_order):
                parts.append(self._say(alike[0], "all"))
            else:
                region = None if in_order else self._region(alike)
                numbers = spans(map(number_of, alike))
                parts.append(region or self._say(alike[0], "some", numbers=numbers))
        return listed(parts)

    def one_of(self, keys: Iterable[str], *, besides: str = "", each: bool = False) -> Text:
        """``a column or the waste``; ``another column`` for those like the one spoken of.

        Part of a kind is ``any of columns 1 to 4``. With ``each``, which suits the subject of a
        sentence, it is ``each of columns 1 to 4``.
        """
        parts = []
        for alike in self._whole_roles(keys):
            every, first = self._namesakes(alike[0]), alike[0]
            if not set(alike) <= set(every):
                noun = _NOUNS[self.rules.by_key[first].role]
                parts.append(say(noun.another if besides in alike else noun.a))
            elif len(every) > 1 and {*alike, besides} >= set(every):
                parts.append(self._say(first, "another" if besides in every else "a"))
            elif len(alike) < (2 if each else 3):
                parts += [self.title(key) for key in alike if key != besides]
            else:
                some = phrase("each of {piles}") if each else phrase("any of {piles}")
                parts.append(say(some, piles=self.all_of(alike)))
        return listed(parts, either=True)

    def space_in(self, keys: Keys) -> Text:
        """``an empty column``, ``a space in columns 1 to 4``."""
        if set(keys) == set(self._namesakes(keys[0])):
            return self._say(keys[0], "empty")
        return say("a space in {piles}", piles=self.all_of(keys))

    def _whole_roles(self, keys: Iterable[str]) -> list[Keys]:
        """By kind; but all the piles of a role go together, whatever their names."""
        wanted = tuple(keys)
        found: dict[Keys, None] = {}
        for alike in self.by_kind(wanted):
            role = tuple(self.rules.directory.find("", self.rules.by_key[alike[0]].role))
            is_mixed = len(self.alike[alike[0]]) < len(role) and set(role) <= set(wanted)
            found[role if is_mixed else alike] = None
        return list(found)

    def _region(self, keys: Keys) -> Text | None:
        """The name of a part of a grid."""
        cells = {key: self.rules.by_key[key].cell or (0, 0) for key in self.alike[keys[0]]}
        last = tuple(map(max, zip(*cells.values(), strict=True)))
        edges = {
            key: tuple(n in (0, end) for n, end in zip(cell, last, strict=True))
            for key, cell in cells.items()
        }
        regions = {
            (True, True): say("the corners"),
            (False, False): say("the {count} middle places", count=number(len(keys))),
            (True, False): say("the other places of the top and bottom rows"),
            (False, True): say("the other places at the sides"),
        }
        has_middle = min(last) > 1
        for edge, name in regions.items():
            if has_middle and set(keys) == {key for key in cells if edges[key] == edge}:
                return name
        if last[0] and set(keys) == {key for key, cell in cells.items() if cell[1] == 0}:
            return say("the first place of each row")
        if last[0] and set(keys) == {key for key, cell in cells.items() if cell[1] > 0}:
            return say("the places after the first in each row")
        return None


@kept_by_owner(most=32)
def pile_names(rules: Ruleset) -> PileNames:
    """The names of a game's piles."""
    return PileNames(rules)
