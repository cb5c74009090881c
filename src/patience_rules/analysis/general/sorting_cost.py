"""How far a pile looks from its final state, in a game that is won by putting cards in order."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial, reduce
from operator import or_
from typing import Final

from patience_rules.engine.compiled import CompiledRules
from patience_rules.engine.rules.conditions import JoinedGates, OrderReader, PilesInOrder
from patience_rules.engine.rules.endings import GoalReached
from patience_rules.engine.sides import Gate
from patience_rules.model.codec import codes
from patience_rules.model.conditions import MatchOf
from patience_rules.model.relations import sole_rank, table_of

_PART: Final = 2  # Each separate run counts as so many cards out of place.


def sorting_costs(rules: CompiledRules) -> dict[int, Callable[[bytes], int]]:
    """For each pile, how many cards count as out of place in it; nothing in other games."""
    ending = rules.structure.ending
    orders = _orders_in(ending.gate) if isinstance(ending, GoalReached) else ()
    costs: dict[int, Callable[[bytes], int]] = {
        index: partial(_misplaced, reader, size, rules.masks.base)
        for gate in orders
        for index, reader, size, _ in gate.readers
    }
    if costs:  # Then it must pay to bring a card from elsewhere, even as a run of its own.
        others = (index for index in rules.structure.away if index not in costs)
        costs |= dict.fromkeys(others, lambda pile: (_PART + 1) * len(pile))
    return costs | {index: partial(_wrong_slot, cards) for index, cards in _slots(rules).items()}


def _orders_in(gate: Gate) -> Iterator[PilesInOrder]:
    if isinstance(gate, PilesInOrder):
        yield gate
    elif isinstance(gate, JoinedGates):
        for part in gate.parts:
            yield from _orders_in(part)


def _misplaced(reader: OrderReader, size: int | None, base: int, pile: bytes) -> int:
    breaks = reader.breaks(pile, base)
    runs = len(breaks) + (size not in (None, len(pile)))
    return _PART * runs + (len(pile) - breaks[0] if breaks else 0)


def _wrong_slot(cards: int, pile: bytes) -> int:
    return not cards >> pile[0] & 1


def _slots(rules: CompiledRules) -> dict[int, int]:
    """For each slot in a row of gaps, the cards that could lie there once the row is in order."""
    codec, specs, masks = rules.structure.codec, rules.structure.sides[0].specs, rules.masks
    slots = [spec for spec in specs.values() if spec.capacity == 1]
    followers = {
        fill.piles[0]: (spec, fill.relation)
        for spec in slots
        if isinstance(fill := spec.rules.fill, MatchOf)
    }
    found: dict[int, int] = {}
    for head in slots:
        slot, cards = head, masks.into[head.index]
        while sole_rank(head.rules.fill) and slot.local in followers:
            found[slot.index] = cards
            slot, relation = followers.pop(slot.local)
            on = table_of(relation, codec, masks.base)
            cards = reduce(or_, map(on.__getitem__, codes(cards, len(codec.cards))), 0)
            found[slot.index] = cards
    return found
