"""What solve() and winnable_deal() promise, apart from being right."""

import os
import subprocess
import sys
import threading
import tracemalloc
from itertools import accumulate

import pytest

import patience_rules as pr
from patience_rules.analysis import hint, is_stuck, solve, win_rate, winnable_deal
from patience_rules.analysis.budget import Budget
from patience_rules.analysis.detours import cut_detours
from patience_rules.analysis.general import turns as search
from patience_rules.analysis.general.best_first import BestFirstSearch
from patience_rules.analysis.general.fingerprints import COST
from patience_rules.analysis.general.search_graph import SearchGraph
from patience_rules.analysis.solver import exhaustive_graph
from patience_rules.engine.snapshot import rules_of
from support.exhaustive import follow

FREECELL = pr.get_game("freecell")
# A foundation short, but with far too many positions to show that it cannot be won.
ENDLESS = pr.get_game("spider").variant(
    foundations={"count": 7},
    win=pr.all_empty("t1..t9 s") & ~pr.holding("t10", cards=pr.only(1), at_least=1),
)
LONG_STOCK = pr.get_game("klondike").variant(
    deck={"packs": 8}, foundations={"count": 32}, tableau={"count": 14}
)
SAMPLE = ["freecell", "klondike-by-threes", "golf", "black-hole", "spider", "zolitaire", "canfield"]
REPORT = """
import sys
import patience_rules as pr
from patience_rules.analysis import solve
for name in sys.argv[1:]:
    found = solve(pr.get_game(name).deal(3), nodes=1500)
    print(name, found.verdict, found.nodes, *found.moves)
"""


def test_a_node_budget_repeats_in_any_process_whatever_ran_before():
    def report(names, hash_seed):
        env = {**os.environ, "PYTHONHASHSEED": hash_seed}
        command = [sys.executable, "-c", REPORT, *names]
        return set(subprocess.check_output(command, env=env, text=True).splitlines())

    here = set()
    for name in SAMPLE:
        solve(pr.get_game(name).deal(4), nodes=300)
        found = solve(pr.get_game(name).deal(3), nodes=1500)
        here.add(" ".join(map(str, [name, found.verdict, found.nodes, *found.moves])))
    assert here == report(SAMPLE, "1") == report(SAMPLE[::-1], "2")


@pytest.mark.parametrize("name", SAMPLE)
@pytest.mark.parametrize("nodes", [0, 1, 70])
def test_a_node_budget_is_never_overspent(name, nodes):
    found = solve(pr.get_game(name).deal(3), nodes=nodes)
    assert found.nodes <= nodes
    assert nodes or (found.verdict, found.moves) == ("unknown", ())


def test_the_nodes_reported_are_enough_to_find_the_same_win():
    found = solve(FREECELL.deal(2), nodes=50_000)
    assert found.verdict == "winnable"
    assert solve(FREECELL.deal(2), nodes=found.nodes) == found
    assert solve(FREECELL.deal(2), nodes=found.nodes - 1).verdict == "unknown"


def test_a_won_position_needs_no_moves():
    state = FREECELL.deal(1)
    found = solve(follow(state, solve(state, nodes=50_000).moves), nodes=0)
    assert (found.verdict, found.moves) == ("winnable", ())


def test_the_famous_lost_deal_is_proved_lost():
    assert solve(FREECELL.deal("ms11982"), nodes=200_000).verdict == "unwinnable"


def test_a_loss_with_limited_redeals_is_proved_in_few_nodes():
    game = pr.get_game("klondike-by-threes").variant(stock={"redeals": 1})
    assert solve(game.deal(1001), nodes=10_000).verdict == "unwinnable"


@pytest.mark.parametrize("number", [617, 828, 1443, 31465])
def test_freecell_deals_that_trap_a_greedy_search_are_won(number):
    assert solve(FREECELL.deal(number), nodes=20_000).verdict == "winnable"


def test_a_fresh_search_wins_where_the_long_one_is_lost():
    def only_by_a_restart(state):
        alone, _ = BestFirstSearch(exhaustive_graph(state), state).run(Budget(nodes=4000))
        return alone == "unknown" and follow(state, solve(state, nodes=4000).moves).is_won

    # Restarts are random, so which of these hard deals they win changes with the weights.
    assert any(map(only_by_a_restart, map(pr.get_game("diplomat").deal, (923, 929, 917, 911))))


def test_dives_win_where_best_first_search_is_lost_in_the_endings():
    state = pr.get_game("interregnum").deal(20002)
    assert follow(state, solve(state, nodes=4000).moves).is_won
    assert BestFirstSearch(exhaustive_graph(state), state).run(Budget(nodes=4000))[0] == "unknown"


def test_a_beam_wins_long_games_sooner_than_one_look_at_each_stage():
    def wins(beam):
        starts = [pr.get_game("congress").deal(number) for number in range(1, 17)]
        weights = exhaustive_graph(starts[0]).weights._replace(beam=beam)
        graph = SearchGraph(rules_of(starts[0]), weights)
        lines = [BestFirstSearch(graph, start).run(Budget(nodes=3000))[1] for start in starts]
        return sum(follow(start, line).is_won for start, line in zip(starts, lines, strict=True))

    assert wins(8) >= wins(0) + 4


def test_a_game_of_gaps_is_nearer_a_win_the_more_of_its_rows_are_in_order():
    game = pr.get_game("montana").variant(
        deck=pr.french_deck(suits="SH", ranks=range(1, 5)),
        tableau={"count": 8, "shape": pr.grid(4)},
    )

    def cost(cards):
        state = game.from_piles({f"t{n}": c for n, c in enumerate(cards.split(), 1) if c != "-"})
        return exhaustive_graph(state).value(state) & COST

    assert (
        cost("2S 3S 4S - 2H 3H - 4H")
        < cost("2S 3S 4S - - 2H 3H 4H")
        < cost("4S 3S 2S - - 4H 3H 2H")
    )


@pytest.mark.parametrize("cards", ["2S 3S 4S - 2H 3H - 4H", "2S 3S - 4S 3H 4H 2H -"])
def test_rows_of_gaps_are_judged_alike_whichever_way_they_run(cards):
    def cost(side, ends, cards):
        follows = pr.matching(pr.up(pr.SAME_SUIT), side)
        fill = [pr.only(2) if place in ends else follows for place in range(8)]
        game = pr.get_game("montana").variant(
            deck=pr.french_deck(suits="SH", ranks=range(1, 5)),
            tableau={"count": 8, "shape": pr.grid(4), "fill": fill},
        )
        state = game.from_piles({f"t{n}": c for n, c in enumerate(cards, 1) if c != "-"})
        return exhaustive_graph(state).value(state) & COST

    assert cost("left", (0, 4), cards.split()) == cost("right", (3, 7), cards.split()[::-1])


def test_a_search_stops_when_time_runs_out():
    found = solve(ENDLESS.deal(1), seconds=0.1)
    assert found.verdict == "unknown"
    assert 0.1 <= found.seconds < 10


def test_another_thread_can_cancel():
    cancel = threading.Event()
    threading.Timer(0.1, cancel.set).start()
    found = solve(ENDLESS.deal(1), seconds=60, cancel=cancel)
    assert found.verdict == "unknown"
    assert found.seconds < 30


@pytest.mark.parametrize("name", SAMPLE)
def test_every_kind_of_search_heeds_a_cancel(name):
    cancel = threading.Event()
    cancel.set()
    found = solve(pr.get_game(name).deal(3), cancel=cancel)
    assert (found.verdict, found.nodes) == ("unknown", 0)


@pytest.mark.parametrize("game", [ENDLESS, LONG_STOCK], ids=["many moves", "long stock"])
def test_the_search_stops_within_its_memory_bound(game, monkeypatch):
    most, state = 2_000_000, game.deal(1)
    monkeypatch.setattr(search, "MOST_BYTES", most)
    solve(state, nodes=50_000)  # The caches of pile values have bounds of their own.
    tracemalloc.start()
    try:
        found = solve(state, nodes=50_000)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert found.verdict == "unknown"
    assert found.nodes < 50_000
    assert most / 20 < peak < most


@pytest.mark.parametrize("name", ["freecell", "klondike", "bakers-dozen", "golf", "zerline"])
def test_a_proof_wins_and_repeats_no_position(name):
    game = pr.get_game(name)
    found = winnable_deal(game, start=1)
    states = list(accumulate(found.moves, pr.State.play, initial=game.deal(found.number)))
    assert [state.is_won for state in states] == [False] * len(found.moves) + [True]
    assert len(set(states)) == len(states)


@pytest.mark.parametrize(
    ("line", "shortest"),
    [
        ("t1-c1 c1-t1 t1-c1 t1-f1 c1-f1 t2-f1", 4),
        ("t1-c1 c1-c2 t1-f1 c2-f1 t2-f1", 4),
        ("t1-c1 t2-c2 t1-f1 c1-f1 c2-f1", 4),
    ],
)
def test_detours_are_cut(line, shortest):
    deck = pr.french_deck(suits="S", ranks=[1, 2, 3])
    piles = [pr.Foundations(1, suits="S"), pr.Tableau(2, build=pr.ANY_CARD), pr.Cells(2)]
    game = pr.Game("Three", deck=deck, piles=piles, setup=pr.deal_out())
    state = game.from_piles({"t1": "AS 2S", "t2": "3S"})
    moves = cut_detours(state, list(map(pr.Move.parse, line.split())), lambda: False)
    assert len(moves) == shortest
    assert follow(state, moves).is_won


@pytest.mark.parametrize(("name", "deal"), [("beleaguered-castle", 32), ("raglan", 13)])
def test_a_line_that_loses_its_swaps_gains_no_loop(name, deal):
    start = pr.get_game(name).deal(deal)
    states = list(accumulate(solve(start, nodes=1000).moves, pr.State.play, initial=start))
    assert states[-1].is_won
    assert len(set(states)) == len(states)


def test_winnable_deal_passes_over_a_lost_deal_and_repeats():
    golf = pr.get_game("golf")
    lost = next(n for n in range(1, 50) if solve(golf.deal(n)).verdict == "unwinnable")
    found = winnable_deal(golf, start=lost)
    assert found.number > lost
    assert found == winnable_deal(golf, start=lost)


def test_winnable_deal_starts_anywhere_by_default():
    found = [winnable_deal(FREECELL) for _ in range(3)]
    assert len({deal.number for deal in found}) > 1
    assert all(follow(FREECELL.deal(deal.number), deal.moves).is_won for deal in found)


def test_winnable_deal_gives_up_on_a_game_that_cannot_be_won():
    with pytest.raises(pr.PatienceError, match="allow more seconds"):
        winnable_deal(ENDLESS, start=1, seconds=0.1)


@pytest.mark.parametrize(
    "ask",
    [
        lambda game: solve(game.deal(1)),
        lambda game: is_stuck(game.deal(1)),
        lambda game: hint(game.deal(1)),
        lambda game: hint(pr.History(game.deal(1))),
        winnable_deal,
        lambda game: win_rate(game, 1),
    ],
)
def test_two_players_are_refused(ask):
    with pytest.raises(pr.PatienceError, match="two players"):
        ask(pr.get_game("zolitaire-low-stress"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("seconds", bad) for bad in (-1, float("nan"), "2", True)],
        *[("nodes", bad) for bad in (-1, 1.5, "2", True)],
        ("cancel", True),
    ],
)
def test_a_bad_limit_is_named(name, value):
    with pytest.raises(pr.PatienceError, match=name):
        solve(FREECELL.deal(1), **{name: value})
    with pytest.raises(pr.PatienceError, match=name):
        win_rate(FREECELL, 1, **{name: value})


@pytest.mark.parametrize("start", [0, -1, 1.0, True, 10**30])
def test_a_bad_start_is_named(start):
    with pytest.raises(pr.PatienceError, match="start"):
        winnable_deal(FREECELL, start=start)


@pytest.mark.parametrize("wrong", ["freecell", None, 1])
def test_a_wrong_first_argument_is_told_what_to_give(wrong):
    for ask in (solve, is_stuck, hint):
        for given in (wrong, FREECELL):
            with pytest.raises(pr.PatienceError, match="give a State"):
                ask(given)
    for given in (wrong, FREECELL.deal(1)):
        with pytest.raises(pr.PatienceError, match="give a Game"):
            winnable_deal(given)


def test_a_game_with_a_build_rule_of_the_users_own_is_soon_won():
    def any_lower(offer):
        card, top = offer.cards[0], offer.onto[-1]
        return None if card.rank < top.rank and card.colour != top.colour else "no"

    state = FREECELL.variant("Loose", tableau={"build": any_lower}).deal(306)
    assert follow(state, solve(state, nodes=1000).moves).is_won


def test_cards_that_are_thrown_out_need_no_place_in_a_run():
    klondike = pr.get_game("klondike-by-threes")
    game = klondike.variant(tableau={"count": 4}, setup=[pr.throw_out(pr.KING), *klondike.setup])
    assert follow(game.deal(23), solve(game.deal(23), nodes=5000).moves).is_won
