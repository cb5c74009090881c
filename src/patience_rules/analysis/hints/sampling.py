"""Asking the solver about guesses at the unseen cards.

Each guess is a numbered stand-in, so the result depends only on what the player has seen.
"""

from __future__ import annotations

from itertools import count
from typing import Final

from patience_rules.analysis.budget import Budget
from patience_rules.analysis.general.search_graph import follow_if_legal
from patience_rules.analysis.hints.effort import Effort
from patience_rules.analysis.hints.knowledge import Knowledge
from patience_rules.analysis.solver import find_win
from patience_rules.analysis.specialists.one_foundation import one_foundation
from patience_rules.analysis.specialists.pair_beam import pair_beam
from patience_rules.engine.sides import Moves

_NODES_A_GUESS: Final = 400
_SETTING_UP: Final = 120  # What it costs to start a search, in positions.
_DOOMED_GUESSES: Final = 3
_NODES_A_DOOM: Final = 60


def any_win(world: Knowledge, budget: Budget) -> Moves:
    """A line that wins for some guess. It finds ways on that are too long for a look ahead."""
    numbers = count(1)
    while budget.spend(_SETTING_UP):
        nodes = int(min(_NODES_A_GUESS, budget.most - budget.nodes))
        trial = Budget(nodes=nodes, cancel=budget.cancel)
        trial.deadline = budget.deadline
        _, moves = find_win(world.stand_in(next(numbers)).state, trial)
        budget.nodes += trial.nodes
        if moves:
            return tuple(moves)
    return ()


def is_doomed(world: Knowledge, line: Moves, effort: Effort) -> bool:
    """Whether a line is soon proved to lose under each of a few guesses.

    Only games whose cards do nothing but leave have a search that is quick enough to ask.
    """
    for number in range(_DOOMED_GUESSES):
        end = follow_if_legal((world.stand_in(number) if number else world).state, line)
        with effort.part(_NODES_A_DOOM) as budget:
            found = end and (one_foundation(end, budget) or pair_beam(end, budget))
        if not found or found[0] != "unwinnable":
            return False
    return True
