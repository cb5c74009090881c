"""Games of one foundation with few enough piles to hold every position at once, as Golf has.

A set of positions is one integer, with a bit for each combination of pile heights. Taking a
card from a pile is then a mask and a shift of all positions together, so a deal is settled
exactly in a few thousand steps.
"""

from __future__ import annotations

import math
from typing import Final

from patience_rules.analysis.budget import Budget
from patience_rules.analysis.general.best_first import Finding
from patience_rules.analysis.general.search_graph import DEAL
from patience_rules.engine.snapshot import position_of, rules_of, structure_of
from patience_rules.engine.specs import PileSpec
from patience_rules.game import State
from patience_rules.model.codec import FACE, TURN_UP
from patience_rules.model.move import Move
from patience_rules.reasoning.traits import piles_to_empty

_MOST_POSITIONS: Final = 2**21
_POSITIONS_A_NODE: Final = 2**14


def _piles(state: State, home: PileSpec) -> list[PileSpec]:
    structure = structure_of(state)
    return [spec for spec in structure.specs if spec not in (home, structure.sides[0].stock)]


def fits_bitset(state: State, home: PileSpec) -> bool:
    """Whether the sets would be small enough, and no pile overlaps another."""
    heights = (len(position_of(state)[spec.index]) + 1 for spec in _piles(state, home))
    return math.prod(heights) <= _MOST_POSITIONS and not structure_of(state).sides[0].gates


class OneFoundationBitset:
    """The search. A top card is known by the mask of the cards that may go on it."""

    def __init__(self, state: State, home: PileSpec) -> None:
        structure, position = structure_of(state), position_of(state)
        stock = structure.sides[0].stock
        self._on = on = rules_of(state).masks.on[home.index]
        self._piles: list[tuple[Move, bytes, int]] = []
        self._size = 1
        for spec in _piles(state, home):
            cards = position[spec.index].translate(TURN_UP)
            self._piles.append((Move(spec.local, home.local), cards, self._size))
            self._size *= len(cards) + 1
        drawn = position[stock.index][::-1] if stock else b""
        self._tops = [on[card & FACE] for card in position[home.index][-1:] + drawn]
        self._needs_stock = not piles_to_empty(structure)

    def run(self, budget: Budget) -> Finding:
        """Find all that can be reached before each draw, until that includes a clear table."""
        showing = [
            (card, stride, self._showing(height, stride, len(cards)))
            for _, cards, stride in self._piles
            for height, card in enumerate(cards, 1)
        ]
        stages = [1 << self._size - 1]
        # Meeting the same table and top card again with less stock can gain nothing.
        seen = dict.fromkeys(self._on, 0)
        for top in self._tops:
            reached = stages[-1]
            waves = {top: reached & ~seen[top]}
            while waves:
                if not budget.spend(1 + self._size // _POSITIONS_A_NODE):
                    return "unknown", []
                following: dict[int, int] = {}
                for accepts, wave in waves.items():
                    seen[accepts] |= wave
                    reached |= wave
                    for card, stride, mask in showing:
                        if accepts >> card & 1 and (able := wave & mask):
                            kind = self._on[card]
                            following[kind] = following.get(kind, 0) | able >> stride
                waves = {k: new for k, wave in following.items() if (new := wave ^ wave & seen[k])}
            if reached & 1:
                return "winnable", self._line(stages)
            stages.append(reached)
        return "unwinnable", []

    def _showing(self, height: int, stride: int, tallest: int) -> int:
        """The positions in which one pile has a given height."""
        mask, period = ((1 << stride) - 1) << height * stride, stride * (tallest + 1)
        while period < self._size:
            mask |= mask << period
            period *= 2
        return mask & (1 << self._size) - 1

    def _line(self, stages: list[int]) -> list[Move]:
        """Work back from the clear table, one run of plays for each card drawn."""
        moves = [DEAL] * (len(self._tops) - len(stages)) if self._needs_stock else []
        table = 0
        for top, before in reversed(list(zip(self._tops, stages, strict=False))):
            run, table = self._run_to(table, top, before.to_bytes(self._size // 8 + 1, "little"))
            moves = [DEAL, *run, *moves]
        return moves[1:]

    def _run_to(self, table: int, top: int, before: bytes) -> tuple[list[Move], int]:
        """Put cards back until the table is one that was reached before this top card."""
        runs: list[tuple[int, int | None, list[Move]]] = [(table, None, [])]
        tried = set()
        for here, first, run in runs:
            if before[here >> 3] >> (here & 7) & 1 and (first is None or top >> first & 1):
                return run, here
            for move, cards, stride in self._piles:
                height = here // stride % (len(cards) + 1)
                if height == len(cards) or (earlier := (here + stride, cards[height])) in tried:
                    continue
                if first is None or self._on[cards[height]] >> first & 1:
                    tried.add(earlier)
                    runs.append((*earlier, [move, *run]))
        raise AssertionError("a table that was reached has no way to it")
