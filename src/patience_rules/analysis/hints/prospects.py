"""Judging the ways to turn up a card, where a known stock comes round for ever.

There a card is safest in the stock, from which it can still go anywhere. So the best way spends
few of them, and leaves the most ways on. ``benchmarks/prospects.py`` learns what each point of a
position is worth, and writes the data.
"""

from __future__ import annotations

import json
from functools import cache, reduce
from importlib.resources import files
from operator import mul, or_
from typing import Final, NamedTuple

from patience_rules.analysis.general.building import home_turns
from patience_rules.analysis.general.cycling_stock import CyclingStock, skippable_draws
from patience_rules.analysis.hints.knowledge import Knowledge
from patience_rules.analysis.hints.look_ahead import Line
from patience_rules.engine.snapshot import position_of, rules_of, structure_of
from patience_rules.game import State
from patience_rules.model.codec import FACE, FACE_DOWN, face_down_count
from patience_rules.reasoning.stock_cycle import StockCycle

FILE: Final = "prospects.json"


class Points(NamedTuple):
    """What counts for or against a position. A *lid* is a face-up card on a face-down one."""

    depth: float  # The face-down cards beneath the one that is turned up.
    moves: float  # The moves that led here, other than draws.
    home: float  # The cards on the foundations.
    high_home: float  # The squares of the foundations' heights.
    spaces: float  # The empty columns.
    loose: float  # The face-up columns that begin with a card which no space takes.
    twin_tops: float  # The columns that take the same cards as an earlier one.
    places: float  # The unseen cards that some pile would take.
    stock: float  # The cards in the stock and the waste.
    reachable: float  # Those that drawing can bring to the top.
    playable: float  # Those of them that a column takes.
    shiftable: float  # The others that come after a card which can be played.
    freed: float  # Those of them that can be reached once one card is played.
    stranded: float  # The cards out of reach that a foundation takes.
    openings: float  # The lids that a column takes.
    near_openings: float  # The lids that it takes once one card from the stock is played.
    no_opening: float  # 1 if there is neither.
    high_lids: float  # The lids, the more so the later they go home.


@cache
def worths() -> Points:
    """The worth of each point."""
    return Points(**json.loads(files(__package__).joinpath(FILE).read_bytes()))


def endless_stock(state: State) -> StockCycle | None:
    """The stock's cycle, if it never ends and drawing touches nothing else."""
    cycle = skippable_draws(structure_of(state))
    return cycle if cycle and cycle.unlimited else None


class Prospects:
    """The worth of the positions in which one more card has just been turned up."""

    def __init__(self, world: Knowledge, cycle: StockCycle) -> None:
        self._before = position = position_of(world.state)
        structure = structure_of(world.state)
        self._stock = CyclingStock(cycle, structure, 0, 0)
        self._turns = home_turns(rules_of(world.state))
        feeds = structure.sides[0].feeds
        self._homes = [spec.index for spec in structure.specs if spec.home]
        self._columns = [s.index for s in structure.specs if not s.home and feeds[s.index]]
        self._hidden = {index: face_down_count(position[index]) for index, _ in world.places()}
        self._unseen = sum({1 << (position[i][height] & FACE) for i, height in world.places()})

    def of(self, line: Line) -> float:
        """The worth of a line."""
        return float(sum(map(mul, self.points(line), worths())))

    def points(self, line: Line) -> Points:
        """The points of the position where a line ends. What the new card is plays no part."""
        position, masks, hidden = position_of(line.end), rules_of(line.end).masks, self._hidden
        opened = [i for i, count in hidden.items() if face_down_count(position[i]) < count]
        columns = [(i, pile) for i in self._columns if (pile := position[i]) and i not in opened]
        lids = b"".join([pile[hidden[i] : hidden[i] + 1] for i, pile in columns if i in hidden])
        onto = [masks.on[i][pile[-1]] for i, pile in columns]
        into = [masks.into[i] for i in self._columns if not position[i]]
        wanted = reduce(or_, onto + into, 0)
        homes = [
            masks.on[i][position[i][-1]] if position[i] else masks.into[i] for i in self._homes
        ]
        at_home = reduce(or_, homes, 0)
        # To take cards back is no gain.
        heights = [max(len(position[i]), len(self._before[i])) for i in self._homes]

        cards, drawn = self._stock.read(position)
        reached = self._reached(len(cards), drawn)
        playable = [cards[place] for place in reached if wanted >> cards[place] & 1]
        wanted_next = reduce(or_, [masks.on[self._columns[0]][card] for card in playable], wanted)
        leaving = [place for place in reached if (wanted | at_home) >> cards[place] & 1]
        freed = {p + (p >= gone) for gone in leaving for p in self._reached(len(cards) - 1, gone)}
        others = {*range(len(cards))} - reached
        first = min(leaving, default=len(cards))
        openings, within_one = (sum([m >> lid & 1 for lid in lids]) for m in (wanted, wanted_next))
        return Points(
            depth=sum([hidden[index] - 1 for index in opened]),
            moves=sum([move.kind != "deal" for move in line.moves]),
            home=sum(heights),
            high_home=sum(map(mul, heights, heights)),
            spaces=len(into),
            loose=sum([p[0] < FACE_DOWN and not masks.into[i] >> p[0] & 1 for i, p in columns]),
            twin_tops=len(onto) - len({*onto}),
            places=((wanted | at_home) & self._unseen).bit_count(),
            stock=len(cards),
            reachable=len(reached),
            playable=len({*playable}),
            shiftable=sum([place > first for place in others]),
            freed=len(freed & others),
            stranded=sum([at_home >> cards[place] & 1 for place in others]),
            openings=openings,
            near_openings=within_one - openings,
            no_opening=not within_one,
            high_lids=sum([self._turns[lid] for lid in lids]) / (max(self._turns) or 1),
        )

    def _reached(self, size: int, drawn: int) -> set[int]:
        """The places of the cards that drawing can bring to the top of the waste."""
        return {place for place, _, _ in self._stock.stops[size, drawn]}
