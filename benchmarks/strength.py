"""Measure the solver, and print each figure beside its target.

python benchmarks/strength.py table      # every one-player game; writes games/win_rates.txt
python benchmarks/strength.py settled    # the share of all games' deals that get a verdict
python benchmarks/strength.py hard       # the share of unknown deals in nine hard games, or others
python benchmarks/strength.py microsoft  # FreeCell deals 1 to 32,000; carries on where it stopped
python benchmarks/strength.py published  # the table's intervals beside published figures
python benchmarks/strength.py freecell   # beside Freecell Solver's fc-solve

`freecell` goes by the clock, and needs a quiet machine. The rest limit CPU time, so other work
disturbs them little. To carry on with a table that was stopped:

python benchmarks/strength.py table --missing
"""

import argparse
import csv
import shutil
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial, reduce
from pathlib import Path
from statistics import mean, median

import patience_rules as pr
from patience_rules.analysis import WinRate, solve
from patience_rules.analysis.budget import Budget
from patience_rules.analysis.general.fitted import fitted
from patience_rules.analysis.general.likeness import profile_of
from patience_rules.analysis.shuffles import find_win_unforeseen
from patience_rules.analysis.solver import DEFAULT_SECONDS, find_win
from patience_rules.engine.snapshot import engine_of
from patience_rules.games.win_rates import Measured, measured

PUBLISHED = Path(__file__).parent / "published.csv"
TABLE = Path(__file__).parent.parent / "src" / "patience_rules" / "games" / "win_rates.txt"
MICROSOFT = Path(__file__).parent / "freecell-32000.csv"
HEADING = "# From benchmarks/strength.py: slug; won, lost and unknown; seconds a deal; release"
SECONDS = 2
HARD = [
    "spider",
    "forty-thieves",
    "scorpion",
    "congress",
    "zerline-3-decks",
    "diplomat",
    "bakers-dozen",
    "yukon",
    "canfield",
]


class CpuLimit:
    """Cancels a search once this process has used some more CPU time."""

    def __init__(self, seconds):
        self.began, self.seconds = time.process_time(), seconds
        self.next_look = 0

    def used(self):
        return time.process_time() - self.began

    def is_set(self):
        # Reading CPU time is slow, and it cannot run out sooner than the clock does.
        if time.monotonic() < self.next_look:
            return False
        left = self.seconds - self.used()
        self.next_look = time.monotonic() + left
        return left <= 0


def attempt(state, seconds, search=find_win):
    """The verdict, nodes and CPU time of a search. A win is replayed, with its detours left in."""
    limit = CpuLimit(seconds)
    # The time is shared out between shuffles, which needs a limit on the clock.
    budget = Budget(None if state.seed is None else seconds, cancel=limit)
    verdict, moves = search(state, budget)
    used = limit.used()
    if reduce(pr.State.play, moves, state).is_won != (verdict == "winnable"):
        sys.exit(f"the solution does not win: {state!r}")
    return verdict, budget.nodes, used


def measure(game, args):
    deals = map(game.deal, range(args.first, args.first + args.deals))
    # The table is of what a player could win; the other parts are of what solve() can settle.
    search = find_win_unforeseen if args.part == "table" else find_win
    counts = Counter(attempt(state, args.seconds, search)[0] for state in deals)
    rate = WinRate(counts["winnable"], counts["unwinnable"], counts["unknown"])
    print(f"{game.slug:<28}{rate}", flush=True)
    return rate


def measure_apart(args, slug):
    """Measure a game in a process of its own."""
    game = pr.get_game(slug)
    if args.left_out:
        fitted().examples.pop(profile_of(engine_of(game.deal(1))), None)
    return measure(game, args)


def measure_all(slugs, args):
    slugs = [slug for slug in slugs if pr.get_game(slug).players == 1]
    with ProcessPoolExecutor(max_tasks_per_child=1) as pool:
        yield from zip(slugs, pool.map(partial(measure_apart, args), slugs), strict=True)


def table(args):
    """Measure some games or all. Each is written as it is finished, and the others are kept."""
    games = measured()
    done = {
        slug
        for slug, row in games.items()
        if row.deals >= args.deals and row.seconds >= args.seconds and row.release == pr.__version__
    }
    slugs = [s for s in args.games or pr.list_games() if not (args.missing and s in done)]
    for slug, rate in measure_all(slugs, args):
        games[slug] = Measured(rate.won, rate.lost, rate.unknown, args.seconds, pr.__version__)
        lines = [
            f"{slug} {row.won} {row.lost} {row.unknown} {row.seconds:g} {row.release}"
            for slug, row in sorted(games.items())
        ]
        TABLE.write_text("\n".join([HEADING, *lines, ""]), newline="\n")
    return True


def settled(args):
    rates = dict(measure_all(args.games or pr.list_games(), args))
    share = 1 - mean(rate.unknown / args.deals for rate in rates.values())
    silent = [slug for slug, rate in rates.items() if rate.unknown == args.deals]
    target = 0.75 if args.left_out else 0.85
    print(f"settled: {share:.1%} of {len(rates) * args.deals:,} (target {target:.0%})")
    print(f"no verdict in {len(silent)} games:", *silent)
    return share >= target


def hard(args):
    games = map(pr.get_game, args.games or HARD)
    if args.redeals is not None:
        games = [game.variant(game.title, stock={"redeals": args.redeals}) for game in games]
    share = mean(measure(game, args).unknown / args.deals for game in games)
    print(f"unknown: {share:.1%} (target for the nine, 25%)")
    return share <= 0.25


def microsoft(args):
    """Add the deals that the record lacks, and sum it up. Delete it to start afresh."""
    if not args.record.exists():
        args.record.write_text("deal,verdict,nodes,cpu_ms\n", newline="\n")

    def read():
        return list(csv.DictReader(args.record.read_text().splitlines()))

    game, done = pr.get_game("freecell"), {int(row["deal"]) for row in read()}
    with args.record.open("a", buffering=1, newline="\n") as record:
        for number in sorted(set(range(1, args.deals + 1)) - done):
            verdict, nodes, used = attempt(game.deal(number), args.seconds)
            record.write(f"{number},{verdict},{nodes},{used * 1000:.0f}\n")
    rows = sorted(read(), key=lambda row: int(row["cpu_ms"]))
    verdicts, times = Counter(row["verdict"] for row in rows), [int(r["cpu_ms"]) for r in rows]
    print(", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.most_common()))
    print(f"median {median(times):.0f} ms and {median(int(r['nodes']) for r in rows):.0f} nodes")
    print(f"99% within {times[len(times) * 99 // 100]} ms; {sum(times) / 60_000:.1f} min in all")
    for row in reversed(rows[-5:]):
        print("deal {deal}: {verdict}, {nodes} nodes, {cpu_ms} ms".format(**row))
    return not verdicts["unknown"]


def published(_):
    games, held = measured(), True
    for row in csv.DictReader(PUBLISHED.read_text().splitlines()):
        slug, figure = row["game"], float(row["winnable"])
        low, high = WinRate(*games[slug][:3]).interval
        inside = low <= figure <= high
        print(f"{slug:<24}{figure:.1%} is {'in' if inside else 'OUTSIDE'} {low:.1%} to {high:.1%}")
        held &= inside
    return held


def fc_solve(state):
    """Whether Freecell Solver, with its default settings, finds a win in time."""
    board = "".join(f"{cards}\n" for name, cards in state.to_piles().items() if name[0] == "t")
    try:
        output = subprocess.run(
            ["fc-solve", "-m", "-"],
            input=board,
            capture_output=True,
            text=True,
            timeout=SECONDS,
            check=False,
        ).stdout
    except subprocess.TimeoutExpired:
        return False
    return "This game is solveable" in output


def ours(state):
    return solve(state, seconds=SECONDS).verdict == "winnable"


def freecell(args):
    if not shutil.which("fc-solve"):
        sys.exit("fc-solve is not installed; on Debian it is in freecell-solver-bin")
    solvers = {"patience-rules": ours, "fc-solve": fc_solve}
    runs = {name: [] for name in solvers}
    for number in range(1, args.deals + 1):
        state = pr.get_game("freecell").deal(number)
        for name, solver in solvers.items():
            start = time.perf_counter()
            runs[name].append((solver(state), time.perf_counter() - start))
    for name, results in runs.items():
        wins, times = zip(*results, strict=True)
        spent = f"median {median(times) * 1000:.0f} ms, {sum(times):.1f} s in all"
        print(f"{name:<16}{sum(wins)} won, {spent}")
    ratios = [mine[1] / theirs[1] for mine, theirs in zip(*runs.values(), strict=True)]
    print(f"median ratio of times: {median(ratios):.1f}")
    return True


def main():
    parts = (table, settled, hard, microsoft, published, freecell)
    by_name = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=by_name)
    parser.add_argument("games", nargs="*", help="for table, settled and hard")
    parser.add_argument("--deals", type=int, help="how many deals to try")
    parser.add_argument("--first", type=int, default=1, help="for settled and hard: the first deal")
    parser.add_argument(
        "--left-out",
        action="store_true",
        help="for settled: hide each game's own choice of weights",
    )
    parser.add_argument("--seconds", type=float, help="the CPU time for each deal")
    parser.add_argument("--redeals", type=int, help="for hard: allow only so many redeals")
    parser.add_argument(
        "--missing", action="store_true", help="skip games that this release has done as fully"
    )
    parser.add_argument("--record", type=Path, default=MICROSOFT, help="for microsoft")
    args = parser.parse_intermixed_args()
    deals, seconds = (32_000, DEFAULT_SECONDS) if args.part == "microsoft" else (100, SECONDS)
    args.deals, args.seconds = args.deals or deals, args.seconds or seconds
    return 0 if by_name[args.part](args) else 1


if __name__ == "__main__":
    sys.exit(main())
