"""Spider and other games where whole suits go home at once."""

from patience_rules.cards import KING, french_deck
from patience_rules.engine.game import Game
from patience_rules.rules import (
    ANY_GROUP,
    ANY_SUIT,
    SAME_SUIT,
    TABLEAU,
    Foundations,
    Stock,
    Tableau,
    down,
    heights,
    only,
    rounds,
    runs,
)

SPIDER = Game(
    "Spider",
    deck=french_deck(packs=2),
    piles=[
        Foundations(8, build=down(SAME_SUIT), fill=only(KING), suits=None, takes="complete runs"),
        Tableau(10, build=down(ANY_SUIT), pick_up=runs(down(SAME_SUIT))),
        Stock(to=TABLEAU, barred_by_gap=True),
    ],
    setup=[rounds(4, face_down=True), rounds(1, to="t1 t4 t7 t10", face_down=True), rounds(1)],
    aliases=["Spider (4 Suits)"],
)
SPIDER_1_SUIT = SPIDER.variant(
    "Spider (1 Suit)", deck=french_deck(packs=2, suits="CCCC"), aliases=["One-Suit Spider"]
)
SPIDER_2_SUITS = SPIDER.variant(
    "Spider (2 Suits)", deck=french_deck(packs=2, suits="CCHH"), aliases=["Two-Suit Spider"]
)
SIMPLE_SIMON = SPIDER.variant(
    "Simple Simon",
    deck=french_deck(),
    foundations={"count": 4},
    stock=None,
    setup=[heights(7, 7, 7, 6, 5, 4, 3, 2, 1, 0), rounds(1)],
    aliases=["Simon"],
)
SCORPION = SIMPLE_SIMON.variant(
    "Scorpion",
    tableau=Tableau(7, build=down(SAME_SUIT), fill=only(KING), pick_up=ANY_GROUP),
    stock=Stock(to=TABLEAU),
    setup=[rounds(3, face_down="t1..t4"), rounds(4)],
    aliases=["Scorpion Solitaire"],
)
