"""Play deals by the fair hints alone, and print how they fare. Times are seconds of CPU time.

python benchmarks/hints.py yukon --deals 20    # some games
python benchmarks/hints.py zolitaire --solve   # the length of the solver's lines instead
python benchmarks/hints.py --table             # every one-player game; writes games/hint_rates.txt
python benchmarks/hints.py --table --missing   # carry on with a table, the quickest games first
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

import patience_rules as pr
from patience_rules.analysis import advise, solve
from patience_rules.games import win_rates

TABLE = Path(win_rates.__file__).with_name(win_rates.HINTS_FILE)
HEADING = "# From benchmarks/hints.py: slug " + " ".join(win_rates.Hinted._fields)
FIRST = 100_001  # No weight was tuned on these deals.


def hinted(start):
    """Whether the game was won or, by two, finished; its moves; and the time of each hint."""
    history, times = pr.History(start), []
    while True:
        before = history
        for player in range(1, start.game.players + 1):
            began = time.process_time()
            advice = advise(history, player=player)
            times.append(time.process_time() - began)
            history = history.play(advice.move) if advice else history
        if history is before:
            return history.state.outcome is not None, len(history.moves), times


def solved(start):
    began = time.process_time()
    solution = solve(start)
    return solution.verdict == "winnable", len(solution.moves), [time.process_time() - began]


def measure(args, slug):
    deals = map(pr.get_game(slug).deal, range(args.first, args.first + args.deals))
    results = list(map(solved if args.solve else hinted, deals))
    lengths = [moves for won, moves, _ in results if won]
    totals = [sum(times) for *_, times in results]
    return win_rates.Hinted(
        won=len(lengths),
        deals=args.deals,
        median_moves=round(median(lengths or [0])),
        slowest_hint=round(max(max(times) for *_, times in results), 2),
        median_game=round(median(totals), 2),
        slowest_game=round(max(totals), 1),
        release=pr.__version__,
    )


def missing(slugs, rows, deals):
    """The games that this release has not played so often, the quickest first."""
    done = {k for k, row in rows.items() if row.deals >= deals and row.release == pr.__version__}
    seconds = {slug: row.median_game for slug, row in rows.items()}
    return sorted((slug for slug in slugs if slug not in done), key=lambda s: seconds.get(s, 0))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*")
    parser.add_argument("--deals", type=int, default=100, help="how many")
    parser.add_argument("--first", type=int, default=FIRST, help="the first deal's number")
    parser.add_argument("--solve", action="store_true", help="solve, with every card known")
    parser.add_argument("--table", action="store_true", help="write each game's row of the table")
    parser.add_argument("--missing", action="store_true", help="skip games that the table has")
    parser.add_argument("--workers", type=int, help="how many games to play at once")
    args = parser.parse_args()
    if args.table and (args.solve or args.first != FIRST):
        parser.error("the table is of hints, and of the usual deals")
    rows = win_rates.hinted()
    slugs = args.games or [slug for slug in pr.list_games() if pr.get_game(slug).players == 1]
    slugs = missing(slugs, rows, args.deals) if args.missing else slugs
    with ProcessPoolExecutor(args.workers, max_tasks_per_child=1) as pool:
        for slug, row in zip(slugs, pool.map(partial(measure, args), slugs), strict=True):
            figures = (f"{name.replace('_', ' ')} {value}" for name, value in row._asdict().items())
            print(f"{slug:<28}{', '.join(figures)}", flush=True)
            if args.table:
                rows[slug] = row
                lines = [" ".join(map(str, (slug, *row))) for slug, row in sorted(rows.items())]
                TABLE.write_text("\n".join([HEADING, *lines, ""]), newline="\n")


if __name__ == "__main__":
    main()
