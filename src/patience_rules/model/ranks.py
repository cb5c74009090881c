"""Ranks as rules name them: fixed, or counted from the base rank."""

from __future__ import annotations

from typing import TypeAlias

import attrs

from patience_rules.model.codec import Codec


@attrs.frozen(repr=False)
class FromBase:
    """A rank some steps from the base rank, wrapping round: ``BASE``, ``BASE - 1``."""

    steps: int = 0

    def __add__(self, steps: int) -> FromBase:
        return FromBase(self.steps + steps) if isinstance(steps, int) else NotImplemented

    def __sub__(self, steps: int) -> FromBase:
        return FromBase(self.steps - steps) if isinstance(steps, int) else NotImplemented

    def __repr__(self) -> str:
        return f"BASE {'-' if self.steps < 0 else '+'} {abs(self.steps)}" if self.steps else "BASE"


Rank: TypeAlias = int | FromBase


def resolve(rank: Rank, codec: Codec, base: int) -> int:
    """The rank that a rule names; 0 if it hangs on a base that is not set."""
    if not isinstance(rank, FromBase):
        return rank
    ranks = codec.ranks
    return base and ranks[(ranks.index(base) + rank.steps) % len(ranks)]
