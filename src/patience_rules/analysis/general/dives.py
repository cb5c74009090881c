"""Improving one whole line of play, by simulated annealing. It finds wins only.

Best-first search learns late of an early mistake, and then tries every ending before it goes
back. A *dive* instead takes the best step again and again, with no going back. Each new one leaves
the line at a random place, and becomes the line if it gets further, or nearly as far.
Dives take no card back from home: that seldom helps, and gives them many ways to get nowhere.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import exp, inf
from random import Random
from typing import Final, NamedTuple

from patience_rules.analysis.budget import Budget
from patience_rules.analysis.general.best_first import Graph, is_won
from patience_rules.analysis.general.fingerprints import COST, COST_BITS, HASH_SHIFT, STAGE
from patience_rules.analysis.general.search_graph import follow_if_legal
from patience_rules.engine.sides import Moves
from patience_rules.engine.snapshot import structure_of
from patience_rules.game import State
from patience_rules.model.move import Move

_PATIENCE: Final = 25  # The steps that a dive may take without getting further.
# These two are shares of the first position's cost.
_TEMPERATURE: Final = 0.02
_NOISE: Final = 0.003
_MOST_NOISE_FACTOR: Final = 8
_MOST_SEEN: Final = 200_000


class _Stop(NamedTuple):
    """A position on the line."""

    state: State
    moves: Moves  # Those that led to it.
    untried: list[tuple[float, int, Moves]]  # Each step's cost and fingerprint, the best last.


class Dives:
    """A search from one position, which can be stopped and taken up again."""

    def __init__(
        self, graph: Graph, start: State, dead_ends: Sequence[Callable[[State], bool]]
    ) -> None:
        self._graph, self._start, self._dead_ends = graph, start, dead_ends
        self._scale = graph.of(start).value(start) & COST or 1
        self._homes = {spec.local for spec in structure_of(start).specs if spec.home}
        self._chance = Random(0)
        self._seen: set[int] = set()
        self._line: list[_Stop] = []
        self._cost = inf

    def run(self, budget: Budget, nodes: float) -> list[Move]:
        """A winning line, or none once about so many positions have been tried."""
        chance, pause = self._chance, budget.nodes + nodes
        while budget.nodes < pause and budget.spend():
            forks = [place for place, stop in enumerate(self._line) if stop.untried]
            if not forks or len(self._seen) > _MOST_SEEN:
                self._seen.clear()
                self._cost, line = inf, list[_Stop]()
                cost = self._dive(line, self._start, (), budget)
            else:
                line = self._line[: chance.choice(forks) + 1]
                _, fingerprint, step = line[-1].untried.pop()
                if fingerprint in self._seen:
                    continue
                if not (state := follow_if_legal(line[-1].state, step)):
                    continue
                cost = self._dive(line, state, step, budget)
            if cost == -inf:
                return [move for stop in line for move in stop.moves]
            worse = (cost - self._cost) / self._scale
            if worse <= 0 or chance.random() < exp(-worse / _TEMPERATURE):
                self._line, self._cost = line, cost
        return []

    def _dive(self, line: list[_Stop], state: State, step: Moves, budget: Budget) -> float:
        """Add to a line, from where a step has led. Give its lowest cost; -inf if it wins."""
        graph, seen, random = self._graph, self._seen, self._chance.random
        noise = max(1, self._scale * _NOISE * _MOST_NOISE_FACTOR ** (2 * random() - 1))
        least_cost = least_stage = inf
        furthest = len(line)
        while len(line) - furthest <= _PATIENCE:
            graph = graph.of(state)
            state, safe = graph.settle(state)
            line.append(stop := _Stop(state, step + safe, []))
            if is_won(state):
                return -inf
            value = graph.value(state)
            seen.add(value >> HASH_SHIFT)
            if not budget.spend() or any(is_lost(state) for is_lost in self._dead_ends):
                break
            cost, stage = value & COST, value >> COST_BITS & STAGE
            if cost < least_cost or stage < least_stage:
                least_cost, least_stage = min(cost, least_cost), min(stage, least_stage)
                furthest = len(line)
            stop.untried.extend(
                ((child & COST) + noise * random(), child >> HASH_SHIFT, moves)
                for child, moves in graph.children(state, value)
                if child >> HASH_SHIFT not in seen and moves[0].source not in self._homes
            )
            stop.untried.sort(reverse=True)
            after = None
            while stop.untried and not after:
                after = follow_if_legal(state, step := stop.untried.pop()[2])
            if not after:
                break
            state = after
        del line[furthest:]
        return least_cost
