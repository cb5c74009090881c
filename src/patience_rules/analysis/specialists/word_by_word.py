"""Winning a word game a whole word at a time.

While the stock comes round, nearly any letter can be had, so the game is to share the letters out
into words. This search takes the best word again and again, and at a dead end goes back to another
choice. It can show a win, but never a loss.
"""

from __future__ import annotations

from heapq import heappop, heappush
from itertools import count
from typing import Final, NamedTuple

from patience_rules.analysis.budget import Budget
from patience_rules.analysis.general.best_first import is_won
from patience_rules.analysis.specialists.word_choice import TO_CLEAR, Choice, WordChooser
from patience_rules.analysis.specialists.word_table import WordTable, has_talon
from patience_rules.engine.snapshot import position_of, structure_of
from patience_rules.game import State
from patience_rules.model.move import Move
from patience_rules.words.speller import Speller

NODES_A_WORD: Final = 50  # About what a word costs in positions of the general search.
_MOST_WORDS: Final = 20_000
_FEW_WORDS: Final = 60
_FIRST_RETREAT: Final = 20  # How many letters from the end to try again at first.


class _Line(NamedTuple):
    state: State
    moves: list[Move]
    before: _Line | None


class WordByWord:
    """The search from one position."""

    def __init__(self, start: State, speller: Speller) -> None:
        self._start = start
        self._side = structure_of(start).sides[0]
        self._chooser = WordChooser(speller, TO_CLEAR)
        # The choices not yet tried, by the number of cards that they leave.
        self._untried: dict[int, list[tuple[float, int, Choice, _Line]]] = {}
        self._retreats = 0
        self._size = 0

    def run(self, budget: Budget) -> list[Move] | None:
        """A winning line that locks no coarse word, if one is found."""
        numbers, seen = count(), set()
        line: _Line | None = _Line(self._start, [], None)
        for _ in range(self._most_words()):
            choices = []
            if line:
                if is_won(line.state):
                    return _moves(line)
                table = WordTable.of(line.state, self._side)
                if (key := (*sorted(table.columns), *sorted(table.letters()))) not in seen:
                    if not budget.spend(NODES_A_WORD):
                        break
                    seen.add(key)
                    choices = self._chooser.choices(table)
            if line and choices:
                for other in choices[1:]:
                    queue = self._untried.setdefault(len(other.table.letters()), [])
                    heappush(queue, (other.cost, next(numbers), other, line))
                choice, before = choices[0], line
            elif self._untried:
                choice, before = self._retreat()
            else:
                break
            played = choice.play(before.state)
            line = _Line(*played, before) if played else None
        return None

    def _most_words(self) -> int:
        """Few, if redeals run out or letters lie elsewhere: then single moves may do better."""
        if not has_talon(self._side):
            return 0
        table, position = WordTable.of(self._start, self._side), position_of(self._start)
        loose = sum(len(position[s.index]) for s in self._side.specs.values() if not s.home)
        has_all = self._start.redeals_left() is None and len(table.letters()) == loose
        return _MOST_WORDS if has_all else _FEW_WORDS

    def _retreat(self) -> tuple[Choice, _Line]:
        """The best untried choice of the next size round, from further back as failures mount."""
        self._retreats += 1
        untried, furthest = self._untried, _FIRST_RETREAT + self._retreats // 2
        sizes = (size for size in untried if self._size < size <= furthest)
        self._size = size = min(sizes, default=min(untried))
        _, _, choice, line = heappop(untried[size])
        if not untried[size]:
            del untried[size]
        return choice, line


def _moves(line: _Line | None) -> list[Move]:
    moves: list[Move] = []
    while line:
        moves, line = line.moves + moves, line.before
    return moves
