"""Spotting cards that block each other for good, as they often do in Scorpion.

Play a kinder game, in which nothing that has been gained is lost again: a card once uncovered
can be built on for ever, and one space serves any number of cards. Planners call this a delete
relaxation. What cannot get home there cannot get home at all.

Cards may lie in any order, and face down anywhere. One that is thrown out is never there to be
built on, and need not go home.
"""

from __future__ import annotations

from functools import reduce, wraps
from itertools import pairwise
from operator import or_
from typing import Final

from patience_rules.analysis.budget import Budget
from patience_rules.analysis.specialists import IsLost
from patience_rules.engine.compiled import CompiledRules
from patience_rules.engine.rules.building import WholePile, WholeRun
from patience_rules.engine.rules.conditions import EmptyPiles
from patience_rules.engine.rules.drawing import Draw
from patience_rules.engine.rules.endings import EveryCardHome
from patience_rules.engine.snapshot import position_of, rules_of
from patience_rules.game import State
from patience_rules.memo import Memo
from patience_rules.model.codec import FACE, mask_with
from patience_rules.reasoning.assumptions import assumes, no_twins
from patience_rules.reasoning.safe_moves import home_runs
from patience_rules.reasoning.traits import has_only

_UNDERSTOOD = frozenset({EveryCardHome, EmptyPiles, WholePile, WholeRun, Draw})
# The test costs as much as several positions, so it runs only as often as it earns its turns.
_FIRST_TURNS: Final = 30
_TURNS_FOR_A_LOSS: Final = 10
_TURNS_FOR_WAITING: Final = 1 / 50


@assumes(no_twins)
def blocked_cards(start: State, budget: Budget) -> IsLost | None:
    """The test, if cards leave their places only by being played."""
    rules = rules_of(start)
    structure, side = rules.structure, rules.structure.sides[0]
    if not has_only(structure, _UNDERSTOOD) or structure.deck.wilds:
        return None
    if (structure.has_base and not rules.masks.base) or structure.opening.directions:
        return None
    if side.deal and any(spec.home for spec in side.deal.targets):
        return None
    homes = [spec for spec in structure.specs if spec.home]
    if not homes or any(spec.kind != homes[0].kind for spec in homes):
        return None
    if not homes[0].takes_groups:
        return _while_it_pays(BlockedCards(rules, []).is_lost)
    stays_home = homes[0].group_size and not homes[0].gives
    runs = home_runs(rules) if stays_home else []
    if any(len(run) != homes[0].capacity for run in runs):
        return None
    return _while_it_pays(BlockedCards(rules, runs).is_lost) if runs else None


def _while_it_pays(test: IsLost) -> IsLost:
    turns: float = _FIRST_TURNS

    @wraps(test)
    def is_lost(state: State) -> bool:
        nonlocal turns
        if turns < 1:
            turns += _TURNS_FOR_WAITING
            return False
        lost = test(state)
        turns = min(turns - 1 + _TURNS_FOR_A_LOSS * lost, 10 * _FIRST_TURNS)
        return lost

    return is_lost


class BlockedCards:
    """The kinder game. Sets of cards are bit masks."""

    def __init__(self, rules: CompiledRules, runs: list[list[int]]) -> None:
        structure, masks = rules.structure, rules.masks
        side, size = structure.sides[0], len(structure.codec.cards)
        self._stock = side.stock.index if side.stock else None
        self._homes = [spec.index for spec in structure.specs if spec.home]
        self._piles = [s.index for s in structure.specs if not s.home and s is not side.stock]
        self._every_card = mask_with(structure.codec.pack)
        self._into = [masks.into[i] if side.fills[i] else 0 for i in range(len(structure.specs))]

        def beneath(piles: list[int]) -> list[int]:
            tables = {masks.on[index] for index in piles if side.feeds[index]}
            held = [reduce(or_, (on[card] for on in tables), 0) for card in range(size)]
            return [sum(1 << c for c in range(size) if held[c] >> n & 1) for n in range(size)]

        # A group may be carried to a pile with other rules, so each pile that lifts gets them all.
        tables = [masks.carries[spec.index] for spec in structure.specs if spec.lifts]
        either = [reduce(or_, (table[card] for table in tables), 0) for card in range(size)]
        self._carries = [(either if spec.lifts else []) + [0] * 256 for spec in structure.specs]
        self._parents = beneath(self._piles)
        self._home_parents = [0] * size if runs else beneath(self._homes)
        self._starts_home = 0 if runs else reduce(or_, (masks.into[i] for i in self._homes))
        self._returns = structure.specs[self._homes[0]].gives
        self._runs = [(1 << run[0], mask_with(run)) for run in runs]
        self._pairs = {pair for run in runs for pair in pairwise(run)}
        self._joins: Memo[bytes, tuple[int, int]] = Memo(self._joins_in)

    def is_lost(self, state: State) -> bool:
        """Whether some card can never get home."""
        position, parents, home_parents = position_of(state), self._parents, self._home_parents
        home = mask_with(b"".join([position[index] for index in self._homes]))
        stock = b"" if self._stock is None else position[self._stock]
        # The cards that can be on top, that can leave their places, and that a space can take.
        bare = loose = mask_with(stock)
        fits = joined_below = joined_above = 0
        if self._returns:
            bare |= home
        for index in self._piles:
            if pile := position[index]:
                bare |= 1 << (pile[-1] & FACE)
                below, above = self._joins[pile]
                joined_below, joined_above = joined_below | below, joined_above | above
            else:
                fits |= self._into[index]
        # Once every card can be uncovered, or go to a space, little is left to block one.
        while self._every_card & ~home & ~bare & ~fits:
            before = bare, loose, home, fits
            for head, run in self._runs:
                if not (run & ~joined_below & ~bare or run & ~joined_above & ~loose & ~head):
                    home, loose = home | run, loose | head
            for index in self._piles:
                carried = 0  # What would move with a card, and so cannot be built on by it.
                held, carries = 0, self._carries[index]  # The card above, if it can be picked up.
                for code in reversed(position[index]):
                    bit = 1 << (card := code & FACE)
                    if not carried:
                        bare |= bit
                    if bare & bit and (home_parents[card] & home or self._starts_home & bit):
                        home, loose = home | bit, loose | bit
                    held = bit if bare & bit or carries[code] & held else 0
                    if loose & bit or (held and (parents[card] & bare & ~carried or fits & bit)):
                        loose, carried = loose | bit, 0
                    else:
                        carried |= bit
                if not carried:
                    fits |= self._into[index]
            for card in stock:
                if home_parents[card & FACE] & home or self._starts_home >> (card & FACE) & 1:
                    home |= 1 << (card & FACE)
            if before == (bare, loose, home, fits):
                return True
        return False

    def _joins_in(self, pile: bytes) -> tuple[int, int]:
        """The lower and the upper cards of the pairs that lie as they must go home.

        A face-down upper card turns up where it lies. A face-down lower one parts the pair first.
        """
        pairs = self._pairs.intersection((below, above & FACE) for below, above in pairwise(pile))
        return mask_with(below for below, _ in pairs), mask_with(above for _, above in pairs)
