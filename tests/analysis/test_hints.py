"""Hints are fair, and following them comes to an end."""

import itertools
import random
import time
from functools import partial

import pytest

import patience_rules as pr
from patience_rules.analysis import advise, hint, solve
from patience_rules.analysis.hints.knowledge import Knowledge
from patience_rules.reasoning.safe_moves import safe_moves
from support.games import CORE
from support.look_alikes import in_copy, look_alike
from support.small_games import small_game

NAMES = dict.fromkeys([*CORE, "pyramid", "three-peaks", "montana", "clock", "monte-carlo"])
GAMES = [game for game in map(pr.get_game, NAMES) if game.players == 1]
FAMILIES = ["builders", "klondikes", "spiders", "golfs", "words", "customs", "oddities"]
HASTY = 0.06  # Seconds, and so this share of the usual positions for each search.


@pytest.fixture
def stopped_clock(monkeypatch):
    """No search is cut short, however little time it is given."""
    monkeypatch.setattr(time, "monotonic", lambda: 0)


def followed(state, most, **options):
    """The history of up to so many hints, which must all lead somewhere new."""
    history, visited = pr.History(state), {state}
    while len(visited) <= most and (move := hint(history, **options)):
        history = history.play(move)
        assert history.state not in visited, (history.moves, state, state.game)
        visited.add(history.state)
    return history


def slow_clocks(monkeypatch, seconds):
    """Make each look at a clock take so long. A position takes several looks."""
    ticks = itertools.count()
    for clock in ("process_time", "monotonic"):
        monkeypatch.setattr(time, clock, lambda: next(ticks) * seconds)


def check_fairness(history, copies):
    """Whether there was anything to hide. Each world has one of two copies of the game."""
    other = look_alike(history, random.Random(len(history.moves)))
    case = history.moves, history.start, other.start, history.start.game
    ask = partial(advise, seconds=HASTY)
    assert ask(history) == ask(other), case
    one, two = map(in_copy, (history, other), copies)
    assert ask(one) == ask(two), case
    assert ask(one.state) == ask(two.state), case
    return other.state != history.state


@pytest.mark.usefixtures("stopped_clock")
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.slug)
def test_hints_in_every_game_are_fair_and_repeat_no_position(game):
    start = game.deal(2)
    hides = start.seed or not all(all(pile.face_up) for pile in start.piles.values())
    copies = game.variant(), game.variant()
    assert check_fairness(pr.History(start), copies) == bool(hides)
    check_fairness(followed(start, 25, seconds=HASTY), copies)


@pytest.mark.usefixtures("stopped_clock")
@pytest.mark.parametrize("family", FAMILIES)
def test_hints_under_random_rules_are_fair_and_end(family):
    hidden = moves = 0
    for seed in range(30):
        start = small_game(family, seed).deal(seed + 1)
        history = followed(start, 2000, peek=seed % 5 == 0, seconds=HASTY)
        assert hint(history, peek=seed % 5 == 0, seconds=HASTY) is None, start.game
        copies = start.game.variant(), start.game.variant()
        for length in {0, 3, len(history.moves) // 2, len(history.moves)}:
            part = pr.History(start)
            for move in history.moves[:length]:
                part = part.play(move)
            hidden += check_fairness(part, copies)
        moves += len(history.moves)
    assert hidden > 10
    assert moves > 50


@pytest.mark.usefixtures("stopped_clock")
@pytest.mark.parametrize("name", ["klondike-by-threes", "canfield", "la-belle-lucie", "yukon"])
def test_following_hints_to_the_end_of_a_full_game(name):
    history = followed(pr.get_game(name).deal(1), 2000, seconds=HASTY)
    assert history.moves
    assert hint(history, seconds=HASTY) is None


@pytest.mark.usefixtures("stopped_clock")
def test_hints_give_up_on_endless_shuffles():
    again = pr.gather(pr.TABLEAU, shuffle=True, then=pr.deal_out())
    piles = [
        pr.Foundations(4),
        pr.Tableau(3),
        pr.Stock(to="t1", redeals=pr.UNLIMITED, redeal=again),
    ]
    game = pr.Game("Lucie", deck=pr.french_deck(ranks=[1, 2, 3]), piles=piles, setup=pr.deal_out())
    game = game.variant(foundations={"capacity": 2}, win=pr.all_empty(pr.TABLEAU))
    history = followed(game.deal(1), 2000, seconds=HASTY)
    assert history.state.score() == 8
    assert hint(history, seconds=HASTY) is None


@pytest.mark.usefixtures("stopped_clock")
@pytest.mark.parametrize("name", ["tournament", "lady-jane", "sultan"])
def test_hints_leave_no_redeal_unused_unless_the_game_is_lost(name):
    end = followed(pr.get_game(name).variant().deal(1001), 2000, seconds=HASTY).state
    assert end.why_not("deal") or solve(end, nodes=1000).verdict == "unwinnable"


def test_hints_do_not_spend_many_redeals_on_a_dead_stock():
    game = pr.get_game("klondike-by-threes").variant(stock={"redeals": 100})
    assert followed(game.deal(2), 150).state.redeals_left() > 90


@pytest.mark.parametrize("name", ["kings-audience", "windmill", "odd-and-even"])
def test_hints_empty_no_place_before_the_waste_can_refill_it(name):
    starts = [s for s in map(pr.get_game(name).deal, range(1, 9)) if len(s.legal_moves()) > 1]
    assert {str(hint(start)) for start in starts} == {"deal"}


def test_hints_put_off_no_move_that_the_next_card_would_bar():
    def discards(state):
        return {move for move in state.legal_moves() if move.source != "s"}

    # In Camelot, to place a card ends the discarding unless it fills the table.
    game = pr.get_game("camelot").variant(tableau={"fill": pr.ANY_CARD})
    history = followed(state := game.deal(2), 60)
    assert any(move.source != "s" for move in history.moves)
    for move in history.moves:
        before, state = state, state.play(move)
        assert move.source != "s" or discards(before) <= discards(state)


def test_hints_keep_a_place_free_for_the_cards_that_need_it():
    # In Camelot only the middle places take no court card.
    starts = map(pr.get_game("camelot").deal, range(1, 13))
    numbers = [start for start in starts if start.piles["s"].top.rank <= 10]
    assert numbers
    assert {hint(start).target for start in numbers} <= {"t6", "t7", "t10", "t11"}


def test_hints_play_every_card_that_a_pile_will_take_for_good():
    history = followed(state := pr.get_game("eiffel-tower").deal(2007), 1000)
    for move in history.moves:
        assert move.kind != "deal" or len(state.legal_moves()) == 1
        state = state.play(move)


@pytest.mark.parametrize("name", ["pas-seul", "courtyard", "fifteens"])
def test_hints_win_games_with_one_pass_through_the_stock(name):
    assert any(followed(s, 1000).state.is_won for s in map(pr.get_game(name).deal, (1, 2, 3, 4)))


def test_hints_win_most_deals_of_a_loose_game_with_one_redeal():
    starts = map(pr.get_game("gargantua").deal, (1, 2, 3))
    assert sum(followed(start, 1000).state.is_won for start in starts) >= 2


def test_hints_make_good_use_of_a_few_passes_through_a_known_stock():
    game = pr.get_game("klondike-by-threes").variant(stock={"redeals": 4})
    assert sum(followed(game.deal(number), 1000).state.is_won for number in range(1, 7)) >= 2


def test_hints_take_a_line_though_the_search_found_it_with_a_loop():
    # A step of the search ends by putting the Two and Ace on the Three, and the next undoes that.
    suits = {
        f"f{n}": " ".join(r + suit for r in "KQJT98765432A") for n, suit in enumerate("CDSHS", 1)
    }
    columns = {
        "t1": "KH",
        "t5": "<JH> <QH> <7C> TD 5D",
        "t6": "KC QC JC TC 9C 8C",
        "t7": "KD QD JD TH 9H 8H 7H 6H 5H 4H 3H 2H AH",
        "t8": "4D 3C 2D AD",
        "t9": "6C 5C 4C 3D 2C AC",
        "t10": "9D 8D 7D 6D",
    }
    assert followed(pr.get_game("spider").from_piles(suits | columns), 100).state.is_won


@pytest.mark.usefixtures("stopped_clock")
@pytest.mark.parametrize(
    ("name", "deal"), [("thirty-six", 4102), ("lucas", 4101), ("big-spider", 4102)]
)
def test_no_hint_only_swaps_two_columns(name, deal):
    history = followed(pr.get_game(name).deal(deal), 1000)
    tables = [sorted(state.to_piles().values()) for state in history.states()]
    steps = zip(history.moves, itertools.pairwise(tables), strict=True)
    assert not [m for m, (old, new) in steps if old == new and m.source[0] == m.target[0] == "t"]


def test_hints_take_back_no_card_that_could_safely_stay_home():
    history = followed(pr.get_game("courtyard").deal(4104), 1000)
    taken_back = [
        (move, after)
        for move, after in zip(history.moves, list(history.states())[1:], strict=True)
        if move.source and move.source[0] == "f" and move.target[0] == "t"
    ]
    assert not [m for m, after in taken_back if m.target in {s.source for s in safe_moves(after)}]


def test_hints_take_no_pair_that_leaves_a_card_without_a_mate():
    def has_mates(state):
        return solve(state, nodes=1).verdict != "unwinnable"

    for start in filter(has_mates, map(pr.get_game("pyramid").deal, range(1, 9))):
        assert has_mates(followed(start, 20).state), start


def test_a_game_of_gaps_whose_goal_is_code_has_hints():
    assert len(followed(pr.get_game("maze").variant().deal(1001), 5).moves) == 5


def test_on_a_slow_machine_a_hint_takes_under_a_second_and_a_game_under_ten(monkeypatch):
    slow_clocks(monkeypatch, 0.003)
    history, times = pr.History(pr.get_game("zerline").variant().deal(1)), []
    for _ in range(120):
        began = time.process_time()
        history = history.play(move := hint(history))
        times.append(time.process_time() - began)
    assert 0.5 < max(times) < 1
    assert sum(times) < 10

    # A player who goes their own way has the full time again.
    move, times = hint(history), []
    move = next(other for other in history.state.legal_moves() if other != move)
    for _ in range(20):
        history, began = history.play(move), time.process_time()
        move = hint(history)
        times.append(time.process_time() - began)
    assert max(times) > 0.5


def test_a_win_that_takes_too_long_to_promise_is_still_played_in_ten_seconds(monkeypatch):
    start = pr.get_game("freecell").variant().deal(1)
    assert advise(start, seconds=60).proved
    slow_clocks(monkeypatch, 0.003)
    assert followed(start, 1000).state.is_won
    assert time.process_time() < 10


def test_old_plans_are_forgotten_but_not_the_one_being_followed():
    game = pr.get_game("eight-off").variant()
    first, *others, last = (s for s in map(game.deal, range(1, 50)) if advise(s).proved)
    assert len(others) > 40
    # With no time, only a kept plan can win.
    assert followed(last, 500, seconds=0).state.is_won
    assert not advise(first, seconds=0).proved


def test_the_seed_is_hidden_while_only_the_second_player_can_shuffle():
    again = pr.gather(pr.WASTE, shuffle=True)
    stock = pr.Stock(owned=True, redeals=1, redeal=again)
    piles = [pr.Foundations(2, suits="SH", owned=True), stock]
    deck = pr.french_deck(suits="SH", ranks=range(1, 5))
    game = pr.Game("Duel", deck=deck, piles=piles, players=2, win=pr.highest_score(), setup=[])
    cards = {"p1.w": "AS 2S 3S 4S", "p2.w": "AH 2H 3H 4H"}
    one, other = (game.from_piles(cards, redeals_left=(0, 1), seed=seed) for seed in (5, 6))
    assert one.play("p2.deal").to_piles() != other.play("p2.deal").to_piles()
    known = [Knowledge.at_first_sight(state) for state in (one, other)]
    assert known[0].stand_in() == known[1].stand_in()
    assert len(known[0].after(pr.Move.parse("p2.deal")).unseen) == 4
    assert advise(one, player=2) == advise(in_copy(pr.History(other)).state, player=2)


def test_a_hint_does_not_send_the_player_back():
    start = pr.get_game("freecell").deal(1)
    history = pr.History(start).play("t1-c1").play("c1-c2")
    visited = set(history.states())
    while move := hint(history):
        history = history.play(move)
        assert history.state not in visited
        visited.add(history.state)
    assert history.state.is_won


def one_cell(ranks, piles):
    columns = pr.Tableau(len(piles), build=pr.down(), fill=pr.NO_CARD)
    game = pr.Game(
        "One Cell",
        deck=pr.french_deck(suits="S", ranks=range(1, ranks + 1)),
        piles=[pr.Foundations(1, suits="S"), columns, pr.Cells(1)],
        setup=pr.deal_out(),
    )
    return pr.History(game.from_piles(piles))


def test_a_hint_takes_back_a_players_move_where_nothing_else_wins():
    history = one_cell(5, {"t1": "2S AS 5S", "t2": "4S 3S"}).play("t2-c1")
    assert (str(hint(history)), advise(history).proved) == ("c1-t2", True)
    while move := hint(in_copy(history)):
        history = history.play(move)
    assert history.state.is_won


@pytest.mark.parametrize(
    ("piles", "poor_move"),
    [
        ({"t1": "<AS> <2S> 3S 6S 4S", "t2": "5S", "t3": "8S 7S"}, "t3-c1"),
        ({"t1": "<AS> <8S> 2S 6S", "t2": "4S 3S", "t3": "7S 5S"}, "t2-c1"),
    ],
)
def test_hints_go_round_an_earlier_position_to_turn_up_a_card(piles, poor_move):
    history = one_cell(8, piles).play(poor_move)
    while move := hint(history):
        history = history.play(move)
    assert history.state.is_won
    assert len(set(history.states())) == len(history.moves) + 1


@pytest.mark.usefixtures("stopped_clock")
def test_hints_find_a_way_on_among_many_moves_that_change_little():
    # Any card goes on a joker. To turn up a card, the King in the waste must take the run in t6.
    piles = {
        "t1": "5D XB 5H 4C 3H XR 5S 4H 3C",
        "t3": "<6S> 3S 2D",
        "t4": "<8H> <AH> <4S> QH",
        "t5": "<AD> <8C> <2S> 8D",
        "t6": "<JC> <AS> QC JH TS 9D 8S 7D",
        "t7": "<6H> <9S> <AC> <KC> TC",
        "w": "6D TH KH KD 7H 9H JD 7S 3D 4D 9C 2H QD 2C JS 6C TD 7C 5C QS KS",
    }
    start = pr.get_game("joke-klon").from_piles(piles)
    assert followed(start, 40).state.score() > start.score()


def test_peeking_wins_a_winnable_deal_that_fair_play_loses():
    golf = pr.get_game("golf")
    deals = [s for s in map(golf.deal, range(1, 9)) if solve(s).verdict == "winnable"]
    assert all(followed(state, 100, peek=True).state.is_won for state in deals)
    assert not all(followed(state, 100).state.is_won for state in deals)


def test_a_won_game_has_no_hint():
    history = followed(pr.get_game("freecell").deal(1), 500)
    assert history.state.is_won
    assert hint(history) is hint(history.state) is hint(history, peek=True) is None


@pytest.mark.parametrize(
    ("name", "deal", "strays"), [("freecell", 101, 0), ("golf", 2, 0), ("yukon", 3, 2)]
)
def test_once_a_hint_is_proved_hints_from_new_processes_win(name, deal, strays):
    history, chance = pr.History(pr.get_game(name).deal(deal)), random.Random(deal)
    for _ in range(strays):
        history = history.play(chance.choice(history.state.legal_moves()))
    proved = []
    while len(proved) < 400 and (given := advise(in_copy(history), peek=True)):
        history = history.play(given.move)
        proved.append(given.proved)
    assert proved[-1]
    assert proved == sorted(proved)
    assert history.state.is_won


def test_on_a_slow_machine_a_hint_gives_up_a_promise_rather_than_take_long(monkeypatch):
    slow_clocks(monkeypatch, 0.00005)
    history = pr.History(pr.get_game("accordion").variant().deal(100_003))
    for _ in range(2):
        began = time.process_time()
        history = history.play(hint(history))
        assert time.process_time() - began < 1
