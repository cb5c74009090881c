"""Klondike and its relatives."""

from patience_rules.cards import KING
from patience_rules.engine.game import Game
from patience_rules.rules import (
    ALTERNATE_COLOURS,
    ANY_CARD,
    ANY_GROUP,
    TABLEAU,
    UNLIMITED,
    Foundations,
    Stock,
    Tableau,
    down,
    only,
    rounds,
    runs,
    triangle,
)

KLONDIKE = Game(
    "Klondike",
    piles=[
        Foundations(4, take_back=True),
        Tableau(7, build=down(ALTERNATE_COLOURS), fill=only(KING), pick_up=runs()),
        Stock(draw=1, redeals=UNLIMITED),
    ],
    setup=[triangle(0, face_down=True, from_right=True), rounds(1, from_right=True)],
    aliases=["Solitaire", "Klondike (Draw 1)"],
)
KLONDIKE_BY_THREES = KLONDIKE.variant(
    "Klondike by Threes", stock={"draw": 3}, aliases=["Klondike (Draw 3)"]
)
EASTHAVEN = KLONDIKE.variant(
    "Easthaven",
    tableau={"fill": ANY_CARD},
    stock=Stock(to=TABLEAU),
    setup=[rounds(2, face_down=True), rounds(1)],
    aliases=["East Haven"],
)
YUKON = KLONDIKE.variant(
    "Yukon",
    foundations={"take_back": False},
    tableau={"pick_up": ANY_GROUP},
    stock=None,
    setup=[triangle(0, face_down=True), rounds(4, to="t2..t7"), rounds(1)],
    aliases=["Yukon Solitaire"],
)
