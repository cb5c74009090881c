"""The commonest moves, checked against the matrix that listed them and made in one call.

A shortcut gives the next piles and matrix. It gives None if the move is illegal or has
consequences, and the move's plan then has the last word.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from patience_rules.engine.codec import DOWN, TURN_DOWN, TURN_UP, Position
from patience_rules.engine.generator import deals_freely
from patience_rules.engine.matrix import takes_groups_freely
from patience_rules.engine.plans import Deal, Plan, Transfer
from patience_rules.engine.wants import Wants
from patience_rules.rules.stock import TOP_UP

Shortcut: TypeAlias = Callable[[Position, int], tuple[Position, int] | None]


def shortcut_for(plan: Plan, wants: Wants) -> Shortcut:
    """The quick way to make a move of a sole player."""
    if isinstance(plan, Transfer) and plan.plain and not (plan.asks or plan.gate):
        takes = plan.target.rules.takes
        groups = takes == "groups" and takes_groups_freely(plan.source, plan.target)
        if groups or (plan.count == 1 and takes != "complete runs"):
            return _transfer(plan, wants)
    elif isinstance(plan, Deal) and deals_freely(plan.tables, plan.seat):
        waste = plan.waste
        if waste is not None and all(spot.index != waste for spot, _ in wants.columns):
            return _draw(plan, waste)
    return lambda position, wanted: None


def _transfer(plan: Transfer, wants: Wants) -> Shortcut:
    src, on_source, full_source, into_source, source_capacity = wants.by_pile[plan.src]
    dst, on_target, full_target, into_target, target_capacity = wants.by_pile[plan.dst]
    rows, refills = wants.rows, src in plan.seat.refills
    columns = sum(
        1 << column
        for column, (target, sources) in enumerate(wants.columns)
        if target is plan.target and src in sources
    )

    count, carries = plan.count, plan.tables.carries[src]
    kept, lifted = slice(-count), slice(-count, None)

    def transfer(position: Position, wanted: int) -> tuple[Position, int] | None:
        source = position[src]
        if not (cards := source[lifted]):
            return None
        card = top = cards[0]
        if count > 1:
            if len(cards) < count:
                return None
            for above in cards[1:]:
                if above >= DOWN or not carries[top] >> above & 1:
                    return None
                top = above
        if not wanted >> rows[card] & columns:
            return None
        rest, target = source[kept], position[dst]
        if rest:
            if (uncovered := rest[-1]) >= DOWN:
                rest = rest[:-1] + rest[-1:].translate(TURN_UP)
                uncovered -= DOWN
            wanted ^= on_source[uncovered]
        elif refills:
            return None
        else:
            wanted ^= into_source
        wanted ^= on_source[top] if len(source) < source_capacity else full_source[top]
        wanted ^= on_target[target[-1]] if target else into_target
        piles = [*position]
        piles[src] = rest
        piles[dst] = target = target + cards
        wanted ^= on_target[top] if len(target) < target_capacity else full_target[top]
        return tuple(piles), wanted

    return transfer


def _draw(plan: Deal, waste: int) -> Shortcut:
    stock, count, turns = plan.stock, plan.draw, plan.turns_freely
    fewest = count if plan.rules.redeal is TOP_UP else 1
    kept, drawn = slice(-count), slice(None, -count - 1, -1)

    def draw(position: Position, wanted: int) -> tuple[Position, int] | None:
        piles = [*position]
        cards = piles[stock]
        if len(cards) >= fewest:
            piles[stock] = cards[kept]
            piles[waste] += cards[drawn].translate(TURN_UP)
        elif turns and piles[waste]:
            piles[stock] = piles[waste][::-1].translate(TURN_DOWN)
            piles[waste] = b""
        else:
            return None
        return tuple(piles), wanted

    return draw
