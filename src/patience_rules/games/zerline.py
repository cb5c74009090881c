"""Zerline and its variants."""

from patience_rules.cards import KING, QUEEN, french_deck
from patience_rules.engine.game import Game
from patience_rules.rules import (
    ANY_SUIT,
    SAME_SUIT,
    TABLEAU,
    Foundations,
    Reserve,
    Stock,
    Tableau,
    down,
    only,
    rounds,
    up,
)

ZERLINE = Game(
    "Zerline",
    deck=french_deck(packs=2),
    piles=[
        Foundations(
            8, build=up(SAME_SUIT, wrap=True), fill=only(KING), capacity=13, take_back=True
        ),
        Tableau(8, build=down(ANY_SUIT), fill=only(QUEEN)),
        Reserve(capacity=4, accepts_from=TABLEAU),
        Stock(draw=1, redeals=0),
    ],
    setup=[rounds(5)],
    aliases=["Zerline (King High)"],
)
ZERLINE_QUEEN_HIGH = ZERLINE.variant(
    "Zerline (Queen High)",
    tableau={"build": down(ANY_SUIT, lowest=KING)},
    aliases=["Queen-High Zerline"],
)
ZERLINE_3_DECKS = ZERLINE.variant(
    "Zerline (3 Decks)",
    deck=french_deck(packs=3),
    foundations={"count": 12},
    reserve={"capacity": 6},
    aliases=["Zerline (3 Packs)"],
)
