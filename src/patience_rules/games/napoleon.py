"""The Napoleons, whose foundations run whichever way the player starts them."""

from patience_rules.engine.game import Game
from patience_rules.rules import (
    BASE,
    RESERVE,
    SAME_SUIT,
    Cells,
    Foundations,
    Reserve,
    Tableau,
    all_empty,
    any_empty,
    one_way,
    only,
    pull,
    rounds,
    set_base,
    up_or_down,
)

DER_KLEINE_NAPOLEON = Game(
    "Der kleine Napoleon",
    piles=[
        Foundations(4, build=one_way(SAME_SUIT, wrap=True), fill=only(BASE)),
        Tableau(8, build=up_or_down(SAME_SUIT, wrap=True)),
        Reserve(2),
        Cells(1, locked_until=any_empty(RESERVE)),
    ],
    setup=[set_base(), pull(BASE), rounds(5), rounds(4, to=RESERVE)],
    aliases=["Kleine Napoleon", "Little Napoleon"],
    family="Napoleon",
)
NAPOLEON = DER_KLEINE_NAPOLEON.variant(
    "Napoleon",
    cells=[Cells(locked_until=all_empty("r1")), Cells(locked_until=all_empty("r2"))],
    aliases=["Napoleon (2 Cells)"],
)
