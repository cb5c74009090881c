"""Fit the weights of the solver and the hints, and write ``analysis/general/fitted.json``.

    python benchmarks/fit.py choose gypsy giant      # race the sets; keep the best for each game
    python benchmarks/fit.py improve stores          # tune a set on the games that use it
    python benchmarks/fit.py improve "fair stores" --player
    python benchmarks/fit.py improve "two packs" --like runs --set lifted=60 --games gypsy giant

Both start from the file as it is, and use two cores. Every trial is on fresh deals from 10**9 up,
far from those that are measured. A weight of 0 stays 0; try one with ``--set``. A name such as
``klondike:2`` is that game with two redeals. Each keeps a change only if it beats what is there.
"""

import argparse
import json
import math
import random
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import chain, count
from operator import mul
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from strength import CpuLimit

import patience_rules as pr
from patience_rules.analysis.budget import Budget
from patience_rules.analysis.general import fitted as data
from patience_rules.analysis.general.fitted import Example, fitted, nearest_profiles
from patience_rules.analysis.general.likeness import profile_of
from patience_rules.analysis.general.search_graph import SearchGraph
from patience_rules.analysis.general.turns import search_in_turns
from patience_rules.analysis.general.weights import Weights
from patience_rules.analysis.hints.adviser import follow_hints
from patience_rules.engine.snapshot import engine_of, rules_of

PATH = Path(data.__file__).with_name(data.FILE)
CORES = 2
PAIRS = 5  # The most pairs of opposite nudges to try on one deal.
NOISE = 1.1  # In standard errors.
EVERY = 7  # Positions between looks at a search's progress.
# For the fair player, half the time or a fifth fewer moves is worth one or two wins in a hundred.
THOUGHT, LENGTH = 0.03, 0.1


@cache
def get_game(name):
    slug, _, redeals = name.partition(":")
    game = pr.get_game(slug)
    return game.variant(stock={"redeals": int(redeals)}) if redeals else game


@cache
def profile(slug):
    return profile_of(engine_of(get_game(slug).deal(1)))


def example(slug):
    return fitted().examples[nearest_profiles(engine_of(get_game(slug).deal(1)))[0]]


def solver_loss(slug, number, weights, seconds):
    """Below 0 for a verdict, the more so the sooner; otherwise by how far the search fell short."""
    state, turns, progress = get_game(slug).deal(number), count(), [0]

    def watch(reached):
        if not next(turns) % EVERY:
            progress.append(reached.progress)
        return False

    limit, graph = CpuLimit(seconds), SearchGraph(rules_of(state), weights).of(state)
    verdict, _ = search_in_turns(graph, state, Budget(cancel=limit), lambda _: [watch])
    if verdict == "unknown":
        return 1 - max(progress)
    return math.log(0.1 + limit.used() / seconds) / 3 - 1


def play_with(weights, slug, number, effort):
    """The trail of a deal, as the fair hints would play it with some other weights."""
    sets, examples = fitted()
    on_trial = {profile(slug): example(slug)._replace(player="on trial")}
    with patch.dict(sets, {"on trial": weights}), patch.dict(examples, on_trial):
        return follow_hints(get_game(slug).deal(number), Budget(), effort)


def player_loss(slug, number, weights, seconds):
    """About -0.5 if the fair player wins; otherwise by how far it fell short."""
    began = time.process_time()
    states = play_with(weights, slug, number, seconds).states
    start, end = states[0], states[-1]
    thought = THOUGHT * math.log(time.process_time() - began + 0.1)
    if end.is_won:
        return thought + LENGTH * math.log(len(states) / 200) - 0.5
    # Where only whole runs go home, the cards still face down tell more than the progress.
    return thought + 1 - end.progress + face_down(end) / (face_down(start) or 1)


def face_down(state):
    piles = state.to_piles()
    return sum(cards.count("<") for name, cards in piles.items() if name != "s")


def fresh_deal(slug):
    return slug, random.randrange(10**9, 10**12)


def losses(pool, args, candidates, slugs):
    """Each candidate's mean loss, over one fresh deal of each game."""
    deals = map(fresh_deal, slugs)
    trials = [(*deal, weights, args.seconds) for deal in deals for weights in candidates]
    found = list(pool.map(args.loss, *zip(*trials, strict=True)))
    return [mean(found[place :: len(candidates)]) for place in range(len(candidates))]


def choose(pool, args):
    """Each round drops the worse half. The set in use stays to the end, and must be well beaten."""
    sets, alike = fitted().sets, defaultdict(list)
    for slug in args.names or one_player_games():
        alike[profile(slug)].append(slug)
    for slugs in alike.values():
        held = getattr(example(slugs[0]), args.role)
        rivals = args.among or {getattr(each, args.role) for each in fitted().examples.values()}
        totals, deals = dict.fromkeys([held, *rivals], 0), 0
        while len(totals) > 1:
            more = args.deals * (1 if len(totals) > 3 else 2)
            tried = [slugs[(deals + n) % len(slugs)] for n in range(more)]
            found = losses(pool, args, [sets[label] for label in totals], tried)
            totals = {
                k: v + more * loss for (k, v), loss in zip(totals.items(), found, strict=True)
            }
            deals += more
            best = sorted(totals.keys() - {held}, key=totals.get)
            if len(best) == 1 and totals[best[0]] / deals < totals[held] / deals - args.margin:
                print(f"{slugs[0]}: {best[0]} gains {(totals[held] - totals[best[0]]) / deals:.2f}")
                held = best[0]
            totals = {label: totals[label] for label in [held, *best[: len(best) // 2]]}
        keep(slugs, args.role, held)


def improve(pool, args):
    """Nudge every weight at once, many times; then move those whose nudges clearly told.

    A weight that turns back has overshot, so its nudges are halved from then on.
    """
    (label,), sets = args.names, fitted().sets
    games = args.games or [s for s in one_player_games() if getattr(example(s), args.role) == label]
    changes = {name: float(value) for name, value in (each.split("=") for each in args.set)}
    centre = sets[args.like or label]._replace(**changes)
    spreads, headings = [args.spread] * len(centre), [0] * len(centre)
    for _ in range(args.rounds):
        trials = list(chain(*pool.map(partial(try_nudges, args, centre, spreads), [games] * CORES)))
        pulls = zip(*([gain * each for each in nudge] for gain, nudge in trials), strict=True)
        strides = list(map(stride, pulls))
        for place, each in enumerate(strides):
            if each * headings[place] < 0:
                spreads[place] /= 2
            headings[place] = each or headings[place]
        before, centre = centre, scaled(centre, map(mul, spreads, strides))
        moved = {k: v for k, v in written(centre).items() if v != getattr(before, k)}
        print(f"{len(trials)} trials: {moved}", flush=True)
    gains = list(chain(*pool.map(partial(try_against_held, args, centre), [games] * CORES)))
    print(f"{label}: {written(centre)}")
    print(f"It gains {mean(gains):.2f} on {len(gains)} deals: {score(gains):.1f} standard errors.")
    if score(gains) > NOISE:
        sets[label] = centre
        keep(args.games or [], args.role, label)


def deals_of_a_round(args, games):
    """Fresh deals, until the round's time is up. The last round is the test of the result."""
    deadline = time.monotonic() + 60 * args.minutes / (args.rounds + 1)
    while time.monotonic() < deadline:
        yield fresh_deal(random.choice(games))


def try_nudges(args, centre, spreads, games):
    """Some nudges, each with what it gains over its opposite."""
    trials = []
    for deal in deals_of_a_round(args, games):
        # A deal that is settled at once cannot tell good weights from better ones.
        if not args.player and args.loss(*deal, centre, args.seconds / 3) < 0:
            continue
        for _ in range(PAIRS):
            nudge = [random.choice([-spread, spread]) for spread in spreads]
            sides = scaled(centre, nudge), scaled(centre, [-each for each in nudge])
            one, other = (args.loss(*deal, weights, args.seconds) for weights in sides)
            trials.append((other - one, nudge))
            if min(one, other) >= 0 and random.random() < 0.5:  # It may well be out of reach.
                break
    return trials


def try_against_held(args, weights, games):
    """What some weights gain on each deal over the set that its game has now."""
    gains = []
    for deal in deals_of_a_round(args, games):
        held = fitted().sets[getattr(example(deal[0]), args.role)]
        old, new = (args.loss(*deal, each, 2 * args.seconds) for each in (held, weights))
        gains.append(old - new)
    return gains


def score(gains):
    """How far the mean of some gains is above 0, in standard errors."""
    return sum(gains) / (math.hypot(*gains) or 1)


def stride(pulls):
    """How many nudges to move a weight by: none, unless its pulls agree better than by chance."""
    return math.copysign(min(max(0, abs(score(pulls)) - NOISE), 1.5), sum(pulls))


def scaled(weights, logarithms):
    """The shares of time are not scaled, since a short trial cannot judge them."""
    pairs = zip(weights, logarithms, strict=True)
    nudged = Weights(*(float(f"{w * math.exp(log):.2g}") for w, log in pairs))
    return nudged._replace(restarts=weights.restarts, dives=weights.dives)


def one_player_games():
    games = map(pr.get_game, pr.list_games())
    return [game.slug for game in games if game.players == 1 and not game.deck.alphabet]


def written(weights):
    usual = Weights._field_defaults
    return {k: int(v) if v == int(v) else v for k, v in weights._asdict().items() if v != usual[k]}


def keep(slugs, role, label):
    """Give some games a set, and write the file with a line for each set and each example."""
    sets, examples = fitted()
    for slug in slugs:
        examples[profile(slug)] = Example(**example(slug)._asdict() | {role: label})
    parts = {"sets": {k: written(v) for k, v in sets.items()}, "examples": examples}
    blocks = [
        f'"{name}": {{\n'
        + ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in sorted(part.items()))
        + "\n}"
        for name, part in parts.items()
    ]
    PATH.write_text("{" + ", ".join(blocks) + "}\n", newline="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=["choose", "improve"])
    parser.add_argument("names", nargs="*", help="games to choose for, or the set to improve")
    parser.add_argument("--player", action="store_true", help="fit the fair player instead")
    parser.add_argument("--seconds", type=float, default=0.3, help="for a search, or a hint")
    parser.add_argument("--deals", type=int, default=4, help="choose: in each round")
    parser.add_argument("--among", nargs="+", help="choose: race only these sets")
    parser.add_argument("--margin", type=float, default=0.05, help="choose: the least gain")
    parser.add_argument("--minutes", type=float, default=5, help="improve: how long")
    parser.add_argument("--games", nargs="+", help="improve: tune on these, which then use the set")
    parser.add_argument("--like", help="improve: start from another set")
    parser.add_argument("--set", nargs="+", default=[], metavar="NAME=VALUE")
    parser.add_argument("--spread", type=float, default=1, help="the logarithm of a nudge")
    parser.add_argument("--rounds", type=int, default=4, help="improve: how often to move")
    args = parser.parse_args()
    args.role, args.loss = ("player", player_loss) if args.player else ("solver", solver_loss)
    with ProcessPoolExecutor(CORES) as pool:
        {"choose": choose, "improve": improve}[args.part](pool, args)


if __name__ == "__main__":
    main()
