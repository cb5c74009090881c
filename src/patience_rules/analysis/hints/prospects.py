"""Choosing among the ways to see a card by the odds of winning that each leaves.

A search can afford only a cost that adds up pile by pile. Its few best lines get a closer look,
from a small network. ``benchmarks/prospects.py`` trains the networks, and writes the data.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from functools import cache, reduce
from importlib.resources import files
from operator import mul, or_
from typing import ClassVar, Final, NamedTuple

from patience_rules.analysis.hints.look_ahead import Line

FILE: Final = "prospects.json"


class Network(NamedTuple):
    """Weights for the points: one set that always counts, and others that count where positive."""

    plain: list[float]
    gains: list[list[float]]
    losses: list[list[float]]

    def log_odds(self, points: Sequence[float]) -> float:
        """How good the chance of a win is."""
        gains, losses = (
            sum([max(0, sum(map(mul, points, weights))) for weights in sets])
            for sets in (self.gains, self.losses)
        )
        return float(sum(map(mul, points, self.plain)) + gains - losses)


@cache
def networks() -> dict[str, Network]:
    """The trained networks, by name."""
    data = json.loads(files(__package__).joinpath(FILE).read_bytes())
    return {name: Network(**weights) for name, weights in data.items()}


class Prospects:
    """Judges the lines from one position. What the new cards are must play no part."""

    network: ClassVar[str]

    def shortlist(self, lines: list[Line]) -> list[Line]:
        """Those that are worth judging."""
        raise NotImplementedError

    def points(self, line: Line) -> list[float]:
        """What counts for or against a line, in the order of the network's weights.

        The first is always 1. After any change to them, the network must be trained again.
        """
        raise NotImplementedError

    def handicap(self, line: Line) -> float:
        """What is taken from a line's log odds, for what the points do not show."""
        raise NotImplementedError

    def best_first(self, lines: list[Line]) -> list[Line]:
        """The shortlist, in order."""
        log_odds = networks()[self.network].log_odds
        return sorted(
            self.shortlist(lines),
            key=lambda line: self.handicap(line) - log_odds(self.points(line)),
        )


def union(masks: Iterable[int]) -> int:
    """The cards that are in any of some masks."""
    return reduce(or_, masks, 0)
