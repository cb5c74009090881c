"""The weights for a game: those that did best in the games that are most like it.

``benchmarks/fit.py`` writes the data. It holds sets of weights under labels, and *examples*: the
profile of each game that was tried, with the sets that suited the solver and the fair player.
"""

from __future__ import annotations

import json
from functools import cache, partial
from importlib.resources import files
from typing import Final, NamedTuple

from patience_rules.analysis.general.likeness import distance, is_endless, profile_of
from patience_rules.analysis.general.weights import Weights
from patience_rules.engine.compiled import CompiledGame
from patience_rules.memo import kept_by_owner

FILE: Final = "fitted.json"
_PORTFOLIO: Final = 3


class Example(NamedTuple):
    """The labels of a game's sets."""

    solver: str
    player: str


class Fitted(NamedTuple):
    """The sets by their labels, and the examples by their profiles."""

    sets: dict[str, Weights]
    examples: dict[str, Example]


@cache
def fitted() -> Fitted:
    """The data."""
    data = json.loads(files(__package__).joinpath(FILE).read_bytes())
    return Fitted(
        {label: Weights(**weights) for label, weights in data["sets"].items()},
        {profile: Example(*labels) for profile, labels in data["examples"].items()},
    )


@kept_by_owner(most=64)
def nearest_profiles(engine: CompiledGame) -> list[str]:
    """The examples' profiles, from the most like a game's to the least."""
    return sorted(fitted().examples, key=partial(distance, profile_of(engine)))


@kept_by_owner(most=64)
def solver_weights(engine: CompiledGame) -> list[Weights]:
    """A few sets for the solver, which sees every card; the likeliest first."""
    sets, examples = fitted()
    profiles = nearest_profiles(engine)
    first, *others = map(sets.__getitem__, dict.fromkeys(examples[p].solver for p in profiles))
    if profiles[0] != profile_of(engine):  # The first is only a guess, so the others get turns.
        first = first._replace(restarts=max(first.restarts, 0.7), dives=max(first.dives, 0.7))
    return [first, *others][:_PORTFOLIO]


def player_weights(engine: CompiledGame) -> Weights:
    """The set for the fair player, who must keep more options open."""
    sets, examples = fitted()
    for profile in nearest_profiles(engine):
        weights = sets[examples[profile].player]
        # Only with endless redeals can a player think nothing of a card left in the waste.
        if weights.waste or not is_endless(profile) or engine.structure.redeals is None:
            break
    return weights
