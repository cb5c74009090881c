"""winnable_deal by seed, within a limit of nodes, and by difficulty."""

import itertools
import subprocess
import sys
import threading
from datetime import UTC, date, datetime

import pytest

import patience_rules as pr
from patience_rules.analysis import hint, solve, winnable_deal

GOLF = pr.get_game("golf").variant(deck=pr.french_deck(ranks=range(1, 8)), tableau={"count": 4})
FREECELL = pr.get_game("freecell").variant(
    deck=pr.french_deck(ranks=range(1, 7)), tableau={"count": 4}
)
LEVELS = ("easy", "medium", "hard")


def test_a_seed_picks_the_start_by_its_text():
    start = winnable_deal(GOLF, seed="2030-01-31").number
    late = datetime(2030, 1, 31, 23, 59, tzinfo=UTC)
    for seed in (date(2030, 1, 31), late, "2030-01-31", b"2030-01-31"):
        assert winnable_deal(GOLF, seed=seed) == winnable_deal(GOLF, start=start)
    assert winnable_deal(GOLF, seed=0) == winnable_deal(GOLF, seed="0")


def test_a_seed_gives_each_game_its_own_deal_from_the_whole_range():
    namesake = FREECELL.variant(FREECELL.title, cells={"count": 3})
    assert namesake.slug == FREECELL.slug
    games = [FREECELL, FREECELL.variant("Twin"), namesake, GOLF]
    numbers = sorted(winnable_deal(game, seed=seed).number for game in games for seed in (1, 2))
    assert all(later - number > 10**12 for number, later in itertools.pairwise([0, *numbers]))
    assert numbers[-1] > 10**19


def test_a_seed_gives_the_same_deal_in_another_process():
    program = (
        "import patience_rules as pr; from patience_rules.analysis import winnable_deal; "
        "print(winnable_deal(pr.get_game('freecell'), seed=1).number)"
    )
    there = int(subprocess.check_output([sys.executable, "-c", program]))
    assert there == winnable_deal(pr.get_game("freecell"), seed=1).number


def test_neighbouring_seeds_give_different_deals():
    seeds = [*(date(2030, 1, day) for day in range(1, 11)), 1, 2, -1, "", "\ud800"]
    assert len({winnable_deal(GOLF, seed=seed).number for seed in seeds}) == len(seeds)


@pytest.mark.parametrize("difficulty", [None, "hard"])
def test_a_limit_in_nodes_ignores_the_clock(difficulty, monkeypatch):
    idle = winnable_deal(FREECELL, seed=1, difficulty=difficulty)
    hours = itertools.count(step=3600)
    monkeypatch.setattr("time.monotonic", hours.__next__)
    monkeypatch.setattr("time.process_time", hours.__next__)
    assert winnable_deal(FREECELL, seed=1, difficulty=difficulty, nodes=10**7) == idle
    with pytest.raises(pr.PatienceError, match="allow more seconds"):
        winnable_deal(FREECELL, seed=1, difficulty=difficulty)


def test_none_for_seconds_is_no_limit(monkeypatch):
    idle = winnable_deal(FREECELL, start=1)
    monkeypatch.setattr("time.monotonic", itertools.count(step=3600).__next__)
    assert winnable_deal(FREECELL, start=1, seconds=None) == idle


@pytest.mark.parametrize("difficulty", [None, "medium"])
def test_a_limit_gives_the_same_deal_or_none(difficulty):
    answers = set()
    for nodes in (0, *(4**power for power in range(11))):
        try:
            answers.add(winnable_deal(GOLF, seed=2, difficulty=difficulty, nodes=nodes).number)
        except pr.PatienceError as error:
            answers.add("allow more nodes" in str(error) and "refused")
    assert answers == {"refused", winnable_deal(GOLF, seed=2, difficulty=difficulty).number}


@pytest.mark.parametrize("start", [100, 200])
def test_a_game_with_shuffles_spends_little_on_each_deal(start):
    montana = pr.get_game("montana")
    deal = winnable_deal(montana, start=start, nodes=6000)
    assert pr.History(montana.deal(deal.number)).play(deal.moves).state.is_won


def test_a_search_can_be_cancelled():
    (cancel := threading.Event()).set()
    with pytest.raises(pr.PatienceError, match="had to stop"):
        winnable_deal(GOLF, seed=1, cancel=cancel)


@pytest.mark.parametrize("game", [GOLF, FREECELL], ids=["hidden cards", "open"])
def test_difficulty_follows_the_documented_ranking(game):
    def hardness(number):
        history = pr.History(game.deal(number))
        while move := hint(history):
            history = history.play(move)
        end = history.state
        nodes = solve(game.deal(number), nodes=10_000).nodes
        return (0, 0, nodes) if end.is_won else (1, -end.score(), nodes)

    winnable = (n for n in itertools.count(1) if solve(game.deal(n), nodes=10_000).moves)
    ranked = sorted(itertools.islice(winnable, 5), key=hardness)
    found = [winnable_deal(game, start=1, difficulty=level) for level in LEVELS]
    assert [deal.number for deal in found] == ranked[::2]
    assert all(pr.History(game.deal(deal.number)).play(deal.moves).state.is_won for deal in found)


@pytest.mark.parametrize(
    "options",
    [
        {"seed": 1.5},
        {"seed": True},
        {"seed": 1 << 20_000},
        {"seed": 1, "start": 1},
        {"difficulty": "tough"},
        {"difficulty": ["easy"]},
        {"nodes": -1},
    ],
    ids=lambda options: next(iter(options)),
)
def test_a_bad_option_is_named(options):
    with pytest.raises(pr.PatienceError, match=next(iter(options))):
        winnable_deal(GOLF, **options)


@pytest.mark.parametrize("seed", range(10))
def test_the_hints_win_an_easy_deal(seed):
    golf = pr.get_game("golf")
    history = pr.History(golf.deal(winnable_deal(golf, seed=seed, difficulty="easy").number))
    while move := hint(history):
        history = history.play(move)
    assert history.state.is_won
