"""Games in which a card goes when a higher one shows, and the stock covers all, as in Aces Up.

It is nearly always right to discard at once, but a card that is kept can outrank a later one. So
search a relaxed game: a discarded card leaves a ghost, which outranks as the card did whenever all
above it has gone, and is never in the way. There it costs nothing to discard at once, and what is
lost there is lost. If a win there needs a ghost, that card is made *exact*: it leaves no ghost, and
both keeping and discarding it are tried. Then the search starts again.

Each loss is kept as a nogood, which rules out most other tables without a search.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from heapq import heappop, heappush
from itertools import accumulate
from operator import or_
from typing import Final, TypeAlias

from patience_rules.analysis.budget import Budget
from patience_rules.analysis.general.best_first import Finding, is_won
from patience_rules.analysis.general.search_graph import DEAL
from patience_rules.analysis.specialists.outranking_nogoods import (
    AllColumns,
    Column,
    Nogood,
    Nogoods,
    layers,
    trace_bans,
)
from patience_rules.engine.rules.conditions import PileHeights
from patience_rules.engine.rules.discarding import DiscardOutranked
from patience_rules.engine.rules.drawing import Draw, draw_of
from patience_rules.engine.rules.endings import GoalReached
from patience_rules.engine.snapshot import position_of, rules_of, structure_of
from patience_rules.game import State
from patience_rules.memo import Memo
from patience_rules.model.codec import TURN_UP, codes
from patience_rules.model.conditions import NO_LIMIT
from patience_rules.model.move import Move
from patience_rules.reasoning.assumptions import assumes, table_face_up
from patience_rules.reasoning.traits import DiscardPile, has_only

# A source and a target, or None for a deal.
_Step: TypeAlias = tuple[int, int] | None

_UNDERSTOOD: Final = {
    DiscardOutranked,
    DiscardPile,
    Draw,
    GoalReached,
    PileHeights,
}
_MOST_CARDS: Final = 120
_MOST_HELD: Final = 150_000  # Tables and nogoods.
_HOME: Final = -1


class _OutOfBudgetError(Exception):
    """Leaves the searches within searches."""


def _discards_were_outranked(state: State) -> bool:
    """No card that nothing outranks has gone, to count towards the goal in another's place."""
    return all(
        action.higher[card]
        for action in structure_of(state).sides[0].actions
        if isinstance(action, DiscardOutranked)
        for card in position_of(state)[action.pile.index].translate(TURN_UP)
    )


@assumes(table_face_up, _discards_were_outranked)
def outranking(state: State, budget: Budget) -> Finding | None:
    """Search, if the rules are of this kind."""
    structure, masks = structure_of(state), rules_of(state).masks
    side, ending, size = structure.sides[0], structure.ending, len(structure.codec.cards)
    if not has_only(structure, _UNDERSTOOD) or len(side.actions) != 1 or side.gates:
        return None
    action, draw = side.actions[0], draw_of(side)
    if not (isinstance(action, DiscardOutranked) and draw and isinstance(ending, GoalReached)):
        return None
    columns = {spec.index for spec in draw.targets}
    if draw.count != 1 or draw.barred_by_gap or set(action.sources) != set(draw.targets):
        return None
    if len(structure.specs) != len(columns) + 2 or len(structure.deck) > _MOST_CARDS:
        return None
    for spec in draw.targets:
        index = spec.index
        if any(masks.on[index]) or len(codes(masks.into[index], size)) < size or spec.lifts:
            return None
        if side.fills[index] - {action.pile.index} != columns:
            return None
        if spec.capacity != NO_LIMIT or not spec.takes_transfers:
            return None
    # The goal must go by heights alone, and want every card gone that can go.
    can_go = sum(bool(action.higher[card]) for card in structure.codec.pack)
    bounds = ending.gate.bounds if isinstance(ending.gate, PileHeights) else ()
    if not any(piles == (action.pile.index,) and least >= can_go for piles, least, _ in bounds):
        return None
    try:
        return Outranking(state, action, draw, budget).run()
    except _OutOfBudgetError:
        return "unknown", []


class Outranking:
    """The search. Cards are numbered as they are dealt, and sets of them are bit masks.

    Each column stands on a floor, which is numbered after the cards and never moves.
    """

    def __init__(self, state: State, action: DiscardOutranked, draw: Draw, budget: Budget) -> None:
        self._state, self._budget = state, budget
        self._names = [spec.local for spec in (*draw.targets, action.pile)]
        piles = [position_of(state)[spec.index] for spec in draw.targets]
        cards = b"".join(piles) + position_of(state)[draw.stock][::-1].translate(TURN_UP)
        self._size = size = len(cards) + len(piles)
        self._higher = [
            sum(1 << n for n, other in enumerate(cards) if action.higher[card] >> other & 1)
            for card in cards
        ] + [0] * len(piles)
        self._lower = [
            sum(1 << n for n in range(size) if self._higher[n] >> card & 1) for card in range(size)
        ]
        numbers = iter(range(len(cards)))
        self._start = [
            [floor, *(next(numbers) for _ in pile)] for floor, pile in enumerate(piles, len(cards))
        ]
        stock = list(numbers)
        # An empty row comes first, for the play before any deal.
        self._rows = [[], *(stock[n : n + len(piles)] for n in range(0, len(stock), len(piles)))]
        leaders: Memo[int, list[int]] = Memo(self._leaders)
        self._nogoods = [Nogoods(size, leaders) for _ in self._rows]
        self._exact = self._held = 0
        self._line: list[tuple[_Step, AllColumns]] = []

    def run(self) -> Finding | None:
        """The verdict; or None if the columns can be cleared, but the goal asks for more."""
        start = tuple(map(_stacked, self._start))
        while not self._refute(0, start):
            moves, needed = self._replay()
            if not needed:
                states = accumulate(moves, State.play, initial=self._state)
                end = next((n for n, state in enumerate(states) if is_won(state)), None)
                return None if end is None else ("winnable", moves[:end])
            self._exact |= needed
            self._line.clear()
        return "unwinnable", []

    def _refute(self, row: int, table: AllColumns) -> Nogood | None:
        """Why a table that awaits a row is lost. If it is won, add to the line, last step first."""
        if row == len(self._rows):
            left = [(n, c) for column in table for n, (c, _, _) in enumerate(layers(column))]
            return next(({card: 0} for _, card in sorted(left) if self._higher[card]), None)
        if known := self._nogoods[row].find(table):
            return known
        size, higher = self._size, self._higher
        columns = list(map(self._tagged, table))
        for place, card in enumerate(self._rows[row]):
            columns[place] = card, 0, columns[place]
        first = self._settle(columns)
        came_by: dict[AllColumns, tuple[AllColumns, _Step]] = {first: ((), None)}
        waiting, blockers, won = [(self._cost(first), 0, first, False)], set[int](), False
        bans = defaultdict[int, int](int)  # For some tags, what must not lie in their places.
        while waiting and not won:
            cost, order, here, expanded = heappop(waiting)
            if not expanded:
                if self._held > _MOST_HELD or not self._budget.spend():
                    raise _OutOfBudgetError
                shown = _shown(here)
                for card, _, _ in here:
                    blockers.add(card)
                    if not higher[card] & shown:
                        bans[shown >> size] |= higher[card]
                for step, after in self._moves(here, shown):
                    if after not in came_by:
                        self._held += 1
                        came_by[after] = here, step
                        heappush(waiting, (self._cost(after), len(came_by), after, False))
                heappush(waiting, (cost, order, here, True))
            elif nogood := self._refute(row + 1, here):
                blockers.update(nogood)
                trace_bans(here, nogood, bans, size)
            else:
                won = True
        self._held -= len(came_by) - 1
        if not won:
            self._held += 1
            return self._nogoods[row].add(table, blockers, bans)
        while here:
            self._line.append((came_by[here][1], here))
            here = came_by[here][0]
        return None

    def _tagged(self, column: Column) -> Column:
        """Lay a tag on each card. It moves as a ghost would, and so shows where one would tell."""
        card, ghosts, rest = column
        tag = 1 << self._size
        return card, ghosts % tag | tag << card, rest and self._tagged(rest)

    def _moves(self, table: AllColumns, shown: int) -> Iterator[tuple[_Step, AllColumns]]:
        """Discards of exact cards, and moves to spaces. Ghosts in the way must have gone first."""
        spaces = [(place, column[0]) for place, column in enumerate(table) if not column[2]]
        for source, (card, _, rest) in enumerate(table):
            if rest and (spaces or self._higher[card] & shown):
                left = [*table[:source], rest, *table[source + 1 :]]
                if self._higher[card] & shown:
                    yield (source, _HOME), self._settle(left.copy())
                for target, floor in spaces:
                    moved = left.copy()
                    moved[target] = card, 0, (floor, 0, None)
                    yield (source, target), self._settle(moved)

    def _settle(self, columns: list[Column]) -> AllColumns:
        """Make every discard that leaves a ghost. A ghost that shows could move to any space."""
        higher, exact, tops, ghosts, again = self._higher, self._exact, 0, 0, True
        for card, above, _ in columns:
            tops, ghosts = tops | 1 << card, ghosts | above
        while again:
            again = False
            for place, (card, above, rest) in enumerate(columns):
                if rest and higher[card] & (tops | ghosts) and not exact >> card & 1:
                    columns[place] = rest[0], rest[1] | above | 1 << card, rest[2]
                    tops, ghosts, again = tops | 1 << rest[0], ghosts | rest[1] | 1 << card, True
        return tuple([column if column[2] else (column[0], ghosts, None) for column in columns])

    def _cost(self, table: AllColumns) -> int:
        """Prefer few cards, and nothing under a card that never goes."""
        cost = 0
        for card, _, rest in table:
            while rest:
                cost += 4 if rest[2] and not self._higher[card] else 1
                card, _, rest = rest  # noqa: PLW2901
        return cost

    def _leaders(self, ghosts: int) -> list[int]:
        """A few of some ghosts that outrank as much as all of them do."""
        leaders, outranked = [], 0
        for card in sorted(codes(ghosts, self._size), key=lambda c: -self._lower[c].bit_count()):
            if self._lower[card] & ~outranked:
                leaders.append(card)
                outranked |= self._lower[card]
        return leaders

    def _replay(self) -> tuple[list[Move], int]:
        """Follow the line without ghosts: its moves, and the ghosts that it first fails without."""
        piles, rows = [*map(list.copy, self._start), []], iter(self._rows)
        moves: list[Move] = []
        shown = 0

        def can_go(source: int) -> bool:
            return any(self._higher[piles[source][-1]] >> pile[-1] & 1 for pile in piles[:_HOME])

        def move(source: int, target: int) -> None:
            piles[target].append(piles[source].pop())
            moves.append(Move(self._names[source], self._names[target]))

        for step, table in reversed(self._line):
            if not step:
                moves += [DEAL] if (row := next(rows)) else []
                for pile, card in zip(piles, row, strict=False):
                    pile.append(card)
            elif step[1] != _HOME or can_go(step[0]):
                move(*step)
            else:
                return moves, shown & self._higher[piles[step[0]][-1]]
            shown = _shown(table) & ~sum(1 << column[0] for column in table)
            while late := [n for n, column in enumerate(table) if piles[n][-1] != column[0]]:
                if (source := next(filter(can_go, late), None)) is None:
                    return moves, shown & reduce(or_, [self._higher[piles[n][-1]] for n in late])
                move(source, _HOME)
        return moves, 0


def _stacked(cards: list[int]) -> Column:
    return cards[-1], 0, _stacked(cards[:-1]) if cards[1:] else None


def _shown(table: AllColumns) -> int:
    """The top cards, and the ghosts and tags on them."""
    shown = 0
    for card, ghosts, _ in table:
        shown |= ghosts | 1 << card
    return shown
