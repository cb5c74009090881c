"""Every game gets weights that suit it, from the games that are most like it."""

import pytest

import patience_rules as pr
from patience_rules.analysis import hint, solve, winnable_deal
from patience_rules.analysis.budget import Budget
from patience_rules.analysis.detours import cut_detours
from patience_rules.analysis.general.fitted import fitted, player_weights, solver_weights
from patience_rules.analysis.general.likeness import Profile, profile_of
from patience_rules.analysis.hints.advice import is_known_lost
from patience_rules.analysis.hints.adviser import play_out
from patience_rules.engine.snapshot import engine_of
from support.exhaustive import follow

FREECELL = pr.get_game("freecell")


def engine(game):
    return engine_of(game.deal(1))


def test_the_data_has_no_set_too_few_or_too_many():
    sets, examples = fitted()
    assert {label for example in examples.values() for label in example} == set(sets)
    assert {len(profile) for profile in examples} == {len(Profile())}


def test_a_new_game_takes_the_weights_of_its_nearest_relative():
    tommy = pr.get_game("sir-tommy")
    wider = engine(tommy.variant("Wide Tommy", tableau={"count": 11}))
    assert profile_of(wider) not in fitted().examples
    assert player_weights(wider) == player_weights(engine(tommy))
    assert player_weights(wider) != player_weights(engine(FREECELL))


@pytest.mark.parametrize("name", ["klondike", "joke-klon", "triple-klondike"])
@pytest.mark.parametrize("redeals", [0, 1, 5])
def test_with_few_passes_a_redeal_and_a_card_in_the_waste_have_a_price(name, redeals):
    weights = player_weights(engine(pr.get_game(name).variant(stock={"redeals": redeals})))
    assert weights.redeal > 0
    assert weights.waste + weights.waste_early > 0


@pytest.mark.parametrize(
    ("name", "change", "term"),
    [
        ("spiderette", {"cells": pr.Cells()}, "parked"),
        ("spiderette", {"stock": pr.Stock()}, "waste"),
        ("streets-and-alleys", {"stock": pr.Stock(), "setup": pr.rounds(4)}, "stock"),
        (
            "simple-simon",
            {"reserve": pr.Reserve(), "setup": [pr.rounds(12, to="r1"), pr.deal_out()]},
            "waste",
        ),
    ],
)
def test_a_pile_that_the_nearest_relative_lacks_has_a_price(name, change, term):
    game = pr.get_game(name)
    assert not getattr(solver_weights(engine(game))[0], term)
    assert getattr(solver_weights(engine(game.variant(**change)))[0], term) > 0


def test_a_player_who_cannot_see_takes_no_set_from_an_open_game():
    hidden = FREECELL.variant(setup=[pr.rounds(3, face_down=True), pr.deal_out()])
    assert not player_weights(engine(FREECELL)).hidden
    assert player_weights(engine(hidden)).hidden > 0
    assert player_weights(engine(hidden)).parked > 0


def test_a_new_game_tries_other_weights_too():
    assert not solver_weights(engine(FREECELL))[0].restarts
    assert not solver_weights(engine(FREECELL))[0].dives
    first, *others = solver_weights(engine(FREECELL.variant("Wide", tableau={"count": 20})))
    assert first.restarts
    assert first.dives
    assert others


@pytest.mark.parametrize("name", ["accordion", "calculation", "sir-tommy"])
def test_games_without_building_have_winnable_deals(name):
    game = pr.get_game(name)
    deal = winnable_deal(game, start=1, nodes=30_000)
    assert follow(game.deal(deal.number), deal.moves).is_won


def test_fair_play_keeps_room_for_the_cards_to_come():
    game = pr.get_game("calculation")
    assert sum(play_out(game.deal(number), Budget()).is_won for number in range(1, 7)) >= 3


def test_a_line_moves_no_card_between_like_places():
    start = FREECELL.deal(1)
    line = list(solve(start, nodes=50_000).moves)
    place = next(n for n, move in enumerate(line) if move.target.startswith("c"))
    before = follow(start, line[: place + 1])
    swap = next(m for m in before.legal_moves() if m.source[0] == m.target[0] == "c")
    rest = solve(before.play(swap), nodes=50_000).moves
    cut = cut_detours(before, [swap, *rest], lambda: False)
    assert follow(before, cut).is_won
    assert not [move for move in cut if move.source[0] == move.target[0] == "c"]


def test_hints_stop_in_a_game_that_is_known_to_be_lost():
    lost = pr.History(pr.get_game("golf").deal(1))
    assert lost.state.legal_moves()
    assert hint(lost, peek=True) is None
    assert is_known_lost(lost, peek=True)
    assert not is_known_lost(lost)
