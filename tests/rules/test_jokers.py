"""Jokers, as cards and as wild cards."""

import pytest

import patience_rules as pr
from support.positions import code, lay, play, suit, table


def test_a_joker_has_a_colour_and_nothing_else():
    card = pr.Card("xr")
    assert (card.text, card.name, card.colour) == ("XR", "red joker", "red")
    assert (card.rank, card.suit, card.letter) == (0, None, None)
    assert (card.is_joker, card.is_wild) == (True, False)
    assert (pr.Card("X").letter, pr.Card("X").is_joker) == ("X", False)


def test_each_pack_has_its_jokers():
    deck = pr.french_deck(2, jokers=1)
    assert (len(deck), deck.alphabet) == (106, "")
    assert repr(deck) == "french_deck(packs=2, jokers=1)"


@pytest.mark.parametrize("build", [pr.down(), pr.up_or_down(wrap=True), pr.same_rank()])
def test_a_joker_is_wild_only_if_the_rule_says_so(build):
    for rule, expected in [(build, "cannot-build"), (pr.jokers_wild(build), None)]:
        game = table(pr.Tableau(4, build=rule), deck=pr.french_deck(jokers=2))
        state = lay(game, {"t1": "XB", "t2": "AH", "t3": "XR", "t4": "9C"})
        assert {code(state, move) for move in ("t1-t2", "t2-t1", "t1-t3")} == {expected}
        assert code(state, "t2-t4") == "cannot-build"


def test_a_joker_fills_a_space_but_breaks_a_run():
    state = lay("joke-klon", {"t1": "3H XB", "t2": "4S", "t3": "XR AS"})
    assert code(state, "t1-t4") is None
    assert str(state.why_not("t2-t4")) == "only a King or a joker may fill an empty column"
    assert {code(state, "t1-t2:2"), code(state, "t3-t4:2")} == {"cannot-pick-up"}


def test_the_jokers_go_home_last():
    homes = {f"f{n}": suit(letter) for n, letter in enumerate("CSH", 1)}
    state = lay("joke-klon", homes | {"f4": suit("D", top="Q"), "t1": "KD", "t2": "XB XR"})
    assert code(state, "t2-f5") == "closed"
    assert not play(state, "t1-f4 t2-f5").is_won
    assert play(state, "t1-f4 t2-f5 t2-f5").is_won


def test_a_joker_beside_a_total_may_go_with_it_or_stay():
    game = pr.get_game("decade").variant(deck=pr.french_deck(jokers=2), tableau={"count": 54})
    first = ["4S", "6S", "XR", "AS"]
    cards = [*first, *(card.text for card in game.deck.cards if card.text not in first)]
    state = game.from_piles({f"t{n}": card for n, card in enumerate(cards, 1)})
    listed = set(map(str, state.legal_moves()))
    assert listed & {"t1-t2", "t1-t3", "t1-t4"} == {"t1-t2", "t1-t3"}


def test_both_boards_draw_jokers():
    state = lay("thieves", {"t1": "XB", "t2": "XR 2C"})
    assert {"XB", "XR"} <= set(str(state).split())
    picture = state._repr_svg_()
    assert "<title>black joker</title>" in picture
    assert picture.count(">JOKER<") == 2
