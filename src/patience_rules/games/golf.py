"""Golf and Black Hole: one foundation, built either way in any suit."""

from patience_rules.engine.game import Game
from patience_rules.rules import (
    ANY_CARD,
    ANY_SUIT,
    FOUNDATIONS,
    NO_CARD,
    TABLEAU,
    Foundations,
    Stock,
    Tableau,
    all_empty,
    pull,
    rounds,
    up_or_down,
)

GOLF = Game(
    "Golf",
    piles=[
        Foundations(1, build=up_or_down(ANY_SUIT), fill=ANY_CARD, suits=None),
        Tableau(7, build=NO_CARD, fill=NO_CARD),
        Stock(to=FOUNDATIONS),
    ],
    setup=[rounds(5), rounds(1, to=FOUNDATIONS)],
    win=all_empty(TABLEAU),
    aliases=["One Foundation"],
)
BLACK_HOLE = Game(
    "Black Hole",
    piles=[
        Foundations(1, build=up_or_down(ANY_SUIT, wrap=True), fill=ANY_CARD, suits=None),
        Tableau(17, build=NO_CARD, fill=NO_CARD),
    ],
    setup=[pull("AS"), rounds(3)],
    aliases=["Blackhole"],
    family="Golf",
)
