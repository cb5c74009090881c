"""Best-first search that gives every stage of the game its turn.

Plain best-first search drowns in one hopeless ending. Here the open positions are kept apart by
stage, and the search alternates between the best of all and the best of each stage in turn.
It puts off positions like those that it has already tried, which spreads the search out.
It is exhaustive: nothing is dropped, so running out of positions proves a loss.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, takewhile
from math import ceil, inf, sqrt
from operator import itemgetter
from typing import Final, Literal, Protocol, TypeAlias

from patience_rules.analysis.budget import MOST_BYTES, Budget
from patience_rules.analysis.general.fingerprints import (
    BUCKET,
    BUCKET_SHIFT,
    COST,
    COST_BITS,
    HASH_SHIFT,
    STAGE,
)
from patience_rules.analysis.general.outlook import Outlook
from patience_rules.analysis.general.search_graph import Child, follow_if_legal
from patience_rules.analysis.general.weights import Weights
from patience_rules.engine.sides import Moves
from patience_rules.engine.snapshot import position_of, structure_of, variables_of
from patience_rules.game import State
from patience_rules.model.move import Move

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]
Finding: TypeAlias = tuple[Verdict, list[Move]]

_NUMBER_BITS: Final = 30
_LAST: Final = (1 << _NUMBER_BITS) - 1
_STAGE_AND_COST: Final = (1 << BUCKET_SHIFT) - 1
_ENTRY_BYTES: Final = 600
_MOVE_BYTES: Final = 8


class Graph(Protocol):
    """What the search needs to know of a game."""

    weights: Weights

    @property
    def outlook(self) -> Outlook:
        """The costs that all the children of a position share."""

    def of(self, state: State) -> Graph:
        """The graph to use for a position, whose rules a move may have settled."""

    def value(self, state: State) -> int:
        """A position's fingerprint, stage and cost, as ``fingerprints`` packs them."""

    def settle(self, state: State) -> tuple[State, Moves]:
        """Make the safe moves."""

    def children(self, state: State, value: int) -> list[Child]:
        """The steps from a position, each with the value that it leads to if it is legal."""


def is_won(state: State) -> bool:
    """Whether a sole player has won, without working out the score."""
    return structure_of(state).ending.reason(position_of(state), variables_of(state)) is not None


class BestFirstSearch:
    """A search from one position, which can be stopped and taken up again.

    Each of ``dead_ends`` is true only of lost positions. ``room`` is the most bytes to hold.
    """

    def __init__(
        self,
        graph: Graph,
        start: State,
        *,
        dead_ends: Sequence[Callable[[State], bool]] = (),
        room: float = MOST_BYTES / 2,
    ) -> None:
        self._seen: set[int] = set()
        self._graph = graph
        self._dead_ends = dead_ends
        self._parents = [0]
        self._steps: list[Moves] = [()]
        self._states = {0: start}
        self._open: dict[int, list[int]] = {0: [_LAST]}
        beam = graph.weights.beam
        self._stages = _in_beams(self._open, beam) if beam else _in_rounds(self._open)
        self._credit = 0.0
        self._room = room
        # How many positions have had each bucket, come by each change, and had each cost.
        self._counts: tuple[dict[int, int], ...] = {}, {}, {}
        self._debts = array("d", [0])  # For each entry, the penalty that its children inherit.
        structure = structure_of(start)
        self._state_bytes = 600 + 16 * len(structure.specs) + 2 * len(structure.deck)

    @property
    def is_full(self) -> bool:
        """Whether it has run out of room."""
        return self._room < 0

    def run(
        self, budget: Budget, nodes: float = inf, until: Callable[[State], bool] | None = None
    ) -> Finding:
        """Search until the game is won, every position is tried, or a limit is reached.

        It also stops at a position of which ``until`` is true, and gives the line to that.
        """
        graph, seen, queues = self._graph, self._seen, self._open
        parents, steps, states = self._parents, self._steps, self._states
        weights, dead_ends = graph.weights, self._dead_ends
        crowding, repeat, plateau = weights.crowding, weights.repeat, weights.plateau
        step_cost, move_cost, inherit = weights.step, weights.move, weights.inherit
        (buckets, changes, levels), debts = self._counts, self._debts
        pause = budget.nodes + nodes
        while queues:
            if self._room < 0 or budget.nodes >= pause or not budget.spend():
                return "unknown", []
            entry = self._next()
            if not (state := follow_if_legal(states[parents[entry]], steps[entry])):
                continue
            graph = graph.of(state)
            state, safe = graph.settle(state)
            value = graph.value(state)
            if safe or not entry:
                if entry and value >> HASH_SHIFT in seen:
                    continue
                seen.add(value >> HASH_SHIFT)
                steps[entry] += safe
            if is_won(state):
                return "winnable", self._line(entry)
            if dead_ends and any(is_lost(state) for is_lost in dead_ends):
                continue
            states[entry] = state
            debt, fingerprint = debts[entry] + step_cost, value >> HASH_SHIFT
            outlook = graph.outlook(state)
            held = self._state_bytes
            for child, step in graph.children(state, value):
                if (key := child >> HASH_SHIFT) in seen:
                    continue
                seen.add(key)
                stage, penalty = child >> COST_BITS & STAGE, 0.0
                if crowding:
                    bucket = child >> BUCKET_SHIFT & BUCKET
                    buckets[bucket] = count = buckets.get(bucket, 0) + 1
                    penalty = crowding * sqrt(count - 1)
                if repeat:
                    # Fingerprints add up, so the same move on the same two piles is one change.
                    change = key - fingerprint + stage
                    changes[change] = count = changes.get(change, 0) + 1
                    penalty += repeat * sqrt(count - 1)
                if plateau:
                    level = child & _STAGE_AND_COST
                    levels[level] = count = levels.get(level, 0) + 1
                    penalty += plateau * sqrt(count - 1)
                debts.append(owed := debt + inherit * penalty + move_cost * len(step))
                # Among equal costs the newest comes first, which keeps to one line of play.
                cost = (child & COST) + int(penalty + owed) + outlook
                item = cost << _NUMBER_BITS | _LAST - len(parents)
                if queue := queues.get(stage):
                    heappush(queue, item)
                else:
                    queues[stage] = [item]
                parents.append(entry)
                steps.append(step)
                held += _ENTRY_BYTES + _MOVE_BYTES * len(step)
            self._room -= held
            if until and until(state):
                return "unknown", self._line(entry)
        return "unwinnable", []

    def line_to(self, state: State) -> list[Move]:
        """The moves that lead to a position that has been expanded."""
        return self._line(next(entry for entry, met in self._states.items() if met is state))

    def _line(self, entry: int) -> list[Move]:
        """The moves that lead to an entry."""
        steps = [self._steps[entry]]
        while entry:
            entry = self._parents[entry]
            steps.append(self._steps[entry])
        return [move for step in reversed(steps) for move in step]

    def _next(self) -> int:
        queues = self._open
        if self._credit >= 1:
            self._credit -= 1
            stage = min(zip(map(_first, queues.values()), queues, strict=True))[1]
        else:
            self._credit += self._graph.weights.greed
            stage = next(self._stages)
        item = heappop(queues[stage])
        if not queues[stage]:
            del queues[stage]
        return _LAST - (item & _LAST)


def _in_rounds(open_stages: Collection[int]) -> Iterator[int]:
    """Each stage once, again and again. A stage that opens meanwhile waits for the next round."""
    while True:
        yield from filter(open_stages.__contains__, sorted(open_stages, reverse=True))


def _in_beams(open_stages: Collection[int], beam: float) -> Iterator[int]:
    """Each stage many times, from the start of the game to its end; then again, with more.

    So the next stage chooses among many positions, and not from the first few to reach it.
    """
    for width in count(beam, beam):
        stage = STAGE + 1
        while later := [other for other in open_stages if other < stage]:
            stage = max(later)
            yield from takewhile(open_stages.__contains__, [stage] * ceil(width))


_first: Final = itemgetter(0)
