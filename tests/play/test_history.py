"""Undo, redo, restart and autoplay."""

import copy
import gc
import pickle
import subprocess
import sys
import tempfile
import textwrap
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import patience_rules as pr
from support.games import CORE
from support.hosting import begin, texts, wander
from support.positions import lay, suit


def test_every_action_leaves_the_old_history_as_it_was():
    start = begin("klondike")
    one = start.play("deal")
    two = one.play("deal")
    two.undo().play("deal").restart()
    assert [len(history.moves) for history in (start, one, two)] == [0, 1, 2]
    assert (start.can_undo, two.can_undo, two.can_redo) == (False, True, False)
    with pytest.raises(AttributeError):
        two.state = start.state


def test_with_nothing_to_do_the_same_history_comes_back():
    history = begin("spider")
    for action in (history.undo, history.redo, history.restart, history.autoplay, history.finish):
        assert action() is history
    undone = history.play("deal").undo()
    assert undone.play([], autoplay=True) is undone


def test_a_new_move_forgets_what_was_undone_but_a_restart_does_not():
    history = begin("klondike").play("deal").play("deal")
    assert not history.restart().play("deal").can_redo
    assert history.restart().state == history.start
    assert history.restart().redo().redo() == history


def test_several_moves_are_one_step_or_none():
    history = begin("freecell", "ms1").play(iter(["t1-c1", pr.Move("t1", "c2")]))
    assert texts(history.last_step) == "t1-c1 t1-c2"
    assert history.undo().state == history.start
    assert list(history.states()) == [history.start, history.start.play("t1-c1"), history.state]
    with pytest.raises(pr.IllegalMoveError, match="t2-c3"):
        history.play(["t1-c3", "t2-c3"])


@pytest.mark.parametrize("move", [None, 3, b"deal", "", "deal deal deal deal", [None], [["deal"]]])
def test_what_is_no_move_is_refused(move):
    with pytest.raises(pr.NotationError):
        begin("klondike").play(move)


def test_a_history_needs_a_position():
    with pytest.raises(pr.PatienceError, match=r"game\.deal\(\)"):
        pr.History(pr.get_game("golf"))


def test_histories_are_equal_in_opening_steps_and_undo_point():
    start = begin("klondike")
    two = start.play("deal").play("deal")
    again = begin("klondike").play("DEAL").play("deal")
    assert (two, hash(two)) == (again, hash(again))
    others = [
        start.play(["deal", "deal"]),
        two.undo(),
        two.play("deal").undo(),
        begin("klondike", 2).play("deal").play("deal"),
        two.state,
    ]
    assert all(two != other for other in others)
    assert repr(two.undo()) == "<History of klondike at step 1 of 2>"


def test_undo_does_not_reorder_a_draw_and_gives_a_redeal_back():
    game = pr.get_game("klondike-by-threes").variant("Twice", stock={"redeals": 1})
    history = pr.History(lay(game, {"s": "<KD> <JS> <9H> <5D> <2C>"}, rest="t1"))
    drawn = history.play("deal")
    assert drawn.state.to_piles()["w"] == "2C 5D 9H"
    assert drawn.undo().play("deal").state == drawn.state
    redealt = drawn.play("deal").play("deal")
    assert (redealt.state.redeals_left(), redealt.undo().state.redeals_left()) == (0, 1)
    assert redealt.undo().state.to_piles()["w"] == "2C 5D 9H JS KD"


def test_a_shuffling_redeal_gives_the_same_cards_after_undo():
    redealt = begin("la-belle-lucie").play("deal")
    assert redealt.state.to_piles() != redealt.start.to_piles()
    assert redealt.undo().redo().state == redealt.undo().play("deal").state == redealt.state


def test_one_undo_takes_back_a_move_and_the_ace_that_it_uncovered():
    history = pr.History(lay("klondike", {"t1": "<AS> 9H", "t2": "TC"}))
    after = history.play("t1-t2", autoplay=True)
    assert texts(after.last_step) == "t1-t2 t1-f2"
    assert after.undo().state == history.state
    assert after.undo().redo().state == after.state
    assert texts(history.play("t1-t2").autoplay().last_step) == "t1-f2"


def test_a_card_taken_back_stays_until_the_player_sends_it_home():
    state = lay(
        "freecell", {"f1": "AC", "t1": "2H 9S", "t2": "AD 9D", "t3": "KD", "t8": "KS"}, rest="t8"
    )
    history = pr.History(state).play("f1-c1", autoplay=True)
    history = history.play("t2-c2", autoplay=True).play("t1-c3", autoplay=True)
    assert texts(history.moves) == "f1-c1 t2-c2 t2-f4 t1-c3"
    for same in (history, pr.History.from_json(history.to_json()), history.undo().redo()):
        moved = same.play("c1-t1", autoplay=True)
        assert moved.state.to_piles()["t1"] == "2H AC"
        assert moved.autoplay() is moved
    assert history.play("c1-f1").state.to_piles()["f1"] == "AC"


def test_the_twin_of_a_card_taken_back_still_goes_home():
    game = pr.get_game("forty-thieves").variant("Back", foundations={"take_back": True})
    history = pr.History(lay(game, {"f1": "AC", "t1": "AC 9D"})).play("f1-t2", autoplay=True)
    piles = history.play("t1-t3", autoplay=True).state.to_piles()
    assert (piles["t1"], piles["t2"]) == ("", "AC")


def test_autoplay_leaves_a_card_that_may_be_needed():
    history = pr.History(lay("freecell", {"f3": "AH 2H", "t1": "3H", "t8": "KS"}, rest="t8"))
    assert history.state.why_not("t1-f3") is None
    assert history.autoplay() is history


def test_autoplay_goes_on_while_it_is_safe():
    homes = {f"f{n}": suit(letter, top="J") for n, letter in enumerate("CSHD", 1)}
    state = lay(
        "freecell", {"t1": "KC QH", "t2": "KS QD", "t3": "KH QC", "t4": "KD QS", **homes}, rest="t1"
    )
    history = pr.History(state).autoplay()
    assert history.state.is_won
    assert (len(history.steps), len(history.moves)) == (1, 8)


@pytest.mark.parametrize("name", ["golf", "black-hole", "zolitaire", "zolitaire-high-stress"])
def test_autoplay_does_nothing_where_going_home_is_a_choice(name):
    history = wander(begin(name), 60, autoplay=True)
    assert len(history.moves) == len(history.steps) > 0


def test_a_lock_is_recorded_with_its_word():
    history = pr.History(lay("zolitaire", {"t1": "T H A N *"}))
    assert texts(history.play("t1-lock").moves) == "t1-lock=THANK"
    assert texts(history.play("t1-lock=thane").moves) == "t1-lock=THANE"


def work(action):
    """The calls made and the bytes allocated, which a clock would only blur."""
    calls = []
    gc.disable()  # A collection would run other code's callbacks, and those would be counted.
    tracemalloc.start()
    sys.setprofile(lambda *_: calls.append(None))
    try:
        action()
    finally:
        sys.setprofile(None)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        gc.enable()
    return len(calls), peak


def test_playing_and_undoing_cost_the_same_at_any_length():
    history, costs = begin("klondike"), []
    for moves in (35, 10_000):  # 25 deals bring the same position round.
        for _ in range(moves):
            history = history.play("deal")
        costs.append(work(lambda h=history: h.play("deal").undo().undo().redo()))
    (calls, memory), (later_calls, later_memory) = costs
    assert later_calls == calls
    assert later_memory < 2 * memory


def test_nothing_recurses_through_a_long_history():
    script = """
        import copy, pickle, threading
        import patience_rules as pr

        def run():
            history = pr.History(pr.get_game("klondike").deal(1))
            for _ in range(20_000):
                history = history.play("deal")
            for _ in range(10_000):
                history = history.undo()
            twin = pickle.loads(pickle.dumps(history))
            assert twin == history == copy.deepcopy(history)
            assert hash(twin) == hash(history)
            assert pr.History.from_json(history.to_json()) == history
            text = repr(twin.restart())
            del history, twin
            print(text)

        threading.stack_size(1 << 21)
        threading.Thread(target=run).start()
    """
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(script)], capture_output=True, text=True, check=False
    )
    assert (done.stderr, done.returncode) == ("", 0)
    assert done.stdout == "<History of klondike at step 0 of 20000>\n"


def machine_for(game):
    class Machine(RuleBasedStateMachine):
        """The model is a list of positions and identities, and a place in it."""

        @initialize(deal=st.integers(1, 10**6))
        def deal(self, deal):
            self.history = pr.History(game.deal(deal))
            self.line, self.at = [(game.deal(deal), self.history.card_ids)], 0

        @rule(choices=st.lists(st.integers(0, 999), min_size=1, max_size=6), autoplay=st.booleans())
        def play(self, choices, autoplay):
            for choice in choices:
                state = self.line[self.at][0]
                if moves := state.legal_moves():
                    move = moves[choice % len(moves)]
                    self.history = self.history.play(move, autoplay=autoplay)
                    state = state.play(move)
                    for extra in self.history.last_step[1:]:
                        assert autoplay
                        assert state.piles[extra.target].role == pr.FOUNDATIONS
                        state = state.play(extra)
                    self.at += 1
                    self.line[self.at :] = [(state, self.history.card_ids)]

        @rule()
        def undo(self):
            self.history, self.at = self.history.undo(), max(0, self.at - 1)

        @rule()
        def redo(self):
            self.history, self.at = self.history.redo(), min(len(self.line) - 1, self.at + 1)

        @rule()
        def restart(self):
            self.history, self.at = self.history.restart(), 0

        @rule(way=st.sampled_from(["json", "file", "pickle", "copy"]))
        def save_and_load(self, way):
            before = self.history
            if way == "file":
                with tempfile.TemporaryDirectory() as folder:
                    before.save(Path(folder, "game.json"))
                    self.history = pr.History.load(Path(folder, "game.json"))
            elif way == "json":
                self.history = pr.History.from_json(before.to_json())
            else:
                self.history = (
                    pickle.loads(pickle.dumps(before)) if way == "pickle" else copy.deepcopy(before)
                )
            assert self.history == before

        @invariant()
        def agrees(self):
            history = self.history
            assert (history.state, history.card_ids) == self.line[self.at]
            assert (history.start, len(history.steps)) == (self.line[0][0], self.at)
            assert history.can_undo == (self.at > 0)
            assert history.can_redo == (self.at < len(self.line) - 1)

    return Machine


@pytest.mark.parametrize("name", CORE)
def test_any_run_of_play_undo_redo_save_and_load_follows_the_model(name):
    budget = settings(max_examples=settings().max_examples // 5, stateful_step_count=25)
    run_state_machine_as_test(machine_for(pr.get_game(name)), settings=budget)
