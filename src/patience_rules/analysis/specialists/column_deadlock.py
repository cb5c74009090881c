"""Spotting columns that can never be opened, in games like Klondike.

Most of such a game's positions differ only in the stock. So play a relaxed game, in which every
card outside the columns can be had at will, cards go home and come back freely, and runs are
rearranged at no cost. Its positions are just the columns' heights, and few. What cannot be won
there cannot be won at all.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import Final

from patience_rules.analysis.budget import Budget
from patience_rules.analysis.specialists import IsLost
from patience_rules.engine.rules.conditions import EmptyPiles
from patience_rules.engine.rules.drawing import Draw, DrawByPass
from patience_rules.engine.rules.endings import EveryCardHome
from patience_rules.engine.rules.redealing import TurnBack
from patience_rules.engine.snapshot import position_of, rules_of, structure_of
from patience_rules.engine.specs import PileSpec
from patience_rules.game import State
from patience_rules.memo import Memo
from patience_rules.model.codec import TURN_UP, Position, face_down_count, mask_with
from patience_rules.reasoning.assumptions import (
    assumes,
    face_down_at_bottom,
    face_up_in_runs,
    no_twins,
)
from patience_rules.reasoning.safe_moves import home_order
from patience_rules.reasoning.symmetry import shuffleable_runs
from patience_rules.reasoning.traits import has_only

_UNDERSTOOD: Final = {EveryCardHome, EmptyPiles, Draw, DrawByPass, TurnBack}
_MOST_POSITIONS: Final = 50_000


def column_deadlock(start: State, budget: Budget) -> IsLost | None:
    """The test for positions that follow this one. It assumes what ``deadlocks`` does."""
    return found.is_lost if (found := deadlocks(start, budget)) else None


# A card that is thrown out counts as one that can be had at will, which only relaxes the game.
@assumes(no_twins, face_down_at_bottom, face_up_in_runs)
def deadlocks(start: State, budget: Budget) -> Deadlocks | None:
    """The relaxed game from a position, if the rules are of the right kind."""
    rules, structure = rules_of(start), structure_of(start)
    columns, side, size = shuffleable_runs(rules), structure.sides[0], len(structure.codec.cards)
    if not columns or not has_only(structure, _UNDERSTOOD):
        return None
    # The columns must be the only place to put a card down.
    others = (s.index for s in structure.specs if not s.home and s not in columns)
    if any(side.feeds[index] or side.fills[index] for index in others):
        return None
    on, piles = rules.masks.on[columns[0].index], [position_of(start)[s.index] for s in columns]
    stacks = [pile[: face_down_count(pile) + 1].translate(TURN_UP) for pile in piles]
    previous, chains = home_order(rules), _chains(on[:size])
    if not (previous and chains) or math.prod(len(s) + 1 for s in stacks) > _MOST_POSITIONS:
        return None
    built = sum(set(on))
    if any(rules.masks.into[spec.index] & built for spec in columns):
        return None
    return Deadlocks(start, columns, stacks, previous, chains, budget)


def _chains(on: Sequence[int]) -> list[list[int]]:
    """The cards in sets of like ones, each set going on the next; the last needs a space."""
    holders = {held: sum(1 << c for c, mask in enumerate(on) if mask == held) for held in on}
    holding_none = holders.pop(0)
    chains = []
    for first in (held for held in holders if held & holding_none):
        chain = [first]
        while chain[-1] in holders:
            chain.append(holders[chain[-1]])
        chains.append(chain)
    sets = [cards for chain in chains for cards in chain]
    is_partition = sum(map(int.bit_count, sets)) == len(on) and sum(sets) == (1 << len(on)) - 1
    return chains if is_partition else []


class Deadlocks:
    """The relaxed game. A column's height counts its face-down cards and the first face-up one."""

    def __init__(
        self,
        start: State,
        columns: Sequence[PileSpec],
        stacks: Sequence[bytes],
        previous: dict[int, int | None],
        chains: list[list[int]],
        budget: Budget,
    ) -> None:
        self._budget = budget
        self.stacks = stacks
        self.chains = chains
        self.previous = previous
        self._space_fillers = sum(chain[-1] for chain in chains)
        self._heights = [
            (spec.index, Memo(partial(_height, stack)))
            for spec, stack in zip(columns, stacks, strict=True)
        ]
        self._laid = mask_with(b"".join(position_of(start)[spec.index] for spec in columns))
        self._stacked = [[mask_with(stack[:n]) for n in range(len(stack) + 1)] for stack in stacks]
        # For each card, those that cannot go home while it is held in a stack.
        self._holds_up = dict.fromkeys(previous, 0)
        for card in previous:
            below: int | None = card
            while below is not None:
                self._holds_up[below] |= 1 << card
                below = previous[below]
        self.alive: Memo[tuple[int, ...], bool] = Memo(self._can_open, _MOST_POSITIONS + 1)

    def is_lost(self, state: State) -> bool:
        """Whether a position is certainly lost."""
        return not self.alive[self.heights(position_of(state))]

    def heights(self, position: Position) -> tuple[int, ...]:
        """The height of each column."""
        return tuple([known[position[index]] for index, known in self._heights])

    def _can_open(self, heights: tuple[int, ...]) -> bool:
        if self._budget.is_over():
            return True  # To call a position alive is never wrong.
        order = sorted(range(len(heights)), key=heights.__getitem__, reverse=True)
        for column in order:
            if heights[column] and self._can_leave(heights, column):
                lower = (*heights[:column], heights[column] - 1, *heights[column + 1 :])
                if self.alive[lower]:
                    return True
        return not any(heights)

    def _can_leave(self, heights: tuple[int, ...], column: int) -> bool:
        """Whether every card that must lie in a run has a place, once a column's head has left."""
        stacked = heads = held_up = 0
        for number, (stack, height) in enumerate(zip(self.stacks, heights, strict=True)):
            if number != column and height:
                heads |= 1 << stack[height - 1]
            left = height - (number == column)
            stacked |= self._stacked[number][left]
            for card in stack[:left]:
                held_up |= self._holds_up[card]
        loose = ~stacked
        homeless = self._laid & loose & held_up
        spaces = heights.count(0)
        if heights[column] == 1 and self._space_fillers >> self.stacks[column][0] & 1:
            spaces += 1
        for chain in self.chains:
            placed = 0
            for cards in chain:
                placed = max((homeless & cards).bit_count(), placed - (heads & cards).bit_count())
                if placed > (loose & cards).bit_count():
                    return False
            spaces -= placed
        return spaces >= 0


def _height(stack: bytes, pile: bytes) -> int:
    height = face_down_count(pile) + 1
    return height if pile and pile[:height].translate(TURN_UP) == stack[:height] else 0
