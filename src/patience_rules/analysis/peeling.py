"""Games in which cards only ever go to one foundation, as in Golf and Black Hole.

There a position is just the set of cards left and the rank on top, and every move takes one
card. So the search goes layer by layer over bit sets, many times quicker than the general one.
It keeps the best positions of each layer, more each time; if none is dropped, it is exhaustive.
"""

from __future__ import annotations

from typing import Final, TypeAlias

from patience_rules.analysis.budget import Budget
from patience_rules.analysis.search import Finding
from patience_rules.analysis.space import DEAL
from patience_rules.engine.codec import FACE
from patience_rules.engine.layout import Spot
from patience_rules.engine.move import Move
from patience_rules.engine.state import State
from patience_rules.play.safety import has_own_rules
from patience_rules.rules.pickup import TOP_CARD

_Layer: TypeAlias = dict[int, int]  # Each position, and the one before it.

_MOST_KEPT: Final = 4_000_000
_MOST_CARDS: Final = 256
_STOCK_WORTH: Final = 10
_HEIGHT_COST: Final = 2
_BATCH: Final = 16  # These positions cost about a sixteenth of the general search's.


def peeled_home(state: State) -> Spot | None:
    """The one foundation, if the game is of this kind."""
    layout, tables = state._referee.layout, state._referee.tables
    seat, rules = layout.seats[0], layout.dealing
    homes = [spot for spot in layout.spots if spot.home]
    if len(homes) != 1 or has_own_rules(layout) or seat.gates or seat.refills or layout.has_base:
        return None
    (home,) = homes
    piles = [spot for spot in layout.spots if spot is not home and spot is not seat.stock]
    indices = {spot.index for spot in piles}
    size = len(layout.codec.pack)
    if size > min(home.capacity, _MOST_CARDS) or home.settles is not None or layout.deck.wilds:
        return None
    if home.rules.takes != "single cards" or seat.feeds[home.index] != indices:
        return None
    for spot in piles:
        takes = seat.feeds[spot.index] and any(tables.on[spot.index])
        fills = seat.fills[spot.index] and tables.into[spot.index]
        if takes or fills or spot.rules.pick_up is not TOP_CARD or not spot.rules.take_back:
            return None
    if rules and (seat.deal_to != (home,) or rules.draw > 1 or rules.redeals != 0):
        return None
    if layout.goal and not (layout.goal.every and set(layout.goal.piles) == indices):
        return None
    return home if state._position[home.index] else None


class Peeling:
    """The search. A position has a bit for each card left, above the kind of the top card."""

    def __init__(self, state: State, home: Spot) -> None:
        layout, on = state._referee.layout, state._referee.tables.on[home.index]
        stock = layout.seats[0].stock
        kinds = list(dict.fromkeys(on[: len(layout.codec.cards)]))
        self._shift = len(kinds).bit_length()
        self._kind: dict[int, int] = {}  # By a card's bit.
        self._move: dict[int, Move] = {}
        self._accepts = [0] * len(kinds)
        self._of_kind = [0] * len(kinds)
        self._tops = self._stock = 0
        self._levels: dict[int, int] = {}
        bit = 1 << self._shift
        for spot in layout.spots:
            for height, code in enumerate(state._position[spot.index] if spot is not home else ()):
                self._kind[bit] = kind = kinds.index(on[code & FACE])
                if spot is stock:
                    self._stock |= bit
                    self._move[bit] = DEAL
                else:
                    self._move[bit] = Move(spot.local, home.local)
                    self._of_kind[kind] |= bit
                    self._levels[height] = self._levels.get(height, 0) | bit
                    for top, mask in enumerate(kinds):
                        self._accepts[top] |= bit * (mask >> (code & FACE) & 1)
                bit <<= 1
            bit <<= 1  # A gap, so that each pile's top card has nothing above it.
        self._table = sum(self._of_kind)
        self._accepts = [mask | self._stock for mask in self._accepts]
        self._needed = self._table if layout.goal else self._table | self._stock
        self._start = self._table | self._stock | kinds.index(on[state._position[home.index][-1]])

    def run(self, budget: Budget) -> Finding:
        """Widen the search until it finds a win or drops nothing."""
        width = 60
        while (finding := self._beam(width, budget)) is None:
            width *= 6
        return finding

    def _beam(self, width: int, budget: Budget) -> Finding | None:
        accepts, kind, needed = self._accepts, self._kind, self._needed
        low = (1 << self._shift) - 1
        layers: list[_Layer] = []
        kept, dropped, held = [self._start], False, 0
        while kept:
            layer: _Layer = {}
            for start in range(0, len(kept), _BATCH):
                if held + len(layer) > _MOST_KEPT or not budget.spend():
                    return "unknown", []
                for position in kept[start : start + _BATCH]:
                    if not position & needed:
                        return "winnable", self._line(layers, position)
                    left = position & ~low
                    free = left & ~(left >> 1) & accepts[position & low]
                    while free:
                        bit = free & -free
                        free ^= bit
                        layer[left ^ bit | kind[bit]] = position
            kept = list(layer)
            if len(kept) > width:
                costs: dict[int, int] = {}
                for start in range(0, len(kept), _BATCH):
                    if not budget.spend():
                        return "unknown", []
                    costs.update((p, self._cost(p)) for p in kept[start : start + _BATCH])
                kept, dropped = sorted(kept, key=costs.__getitem__)[:width], True
                layer = {position: layer[position] for position in kept}
            layers.append(layer)
            held += len(layer)
        return None if dropped else ("unwinnable", [])

    def _cost(self, position: int) -> int:
        """Prefer short piles, a long stock, and an even spread of ranks."""
        cost = -_STOCK_WORTH * (position & self._stock).bit_count()
        for cards in self._of_kind:
            cost += (position & cards).bit_count() ** 2
        for height, cards in self._levels.items():
            cost += _HEIGHT_COST * height * (position & cards).bit_count()
        return cost

    def _line(self, layers: list[_Layer], position: int) -> list[Move]:
        moves = []
        for layer in reversed(layers):
            before = layer[position]
            moves.append(self._move[(before ^ position) >> self._shift << self._shift])
            position = before
        return moves[::-1]
