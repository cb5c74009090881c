"""How hard one hint may think.

Searches are bounded by positions, so that a hint is the same on every machine. Clocks only cut
them short.
"""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from patience_rules.analysis.budget import Budget
from patience_rules.engine.sides import Moves
from patience_rules.game import State


class Effort:
    """Shares a budget out among a hint's searches.

    Args:
        budget: The caller's limits.
        scale: How many times the usual number of positions each search gets.
        backstop: Seconds of processor time, which a busy machine does not use up any sooner.
        began: The processor time from which those count.
    """

    def __init__(
        self, budget: Budget, scale: float = 1, backstop: float = math.inf, began: float = 0
    ) -> None:
        self.budget = budget
        self.scale = scale
        self._backstop = backstop
        self._began = began
        self._stop_at = self._look_at = math.inf
        self.was_cut_short = False  # Whether a clock or the caller has ended a search.
        # The solver's line with its usual effort, or no moves: a promise need not search again.
        self.solved: dict[State, Moves] = {}

    @contextmanager
    def part(self, nodes: float, until: float = 1) -> Iterator[Budget]:
        """The budget of one search, which ends when a share of the hint's time has gone."""
        whole = self.budget
        most = min(math.ceil(nodes * self.scale), whole.most - whole.nodes)
        part = Budget(nodes=int(most), cancel=self)
        part.deadline = whole.began + until * (whole.deadline - whole.began)
        self._stop_at, self._look_at = self._began + until * self._backstop, -math.inf
        yield part
        whole.nodes += part.nodes
        self.was_cut_short |= part.is_over()

    def anew(self, stretch: float = 1) -> Effort:
        """The same effort, not yet cut short, with its backstop so many times as far off."""
        effort = Effort(self.budget, self.scale, self._backstop * stretch, self._began)
        effort.solved = self.solved
        return effort

    def is_set(self) -> bool:
        """Whether the search in hand must stop."""
        # The processor's clock is slow to read, and runs no faster than the one on the wall.
        if (now := time.monotonic()) >= self._look_at:
            self._look_at = now + self._stop_at - time.process_time()
        return now >= self._look_at or self.budget.is_over()

    def is_spent(self) -> bool:
        """Whether the caller's limits are reached."""
        return self.budget.is_over() or self.budget.nodes >= self.budget.most
