"""Train a network by which the fair hints choose among their best lines.

    python benchmarks/prospects.py stock    # where a known stock comes round for ever
    python benchmarks/prospects.py runs     # where whole runs go home, as in Spider

It starts from nothing, and goes in rounds. In each, the network plays fresh deals with a short
look ahead, now and then choosing at random. Then it is fitted so that what it says of each position
agrees with how that game went on (temporal-difference learning). It is written to
``analysis/hints/prospects.json``.
"""

import argparse
import json
import math
import random
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

import patience_rules as pr
from patience_rules.analysis.budget import Budget
from patience_rules.analysis.general.search_graph import follow
from patience_rules.analysis.hints import prospects
from patience_rules.analysis.hints.knowledge import Knowledge
from patience_rules.analysis.hints.look_ahead import LookAhead
from patience_rules.analysis.hints.prospects import Network
from patience_rules.analysis.hints.run_prospects import RunProspects
from patience_rules.analysis.hints.stock_prospects import SHORTLIST, StockProspects, endless_stock
from patience_rules.analysis.solver import find_win
from patience_rules.reasoning.safe_moves import safe_moves

PATH = Path(prospects.__file__).with_name(prospects.FILE)
BY_THREES = pr.get_game("klondike-by-threes")
# Each game's share of the deals. Those that are won about half the time teach most.
GAMES = {
    "stock": {
        BY_THREES: 28,
        BY_THREES.variant(tableau={"fill": pr.ANY_CARD}): 2,
        pr.get_game("klondike"): 6,
        pr.get_game("canfield"): 8,
        pr.get_game("double-klondike").variant(stock={"draw": 3}): 1,
    },
    "runs": {
        pr.get_game("spider-2-suits"): 12,
        pr.get_game("spider"): 4,
        pr.get_game("spider-1-suit"): 2,
        pr.get_game("black-widow"): 1,
        pr.get_game("spiderette"): 2,
        pr.get_game("will-o-the-wisp"): 2,
    },
}
NOISE = {"stock": 0.12, "runs": 0.05}  # In log odds.
TRACE = {"stock": 0.5, "runs": 0.7}  # The share of a target that comes from beyond the next turn.
ROUNDS = 12
LOOK_NODES = {"stock": 300, "runs": 30}
LONG_LOOK_NODES = 1000
SOLVER_NODES = 500
BENT = 6  # The sets of weights that count only as gains, and those that count only as losses.
RIDGE = 30


def known(state):
    """What is known once the safe moves are made, and any endless stock has been seen."""
    while moves := safe_moves(state):
        state = state.play(moves[0])
    world, cycle = Knowledge.at_first_sight(state), endless_stock(state)
    return world._replace(unseen=world.unseen - set(world.ids[cycle.stock] if cycle else ()))


def log_odds(weights, points):
    """``Network.log_odds`` for many positions, and the slope of each set of weights in it."""
    sums = points @ weights.T
    slopes = (sums > 0) * np.repeat(np.float32([0, 1, -1]), [1, BENT, BENT])
    slopes[:, 0] = 1
    return np.einsum("ij,ij->i", sums, slopes), slopes


def play(name, state, weights, chance):
    """The points of each line chosen, those of the one that looked best, and whether it won."""
    cycle, chosen, best = endless_stock(state), [], []
    while not (world := known(state)).is_complete():
        search = LookAhead(world, shortest_first=bool(cycle))
        search.run(Budget(nodes=LOOK_NODES[name]), enough=SHORTLIST if cycle else math.inf)
        search.prefer_progress()
        search.run(Budget(nodes=LONG_LOOK_NODES), enough=1)
        if search.wins or not search.news:
            return chosen, best, bool(search.wins)
        judge = StockProspects(world, cycle) if cycle else RunProspects(world)
        lines = judge.shortlist(search.news)
        points = np.float32([judge.points(line) for line in lines])
        odds = -np.array([judge.handicap(line) for line in lines])
        odds += 0 if weights is None else log_odds(weights, points)[0]
        choice = np.argmax(odds + chance.gumbel(0, NOISE[name], len(odds)))
        chosen.append(points[choice].copy())
        best.append(points[np.argmax(odds)].copy())
        state = follow(world.state, search.pared(lines[choice].moves))
    return chosen, best, find_win(state, Budget(nodes=SOLVER_NODES))[0] == "winnable"


def collect(name, weights, seconds):
    chance, deadline, games = np.random.default_rng(), time.monotonic() + seconds, []
    while time.monotonic() < deadline:
        (game,) = random.choices(list(GAMES[name]), list(GAMES[name].values()))
        games.append(play(name, game.deal(random.randrange(10**9, 10**12)), weights, chance))
    return [game for game in games if game[0]]


def targets(games, weights, trace):
    """For each line chosen, a blend of what is said of the later positions, and of the end."""
    best = np.vstack([points for _, points, _ in games])
    said = list(expit(log_odds(weights, best)[0]))
    found = []
    for chosen, _, won in reversed(games):
        target = won
        for _ in chosen:
            found.append(target)
            target = trace * target + (1 - trace) * said.pop()
    return np.float32(found[::-1])


def fit(games, weights, trace):
    points = np.vstack([chosen for chosen, _, _ in games])
    # The search goes best with points of like size about 0. The first point is always 1.
    mean, spread = points.mean(axis=0, dtype=float), points.std(axis=0, dtype=float)
    mean[0], spread[0] = 0, 1
    rescale = np.diag(1 / spread)
    rescale[0] -= mean / spread
    terms = np.float32(points @ rescale)
    if weights is None:
        weights = np.random.default_rng().normal(0, 0.1, (1 + 2 * BENT, len(mean))) @ rescale.T

    def loss(flat, goals):
        odds, slopes = log_odds(np.float32(flat.reshape(weights.shape)), terms)
        total = np.sum(np.logaddexp(0, odds) - goals * odds, dtype=float) + RIDGE / 2 * flat @ flat
        return total, ((slopes.T * (expit(odds) - goals)) @ terms).ravel() + RIDGE * flat

    for _ in range(5):
        start, goals = (weights @ np.linalg.inv(rescale.T)).ravel(), targets(games, weights, trace)
        found = minimize(loss, start, (goals,), "L-BFGS-B", jac=True, options={"maxiter": 40})
        weights = found.x.reshape(weights.shape) @ rescale.T
    return weights


def write(name, weights):
    rows = [[float(f"{weight:.4g}") for weight in row] for row in weights]
    learnt = Network(rows[0], rows[1 : 1 + BENT], rows[1 + BENT :])
    text = json.dumps(json.loads(PATH.read_bytes()) | {name: learnt._asdict()})
    PATH.write_text(text.replace("], ", "],\n").replace("}, ", "},\n") + "\n", newline="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("name", choices=GAMES, help="the network to train")
    parser.add_argument("--minutes", type=float, default=22, help="how long to play, on two cores")
    args, weights, games = parser.parse_args(), None, []
    with ProcessPoolExecutor(2) as pool:
        for number in range(1, ROUNDS + 1):
            seconds = 60 * args.minutes * number / sum(range(ROUNDS + 1))
            one, other = pool.map(partial(collect, args.name, weights), [seconds] * 2)
            fresh = one + other
            # The oldest games were played worst.
            games = games[len(fresh) // 8 :] + fresh
            write(args.name, weights := fit(games, weights, TRACE[args.name]))
            print(f"round {number}: won {sum(won for *_, won in fresh):,} of {len(fresh):,}")


if __name__ == "__main__":
    main()
