"""Ranks as rules name them: fixed, or counted from the base rank."""

from __future__ import annotations

from typing import Final, TypeAlias

import attrs

from patience_rules.cards import ACE, KING, rank_name
from patience_rules.errors import DefinitionError, quote


@attrs.frozen(repr=False)
class FromBase:
    """A rank some steps from the base rank, wrapping round: ``BASE``, ``BASE - 1``."""

    steps: int = 0

    def __add__(self, steps: int) -> FromBase:
        return FromBase(self.steps + steps) if isinstance(steps, int) else NotImplemented

    def __sub__(self, steps: int) -> FromBase:
        return FromBase(self.steps - steps) if isinstance(steps, int) else NotImplemented

    def __repr__(self) -> str:
        return f"BASE {'+-'[self.steps < 0]} {abs(self.steps)}" if self.steps else "BASE"


BASE: Final = FromBase()

Rank: TypeAlias = int | FromBase


def check_rank(field: str, rank: object) -> Rank:
    """Insist on a rank."""
    if isinstance(rank, FromBase) or (type(rank) is int and ACE <= rank <= KING):
        return rank
    raise DefinitionError(
        f"{field}: a rank is ACE, 2 to 10, JACK, QUEEN, KING or BASE, not {quote(rank)}"
    )


class _Spelt(str):
    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


def spelt(rank: object) -> object:
    """A rank whose repr is the constant that users write."""
    return _Spelt(rank_name(rank).upper()) if isinstance(rank, int) else rank
