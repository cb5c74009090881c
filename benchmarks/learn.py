"""Learn a set of weights for the fair hints from their own games, and write it to ``fitted.json``.

    python benchmarks/learn.py "fair waste" forty-thieves deuces limited
    python benchmarks/learn.py "fair refills" congress parliament --like "fair waste"

Each round plays fresh deals, and notes the faults of every position in which a card is about to
show. A logistic regression then says how much each fault lowers the chance of a win, and those are
the weights for the next round. This is temporal-difference learning. It needs far fewer deals than
``fit.py improve``, but mistakes a sign of luck for a cause now and then. So it gives no game the
set: race it with ``fit.py choose --player --among LABEL``.
"""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from itertools import cycle, islice
from statistics import mean
from typing import NamedTuple

import numpy as np
from fit import face_down, keep, play_with, written
from scipy.optimize import minimize
from scipy.special import expit

from patience_rules.analysis.general.fingerprints import COST
from patience_rules.analysis.general.fitted import fitted
from patience_rules.analysis.general.search_graph import SearchGraph
from patience_rules.analysis.general.weights import Weights
from patience_rules.engine.snapshot import rules_of, variables_of

# The other weights steer the search or price a deal, which no position can teach.
FAULTS = [name for name in Weights._fields[: Weights._fields.index("chance")] if name != "stock"]
SCALE = 300  # The cost that takes one from the logarithm of the odds.
TRUST = 0.7  # In what follows a position, beside the estimate for the next one: TD's lambda.
RIDGE = 3
ROUNDS_KEPT = 3
# One of a few redeals is never free. With a cheaper move, the hints shift cards for gains too small
# to last beyond the next draw.
PRICES = {"chance": 100, "redeal": 300, "step": 0.5, "move": 3}


class Episode(NamedTuple):
    """One game, with a row of ``faults`` and of ``stages`` for each position that was noted."""

    slug: str
    won: bool
    reward: float
    faults: np.ndarray
    stages: np.ndarray


@lru_cache(64)
def counters(rules):
    """For each fault, a graph whose cost is a hundred times its count."""
    nothing = Weights(card=0)
    return [SearchGraph(rules, nothing._replace(**{name: 100}), True, False) for name in FAULTS]


def episode(weights, effort, slug):
    trail = play_with(weights, slug, random.SystemRandom().randrange(10**9, 10**12), effort)
    start, end, faults, stages = trail.states[0], trail.states[-1], [], []
    for known, after, move in zip(trail.known, trail.known[1:], trail.moves, strict=False):
        state, deals = known.state, move.kind == "deal"
        if not known.is_complete() and (deals or after.is_news_since(known)):
            faults.append([graph.value(state) & COST for graph in counters(rules_of(state))])
            left = in_stock(state) / (in_stock(start) or 1)
            stages.append([1, left, left**2, deals, deals * left, sum(variables_of(state).redeals)])
    shown = 1 - face_down(end) / face_down(start) if face_down(start) else end.progress
    reward = 1 if end.is_won else (end.progress + shown) / 4
    return Episode(slug, end.is_won, reward, np.array(faults) / 100, np.array(stages, float))


def in_stock(state):
    return len(state.piles["s"].cards) if "s" in state.piles else 0


def regress(episodes):
    """The weight of each fault. Each game has terms of its own for how far it has gone."""
    faults = np.vstack([each.faults for each in episodes])
    stages = np.vstack([each.stages for each in episodes])
    slugs = np.array([each.slug for each in episodes for _ in each.faults])
    stages = np.hstack([stages * (slugs == slug)[:, None] for slug in np.unique(slugs)])
    faults -= stages @ np.linalg.lstsq(stages, faults)[0]
    spread = np.where(faults.std(0) > 1e-6, faults.std(0), np.inf)
    terms = np.hstack([-faults / spread, stages])
    ridge = np.array([RIDGE] * len(FAULTS) + [0.01] * stages.shape[1])
    bounds = [(0, None)] * len(FAULTS) + [(None, None)] * stages.shape[1]

    def loss(factors, targets):
        odds = terms @ factors
        total = np.sum(np.logaddexp(0, odds) - targets * odds) + ridge @ factors**2
        return total, terms.T @ (expit(odds) - targets) + 2 * ridge * factors

    factors = np.zeros(terms.shape[1])
    targets = np.array([each.reward for each in episodes for _ in each.faults], float)
    for _ in range(6):
        factors = minimize(
            loss, factors, (targets,), "L-BFGS-B", jac=True, bounds=bounds, options={"maxiter": 60}
        ).x
        targets = returns(episodes, expit(terms @ factors).tolist())
    return dict(zip(FAULTS, SCALE * factors[: len(FAULTS)] / spread, strict=True))


def returns(episodes, estimates):
    """What each position came to: a blend of the later estimates and the game's result."""
    found = []
    for each in reversed(episodes):
        worth = each.reward
        for _ in each.faults:
            found.append(worth)
            worth = TRUST * worth + (1 - TRUST) * estimates.pop()
    return np.array(found[::-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("label", help="the set to write")
    parser.add_argument("games", nargs="+")
    parser.add_argument("--like", help="start from another set")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--deals", type=int, default=200, help="in each round")
    parser.add_argument("--effort", type=float, default=0.15, help="beside that of a usual hint")
    args = parser.parse_args()
    weights, episodes = fitted().sets[args.like or args.label], []
    with ProcessPoolExecutor(2) as pool:
        for _ in range(args.rounds):
            slugs = islice(cycle(args.games), args.deals)
            played = list(pool.map(partial(episode, weights, args.effort), slugs))
            print(f"won {mean(each.won for each in played):.0%}", flush=True)
            episodes += [each for each in played if len(each.faults)]
            learnt = regress(episodes[-ROUNDS_KEPT * args.deals :])
            learnt = {name: float(f"{weight:.2g}") for name, weight in learnt.items()}
            # Home must be worth a step, however little the regression makes of it.
            weights = Weights(**learnt | {"card": max(2, learnt["card"])}, **PRICES)
    fitted().sets[args.label] = weights
    print(f"{args.label}: {written(weights)}")
    keep([], "player", args.label)


if __name__ == "__main__":
    main()
