"""A game typed in from a real table is played beside the same deal with every card known."""

import io
import pickle
import random
import re

import pytest

import patience_rules as pr
from patience_rules.analysis import advise, hint, is_stuck, solve
from patience_rules.cli import main

SLUGS = ["klondike", "klondike-by-threes", "spider", "three-peaks", "golf", "pyramid", "canfield"]
SLUGS += ["yukon", "zolitaire"]


def typed_in(state):
    return state.game.from_text(re.sub(r"<[^>]+>", "??", state.to_text()))


def named_as_on(real, history):
    """Name the unknown cards that lie face up on the real table."""
    while waiting := history.state.unnamed:
        key = waiting[0]
        assert history.state.legal_moves() == ()
        assert history.state.why_not("deal").code == "unnamed-card"
        pile = real.piles[key]
        shown = zip(history.state.piles[key].cards, pile.cards, pile.face_up, strict=True)
        cards = [str(card) for ours, card, is_up in shown if is_up and ours.text == "??"]
        history = history.name_cards(key, " ".join(cards))
    return history


@pytest.mark.parametrize("slug", SLUGS)
def test_play_goes_as_it_does_with_every_card_known(slug):
    real, chance = pr.get_game(slug).deal(5), random.Random(1)
    history = pr.History(typed_in(real))
    for turn in range(30):
        if not (moves := real.legal_moves()):
            break
        assert history.state.legal_moves() == moves
        if turn % 10 == 0:
            advice = advise(history, seconds=0.02, peek=True)
            assert advice is None or not real.why_not(advice.move)
            assert not is_stuck(history) or is_stuck(real, peek=True)
        move = chance.choice(moves)
        real, history = real.play(move), history.play(move)
        assert pr.History.from_json(history.to_json()) == history
        history = named_as_on(real, history)
        assert pr.to_svg(history.state) == pr.to_svg(real)
        for key, pile in history.state.piles.items():
            pairs = zip(pile.cards, real.piles[key].cards, strict=True)
            assert all(ours.text in ("??", theirs.text) for ours, theirs in pairs)
    assert pickle.loads(pickle.dumps(history)) == history


KLONDIKE = pr.get_game("klondike")
START = pr.History(typed_in(KLONDIKE.deal(1)))


def test_a_card_that_turns_up_is_not_guessed():
    history = START.play("t6-f3", autoplay=True)
    assert (history.state.unnamed, history.moves) == (("t6",), (pr.Move.parse("t6-f3"),))
    assert history.state.to_piles()["t6"] == "?? ?? ?? ?? ??"
    assert pr.player_view(history)["piles"][9]["cards"] == [None] * 5
    assert history.changes_since(START)[-1].hops[0].card == pr.Card("??")
    assert not pr.player_view(history, since=START)["changes"][-1]["hops"][0]["card"]
    assert pr.Language().last_step(history).endswith("An unknown card turns up on column 6.")
    with pytest.raises(pr.PatienceError, match="which card has turned up on t6"):
        advise(history)


def test_hints_do_not_lead_back_to_an_earlier_position():
    columns = {f"t{n}": "?? 2C" for n in range(3, 11)}
    piles = columns | {"t1": "?? 9C 8C", "t2": "?? JC TC 9C", "s": "?? " * 81}
    history = pr.History(pr.get_game("spider-1-suit").from_piles(piles))
    assert str(hint(history)) == "t1-t2"
    history = history.play(["t1-t2", "t2-t1"])
    assert history.state.play(hint(history)) not in history.states()


def test_a_card_is_asked_for_where_only_a_step_turns_one_up():
    real = pr.get_game("clock").deal(2)
    history = pr.History(typed_in(real)).play("t13-t11")
    assert history.state.unnamed == ("t13",)
    assert pickle.loads(pickle.dumps(history.state)) == history.state
    named = history.name_cards("t13", "5S").state
    assert named.legal_moves() == real.play("t13-t11").legal_moves() != ()


def hops(history):
    """Which card has left which pile in the last step, in order."""
    changes = history.changes_since(history.undo())
    return [(hop.id, hop.source) for change in changes for hop in change.hops]


def follow(real, history, move):
    """Play a move on both tables, and name each card that is asked for."""
    faces = [card for pile in real.start.piles.values() for card in pile.cards]
    real, history = real.play(move), history.play(move)
    while history.state.unnamed:
        assert hops(history) == hops(real)[: len(hops(history))]
        assert pickle.loads(pickle.dumps(history.state)) == history.state
        key = history.state.unnamed[-1]
        cards = zip(history.card_ids[key], history.state.piles[key].cards, strict=True)
        asked = [number for number, card in cards if card.text == "??"][-1]
        history = history.name_cards(key, faces[asked].text)
    assert hops(history) == hops(real)
    return real, history


@pytest.mark.parametrize("slug", ["clock", "salic-law", "intrigue"])
@pytest.mark.parametrize("deal", [1, 2, 3])
def test_a_move_waits_for_a_card_that_decides_the_rest_of_it(slug, deal):
    real = pr.History(pr.get_game(slug).deal(deal))
    history = pr.History(typed_in(real.state))
    while len(real.moves) < 45 and (moves := real.state.legal_moves()):
        real, history = follow(real, history, moves[-1])
        assert history.state.legal_moves() == real.state.legal_moves()


@pytest.mark.parametrize("dealt", ["AS", "3S"])
def test_a_run_does_not_leave_on_a_guess(dealt):
    homes = pr.Foundations(
        2, build=pr.down(), fill=pr.ANY_CARD, suits=None, takes="complete runs", automatic=True
    )
    piles = [homes, pr.Stock(to=pr.TABLEAU), pr.Tableau(2, build=pr.down(), pick_up=pr.runs())]
    game = pr.Game("Runs", deck=pr.french_deck(2, suits="S", ranks=[1, 2, 3]), piles=piles)
    hidden = {"AS": "3S", "3S": "AS"}[dealt]
    start = game.from_piles({"t1": f"<{hidden}> 3S 2S", "t2": "AS 2S", "s": dealt})
    real, history = follow(pr.History(start), pr.History(typed_in(start)), "deal")
    assert history.state.piles["f1"].cards == real.state.piles["f1"].cards


def test_undo_keeps_what_is_known():
    history = START.play("t6-f3").name_cards("t6", "kd").undo()
    assert history.state.to_piles()["t6"] == "?? ?? ?? ?? <KD> AH"
    assert history.redo().state.piles["t6"].top == pr.Card("KD")


def test_a_wrong_name_is_refused():
    history = START.play("t6-f3")
    with pytest.raises(pr.LayoutError, match="QH is already on the table"):
        history.name_cards("t6", "QH")
    with pytest.raises(pr.LayoutError, match="t1 has 0 unknown cards"):
        history.name_cards("t1", "KD")


def test_a_layout_may_say_xx_and_leave_out_the_stock():
    text = re.sub(r"(?m)^s:.*\n", "", START.state.to_text())
    assert KLONDIKE.from_text(text.replace("??", "xx")) == START.state
    with pytest.raises(pr.LayoutError, match=r"leaves 45 cards unnamed, but has 44 \?\?"):
        KLONDIKE.from_text(START.state.to_text().replace("?? ", "", 1))
    with pytest.raises(pr.LayoutError, match="too many AS"):
        KLONDIKE.from_text(START.state.to_text().replace("QH", "AS"))


def test_the_solver_does_not_pretend_to_know():
    assert solve(START.state).verdict == "unknown"
    assert not START.can_finish


def test_the_terminal_asks_for_the_card(tmp_path, capsys, monkeypatch):
    (layout := tmp_path / "table.txt").write_text(START.state.to_text())
    monkeypatch.setattr("sys.stdin", io.StringIO("t6-f3\nboard\ncard t6 KD\nlook t6\n"))
    assert main(["play", "--layout", str(layout)]) == 0
    out = capsys.readouterr().out
    assert "Which card has turned up on t6?" in out
    assert "four cards face down, King of diamonds" in out
