"""Zolitaire for two: owners, turns, claims and endings."""

import pytest

import patience_rules as pr
from patience_rules import Outcome
from patience_rules.testing import check_game
from support.positions import code, lay, moves, play, shown

# Just the letters of THANK, JEERS and STONE, so that a game can be near its end.
DECK = pr.letter_deck("A E3 H J K N2 O R S2 T2 X", wilds=4)
LOW = pr.get_game("zolitaire-low-stress").variant(deck=DECK)
HIGH = pr.get_game("zolitaire-high-stress").variant(deck=DECK)
PLAY_ON = HIGH.variant(win={"play_on": True})
TURNS = HIGH.variant(turns=True)


def at(game, text, **extras):
    """A position from ``pile=letters`` pairs, with the other letters in player 2's stock."""
    return lay(game, dict(pair.split("=") for pair in text.split()), rest="p2.s", **extras)


@pytest.mark.parametrize("game", [LOW.variant(turns=True), PLAY_ON, TURNS])
def test_every_option_for_two_players_conforms(game):
    check_game(game, deals=1, moves=49)


def test_each_player_has_their_own_moves_and_piles():
    state = at(LOW, "p1.t1=T p1.t2=H p2.t1=J p2.t2=E")
    assert state.legal_moves() == state.legal_moves(1) + state.legal_moves(2)
    assert {move.player for move in state.legal_moves(2)} == {2}
    assert shown(state.play("p2.t2-t1"), "p1.t1 p1.t2 p2.t1 p2.t2") == ["T", "H", "J E", ""]
    assert (state.piles["p2.t1"].owner, HIGH.deal(1).piles["t1"].owner) == (2, None)
    with pytest.raises(pr.PatienceError, match=r"player: .* 1 to 2"):
        state.legal_moves(3)


def test_without_turns_a_player_may_move_again_and_again():
    state = play(HIGH.deal(1), "p2.deal p2.deal p1.deal")
    assert state.turn is None


def test_a_move_out_of_turn_is_refused():
    state = TURNS.deal(1)
    assert (state.turn, state.legal_moves(2), code(state, "p2.deal")) == (1, (), "out-of-turn")
    assert [play(state, line).turn for line in ("p1.deal", "p1.deal p2.deal")] == [2, 1]


def test_a_player_who_has_passed_is_skipped_until_the_pass_is_cancelled():
    state = play(at(TURNS, "t1=T t2=H p1.s=X"), "p1.pass p2.deal")
    assert (state.turn, state.play("p2.t2-t1").turn) == (2, 1)


@pytest.mark.parametrize(
    ("own", "refill"), [("p1.s=XO p1.w=S", "O"), ("p1.w=XS", "S")], ids=["stock", "waste"]
)
@pytest.mark.parametrize(("move", "column"), [("p1.t2-t1", "t2"), ("p1.t3-lock", "t3")])
def test_whoever_empties_a_shared_column_refills_it(own, refill, move, column):
    state = at(HIGH, f"t1=J t2=E t3=THANK {own}")
    assert shown(state.play(move), f"{column} p2.s") == [refill, *shown(state, "p2.s")]


def test_an_own_column_is_not_refilled():
    assert shown(at(LOW, "p1.t1=T p1.t2=H p1.s=X").play("p1.t2-t1"), "p1.t2") == [""]


@pytest.mark.parametrize(
    ("piles", "line"),
    [("t1=THAN t2=K", "p2.t2-t1"), ("t1=THANKS", "p2.t1-t2"), ("t1=THAN", "p2.wild-t1 p1.deal")],
    ids=["adding", "taking", "after a deal"],
)
def test_only_whoever_finishes_a_shared_word_may_lock_it(piles, line):
    state = play(at(HIGH, f"{piles} p1.s=X"), line)
    assert (code(state, "p1.t1-lock"), code(state, "p2.t1-lock")) == ("not-your-word", None)
    assert HIGH.from_text(state.to_text()) == state
    state = state.play("p2.t1-lock=THANK")
    assert (state.locked_words(1), state.locked_words(2)) == ((), ("THANK",))
    assert (state.score(1), state.score(2)) == (0, 1)


def test_a_word_can_be_stolen_by_adding_to_it():
    state = play(at(HIGH, "t1=THAN t2=K p1.w=XS"), "p2.t2-t1 p1.w-t1")
    assert (code(state, "p1.t1-lock"), code(state, "p2.t1-lock")) == (None, "not-your-word")


@pytest.mark.parametrize("claims", [{"t9": 1}, {"p1.w": 1}, {"t1": 3}, ["t1"]])
def test_a_bad_claim_is_refused(claims):
    with pytest.raises(pr.LayoutError, match="claims: "):
        at(HIGH, "t1=THANK", claims=claims)


@pytest.mark.parametrize(
    ("locked", "winner", "scores"),
    [("", 1, (1, 0)), ("p2.lock=JEERS", None, (1, 1))],
)
def test_low_stress_ends_when_a_player_has_no_letter_left(locked, winner, scores):
    state = at(LOW, f"p1.t1=THANK p1.t2=* p1.wild=* {locked}")
    assert state.outcome is None
    state = state.play("p1.t1-lock")
    assert state.outcome == Outcome(winner, scores, "out-of-cards")
    assert state.is_won == (winner is not None)
    assert (state.legal_moves(), code(state, "p2.deal")) == ((), "game-over")


def test_the_player_who_goes_out_may_still_lose():
    state = lay(LOW, {"p1.t1": "THANK", "p2.lock": "JEERS STONE"}, rest="p2.s").play("p1.t1-lock")
    assert state.outcome == Outcome(2, (1, 2), "out-of-cards")


def test_high_stress_waits_for_the_last_word_to_be_locked():
    state = at(HIGH, "t1=THAN t2=J p1.w=K").play("p1.w-t1")
    assert state.outcome is None
    assert state.play("p1.t1-lock").outcome == Outcome(1, (1, 0), "out-of-cards")


def test_high_stress_ends_at_once_if_the_last_card_finishes_nothing():
    state = at(HIGH, "t1=THA t2=JEERS p1.w=N", claims={"t2": 2}).play("p1.w-t1")
    assert state.outcome == Outcome(None, (0, 0), "out-of-cards")


def test_high_stress_does_not_wait_for_a_word_that_cannot_be_locked():
    kept = pr.Reserve(build=pr.spelling(), accepts_from=pr.WASTE, take_back=False, owned=False)
    game = HIGH.variant(reserve=kept)
    assert "letters of a column make a whole word" in " ".join(game.describe().split())
    state = at(game, "r1=THAN t2=J p1.w=K").play("p1.w-r1")
    assert state.outcome == Outcome(None, (0, 0), "out-of-cards")


def test_with_play_on_the_game_lasts_until_both_pass():
    state = play(at(PLAY_ON, "t1=THAN t2=JEERS p1.w=K", claims={"t2": 2}), "p1.w-t1 p1.t1-lock")
    assert state.outcome is None
    assert play(state, "p1.pass p2.pass").outcome == Outcome(1, (1, 0), "passed")
    assert play(state, "p2.t2-lock p1.pass p2.pass").outcome == Outcome(None, (1, 1), "passed")


def test_with_play_on_the_game_ends_when_every_letter_is_locked():
    state = lay(PLAY_ON, {"p1.lock": "JEERS STONEX", "t1": "THANK"}, rest="p2.s")
    assert state.play("p2.t1-lock").outcome == Outcome(1, (2, 1), "out-of-cards")


@pytest.mark.parametrize("game", [LOW, HIGH], ids=["low", "high"])
def test_both_passing_ends_the_game(game):
    state = at(game, "p1.s=X p2.lock=THANK").play("p1.pass")
    assert (state.passed, state.outcome) == ((1,), None)
    assert "p1.pass" not in moves(state)
    assert play(state, "p1.deal p2.deal p2.pass").outcome == Outcome(2, (0, 1), "passed")


@pytest.mark.parametrize("mover", ["p1", "p2"])
def test_any_move_but_a_deal_cancels_the_passes(mover):
    state = play(at(HIGH, "t1=T t2=H p1.s=XO"), f"p1.pass {mover}.t2-t1 p2.pass")
    assert (state.passed, state.outcome) == ((2,), None)
