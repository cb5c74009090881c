"""Learn how the fair hints choose a card to turn up, where the stock comes round for ever.

    python benchmarks/prospects.py --minutes 12

The hints play fresh deals. Wherever they have a choice, the solver, which sees every card, briefly
tries a few of the ways on. A logistic regression on each pair of which it wins only one says what
each point of a position is worth. That is written to ``analysis/hints/prospects.json``.
"""

import argparse
import json
import random
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, pairwise, product
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

import patience_rules as pr
from patience_rules.analysis.budget import Budget
from patience_rules.analysis.general.search_graph import follow
from patience_rules.analysis.hints import prospects
from patience_rules.analysis.hints.adviser import follow_hints
from patience_rules.analysis.hints.look_ahead import LookAhead
from patience_rules.analysis.hints.prospects import Points, Prospects, endless_stock
from patience_rules.analysis.solver import find_win

PATH = Path(prospects.__file__).with_name(prospects.FILE)
# Where cards are drawn singly, few choices lose the game outright, so those games teach little.
GAMES = [*["klondike-by-threes"] * 9, "klondike"]
LOOK_NODES = 100
SOLVER_NODES = 300
LEAST_UNSEEN = 4
RIDGE = 8


def ways_on(world, chance):
    """The two lines that look best and two more of the first dozen, each with its points."""
    search, judge = (
        LookAhead(world, shortest_first=True),
        Prospects(world, endless_stock(world.state)),
    )
    search.run(Budget(nodes=LOOK_NODES))
    ranked = sorted(search.news, key=judge.of, reverse=True)
    ways = list({judge.points(line): line.moves for line in ranked}.items())
    return ways[:2] + chance.sample(ways[2:12], len(ways[2:4]))


def pairs_in(start, chance):
    """In one game, the points of each way that the solver wins, less those of each other way."""
    for before, known in pairwise(follow_hints(start, Budget()).known):
        is_choice = known.is_news_since(before) and known.knows_stock()
        if not is_choice or len(known.unseen) < LEAST_UNSEEN:
            continue
        ways = ways_on(known.stand_in(), chance)
        won, others = [], []
        for points, moves in ways if len(ways) > 1 else ():
            verdict, _ = find_win(follow(known.state, moves), Budget(nodes=SOLVER_NODES))
            (won if verdict == "winnable" else others).append(points)
        if others and not won:
            return
        yield from (np.subtract(*pair, dtype=float) for pair in product(won, others))


def collect(minutes):
    chance, deadline, pairs = random.Random(), time.monotonic() + 60 * minutes, []
    games = cycle(map(pr.get_game, GAMES))
    while time.monotonic() < deadline:
        pairs += pairs_in(next(games).deal(chance.randrange(10**9, 10**12)), chance)
    return pairs


def regress(pairs):
    """The worths by which the won way of a pair is likeliest to be worth more."""
    spread = np.sqrt(np.mean(pairs**2, axis=0))
    terms = pairs / np.where(spread, spread, np.inf)

    def loss(factors):
        odds = terms @ factors
        total = np.sum(np.logaddexp(0, -odds)) + RIDGE / 2 * factors @ factors
        return total, RIDGE * factors - terms.T @ expit(-odds)

    return minimize(loss, np.zeros(len(spread)), jac=True).x / np.where(spread, spread, np.inf)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=12, help="how long to play, on two cores")
    args = parser.parse_args()
    with ProcessPoolExecutor(2) as pool:
        pairs = np.vstack(list(pool.map(collect, [args.minutes] * 2)))
    learnt = Points(*(float(f"{worth:.2g}") for worth in regress(pairs)))
    print(f"from {len(pairs):,} pairs: {learnt}")
    PATH.write_text(json.dumps(learnt._asdict(), indent=2) + "\n", newline="\n")


if __name__ == "__main__":
    main()
