"""Taking out of the acceptance matrix the cards that card guards keep out."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from patience_rules.engine.fast.acceptance import AcceptanceMatrix
from patience_rules.engine.sides import CardGuard, PlayerSide
from patience_rules.engine.variables import Variables
from patience_rules.memo import Memo
from patience_rules.model.codec import EVERY_CARD, Position


def narrowing(
    side: PlayerSide, acceptance: AcceptanceMatrix
) -> Callable[[Position, Variables, int], int] | None:
    """A function that does it, if any guard has a say in the matrix."""
    guards = [
        (spec.index, guard, columns, Memo(partial(acceptance.only, columns)))
        for spec in side.specs.values()
        for guard in side.card_guards[spec.index]
        if (columns := acceptance.columns_of(spec))
    ]
    every_row = acceptance.first_column[EVERY_CARD]
    asked = [
        (index, guard.waits_for, guard.cards, columns, every_row * columns, only)
        for index, guard, columns, only in guards
        if not {index}.issuperset(guard.reads)
    ]

    without = Memo[int, int](lambda columns: acceptance.only(columns, 0))

    def bits_kept(guard: CardGuard, only: Memo[int, int], now: Variables, pile: bytes) -> int:
        return only[guard.cards((pile,) * len(side.frame.specs), now)]

    # A guard that reads only its own pile is asked once for each way that the pile may lie.
    kept: Memo[Variables, list[tuple[int, Memo[bytes, int]]]] = Memo(
        lambda variables: [
            (index, Memo(partial(bits_kept, guard, only, variables), 1024))
            for index, guard, _, only in guards
            if {index}.issuperset(guard.reads)
        ],
        16,
    )

    def narrowed(position: Position, variables: Variables, matrix: int) -> int:
        for index, by_pile in kept[variables]:
            matrix &= by_pile[position[index]]
        shut = 0
        for index, waits_for, cards, columns, own_bits, only in asked:
            if waits_for is not None and not (position[waits_for] or position[index]):
                shut |= columns
            elif matrix & own_bits:
                if not (mask := cards(position, variables)):
                    shut |= columns
                elif mask != EVERY_CARD:
                    matrix &= only[mask]
        return matrix & without[shut] if shut else matrix

    return narrowed if guards else None
