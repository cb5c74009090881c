"""Numbers, lists and piles in a player's words, for refusals and descriptions alike."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Final

from patience_rules.cards import SUIT_NAMES
from patience_rules.primitives.piles import PileSpec, PlayerSide

NOUNS: Final = {
    "foundations": "foundation",
    "tableau": "column",
    "cells": "cell",
    "reserve": "reserve",
    "stock": "stock",
    "waste": "waste",
    "wilds": "wild pile",
    "lock": "lock pile",
}
_PLURAL: Final = re.compile("(?<![su])s$")
_SMALL: Final = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def listed(parts: Iterable[str], joiner: str = "and") -> str:
    """Join words as in a sentence: ``a, b and c``."""
    *first, last = list(parts) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(count: int, noun: str) -> str:
    """A number with its noun: ``1 card``, ``3 cards``."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def sentence(words: str) -> str:
    """Words with a capital and a full stop. A pile's name keeps its small letter."""
    start = words[:1] if re.match("[a-z][0-9]", words) else words[:1].upper()
    return start + words[1:] + ("" if words.rstrip("\"')").endswith((".", "!", "?")) else ".")


def number(count: int) -> str:
    """A number, spelt out if it is small."""
    return _SMALL[count] if count < len(_SMALL) else str(count)


def some(count: int, noun: str) -> str:
    """Such a number with its noun: ``one card``, ``13 cards``."""
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def times(count: int) -> str:
    """``once``, ``twice``, ``three times``."""
    return {1: "once", 2: "twice"}.get(count) or some(count, "time")


def a(noun: str) -> str:
    """A noun with its article: ``a column``, ``an ace pile``."""
    return f"{'an' if noun[0] in 'aeio' else 'a'} {noun}"


def name_piles(specs: Sequence[PileSpec]) -> None:
    """Give each of a game's piles its noun and its title."""
    for spec in specs:
        given = (spec.group.name or "").replace("_", " ")
        if given and (spec.group.count > 1 or _PLURAL.search(given)):
            spec.noun = _PLURAL.sub("", given) + " pile"
        elif spec.role == "tableau" and not given and (spec.capacity == 1 or spec.group.shape):
            spec.noun = "tableau pile"
        else:
            spec.noun = given or NOUNS[spec.role]
    for spec in specs:
        like = [s for s in specs if s.noun == spec.noun and s.owner in (0, spec.owner or 1)]
        spec.is_sole = len(like) == 1
        if spec.is_sole:
            spec.title = f"the {spec.noun}"
        elif spec.home and spec.suit and sum(s.suit == spec.suit for s in like) == 1:
            spec.title = f"the {SUIT_NAMES[spec.suit]} {spec.noun}"
        else:
            # A number alone must be the one in the pile's name, as moves give it.
            spec.title = f"{spec.noun} {spec.local if spec.group.name else spec.local[1:]}"


def a_pile(spec: PileSpec) -> str:
    """Any pile of this one's kind: ``a column``, ``the waste``."""
    return f"the {spec.noun}" if spec.is_sole else a(spec.noun)


def names(specs: Sequence[PileSpec], joiner: str = "and") -> str:
    """Piles by name and in order, with three or more in a row as ``t2 to t7``."""
    runs = [[specs[0]]]
    for before, spec in pairwise(specs):
        run, step = runs[-1], _number(spec) - _number(before)
        same_way = len(run) == 1 or step == _number(run[1]) - _number(run[0])
        if spec.role == before.role and abs(step) == 1 and same_way:
            run.append(spec)
        else:
            runs.append([spec])
    parts: list[str] = []
    for run in runs:
        parts += [f"{run[0].local} to {run[-1].local}"] if len(run) > 2 else [s.local for s in run]
    return listed(parts, joiner)


def _number(spec: PileSpec) -> int:
    return int(spec.local[1:]) if spec.local[1:].isdigit() else 0


def _by_role(
    side: PlayerSide, specs: Iterable[PileSpec]
) -> Iterable[tuple[str, list[PileSpec], bool]]:
    """Each noun with its piles among these, and whether those are all that the game has."""
    found: dict[str, list[PileSpec]] = {}
    for spec in specs:
        found.setdefault(spec.role, []).append(spec)
    for role, chosen in found.items():
        nouns = dict.fromkeys(spec.noun for spec in chosen)
        if len(nouns) > 1 and len(chosen) == sum(s.role == role for s in side.specs.values()):
            yield NOUNS[role], chosen, True
            continue
        for noun in nouns:
            these = [spec for spec in chosen if spec.noun == noun]
            like = sum((s.role, s.noun) == (role, noun) for s in side.specs.values())
            yield noun, these, len(these) == like


def all_of(side: PlayerSide, specs: Iterable[PileSpec]) -> str:
    """``the columns and the waste``, ``t1 to t4``."""
    return listed(
        f"the {noun}{'s' * (len(chosen) > 1)}" if every else names(chosen)
        for noun, chosen, every in _by_role(side, specs)
    )


def one_of(side: PlayerSide, specs: Iterable[PileSpec], own: Sequence[PileSpec] = ()) -> str:
    """``a column or the waste``; piles like those that are spoken of are ``another column``."""
    parts = []
    for noun, chosen, every in _by_role(side, specs):
        others = [s for s in side.specs.values() if s.noun == noun and s not in chosen]
        if len(chosen) == 1:
            parts.append(f"the {noun}" if every else chosen[0].local)
        elif every or (len(others) == 1 and others == [*own]):
            parts.append(f"another {noun}" if own and noun == own[0].noun else a(noun))
        elif len(others) == 1 and len(chosen) > 2:
            parts.append(f"{a(noun)} other than {others[0].local}")
        else:
            parts.append(f"one of {names(chosen)}")
    return listed(parts, "or")


def in_order(side: PlayerSide, specs: Sequence[PileSpec]) -> str:
    """Piles where their order matters: ``the waste``, ``t7 to t1``."""
    return all_of(side, specs) if len(specs) == 1 else names(specs)
