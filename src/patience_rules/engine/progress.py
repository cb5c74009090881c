"""How much of a game's goal a position has met."""

from __future__ import annotations

from patience_rules.engine.compiled import CompiledGame
from patience_rules.engine.rules.conditions import Site, gate_for
from patience_rules.engine.variables import Variables
from patience_rules.model.codec import FACE_DOWN, Position
from patience_rules.model.conditions import AllHome, Code, Count
from patience_rules.model.formula import AllOf, AnyOf, Formula
from patience_rules.model.relations import mask_of


def share_met(engine: CompiledGame, position: Position, variables: Variables) -> float:
    """From 0 to 1. A goal that cannot be measured goes by the cards that are home."""
    structure, goal = engine.structure, engine.structure.ruleset.win
    if isinstance(goal, AllHome | Code) or not isinstance(goal, Formula):
        home = sum(len(spec.plain(position)) for spec in structure.specs if spec.home)
        return home / len(structure.codec.pack)
    met, whole = _met(goal, engine, position, variables)
    return met / whole


def _met(
    goal: Formula, engine: CompiledGame, position: Position, variables: Variables
) -> tuple[int, int]:
    """How much of a goal is met, and how much it asks: in cards, or else in conditions."""
    structure, side = engine.structure, engine.structure.sides[0]
    if isinstance(goal, AllOf | AnyOf) and goal.parts:
        parts = [_met(part, engine, position, variables) for part in _parts(goal)]
        if isinstance(goal, AnyOf):
            return max(parts, key=lambda part: part[0] / part[1])
        return sum(met for met, _ in parts), sum(whole for _, whole in parts)
    if not isinstance(goal, Count):
        return int(gate_for(goal, Site(side)).is_open(position, variables)), 1
    piles = side.indices(goal.piles)
    cards = b"".join(position[index] for index in piles)
    count = len(cards)
    if goal.cards is not None:
        mask = mask_of(goal.cards, structure.codec, variables.base)
        count = sum(mask >> code & 1 for code in cards if code < FACE_DOWN)
    if goal.least and count <= goal.most:
        return min(count, goal.least), goal.least
    to_go = max(1, sum(len(engine.trial_deal[0][index]) for index in piles) - goal.most)
    return max(0, to_go - max(0, count - goal.most)), to_go


def _parts(goal: AllOf | AnyOf) -> list[Formula]:
    """Piles that must all be emptied count as one, so that moving between them gains nothing."""
    if isinstance(goal, AnyOf):
        return list(goal.parts)
    empty = [p for p in goal.parts if isinstance(p, Count) and p.cards is None and not p.most]
    together = Count(tuple(pile for part in empty for pile in part.piles), None, 0, 0)
    others = [part for part in goal.parts if part not in empty]
    return [*others, together] if empty else others
