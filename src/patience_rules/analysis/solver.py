"""Can this position be won?"""

from __future__ import annotations

import time
from typing import Final

import attrs

from patience_rules.analysis.anagrams import Anagrams
from patience_rules.analysis.budget import Budget, Cancel, sole_state
from patience_rules.analysis.deadlock import deadlocks_of
from patience_rules.analysis.detours import cut_detours
from patience_rules.analysis.peeling import Peeling, peeled_home
from patience_rules.analysis.scoring import style
from patience_rules.analysis.search import Finding, Graph, Search, Verdict, is_won
from patience_rules.analysis.space import Space, space_for
from patience_rules.analysis.spelling import has_shelf, word_rule, word_space_for
from patience_rules.analysis.sweep import Sweep, can_sweep
from patience_rules.analysis.weights import BLIND, SEEING
from patience_rules.engine.move import Move
from patience_rules.engine.state import State

DEFAULT_SECONDS: Final = 10.0
_GRACE: Final = 0.05  # Seconds past the deadline in which a late win may still be tidied.


@attrs.frozen
class Solution:
    """What :func:`solve` found.

    Attributes:
        verdict: ``"winnable"``, ``"unwinnable"`` or ``"unknown"``.
        moves: A winning line, if it is winnable.
        nodes: The work done, in the units of ``nodes=``.
        seconds: The time taken. It plays no part in comparing solutions.
    """

    verdict: Verdict
    moves: tuple[Move, ...] = ()
    nodes: int = 0
    seconds: float = attrs.field(default=0.0, eq=False)


def solve(
    state: State,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    cancel: Cancel | None = None,
) -> Solution:
    """Search for a win, with every card known.

    ``"unwinnable"`` is said only after an exhaustive search. The search stops, with
    ``"unknown"``, at the first limit that it meets, and before it holds 1 GB.

    Args:
        state: A position of a one-player game.
        seconds: The most time to take; ten seconds if ``nodes`` is not given either.
        nodes: The most positions to expand. With this limit alone, every run of one release
            gives the same answer.
        cancel: A :class:`threading.Event` that another thread may set to stop the search.

    Raises:
        PatienceError: If the game has two players, or a limit is not a number.

    Example:
        >>> from patience_rules import get_game
        >>> state = get_game("freecell").deal(1)
        >>> solution = solve(state, nodes=50_000)
        >>> for move in solution.moves:
        ...     state = state.play(move)
        >>> solution.verdict, state.is_won
        ('winnable', True)
    """
    sole_state(state)
    budget = Budget(
        DEFAULT_SECONDS if seconds is None and nodes is None else seconds, nodes, cancel
    )
    verdict, moves = find_win(state, budget)
    if moves:
        budget.deadline += _GRACE
        moves = cut_detours(state, moves, budget.is_over)
    return Solution(verdict, tuple(moves), budget.nodes, time.monotonic() - budget.began)


def find_win(state: State, budget: Budget) -> Finding:
    """Run the search that suits the rules."""
    if is_won(state):
        return "winnable", []
    if home := peeled_home(state):
        return (Sweep if can_sweep(state, home) else Peeling)(state, home).run(budget)
    if word_rule(state._referee.layout):
        if (anagrams := anagrams_of(state)) and (line := anagrams.run(budget)):
            return "winnable", line
        verdict, moves = Search(playing_graph(state, stock_known=True), state).run(budget)
        if verdict != "unwinnable":  # That graph leaves moves out.
            return verdict, moves
    deadlocks = deadlocks_of(state, budget)
    is_dead = deadlocks.is_dead if deadlocks else None
    return Search(exhaustive_space(state), state, is_dead=is_dead).run(budget)


def anagrams_of(state: State) -> Anagrams | None:
    """The search by whole words, if the rules suit it."""
    speller = word_rule(state._referee.layout)
    if speller and not speller.rule.honour and has_shelf(state._referee.layout):
        return Anagrams(state, speller)
    return None


def exhaustive_space(state: State) -> Space:
    """The graph in which running out of positions proves a loss."""
    return space_for(state._referee, SEEING[style(state._referee)], False, True)


def playing_graph(state: State, *, stock_known: bool) -> Graph:
    """The graph that judges positions without regard to face-down cards."""
    referee = state._referee
    if word_rule(referee.layout):
        return word_space_for(referee, stock_known)
    return space_for(referee, BLIND[style(referee)], True, stock_known)
