"""A stock that can never be dealt, because too few cards are left to fill the spaces."""

from __future__ import annotations

from patience_rules.analysis.budget import Budget
from patience_rules.analysis.specialists import IsLost
from patience_rules.engine.rules.building import CollectRuns
from patience_rules.engine.rules.drawing import draw_of
from patience_rules.engine.rules.endings import GoalReached
from patience_rules.engine.rules.refilling import refills
from patience_rules.engine.snapshot import position_of, structure_of
from patience_rules.game import State
from patience_rules.reasoning.assumptions import assumes
from patience_rules.reasoning.traits import BUILDING, has_only


@assumes()  # It only counts cards.
def barred_stock(start: State, budget: Budget) -> IsLost | None:
    """The test, if a space bars the deal and the stock's cards have no other way out."""
    structure = structure_of(start)
    side = structure.sides[0]
    draw = draw_of(side)
    if not (side.stock and draw and draw.barred_by_gap and not draw.redeal):
        return None
    if not has_only(structure, BUILDING - {GoalReached} | {CollectRuns}) or structure.deck.wilds:
        return None
    stock, suppliers = side.stock.index, set[int]().union(*refills(side).values())
    if stock in suppliers.union(*side.feeds.values(), *side.fills.values()):
        return None
    if any(spec.home for spec in draw.targets) or any(structure.specs[i].home for i in suppliers):
        return None
    in_play = [
        spec.index
        for spec in structure.specs
        if spec is not side.stock and (not spec.home or spec.gives)
    ]

    def is_lost(state: State) -> bool:
        position = position_of(state)
        cards = sum(map(len, map(position.__getitem__, in_play)))
        return cards < len(draw.targets) and bool(position[stock])

    return is_lost
