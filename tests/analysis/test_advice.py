"""Advice says what to do and why, within the caller's limits."""

import gc
import re
import threading
import weakref

import pytest

import patience_rules as pr
from patience_rules.analysis import advise, hint, is_stuck, solve
from patience_rules.analysis.hints.knowledge import Knowledge
from patience_rules.analysis.hints.played import Played
from support.hosting import walk
from support.positions import lay, suit

KLONDIKE = pr.get_game("klondike")
FREECELL = pr.get_game("freecell")


@pytest.mark.parametrize(
    ("piles", "move", "sentence"),
    [
        (
            {"t1": "<KD> <2C> 9H", "t2": "TS"},
            "t1-t2",
            "move the 9 of hearts to the 10 of spades, to turn up a card",
        ),
        (
            {"t1": "<KD> <2C> 9H 8C 7D", "t2": "TS"},
            "t1-t2:3",
            "move the 9 of hearts and the two cards on it to the 10 of spades, to turn up a card",
        ),
        (
            {"t1": "5D AH"},
            "t1-f3",
            "move the Ace of hearts to the hearts foundation, to free the 5 of diamonds",
        ),
        ({"t1": "5D"}, "deal", "draw from the stock"),
    ],
)
def test_a_reason_names_the_cards(piles, move, sentence):
    advice = advise(lay(KLONDIKE, piles))
    assert (str(advice.move), str(advice), advice.proved) == (move, sentence, False)


def wordings(state):
    """Each legal move, and what a hint or a review would call it."""
    known = Knowledge.at_first_sight(state, peek=False)
    return {str(move): str(Played(known, move).action()) for move in state.legal_moves()}


@pytest.mark.parametrize(
    ("name", "piles", "move", "sentence"),
    [
        (
            "forty-thieves",
            {"t1": "KS 9H", "t2": "9H", "t3": "TH"},
            "t1-t3",
            "move the 9 of hearts from column 1 to the 10 of hearts",
        ),
        (
            "forty-thieves",
            {"t1": "9H", "t2": "KS TH", "t3": "TH"},
            "t1-t2",
            "move the 9 of hearts to the 10 of hearts in column 2",
        ),
        ("forty-thieves", {"t1": "KS 9H"}, "t1-t5", "move the 9 of hearts to an empty column"),
        (
            "royal-parade",
            {"r1": "2H 5H", "r2": "2H"},
            "r1-r2",
            "move the 5 of hearts to the 2 of hearts",
        ),
        ("royal-parade", {"t1": "3H"}, "t1-r9", "move the 3 of hearts to reserve 9"),
        (
            "royal-parade",
            {"r1": "3H", "r9": "2S"},
            "r1-r9",
            "exchange the 3 of hearts and the 2 of spades",
        ),
    ],
)
def test_a_pile_is_named_where_the_cards_leave_a_choice(name, piles, move, sentence):
    assert wordings(lay(pr.get_game(name), piles))[move] == sentence


@pytest.mark.parametrize("name", ["spider-1-suit", "zerline", "double-yukon", "zolitaire"])
def test_moves_that_are_worded_alike_come_to_the_same(name):
    for state in walk(pr.get_game(name).deal(1), 30):
        results = {}
        for move, sentence in wordings(state).items():
            piles = sorted((key[0], cards) for key, cards in state.play(move).to_piles().items())
            assert results.setdefault(sentence, piles) == piles, sentence


def test_closing_up_the_gaps_is_not_called_a_redeal():
    game = pr.get_game("monte-carlo")
    state = lay(game, {"t1": "5H", "t25": "5S"}, rest="f1")
    assert str(advise(state)).startswith("close up the gaps")


@pytest.mark.parametrize(
    ("name", "action"),
    [
        ("pyramid", r"remove the (?P<first>.+) and the (?P<second>[^,]+)(, to .+)?"),
        ("three-peaks", r"move the (?P<first>.+?) to the foundation, to .+"),
        ("montana", r"move the (?P<first>.+?) to place \d+ of row \d, to .+"),
        ("clock", r"move the (?P<first>.+?) to column \d+, to .+"),
    ],
)
def test_reasons_in_other_kinds_of_game_name_the_cards_played(name, action):
    state = pr.get_game(name).deal(1)
    advice = advise(state)
    named = re.fullmatch(action, str(advice)).groupdict().values()
    piles = [state.piles[advice.move.source], state.piles[advice.move.target]]
    assert set(named) == {pile.top.name for pile in piles[: len(named)]}


def face_down(state):
    piles = (pile for pile in state.piles.values() if pile.role != pr.STOCK)
    return sum(not is_up for pile in piles for is_up in pile.face_up)


def shows(state, card):
    return any(
        is_up and each == card
        for pile in state.piles.values()
        for each, is_up in zip(pile.cards, pile.face_up, strict=True)
    )


TRUE_IF = {
    "win": lambda advice, before, after: after.is_won,
    "turn-up": lambda advice, before, after: face_down(after) < face_down(before),
    "home": lambda advice, before, after: after.score() > before.score(),
    "empty": lambda advice, before, after: not after.piles[advice.piles[0]].cards,
    "free": lambda advice, before, after: (
        shows(before, advice.cards[0]) and advice.cards[0] in after.piles[advice.piles[0]].cards
    ),
    "make-place": lambda advice, before, after: (
        advice.piles[0] in (advice.move.source, advice.move.target)
    ),
    "reach": lambda advice, before, after: advice.move.kind == "deal",
    "allow-deal": lambda advice, before, after: before.why_not("deal").code == "gap",
    "draw": lambda advice, before, after: advice.move.kind == "deal",
    "spell": lambda advice, before, after: advice.word in after.completions(advice.move.target),
    "towards-win": lambda advice, before, after: advice.proved,
}


def test_each_purpose_is_true_of_the_position():
    met = set()
    for slug in [
        "klondike",
        "freecell",
        "spider-1-suit",
        "golf",
        "pyramid",
        "montana",
        "calculation",
        "zolitaire",
    ]:
        history = pr.History(pr.get_game(slug).deal(3))
        for _ in range(70):
            if not (advice := advise(history, seconds=0.03)):
                break
            before, history = history.state, history.play(advice.move)
            is_true = TRUE_IF.get(advice.purpose, lambda *_: True)
            assert is_true(advice, before, history.state), (slug, str(advice), before)
            assert not re.search(r"\b[tfcr]\d|later draw|its foundation", str(advice))
            met.add(advice.purpose)
    assert met >= {"turn-up", "home", "empty", "free", "make-place", "draw", "spell"}


def test_cards_are_put_in_order_before_a_shuffle():
    assert hint(pr.get_game("montana").deal(1)).kind == "move"


def test_proved_advice_leads_to_a_win():
    history = pr.History(FREECELL.deal(3))
    while advice := advise(history):
        assert advice.proved
        assert advice.move == hint(history)
        history, last = history.play(advice.move), advice
    assert history.state.is_won
    assert str(last).endswith(", to win the game")


def test_nothing_is_proved_while_it_hangs_on_unseen_cards():
    state = pr.get_game("golf").deal(2)
    assert solve(state).verdict == "winnable"
    assert not advise(state).proved
    assert advise(state, peek=True).proved


def test_with_no_time_the_best_move_so_far_is_given_and_not_kept():
    state, cancel = FREECELL.deal(4), threading.Event()
    cancel.set()
    for hurried in (advise(state, seconds=0), advise(state, cancel=cancel)):
        assert hurried.move in state.legal_moves()
        assert not hurried.proved
    assert advise(state).proved


@pytest.mark.parametrize(
    ("name", "value"), [("seconds", -1), ("seconds", "2"), ("cancel", True), ("player", 2)]
)
def test_a_bad_argument_is_named(name, value):
    for ask in (hint, advise):
        with pytest.raises(pr.PatienceError, match=name):
            ask(FREECELL.deal(1), **{name: value})


def test_a_deal_that_tops_up_the_stock_shows_new_cards():
    game = pr.get_game("zolitaire").variant(
        deck=pr.letter_deck("A1 C1 D1 E2 I1 N1 O1 S1", wilds=1), tableau={"count": 4}
    )
    for stock in ("<I> <D>", "<D> <I>"):
        history = pr.History(game.from_piles({"t4": "C O N * E", "s": stock, "w": "S A E"}))
        assert history.state.why_not(hint(history.state)) is None
        while move := hint(history):
            history = history.play(move)
        assert history.state.locked_words()


@pytest.mark.parametrize("name", ["klondike", "zolitaire"])
def test_analysis_does_not_keep_a_dropped_game_alive(name):
    game = pr.get_game(name).variant("Dropped")
    history = pr.History(game.deal(1)).play("deal").autoplay()
    assert advise(history)
    assert not is_stuck(history.state)
    solve(history.state, nodes=100)
    compiled = weakref.ref(game._engine)
    del game, history
    gc.collect()
    assert compiled() is None


def test_spaces_are_filled_so_that_the_stock_can_be_dealt():
    spider = pr.get_game("spider-1-suit")
    history = pr.History(lay(spider, {"t1": "KC QC JC TC 9C 8C 7C", "t2": "KC QC JC TC 9C"}))
    reasons = []
    while (advice := advise(history)).move.kind != "deal":
        history = history.play(advice.move)
        reasons.append(str(advice))
    assert len(reasons) == 8
    assert all(reason.endswith("to allow the next deal") for reason in reasons)


def test_runs_are_not_joined_only_to_be_split_again_for_the_deal():
    runs = {
        "t2": "QC JC TC 9C 8C",
        "t3": "3C 2C",
        "t4": "9C 8C",
        "t7": "3C 2C",
        "t8": "KC QC JC TC",
    }
    history = pr.History(lay(pr.get_game("spider-1-suit"), runs))
    while (move := hint(history)).kind != "deal":
        history = history.play(move)
    assert len(set(history.states())) == len(history.moves) + 1


def test_a_card_that_the_player_passed_by_is_drawn_for_again():
    game = KLONDIKE.variant(foundations={"take_back": False})
    home = {f"f{n}": suit(letter) for n, letter in enumerate("CSH", 1)}
    stock = " ".join(f"<{rank}D>" for rank in "9876A5432")
    piles = {"t1": "<KD> <QD> <JD> TD", "s": stock}
    history = pr.History(game.from_piles(home | piles)).play(["deal"] * 9)
    advice = advise(history)
    assert str(advice) == "turn the waste over, to reach the Ace of diamonds"
    while move := hint(history):
        history = history.play(move)
    assert history.state.is_won
