"""The general search: one long best-first search, in turn with dives and with short fresh ones.

In a long game an early mistake can go unnoticed for more positions than there is time for. Dives
go back to it, and a fresh search with other weights makes other mistakes, so both often win sooner.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle
from random import Random
from typing import Final, TypeAlias

from patience_rules.analysis.budget import MOST_BYTES, Budget
from patience_rules.analysis.general.best_first import BestFirstSearch, Finding, Graph
from patience_rules.analysis.general.dives import Dives
from patience_rules.analysis.general.fitted import solver_weights
from patience_rules.analysis.general.plain_graph import PlainGraph, plain_rules, plain_state
from patience_rules.analysis.general.search_graph import SearchGraph, graph_for
from patience_rules.analysis.general.weights import Weights
from patience_rules.engine.compiled import CompiledGame
from patience_rules.game import State
from patience_rules.reasoning.traits import is_slow

_DeadEnds: TypeAlias = Sequence[Callable[[State], bool]]

_TURN: Final = 1000  # Nodes of the long search.
_SLOW_TURN: Final = 100  # The same beside a plain graph, where a user's code is asked.
_FIRST_RESTART: Final = 2000
_MORE_NODES: Final = 200  # For each restart so far.
_MOST_FACTOR: Final = 2.2
# The dives and the graphs' caches have the rest of the memory.
_LONG_SHARE: Final = 0.6
_SHORT_SHARE: Final = 0.08


def search_in_turns(
    graph: SearchGraph, start: State, budget: Budget, dead_ends_of: Callable[[State], _DeadEnds]
) -> Finding:
    """Search until there is a verdict. Only a best-first search of the true rules proves a loss."""
    rules, room, dead_ends = graph.rules, MOST_BYTES * _LONG_SHARE, dead_ends_of(start)
    long = BestFirstSearch(graph, start, dead_ends=dead_ends, room=room)
    others = _other_weights(graph.weights, rules.engine)
    if (plain := plain_rules(rules)) is not rules:
        quick = PlainGraph(graph_for(plain, graph.weights, False, True))
        fresh = (PlainGraph(SearchGraph(plain, weights)) for weights in others)
        hopeless = [partial(_in_plain_game, test) for test in dead_ends_of(plain_state(start))]
        search = BestFirstSearch(quick, start, dead_ends=hopeless, room=room / 3)
        for verdict, moves in _turns(search, quick, fresh, start, budget, hopeless):
            if verdict == "winnable":
                return verdict, moves
            finding = long.run(budget, _SLOW_TURN if is_slow(rules.structure) else _TURN)
            if finding[0] != "unknown":
                return finding
    graphs = (SearchGraph(rules, weights) for weights in others)
    *_, finding = _turns(long, graph, graphs, start, budget, dead_ends)
    return finding


def _in_plain_game(test: Callable[[State], bool], state: State) -> bool:
    return test(plain_state(state))


def _turns(
    long: BestFirstSearch,
    graph: Graph,
    others: Iterator[Graph],
    start: State,
    budget: Budget,
    dead_ends: _DeadEnds,
) -> Iterator[Finding]:
    """What is known after each round of turns. Each fresh search takes the next of ``others``."""
    yield (finding := long.run(budget, _TURN))
    dives, nodes, earned = Dives(graph, start, dead_ends), _FIRST_RESTART, 0.0
    while finding[0] == "unknown" and not (long.is_full or budget.is_spent()):
        if moves := dives.run(budget, _TURN * graph.weights.dives):
            finding = "winnable", moves
        earned += _TURN * graph.weights.restarts
        while earned >= nodes and finding[0] == "unknown" and not budget.is_spent():
            room = MOST_BYTES * _SHORT_SHARE
            short = BestFirstSearch(next(others), start, dead_ends=dead_ends, room=room)
            finding = short.run(budget, nodes)
            earned, nodes = earned - nodes, nodes + _MORE_NODES
        if finding[0] == "unknown":
            finding = long.run(budget, _TURN)
        yield finding


def _other_weights(own: Weights, engine: CompiledGame) -> Iterator[Weights]:
    """Altered copies of one set and of one of the game's next likeliest, in turn."""
    chance, portfolio = Random(0), solver_weights(engine)
    for other in cycle(portfolio[1:] or portfolio):
        for weights in (own, other):
            yield Weights(*(w * _MOST_FACTOR ** (2 * chance.random() - 1) for w in weights))
