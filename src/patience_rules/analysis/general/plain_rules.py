"""The plain game that is nearest to one with an unusual rule.

It has the same piles, so a position of either is a position of the other.
"""

from __future__ import annotations

from random import Random
from typing import Final

import attrs

from patience_rules.analysis.general.building import is_roomy
from patience_rules.analysis.general.compound_moves import supermoves_of
from patience_rules.analysis.general.cycling_stock import skippable_draws
from patience_rules.analysis.general.sorting_cost import sorting_costs
from patience_rules.analysis.general.tried_rules import rules_like, tried_rules
from patience_rules.engine.compiled import CompiledGame, CompiledRules
from patience_rules.engine.snapshot import Snapshot, engine_of, position_of, rules_of, variables_of
from patience_rules.engine.specs import PileSpec
from patience_rules.game import State, state_at
from patience_rules.memo import kept_by_owner
from patience_rules.model.conditions import NO_LIMIT, AllHome, TallyAt
from patience_rules.model.formula import ALWAYS, leaves_of
from patience_rules.model.ruleset import PileRules
from patience_rules.reasoning.symmetry import pile_kinds, shuffleable_runs
from patience_rules.reasoning.traits import piles_to_empty

_SAMPLE_MOVES: Final = 200
# Shares of the moves. Tables are so much quicker than functions that they pay even if often wrong.
_MOST_MISJUDGED: Final = 0.5
_MOST_LEFT_OUT: Final = 0.1


@kept_by_owner(most=32)
def bare_rules(rules: CompiledRules) -> CompiledRules:
    """The tried rules with no conditions, events or special moves, unless the rest need those."""
    tried = tried_rules(rules)
    structure = tried.structure
    piles = tuple(map(_bare_pile, structure.specs))
    bare = attrs.evolve(structure.ruleset, piles=piles, triggers=(), extra_moves=())
    has_homes = any(spec.home for spec in structure.specs)
    if has_homes and not (piles_to_empty(structure) or sorting_costs(tried)):
        bare = attrs.evolve(bare, win=AllHome())
    needs_tallies = any(leaves_of(formula, TallyAt) for formula in bare.formulas())
    spells = any(spec.speller for spec in structure.specs)
    return tried if needs_tallies or spells or any(bare.play_steps()) else rules_like(tried, bare)


@kept_by_owner(most=32)
def plain_rules(rules: CompiledRules) -> CompiledRules:
    """The bare rules if they have more shortcuts, or else the tried ones, if those play alike."""
    tried, bare = tried_rules(rules), bare_rules(rules)
    if tried is not rules and _difference(rules.engine, tried.engine) > _MOST_MISJUDGED:
        return rules
    if bare is tried:
        return tried
    if _shortcuts(bare) > _shortcuts(tried):
        return bare if _difference(tried.engine, bare.engine) <= _MOST_LEFT_OUT else tried
    # To take more piles as alike gains less, so it pays only where no move seems to change.
    is_simpler = len({*pile_kinds(bare.structure)}) < len({*pile_kinds(tried.structure)})
    return bare if is_simpler and not _difference(tried.engine, bare.engine) else tried


def plain_state(state: Snapshot) -> State:
    """The same position under the plain rules."""
    return state_at(plain_rules(rules_of(state)), position_of(state), variables_of(state))


def under(engine: CompiledGame, state: State) -> State:
    """The same position in the true game or in a plain one."""
    if engine is engine_of(state):
        return state
    return state_at(engine.rules(variables_of(state)), position_of(state), variables_of(state))


def _bare_pile(spec: PileSpec) -> PileRules:
    """A pile's rules, as far as two cards decide them."""
    lifting = spec.rules.pick_up
    return attrs.evolve(
        spec.rules,
        build=spec.on,
        fill=spec.into,
        capacity=NO_LIMIT if is_roomy(spec) and not spec.strict else spec.capacity,
        pick_up=attrs.evolve(lifting, runs=(spec.carries,)) if spec.lifts else lifting,
        closed_until=ALWAYS,
        locked_until=ALWAYS,
        bars=(),
    )


def _shortcuts(rules: CompiledRules) -> int:
    """How many run, of those that most help to find a win."""
    found = supermoves_of(rules), shuffleable_runs(rules), skippable_draws(rules.structure)
    return sum(map(bool, found))


def _difference(game: CompiledGame, other: CompiledGame) -> float:
    """The share of two games' moves that only one has, in a short spell of random play."""
    position, variables = game.trial_deal
    state = start = state_at(game.rules(variables), position, variables)
    chance, every, different = Random(0), 0, 0
    for _ in range(_SAMPLE_MOVES):
        moves, others = state.legal_moves(), {*under(other, state).legal_moves()}
        every, different = every + len(others | {*moves}), different + len(others ^ {*moves})
        state = state.play(chance.choice(moves)) if moves else start
    return different / (every or 1)
