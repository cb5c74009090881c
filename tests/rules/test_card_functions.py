"""Functions of one card or of two, which stand for sets of cards and relations."""

import pickle

import pytest

import patience_rules as pr
from patience_rules.analysis import solve
from patience_rules.testing import check_game, sketch

FREECELL = pr.get_game("freecell")


def one_lower(card, other):
    return card.rank == other.rank - 1


def divides(card, other):
    """A card goes on a multiple of its rank."""
    return card.rank < other.rank and other.rank % card.rank == 0


def is_king(card):
    return card.rank == pr.KING


def discarding(takes):
    piles = [pr.Discards(takes=takes), pr.Tableau(8)]
    return pr.Game("Own", piles=piles, setup=[pr.deal_out()], win=pr.all_empty("t1"))


def varied(**changes):
    return FREECELL.variant("Own", **changes)


WITH_A_RELATION = {
    "build": lambda rule: varied(tableau={"build": rule, "pick_up": pr.runs()}),
    "a list": lambda rule: varied(tableau={"build": [rule, pr.up()] * 4}),
    "joined": lambda rule: varied(tableau={"build": pr.any_rank(pr.SAME_SUIT) & rule}),
    "negated": lambda rule: varied(tableau={"build": pr.none_of(rule)}),
    "jokers_wild": lambda rule: varied(tableau={"build": pr.jokers_wild(rule)}),
    "runs": lambda rule: varied(tableau={"pick_up": pr.runs(rule)}),
    "matching": lambda rule: varied(cells={"fill": pr.matching(rule, pr.TABLEAU)}),
    "after": lambda rule: varied(cells={"fill": pr.after(rule)}),
    "in_order": lambda rule: varied(win=pr.in_order(pr.TABLEAU, rule=rule)),
    "allow": lambda rule: varied(also=pr.allow("t1", "t2", rule, then=pr.send("target", "c1"))),
    "pairs": lambda rule: discarding(pr.pairs(rule)),
    "sets": lambda rule: discarding(pr.sets(rule, size=2)),
}
WITH_CARDS = {
    "fill": lambda cards: varied(tableau={"fill": pr.only(cards) if callable(cards) else cards}),
    "onto": lambda cards: varied(tableau={"build": pr.down() | pr.onto(cards)}),
    "holding": lambda cards: varied(win=pr.holding("c1", cards=cards, at_least=1)),
    "pull": lambda cards: varied(setup=[pr.pull(cards, to=pr.CELLS), pr.deal_out()]),
    "alone": lambda cards: discarding(pr.pairs(total=13, alone=cards)),
}


@pytest.mark.parametrize(
    ("declare", "function", "term"),
    [pytest.param(way, one_lower, pr.down(), id=name) for name, way in WITH_A_RELATION.items()]
    + [pytest.param(way, is_king, pr.only(pr.KING), id=name) for name, way in WITH_CARDS.items()],
)
def test_a_function_that_allows_what_a_term_does_makes_the_same_game(declare, function, term):
    own, usual = declare(function), declare(term)
    assert own.describe() == usual.describe()
    for number in range(1, 6):
        assert own.deal(number).legal_moves() == usual.deal(number).legal_moves()
    assert pr.History.from_json(pr.History(usual.deal(1)).to_json(), own).state == own.deal(1)


def test_a_function_in_only_joins_the_ranks_and_keeps_to_the_suits():
    own = varied(tableau={"fill": pr.only(pr.ACE, is_king, suits="HD")})
    assert own.describe() == varied(tableau={"fill": pr.only(1, 13, suits="HD")}).describe()
    with pytest.raises(pr.DefinitionError, match="is_king"):
        own.to_json()


def test_the_first_card_is_the_one_played():
    state = sketch(pr.Tableau(2, build=divides), t1="8S", t2="4H")
    assert state.why_not("t2-t1") is None
    assert "A card goes on a multiple of its rank" in str(state.why_not("t1-t2"))


@pytest.mark.parametrize("name", WITH_A_RELATION)
def test_a_relation_that_no_term_says_serves_every_layer(name):
    game = WITH_A_RELATION[name](divides)
    check_game(game, deals=2, moves=20)
    assert "A card goes on a multiple of its rank" in " ".join(game.describe().split())
    assert pickle.loads(pickle.dumps(game)) == game


def test_the_solver_searches_as_it_would_under_the_term():
    own = varied(tableau={"build": pr.any_rank(pr.ALTERNATE_COLOURS) & one_lower})
    ours, theirs = solve(own.deal(1)), solve(FREECELL.deal(1))
    assert (ours.moves, ours.nodes) == (theirs.moves, theirs.nodes)


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"tableau": {"fill": one_lower}}, "fill: here one_lower must take an Offer"),
        ({"tableau": {"pick_up": one_lower}}, "pick_up: here one_lower must take an Offer"),
        ({"tableau": {"build": lambda: None}}, "build: here <lambda> must take an Offer"),
        ({"tableau": {"pick_up": pr.runs(is_king)}}, "is_king must take two cards"),
        ({"tableau": {"build": pr.onto(one_lower)}}, "one_lower must take one card"),
        ({"tableau": {"pick_up": one_lower}}, r"put a function of two cards in runs\(\)"),
        ({"cells": {"locked_until": one_lower}}, "one_lower must take the board"),
        ({"setup": one_lower}, "setup: here one_lower must take a Dealer"),
        ({"stock": pr.Stock(draw=0, redeals=1, redeal=one_lower)}, "must take a Table"),
        ({"win": one_lower}, "win: here one_lower must take the board"),
        ({"tableau": {"build": lambda card, top: "no"}}, "True or False, not 'no'"),
    ],
)
def test_a_function_of_the_wrong_kind_is_refused_when_it_is_declared(changes, advice):
    with pytest.raises(pr.DefinitionError, match=advice):
        varied(**changes)


def test_a_function_of_two_cards_is_no_way_to_discard_by_itself():
    with pytest.raises(pr.DefinitionError, match=r"put a function of two cards in pairs\(\)"):
        discarding(one_lower)


def test_a_rule_that_takes_its_offer_for_a_card_is_told_so():
    state = sketch(pr.Tableau(2, fill=is_king), t1="KS")
    with pytest.raises(AttributeError, match="is_king is given an Offer, not a card"):
        state.legal_moves()
