"""A stock that comes round for ever, taken as a shelf of cards rather than draw by draw."""

from __future__ import annotations

from patience_rules.analysis.fingerprints import pack
from patience_rules.engine.codec import TURN_UP, Position
from patience_rules.engine.layout import NO_LIMIT, Layout
from patience_rules.engine.memo import Memo
from patience_rules.play.safety import has_own_rules
from patience_rules.rules.pickup import TOP_CARD
from patience_rules.rules.stock import TURN_OVER, UNLIMITED


def is_shelf(layout: Layout) -> bool:
    """Whether drawing touches nothing else, so that it can wait until its card is wanted."""
    seat, rules = layout.seats[0], layout.dealing
    if not (seat.stock and rules and rules.redeals is UNLIMITED and rules.redeal is TURN_OVER):
        return False
    waste, *others = seat.deal_to
    if others or rules.barred_by_gap or has_own_rules(layout) or waste.home:
        return False
    if (
        waste.capacity != NO_LIMIT
        or waste.rules.pick_up is not TOP_CARD
        or not waste.rules.take_back
    ):
        return False
    if seat.feeds[waste.index] or seat.fills[waste.index]:
        return False
    named = {*seat.gates, *seat.refills}.union(*seat.refills.values())
    named.update(*(gate.piles for gate in (*seat.gates.values(), layout.goal) if gate))
    played = frozenset[int]().union(*seat.feeds.values(), *seat.fills.values())
    return not named & {seat.stock.index, waste.index} and seat.stock.index not in played


class Talon:
    """The stock and the waste together: cards in drawing order, and how many are drawn."""

    def __init__(self, layout: Layout, card_cost: int) -> None:
        seat = layout.seats[0]
        assert seat.stock
        assert layout.dealing
        self.stock, self.waste = seat.stock.index, seat.deal_to[0].index
        self._draw = layout.dealing.draw
        self._card_cost = card_cost
        self.values: Memo[tuple[bytes, int], int] = Memo(self._value, 2**17)
        self.stops: Memo[tuple[int, int], list[tuple[int, int]]] = Memo(self._stops)

    def read(self, position: Position) -> tuple[bytes, int]:
        """The talon of a position."""
        waste = position[self.waste]
        return (waste + position[self.stock][::-1]).translate(TURN_UP), len(waste)

    def _value(self, talon: tuple[bytes, int]) -> int:
        cards, drawn = talon
        # Places on the regular round can all be reached from one another.
        place = drawn if drawn % self._draw and drawn < len(cards) else 0
        return pack(self.stock, place.to_bytes(2) + cards, 0, self._card_cost * len(cards))

    def _stops(self, key: tuple[int, int]) -> list[tuple[int, int]]:
        """Each place that can come to the top of the waste, and the deals that it takes."""
        size, drawn = key
        deals: dict[int, int] = {}
        while drawn not in deals:
            deals[drawn] = len(deals)
            drawn = 0 if drawn == size else min(drawn + self._draw, size)
        return [(drawn - 1, count) for drawn, count in deals.items() if drawn]
