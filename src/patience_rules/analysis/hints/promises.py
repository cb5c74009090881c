"""Keeping the promise of a proved hint, even in a process that has made no plan.

A search from each new position will not do: its lines may lead round in a circle, or it may fail.
So the line must be found again from the position where it was first found, and a hint can afford
to look at only a few earlier ones.

Those are the *marks*. Count the moves since something last came to light. After 22 moves, which
is 10110 in binary, the marks are the positions after 0, 16, 20 and 22 moves. A hint follows the
oldest mark whose line the player has kept to. Mark 20 is dropped after 24 moves, when mark 24
takes over with a line of its own, and then mark 32. A line is *promised* only if every mark that
must take it over has a line too. The searches are bounded by positions, so every process finds the
same lines. The clock may stop a promise from being made, but never from being kept.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Final

from patience_rules.analysis.hints.candidates import calls_coarse_word, sure_win
from patience_rules.analysis.hints.effort import Effort
from patience_rules.analysis.hints.knowledge import Knowledge, View
from patience_rules.analysis.hints.trail import Trail
from patience_rules.engine.sides import Moves
from patience_rules.memo import remember

_MOST_LINES: Final = 200
_TIME_TO_PROMISE: Final = 1.6  # Times a hint's own backstop, of which a search uses three quarters.


class Promises:
    """The winning lines found so far in one game, with or without peeking."""

    def __init__(self) -> None:
        self._lines: dict[tuple[View, float], Moves] = {}

    def made(self, trail: Trail, effort: Effort) -> Moves:
        """The rest of the line that an earlier hint may have promised; empty if there is none."""
        played, effort = len(trail.moves) - trail.last_surprise, effort.anew(stretch=math.inf)
        for mark in _marks(played):
            if mark == played:
                break
            known = trail.known[trail.last_surprise + mark]
            since = tuple(trail.moves[trail.last_surprise + mark :])
            if self._line(known, effort)[: len(since)] == since and (
                line := self._with_handovers(known, mark, effort)
            ):
                return line[len(since) :]
        return ()

    def make(self, trail: Trail, effort: Effort) -> Moves:
        """A line from the present position that any process will follow to its end, if any."""
        played = len(trail.moves) - trail.last_surprise
        return self._with_handovers(trail.now, played, effort.anew(stretch=_TIME_TO_PROMISE))

    def _with_handovers(self, known: Knowledge, mark: int, effort: Effort) -> Moves:
        """The line of a mark until it is dropped, and then those of the marks that take over."""
        line, lasts = self._line(known, effort), mark & -mark
        if not mark or len(line) <= lasts:
            return line
        for move in line[:lasts]:
            known = known.after(move)
        rest = self._with_handovers(known, mark + lasts, effort)
        return rest and line[:lasts] + rest

    def _line(self, known: Knowledge, effort: Effort) -> Moves:
        key = known.view(), effort.scale
        if (line := self._lines.get(key)) is None:
            world = known.stand_in()
            line = sure_win(world, search := effort.anew())
            if search.was_cut_short:  # Another process would find another line.
                return ()
            if calls_coarse_word(world.until_news(line), line):
                line = ()
            remember(self._lines, key, line, _MOST_LINES)
        return line


def _marks(count: int) -> Iterator[int]:
    """0, and then a number with its binary digits put back one by one, the highest first."""
    yield 0
    for digit in reversed(range(count.bit_length())):
        if count >> digit & 1:
            yield count >> digit << digit
