"""Places that are lost for good: they were emptied before the waste had a card to refill them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from patience_rules.engine.rules.refilling import refills
from patience_rules.engine.structure import GameStructure

_COST: Final = 2**14  # More than any one move gains.


class DeadGaps(NamedTuple):
    """The part of a position's cost that makes the player draw first. It only orders the search."""

    stock: int
    places: list[int]

    def value(self, position: Sequence[bytes]) -> int:
        """The cost of the places that are empty while there are cards to come."""
        return _COST * sum([not position[i] for i in self.places]) if position[self.stock] else 0


def dead_gaps_of(structure: GameStructure) -> DeadGaps | None:
    """That cost, if some piles are filled only by themselves, and only from a waste."""
    side = structure.sides[0]
    if not (side.stock and side.deal):
        return None
    wastes = {spec.index for spec in side.deal.targets}
    places = [i for i, froms in refills(side).items() if wastes >= {*froms} and not side.fills[i]]
    return DeadGaps(side.stock.index, places) if places else None
