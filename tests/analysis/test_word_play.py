"""The solver, the hints and the opponent play word games as a person would."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import patience_rules as pr
from patience_rules.analysis import advise, hint, solve
from patience_rules.analysis.specialists.word_table import WordTable
from patience_rules.engine.snapshot import side_of
from support.positions import lay

ZOLITAIRE = pr.get_game("zolitaire")


def followed(state):
    """The history of following hints to the end. Two players alternate."""
    history, before = pr.History(state), None
    while history is not before:
        before = history
        for player in range(1, state.game.players + 1):
            if advice := advise(history, player=player):
                history = history.play(advice.move)
        assert len(history.moves) < 2000
    return history


def small(letters, words, **piles):
    rule = {"build": pr.spelling(words)}
    deck = pr.letter_deck(" ".join(f"{c}{letters.count(c)}" for c in sorted(set(letters))))
    return ZOLITAIRE.variant(deck=deck, tableau=rule, setup=[]).from_piles(piles)


@given(
    size=st.integers(1, 11),
    drawn=st.integers(0, 11),
    draw=st.integers(1, 4),
    redeal=st.sampled_from([pr.TOP_UP, pr.TURN_OVER]),
    redeals=st.sampled_from([pr.UNLIMITED, 1, 2]),
    pick=st.integers(0, 10),
)
def test_the_model_of_the_stock_agrees_with_the_engine(size, drawn, draw, redeal, redeals, pick):
    letters, rule = "ABCDEFGHIJK"[:size], {"draw": draw, "redeal": redeal, "redeals": redeals}
    game = ZOLITAIRE.variant(deck=pr.letter_deck(" ".join(letters)), stock=rule, setup=[])
    stock = " ".join(f"<{letter}>" for letter in letters[drawn:])
    states = [game.from_piles({"w": letters[:drawn], "s": stock})]
    while len(states) < 60 and not states[-1].why_not("deal"):
        states.append(states[-1].play("deal"))
    tops = "".join(state.to_piles()["w"][-1:] or " " for state in states)
    talon = WordTable.of(states[0], side_of(states[0], 1)).talon
    assert tops.startswith(talon.tops())
    assert set(tops) == set(talon.tops())
    deals = tops.index((tops.replace(" ", "") * 11)[pick])
    after = states[deals].play("w-t1")
    assert talon.without_top(deals) == WordTable.of(after, side_of(after, 1)).talon


def test_a_solution_and_a_hinted_game_are_short():
    start = ZOLITAIRE.deal(1)
    solution, history = solve(start, nodes=10_000), followed(start)
    assert pr.History(start).play(solution.moves).state.is_won
    assert len(solution.moves) < 450
    assert history.state.is_won
    assert len(history.moves) < 700


@pytest.mark.parametrize(
    "changes",
    [
        {"stock": {"draw": 1, "redeals": 5}},
        {"tableau": {"capacity": 7}},
        {"tableau": {"build": pr.spelling(honour=True)}},
        {"win": pr.all_empty(pr.STOCK, pr.WASTE)},
    ],
    ids=["few redeals", "short columns", "honour", "another goal"],
)
def test_a_variant_is_won_as_briefly_and_with_true_words(changes):
    start = ZOLITAIRE.variant(**changes).deal(1)
    solved = pr.History(start).play(solve(start, nodes=10_000).moves)
    for history in (solved, followed(start)):
        assert history.state.is_won
        assert len(history.moves) < 600
        assert all(word in pr.WordList.bundled() for word in history.state.locked_words())


def test_letters_in_a_reserve_are_played_too():
    piles = [pr.Tableau(2, build=pr.spelling(["stone"])), pr.Reserve(), pr.Lock()]
    stock = pr.Stock(redeals=pr.UNLIMITED)
    game = pr.Game("Aside", deck=pr.letter_deck("S T O N E"), piles=[*piles, stock], setup=[])
    state = game.from_piles({"r1": "NT", "s": "<E> <S> <O>"})
    assert pr.History(state).play(solve(state).moves).state.locked_words() == ("STONE",)


@pytest.mark.parametrize("peek", [False, True])
def test_finished_words_are_locked_or_extended_before_any_draw(peek):
    history = pr.History(lay(ZOLITAIRE, {"t1": "HOUSE", "t2": "WATER", "t3": "Q"}))
    while (move := hint(history, peek=peek)).kind != "deal":
        history = history.play(move)
    assert sorted(word[:5] for word in history.state.locked_words()) == ["HOUSE", "WATER"]


@pytest.mark.parametrize("word", ["STONE", "STON*"])
def test_a_word_is_locked_for_a_reason_whatever_the_last_one_ended_with(word):
    deck = pr.letter_deck(f"S3 T3 O3 N3 E{2 + word.count('E')}", wilds=word.count("*"))
    columns = {"count": 1, "build": pr.spelling(["stone"])}
    game = ZOLITAIRE.variant(deck=deck, tableau=columns, setup=[])
    state = game.from_piles({"t1": word, "w": "ENOTSENOTS"}).play("t1-lock=STONE")
    history = pr.History(state).play(["w-t1"] * 5)
    assert advise(history).reason == "lock STONE, to make a place for the S in the waste"


def test_a_coarse_word_is_passed_over_for_another_win():
    state = small("WHORES", ["whores", "shower"], t1="WHORES")
    for moves in (solve(state).moves, followed(state).moves):
        assert pr.History(state).play(moves).state.locked_words() == ("SHOWER",)


def test_only_the_solver_takes_a_coarse_word_that_is_the_only_win():
    state = small("WHORE", ["whore"], t1="WHORE")
    assert solve(state).verdict == "winnable"
    assert not followed(state).state.locked_words()


@pytest.mark.parametrize("changes", [{}, {"turns": True}, {"stock": {"redeals": 8}}], ids=str)
@pytest.mark.parametrize("name", ["zolitaire-low-stress", "zolitaire-high-stress"])
def test_two_computer_players_finish_a_game(name, changes):
    history = followed(pr.get_game(name).variant(**changes).deal(2))
    assert min(history.state.outcome.scores) >= 5
    assert hint(history, player=1) is None


@pytest.mark.parametrize("name", ["zolitaire-low-stress", "zolitaire-high-stress"])
def test_the_opponent_sees_neither_stock(name):
    piles = pr.get_game(name).deal(3).to_piles()
    swapped = piles | {"p1.s": piles["p2.s"], "p2.s": piles["p1.s"]}
    for player in (1, 2):
        # Each has a game of its own, so that they share no plans.
        one, other = (pr.get_game(name).variant().from_piles(p) for p in (piles, swapped))
        assert advise(one, player=player) == advise(other, player=player)


def test_the_opponent_passes_once_when_it_has_nothing():
    game = pr.get_game("zolitaire-low-stress").variant(deck=pr.letter_deck("Q12 A1 E1 L1 U1"))
    history = pr.History(game.deal(1))
    while move := hint(history, player=2):
        history = history.play(move)
    assert history.state.passed == (2,)
    assert str(history.moves[-1]) == "p2.pass"
