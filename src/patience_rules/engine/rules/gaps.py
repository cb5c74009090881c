"""Listing the moves of a game of gaps quickly, by starting from the few empty slots."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.engine.rules.building import Follows
from patience_rules.engine.rules.conditions import Takers
from patience_rules.engine.sides import Action, Lister, Moves, PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.memo import Memo
from patience_rules.model.codec import Position, codes
from patience_rules.model.move import Move


def is_plain_row(slots: Sequence[PileSpec], side: PlayerSide) -> bool:
    """Whether some piles of one card fill only one another, by their fill rules alone."""
    indices = {spec.index for spec in slots}
    guards = [guard for spec in slots for guard in side.card_guards[spec.index]]
    return (
        bool(guards)
        and all(type(guard) is Follows for guard in guards)
        and all(
            spec.capacity == 1
            and spec.gives
            and spec.takes_transfers
            and spec.turns_up
            and not (side.source_guards[spec.index] or side.target_guards[spec.index])
            and spec.index not in side.gates
            and side.fills[spec.index] == indices
            for spec in slots
        )
    )


class GapMoves(Action):
    """Lists the transfers within such a row. It adds no move."""

    def __init__(self, slots: Sequence[PileSpec]) -> None:
        self._slots = slots
        self.indices = frozenset(spec.index for spec in slots)

    def lists_transfers_to(self, spec: PileSpec) -> bool:
        return spec.index in self.indices

    def lister(self, masks: RuleMasks, side: PlayerSide) -> Lister:
        slots, size = self._slots, len(side.codec.cards)
        span = slice(slots[0].index, slots[-1].index + 1)
        fitting = Memo[int, list[int]](lambda mask: codes(mask, size))

        def gap_at(spec: PileSpec) -> tuple[Takers | None, int, Memo[int, Move]]:
            guards = cast(list[Follows], side.card_guards[spec.index])
            moves = Memo[int, Move](lambda n: Move(slots[n].local, spec.local, player=side.player))
            return guards[0].fills if guards else None, masks.into[spec.index], moves

        gaps = [gap_at(spec) for spec in slots]

        def lister(position: Position, variables: Variables) -> Moves:
            # One byte for each slot, so that a card or a gap is found by one search.
            row = b"".join([pile or b"\xff" for pile in position[span]])
            moves, gap = [], row.find(255)
            while gap >= 0:
                fills, into, ready = gaps[gap]
                for card in fitting[into & fills(b"", position, variables) if fills else into]:
                    place = row.find(card)
                    while place >= 0:
                        moves.append(ready[place])
                        place = row.find(card, place + 1)
                gap = row.find(255, gap + 1)
            return tuple(moves)

        return lister
