"""Looking for wins with the shortcuts of a plainer game.

One unusual rule can switch off every shortcut, and a function makes moves slow to list. But a
game is mostly like the one without that rule. So steps are listed and judged in the plainer game,
and made in the true one, which may refuse them. This graph may miss moves: it proves no loss.
"""

from __future__ import annotations

from patience_rules.analysis.general.plain_rules import plain_state
from patience_rules.analysis.general.search_graph import Child, SearchGraph, follow_if_legal
from patience_rules.engine.sides import Moves
from patience_rules.engine.snapshot import Snapshot
from patience_rules.game import State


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

    def settle(self, state: State) -> tuple[State, Moves]:
        """Make the moves that are safe in the plain game, if the true one allows them."""
        _, moves = self._graph.settle(self._plain(state))
        settled = follow_if_legal(state, moves)
        return (settled, moves) if settled else (state, ())

    def children(self, state: State, value: int) -> list[Child]:
        """The steps from a position, of which some may be illegal."""
        return self._graph.children(self._plain(state), value)
