"""Camelot, in which the picture cards must frame a grid."""

from patience_rules import (
    ACE,
    JACK,
    KING,
    QUEEN,
    STOCK,
    TABLEAU,
    Discards,
    Game,
    Stock,
    Tableau,
    all_empty,
    any_empty,
    grid,
    only,
    pairs,
    tallied,
    tally,
    when,
)

_PIPS = only(*range(ACE, JACK))
# Kings belong in the corners, Queens between them above and below, and Jacks at the sides.
_TOP_ROW = [_PIPS | only(KING), _PIPS | only(QUEEN), _PIPS | only(QUEEN), _PIPS | only(KING)]
_INNER_ROW = [_PIPS | only(JACK), _PIPS, _PIPS, _PIPS | only(JACK)]

CAMELOT = Game(
    "Camelot",
    piles=[
        Discards(
            takes=pairs(total=10, alone=10),
            accepts_from=TABLEAU,
            closed_until=tallied("discarding", 1),
        ),
        Tableau(
            16,
            shape=grid(4),
            capacity=1,
            fill=[*_TOP_ROW, *_INNER_ROW, *_INNER_ROW, *_TOP_ROW],
            accepts_from=STOCK,
        ),
        Stock(draw=0, turn_up=True),
    ],
    also=when(
        all_empty(STOCK) | ~any_empty(TABLEAU),
        then=tally("discarding", to=1),
        otherwise=tally("discarding", to=0),
        move_from=STOCK,
    ),
    win=all_empty(STOCK, "t6 t7 t10 t11"),
    family="Simple Pairs",
    aliases=["Kings in the Corners"],
)
