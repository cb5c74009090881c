"""How often the solver and the hints win each bundled game, from tables that benchmarks write."""

from __future__ import annotations

import math
from typing import Final, NamedTuple

from patience_rules.formats.index import data_lines

SOLVER_FILE: Final = "win_rates.txt"
HINTS_FILE: Final = "hint_rates.txt"


class Percents(NamedTuple):
    """A 95% interval for a share of all deals, in whole percent."""

    least: int
    most: int

    @classmethod
    def of(cls, won: int, lost: int, deals: int) -> Percents:
        """The interval, rounded outwards. It allows for each other deal going either way."""
        from patience_rules.analysis.intervals import at_least  # Its package is slow to load.

        low, high = at_least(won, deals), 1 - at_least(lost, deals)
        return cls(math.floor(100 * low), math.ceil(100 * high))

    def __str__(self) -> str:
        return "not known" if self == (0, 100) else f"{self.least}-{self.most}%"


class Measured(NamedTuple):
    """How the solver fared on the first deals of a game."""

    won: int
    lost: int
    unknown: int
    seconds: float  # For each deal.
    release: str

    @property
    def deals(self) -> int:
        """How many were tried."""
        return self.won + self.lost + self.unknown

    @property
    def winnable(self) -> Percents:
        """How many deals can be won with every card known."""
        return Percents.of(self.won, self.lost, self.deals)


class Hinted(NamedTuple):
    """How a player fared who followed the fair hints. Times are in seconds."""

    won: int
    deals: int
    median_moves: int  # In a win.
    slowest_hint: float
    median_game: float
    slowest_game: float
    release: str

    @property
    def share(self) -> float:
        """How many of these deals were won, from 0 to 1."""
        return self.won / self.deals

    @property
    def wins(self) -> Percents:
        """How many of all deals would be."""
        return Percents.of(self.won, self.deals - self.won, self.deals)


def measured() -> dict[str, Measured]:
    """The solver's rows, by slug."""
    return {
        slug: Measured(int(won), int(lost), int(unknown), float(seconds), release)
        for slug, won, lost, unknown, seconds, release in map(str.split, data_lines(SOLVER_FILE))
    }


def hinted() -> dict[str, Hinted]:
    """The hints' rows, by slug."""
    rows = map(str.split, data_lines(HINTS_FILE))
    return {
        slug: Hinted(int(won), int(deals), int(moves), float(hint), float(game), float(most), made)
        for slug, won, deals, moves, hint, game, most, made in rows
    }
