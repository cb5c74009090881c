"""Spelling out a fault: the piles, cards and numbers that its sentence needs."""

from __future__ import annotations

from typing import cast

from patience_rules.engine.faults import Fault, Why, why
from patience_rules.engine.sides import Between, CompiledMove, PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.transfer import FirstLegal
from patience_rules.engine.variables import Variables
from patience_rules.errors import RefusalCode
from patience_rules.model.codec import FACE, Position
from patience_rules.model.conditions import fixed_part
from patience_rules.model.formula import NEVER, Formula, disjunction
from patience_rules.model.relations import on_nothing
from patience_rules.model.simplest import set_of


def explain(
    fault: Fault, move: CompiledMove, position: Position, variables: Variables
) -> Why | None:
    """The reason for a fault that has been found in a move."""
    if fault is None or isinstance(fault, Why):
        return fault
    if isinstance(move, FirstLegal):
        return _of_several_ways(move, position, variables)
    if callable(fault):
        return fault(move, position, variables)
    side, given = move.side, move.move
    if fault in ("game-over", "no-stock", "same-pile", "face-down"):
        return why(fault)
    if fault == "unknown-player":
        return why(fault, move=str(given)) if side.player else why(fault, "one-player")
    if fault == "out-of-turn":
        return why(fault, player=variables.turn)
    if fault == "cannot-pass":
        return why(fault, "" if side.player else "no-passing")
    if fault == "unknown-pile":
        return why(fault, name=given.target if given.source in side.specs else given.source)
    return _between(fault, Between(move.masks, side, given), position)


def _of_several_ways(move: FirstLegal, position: Position, variables: Variables) -> Why:
    """A card that misfits a special move and another is told both rules."""
    ways = dict.fromkeys([move.meant(position, variables), *move.ways])
    found = (explain(way.fault(position, variables), way, position, variables) for way in ways)
    meant, *_ = reasons = [*filter(None, found)]
    rules = [_rule_broken(reason, move) for reason in reasons]
    rule = disjunction(filter(None, rules))
    if not position[move.target.index]:
        rule = on_nothing(rule)
    if rules[0] and rule != NEVER and any(reason.key == "misfit" for reason in reasons):
        return why(meant.code, "misfit", pile=move.target.local, rule=rule)
    return meant


def _rule_broken(reason: Why, move: Between) -> Formula | None:
    """The rule that a card misfits, unless the move is refused for another cause."""
    if reason.code == "wrong-source":
        return NEVER
    if reason.key == "cannot-build":
        return fixed_part(move.target.rules.build)
    if reason.key == "cannot-fill":
        return set_of(move.masks.into[move.target.index], move.side.codec)
    is_misfit = reason.key in ("misfit", "takes-only-now", "takes-nothing-now")
    return cast(Formula, reason.values["rule"]) if is_misfit else None


def _between(code: RefusalCode, move: Between, position: Position) -> Why:
    source, target, masks = move.source, move.target, move.masks
    held, onto, cards = position[source.index], position[target.index], move.side.codec.cards
    if code in ("empty-source", "no-take-back"):
        return why(code, pile=source.local)
    if code == "too-few-cards":
        return why(code, pile=source.local, count=len(held))
    if code == "wrong-source":
        return _wrong_source(move.side, source, target, is_empty=not onto)
    if code == "one-at-a-time":
        return why(code, pile=target.local)
    if code == "full":
        return why(code, pile=target.local, count=target.capacity)
    if code == "cannot-pick-up":
        key = "" if source.lifts else "top-card-only"
        return why(code, key, pile=source.local, direction=masks.direction(source))
    if code == "cannot-fill":
        return why(code, pile=target.local, base=masks.base)
    card, way = held[-move.count] & FACE, masks.direction(target)
    if not onto or masks.on[target.index][onto[-1]] >> card & 1:
        return why(code, "out-of-order", pile=target.local, direction=way)
    if target.on == NEVER:
        return why(code, "no-building", pile=target.local)
    pair = {"card": cards[card], "onto": cards[onto[-1]]}
    return why(code, pile=target.local, **pair, direction=way, base=masks.base)


def _wrong_source(side: PlayerSide, source: PileSpec, target: PileSpec, *, is_empty: bool) -> Why:
    if source.gives_blind:
        may_fill = any(source.index in sources for sources in side.fills.values())
        return why("wrong-source", "stock-to-space" if may_fill else "deal-first")
    allowed = (side.fills if is_empty else side.feeds)[target.index]
    specs = side.specs.values()
    plain = {s.index for s in specs if s.index in allowed and s.gives and target.takes_transfers}
    special = {start for a in side.actions for start, end in a.routes if end == target.index}
    # If the source has a special move too, the player has meant the plain one.
    starts = plain if source.index in special else plain | special
    givers = [spec for spec in specs if spec.index in starts]
    is_space_apart = side.fills[target.index] != side.feeds[target.index]
    if not starts - {target.index}:
        key = "takes-none"
        if is_space_apart:
            key = "space-takes-none" if is_empty else "no-building"
        return why("wrong-source", key, pile=target.local)
    key = "fills-only-from" if is_empty and is_space_apart else ""
    return why("wrong-source", key, pile=target.local, piles=tuple(spec.local for spec in givers))
