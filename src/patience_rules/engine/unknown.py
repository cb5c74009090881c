"""Positions with cards that nobody has seen, as when a game is typed in from a real table.

Each such card lies face down, and a *stand-in* holds its place: one of the cards that are not
accounted for. They are given out in order, so positions that look alike are equal.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple, TypeAlias

from patience_rules.engine.compiled import CompiledRules
from patience_rules.engine.execution import MoveInProgress, Shift
from patience_rules.engine.sides import CompiledMove
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.structure import GameStructure
from patience_rules.engine.variables import Variables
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


class MadeMove(NamedTuple):
    """What a move has come to."""

    position: Position
    variables: Variables
    unknown: Spots
    trace: list[Shift]


def play_until_unknown(
    rules: CompiledRules, move: CompiledMove, before: Position, variables: Variables, unknown: Spots
) -> MadeMove:
    """Make a legal move, but stop at an unknown card whose face decides the rest of it."""
    cards = stand_ins(before, unknown)

    def made(turned: int) -> tuple[MoveInProgress, list[Shift]]:
        trace: list[Shift] = []
        position = filled(before, unknown, cards[turned:] + cards[:turned])
        return rules.make(move, position, variables, trace), trace

    table, trace = made(0)
    stages = list(_stages(before, unknown, trace))
    spots = stages[-1].unknown if stages else unknown
    whole = MadeMove(tuple(table.piles), table.variables, spots, trace)
    stops = [n for n, stage in enumerate(stages) if stage.turns_up_unknown]
    if stops in ([], [len(trace) - 1]):
        return whole
    # As the stand-ins go round, each unknown card has each face once.
    agreed = [
        _alike(trace, shifts)
        for other, shifts in map(made, range(1, len(cards)))
        if shifts != trace or other.variables != table.variables
    ]
    if not agreed:
        return whole
    # A card's face may decide even where it lands, as in Salic Law.
    stop = max((n for n in stops if n < min(agreed)), default=stops[0])
    return MadeMove(stages[stop].position, variables, stages[stop].unknown, trace[: stop + 1])


def _alike(one: list[Shift], other: list[Shift]) -> int:
    """How many shifts two traces start with in common."""
    return len(list(takewhile(bool, map(eq, one, other))))


class _Stage(NamedTuple):
    position: Position
    unknown: Spots
    turns_up_unknown: bool  # Whether the last shift has turned one up on top of a pile.


def _stages(before: Position, unknown: Spots, trace: Iterable[Shift]) -> Iterator[_Stage]:
    """The table after each shift of a move."""
    piles = [[(card, (i, n) in unknown) for n, card in enumerate(p)] for i, p in enumerate(before)]
    for _, hops in trace:
        downwards = sorted(hops, key=lambda hop: hop.source_place, reverse=True)
        lifted = {hop: piles[hop.source].pop(hop.source_place) for hop in downwards}
        turned = []
        for hop in sorted(hops, key=lambda hop: hop.target_place):
            card, is_unknown = lifted[hop]
            laid = card & FACE if hop.face_up else card | FACE_DOWN
            piles[hop.target].insert(hop.target_place, (laid, is_unknown))
            if is_unknown and laid < card:
                turned.append(hop)
        yield _Stage(
            tuple(bytes(card for card, _ in pile) for pile in piles),
            frozenset((i, n) for i, p in enumerate(piles) for n, each in enumerate(p) if each[1]),
            any(hop.target_place == len(piles[hop.target]) - 1 for hop in turned),
        )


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
