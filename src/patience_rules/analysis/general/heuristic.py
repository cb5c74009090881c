"""How far a position looks from a win. This orders the search, and never prunes it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from math import sqrt
from operator import mul, or_
from typing import Final

from patience_rules.analysis.general.building import columns_of, home_turns, is_roomy
from patience_rules.analysis.general.sorting_cost import sorting_costs
from patience_rules.analysis.general.tried_rules import tried_rules
from patience_rules.analysis.general.unwinding import Unwinding
from patience_rules.analysis.general.weights import Weights
from patience_rules.engine.compiled import CompiledRules
from patience_rules.engine.specs import PileSpec
from patience_rules.model.codec import FACE, FACE_DOWN, TURN_UP, face_down_count
from patience_rules.reasoning.traits import piles_to_empty

_BACKS: Final = bytes(range(FACE_DOWN, 256))


class Heuristic:
    """The cost of each pile. A blind one takes no notice of what face-down cards are."""

    def __init__(self, rules: CompiledRules, weights: Weights, *, blind: bool) -> None:
        self._rules = rules = tried_rules(rules)
        self._weights = weights
        self._blind = blind
        self._sorting = sorting_costs(rules)
        self._goal = piles_to_empty(rules.structure)
        structure = rules.structure
        suits = list(dict.fromkeys(card.suit for card in structure.codec.cards))
        self._suits = [suits.index(card.suit) for card in structure.codec.cards]
        self._suit_count = len(suits)
        self._order = home_turns(rules)
        self._last = max(self._order) or 1
        # Whole runs go home together, so there it is the higher card that is in the way.
        self._home_runs = [rules.masks.on[s.index] for s in structure.specs if s.group_size]
        if self._home_runs:
            self._order = [self._last - turn for turn in self._order]
        self._urgency = [1 - turn / self._last for turn in self._order]
        self._holds_back = _holds_back(structure.specs)
        self._misfits = _misfits(rules)
        columns = columns_of(rules)
        self._builds = rules.masks.on[columns[0].index] if columns else ()
        self._unwinding = Unwinding(rules, self._builds) if weights.unwinding and columns else None

    def cost(self, index: int, pile: bytes) -> int:
        """The cost of a pile whose top card is face up."""
        weights, side = self._weights, self._rules.structure.sides[0]
        spec = self._rules.structure.specs[index]
        if spec.home or not pile:
            return round(weights.uneven * len(pile) ** 2 / 13)
        if misplaced := self._sorting.get(spec.index):
            return round(weights.card * misplaced(pile))
        goal = self._goal
        must_empty = not goal or spec.index in goal.piles
        if not (must_empty or spec.gives or side.is_closed(spec)):
            return 0  # Cards come here to stay, so their order does not matter.
        cost = weights.card * len(pile) if must_empty else 0
        if spec is side.stock:
            return round(cost + weights.stock * len(pile))
        cost += weights.overlap * self._holds_back[spec.index] * len(pile)
        known = pile
        if hidden := face_down_count(pile):
            cost += hidden * max(0, weights.hidden + weights.hidden_depth * (hidden - 1) / 2)
            known = pile.translate(TURN_UP, _BACKS if self._blind else b"")
        if not (side.feeds[spec.index] or side.fills[spec.index]):
            return round(cost + weights.waste * len(pile) + self._waste(known))
        cost += self._covering(
            known, weights.covers, weights.covers_suit, weights.buried, weights.inversion
        )
        if not is_roomy(spec):
            if known and self._misfits.get(index, 0) >> known[0] & 1:
                cost += weights.card + weights.parked
            late = len(known) - sum(map(self._urgency.__getitem__, known))
            return round(cost + weights.parked * len(pile) + weights.parked_late * late)
        return round(cost + self._building(spec, pile, hidden))

    def _waste(self, cards: bytes) -> float:
        weights, on = self._weights, self._builds
        urgencies = list(map(self._urgency.__getitem__, cards))
        cost = weights.waste_early * sum(urgencies)
        if weights.waste_first:
            cost += weights.waste_first * sum(map(mul, urgencies, urgencies))
        if weights.waste_twin:
            once = sum(map(self._urgency.__getitem__, dict.fromkeys(cards)))
            cost += weights.waste_twin * (sum(urgencies) - once)
        if weights.waste_disorder and on:
            built = sum([on[above] >> below & 1 for below, above in pairwise(cards)])
            cost += weights.waste_disorder * max(0, len(cards) - 1 - built)
        if self._unwinding:
            cost += weights.unwinding * self._unwinding.strain(cards)
        return cost + self._covering(cards, weights.waste_covers, weights.waste_suit, 0, 0)

    def _covering(
        self, cards: bytes, covers: float, in_suit: float, buried: float, inversion: float
    ) -> float:
        order, suits = self._order, self._suits
        cost, soonest, over = 0.0, self._last, len(cards)
        beneath = [0] * self._suit_count  # For each suit, a bit for each turn to go home.
        for card in cards:
            turn, suit = order[card], suits[card]
            over -= 1
            if turn > soonest:
                cost += covers
            else:
                soonest = turn
                cost += buried * over * self._urgency[card]
            if sooner := beneath[suit] & (1 << turn) - 1:
                cost += in_suit + inversion * sooner.bit_count()
            beneath[suit] |= 1 << turn
        return cost

    def _building(self, spec: PileSpec, pile: bytes, hidden: int) -> float:
        weights, masks, order = self._weights, self._rules.masks, self._order
        on, carries, into = masks.on[spec.index], masks.carries[spec.index], masks.into[spec.index]
        split = weights.split if self._home_runs or (spec.lifts and not spec.lifts_any) else 0
        carries = self._home_runs[0] if self._home_runs else carries
        cost = weights.column if into else 0
        if (bottom := pile[0]) >= FACE_DOWN or (into and not into >> bottom & 1):
            cost += weights.footing
        else:
            cost += weights.footing * self._urgency[bottom]
        if pile[-1] < FACE_DOWN:
            cost += weights.low_top * self._urgency[pile[-1]]
        breaks = splits = wanted = 0
        for lower, upper in pairwise(pile):
            is_shown = (lower | upper) < FACE_DOWN
            if self._blind and not is_shown:
                continue
            below, above = lower & FACE, upper & FACE
            if not on[below] >> above & 1:
                breaks += is_shown
                if is_shown:
                    cost += weights.disorder + weights.high_disorder * (1 - self._urgency[above])
                else:
                    cost += weights.hidden_disorder
                if wanted >> above & 1:
                    cost += weights.covers_parent
                if order[above] > order[below]:
                    cost += weights.rise
            elif split and is_shown and not carries[below] >> above & 1:
                splits += 1
            wanted |= on[below]
        if breaks or hidden:
            cost += weights.untidy
        return cost + split * splits + weights.tangle * sqrt(breaks + splits + hidden)


def _misfits(rules: CompiledRules) -> dict[int, int]:
    """For each place of one card, the cards that waste it, since a choosier place takes them."""
    fills, every = rules.structure.sides[0].fills, rules.structure.codec.every
    places = (s for s in rules.structure.specs if s.capacity == 1 and not s.home and fills[s.index])
    takes = {spec.index: rules.masks.into[spec.index] & every for spec in places}
    kinds, misfits = set(takes.values()), {}
    for index, mask in takes.items():
        choosier = [other for other in kinds - {mask} if not other & ~mask]
        misfits[index] = reduce(or_, choosier, 0)
    return misfits


def _holds_back(specs: Sequence[PileSpec]) -> Counter[int]:
    """For each pile, how many others it overlaps, directly or through others."""
    counts: Counter[int] = Counter()
    for spec in specs:
        over, wave = set[int](), set(spec.covered_by)
        while wave:
            over |= wave
            wave = {index for cover in wave for index in specs[cover].covered_by} - over
        counts.update(over)
    return counts
