"""A waste is judged by the runs that must wait in the columns while it is played back."""

import pytest

import patience_rules as pr
from patience_rules.analysis.general.fingerprints import COST
from patience_rules.analysis.general.search_graph import SearchGraph
from patience_rules.analysis.general.weights import Weights
from patience_rules.engine.snapshot import rules_of
from support.positions import lay

THIEVES = pr.get_game("forty-thieves")


def strain(game, waste):
    """The cost of a waste, with every other card in the stock."""
    state = lay(game, {"w": waste})
    return SearchGraph(rules_of(state), Weights(card=0, unwinding=1)).value(state) & COST


@pytest.mark.parametrize(
    ("waste", "runs"),
    [
        ("", []),
        ("KS KH KS", [0, 0, 0]),  # Nothing waits for a King.
        ("AS", [1]),  # The King down to the Two.
        ("AS AS", [1, 2]),
        ("AS AH", [1, 2]),
        ("AS 2S 3S", [1, 1, 1]),  # The run only gets shorter.
        ("AS 7S", [1, 2]),  # The other Seven goes home, so the run is cut in two.
        ("AS 7S 7S", [1, 2, 3]),  # And now the Eight to the King are stranded twice.
        ("7S 7S AS", [1, 2, 3]),
        ("KS QS 5H", [0, 0, 1]),
    ],
)
def test_each_height_costs_the_square_of_its_runs(waste, runs):
    assert strain(THIEVES, waste) == sum(count**2 for count in runs)


def test_runs_are_made_by_the_build_rule_of_the_game():
    # The Two of spades waits alone, unless it may lie on the Three of hearts.
    any_suit = THIEVES.variant(tableau={"build": pr.down()})
    assert strain(THIEVES, "2H AS 3S") == 1 + 4 + 9
    assert strain(any_suit, "2H AS 3S") == 1 + 4 + 4
