"""Measure speed and memory, and print each figure beside its target. Run it with `make bench`.

Times are CPU time, except that of the import. Contestants take turns in short rounds and medians
are reported, so that a change in the machine's load falls on all of them alike.
"""

import argparse
import gc
import itertools
import os
import platform
import random
import subprocess
import sys
import tempfile
import tracemalloc
from operator import truediv
from statistics import median
from time import process_time, thread_time

import patience_rules as pr

MOST_MOVES = 150
LEAST_RATIOS = {
    "zerline": 1.0,
    "beleaguered-castle": 1.0,
    "klondike-by-threes": 1.0,
    "freecell": 1.0,
    "spider": 0.5,
}
FRESH_PROCESSES = 7


def report(label, figure, target=""):
    print(f"  {label:<36}{figure:<42}{target}".rstrip(), flush=True)


def our_games(game):
    """Random games without end, giving the number of moves made in each."""
    choose = random.Random(1).choice
    for number in itertools.count(1):
        state, made = game.deal(number), 0
        while made < MOST_MOVES and (moves := state.legal_moves()):
            state = state.play(choose(moves))
            made += 1
        yield made


def open_spiel_games(game):
    """The same for OpenSpiel. Its chance moves are its deal, so they are timed but not counted."""
    choose = random.Random(1).choice
    while True:
        state, made = game.new_initial_state(), 0
        while made < MOST_MOVES and (actions := state.legal_actions()):
            made += not state.is_chance_node()
            state.apply_action(choose(actions))
        yield made


def moves_a_second(games, seconds):
    made, start = 0, process_time()
    while (spent := process_time() - start) < seconds:
        made += next(games)
    return made / spent


def race(contestants, rounds, seconds):
    """Each contestant's moves a second in every round, after one round that fills the caches."""
    rates = {name: [] for name in contestants}
    for _ in range(rounds + 1):
        for name, games in contestants.items():
            rates[name].append(moves_a_second(games, seconds))
    return {name: found[1:] for name, found in rates.items()}


def random_play(args):
    print(f"Random play: deal, legal_moves(), checked play(), up to {MOST_MOVES} moves a game")
    contestants = {name: our_games(pr.get_game(name)) for name in LEAST_RATIOS}
    try:
        import pyspiel
    except ImportError:
        print("  OpenSpiel is not installed (pip install open_spiel), so there are no ratios.")
    else:
        contestants["peer"] = open_spiel_games(pyspiel.load_game("solitaire"))
    rates = race(contestants, args.rounds, args.seconds)
    if peer := rates.pop("peer", None):
        report("OpenSpiel solitaire (C++)", f"{median(peer):>7,.0f} moves/s")
    for name, ours in rates.items():
        figure, target = f"{median(ours):>7,.0f} moves/s", ""
        if peer:
            ratios = [mine / theirs for mine, theirs in zip(ours, peer, strict=True)]
            figure += f"  {median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"
            target = f"at least {LEAST_RATIOS[name]}x"
        report(name, figure, target)


def every_game(args):
    print("Random play of every one-player card game, each beside OpenSpiel in turn")
    import pyspiel

    peer, ratios = open_spiel_games(pyspiel.load_game("solitaire")), {}
    for name in pr.list_games():
        game = pr.get_game(name)
        if game.players == 1 and not game.deck.alphabet:
            ours = our_games(game)
            moves_a_second(ours, args.seconds)
            rates = race({"ours": ours, "peer": peer}, 3, args.seconds / 8)
            ratios[name] = median(map(truediv, rates["ours"], rates["peer"]))
    report(f"the median of {len(ratios)} games", f"{median(ratios.values()):.2f}x", "at least 1.0x")
    for name in sorted(ratios, key=ratios.get)[: args.slowest]:
        report(name, f"{ratios[name]:.2f}x", "at least 0.25x")


def own_functions(args):
    print("Random play of FreeCell, with its build rule as a function: a move's cost beside a term")

    def fits(card, top):
        return card.rank + 1 == top.rank and card.colour != top.colour

    def of_offers():
        return lambda offer: None if fits(offer.cards[0], offer.onto[-1]) else "it does not fit"

    rules = {
        "a term": pr.down(pr.ALTERNATE_COLOURS),
        "of two cards": fits,
        "of an offer, with looks_at()": pr.looks_at()(of_offers()),
        "of an offer": of_offers(),
    }
    freecell = pr.get_game("freecell")
    games = {name: our_games(freecell.variant(tableau={"build": r})) for name, r in rules.items()}
    rates = race(games, args.rounds, args.seconds)
    by_term = rates.pop("a term")
    for name, found in rates.items():
        report(name, f"{median(map(truediv, by_term, found)):.1f}x")


def positions(game, numbers):
    """The positions of random games. Nothing here lists a position's moves before it is given."""
    chance = random.Random(1)
    for number in numbers:
        state = game.deal(number)
        for _ in range(MOST_MOVES):
            yield state
            if not (moves := state.legal_moves()):
                break
            state = state.play(chance.choice(moves))


def memory(args):
    print("Memory")
    game, numbers = pr.get_game("zerline"), range(1, 4 * args.rounds)
    tracemalloc.start()
    kept = list(positions(game, numbers))
    count = len(kept)
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    # What is freed with the states is their cost; the game's caches stay.
    del kept
    gc.collect()
    cost = (held - tracemalloc.get_traced_memory()[0]) / count
    tracemalloc.stop()
    report("a kept Zerline state", f"{cost:,.0f} bytes, over {count:,} states", "under 1,000")


def in_new_processes(setup, action, clock):
    """The median change in a clock over an action, where nothing is loaded yet."""
    program = f"import time\n{setup}\nbefore = {clock}\n{action}\nprint({clock} - before)"
    # An installed package has its bytecode compiled, so a first run, not counted, compiles it.
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        command = [sys.executable, "-c", program]
        runs = [subprocess.check_output(command, env=env) for _ in range(1 + FRESH_PROCESSES)]
    return median(map(float, runs[1:]))


def loading(args):
    print(f"Loading, in a new process (median of {FRESH_PROCESSES})")
    importing = "import patience_rules as pr"
    seconds = in_new_processes("", importing, "time.perf_counter()")
    report("import patience_rules", f"{seconds * 1000:.0f} ms", "under 100 ms")
    first_use = "pr.get_game('zerline').deal(1).legal_moves()"
    seconds = in_new_processes(importing, first_use, "time.process_time()")
    report("Zerline's first deal and moves", f"{seconds * 1000:.0f} ms")
    seconds = in_new_processes(importing, "pr.list_games()", "time.process_time()")
    report("list_games()", f"{seconds * 1000:.0f} ms")

    dealt = f"{importing}\nstate = pr.get_game('zolitaire').deal(1)"
    # Refusing one letter on another needs the list and its index, and little else.
    load = "state.why_not('t1-t2')"
    seconds = in_new_processes(dealt, load, "time.process_time()")
    traced = f"{dealt}\nimport tracemalloc\ntracemalloc.start()"
    peak = in_new_processes(traced, load, "tracemalloc.get_traced_memory()[1]")
    figure = f"{seconds * 1000:.0f} ms, {peak / 1e6:.1f} MB at the peak"
    report("the word list", figure, "under 50 ms and 15 MB")


def with_wilds_together(game, numbers):
    """The positions of random games that start with all four wilds in one column."""
    chance = random.Random(1)
    for number in numbers:
        piles = game.deal(number).to_piles()
        state = game.from_piles(piles | {"t1": "* * * *", "w": piles["t1"], "wild": ""})
        for _ in range(MOST_MOVES):
            yield state
            together = [
                after
                for after in map(state.play, state.legal_moves())
                if any(text.count("*") == 4 for text in after.to_piles().values())
            ]
            if not together:
                break
            state = chance.choice(together)


def word_moves(args):
    print("Zolitaire's legal_moves(), on each position's first call, with the word list loaded")
    game, numbers = pr.get_game("zolitaire"), range(1, 2 * args.rounds)
    game.deal(10**6).legal_moves()
    for label, states in (
        ("random games", positions(game, numbers)),
        ("four wilds in one column", with_wilds_together(game, numbers[: args.rounds])),
    ):
        times = []
        for state in states:
            start = thread_time()
            state.legal_moves()
            times.append((thread_time() - start) * 1000)
        figure = f"median {median(times):.2f} ms, worst {max(times):.1f} ms of {len(times):,}"
        report(label, figure, "under 1 ms and 10 ms")


def scaling(args):
    print("The cost of a position (list its moves, play one) at ten times the piles and packs")
    zerline = pr.get_game("zerline")
    tenfold = zerline.variant(
        deck={"packs": 20}, foundations={"count": 80}, tableau={"count": 80}, reserve={"count": 10}
    )
    games = {"Zerline": zerline, "Zerline, tenfold": tenfold}
    rates = race({name: our_games(game) for name, game in games.items()}, args.rounds, args.seconds)
    sizes, costs = [], []
    for name, game in games.items():
        counts = [len(state.legal_moves()) for state in positions(game, range(1, 11))]
        piles, moves = len(game.deal(1).piles), sum(counts) / len(counts)
        sizes.append(piles + moves)
        costs.append(1e6 / median(rates[name]))
        report(name, f"{costs[-1]:,.1f} us, {piles} piles, {moves:,.0f} moves")
    growth = f"cost {costs[1] / costs[0]:.0f}x, piles plus moves {sizes[1] / sizes[0]:.0f}x"
    report("growth", growth, "about linear")


PARTS = {
    part.__name__: part
    for part in (random_play, every_game, own_functions, memory, loading, word_moves, scaling)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="parts to run")
    parser.add_argument("--rounds", type=int, default=15, help="timed rounds (default: 15)")
    parser.add_argument("--seconds", type=float, default=0.2, help="of a round (default: 0.2)")
    parser.add_argument("--slowest", type=int, default=5, help="games to name (default: 5)")
    args = parser.parse_args()
    if args.rounds < 1 or not args.seconds > 0:
        parser.error("--rounds and --seconds must be above zero")
    python = f"{platform.python_implementation()} {platform.python_version()}"
    print(f"patience-rules {pr.__version__}, {python}, {platform.system()} {platform.machine()}")
    for name in args.only:
        print()
        PARTS[name](args)


if __name__ == "__main__":
    main()
