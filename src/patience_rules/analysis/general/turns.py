"""The general search: one long best-first search, in turn with dives and with short fresh ones.

In a long game an early mistake can go unnoticed for more positions than there is time for. Dives
go back to it, and a fresh search with other weights makes other mistakes, so both often win sooner.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from random import Random
from typing import Final

from patience_rules.analysis.budget import MOST_BYTES, Budget
from patience_rules.analysis.general.best_first import BestFirstSearch, Finding
from patience_rules.analysis.general.dives import Dives
from patience_rules.analysis.general.fitted import solver_weights
from patience_rules.analysis.general.search_graph import SearchGraph
from patience_rules.analysis.general.weights import Weights
from patience_rules.game import State

_TURN: Final = 1000  # Nodes of the long search.
_FIRST_RESTART: Final = 2000
_MORE_NODES: Final = 200  # For each restart so far.
_MOST_FACTOR: Final = 2.2
# The dives and the graphs' caches have the rest of the memory.
_LONG_SHARE: Final = 0.6
_SHORT_SHARE: Final = 0.08


def search_in_turns(
    graph: SearchGraph, start: State, budget: Budget, dead_ends: Sequence[Callable[[State], bool]]
) -> Finding:
    """Search until there is a verdict. All but the dives are exhaustive, so can prove a loss."""
    long = BestFirstSearch(graph, start, dead_ends=dead_ends, room=MOST_BYTES * _LONG_SHARE)
    finding, dives = long.run(budget, _TURN), Dives(graph, start, dead_ends)
    others, nodes, earned = _other_weights(graph), _FIRST_RESTART, 0.0
    while finding[0] == "unknown" and not (long.is_full or budget.is_spent()):
        if moves := dives.run(budget, _TURN * graph.weights.dives):
            return "winnable", moves
        earned += _TURN * graph.weights.restarts
        while earned >= nodes and finding[0] == "unknown" and not budget.is_spent():
            fresh, room = SearchGraph(graph.rules, next(others)), MOST_BYTES * _SHORT_SHARE
            short = BestFirstSearch(fresh, start, dead_ends=dead_ends, room=room)
            finding = short.run(budget, nodes)
            earned, nodes = earned - nodes, nodes + _MORE_NODES
        if finding[0] == "unknown":
            finding = long.run(budget, _TURN)
    return finding


def _other_weights(graph: SearchGraph) -> Iterator[Weights]:
    """Altered copies of the graph's set and of one of the next likeliest, in turn."""
    chance, portfolio = Random(0), solver_weights(graph.rules.engine)
    for other in cycle(portfolio[1:] or portfolio):
        for weights in (graph.weights, other):
            yield Weights(*(w * _MOST_FACTOR ** (2 * chance.random() - 1) for w in weights))
