"""The general search: best first, which can prove a loss, in turn with dives, which win sooner."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain, cycle
from typing import Final

from patience_rules.analysis.budget import MOST_BYTES, Budget
from patience_rules.analysis.general.best_first import BestFirstSearch, Finding
from patience_rules.analysis.general.dives import Dives
from patience_rules.analysis.general.search_graph import SearchGraph
from patience_rules.analysis.general.weights import Weights
from patience_rules.game import State

_TURN: Final = 1000  # Nodes of the best-first search.
_ROOM: Final = 0.6  # Its share of the memory. The dives and the graphs' caches have the rest.


def search_in_turns(
    graph: SearchGraph,
    start: State,
    budget: Budget,
    dead_ends: Sequence[Callable[[State], bool]],
    others: Sequence[Weights] = (),
) -> Finding:
    """Search until there is a verdict. The dives use the graph's weights, and any others."""
    best_first = BestFirstSearch(graph, start, dead_ends=dead_ends, room=MOST_BYTES * _ROOM)
    graphs = chain([graph], (SearchGraph(graph.rules, weights) for weights in others))
    divers = cycle(Dives(each, start, dead_ends) for each in graphs)
    finding = best_first.run(budget, _TURN)
    while finding[0] == "unknown" and not (best_first.is_full or budget.is_spent()):
        if moves := next(divers).run(budget, _TURN * graph.weights.dives):
            return "winnable", moves
        finding = best_first.run(budget, _TURN)
    return finding
