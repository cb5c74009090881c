"""How far from a win a game of gaps looks, in which each card must follow the one beside it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import compress
from operator import is_not, itemgetter
from typing import Final, TypeAlias

from patience_rules.analysis.general.fingerprints import COST_BITS
from patience_rules.analysis.general.weights import Weights
from patience_rules.engine.compiled import CompiledRules
from patience_rules.engine.rules.conditions import OrderReader, PilesInOrder, Site
from patience_rules.engine.rules.endings import GoalReached
from patience_rules.engine.variables import Variables
from patience_rules.memo import remember
from patience_rules.model.codec import FACE_DOWN
from patience_rules.model.conditions import MatchOf
from patience_rules.model.formula import leaves_of

# What a place holds: a gap, one that no card can fill, or a card that does not belong; or a card
# that does, in a place that starts a row or in one that follows the place before.
_GAP, _DEAD_GAP, _MISFIT, _STARTS, _FOLLOWS = b"gdmsf"
_PLACED: Final = re.compile(b"sf*")

# Its number, the piles that decide its mark, the marks met so far, and its rule.
_Place: TypeAlias = tuple[int, Callable[[Sequence[bytes]], object], dict[object, int], OrderReader]


def rows_of(rules: CompiledRules, weights: Weights) -> RowCosts | None:
    """The rows, if the game is won by arranging cards in piles that look at their neighbours."""
    ending = rules.structure.ending
    if not (isinstance(ending, GoalReached) and isinstance(ending.gate, PilesInOrder)):
        return None
    readers = [reader for _, reader, _, _ in ending.gate.readers]
    rows = {reader.spec.block for reader in readers if leaves_of(reader.first, MatchOf)}
    readers = [reader for reader in readers if reader.spec.block in rows]
    return RowCosts(rules, _row_by_row(readers), weights) if readers else None


def _row_by_row(readers: list[OrderReader]) -> list[OrderReader]:
    """Each place just after the one that it follows, whichever way the rows run."""
    follower = {r.first.piles[0]: r for r in readers if isinstance(r.first, MatchOf)}
    heads = [reader for reader in readers if not isinstance(reader.first, MatchOf)]
    places = []
    for head in heads:
        place: OrderReader | None = head
        while place:
            places.append(place)
            place = follower.pop(place.spec.local, None)
    return list(dict.fromkeys(places + readers))


class RowCosts:
    """The part of a position's value that no one pile shows. It only orders the search."""

    def __init__(self, rules: CompiledRules, readers: list[OrderReader], weights: Weights) -> None:
        structure, masks = rules.structure, rules.masks
        site = Site(structure.sides[0])
        # Marks are kept, so they must hang on the piles alone.
        self._variables = structure.opening._replace(base=masks.base, directions=masks.directions)
        # For each pile, the places whose marks hang on it.
        self._watchers: list[list[_Place]] = [[] for _ in structure.specs]
        for number, reader in enumerate(readers):
            reads = reader.spec.index, *site.reads(reader.first)
            place: _Place = number, itemgetter(*reads), {}, reader
            for index in set(reads):
                self._watchers[index].append(place)
        self._latest: tuple[Sequence[bytes | None], bytearray] = (
            [None] * len(structure.specs),
            bytearray(len(readers)),
        )
        # A card that is not yet in its final place counts towards the stage too.
        self._unplaced = round(weights.card) + (1 << COST_BITS)
        self._unlinked = round(weights.disorder)
        self._dead_gap = round(weights.column)

    def value(self, position: Sequence[bytes]) -> int:
        """The stage and cost of cards out of place, and of gaps that no card can fill."""
        # Each position differs from the latest in a few places, and only those are marked again.
        latest, marks = self._latest
        marks = marks.copy()
        for places in compress(self._watchers, map(is_not, latest, position)):
            for number, piles, known, reader in places:
                marks[number] = known.get(key := piles(position)) or remember(
                    known, key, _mark(reader, position, self._variables)
                )
        self._latest = position, marks
        dead, placed = marks.count(_DEAD_GAP), len(b"".join(_PLACED.findall(marks)))
        cards = len(marks) - marks.count(_GAP) - dead
        return (
            self._unplaced * (cards - placed)
            + self._unlinked * marks.count(_MISFIT)
            + self._dead_gap * dead
        )


def _mark(reader: OrderReader, position: Sequence[bytes], variables: Variables) -> int:
    wanted = reader.starts(b"", position, variables)
    if not (pile := position[reader.spec.index]):
        return _GAP if wanted else _DEAD_GAP
    if pile[0] >= FACE_DOWN or not wanted >> pile[0] & 1:
        return _MISFIT
    # Where a card may belong for another reason, as in a ring, no place leads.
    return _FOLLOWS if isinstance(reader.first, MatchOf) else _STARTS
