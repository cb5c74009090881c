"""Every move that a game can ever have, read from its routes, masks and actions.

The list may hold too much but never too little, so it leaves guards and gates unasked, and
assumes that any pile may hold any cards, as a layout can arrange.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import islice, product
from operator import and_, or_
from typing import Final, TypeAlias

from patience_rules.engine.sides import PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.structure import GameStructure
from patience_rules.engine.transfer import barrier
from patience_rules.engine.variables import Variables
from patience_rules.errors import PatienceError
from patience_rules.memo import Memo, kept_by_owner
from patience_rules.model.codec import DOWNWARDS, UNSETTLED, UPWARDS, codes
from patience_rules.model.move import Move

_MOST_MOVES: Final = 500_000

_Table: TypeAlias = tuple[int, ...]  # For each card, the mask of those that may lie on it.


@kept_by_owner(most=8)
def every_move(structure: GameStructure) -> tuple[Move, ...]:
    """The moves of a game, in the order that ``all_moves`` promises."""
    groups = _GroupSizes(structure)
    moves: list[Move] = []
    for side in structure.sides:
        found = list(islice(_between_piles(side, groups), _MOST_MOVES + 1))
        if len(found) > _MOST_MOVES:
            raise PatienceError(
                f"this game has over {_MOST_MOVES:,} possible moves for a player, too many to "
                "list; use legal_moves() in each position"
            )
        moves += [Move(*parts, player=side.player) for parts in found]
        if side.deal:
            moves.append(Move(kind="deal", player=side.player))
        if side.player:
            moves.append(Move(kind="pass", player=side.player))
    return tuple(moves)


def _between_piles(side: PlayerSide, groups: _GroupSizes) -> Iterator[tuple[str, str, int]]:
    """The source, target and count of each transfer and each move of an action."""
    for source, target in product(side.specs.values(), repeat=2):
        most = 0 if barrier(side, source, target) else groups.most(side, source, target)
        counts = {count for count in range(1, most + 1) if target.takes_count(count)}
        counts.update(
            count
            for action in side.actions
            if (source.index, target.index) in action.routes and action.may_list(source, target)
            for count in action.counts
        )
        yield from ((source.local, target.local, count) for count in sorted(counts))


class _GroupSizes:
    """Upper bounds on the cards in a transfer, whatever the base rank and directions."""

    def __init__(self, structure: GameStructure) -> None:
        self._size = len(structure.codec.cards)
        self._copies = Counter(structure.codec.codes[card] for card in structure.deck.cards)
        settling = len(structure.opening.directions)
        ways = (UNSETTLED, UPWARDS, DOWNWARDS) if settling else (UNSETTLED,)
        bases = (0, *structure.codec.ranks) if structure.has_base else (0,)
        # For each base rank, the masks for each direction.
        self._masks = [
            [structure.masks(Variables((), b, (w,) * settling)) for w in ways] for b in bases
        ]
        self._bounds: dict[object, int] = {}
        self._longest: Memo[_Table, list[int]] = Memo(self._longest_groups)

    def most(self, side: PlayerSide, source: PileSpec, target: PileSpec) -> int:
        """How many cards may go at once along a route; 0 if the target takes none that way."""
        feeds = source.index in side.feeds[target.index]
        fills = source.index in side.fills[target.index]
        # The piles of a group are mostly alike, and there are many pairs of them.
        key = (source.carries, source.settles, target.on, target.settles, target.strict)
        alike = (*key, target.into, target.base_steps, target.suit, target.capacity, feeds, fills)
        if alike not in self._bounds:
            self._bounds[alike] = max(self._by_masks(source, target, feeds, fills), default=0)
        return min(self._bounds[alike], source.capacity if target.takes_groups else 1)

    def _by_masks(
        self, source: PileSpec, target: PileSpec, feeds: bool, fills: bool
    ) -> Iterator[int]:
        size = self._size
        for ways in self._masks:
            for carries in {masks.carries[source.index][:size] for masks in ways}:
                for masks in ways:
                    on, into = masks.on[target.index][:size], masks.into[target.index]
                    follows = tuple(map(and_, carries, on)) if target.strict else carries
                    longest = self._longest[follows]
                    if fills:
                        yield from (min(longest[c], target.capacity) for c in codes(into, size))
                    if feeds:
                        built = codes(reduce(or_, on), size)
                        yield from (min(longest[c], target.capacity - 1) for c in built)

    def _longest_groups(self, follows: _Table) -> list[int]:
        """For each card, the most cards in a group that starts with it."""
        size, copies = self._size, self._copies
        after = Memo[int, int](lambda mask: reduce(or_, [follows[c] for c in codes(mask, size)], 0))
        longest, supply = [], copies.total()
        for card in range(size):
            length, reached, layer = 0, 0, 1 << card
            while layer and length < supply:
                length, reached, layer = length + 1, reached | layer, after[layer]
            # Where ranks wrap round, only the supply of cards ends a group.
            longest.append(min(length, sum(copies[code] for code in codes(reached, size))))
        return longest
