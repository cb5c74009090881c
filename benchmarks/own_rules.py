"""What a rule of one's own costs the solver and the hints.

    python benchmarks/own_rules.py --games 20 --deals 5

It draws some bundled games that build on columns, and declares each again in three ways that
leave its moves as they are. So every row could do as well as the first.
"""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import product

import attrs
from strength import SECONDS, CpuLimit

import patience_rules as pr
from patience_rules.analysis import solve
from patience_rules.analysis.budget import Budget
from patience_rules.analysis.hints.adviser import play_out
from patience_rules.engine.snapshot import rules_of
from patience_rules.model.relations import is_relation

FIRST_DEAL = 20_001


def never(board):
    return False


def with_function(game):
    """The game, with its columns' build rule as a function that has not said what it looks at."""
    rules = rules_of(game.deal(1))
    on, codes = rules.masks.on[rules.structure.by_name["t1"].index], rules.structure.codec.codes

    def builds(offer):
        return None if on[codes[offer.onto[-1]]] >> codes[offer.cards[0]] & 1 else "it does not fit"

    (columns,) = columns_of(game)
    lifts = pr.runs(columns.build) if columns.pick_up == pr.runs() else columns.pick_up
    own = attrs.evolve(columns, build=builds, pick_up=lifts)
    return game.variant("Own", piles=[own if each is columns else each for each in game.piles])


WAYS = {
    "As bundled": lambda game: game,
    "With a function to build": with_function,
    "With a function in the win": lambda game: game.variant("Own", win=game.win | never),
    "With an event": lambda game: game.variant(
        "Own", also=[*game.also, pr.when(never, then=pr.turn_up("t1"))]
    ),
}


def columns_of(game):
    return [group for group in game.piles if group.role == pr.TABLEAU]


def suits(game):
    """Whether a game has one group of columns, whose building two cards decide."""
    if game.players > 1 or len(columns_of(game)) != 1:
        return False
    structure = rules_of(game.deal(1)).structure
    column = structure.by_name.get("t1")
    if not column or structure.has_base or structure.opening.directions:
        return False
    try:
        with_function(game)
    except pr.DefinitionError:  # Some other rule refers to the columns' order.
        return False
    return bool(column.rules.feeds) and column.capacity > 1 and is_relation(column.rules.build)


@cache
def declared(slug, way):
    return WAYS[way](pr.get_game(slug))


def results(slug, way, number):
    state = declared(slug, way).deal(number)
    verdict = solve(state, seconds=60, cancel=CpuLimit(SECONDS)).verdict
    return verdict == "winnable", verdict == "unwinnable", play_out(state, Budget()).is_won


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--deals", type=int, default=5, help="of each game")
    args = parser.parse_args()
    slugs = [slug for slug in pr.list_games() if suits(pr.get_game(slug))]
    slugs = random.Random(0).sample(slugs, args.games)
    print(*slugs, "\n\n| Declared | Won | Proved lost | Won by the hints |\n|---|--:|--:|--:|")
    with ProcessPoolExecutor(2) as pool:
        for way in WAYS:
            jobs = product(slugs, [way], range(FIRST_DEAL, FIRST_DEAL + args.deals))
            counts = map(sum, zip(*pool.map(results, *zip(*jobs, strict=True)), strict=True))
            print("|", " | ".join([way, *map(str, counts)]), "|", flush=True)


if __name__ == "__main__":
    main()
