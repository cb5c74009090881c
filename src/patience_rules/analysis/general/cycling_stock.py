"""A stock that comes round again, taken as a row of cards to choose from, not draw by draw."""

from __future__ import annotations

from patience_rules.analysis.general.fingerprints import cache_size, pack
from patience_rules.engine.structure import GameStructure
from patience_rules.memo import Memo
from patience_rules.model.codec import TURN_UP, Position
from patience_rules.reasoning.stock_cycle import StockCycle, stock_cycle
from patience_rules.reasoning.symmetry import card_kinds


def skippable_draws(structure: GameStructure) -> StockCycle | None:
    """The cycle, if it is played from only by the waste's top card, and never played to."""
    side, cycle = structure.sides[0], stock_cycle(structure)
    if not cycle or cycle.tops_up:
        return None
    waste = cycle.waste
    if waste.lifts or not waste.gives or not side.is_closed(waste):
        return None
    played = frozenset[int]().union(*side.feeds.values(), *side.fills.values())
    return None if cycle.stock in played else cycle


class CyclingStock:
    """The stock and the waste together: cards in drawing order, and how many are drawn.

    Where redeals are limited, a card is taken the first time that it comes up. To take it on a
    later pass would lead to the same position with fewer redeals left, unless the draw has changed.
    """

    def __init__(
        self, cycle: StockCycle, structure: GameStructure, card_cost: int, pass_cost: float
    ) -> None:
        self.stock, self.waste = cycle.stock, cycle.waste.index
        self._counts, self.shows_all = cycle.counts, cycle.count == 1
        self._endless = cycle.unlimited
        self._card_cost = card_cost
        self._pass_cost = pass_cost
        self._kinds, cards = card_kinds(structure), len(structure.deck)
        most = cache_size(cards, 4)
        self.values: Memo[tuple[bytes, int], int] = Memo(self._value, most)
        self.stops: Memo[tuple[int, int, int], list[tuple[int, int, int]]] = Memo(
            self._stops, cache_size(100 * cards, 8)
        )

    def read(self, position: Position) -> tuple[bytes, int]:
        """The cards in drawing order, and how many of them are drawn."""
        waste = position[self.waste]
        return (waste + position[self.stock][::-1]).translate(TURN_UP), len(waste)

    def _value(self, cycle: tuple[bytes, int]) -> int:
        cards, place = cycle
        cost, stage = self._card_cost * len(cards), 0
        if not self._endless:
            stage = len(cards) - place
            cost += round(self._pass_cost * place / (len(cards) or 1))
        elif not place % self._counts[0] or place == len(cards):
            place = 0  # Places on the regular round can all be reached from one another.
        return pack(self.stock, place.to_bytes(2) + cards.translate(self._kinds), stage, cost)

    def _stops(self, key: tuple[int, int, int]) -> list[tuple[int, int, int]]:
        """Each place that can top the waste, the deals to it, and how many of those are redeals.

        The key is the number of cards, how many are drawn, and how many redeals are made.
        """
        size, drawn, made = key
        ways: dict[tuple[int, tuple[int, ...]], tuple[int, int]] = {}
        counts, redeals = self._counts[made:] or self._counts[-1:], 0
        while (drawn, counts) not in ways:
            ways[drawn, counts] = len(ways), redeals
            if drawn == size:
                drawn, counts, redeals = 0, counts[1:] or counts, redeals + 1
            else:
                drawn = min(drawn + counts[0], size)
        return [(drawn - 1, *way) for (drawn, _), way in ways.items() if drawn]
