"""The kit for authors: that it passes what is sound, and fails what is not."""

import itertools
import subprocess
import sys

import pytest
from hypothesis import find, given

import patience_rules as pr
from patience_rules.engine import dealer
from patience_rules.testing import check_game, conformance, deal_numbers, perft, states
from support.positions import lay, play, table

KLONDIKE = pr.get_game("klondike")
CALLS = itertools.count()


class Moody:
    def refuse_build(self, offer):
        return "not now" if next(CALLS) % 5 == 0 else None


class Crashes:
    def refuse_build(self, offer):
        return None if offer.source != "w" else 1 / 0


class Drifts:
    def set_up(self, dealer):
        dealer.deal("t1", dealer.cards[next(CALLS) % 52])


def fails(game, fault):
    with pytest.raises(AssertionError, match=fault) as caught:
        check_game(game, deals=[7], moves=24)
    return caught.value


def test_a_rule_that_changes_its_mind_is_caught():
    fails(table(pr.Tableau(3, build=Moody()), setup=pr.rounds(1)), "legal list changes|listed")


def test_a_deal_that_does_not_repeat_is_caught():
    fails(KLONDIKE.variant(setup=Drifts()), "deal 7, before any move: the same deal number gave")


def test_a_failure_names_the_deal_the_moves_and_the_fault():
    game = table(pr.Tableau(3, build=Crashes()), setup=pr.rounds(1))
    error = fails(game, r"^Test, deal 7, after (\S+ )*deal: ZeroDivisionError")
    assert isinstance(error.__cause__, ZeroDivisionError)
    line = str(error).split("after ")[1].split(": ")[0]
    with pytest.raises(ZeroDivisionError):
        play(game.deal(7), line).legal_moves()


def test_a_rule_that_cannot_be_pickled_is_caught():
    class Local:
        def is_won(self, board):
            return False

    fails(KLONDIKE.variant(win=Local()), "cannot be pickled.*top of a module")


# Each breaks one method of State, given the sound one.
SABOTAGE = {
    "deal is allowed, but not listed": ("legal_moves", lambda sound, s: sound(s)[:-1]),
    "s-w is listed, but refused": ("legal_moves", lambda sound, s: (*sound(s), pr.Move("s", "w"))),
    "listed twice": ("legal_moves", lambda sound, s: sound(s) * 2),
    "gives another position": ("play", lambda sound, s, move: s),
    "why_not has no reason": ("why_not", lambda sound, s, move: None),
    "reveals a face-down card": (
        "why_not",
        lambda sound, s, move: sound(s, move) and pr.Refusal("custom", s.to_piles()["s"]),
    ),
    "can be played": ("play", lambda sound, s, move: s if s.why_not(move) else sound(s, move)),
    "changed the position before it": ("to_text", lambda sound, s: f"{sound(s)}{next(CALLS)}"),
    "equal from its text": ("to_text", lambda sound, s: sound(s).replace("<", "").replace(">", "")),
    "equal from its pickle": ("__reduce__", lambda sound, s: (s.game.deal, (8,))),
}


@pytest.mark.parametrize("fault", SABOTAGE)
def test_a_broken_engine_is_caught(monkeypatch, fault):
    name, broken = SABOTAGE[fault]
    sound = getattr(pr.State, name)
    monkeypatch.setattr(pr.State, name, lambda *args: broken(sound, *args))
    fails(KLONDIKE, fault)


def test_a_move_that_hides_where_its_cards_went_is_caught(monkeypatch):
    monkeypatch.setattr(conformance, "play_traced", lambda state, move: (state.play(move), []))
    fails(KLONDIKE, "other cards than it reports")


def test_a_lost_card_is_caught(monkeypatch):
    game = table(pr.Tableau())
    monkeypatch.setattr(dealer, "microsoft_shuffle", lambda cards, number: cards.pop())
    fails(game, "cards are not conserved: KS")


@pytest.mark.parametrize(
    "arguments", [{"deals": 0}, {"deals": []}, {"deals": [0]}, {"moves": -1}, {"seed": "x"}]
)
def test_bad_arguments_are_not_mistaken_for_faults(arguments):
    with pytest.raises(pr.PatienceError):
        check_game("golf", **arguments)


def test_perft_counts_lines_of_play():
    # Either card goes to either cell, and then the other card to the last cell.
    game = table(pr.Reserve(2), pr.Cells(2, accepts_from=pr.RESERVE), pr.Waste())
    state = lay(game, {"r1": "2C", "r2": "3C"}, rest="w")
    assert [perft(state, depth) for depth in range(4)] == [1, 4, 4, 0]


@pytest.mark.parametrize("arguments", [(KLONDIKE, 1), (KLONDIKE.deal(1), -1)])
def test_perft_refuses_bad_arguments(arguments):
    with pytest.raises(pr.PatienceError):
        perft(*arguments)


@given(states(KLONDIKE, max_moves=0), deal_numbers())
def test_the_strategies_give_deals(state, number):
    assert len(state.piles["s"].cards) == len(KLONDIKE.deal(number).piles["s"].cards) == 24


def test_states_shrink_to_a_short_game_of_deal_one():
    found = find(states("golf", max_moves=4), lambda state: len(state.piles["f1"].cards) > 1)
    start = pr.get_game("golf").deal(1)
    assert found == start.play(start.legal_moves()[0])


def test_only_the_strategies_need_hypothesis():
    program = """
import sys
sys.modules["hypothesis"] = None
from patience_rules.testing import check_game, conformance, states
check_game("golf", deals=1, moves=3)
try:
    states()
except ImportError as error:
    print(error)
"""
    assert b"patience-rules[testing]" in subprocess.check_output([sys.executable, "-c", program])
