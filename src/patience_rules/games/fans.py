"""Games of many short piles that stay empty once cleared."""

from patience_rules.cards import KING
from patience_rules.engine.game import Game
from patience_rules.rules import (
    ANY_SUIT,
    NO_CARD,
    SAME_SUIT,
    TABLEAU,
    Foundations,
    Stock,
    Tableau,
    deal_out,
    down,
    gather,
    reverse_pack,
    rounds,
    sink,
)

LA_BELLE_LUCIE = Game(
    "La Belle Lucie",
    piles=[
        Foundations(4, take_back=True),
        Tableau(18, build=down(SAME_SUIT), fill=NO_CARD),
        Stock(
            to=TABLEAU, redeals=2, redeal=gather(TABLEAU, shuffle=True, then=deal_out(at_a_time=3))
        ),
    ],
    setup=[rounds(2, to="t1..t17"), rounds(1)],
    aliases=["Fair Lucy", "Midnight Oil"],
    family="Fans",
)
BAKERS_DOZEN = Game(
    "Baker's Dozen",
    piles=[Foundations(4, take_back=True), Tableau(13, build=down(ANY_SUIT), fill=NO_CARD)],
    setup=[reverse_pack(), rounds(4), sink(KING)],
    aliases=["Baker's Dozen Solitaire"],
    family="Fans",
)
