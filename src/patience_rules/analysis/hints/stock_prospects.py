"""The points of a position where a known stock comes round for ever.

There a card is safest in the stock, from which it can still go anywhere. So the best way to turn
up a card spends few of them, and leaves the most ways on.
"""

from __future__ import annotations

from operator import mul
from typing import Final

from patience_rules.analysis.general.building import home_turns
from patience_rules.analysis.general.cycling_stock import CyclingStock, skippable_draws
from patience_rules.analysis.hints.knowledge import Knowledge
from patience_rules.analysis.hints.look_ahead import Line
from patience_rules.analysis.hints.prospects import Prospects, union
from patience_rules.engine.snapshot import position_of, rules_of, structure_of
from patience_rules.game import State
from patience_rules.memo import Memo
from patience_rules.model.codec import FACE, TURN_UP, face_down_count, mask_with
from patience_rules.reasoning.stock_cycle import StockCycle

SHORTLIST: Final = 30
_MOVE_COST: Final = 0.05  # In log odds. A move that can wait is better made when more is known.


def endless_stock(state: State) -> StockCycle | None:
    """The stock's cycle, if it never ends and drawing touches nothing else."""
    cycle = skippable_draws(structure_of(state))
    return cycle if cycle and cycle.unlimited else None


class StockProspects(Prospects):
    """Each line ends as one more card turns up.

    A *lid* is a face-up card on a face-down one. *Twins* are cards that take the same cards. A
    *loose* card lies at the bottom of a column, and is not one that a space would take.
    """

    network = "stock"

    def __init__(self, world: Knowledge, cycle: StockCycle) -> None:
        position, structure = position_of(world.state), structure_of(world.state)
        self._masks = masks = rules_of(world.state).masks
        self._stock = stock = CyclingStock(cycle, structure, 0, 0)
        # By the cards in all and those drawn: the places that drawing can bring to the top.
        self._reached = Memo[tuple[int, int], list[int]](
            lambda sizes: [place for place, _, _ in stock.stops[*sizes, 0]]
        )
        feeds, cards = structure.sides[0].feeds, range(len(structure.codec.cards))
        self._homes = [spec.index for spec in structure.specs if spec.home]
        self._columns = [s.index for s in structure.specs if not s.home and feeds[s.index]]
        places = world.places()
        self._hidden = {index: face_down_count(position[index]) for index, _ in places}
        self._unseen = [position[index][height] & FACE for index, height in places]
        self._on = on = [union(masks.on[i][card] for i in self._columns) for card in cards]
        self._next = [union(masks.on[i][card] for i in self._homes) for card in cards]
        self._into = union(masks.into[i] for i in self._columns)
        self._taking = Memo[int, int](lambda mask: mask_with(c for c in cards if on[c] == mask))
        turns = home_turns(rules_of(world.state))
        self._lateness = [turn / (max(turns) or 1) for turn in turns]
        self._packs = len(structure.deck) / len(cards)
        self._game = [1, 1 / cycle.count, self._into.bit_count() / len(cards)]

    def shortlist(self, lines: list[Line]) -> list[Line]:
        """The first that were found, which are the shortest."""
        return lines[:SHORTLIST]

    def handicap(self, line: Line) -> float:
        """See ``Prospects``."""
        return _MOVE_COST * sum([move.kind != "deal" for move in line.moves])

    def points(self, line: Line) -> list[float]:
        """See ``Prospects``."""
        position, masks, late = position_of(line.end), self._masks, self._lateness
        depths = {i: face_down_count(position[i]) for i in self._hidden}
        opened = [i for i, count in self._hidden.items() if depths[i] < count]
        columns = [i for i in self._columns if i not in opened]
        runs = {i: position[i][depths.get(i, 0) :].translate(TURN_UP) for i in columns}
        lids = [(run[0], depths[i]) for i, run in runs.items() if run and depths.get(i)]
        bases = [run[0] for i, run in runs.items() if run and not depths.get(i)]
        loose = mask_with(bases) & ~self._into
        wanted = union(masks.on[i][run[-1]] if run else masks.into[i] for i, run in runs.items())
        homes = [(i, position[i]) for i in self._homes]
        at_home = union(masks.on[i][pile[-1]] if pile else masks.into[i] for i, pile in homes)
        heights, now = [len(pile) for _, pile in homes], wanted | at_home

        cards, drawn = self._stock.read(position)
        reached = self._reached[len(cards), drawn]
        leaving = [place for place in reached if now >> cards[place] & 1]
        freed = {p + (p >= gone) for gone in leaving for p in self._reached[len(cards) - 1, gone]}
        others = {*range(len(cards))}.difference(reached)
        first = min(leaving, default=len(cards))

        table = b"".join(runs.values())
        wanted, at_home, near = self._played_out(cards, drawn, table, loose, wanted, at_home)
        soon = wanted | at_home  # The cards that may find a place before another turns up.
        stuck = mask_with(lid for lid, _ in lids) & ~soon
        counts: list[float] = [
            sum([depths[i] for i in opened]),
            sum(depths.values()),
            sum([depth * depth for depth in depths.values()]) / self._packs,
            sum([depth * late[lid] for lid, depth in lids]),
            len(lids),
            sum([now >> lid & 1 for lid, _ in lids]),
            sum([soon >> lid & 1 for lid, _ in lids]),
            sum(heights),
            sum(map(mul, heights, heights)),
            sum([not run for run in runs.values()]),
            loose.bit_count(),
            len(cards),
            len(reached),
            len(leaving),
            sum([place > first for place in others]),  # Those that a play brings forward.
            len(freed & others),  # Those that one play brings within reach.
        ]
        # A card whose twin is built on already has one place fewer to go to.
        crowded = union(self._taking[self._on[card]] for run in runs.values() for card in run[1:])
        for group in (
            [lid for lid, _ in lids],
            self._unseen,
            [card for card in cards if near >> card & 1],
            [card for card in cards if not near >> card & 1],
        ):
            mask = mask_with(group)
            counts += [
                sum([late[card] for card in group]),
                (mask & at_home).bit_count(),
                (mask & crowded).bit_count(),
            ]
        unseen = self._unseen
        # That the new card has a place now, that it will soon, and that it takes a stuck lid.
        chances = [
            sum([now >> card & 1 for card in unseen]) / len(unseen),
            sum([soon >> card & 1 for card in unseen]) / len(unseen),
            sum([self._on[card] & stuck > 0 for card in unseen]) / len(unseen),
        ]
        return self._game + chances + [count / self._packs for count in counts]

    def _played_out(
        self, cards: bytes, drawn: int, table: bytes, loose: int, wanted: int, at_home: int
    ) -> tuple[int, int, int]:
        """What columns take, what foundations take, and which cards of the stock come up.

        That is if every card is played that can be, the stock's last first, and no place is
        used up.
        """
        stock, near, before = bytearray(cards), 0, None
        while before != (before := (wanted, at_home, len(stock))):
            at_home |= union([self._next[card] for card in table if at_home >> card & 1])
            if loose & (wanted | at_home):
                wanted |= self._into
            near |= mask_with([stock[place] for place in self._reached[len(stock), drawn]])
            free = near & (wanted | at_home)
            for place in reversed(range(len(stock))):
                if free >> stock[place] & 1:
                    drawn, card = place, stock.pop(place)
                    table += bytes([card])
                    wanted |= self._on[card] if wanted >> card & 1 else 0
                    break
        return wanted, at_home, near
