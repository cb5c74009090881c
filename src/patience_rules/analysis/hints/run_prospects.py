"""The points of a position where only whole runs go home, and the stock is dealt to the columns."""

from __future__ import annotations

from itertools import pairwise
from math import sqrt
from typing import Final, NamedTuple

from patience_rules.analysis.general.building import columns_of, home_turns
from patience_rules.analysis.general.search_graph import follow
from patience_rules.analysis.hints.knowledge import Knowledge
from patience_rules.analysis.hints.look_ahead import Line, cheapest
from patience_rules.analysis.hints.prospects import Prospects, union
from patience_rules.engine.snapshot import position_of, rules_of, structure_of
from patience_rules.game import State
from patience_rules.memo import Memo
from patience_rules.model.codec import TURN_UP, face_down_count, mask_with

_SHORTLIST: Final = 80
_COST: Final = 0.003  # In log odds, for each unit of the search's own cost.


class _Column(NamedTuple):
    """A *break* is a card that could not be built where it lies, and a *split* one out of suit."""

    counts: tuple[float, ...]  # The points that add up over the columns.
    tangle: float  # How far it is from being emptied.
    longest: int  # Its longest run in suit.
    shown: int  # The mask of its face-up cards.
    takes: int  # The mask of those that it takes.
    head: int  # The mask of the card that heads its last run, if that lies on a break.


def deals_onto_runs(state: State) -> bool:
    """Whether a game is of the kind that is judged here, and hides cards in its columns."""
    structure, rules = structure_of(state), rules_of(state)
    side, homes = structure.sides[0], [spec for spec in structure.specs if spec.home]
    if not (side.deal and side.stock and homes) or structure.players > 1 or structure.redeals != 0:
        return False
    columns = columns_of(rules)
    return (
        {*side.deal.targets} == {*columns} == {*structure.specs} - {*homes, side.stock}
        and all(spec.group_size for spec in homes)
        and all(spec.lifts and not spec.lifts_any for spec in columns)
        and any(face_down_count(rules.engine.trial_deal[0][spec.index]) for spec in columns)
    )


class RunProspects(Prospects):
    """A line is judged where it ends, or before its deal. Cards that it turns up count as blank."""

    network = "runs"

    def __init__(self, world: Knowledge) -> None:
        self._start = start = world.state
        structure, rules = structure_of(start), rules_of(start)
        columns, cards = [spec.index for spec in columns_of(rules)], structure.codec.cards
        self._hidden = {index: face_down_count(position_of(start)[index]) for index in columns}
        self._homes = [spec.index for spec in structure.specs if spec.home]
        self._on, self._in_suit = rules.masks.on[columns[0]], rules.masks.on[self._homes[0]]
        turns = home_turns(rules)
        self._height = [1 - turn / (max(turns) or 1) for turn in turns]  # A King's is 1.
        self._suits = [
            structure.codec.mask(card for card in cards if card.suit == suit)
            for suit in dict.fromkeys(card.suit for card in cards)
        ]
        self._size = len(cards)
        self._columns = Memo[tuple[int, bytes], _Column](lambda key: self._column(*key))
        stock = structure.sides[0].specs["s"].index
        deals = len(position_of(start)[stock]) / len(columns)
        moves_freely = rules.masks.carries[columns[0]] == self._on
        self._game = [1, 1 / len(self._suits), moves_freely, len(columns), deals, not deals]

    def shortlist(self, lines: list[Line]) -> list[Line]:
        """See ``Prospects``."""
        return cheapest(_SHORTLIST, lines)

    def handicap(self, line: Line) -> float:
        """See ``Prospects``."""
        return _COST * line.cost

    def points(self, line: Line) -> list[float]:
        """See ``Prospects``."""
        deals = line.moves[-1].kind == "deal"
        position = position_of(follow(self._start, line.moves[:-1]) if deals else line.end)
        columns = [
            self._columns[hidden, position[index][hidden:].translate(TURN_UP)]
            for index, hidden in self._hidden.items()
            if position[index]
        ]
        blanks = sum([not column.shown for column in columns])
        spaces = len(self._hidden) - len(columns)
        home = sum([bool(position[index]) for index in self._homes]) / len(self._homes)
        shown, takes = union(c.shown for c in columns), union(c.takes for c in columns)
        places = takes.bit_count() / self._size
        heads = [column.head for column in columns if column.head]
        counts = zip(self._columns[0, b""].counts, *[c.counts for c in columns], strict=True)
        return [
            *self._game,
            *[sum(each) / len(self._hidden) for each in counts],
            # The two columns that are nearest to being emptied, padded with 0.
            *sorted([0, 0, *[c.tangle for c in columns]], key=lambda t: (not t, t))[:2],
            max([0, *[column.longest for column in columns]]),
            deals,
            blanks,
            blanks * places,
            blanks * spaces,
            spaces,
            spaces > 0,
            spaces > 1,
            home,
            home > 0,
            places,
            len({self._on[head.bit_length() - 1] for head in heads}),
            sum([head & takes > 0 for head in heads]),
            sum([suit & shown == suit for suit in self._suits]) / len(self._suits),
        ]

    def _column(self, hidden: int, cards: bytes) -> _Column:
        """With no cards over the hidden ones, the top one of those has just turned up."""
        height, hidden = self._height, max(0, hidden - (not cards))
        breaks, runs, head = list[tuple[int, int]](), [1], mask_with(cards[:1])
        splits = wanted = 0
        parents = 0  # The breaks that could be built on a card lower in the column.
        for below, above in pairwise(cards):
            if self._in_suit[below] >> above & 1:
                runs[-1] += 1
            else:
                runs.append(1)
                if self._on[below] >> above & 1:
                    splits, head = splits + 1, 0
                else:
                    breaks.append((below, above))
                    parents, head = parents + (wanted >> above & 1), 1 << above
            wanted |= self._on[below]
        # A column in order that could go onto another, and leave a space.
        is_loose = bool(cards) and not hidden and not breaks and height[cards[0]] < 1
        tangle = sqrt(len(breaks) + splits + hidden)
        counts = (
            len(cards),
            hidden,
            hidden * hidden,
            len(breaks),
            sum([height[above] > height[below] for below, above in breaks]),
            sum([height[above] for _, above in breaks]),
            sum([height[card] == 1 for card in cards[not hidden :]]),
            parents,
            splits,
            tangle,
            bool(breaks or hidden),
            is_loose,
            is_loose and not splits,
            height[cards[0]] if cards and not hidden else 0,
            height[cards[-1]] if cards else 0,
            sum([run * run for run in runs]) if cards else 0,
        )
        takes = self._on[cards[-1]] if cards else 0
        return _Column(counts, 1 + tangle, max(runs), mask_with(cards), takes, head)
