"""When the stock cycles freely, so that drawing can wait until its card is wanted."""

from __future__ import annotations

from patience_rules.engine.rules.drawing import Draw, draw_of
from patience_rules.engine.structure import GameStructure
from patience_rules.reasoning.traits import BUILDING, GATHERING, has_only, piles_to_empty


class StockCycle:
    """A stock and its one waste, which can be turned over and over without touching anything else.

    They may hold any cards, either way up, and be drawn to any point, on the regular round or not.

    Attributes:
        counts: How many cards a deal draws in each pass. They differ only if redeals run out.
        count: The most of those.
        unlimited: Whether the redeals never run out.
        tops_up: Whether a short stock is topped up from the waste, rather than run out.
    """

    def __init__(self, draw: Draw) -> None:
        self.stock = draw.stock
        (self.waste,) = draw.targets
        self.counts, self.count = draw.counts, draw.count
        self.unlimited = draw.unlimited
        self.tops_up = bool(draw.redeal and draw.redeal.draws)


def stock_cycle(structure: GameStructure) -> StockCycle | None:
    """The cycle, if the stock cycles freely. With two players, it is the first one's."""
    side = structure.sides[0]
    draw = draw_of(side)
    if not (draw and has_only(structure, BUILDING - GATHERING)):
        return None
    if not (draw.is_free and draw.redeal and len(draw.targets) == 1):
        return None
    gates = [*side.gates.values(), *filter(None, [piles_to_empty(structure)])]
    watched = {*side.gates, *(index for gate in gates for index in gate.piles)}
    watched.update(i for effects in side.when_emptied.values() for e in effects for i in e.reads)
    return StockCycle(draw) if watched.isdisjoint((draw.stock, draw.targets[0].index)) else None
