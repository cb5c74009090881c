"""The commonest moves, checked against the matrix that listed them and made in one call.

A shortcut checks gates and card guards itself, and makes refills. It asks the compiled move only
where the matrix does not have the last word. It gives None if the move is illegal or would set off
an effect, and the move is then checked and made in full.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import compress
from operator import is_not
from types import MethodType
from typing import Any

from patience_rules.engine.execution import Effect, MoveInProgress
from patience_rules.engine.fast.acceptance import AcceptanceMatrix
from patience_rules.engine.fast.row_moves import masks_decide
from patience_rules.engine.rules.gaps import GapMoves
from patience_rules.engine.sides import CardGuard, CompiledMove, DealAction, PlayerSide, Shortcut
from patience_rules.engine.transfer import FirstLegal, Transfer
from patience_rules.engine.variables import Variables
from patience_rules.model.codec import FACE_DOWN, TURN_UP, Position
from patience_rules.model.move import Move


def shortcut_for(move: Move, like: CompiledMove, acceptance: AcceptanceMatrix) -> Shortcut:
    """The quick way to make a move of a sole player.

    ``like`` is the move compiled. If it is a transfer, it may have any count and any base rank.
    """
    side, masks = like.side, acceptance.masks
    if side.player or move.player or move.word:
        return _no_shortcut
    if move.kind == "deal" and side.deal:
        return _deal(like, side.deal, acceptance) or _no_shortcut
    route = like.ways[0] if isinstance(like, FirstLegal) else like
    if not isinstance(route, Transfer) or masks.is_unsettled(route.target):
        return _no_shortcut
    source, target = route.source, route.target
    if not (source.turns_up or (source.covered_by and source.capacity == 1)):
        return _no_shortcut
    if route.effects and any(effect.is_routine for effect in route.effects):
        return _no_shortcut
    is_in_matrix = bool(acceptance.columns_of(target))
    quick = _transfer(route, move.count, acceptance, is_in_matrix)
    if not (is_in_matrix and masks_decide(side, source, target, move.count)):
        is_exact = route.masks is masks and route.count == move.count
        quick = MethodType(_if_legal, (route if is_exact else Transfer(masks, side, move), quick))
    elif route.gate or route.card_guards:
        quick = _if_open(route, move.count, quick)
    return _if_quiet(route.effects, quick) if route.effects else quick


def gap_shortcut(move: Move, side: PlayerSide, acceptance: AcceptanceMatrix) -> Shortcut | None:
    """The quick way to fill a gap, if that is all that a move does.

    A game of gaps has thousands of such moves, so they are made without being compiled.
    """
    source, target = side.specs.get(move.source or ""), side.specs.get(move.target or "")
    if not (source and target) or side.player or move.player or move.word or move.count > 1:
        return None
    if side.after_move or side.triggers or side.when_emptied:
        return None
    if acceptance.depends_on(source) or acceptance.depends_on(target):
        return None
    for row in side.actions:
        if isinstance(row, GapMoves) and {source.index, target.index} <= row.indices:
            into, guards = acceptance.masks.into[target.index], side.card_guards[target.index]
            route = source.index, target.index, into, guards
            return None if acceptance.masks.is_unsettled(target) else MethodType(_fill_gap, route)
    return None


def _fill_gap(
    route: tuple[int, int, int, list[CardGuard]], position: Position, matrix: int, now: Variables
) -> tuple[Position, int] | None:
    source, target, wanted, guards = route
    if position[target] or not (card := position[source]) or card[0] >= FACE_DOWN:
        return None
    for guard in guards:
        wanted &= guard.cards(position, now)
    if not wanted >> card[0] & 1:
        return None
    piles = [*position]
    piles[source], piles[target] = b"", card
    return tuple(piles), matrix


def _no_shortcut(position: Position, matrix: int, variables: Variables) -> None:
    return None


def _deal(move: CompiledMove, deal: DealAction, acceptance: AcceptanceMatrix) -> Shortcut | None:
    side = move.side
    changed = [*deal.targets, *filter(None, [side.stock])]
    watched = {index for effect in side.after_move for index in effect.reads}
    if (
        side.triggers
        or any(spec.index in watched for spec in changed)
        or not (quick := deal.shortcut(move))
    ):
        return None
    if not (shown := [spec.index for spec in changed if acceptance.depends_on(spec)]):
        return quick

    def deal_and_update(
        position: Position, matrix: int, variables: Variables
    ) -> tuple[Position, int] | None:
        made = quick(position, matrix, variables)
        return made and (made[0], acceptance.updated(matrix, made[0], shown))

    return deal_and_update


def _if_legal(
    parts: tuple[Transfer, Shortcut], position: Position, matrix: int, variables: Variables
) -> tuple[Position, int] | None:
    """A transfer that must pass the full check."""
    move, quick = parts
    return quick(position, matrix, variables) if move.fault(position, variables) is None else None


def _if_quiet(effects: Sequence[Effect], quick: Shortcut) -> Shortcut:
    """A transfer that must set no effect off."""

    def if_quiet(
        position: Position, matrix: int, variables: Variables
    ) -> tuple[Position, int] | None:
        if made := quick(position, matrix, variables):
            for effect in effects:
                if effect.is_due(made[0], variables):
                    return None
        return made

    return if_quiet


def _if_open(move: Transfer, count: int, quick: Shortcut) -> Shortcut:
    """A transfer that must pass a gate and card guards."""
    gate, guards, src = move.gate, move.card_guards, move.src

    def if_open(
        position: Position, matrix: int, variables: Variables
    ) -> tuple[Position, int] | None:
        if not (made := quick(position, matrix, variables)):
            return None
        for guard in guards:
            if not guard.cards(position, variables) >> position[src][-count] & 1:
                return None
        return made if not gate or gate.is_open(position, variables) else None

    return if_open


def _refill(move: Transfer, acceptance: AcceptanceMatrix) -> Shortcut:
    """The rest of a transfer that has emptied its source."""
    side, src, indices = move.side, move.src, range(len(move.side.frame.specs))

    def refill(position: Position, matrix: int, variables: Variables) -> tuple[Position, int]:
        table = MoveInProgress(side, position, variables)
        table.uncover(src)
        if not table.piles[src]:
            return position, matrix
        after = tuple(table.piles)
        changed = [*compress(indices, map(is_not, position, after))]
        return after, acceptance.updated(matrix, after, changed)

    return _no_shortcut if side.after_move or side.triggers else refill


def _transfer(
    move: Transfer, count: int, acceptance: AcceptanceMatrix, is_in_matrix: bool
) -> Shortcut:
    route = (
        *acceptance.by_pile[move.src],
        *acceptance.by_pile[move.dst],
        acceptance.rows,
        acceptance.columns_of(move.target, move.src),
        is_in_matrix,
        _refill(move, acceptance) if move.may_refill else None,
        acceptance.carriers[move.src] if count > 1 else (),
        count,
        *_slices(count),
    )
    # A closure would hold each of these in a cell of its own, far apart in memory.
    return MethodType(_carry, route)


@cache
def _slices(count: int) -> tuple[slice, slice]:
    return slice(-count), slice(-count, None)


def _carry(
    route: tuple[Any, ...], position: Position, matrix: int, variables: Variables
) -> tuple[Position, int] | None:
    """Move cards, and swap the two piles' old bits in the matrix for their new ones."""
    (
        src, on_source, full_source, into_source, source_capacity,
        dst, on_target, full_target, into_target, target_capacity,
        rows, columns, is_in_matrix, refill, carriers, count, kept, lifted,
    ) = route  # fmt: skip
    source = position[src]
    if (height := len(source)) < count:
        return None
    cards = source[lifted]
    card = top = cards[0]
    if count > 1:
        for above in cards[1:]:
            if not carriers[above][top]:
                return None
            top = above
    if not matrix >> rows[card] & columns and is_in_matrix:
        return None
    rest, target = source[kept], position[dst]
    if rest:
        if (uncovered := rest[-1]) >= FACE_DOWN:
            rest = rest[:-1] + rest[-1:].translate(TURN_UP)
            uncovered -= FACE_DOWN
        matrix ^= on_source[uncovered]
    else:
        matrix ^= into_source
    matrix ^= on_source[top] if height < source_capacity else full_source[top]
    matrix ^= on_target[target[-1]] if target else into_target
    piles = [*position]
    piles[src] = rest
    piles[dst] = target = target + cards
    matrix ^= on_target[top] if len(target) < target_capacity else full_target[top]
    if rest or refill is None:
        return tuple(piles), matrix
    return refill(tuple(piles), matrix, variables)  # type: ignore[no-any-return]
