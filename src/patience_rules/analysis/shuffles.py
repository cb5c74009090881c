"""Winning with every card known, but without knowing how a shuffle will fall.

A state holds the seed of its next shuffle, so ``solve`` can try one position after another until
the shuffle suits it. No player can. Here the search goes only as far as a shuffle, makes it from
the position that looks best, and starts again.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Final

from patience_rules.analysis.budget import Budget
from patience_rules.analysis.detours import cut_detours
from patience_rules.analysis.general.best_first import BestFirstSearch, Finding
from patience_rules.analysis.general.fingerprints import COST
from patience_rules.analysis.general.search_graph import Child, SearchGraph, follow
from patience_rules.analysis.hints.knowledge import has_shuffled, shuffle_cost, will_shuffle
from patience_rules.analysis.solver import exhaustive_graph, find_win
from patience_rules.engine.sides import Moves
from patience_rules.game import State
from patience_rules.model.move import Move

_NODES_WITHOUT_LIMIT: Final = 2000  # For each shuffle, where there is no budget to share.
_MOST_SHARES: Final = 20  # Of the budget, where there are more shuffles than that.


def find_win_unforeseen(start: State, budget: Budget) -> Finding:
    """Like ``find_win``, but "unwinnable" only if no shuffle could ever be reached."""
    state, moves = start, list[Move]()
    while will_shuffle(state):
        graph = _UpToShuffle(exhaustive_graph(state))
        search, left = BestFirstSearch(graph, state), state.redeals_left()
        with budget.share(1 / min(_MOST_SHARES, 1 + (left or _MOST_SHARES))) as part:
            is_endless = part.most == part.deadline == math.inf
            verdict, line = search.run(part, _NODES_WITHOUT_LIMIT if is_endless else math.inf)
        if verdict == "unknown" and not graph.best:
            verdict, line = search.run(budget, until=lambda _: bool(graph.best))  # noqa: B023
        if verdict == "winnable":
            return verdict, moves + line
        if not graph.best or budget.is_spent():
            return "unknown" if moves or graph.best else verdict, []
        _, before, step = graph.best
        moves += [*search.line_to(before), *step]
        state = follow(before, step)
    verdict, line = find_win(state, budget)
    if verdict == "winnable":
        return verdict, moves + line
    return "unknown" if moves else verdict, []


def cut_detours_unforeseen(
    start: State, moves: list[Move], out_of_time: Callable[[], bool]
) -> list[Move]:
    """Shorten a winning line after its last shuffle. The shuffles stay as they fell."""
    state, last, after = start, 0, start
    for count, move in enumerate(moves, 1):
        before, state = state, state.play(move)
        if has_shuffled(before, state):
            last, after = count, state
    return moves[:last] + cut_detours(after, moves[last:], out_of_time)


class _UpToShuffle:
    """A graph without the steps that shuffle.

    Attributes:
        best: The best position met from which a step shuffles: its cost, itself and that step.
    """

    def __init__(self, graph: SearchGraph) -> None:
        self._graph = graph
        self.weights = graph.weights
        self.outlook = graph.outlook
        self.best: tuple[float, State, Moves] | None = None

    def of(self, state: State) -> _UpToShuffle:
        self._graph = self._graph.of(state)
        return self

    def value(self, state: State) -> int:
        return self._graph.value(state)

    def settle(self, state: State) -> tuple[State, Moves]:
        return self._graph.settle(state)

    def children(self, state: State, value: int) -> list[Child]:
        children = []
        for child, step in self._graph.children(state, value):
            upset = shuffle_cost(follow(state, step[:-1])) if step[-1].kind == "deal" else None
            if upset is None:
                children.append((child, step))
                continue
            cost = (value & COST) + upset
            if not self.best or cost < self.best[0]:
                self.best = cost, state, step
        return children
