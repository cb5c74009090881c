"""Looking for wins with the shortcuts of a plainer game.

One unusual rule can switch off every shortcut, and a function makes moves slow to list. But a
game is mostly like the one without that rule. So steps are listed and judged in the plainer game,
and made in the true one, which may refuse them. This graph may miss moves: it proves no loss.
"""

from __future__ import annotations

from random import Random
from typing import Final

import attrs

from patience_rules.analysis.general.building import foundations_of
from patience_rules.analysis.general.compound_moves import supermoves_of
from patience_rules.analysis.general.cycling_stock import skippable_draws
from patience_rules.analysis.general.search_graph import (
    Child,
    SearchGraph,
    Step,
    follow_if_legal,
)
from patience_rules.analysis.general.sorting_cost import sorting_costs
from patience_rules.analysis.general.tried_rules import rules_with, tried_rules
from patience_rules.engine.compiled import CompiledGame, CompiledRules
from patience_rules.engine.snapshot import Snapshot, engine_of, position_of, rules_of, variables_of
from patience_rules.game import State, state_at
from patience_rules.memo import kept_by_owner
from patience_rules.model.conditions import AllHome
from patience_rules.model.formula import ALWAYS
from patience_rules.reasoning.symmetry import shuffleable_runs
from patience_rules.reasoning.traits import piles_to_empty

_SAMPLE_MOVES: Final = 200
_LEAST_ALLOWED: Final = 0.9


@kept_by_owner(most=32)
def plain_rules(rules: CompiledRules) -> CompiledRules:
    """The tried rules, less their conditions if those seldom tell but stop some shortcuts."""
    tried = tried_rules(rules)
    piles = [
        attrs.evolve(
            s.rules, build=s.on, fill=s.into, closed_until=ALWAYS, locked_until=ALWAYS, bars=()
        )
        for s in tried.structure.specs
    ]
    aims_home = foundations_of(tried) and not (
        piles_to_empty(tried.structure) or sorting_costs(tried)
    )
    bare = rules_with(tried, piles, AllHome() if aims_home else None)
    gains = bare is not tried and _shortcuts(bare) > _shortcuts(tried)
    return bare if gains and _agree(tried.engine, bare.engine) else tried


def _shortcuts(rules: CompiledRules) -> int:
    """How many run, of those that most help to find a win."""
    found = supermoves_of(rules), shuffleable_runs(rules), skippable_draws(rules.structure)
    return sum(map(bool, found))


def _agree(strict: CompiledGame, loose: CompiledGame) -> bool:
    """Whether, in a short spell of random play, one game allows most of what another does."""
    position, variables = strict.trial_deal
    state = start = state_at(strict.rules(variables), position, variables)
    chance, allowed, offered = Random(0), 0, 0
    for _ in range(_SAMPLE_MOVES):
        moves = state.legal_moves()
        allowed, offered = allowed + len(moves), offered + len(under(loose, state).legal_moves())
        state = state.play(chance.choice(moves)) if moves else start
    return allowed >= _LEAST_ALLOWED * offered


def plain_state(state: Snapshot) -> State:
    """The same position under the plain rules."""
    return state_at(plain_rules(rules_of(state)), position_of(state), variables_of(state))


def under(engine: CompiledGame, state: State) -> State:
    """The same position in the true game or in a plain one."""
    if engine is engine_of(state):
        return state
    return state_at(engine.rules(variables_of(state)), position_of(state), variables_of(state))


class PlainGraph:
    """A graph of the plain rules, for one search of true positions."""

    def __init__(self, graph: SearchGraph) -> None:
        self._graph = graph
        self.weights = graph.weights
        self._last: tuple[Snapshot, State] | None = None

    def _plain(self, state: Snapshot) -> State:
        if not (self._last and self._last[0] is state):
            self._last = state, plain_state(state)
        return self._last[1]

    def outlook(self, state: Snapshot) -> int:
        """See ``Graph``."""
        return self._graph.outlook(self._plain(state))

    def of(self, state: State) -> PlainGraph:
        """See ``Graph``."""
        self._graph = self._graph.of(self._plain(state))
        return self

    def value(self, state: State) -> int:
        """See ``Graph``."""
        return self._graph.value(self._plain(state))

    def settle(self, state: State) -> tuple[State, Step]:
        """Make the moves that are safe in the plain game, if the true one allows them."""
        _, moves = self._graph.settle(self._plain(state))
        settled = follow_if_legal(state, moves)
        return (settled, moves) if settled else (state, ())

    def children(self, state: State, value: int) -> list[Child]:
        """The steps from a position, of which some may be illegal."""
        return self._graph.children(self._plain(state), value)
