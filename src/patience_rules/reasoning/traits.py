"""A game's traits, by which each shortcut decides whether it may run.

A trait is the exact class of a part that the game's ruleset compiled to. A shortcut lists the
traits that its argument covers, and runs only where there are no others. So a rule that nobody
foresaw costs speed, and never a wrong answer. Masks are no traits: shortcuts read their tables.
"""

from __future__ import annotations

from collections.abc import Iterator
from collections.abc import Set as AbstractSet
from typing import Final

from patience_rules.engine.rules.building import WholePile, WholeRun
from patience_rules.engine.rules.conditions import EmptyPiles, OwnGate
from patience_rules.engine.rules.drawing import Draw, DrawByPass
from patience_rules.engine.rules.endings import EveryCardHome, GoalReached
from patience_rules.engine.rules.own import DeclaredGuard, MixedGuard, OwnGuard
from patience_rules.engine.rules.redealing import Gathering, TurnBack
from patience_rules.engine.rules.refilling import Refill
from patience_rules.engine.rules.words import LockAction, StartsWord
from patience_rules.engine.structure import GameStructure
from patience_rules.model.names import LOCK, STOCK
from patience_rules.model.steps import OwnDealStep, Pull, ReversePack, Rows, Sink


class HiddenTop:
    """The trait of a pile, other than the stock, whose top card may lie face down."""


class OpenStock:
    """The trait of a stock whose top card is face up."""


class DiscardPile:
    """The trait of a pile that takes cards only by its own kinds of move."""


# To add a trait to one of these sets is to claim that every user of the set is sound for it.
GATHERING: Final = frozenset({Gathering, Rows, Pull, Sink, ReversePack})
BUILDING: Final = GATHERING | {
    EveryCardHome,
    GoalReached,
    EmptyPiles,
    Refill,
    WholePile,
    WholeRun,
    Draw,
    DrawByPass,
    TurnBack,
}
SPELLING: Final = frozenset({StartsWord, LockAction})
OWN_CODE: Final = frozenset({OwnGuard, DeclaredGuard, MixedGuard, OwnGate, OwnDealStep})


def traits_of(structure: GameStructure) -> set[type]:
    """All the traits of a game."""
    return {*structure.traits, *_of_piles(structure)}


def _of_piles(structure: GameStructure) -> Iterator[type]:
    for spec in structure.specs:
        if spec.role == STOCK and not spec.gives_blind:
            yield OpenStock
        if spec.role not in (STOCK, LOCK) and not spec.turns_up:
            yield HiddenTop
        if spec.rules.discards is not None:
            yield DiscardPile


def has_only(structure: GameStructure, known: AbstractSet[type]) -> bool:
    """Whether a game has no trait but these."""
    return traits_of(structure) <= known


def is_slow(structure: GameStructure) -> bool:
    """Whether listing moves calls a user's code or a word list. This sizes budgets, no more."""
    return not structure.traits.isdisjoint((OWN_CODE | SPELLING) - {OwnDealStep})


def piles_to_empty(structure: GameStructure) -> EmptyPiles | None:
    """The condition that wins, if the game is won by emptying piles."""
    ending = structure.ending
    gate = ending.gate if isinstance(ending, GoalReached) else None
    return gate if isinstance(gate, EmptyPiles) else None
