"""The order in which the hints try ways to see another card."""

import pytest

import patience_rules as pr
from patience_rules.analysis.budget import Budget
from patience_rules.analysis.hints.knowledge import Knowledge
from patience_rules.analysis.hints.look_ahead import LookAhead
from patience_rules.testing import sketch


def test_moves_home_do_not_make_a_way_to_a_card_longer():
    # Three moves home turn up the card in t1, and two moves on the table the one in t2.
    groups = pr.Foundations(4), pr.Tableau(4, build=pr.down())
    state = sketch(*groups, f3="AH 2H 3H", t1="<KS> 6H 5H 4H", t2="<KD> 7S JS", t3="QC", t4="8C")
    search = LookAhead(Knowledge.at_first_sight(state), shortest_first=True)
    search.run(Budget(nodes=100))
    ways = [[move.source for move in line.moves] for line in search.news]
    assert ways.index(["t1"] * 3) < ways.index(["t2"] * 2)


@pytest.mark.parametrize(
    "piles",
    [
        {
            "t1": "6S AD 2C",
            "t2": "<2D> KS QS JS AH",
            "t3": "<JC> 7S KC KD QC 7D 6D 5H 4D 3D 3C",
            "t4": "9H 8C",
            "t5": "7C 6C 5C 4C 8D",
            "t6": "KH QH JH TC 9S 8H 7H 6H 5D 4S 3S 2S AS 9D 5S",
            "t7": "<9C> 4H 3H 2H AC QD JD TD",
            "s": "<8S> <TH> <TS>",
        },
        {
            "t1": "<5S> <TS> 5H 9C KH QD JC TC 9H 8H 7H 6C 5C 4D 3S 2C AC 7D 3H",
            "t2": "9S TH 6D",
            "t3": "KS QS JS 2S 5D",
            "t4": "KD QH JH 2D 6S",
            "t5": "JD TD 9D 8D 7S 7C 6H KC",
            "t6": "<AD> <8S> 3C 2H AS 4S 4H",
            "t7": "4C 3D",
            "s": "<QC> <AH> <8C>",
        },
    ],
)
def test_harmless_moves_do_not_crowd_out_a_long_way_to_a_card(piles):
    # With no penalty for repeating a move, each of these takes over 800 nodes.
    state = pr.get_game("will-o-the-wisp").from_piles(piles)
    search = LookAhead(Knowledge.at_first_sight(state))
    search.run(Budget(nodes=600))
    assert any(line.moves[-1].kind == "move" for line in search.news)
