"""Patterns of lost tables, in games like Aces Up.

A search that fails has been held up by a few cards only, the blockers. Any other card is at best
a ghost, and a ghost helps only if it outranks a blocker that is stuck while the ghost shows. So
every table is lost that has those blockers in that order, and no such card between them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from collections.abc import Set as AbstractSet
from typing import TypeAlias

from patience_rules.memo import Memo
from patience_rules.model.codec import codes

# The top card or the floor, the ghosts on it, and the rest of the column.
Column: TypeAlias = "tuple[int, int, Column | None]"
AllColumns: TypeAlias = tuple[Column, ...]
# For each blocker or floor, the cards that must not lie between it and the next blocker up.
Nogood: TypeAlias = dict[int, int]


def layers(column: Column | None) -> Iterator[Column]:
    """A column, and what is left as each card is taken off."""
    while column:
        yield column
        column = column[2]


def trace_bans(table: AllColumns, nogood: Nogood, bans: defaultdict[int, int], size: int) -> None:
    """Pass a nogood's bans on to the tags in a table that fits it. Tags start at bit ``size``."""
    column: Column | None
    for column in table:
        gap = 0
        while column:
            card, ghosts, column = column  # noqa: PLW2901
            gap |= ghosts
            if card in nogood:
                bans[gap >> size] |= nogood[card]
                gap = 0


class Nogoods:
    """The nogoods for one point in the stock, all matched at once by the shift-and method.

    Each has a bit for each of its blockers and floors, column by column from the top down, and
    one to end on. As a table is read, one bit in each nogood that still fits marks its progress.
    """

    def __init__(self, size: int, leaders: Mapping[int, list[int]]) -> None:
        self._size, self._leaders = size, leaders
        self._awaits = [0] * size  # For each card, the bits that it moves on.
        self._bans = [0] * size  # And those that it clears.
        self._members: Memo[int, list[int]] = Memo(lambda cards: codes(cards, size), 256)
        self._starts = self._length = 0
        self._by_end: dict[int, Nogood] = {}

    def add(self, table: AllColumns, blockers: AbstractSet[int], bans: Mapping[int, int]) -> Nogood:
        """Note a loss. ``bans`` gives, for sets of cards, what must not lie directly on them."""
        nogood: Nogood = {}
        self._starts |= 1 << self._length
        for column in table:
            passed = 0
            for card, _, rest in layers(column):
                passed |= 1 << card
                if card in blockers or not rest:
                    banned, bit = 0, 1 << self._length
                    for cards, ban in bans.items():
                        banned |= ban if cards & passed else 0
                    for other in self._members[banned & ~(1 << card)]:
                        self._bans[other] |= bit
                    self._awaits[card] |= bit
                    self._length += 1
                    nogood[card], passed = banned, 0
        self._length += 1
        self._by_end[self._length] = nogood
        return nogood

    def find(self, table: AllColumns) -> Nogood | None:
        """A nogood that a table fits."""
        live, bans, awaits, cards = self._starts, self._bans, self._awaits, (1 << self._size) - 1
        for card, ghosts, rest in table:
            while True:
                for ghost in self._leaders[ghosts & cards]:
                    live ^= live & bans[ghost]
                if not rest:
                    break
                live = (live ^ live & bans[card]) + (live & awaits[card])
                card, ghosts, rest = rest  # noqa: PLW2901
            if not (live := (live & awaits[card]) << 1):
                return None
        return self._by_end[live.bit_length()]
