"""Beleaguered Castle and other open games without cells."""

from patience_rules.cards import ACE
from patience_rules.engine.game import Game
from patience_rules.rules import (
    ANY_SUIT,
    SAME_SUIT,
    Foundations,
    Tableau,
    deal_out,
    down,
    pull,
    rounds,
    up_or_down,
)

BELEAGUERED_CASTLE = Game(
    "Beleaguered Castle",
    piles=[Foundations(4), Tableau(8, build=down(ANY_SUIT))],
    setup=[pull(ACE), rounds(6)],
    aliases=["Laying Siege", "Sham Battle"],
)
STREETS_AND_ALLEYS = BELEAGUERED_CASTLE.variant(
    "Streets and Alleys", setup=[deal_out()], aliases=["Streets"]
)
CITADEL = BELEAGUERED_CASTLE.variant(
    "Citadel", setup=[pull(ACE), rounds(6, play_home=True)], aliases=["The Citadel"]
)
FORTRESS = STREETS_AND_ALLEYS.variant(
    "Fortress",
    foundations={"take_back": True},
    tableau={"count": 10, "build": up_or_down(SAME_SUIT)},
    aliases=["The Fortress"],
)
