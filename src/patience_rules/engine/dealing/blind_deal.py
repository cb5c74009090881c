"""Steps that never look at a card, carried out as one permutation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise, starmap
from operator import itemgetter
from typing import Final, TypeAlias

from patience_rules.memo import Memo
from patience_rules.model.codec import FACE_DOWN, TURN_DOWN, TURN_UP, Position

# Finishes a deal, from the undealt cards and the piles so far, and gives the piles.
Finish: TypeAlias = Callable[[list[int], list[list[int]]], list[list[int]]]

_FACING: Final = bytes(code & FACE_DOWN for code in range(256))


class BlindDeal:
    """The end of a deal. It is made once with numbered blanks, and real cards then follow them."""

    def __init__(self, finish: Finish) -> None:
        self._finish = finish
        self._permutations: Memo[tuple[bytes, tuple[int, ...]], Callable[[bytes], Position]] = Memo(
            lambda key: self._permutation(*key), 64
        )

    def deal(self, cards: bytes, heights: tuple[int, ...]) -> Position:
        """The opening position, from the piles so far, of these heights, and the undealt cards."""
        return self._permutations[cards.translate(_FACING), heights](cards)

    def _permutation(self, facings: bytes, heights: tuple[int, ...]) -> Callable[[bytes], Position]:
        blanks = [number << 8 | facing for number, facing in enumerate(facings)]
        dealt = self._finish(blanks[sum(heights) :], [blanks[part] for part in _parts(heights)])
        # A card's place among all the cards face up, followed by all the cards face down.
        places = [(b >> 8) + (len(blanks) if b & FACE_DOWN else 0) for pile in dealt for b in pile]
        # Each getter has two spare items, since with fewer than two it would not give a tuple.
        pick, cut = itemgetter(*places, 0, 0), itemgetter(*_parts([*map(len, dealt)]), 0, 0)

        def permuted(cards: bytes) -> Position:
            both_ways = cards.translate(TURN_UP) + cards.translate(TURN_DOWN)
            return tuple(cut(bytes(pick(both_ways)))[:-2])

        return permuted


def _parts(heights: Sequence[int]) -> list[slice]:
    """Where each pile is in the piles laid end to end."""
    return [*starmap(slice, pairwise(accumulate(heights, initial=0)))]
