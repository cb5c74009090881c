"""Looking among the moves that show nothing new for the best way to see another card."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from heapq import heappop, heappush, nsmallest
from operator import itemgetter
from typing import Final, NamedTuple

from patience_rules.analysis.budget import Budget
from patience_rules.analysis.general.best_first import Graph, is_won
from patience_rules.analysis.general.cycling_stock import skippable_draws
from patience_rules.analysis.general.fingerprints import COST, HASH_SHIFT
from patience_rules.analysis.general.fitted import player_weights
from patience_rules.analysis.general.plain_rules import under
from patience_rules.analysis.general.search_graph import DEAL, follow_if_legal, graph_for
from patience_rules.analysis.hints.knowledge import Knowledge, shuffle_cost
from patience_rules.analysis.specialists.barred_stock import barred_stock
from patience_rules.analysis.specialists.word_graph import word_graph_for, word_rule
from patience_rules.engine.rules.building import CollectRuns, WholeRun
from patience_rules.engine.rules.conditions import EmptyPiles
from patience_rules.engine.rules.drawing import Draw, DrawByPass
from patience_rules.engine.rules.endings import EveryCardHome, GoalReached
from patience_rules.engine.rules.redealing import TurnBack
from patience_rules.engine.sides import Moves
from patience_rules.engine.snapshot import (
    engine_of,
    position_of,
    rules_of,
    structure_of,
    variables_of,
)
from patience_rules.game import State, state_at
from patience_rules.model.move import Move
from patience_rules.reasoning.safe_moves import safe_moves
from patience_rules.reasoning.traits import has_only

_MOST_LINES: Final = 200
_WAYS_TO_FILL: Final = 3
_DEAREST_MOVE: Final = 4
_BLANKS_ARE_SAFE: Final = {
    EveryCardHome,
    EmptyPiles,
    GoalReached,
    WholeRun,
    CollectRuns,
    Draw,
    DrawByPass,
    TurnBack,
}


class Line(NamedTuple):
    """Some moves, and where they lead in a stand-in."""

    cost: float
    moves: Moves
    end: State


def cheapest(count: int, lines: list[Line]) -> list[Line]:
    """So many of some lines, by their cost and then their length."""
    return nsmallest(count, lines, key=lambda line: (line.cost, len(line.moves)))


def playing_graph(world: Knowledge) -> Graph:
    """The graph that judges positions without regard to face-down cards."""
    rules = rules_of(world.state)
    if word_rule(rules.structure):
        return word_graph_for(rules)
    skip_draws = world.knows_stock()
    if (cycle := skippable_draws(rules.structure)) and not cycle.unlimited:
        # To plan the passes that are left pays only while there are cards to turn up.
        skip_draws &= not world.is_complete()
    return graph_for(rules, player_weights(rules.engine), True, skip_draws).of(world.state)


class _Node(NamedTuple):
    state: State
    moves: Moves
    depth: int
    first_news: int  # How many of the moves it takes to show a card; 0 if none does.


class LookAhead:
    """A best-first search that can be resumed.

    It stops at a deal that would show a card. Where a card turns up, it may go on as if that
    were blank, to see what else can be done; the line then ends with the first such card.

    Args:
        world: A stand-in.
        avoid: Positions that no card may be moved back to.
        shortest_first: Try the shortest lines first, and stop at every card that turns up. A step
            that sends a card home adds nothing to the length, and one that takes it back adds two.

    Attributes:
        wins: Lines that win.
        news: Lines whose last move shows a card.
    """

    def __init__(
        self, world: Knowledge, avoid: Collection[State] = (), *, shortest_first: bool = False
    ) -> None:
        self.wins: list[Moves] = []
        self.news: list[Line] = []
        self._start = start = world.state
        self._avoid = avoid
        self._graph = playing_graph(world)
        self._shortest_first = shortest_first
        self._goes_on = not shortest_first and has_only(structure_of(start), _BLANKS_ARE_SAFE)
        self._will_shuffle = world.will_shuffle()
        weights = self._graph.weights
        step, move = (0, 0) if self._will_shuffle else (weights.step, weights.move)
        # The solver's sets pay far more for a move or a repeat than suits a search this short.
        self.weights = weights._replace(
            step=step, move=min(move, _DEAREST_MOVE), repeat=min(weights.repeat, step)
        )
        # Each pile up to its highest unseen card. Nothing is shown while these stay as they are.
        self._hidden = {i: position_of(start)[i][: height + 1] for i, height in world.places()}
        specs = structure_of(start).specs
        self._sources: dict[str | None, int] = {specs[i].local: i for i in self._hidden}
        self._homes = [spec.index for spec in specs if spec.home]
        self._home_names = {specs[index].local for index in self._homes}
        self._is_lost = barred_stock(start, Budget())
        value = self._graph.value(start)
        self._best = Line(value & COST, (), start)  # The best that shows nothing.
        self._quiet: list[tuple[float, Moves]] = []
        self._seen = {value >> HASH_SHIFT}
        self._changes: dict[int, int] = {}  # How often each change to the piles has been met.
        # Each rank, number and value; then a node, and any step that is still to be made from it.
        self._queue: list[tuple[float, int, int, _Node, Moves]] = []
        self._expand(_Node(start, (), 0, 0), value)

    def run(self, budget: Budget, *, enough: float = math.inf) -> None:
        """Search until the budget is spent, or there are enough lines that show a card."""
        while self._queue and not self.wins and len(self.news) < enough and budget.spend():
            _, _, value, parent, step = heappop(self._queue)
            if node := self._step(parent, step, value & COST) if step else parent:
                self._expand(node, value)
        for choice in range(_WAYS_TO_FILL):
            self._fill_and_deal(choice)

    def is_exhausted(self) -> bool:
        """Whether every line has been tried."""
        return not self._queue

    def prefer_progress(self) -> None:
        """Stop trying the shortest lines first."""
        self._shortest_first = False
        self._queue = sorted((entry[2] & COST, *entry[1:]) for entry in self._queue)

    def best_news(self) -> Iterator[Moves]:
        """The lines that show a card, the best first, less the moves that can wait for it."""
        best = cheapest(_MOST_LINES, self.news)
        return map(self.pared, dict.fromkeys(line.moves for line in best))

    def improvements(self, recent: list[State]) -> Iterator[Moves]:
        """The lines to a position that is better than any recent one, the best first."""
        states = (under(engine_of(self._start), state) for state in recent)
        record = min(self._graph.of(state).value(state) & COST for state in states)
        best = nsmallest(_MOST_LINES, self._quiet, key=lambda line: (line[0], len(line[1])))
        return (moves for cost, moves in best if cost < record)

    def _expand(self, node: _Node, value: int) -> None:
        step_cost, move_cost = self._cost_so_far(node), self.weights.move
        upset = (shuffle_cost(node.state) or 0) if self._will_shuffle else 0
        for child, step in self._graph.of(node.state).children(node.state, value):
            cost, is_deal = child & COST, step[-1].kind == "deal"
            if child >> HASH_SHIFT in self._seen or (is_deal and node.first_news):
                continue
            self._seen.add(child >> HASH_SHIFT)
            # Most steps are made only when their turn comes. These might never have one.
            is_due = is_deal or self._shortest_first or not node.depth or self._uncovers(node, step)
            made = self._step(node, step, cost, (value & COST) + upset) if is_due else node
            if not made:
                continue
            if self._shortest_first:
                rank: float = self._length(made)
            else:
                rank = cost + step_cost + move_cost * len(step) + upset
                if self.weights.repeat:
                    rank += self._staleness(value, child)
            # Before a shuffle long lines pay, so among equals the newest comes first.
            number = -len(self._seen) if upset else len(self._seen)
            heappush(self._queue, (rank, number, child, made, () if is_due else step))

    def _cost_so_far(self, node: _Node) -> float:
        """What a line costs for its length, with one step more but not that step's moves."""
        return self.weights.step * (node.depth + 1) + self.weights.move * len(node.moves)

    def _staleness(self, parent: int, child: int) -> float:
        """A penalty that keeps one harmless move from being tried in every line."""
        change = (child >> HASH_SHIFT) - (parent >> HASH_SHIFT)
        self._changes[change] = count = self._changes.get(change, 0) + 1
        return self.weights.repeat * math.sqrt(count - 1)

    def _length(self, node: _Node) -> int:
        position = position_of(node.state)
        return node.depth - sum([len(position[index]) for index in self._homes])

    def _uncovers(self, node: _Node, step: Moves) -> bool:
        """Whether a step would be the line's first to take the last card off an unseen one."""
        if node.first_news or (index := self._sources.get(source := step[0].source)) is None:
            return False
        taken = sum([move.count for move in step if move.source == source])
        return len(position_of(node.state)[index]) - taken == len(self._hidden[index])

    def _step(self, node: _Node, step: Moves, cost: float, before: float = 0) -> _Node | None:
        """Make a step and file its line. Return where it leads, if the search may go on there.

        A deal of unseen cards is judged by the cost ``before`` it: where they fall is luck.
        """
        if not (after := follow_if_legal(node.state, step, self._avoid)):
            return None
        moves, first_news = node.moves + step, node.first_news
        if is_won(after) and not first_news:
            self.wins.append(moves)
            return None
        if self._is_lost and self._is_lost(after) and not self._is_lost(node.state):
            return None
        if self._takes_back_safe_card(step[-1], after):
            return None
        if (shows := self.shows_a_card(after)) and step[-1].kind == "deal":
            cost = before + self.weights.chance
        judged = cost + self._cost_so_far(node) + self.weights.move * len(step)
        if first_news := first_news or shows * len(moves):
            self.news.append(Line(judged, moves[:first_news], after))
        else:
            self._quiet.append((cost, moves))
            self._best = min(self._best, Line(judged, moves, after), key=itemgetter(0))
        if shows:
            if not self._goes_on or step[-1].kind == "deal":
                return None
            if self.shows_a_card(after := self._blanked(after)):
                return None
        return _Node(after, moves, node.depth + 1, first_news)

    def _takes_back_safe_card(self, move: Move, after: State) -> bool:
        """Whether a move takes from home a card that the next hint would send straight back."""
        if move.source not in self._home_names:
            return False
        return any(safe.source == move.target for safe in safe_moves(after))

    def _blanked(self, state: State) -> State:
        """The position with the cards that have just turned up face down again."""
        piles = list(position_of(state))
        for index, cards in self._hidden.items():
            if len(piles[index]) == len(cards) and piles[index][:-1] == cards[:-1]:
                piles[index] = cards
        return state_at(rules_of(state), tuple(piles), variables_of(state))

    def pared(self, moves: Moves) -> Moves:
        """A line that turns up a card, less the moves on other piles if they can wait for it."""
        if any(move.kind == "deal" for move in moves):
            return moves
        needed, later, piles = [moves[-1]], list[Move](), {moves[-1].source, moves[-1].target}
        for move in reversed(moves[:-1]):
            if move.source in piles or move.target in piles:
                needed.insert(0, move)
                piles |= {move.source, move.target}
            else:
                later.insert(0, move)
        state = follow_if_legal(self._start, needed, self._avoid)
        if state and self.shows_a_card(state) and follow_if_legal(state, later):
            return tuple(needed)
        return moves

    def shows_a_card(self, state: State) -> bool:
        """Whether an unseen card has moved or turned up on the way to a position."""
        position = position_of(state)
        for index, cards in self._hidden.items():
            if not position[index].startswith(cards):
                return True
        return self._will_shuffle and state.seed != self._start.seed

    def _fill_and_deal(self, choice: int) -> None:
        """Where spaces bar the deal, fill them cheaply, which no search would try.

        The cheapest way may undo the last moves, so a ``choice`` above 0 takes a dearer one.
        """
        deal, (cost, line, state) = structure_of(self._start).sides[0].deal, self._best

        def spaces(state: State) -> int:
            return sum(not position_of(state)[spec.index] for spec in deal.targets) if deal else 0

        while (refusal := state.why_not(DEAL)) and refusal.code == "gap":
            graph = self._graph.of(state)
            children = graph.children(state, graph.value(state))
            filling = [
                Line(child & COST, step, end)
                for child, step in children
                if (end := follow_if_legal(state, step, self._avoid))
                and spaces(end) < spaces(state)
            ]
            if not filling:
                return
            cost, step, state = nsmallest(choice + 1, filling, key=itemgetter(0))[-1]
            line += step
        if (
            state is not self._best.end
            and not refusal
            and self.shows_a_card(dealt := state.play(DEAL))
        ):
            cost += self.weights.chance
            self.news.append(Line(cost, (*line, DEAL), dealt))
