"""Positions with cards that nobody has seen, as when a game is typed in from a real table.

Each such card lies face down, and a *stand-in* holds its place: one of the cards that are not
accounted for. They are given out in order, so positions that look alike are equal.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from patience_rules.engine.execution import Shift
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.structure import GameStructure
from patience_rules.model.codec import FACE, FACE_DOWN, Position

Spot: TypeAlias = tuple[int, int]  # A pile, and a height in it.
Spots: TypeAlias = frozenset[Spot]


def stand_ins(position: Position, unknown: Spots) -> list[int]:
    """The cards that the unknown ones may be."""
    return sorted(position[index][height] & FACE for index, height in unknown)


def filled(position: Sequence[bytes], unknown: Spots, cards: Iterable[int]) -> Position:
    """A position with some cards, in order, face down in the unknown spots."""
    piles = list(map(bytearray, position))
    for (index, height), card in zip(sorted(unknown), cards, strict=True):
        piles[index][height] = card | FACE_DOWN
    return tuple(map(bytes, piles))


def moved(unknown: Spots, position: Position, trace: Iterable[Shift]) -> Spots:
    """Where the unknown cards of a position lie after a move."""
    marks = [[(i, n) in unknown for n in range(len(pile))] for i, pile in enumerate(position)]
    for _, hops in trace:
        downwards = sorted(hops, key=lambda hop: hop.source_place, reverse=True)
        lifted = {hop: marks[hop.source].pop(hop.source_place) for hop in downwards}
        for hop in sorted(hops, key=lambda hop: hop.target_place):
            marks[hop.target].insert(hop.target_place, lifted[hop])
    return frozenset((i, n) for i, pile in enumerate(marks) for n, mark in enumerate(pile) if mark)


def shows_its_top(spec: PileSpec, position: Sequence[bytes]) -> bool:
    """Whether the rules have a pile's top card face up."""
    if spec.covered_by:
        return not any(position[index] for index in spec.covered_by)
    is_last = spec.rules.turn_up == "last card" and len(position[spec.index]) == 1
    return spec.turns_up or is_last


def awaiting(structure: GameStructure, position: Position, unknown: Spots) -> tuple[str, ...]:
    """The piles whose top card shows on the real table, but has not been named.

    A stand-in that a move has just laid face up shows, whatever its pile's rules are.
    """
    return tuple(
        spec.name
        for spec in structure.specs
        if (spec.index, len(pile := position[spec.index]) - 1) in unknown
        and (pile[-1] < FACE_DOWN or shows_its_top(spec, position))
    )
