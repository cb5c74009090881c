"""When each card on the table could go home, and what room that leaves for those to come.

A *slot* is a place on a foundation, and its *turn* is its height there. From the bottom of each
pile, a card takes the latest free slot that is no later than that of the card beneath. If it has
none, it is *late*, and takes its soonest. The slots that stay free are those of the cards to come.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Final

from patience_rules.analysis.general.building import foundations_of
from patience_rules.analysis.general.weights import Weights
from patience_rules.engine.compiled import CompiledRules
from patience_rules.engine.specs import PileSpec
from patience_rules.memo import Memo
from patience_rules.model.codec import TURN_UP, codes

_MOST_TURNS: Final = 26  # Beyond these, a foundation's future tells nothing.
_NEXT_PILE: Final = 0.25  # What the room on a pile is worth, beside that on the next roomier.


def timetable_of(rules: CompiledRules, weights: Weights) -> Timetable | None:
    """The timetable, if there are foundations and the weights give it a say."""
    has_say = weights.late or weights.lateness or weights.overdue or weights.cramped
    return (
        Timetable(rules, homes, weights) if has_say and (homes := foundations_of(rules)) else None
    )


class Timetable:
    """The cost of a position's timetable. A set of slots is a mask, with the soonest lowest."""

    def __init__(self, rules: CompiledRules, homes: list[PileSpec], weights: Weights) -> None:
        structure, side = rules.structure, rules.structure.sides[0]
        self._masks, self._homes, self._weights = rules.masks, homes, weights
        away = [spec for spec in structure.specs if not spec.home and spec is not side.stock]
        self._away = [spec.index for spec in away]
        self._stores = {s.index for s in away if side.feeds[s.index] and s.capacity > 1}
        self._size = len(structure.codec.cards)
        self._turns: Memo[tuple[int, int, int], list[list[int]]] = Memo(self._turns_of, 2**12)
        self._slots: Memo[tuple[bytes, ...], tuple[list[int], int]] = Memo(self._slots_of, 2**9)

    def value(self, position: Sequence[bytes]) -> int:
        """The weighted sum of the late cards and of the want of room."""
        weights, width = self._weights, len(self._homes)
        slots, free = self._slots[tuple([position[spec.index] for spec in self._homes])]
        end, cost = free.bit_length() // width + 1, 0.0
        tops, soonests = [], []
        for index in sorted(self._away, key=lambda index: -len(position[index])):
            turn = soonest = end
            for card in position[index].translate(TURN_UP):
                if not (own := slots[card] & free):
                    continue
                if in_time := own & (1 << (turn + 1) * width) - 1:
                    slot = in_time.bit_length() - 1
                else:
                    slot = (own & -own).bit_length() - 1
                    cost += weights.late + weights.lateness * (slot // width - turn)
                free ^= 1 << slot
                if (turn := slot // width) > soonest:
                    cost += weights.overdue * (turn - soonest)
                else:
                    soonest = turn
            if index in self._stores:
                tops.append(turn)
                soonests.append(soonest)
        for turns in (tops, soonests):
            worth = weights.cramped
            for turn in sorted(turns, reverse=True)[:4]:
                cost += worth * (free >> (turn + 1) * width).bit_count()
                worth *= _NEXT_PILE
        return round(cost)

    def _slots_of(self, piles: tuple[bytes, ...]) -> tuple[list[int], int]:
        """The slots that each card could take, and all of them."""
        masks, slots, every = self._masks, [0] * self._size, 0
        for place, (spec, pile) in enumerate(zip(self._homes, piles, strict=True)):
            first = masks.on[spec.index][pile[-1]] if pile else masks.into[spec.index]
            slot = 1 << place + len(piles) * len(pile)
            for cards in self._turns[spec.index, first, spec.capacity - len(pile)]:
                for card in cards:
                    slots[card] |= slot
                every |= slot
                slot <<= len(piles)
        return slots, every

    def _turns_of(self, key: tuple[int, int, int]) -> list[list[int]]:
        """The cards that a foundation could take at each turn, from those that it takes now."""
        index, wanted, room = key
        turns: list[list[int]] = []
        while wanted and len(turns) < min(room, _MOST_TURNS):
            turns.append(codes(wanted, self._size))
            wanted = reduce(or_, map(self._masks.on[index].__getitem__, turns[-1]), 0)
        return turns
