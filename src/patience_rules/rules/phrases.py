"""Rules in a player's words, for refusals and descriptions alike."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from patience_rules.cards import rank_name
from patience_rules.rules.build import Build
from patience_rules.rules.ranks import FromBase, Rank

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
_WAYS: Final = {"up": "up", "down": "down", "up_or_down": "up or down", "one_way": "up or down"}


def listed(parts: Iterable[str], joiner: str = "and") -> str:
    """Join words as in a sentence: ``a, b and c``."""
    *first, last = list(parts) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(count: int, noun: str) -> str:
    """A number with its noun: ``1 card``, ``3 cards``."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def a_rank(rank: Rank) -> str:
    """A card of a rank: ``an Ace``, ``a card one rank below the base``."""
    if not isinstance(rank, FromBase):
        name = rank_name(rank)
        return f"{'an' if name in ('Ace', '8') else 'a'} {name}"
    if not rank.steps:
        return "a card of the base rank"
    side = "above" if rank.steps > 0 else "below"
    return f"a card {counted(abs(rank.steps), 'rank')} {side} the base rank"


def building(rule: Build, direction: str | None = None) -> str:
    """How a pile builds: ``down in alternating colours``."""
    if rule.direction == "same_rank":
        return f"by equal rank {rule.suits.value}"
    if rule.direction == "any_rank":
        return f"{rule.suits.value}, whatever the rank"
    by = f" by {rule.by}" if rule.by > 1 else ""
    return f"{direction or _WAYS[rule.direction]}{by} {rule.suits.value}"
