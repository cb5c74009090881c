"""How far from a win a game of gaps looks, in which each card must follow the one beside it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from patience_rules.analysis.general.fingerprints import COST_BITS
from patience_rules.analysis.general.heuristic import Weights
from patience_rules.engine.structure import GameStructure
from patience_rules.primitives.codec import FACE_DOWN, Position
from patience_rules.primitives.variables import Variables
from patience_rules.rules.building.neighbours import Follows
from patience_rules.rules.conditional.arrangement import PilesInOrder
from patience_rules.rules.conditional.conditions import GoalReached
from patience_rules.rules.own import OwnEnding

# A pile, the pile that it follows, and the cards that belong in it.
_Link: TypeAlias = tuple[int, int | None, Callable[[Position, Variables], int]]


def rows_of(structure: GameStructure, weights: Weights) -> Rows | None:
    """The rows, if the game is won by arranging cards in piles that look at their neighbours."""
    ending, guards = structure.ending, structure.sides[0].card_guards
    links: list[_Link] = []
    if isinstance(ending, GoalReached) and isinstance(ending.gate, PilesInOrder):
        links = [
            (index, guard.leader.index if guard.leader else None, partial(guard.next_cards, b""))
            for index in ending.gate.piles
            for guard in guards[index]
            if isinstance(guard, Follows)
        ]
    elif isinstance(ending, OwnEnding) and not any(spec.home for spec in structure.specs):
        # The goal is code, so guess that a card belongs in a slot that would take it.
        slots = (spec.index for spec in structure.specs if spec.capacity == 1)
        links = [(index, None, guard.cards) for index in slots for guard in guards[index]]
    return Rows(links, weights) if links else None


class Rows:
    """The part of a position's value that no one pile shows. It only orders the search."""

    def __init__(self, links: list[_Link], weights: Weights) -> None:
        self._links = links
        # A card that is not yet in its final place counts towards the stage too.
        self._unplaced = round(weights.card) + (1 << COST_BITS)
        self._unlinked = round(weights.disorder)
        self._dead_gap = round(weights.column)

    def value(self, position: Position, variables: Variables) -> int:
        """The stage and cost of cards out of place, and of gaps that no card can fill."""
        value = 0
        placed: set[int | None] = {None}
        for index, leader, belonging in self._links:
            wanted = belonging(position, variables)
            if not (pile := position[index]):
                value += 0 if wanted else self._dead_gap
            elif pile[0] >= FACE_DOWN or not wanted >> pile[0] & 1:
                value += self._unplaced + self._unlinked
            elif leader in placed:
                placed.add(index)
            else:
                value += self._unplaced
        return value
