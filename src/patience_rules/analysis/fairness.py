"""What a player knows, and a stand-in position that tells no more than that."""

from __future__ import annotations

import random
from collections.abc import Sequence
from itertools import pairwise

from patience_rules.engine.codec import DOWN, FACE, face_down_count
from patience_rules.engine.state import State


def knows_stock(states: Sequence[State]) -> bool:
    """Whether every card in the stock has been seen on the waste, and kept in order since."""
    layout = states[-1]._referee.layout
    seat = layout.seats[0]
    if not seat.stock or not states[-1]._position[seat.stock.index]:
        return True
    if layout.gather or not all(states[0]._position[s.index].isascii() for s in seat.gathers):
        return False
    sizes = (len(state._position[seat.stock.index]) for state in states)
    return any(after > before for before, after in pairwise(sizes))


def unseen_places(state: State, stock_known: bool) -> list[tuple[int, int]]:
    """The pile and height of each card that the player has not seen."""
    layout = state._referee.layout
    stock = layout.seats[0].stock
    return [
        (index, height)
        for index in layout.away
        if not (stock_known and stock and index == stock.index)
        for height, code in enumerate(state._position[index])
        if code >= DOWN
    ]


def stand_in(state: State, stock_known: bool) -> State:
    """The position with its unseen cards and its seed replaced, alike for all arrangements."""
    places = unseen_places(state, stock_known)
    cards = sorted(state._position[index][height] & FACE for index, height in places)
    random.Random(0).shuffle(cards)
    piles = list(map(bytearray, state._position))
    for (index, height), card in zip(places, cards, strict=True):
        piles[index][height] = card | DOWN
    return State(state._referee, tuple(map(bytes, piles)), state._notes._replace(seed=0))


def secrets(state: State, stock_known: bool) -> tuple[int, int, int]:
    """What changes whenever the player learns something."""
    layout, position = state._referee.layout, state._position
    stock = layout.seats[0].stock
    in_stock = len(position[stock.index]) if stock else 0
    table = b"".join([position[index] for index in layout.away])
    hidden = face_down_count(table) - in_stock
    shuffles = state._notes.seed + sum(state._notes.redeals) if layout.shuffles else 0
    return hidden, 0 if stock_known else in_stock, shuffles
