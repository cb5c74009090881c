"""Checking and writing the ranks that terms name."""

from __future__ import annotations

from typing import Final

from patience_rules.cards import ACE, KING, Card, rank_name
from patience_rules.errors import DefinitionError, quote
from patience_rules.model.ranks import FromBase, Rank

BASE: Final = FromBase()


def check_rank(field: str, rank: object) -> Rank:
    """Insist on a rank."""
    if isinstance(rank, FromBase):
        return rank
    if isinstance(rank, int) and not isinstance(rank, bool) and ACE <= rank <= KING:
        return int(rank)
    raise DefinitionError(
        f"{field}: a rank is ACE, 2 to 10, JACK, QUEEN, KING or BASE, not {quote(rank)}"
    )


def fixed_rank(field: str, rank: object) -> int:
    """Insist on a rank that does not hang on the base."""
    if isinstance(checked := check_rank(field, rank), FromBase):
        raise DefinitionError(f"{field}: give a fixed rank, such as KING, and not BASE")
    return checked


class NamedRank(int):
    """A rank in a term's call. Its repr is the constant that users write."""

    __slots__ = ()

    def __repr__(self) -> str:
        return rank_name(int(self)).upper()


def spelt(rank: object) -> object:
    """A rank or a card as a term's call gives it."""
    if isinstance(rank, Card):
        return rank.text
    return NamedRank(rank) if isinstance(rank, int) and not isinstance(rank, bool) else rank
