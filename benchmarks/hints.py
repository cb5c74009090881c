"""Play deals by the fair hints alone, and print how they fare. Times are processor time.

python benchmarks/hints.py                     # the published table
python benchmarks/hints.py yukon --deals 20    # other games or deals
python benchmarks/hints.py zolitaire --solve   # the length of the solver's lines instead
"""

import argparse
import time
from statistics import median

import patience_rules as pr
from patience_rules.analysis import advise, solve

DEALS = {
    "klondike-by-threes": 200,
    "spider-1-suit": 50,
    "zerline": 40,
    "zolitaire": 40,
    "klondike": 50,
    "freecell": 50,
    "pyramid": 100,
    "three-peaks": 100,
    "golf": 100,
    "spider-2-suits": 50,
    "spider": 20,
    "montana": 20,
}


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


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=list(DEALS))
    parser.add_argument("--deals", type=int, help="how many")
    parser.add_argument("--first", type=int, default=1, help="the first deal's number")
    parser.add_argument("--solve", action="store_true", help="solve, with every card known")
    args = parser.parse_args()
    print("| Game | Deals | Won | Moves in a win | Slowest hint | A game: median, worst |")
    for game in map(pr.get_game, args.games):
        count = args.deals or DEALS.get(game.slug, 20)
        deals = map(game.deal, range(args.first, args.first + count))
        results = list(map(solved if args.solve else hinted, deals))
        lengths = [moves for won, moves, _ in results if won]
        totals = [sum(times) for *_, times in results]
        print(
            f"| {game.title} | {count} | {len(lengths)} | {median(lengths or [0]):.0f} "
            f"| {max(max(times) for *_, times in results):.2f} s "
            f"| {median(totals):.1f} s, {max(totals):.1f} s |",
            flush=True,
        )


if __name__ == "__main__":
    main()
