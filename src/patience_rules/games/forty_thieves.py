"""Forty Thieves, Congress and other two-pack games with a waste."""

from patience_rules.cards import french_deck
from patience_rules.engine.game import Game
from patience_rules.rules import (
    ANY_SUIT,
    SAME_SUIT,
    STOCK,
    WASTE,
    Foundations,
    Stock,
    Tableau,
    down,
    rounds,
)

FORTY_THIEVES = Game(
    "Forty Thieves",
    deck=french_deck(packs=2),
    piles=[
        Foundations(8, suits="CCSSHHDD", take_back=True),
        Tableau(10, build=down(SAME_SUIT)),
        Stock(draw=1),
    ],
    setup=[rounds(4)],
    aliases=["Napoleon at St Helena", "Big Forty", "40 Thieves"],
)
DIPLOMAT = FORTY_THIEVES.variant(
    "Diplomat", tableau={"count": 8, "build": down(ANY_SUIT)}, aliases=["The Diplomat"]
)
ROWS_OF_FOUR = DIPLOMAT.variant("Rows of Four", stock={"redeals": 2}, aliases=["Rows of 4"])
CONGRESS = DIPLOMAT.variant(
    "Congress",
    foundations={"suits": "CSHD"},
    tableau={"refill_from": [WASTE, STOCK]},
    setup=[rounds(1)],
    aliases=["President's Cabinet"],
)
