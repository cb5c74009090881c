"""Spotting a stock that cannot be played out, in games like Klondike.

This relaxed game keeps the real stock and the real order of the face-down cards. It forgets only
where cards lie once they have left those places. Such a *loose* card is at home or in a run, and
any card may come loose if there is then some way to lay them all out. That is nearly as strict as
the real game, with fewer positions, each of which is one integer.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import combinations, pairwise, product
from typing import Final, TypeAlias

from patience_rules.analysis.budget import Budget
from patience_rules.analysis.general.cycling_stock import CyclingStock, skippable_draws
from patience_rules.analysis.specialists import IsLost
from patience_rules.analysis.specialists.column_deadlock import Deadlocks, deadlocks
from patience_rules.engine.snapshot import position_of, structure_of, variables_of
from patience_rules.game import State
from patience_rules.memo import Memo, remember
from patience_rules.model.codec import codes
from patience_rules.reasoning.assumptions import assumes, every_card_present

# The ways to lay out the ranks so far. Each gives the last rank's cards that are not at home, and
# for each chain how many of them need a card to lie on.
_Ways: TypeAlias = frozenset[tuple[int, tuple[int, ...]]]
_Moves: TypeAlias = list[tuple[int, int]]

_BATCH: Final = 256
_NODES_A_BATCH: Final = 32
_MOST_KEPT: Final = 500_000


class _TurnOverError(Exception):
    """Leaves a search. The losses that it has found are kept."""


# Besides what ``deadlocks`` assumes. A missing card would count as loose, and need a place.
@assumes(every_card_present)
def stock_deadlock(
    start: State, budget: Budget, *, earned: int = 20, turn: int = 10_000
) -> IsLost | None:
    """The test, if all cards outside the columns and foundations are in a stock that cycles.

    The relaxed search has ``earned`` positions for each real one, and saves up for a long ``turn``.
    """
    structure = structure_of(start)
    cycle = skippable_draws(structure)
    # Where the draw changes with the pass, fewer redeals might be better.
    if not (cycle and len(cycle.counts) == 1 and (columns := deadlocks(start, budget))):
        return None
    others = {spec.index for spec in structure.specs if not spec.home} - {
        cycle.stock,
        cycle.waste.index,
    }
    if len(others) != len(columns.stacks) or len(set(map(len, columns.chains))) > 1:
        return None
    size = len(columns.previous)
    # Ranks are laid out from the lowest up, so each must go home on the one before.
    ranks = [codes(sum(sets), size) for sets in zip(*columns.chains, strict=True)]
    for lower, rank in pairwise([[], *ranks]):
        if not {*map(columns.previous.get, rank)} <= {None, *lower}:
            return None
    relaxed = StockDeadlocks(start, columns, CyclingStock(cycle, structure, 0, 0), budget)
    return partial(relaxed.is_lost, earned, turn)


class StockDeadlocks:
    """The relaxed game.

    A position has a bit for each card that is loose, then one for each that is a column's head
    (its first face-up card), then the number of columns with no head. A *time* packs the redeals
    left and the size of the waste.
    """

    def __init__(self, start: State, columns: Deadlocks, stock: CyclingStock, budget: Budget):
        self._columns, self._stock, self._budget = columns, stock, budget
        self._size = size = len(columns.previous)
        self._order = stock.read(position_of(start))[0]
        self._in_stock = _mask(self._order)
        self._unstacked = (1 << size) - 1 - _mask(b"".join(columns.stacks))
        self._limited = bool(variables_of(start).redeals)
        self._parts = [
            [self._part(stack, height) for height in range(len(stack) + 1)]
            for stack in columns.stacks
        ]
        self._goal = (1 << size) - 1 | len(self._parts) << 2 * size
        self._tables = Layouts(columns, self._goal.bit_length()).tables
        self._column_moves: Memo[int, _Moves] = Memo(self._from_columns, 2**13)
        self._stock_moves: Memo[tuple[int, int], tuple[_Moves, int]] = Memo(self._from_stock, 2**14)
        # For each position, a bit for each time at which it is known to be lost, or won.
        self._lost: dict[int, int] = {}
        self._won: dict[int, int] = {}
        self._credit = 0

    def is_lost(self, earned: int, turn: int, state: State) -> bool:
        """Whether a position is shown to be lost, with the work that has been earned so far."""
        cards, drawn = self._stock.read(position_of(state))
        heights = self._columns.heights(position_of(state))
        here = sum(map(list.__getitem__, self._parts, heights)) + self._unstacked - _mask(cards)
        # No card needs more than one redeal.
        redeals = min(*variables_of(state).redeals, len(cards)) if self._limited else 0
        time = redeals * (len(self._order) + 1) + drawn
        self._credit += earned
        if self._lost.get(here, 0) >> time & 1:
            return True
        try:
            return self._credit >= turn and not self._wins(here, time)
        except _TurnOverError:
            return False

    def _wins(self, here: int, time: int) -> bool:
        if here == self._goal or self._won.get(here, 0) >> time & 1:
            return True
        self._credit -= 1
        ends_batch = self._credit % _BATCH == 0
        if ends_batch and not (self._credit and self._budget.spend(_NODES_A_BATCH)):
            raise _TurnOverError
        lost, ((low, lay_low), (mid, lay_mid), (high, lay_high)) = self._lost, self._tables
        for lift, change in self._column_moves[here & ~self._in_stock]:
            if not lost.get(here + change, 0) >> time & 1:
                x = here + lift  # The card beneath is of no use until the head has gone.
                fits = lay_high[x & high | lay_mid[x & mid | lay_low[x & low]]]
                if fits and self._wins(here + change, time):
                    return self._note_win(here, time)
        plays, no_better = self._stock_moves[here & self._in_stock, time]
        for card, then in plays:
            if not lost.get(x := here + card, 0) >> then & 1:
                fits = lay_high[x & high | lay_mid[x & mid | lay_low[x & low]]]
                if fits and self._wins(x, then):
                    return self._note_win(here, time)
        remember(lost, here, lost.get(here, 0) | no_better, _MOST_KEPT)
        return False

    def _note_win(self, here: int, time: int) -> bool:
        remember(self._won, here, self._won.get(here, 0) | 1 << time, _MOST_KEPT // 8)
        return True

    def _part(self, stack: bytes, height: int) -> int:
        """A column's share of a position. A King at the bottom is as good as one in a space."""
        if not height or (height == 1 and any(c[-1] >> stack[0] & 1 for c in self._columns.chains)):
            return _mask(stack) | 1 << 2 * self._size
        return _mask(stack[height:]) | 1 << self._size + stack[height - 1]

    def _from_columns(self, here: int) -> _Moves:
        """For each head, what its leaving adds: before the card beneath is turned up, and after."""
        stacks, moves = self._columns.stacks, []
        heights = [sum(not here >> card & 1 for card in stack) for stack in stacks]
        for n, (stack, parts, height) in enumerate(zip(stacks, self._parts, heights, strict=True)):
            if height and self._columns.alive[(*heights[:n], height - 1, *heights[n + 1 :])]:
                head = 1 << stack[height - 1]
                moves.append((head - (head << self._size), parts[height - 1] - parts[height]))
        return moves[::-1]

    def _from_stock(self, key: tuple[int, int]) -> tuple[_Moves, int]:
        """Each card that can be drawn, with the time after it; and the times that this dominates.

        Those are the times that drawing leads to, and the same with fewer redeals.
        """
        cards = [card for card in self._order if not key[0] >> card & 1]
        redeals, drawn = divmod(key[1], width := len(self._order) + 1)
        moves, reached = [], [(redeals, drawn), (redeals - self._limited, 0)]
        for place, _, turned in self._stock.stops[len(cards), drawn, 0]:
            if (left := redeals - turned * self._limited) >= 0:
                moves.append((1 << cards[place], left * width + place))
                reached.append((left, place + 1))
        return moves, _mask({n * width + place for left, place in reached for n in range(left + 1)})


class Layouts:
    """Whether a position's loose cards can all be laid out.

    This is an automaton that reads the ranks from the lowest up. A loose card must be in a run if
    the one before it is not at home, or if it is needed to hold a lower one.

    Attributes:
        tables: For each third of the ranks, its bits of a position and a table. The key is those
            bits with the last table's answer, which lies above ``shift``. The third answer is
            whether the cards fit.
    """

    def __init__(self, columns: Deadlocks, shift: int) -> None:
        self._previous, self._shift = columns.previous, shift
        self._size = size = len(columns.previous)
        self._ranks: list[tuple[int, ...]] = list(zip(*columns.chains, strict=True))
        self._ways: list[_Ways] = [frozenset({(0, (0,) * len(columns.chains))})]
        self._next: Memo[tuple[int, int, int], int] = Memo(self._lay_rank, 2**15)
        self.tables: list[tuple[int, Memo[int, int]]] = []
        for first, end in pairwise(len(self._ranks) * n // 3 for n in range(4)):
            cards = sum(map(sum, self._ranks[first:end]))
            spaces = -1 << 2 * size if end == len(self._ranks) else 0
            table: Memo[int, int] = Memo(partial(self._lay, first, end), 2**15)
            self.tables.append((cards | cards << size | spaces, table))

    def _lay(self, first: int, end: int, key: int) -> int:
        number, here = divmod(key, 1 << self._shift)
        for rank in range(first, end):
            cards = sum(self._ranks[rank])
            number = self._next[rank, number, here & (cards | cards << self._size)]
        if end < len(self._ranks):
            return number << self._shift
        return any(sum(counts) <= here >> 2 * self._size for _, counts in self._ways[number])

    def _lay_rank(self, key: tuple[int, int, int]) -> int:
        rank, number, here = key
        sets, found = self._ranks[rank], set()
        for away, counts in self._ways[number]:
            choices = []
            for cards, count in zip(sets, counts, strict=True):
                loose = codes(here & cards, self._size)
                free = [c for c in loose if (p := self._previous[c]) is None or not away >> p & 1]
                held = _mask(loose) - _mask(free)
                more = count - (here >> self._size & cards).bit_count() - held.bit_count()
                choices.append([held | _mask(extra) for extra in combinations(free, max(0, more))])
            for laid in product(*choices):
                found.add((sum(laid) | sum(sets) & ~here, tuple(map(int.bit_count, laid))))
        if (ways := frozenset(found)) not in self._ways:
            self._ways.append(ways)
        return self._ways.index(ways)


def _mask(cards: Iterable[int]) -> int:
    return sum(1 << card for card in cards)
