"""A ruleset compiled to the parts that the engine plays by."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import TypeVar

from patience_rules.engine.claims import CLAIMS
from patience_rules.engine.execution import Effect
from patience_rules.engine.frame import Frame
from patience_rules.engine.rules.building import (
    BarredRoute,
    ClosedUntil,
    CollectRuns,
    Follows,
    FreeSpace,
    OneKindOfRun,
    WholePile,
    WholeRun,
)
from patience_rules.engine.rules.conditions import Site, gate_for
from patience_rules.engine.rules.covering import (
    LastCardTurns,
    LockedAndCovered,
    TurnUncovered,
    Uncovered,
)
from patience_rules.engine.rules.discarding import DiscardOutranked, DiscardOwn
from patience_rules.engine.rules.drawing import draw_for
from patience_rules.engine.rules.endings import GoalReached, ending_for
from patience_rules.engine.rules.exchange import Exchange
from patience_rules.engine.rules.extra_moves import ExtraMoves
from patience_rules.engine.rules.gaps import GapMoves, is_plain_row
from patience_rules.engine.rules.own import MixedGuard, has_move_code, own_guard
from patience_rules.engine.rules.pairing import DiscardPairs
from patience_rules.engine.rules.refilling import (
    CloseUp,
    LateDeal,
    LateRefill,
    Refill,
    RefillSeveral,
)
from patience_rules.engine.rules.sets import DiscardInLine, DiscardSets, GatherSet
from patience_rules.engine.rules.steps import AfterMove, Standing
from patience_rules.engine.rules.words import ClaimWord, LockAction, StartsWord, word_starts
from patience_rules.engine.sides import Action, CardGuard, Gate, Guard, PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.memo import Memo
from patience_rules.model.codec import EVERY_CARD, Position
from patience_rules.model.conditions import Code, Keys, Spells
from patience_rules.model.custom import WordRule
from patience_rules.model.formula import ALWAYS, NEVER, Formula, conjunction, conjuncts, leaves_of
from patience_rules.model.outline import Outline
from patience_rules.model.relations import is_relation
from patience_rules.model.ruleset import (
    DiscardRule,
    GatherPiles,
    LineRule,
    OutrankRule,
    PairRule,
    Ruleset,
    SetRule,
)
from patience_rules.model.steps import DealStep, FillAfterBase, Rows

_Part = TypeVar("_Part")


class GameStructure(Frame):
    """All that the engine knows of a game before it looks at a position.

    Attributes:
        traits: The class of every part, by which each shortcut decides whether it may run.
        outline: What the deal is known to do.
    """

    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__(ruleset)
        self.outline = Outline(ruleset, ruleset.setup)
        self.traits: set[type] = {type(variable) for variable in self.variables.values()}
        self.sides = tuple(PlayerSide(self, number) for number in range(self.players))
        self.ending = ending_for(self.sides)
        self._starts = Memo[WordRule, Mapping[bytes, bool]](
            lambda rule: word_starts(rule, self.codec)
        )
        self._note(self.ending)
        if isinstance(self.ending, GoalReached):
            self._note(self.ending.gate)
        for side in self.sides:
            for spec in side.specs.values():
                self._add_sources(side, spec)
                self._add_guards(side, spec)
            self._add_actions(side)
            self._add_effects(side)
            self._add_steps(side)

    def _note(self, part: _Part) -> _Part:
        self.traits.add(type(part))
        if isinstance(part, Gate):
            for inner in part.parts:
                self._note(inner)
        return part

    def _add_sources(self, side: PlayerSide, spec: PileSpec) -> None:
        """What a pile's cards must pass to leave it."""
        rules, lifting, site = spec.rules, spec.rules.pick_up, Site(side, spec)
        gates: list[Gate] = [Uncovered(spec, side)] if spec.covered_by else []
        if rules.locked_until != ALWAYS:
            gates.insert(0, gate_for(rules.locked_until, site))
        if gates:
            side.gates[spec.index] = self._note(LockedAndCovered(*gates) if gates[1:] else gates[0])
        guards: list[Guard] = [WholePile()] if lifting.whole else []
        if len(lifting.runs) > 1:
            guards.append(OneKindOfRun(lifting.runs, self.codec))
        if lifting.by_free_space:
            guards.append(FreeSpace(spec, side))
        if code := lifting.code:
            guards.append(own_guard(code, site, code.function, code.function))
        side.source_guards[spec.index] += map(self._note, guards)

    def _add_guards(self, side: PlayerSide, spec: PileSpec) -> None:
        """What cards must pass to land on a pile, besides its masks."""
        rules, site = spec.rules, Site(side, spec)
        narrowers: list[CardGuard] = []
        if rules.closed_until != ALWAYS:
            narrowers.append(ClosedUntil(self._note(gate_for(rules.closed_until, site))))
        build, fill = _positional(rules.build), _positional(rules.fill)
        if (build, fill) != (ALWAYS, ALWAYS):
            narrowers.append(Follows(spec, build, fill, side))
        if spec.covered_by and not side.is_closed(spec):
            narrowers.append(_while_uncovered(Uncovered(spec, side)))
        side.card_guards[spec.index] += map(self._note, narrowers)
        guards = _own_guards(rules.fill, site, into_space=True)
        if spec.group_size:
            guards.append(WholeRun(spec.group_size))
        guards += [BarredRoute(bar, site) for bar in rules.bars]
        guards += _own_guards(rules.build, site, into_space=False)
        if spec.speller:
            guards.append(StartsWord(spec, self.codec, self._starts[spec.speller]))
        side.target_guards[spec.index] += map(self._note, guards)

    def _add_actions(self, side: PlayerSide) -> None:
        """The moves that are not plain transfers, in the order of their piles."""
        specs, actions = side.specs.values(), list[Action]()
        partners = [spec for spec in specs if spec.rules.exchanges]
        gathered = {
            key
            for p in self.ruleset.piles
            for r in p.discards or ()
            for key in getattr(r, "via", ())
        }
        for block in _blocks(side):
            if is_plain_row(block, side) and gathered.isdisjoint(spec.local for spec in block):
                actions.append(GapMoves(block))
            for spec in block:
                actions += filter(
                    None, (_discarding(r, spec, side) for r in spec.rules.discards or ())
                )
                if partners and spec is partners[0]:
                    actions.append(Exchange(partners))
                if spec is side.lock:
                    routes = frozenset((i, spec.index) for i in side.lock_sources)
                    actions.append(LockAction(routes))
        actions += [ExtraMoves(rule, side) for rule in self.ruleset.extra_moves]
        side.actions += map(self._note, actions)

    def _add_effects(self, side: PlayerSide) -> None:
        """What piles do by themselves."""
        specs = side.specs.values()
        effects: list[Effect] = [
            LastCardTurns(s.index) for s in specs if s.rules.turn_up == "last card"
        ]
        for block in _blocks(side):
            for spec in block:
                if spec.speller and side.player and not spec.owner:
                    effects.append(ClaimWord(spec, self.variables[CLAIMS]))
                for rule in spec.rules.discards or ():
                    if isinstance(rule, SetRule) and rule.via:
                        effects.append(gathering := GatherSet(spec, side, rule))
                        for index in gathering.reads:
                            side.card_guards[index].append(self._note(gathering.guard))
            if covered := [spec for spec in block if spec.covered_by]:
                effects.append(TurnUncovered(covered))
            collecting = (spec for spec in block if spec.rules.collects)
            alike = groupby(collecting, lambda s: (s.on, s.capacity, s.rules.fills, s.settles))
            effects += [CollectRuns(list(targets), side) for _, targets in alike]
            effects += self._refilling(side, block)
        effects += [
            LateDeal(side, s.piles) for s in self.ruleset.setup if isinstance(s, FillAfterBase)
        ]
        side.after_move += map(self._note, effects)

    def _refilling(self, side: PlayerSide, block: Sequence[PileSpec]) -> list[Effect]:
        """Add the refills that come at once, and give those that wait for the end of a move."""
        late: list[tuple[Refill, Gate]] = []
        lines: dict[Keys, list[Refill]] = {spec.rules.closes_up: [] for spec in block}
        for spec in block:
            if rule := spec.rules.refill:
                kind = Refill if rule.count == 1 else RefillSeveral
                refill = self._note(kind(spec.index, side.indices(rule.suppliers), rule.count))
                if rule.when is not None:
                    late.append((refill, self._note(gate_for(rule.when, Site(side, spec)))))
                elif spec.rules.closes_up:  # If it were refilled at once, no gap would be left.
                    lines[spec.rules.closes_up].append(refill)
                else:
                    side.when_emptied[spec.index] = [refill]
        effects: list[Effect] = [LateRefill(side, late)] if late else []
        return effects + [CloseUp(side, keys, own) for keys, own in lines.items() if keys]

    def _add_steps(self, side: PlayerSide) -> None:
        """The move ``deal``, and what the game's ``when()`` rules set off."""
        for when in self.ruleset.triggers:
            if when.sources:
                side.triggers.append(self._note(AfterMove(when, side)))
            else:
                side.after_move.append(self._note(Standing(when, side)))
        if rule := self.ruleset.draw:
            side.deal = draw = self._note(draw_for(rule, side, self.ending))
            if draw.redeal:
                self._note(draw.redeal)
            if isinstance(rule.redeal, GatherPiles):
                self.traits.update(map(_trait_of, rule.redeal.steps))


def _trait_of(step: DealStep) -> type:
    is_choosy = isinstance(step, Rows) and (
        step.replace or step.new_pile_at or step.play_home not in (ALWAYS, NEVER)
    )
    return ChoosyDealing if is_choosy else type(step)


class ChoosyDealing:
    """The trait of a redeal that deals some cards differently from others."""


def _blocks(side: PlayerSide) -> list[list[PileSpec]]:
    return [list(block) for _, block in groupby(side.specs.values(), attrgetter("block"))]


def _positional(rule: Formula) -> Formula:
    """The parts of a rule that hang on the position, but not on the move."""
    if rule in (ALWAYS, NEVER):
        return ALWAYS
    parts = (part for part in conjuncts(rule) if not isinstance(part, Spells))
    return conjunction(part for part in parts if not (is_relation(part) or has_move_code(part)))


def _while_uncovered(gate: Gate) -> CardGuard:
    def cards(position: Position, variables: Variables) -> int:
        return EVERY_CARD if gate.is_open(position, variables) else 0

    return CardGuard(gate.piles, cards, gate.refusal)


def _own_guards(rule: Formula, site: Site, *, into_space: bool) -> list[Guard]:
    guards: list[Guard] = []
    for part in filter(has_move_code, conjuncts(rule)):
        if not isinstance(part, Code):
            guards.append(MixedGuard(part, site, into_space))
        elif into_space:
            guards.append(own_guard(part, site, None, part.function))
        else:
            # An object that is a fill rule too is asked about spaces, but not twice.
            fills = leaves_of(site.pile.rules.fill, Code) if site.pile else []
            is_asked = any(fill.rule is part.rule for fill in fills)
            on_space = None if is_asked else getattr(part.rule, "refuse_fill", None)
            guards.append(own_guard(part, site, part.function, on_space))
    return guards


def _discarding(rule: DiscardRule, spec: PileSpec, side: PlayerSide) -> Action | None:
    match rule:
        case PairRule():
            return DiscardPairs(spec, side, rule)
        case SetRule():
            return None if rule.via else DiscardSets(spec, side, rule)
        case LineRule():
            return DiscardInLine(spec, side, rule)
        case OutrankRule():
            return DiscardOutranked(spec, side, rule)
        case _:
            return DiscardOwn(spec, side, rule)
