"""Making plans, and keeping to them: planning afresh after each move would dither.

A plan ends in a win, in seeing a new card, in one of a limited number of deals, or in a position
better than any since the last of those. None can recur for ever, so following plans always comes
to an end. Plans are made on a stand-in for the position, and kept under the player's view of it,
so they are fair.
"""

from __future__ import annotations

import math
from collections import OrderedDict
from collections.abc import Callable
from itertools import accumulate
from typing import Final, NamedTuple

from patience_rules.analysis.budget import Budget
from patience_rules.analysis.general.best_first import is_won
from patience_rules.analysis.general.plain_rules import plain_state
from patience_rules.analysis.general.search_graph import follow_if_legal
from patience_rules.analysis.hints.candidates import calls_coarse_word, candidates
from patience_rules.analysis.hints.effort import Effort
from patience_rules.analysis.hints.knowledge import Knowledge, View
from patience_rules.analysis.hints.stock_prospects import endless_stock
from patience_rules.analysis.hints.trail import Trail
from patience_rules.engine.sides import Moves
from patience_rules.game import State
from patience_rules.memo import remember

_IDLE_SHUFFLES: Final = 20
# Positions with a plan. Each adds some microseconds to every full collection of garbage.
_MOST_PLANS: Final = 3000


class Plan(NamedTuple):
    """The moves that are still to be made, and whether they are known to win."""

    moves: Moves
    proved: bool = False
    hoped: Moves = ()  # What might follow once the last move has shown a card.


class _Kept(NamedTuple):
    plan: Plan
    done: int  # How many of its moves are made.
    worth: float  # The scale of the effort that made it; infinite for a proof.


class Adviser:
    """The plans made so far in one game, with or without peeking."""

    def __init__(self) -> None:
        self._plans: OrderedDict[View, _Kept] = OrderedDict()
        # Where a plan ends with every card known: how many searches for a win have failed so far.
        self._failures: dict[View, int] = {}

    def plan(
        self, trail: Trail, effort: Effort, promise: Callable[[], Moves] = tuple
    ) -> Plan | None:
        """The plan to follow from the end of a trail.

        A win may lead back through earlier positions only if ``promise`` gives a line.
        """
        now = trail.now
        if is_won(now.state) or _shuffles_in_vain(trail):
            return None
        view = now.view()
        if (kept := self._plans.get(view)) and kept.worth >= effort.scale:
            moves = kept.plan.moves[kept.done :]
            if _is_fresh(trail, moves[:1]) or _only_draws_again(trail, moves[:1]):
                return kept.plan._replace(moves=moves)
        failures = self._failures.get(view, 0)
        if not (found := _new_plan(trail, effort, failures, promise)):
            return None
        plan, line = found
        worth = math.inf
        if not plan.proved:
            worth = 0 if effort.is_spent() else effort.scale
        while len(self._plans) > _MOST_PLANS:
            self._plans.popitem(last=False)
        for done, knowledge in enumerate(line[:-1]):
            # A plan gives way only to a better one, so that two never send the player in a circle.
            older = self._plans.get(view := knowledge.view())
            if not older or worth > older.worth:
                self._plans[view] = _Kept(plan, done, worth)
        if worth >= 1 and not plan.proved and now.is_complete():
            remember(self._failures, line[-1].view(), failures + 1)
        return plan


def _new_plan(
    trail: Trail, effort: Effort, failures: int, promise: Callable[[], Moves]
) -> tuple[Plan, list[Knowledge]] | None:
    """The first line that will do, and what is known before and after each of its moves."""
    world, second_best = trail.now.stand_in(), None
    for moves in filter(None, candidates(world, trail, effort, failures)):
        line = world.until_news(moves)
        sure, hoped = moves[: len(line) - 1], moves[len(line) - 1 :]
        if calls_coarse_word(line, sure):
            continue
        certain = world.is_complete() or not line[-1].is_news_since(world)
        plan = Plan(sure, certain and is_won(line[-1].state), hoped)
        foreseen = sure if certain else sure[:-1]
        if _is_fresh(trail, foreseen) or (plan.proved and promise()):
            return plan, line
        if _only_draws_again(trail, foreseen):
            if trail.has_repeated():
                return plan, line
            second_best = second_best or (plan, line)
    return second_best


def play_out(start: State, budget: Budget, effort: float = 1) -> State | None:
    """Where following fair hints ends; None if the budget runs out first."""
    trail = follow_hints(start, budget, effort)
    return trail.now.state if trail else None


def follow_hints(start: State, budget: Budget, effort: float = 1) -> Trail | None:
    """The same, with the moves."""
    adviser, trail, limits = Adviser(), Trail(start, peek=False), Effort(budget, effort)
    while not is_won(trail.now.state):
        plan = adviser.plan(trail, limits)
        if limits.is_spent() and not (plan and plan.proved):
            return None
        if not plan:
            break
        trail.play(plan.moves[0])
    return trail


def _is_fresh(trail: Trail, moves: Moves) -> bool:
    """Whether some moves keep clear of earlier positions."""
    # Not State.play, since a position with unknown cards has a play() of its own.
    _, *reached = accumulate(moves, lambda state, move: state.play(move), initial=trail.now.state)
    return len(set(reached) - trail.visited) == len(moves)


def _only_draws_again(trail: Trail, moves: Moves) -> bool:
    """Whether some moves go round the stock again, for a card that the player has passed by."""
    state = trail.now.state
    may_repeat = trail.has_repeated() or bool(endless_stock(plain_state(state)))
    return may_repeat and follow_if_legal(state, moves, avoid=trail.visited) is not None


def _shuffles_in_vain(trail: Trail) -> bool:
    """Whether endless shuffles, which never repeat a position, have stopped paying."""
    state = trail.now.state
    if state.seed is None or state.redeals_left() is not None:
        return False
    scores = [earlier.score() for earlier in trail.states]
    return len({s.seed for s in trail.states[scores.index(max(scores)) :]}) > _IDLE_SHUFFLES
