"""Playing out a game that is as good as won, without looking at a hidden card."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, TypeAlias

from patience_rules.engine.codec import DOWN, TURN_UP, Position, face_down_count
from patience_rules.engine.layout import NO_LIMIT, Layout
from patience_rules.engine.move import Move
from patience_rules.engine.plans import Between, Transfer, asks_own_rules
from patience_rules.engine.state import State
from patience_rules.rules.conditions import ALL_HOME
from patience_rules.rules.stock import UNLIMITED, Gather

_MOST_POSITIONS: Final = 2000
_DEAL: Final = Move(kind="deal")

_Option: TypeAlias = tuple[State, tuple[Move, ...]]


def finishing_moves(state: State) -> tuple[Move, ...]:
    """Moves that win with no thought left to give, or none.

    The first card that can go home goes. Only the choice between twins is tried both ways, so a
    game in which every move is a move home, such as Golf, is not solved behind the player's back.
    """
    layout = state._referee.layout
    if layout.players > 1:
        return ()
    talon = _open_talon(layout)
    if _hidden(state, talon):
        if layout.win is ALL_HOME:
            return ()
        talon = ()  # What the stock holds cannot be told by elimination.
    seen: set[Position] = set()
    stack: list[_Option] = [(state, ())]
    while stack and len(seen) < _MOST_POSITIONS:
        state, moves = stack.pop()
        if state.is_won:
            return moves
        key = tuple(pile for index, pile in enumerate(state._position) if index not in talon)
        if key not in seen:
            seen.add(key)
            options = _home(state, talon) or _from_talon(state, talon) or _joins(state, talon)
            stack += [(after, moves + more) for after, more in reversed(options)]
    return ()


def _open_talon(layout: Layout) -> tuple[int, ...]:
    """The stock and the waste, if dealing brings up any of their cards and does nothing else."""
    seat = layout.seats[0]
    rules = seat.dealing
    if not (seat.stock and rules and rules.draw == 1 and rules.redeals is UNLIMITED):
        return ()
    waste, *others = seat.deal_to
    if others or waste.home or waste.capacity != NO_LIMIT or isinstance(rules.redeal, Gather):
        return ()
    talon = seat.stock.index, waste.index
    gates = [*seat.gates.values(), *([layout.goal] if layout.goal else [])]
    watched = {*seat.gates, *seat.refills}.union(*seat.refills.values(), *(g.piles for g in gates))
    # Rules of the user's own see the waste, and so might depend on the order of the stock.
    own_rules = hasattr(layout.win, "is_won") or any(asks_own_rules(s, s) for s in layout.spots)
    return () if own_rules or rules.barred_by_gap or watched.intersection(talon) else talon


def _hidden(state: State, talon: tuple[int, ...]) -> int:
    spots = state._referee.layout.spots
    piles = (state._position[s.index] for s in spots if not s.home and s.index not in talon)
    return sum(map(face_down_count, piles))


def _plays(state: State, talon: tuple[int, ...]) -> Iterator[Between]:
    for move in state.legal_moves():
        plan = state._referee.plan(move)
        if not isinstance(plan, Between) or plan.source.home:
            continue
        if plan.source.index not in talon and plan.target.index not in talon:
            yield plan


def _blind(
    state: State, plans: list[Between], talon: tuple[int, ...]
) -> list[tuple[Between, State]]:
    """The plays that turn no card up."""
    hidden = _hidden(state, talon)
    played = ((plan, state.play(plan.move)) for plan in plans)
    return [(plan, after) for plan, after in played if _hidden(after, talon) == hidden]


def _home(state: State, talon: tuple[int, ...]) -> list[_Option]:
    """The first card that can go home, from each pile that offers it."""
    plays = _blind(state, [plan for plan in _plays(state, talon) if plan.target.home], talon)
    tops = [state._position[plan.source.index][-1] for plan, _ in plays]
    return [
        (after, (plan.move,))
        for (plan, after), top in zip(plays, tops, strict=True)
        if top == tops[0] and plan.target is plays[0][0].target
    ]


def _from_talon(state: State, talon: tuple[int, ...]) -> list[_Option]:
    """Deal round to a card that can go home, chosen by its face and not by its place."""
    if not talon:
        return []
    referee, position = state._referee, state._position
    stock, waste = talon
    homes = [spot.local for spot in referee.layout.spots if spot.home]
    plans = [referee.plan(Move(referee.layout.spots[waste].local, home)) for home in homes]
    for card in sorted(set((position[stock] + position[waste]).translate(TURN_UP))):
        imagined = (*position[:waste], bytes([card]), *position[waste + 1 :])
        for plan in plans:
            if plan.fault(imagined, state._notes) is None:
                deals = 0
                while state._position[waste][-1:] != bytes([card]):
                    state, deals = state.play(_DEAL), deals + 1
                return [(state.play(plan.move), (_DEAL,) * deals + (plan.move,))]
    return []


def _joins(state: State, talon: tuple[int, ...]) -> list[_Option]:
    """The first move that lengthens a run which must go home whole, with its rivals."""
    referee, position = state._referee, state._position
    spots = referee.layout.spots
    homes = (spot for spot in spots if spot.home and spot.rules.takes == "complete runs")
    if not (home := next(homes, None)):
        return []
    follows = referee.tables.on[home.index]

    def joins(plan: Transfer) -> bool:
        source, target = position[plan.src], position[plan.dst]
        card, under = source[-plan.count], source[: -plan.count]
        if card >= DOWN or not target or (under and follows[under[-1]] >> card & 1):
            return False
        return bool(follows[target[-1]] >> card & 1)

    plans = [plan for plan in _plays(state, talon) if isinstance(plan, Transfer) and joins(plan)]
    plays = _blind(state, [*plans], talon)
    onto = [position[plan.target.index][-1] for plan, _ in plays]
    return [
        (after, (plan.move,))
        for (plan, after), card in zip(plays, onto, strict=True)
        if card == onto[0]
    ]
