"""The weights for a game: those that did best in the games that are most like it.

``benchmarks/fit.py`` writes the data. It holds sets of weights under labels, and *examples*: the
profile of each game that was tried, with the sets that suited the solver and the fair player.
"""

from __future__ import annotations

import json
from functools import cache, partial
from importlib.resources import files
from typing import Final, NamedTuple

from patience_rules.analysis.general.likeness import Profile, distance, facts_of, profile_of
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
    profile, profiles = profile_of(engine), nearest_profiles(engine)
    first, *others = map(sets.__getitem__, dict.fromkeys(examples[p].solver for p in profiles))
    if profiles[0] != profile:  # The first is only a guess, so the others get turns.
        first = first._replace(restarts=max(first.restarts, 0.7), dives=max(first.dives, 0.7))
    return [_completed(first, facts_of(profile), facts_of(profiles[0])), *others][:_PORTFOLIO]


def player_weights(engine: CompiledGame) -> Weights:
    """The set for the fair player, who must keep more options open."""
    sets, examples = fitted()
    own = facts_of(profile_of(engine))
    for profile in nearest_profiles(engine):
        weights, other = sets[examples[profile].player], facts_of(profile)
        # Where every card shows, the solver plays, so that set has not been tried without it.
        is_untried = (own.hidden or own.stock) and not (other.hidden or other.stock)
        # Only with endless redeals can a player think nothing of a card left in the waste.
        is_wasteful = own.redeals < other.redeals == 1 and not weights.waste
        if not (is_untried or is_wasteful):
            break
    return _completed(weights, own, other)


def _completed(weights: Weights, own: Profile, other: Profile) -> Weights:
    """Another game's set, with a rough price for cards in the piles that only this game has.

    With no price, a card would seem better off there than in any column.
    """
    price = (weights.card + weights.disorder + weights.column) / 2
    new = _terms_for_piles(own) - _terms_for_piles(other)
    return weights._replace(**{term: getattr(weights, term) or price for term in new})


def _terms_for_piles(facts: Profile) -> set[str]:
    has_waste = facts.reserve or (facts.stock and not facts.deals_to_columns)
    needs = {"parked": facts.cells, "stock": facts.stock, "waste": has_waste}
    return {term for term, is_needed in needs.items() if is_needed}
