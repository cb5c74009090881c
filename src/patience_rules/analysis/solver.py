"""Can this position be won?"""

from __future__ import annotations

import time
from typing import Final

import attrs

from patience_rules.analysis.budget import Budget, Cancel, sole_state
from patience_rules.analysis.detours import cut_detours
from patience_rules.analysis.general.best_first import (
    BestFirstSearch,
    Finding,
    Verdict,
    is_won,
)
from patience_rules.analysis.general.fitted import solver_weights
from patience_rules.analysis.general.plain_rules import bare_rules, under
from patience_rules.analysis.general.search_graph import SearchGraph, graph_for
from patience_rules.analysis.general.turns import search_in_turns
from patience_rules.analysis.shortening import shorter_win
from patience_rules.analysis.specialists import DeadEnds, IsLost, Search
from patience_rules.analysis.specialists.barred_stock import barred_stock
from patience_rules.analysis.specialists.blocked_cards import blocked_cards
from patience_rules.analysis.specialists.column_deadlock import column_deadlock
from patience_rules.analysis.specialists.one_foundation import one_foundation
from patience_rules.analysis.specialists.outranking import outranking
from patience_rules.analysis.specialists.pair_beam import pair_beam
from patience_rules.analysis.specialists.stock_deadlock import stock_deadlock
from patience_rules.analysis.specialists.word_by_word import WordByWord
from patience_rules.analysis.specialists.word_graph import word_graph_for, word_rule
from patience_rules.engine.snapshot import rules_of, structure_of, unknown_of
from patience_rules.game import State
from patience_rules.internal import is_legal
from patience_rules.model.move import Move
from patience_rules.reasoning.assumptions import assumes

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
    shorten: bool = False,
) -> Solution:
    """Search for a win, with every card known, and with how each shuffle will fall.

    ``"unwinnable"`` is said only after an exhaustive search. The search stops, with
    ``"unknown"``, at the first limit that it meets, and before it holds 1 GB. A position with
    :ref:`cards that nobody has seen <unknown-cards>` is ``"unknown"`` at once.

    Args:
        state: A position of a one-player game.
        seconds: The most time to take; ten seconds if ``nodes`` is not given either.
        nodes: The most positions to expand. With this limit alone, every run of one release
            gives the same answer.
        cancel: A :class:`threading.Event` that another thread may set to stop the search.
        shorten: Once a win is found, spend what is left of the limits on a shorter one.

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
    verdict, moves = ("unknown", []) if unknown_of(state) else find_win(state, budget)
    if moves:
        budget.deadline += _GRACE
        moves = cut_detours(state, moves, budget.is_over)
        moves = shorter_win(state, moves, budget, find_win) if shorten else moves
    return Solution(verdict, tuple(moves), budget.nodes, time.monotonic() - budget.began)


def find_win(state: State, budget: Budget) -> Finding:
    """Run the search that suits the rules."""
    if is_won(state):
        return "winnable", []
    if finding := _by_specialist(state, budget) or _by_bare_rules(state, budget):
        return finding

    def dead_ends_of(start: State) -> list[IsLost]:
        return [test for specialist in DEAD_ENDS if (test := specialist(start, budget))]

    return search_in_turns(exhaustive_graph(state), state, budget, dead_ends_of)


def _by_specialist(state: State, budget: Budget) -> Finding | None:
    return next(filter(None, (search(state, budget) for search in SEARCHES)), None)


def _by_bare_rules(state: State, budget: Budget) -> Finding | None:
    """A specialist's win in a plainer game, if it wins the true one too."""
    if (bare := bare_rules(rules_of(state))) is rules_of(state):
        return None
    with budget.share(0.5) as part:
        _, moves = _by_specialist(under(bare.engine, state), part) or ("unknown", [])
    for count, move in enumerate(moves, 1):
        if not is_legal(state, move):
            break
        if is_won(state := state.play(move)):
            return "winnable", moves[:count]
    return None


@assumes()  # It claims only wins, and plays their moves.
def spell_out(state: State, budget: Budget) -> Finding | None:
    """Look for a win as a player of words would."""
    if speller := word_rule(structure_of(state)):
        if line := WordByWord(state, speller).run(budget):
            return "winnable", line
        verdict, moves = BestFirstSearch(word_graph_for(rules_of(state)), state).run(budget)
        if verdict != "unwinnable":  # That graph leaves moves out.
            return verdict, moves
    return None


SEARCHES: Final[tuple[Search, ...]] = (one_foundation, pair_beam, outranking, spell_out)
DEAD_ENDS: Final[tuple[DeadEnds, ...]] = (
    barred_stock,
    column_deadlock,
    stock_deadlock,
    blocked_cards,
)


def exhaustive_graph(state: State, *, skip_draws: bool = True) -> SearchGraph:
    """The graph in which running out of positions proves a loss."""
    rules = rules_of(state)
    return graph_for(rules, solver_weights(rules.engine)[0], False, skip_draws).of(state)
