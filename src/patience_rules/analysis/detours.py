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
from patience_rules.internal import is_legal
from patience_rules.model.codec import TURN_UP
from patience_rules.model.move import Move
from patience_rules.reasoning.symmetry import pile_kinds

_LOOK_AHEAD: Final = 30
_PASSES: Final = 4


def cut_detours(start: State, moves: list[Move], out_of_time: Callable[[], bool]) -> list[Move]:
    """A winning line made straight, and without the moves that only swap like piles."""
    straight = straighten(start, moves, out_of_time)
    moves = _without_swaps(start, straight)
    # Two positions that differed only by a swap may now be one, with a loop between them.
    return moves if moves == straight else cut_detours(start, moves, out_of_time)


def straighten(
    start: State, moves: list[Move], out_of_time: Callable[[], bool], avoid: Collection[State] = ()
) -> list[Move]:
    """A line to the same end that repeats no position, and joins moves where it can.

    It takes no shortcut through a position to avoid.
    """
    moves = _leap(start, moves, out_of_time)
    for _ in range(_PASSES):
        joined = _join(start, moves, out_of_time, avoid)
        if len(joined) == len(moves):
            break
        moves = _leap(start, joined, out_of_time)
    return moves


def _without_swaps(state: State, moves: list[Move]) -> list[Move]:
    """Leave out each move that only swaps two like piles, and swap their names from there on."""
    structure, kept = structure_of(state), []
    specs, kinds = structure.sides[0].specs, pile_kinds(structure)
    names: dict[str | None, str | None] = {name: name for name in (None, *specs)}
    for written in moves:
        move = attrs.evolve(written, source=names[written.source], target=names[written.target])
        if not is_legal(state, move):  # Piles that are refilled in order do not keep their names.
            return moves
        after = state.play(move)
        if move.source and move.target and variables_of(after) == variables_of(state):
            one, other = specs[move.source].index, specs[move.target].index
            piles = list(position_of(state))
            piles[one], piles[other] = piles[other], piles[one]
            if kinds[one] == kinds[other] and tuple(piles) == position_of(after):
                names[written.source], names[written.target] = move.target, move.source
                continue
        state = after
        kept.append(move)
    return kept if is_won(state) else moves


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
