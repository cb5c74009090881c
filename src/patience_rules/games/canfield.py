"""Canfield."""

from patience_rules.engine.game import Game
from patience_rules.rules import (
    ALTERNATE_COLOURS,
    BASE,
    RESERVE,
    SAME_SUIT,
    TOP_OR_WHOLE,
    UNLIMITED,
    Foundations,
    Reserve,
    Stock,
    Tableau,
    down,
    only,
    pull,
    rounds,
    set_base,
    up,
)

CANFIELD = Game(
    "Canfield",
    piles=[
        Foundations(4, build=up(SAME_SUIT, wrap=True), fill=only(BASE)),
        Tableau(
            4, build=down(ALTERNATE_COLOURS, wrap=True), pick_up=TOP_OR_WHOLE, refill_from=RESERVE
        ),
        Reserve(),
        Stock(draw=3, redeals=UNLIMITED),
    ],
    setup=[
        set_base(),
        pull(BASE, count=1),
        rounds(13, to=RESERVE, face_down=True),
        rounds(1, from_right=True),
    ],
    aliases=["Demon"],
)
