"""The general search: one long best-first search, in turn with dives and with short fresh ones.

In a long game an early mistake can go unnoticed for more positions than there is time for. Dives
go back to it, and a fresh search with other weights makes other mistakes, so both often win sooner.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, cycle
from random import Random
from typing import Final, TypeAlias

from patience_rules.analysis.budget import MOST_BYTES, Budget
from patience_rules.analysis.general.best_first import BestFirstSearch, Finding, Graph
from patience_rules.analysis.general.dives import Dives
from patience_rules.analysis.general.fitted import solver_weights
from patience_rules.analysis.general.plain_graph import PlainGraph
from patience_rules.analysis.general.plain_rules import plain_rules, plain_state
from patience_rules.analysis.general.search_graph import SearchGraph, graph_for
from patience_rules.analysis.general.weights import Weights
from patience_rules.engine.compiled import CompiledGame
from patience_rules.game import State
from patience_rules.reasoning.traits import is_slow

_DeadEnds: TypeAlias = Sequence[Callable[[State], bool]]

_TURN: Final = 1000  # Nodes of the long search.
_FIRST_RESTART: Final = 2000
_MORE_NODES: Final = 200  # For each restart so far.
_MOST_FACTOR: Final = 2.2
# The dives and the graphs' caches have the rest of the memory.
_LONG_SHARE: Final = 0.6
_PLAIN_SHARE: Final = 0.15  # Out of that, where a plain game is searched too.
_SHORT_SHARE: Final = 0.08


def search_in_turns(
    graph: SearchGraph, start: State, budget: Budget, dead_ends_of: Callable[[State], _DeadEnds]
) -> Finding:
    """Search until there is a verdict. Only a best-first search of the true rules proves a loss."""
    rules, others = graph.rules, _other_weights(graph.weights, graph.rules.engine)
    graphs = chain([graph], (SearchGraph(rules, weights) for weights in others))
    if (plain := plain_rules(rules)) is rules:
        *_, finding = _turns(graphs, start, budget, dead_ends_of(start))
        return finding
    first = graph_for(plain, graph.weights, False, True)
    plain_graphs = map(PlainGraph, chain([first], (SearchGraph(plain, w) for w in others)))
    hopeless = [partial(_in_plain_game, test) for test in dead_ends_of(plain_state(start))]
    guesses = _turns(plain_graphs, start, budget, hopeless, share=_PLAIN_SHARE)
    # A position costs several times as much where a user's code lists its moves.
    turn = _TURN // 10 if is_slow(rules.structure) else _TURN
    share = _LONG_SHARE - _PLAIN_SHARE
    for finding in _turns(graphs, start, budget, dead_ends_of(start), turn, share):
        if finding[0] != "unknown":
            return finding
        if (guess := next(guesses, finding))[0] == "winnable":
            return guess
    return "unknown", []


def _in_plain_game(test: Callable[[State], bool], state: State) -> bool:
    return test(plain_state(state))


def _turns(
    graphs: Iterator[Graph],
    start: State,
    budget: Budget,
    dead_ends: _DeadEnds,
    turn: int = _TURN,
    share: float = _LONG_SHARE,
) -> Iterator[Finding]:
    """What is known after each round. The first graph is for the long search and the dives."""
    graph = next(graphs)
    long = BestFirstSearch(graph, start, dead_ends=dead_ends, room=MOST_BYTES * share)
    yield (finding := long.run(budget, turn))
    dives, nodes, earned = Dives(graph, start, dead_ends), _FIRST_RESTART, 0.0
    while finding[0] == "unknown" and not (long.is_full or budget.is_spent()):
        if moves := dives.run(budget, turn * graph.weights.dives):
            finding = "winnable", moves
        earned += turn * graph.weights.restarts
        while earned >= nodes and finding[0] == "unknown" and not budget.is_spent():
            room = MOST_BYTES * _SHORT_SHARE
            short = BestFirstSearch(next(graphs), start, dead_ends=dead_ends, room=room)
            finding = short.run(budget, nodes)
            earned, nodes = earned - nodes, nodes + _MORE_NODES
        if finding[0] == "unknown":
            finding = long.run(budget, turn)
        yield finding


def _other_weights(own: Weights, engine: CompiledGame) -> Iterator[Weights]:
    """Altered copies of one set and of one of the game's next likeliest, in turn."""
    chance, portfolio = Random(0), solver_weights(engine)
    for other in cycle(portfolio[1:] or portfolio):
        for weights in (own, other):
            yield Weights(*(w * _MOST_FACTOR ** (2 * chance.random() - 1) for w in weights))
