"""The plain game that is nearest to one with an unusual rule.

It has the same piles, so a position of either is a position of the other.
"""

from __future__ import annotations

from random import Random
from typing import Final

import attrs

from patience_rules.analysis.general.building import foundations_of, is_roomy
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
from patience_rules.model.ruleset import PileRules, Ruleset
from patience_rules.reasoning.symmetry import shuffleable_runs
from patience_rules.reasoning.traits import piles_to_empty

_SAMPLE_MOVES: Final = 200
_MOST_DIFFERENT: Final = 0.1


@kept_by_owner(most=32)
def plain_rules(rules: CompiledRules) -> CompiledRules:
    """The tried rules, less the unusual ones if those seldom tell and yet stop some shortcut."""
    tried = tried_rules(rules)
    if not (ruleset := _bare_ruleset(tried)) or (bare := rules_like(tried, ruleset)) is tried:
        return tried
    gains = _shortcuts(bare) > _shortcuts(tried)
    return bare if gains and _play_alike(tried.engine, bare.engine) else tried


def plain_state(state: Snapshot) -> State:
    """The same position under the plain rules."""
    return state_at(plain_rules(rules_of(state)), position_of(state), variables_of(state))


def under(engine: CompiledGame, state: State) -> State:
    """The same position in the true game or in a plain one."""
    if engine is engine_of(state):
        return state
    return state_at(engine.rules(variables_of(state)), position_of(state), variables_of(state))


def _bare_ruleset(rules: CompiledRules) -> Ruleset | None:
    """The rules with no conditions, events or special moves; None if the rest need those."""
    structure = rules.structure
    piles = tuple(map(_bare_pile, structure.specs))
    bare = attrs.evolve(structure.ruleset, piles=piles, triggers=(), extra_moves=())
    if foundations_of(rules) and not (piles_to_empty(structure) or sorting_costs(rules)):
        bare = attrs.evolve(bare, win=AllHome())
    needs_tallies = any(leaves_of(formula, TallyAt) for formula in bare.formulas())
    return None if needs_tallies or any(bare.play_steps()) else bare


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


def _play_alike(game: CompiledGame, other: CompiledGame) -> bool:
    """Whether two games have nearly the same moves, in a short spell of random play."""
    position, variables = game.trial_deal
    state = start = state_at(game.rules(variables), position, variables)
    chance, every, different = Random(0), 0, 0
    for _ in range(_SAMPLE_MOVES):
        moves, others = state.legal_moves(), {*under(other, state).legal_moves()}
        every, different = every + len(others | {*moves}), different + len(others ^ {*moves})
        state = state.play(chance.choice(moves)) if moves else start
    return different <= _MOST_DIFFERENT * every
