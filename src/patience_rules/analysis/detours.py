"""Cutting the detours out of a line."""

from __future__ import annotations

from collections.abc import Callable, Collection
from itertools import accumulate
from typing import Final

import attrs

from patience_rules.analysis.general.best_first import is_won
from patience_rules.analysis.general.search_graph import follow_if_legal
from patience_rules.engine.snapshot import position_of, structure_of, variables_of
from patience_rules.game import State
from patience_rules.model.codec import TURN_UP
from patience_rules.model.move import Move
from patience_rules.reasoning.symmetry import pile_kinds

_LOOK_AHEAD: Final = 30
_PASSES: Final = 4


def cut_detours(
    start: State, moves: list[Move], out_of_time: Callable[[], bool], avoid: Collection[State] = ()
) -> list[Move]:
    """A line made straight, and without the moves that only swap like piles.

    It ends as it did, but for the order of those piles. It takes no shortcut through a position
    to avoid.
    """
    straight = _straighten(start, moves, out_of_time, avoid)
    moves = _without_swaps(start, straight)
    # Two positions that differed only by a swap may now be one, with a loop between them.
    return moves if moves == straight else cut_detours(start, moves, out_of_time, avoid)


def _straighten(
    start: State, moves: list[Move], out_of_time: Callable[[], bool], avoid: Collection[State]
) -> list[Move]:
    """A line to the same end that repeats no position, and joins moves where it can."""
    moves = _leap(start, moves, out_of_time)
    for _ in range(_PASSES):
        joined = _join(start, moves, out_of_time, avoid)
        if len(joined) == len(moves):
            break
        moves = _leap(start, joined, out_of_time)
    return moves


def _without_swaps(start: State, moves: list[Move]) -> list[Move]:
    """Leave out each move that only swaps two like piles, and swap their names from there on."""
    states, specs = _states(start, moves), structure_of(start).sides[0].specs
    last_deal = max([place for place, move in enumerate(moves) if move.kind == "deal"], default=-1)
    swaps = {
        place
        for place, move in enumerate(moves)
        if _is_swap(states[place], move, states[place + 1], dealt_out=place > last_deal)
    }
    if not swaps:
        return moves
    names: dict[str | None, str | None] = {name: name for name in (None, *specs)}
    kept = []
    for place, move in enumerate(moves):
        source, target = names[move.source], names[move.target]
        if place in swaps:
            names[move.source], names[move.target] = target, source
        else:
            kept.append(attrs.evolve(move, source=source, target=target))
    # Piles that are refilled in order do not keep their names, so the line may now go astray.
    end = follow_if_legal(start, kept)
    return kept if end and _in_any_order(end) == _in_any_order(states[-1]) else moves


def _is_swap(before: State, move: Move, after: State, *, dealt_out: bool) -> bool:
    if not (move.source and move.target) or variables_of(after) != variables_of(before):
        return False
    structure, piles = structure_of(before), list(position_of(before))
    one, other = structure.sides[0].indices((move.source, move.target))
    piles[one], piles[other] = piles[other], piles[one]
    if tuple(piles) != position_of(after):
        return False
    kinds = pile_kinds(structure, dealt_out=dealt_out)
    return kinds[one] == kinds[other]


def _in_any_order(state: State) -> tuple[bool, list[bytes]]:
    return is_won(state), sorted(position_of(state))


def _states(start: State, moves: list[Move]) -> list[State]:
    return list(accumulate(moves, State.play, initial=start))


def _leap(start: State, moves: list[Move], out_of_time: Callable[[], bool]) -> list[Move]:
    """From each position, go straight to the latest one on the line that one move reaches."""
    states = _states(start, moves)
    places = {state: place for place, state in enumerate(states)}
    # For each pile, the last place at which it held each set of cards.
    columns = zip(*map(position_of, states), strict=True)
    last_held = [{pile: place for place, pile in enumerate(piles)} for piles in columns]
    specs = structure_of(start).sides[0].specs
    shorter: list[Move] = []
    place = places[start]
    while place < len(moves):
        state, move, place = states[place], moves[place], places[states[place + 1]]
        drawing = bool(shorter) and move.kind == shorter[-1].kind == "deal"
        if drawing or out_of_time():
            shorter.append(move)
            continue
        position = position_of(state)
        for other in state.legal_moves():
            # Most moves make a pile that the line never has again, and need not be played.
            if other.source and other.target and not (target := specs[other.target]).home:
                cards = position[specs[other.source].index][-other.count :]
                pile = position[target.index] + cards.translate(TURN_UP)
                if last_held[target.index].get(pile, 0) <= place:
                    continue
            if (reached := places.get(state.play(other), 0)) > place:
                move, place = other, reached
        shorter.append(move)
    return shorter


def _join(
    start: State, moves: list[Move], out_of_time: Callable[[], bool], avoid: Collection[State]
) -> list[Move]:
    """Where cards are put down only to be picked up again, move them once or not at all."""
    moves, state, place = list(moves), start, 0
    while place < len(moves) and not out_of_time():
        first = moves[place]
        for later in range(place + 1, min(place + _LOOK_AHEAD, len(moves))):
            second = moves[later]
            again = first.target and (second.source, second.count) == (first.target, first.count)
            if again and (better := _joined(state, moves[place : later + 1], avoid)) is not None:
                moves[place : later + 1] = better
                break
        else:
            state = state.play(first)
            place += 1
    return moves


def _joined(state: State, stretch: list[Move], avoid: Collection[State]) -> list[Move] | None:
    first, *between, last = stretch
    direct = attrs.evolve(first, target=last.target)
    options = [between] if first.source == last.target else [[direct, *between], [*between, direct]]
    for option in options:
        reached = follow_if_legal(state, option, avoid)
        if reached and reached == follow_if_legal(state, stretch):
            return option
    return None
