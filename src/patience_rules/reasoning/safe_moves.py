"""Which moves home can never turn a win into a loss, worked out from the rules.

Take a winning line and send a card home early. The line can still be followed if whatever it
would have built on that card can go home instead, and so on down. The checks here rule out
every other use of a card: as a handle for a group, a plug in a gap, or a place in a redeal.
They never look at a face-down card.

The argument assumes that foundations are in order, which ``home_order`` makes sure of. It counts
the copies of a card that are in the game, so some may be twins or thrown out. What else it assumes
changes from move to move, so ``_sources`` checks it each time: that no deal or refill hangs on the
card, and that no pile which moves whole has a face-down card to turn up too soon.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import chain, combinations
from operator import itemgetter, or_
from typing import TypeAlias

from patience_rules.engine.compiled import CompiledRules
from patience_rules.engine.rules.building import FreeSpace, WholeRun
from patience_rules.engine.rules.drawing import draw_of
from patience_rules.engine.rules.endings import GoalReached
from patience_rules.engine.rules.redealing import TurnBack
from patience_rules.engine.rules.refilling import refills
from patience_rules.engine.sides import CompiledMove
from patience_rules.engine.snapshot import Snapshot, position_of, rules_of, variables_of
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.memo import Memo, kept_by_owner
from patience_rules.model.codec import Position, all_face_up, codes
from patience_rules.model.conditions import NO_LIMIT
from patience_rules.model.formula import ALWAYS
from patience_rules.model.move import Move
from patience_rules.reasoning.traits import BUILDING, has_only

# Some piles, whether the stock can still deal, and the heights up to two of piles used in refills.
_RefillKey: TypeAlias = tuple[tuple[int, ...], bool, tuple[int, ...]]


def safe_moves(state: Snapshot) -> list[Move]:
    """The legal moves home that are certain to do no harm, one for each pile."""
    finder = safe_moves_of(rules_of(state))
    return (
        [plan.move for plan in finder.plans(position_of(state), variables_of(state))]
        if finder
        else []
    )


@kept_by_owner(most=64)
def safe_moves_of(rules: CompiledRules) -> SafeMoves | None:
    """The safe moves under one set of masks; None where the rules allow no certainty."""
    structure = rules.structure
    # A card that has gone home early leaves at least as much free space, and no run longer.
    if not has_only(structure, BUILDING - {GoalReached, WholeRun} | {FreeSpace}):
        return None
    homes = {spec.index for spec in structure.specs if spec.home}
    if any(structure.specs[index].lifts for index in homes):
        return None
    # The first card home would shut a lock that wants its foundation empty.
    if any(homes.intersection(gate.piles) for gate in structure.sides[0].gates.values()):
        return None
    previous = home_order(rules)
    return None if previous is None else SafeMoves(rules, previous)


def home_order(rules: CompiledRules) -> dict[int, int | None] | None:
    """The card that each card goes home on, if the foundations leave no choice about it."""
    structure, masks = rules.structure, rules.masks
    homes = [spec for spec in structure.specs if spec.home]
    if not homes or (structure.has_base and not masks.base):
        return None
    # A first card with a choice of unlike foundations might take the only one that suits another.
    if any(one & other for one, other in combinations({masks.into[s.index] for s in homes}, 2)):
        return None
    side = structure.sides[0]
    playable = {spec.index for spec in structure.specs if not (spec.home or spec.gives_blind)}
    for spec in homes:
        if not side.feeds[spec.index] == side.fills[spec.index] == playable:
            return None
        if spec.index in side.gates or not spec.ordered or spec.gives != homes[0].gives:
            return None
        if spec.settles is not None and not masks.directions[spec.settles]:
            return None
    pairs = (zip(run, [None, *run], strict=False) for run in home_runs(rules))
    return dict(chain.from_iterable(pairs)) or None


def home_runs(rules: CompiledRules) -> list[list[int]]:
    """The runs that finished foundations hold, if each card has its one place in one of them."""
    size, runs = len(rules.structure.codec.cards), set()
    for spec in (spec for spec in rules.structure.specs if spec.home):
        on, most = rules.masks.on[spec.index], min(spec.capacity, size + 1)
        for first in codes(rules.masks.into[spec.index], size):
            run = [first]
            while len(run) < most and (following := codes(on[run[-1]], size)):
                if len(following) > 1:
                    return []
                run += following
            runs.add(tuple(run))
    is_partition = sorted(card for run in runs for card in run) == list(range(size))
    return list(map(list, runs)) if is_partition else []


class SafeMoves:
    """Finds the safe moves of a one-player game in which each card has one place at home."""

    def __init__(self, rules: CompiledRules, previous: dict[int, int | None]) -> None:
        self._rules = rules
        self._previous = previous
        structure, masks = rules.structure, rules.masks
        self._side = side = structure.sides[0]
        self._draw, self._refills = draw_of(side), refills(side)
        self._copies = Counter(structure.codec.pack)
        self._homes = [spec for spec in structure.specs if spec.home]
        away = [s for s in structure.specs if not s.home and s is not side.stock]
        size = len(previous)

        holders = [spec for spec in away if not self._is_indifferent(spec)]
        held = [masks.on[s.index] for s in holders if side.feeds[s.index] and s.capacity > 1]
        held += [masks.carries[s.index] for s in away if s.lifts and not s.lifts_any]
        self._holds = [codes(reduce(or_, (m[c] for m in set(held)), 0), size) for c in range(size)]
        self._lifts = any(spec.lifts for spec in away)
        self._handles = any(spec.lifts_any for spec in away)
        self._whole = [spec.index for spec in away if side.source_guards[spec.index]]

        self._returns = 0
        home_indices = {spec.index for spec in self._homes}
        for spec in away:
            takes_back = home_indices & (side.feeds[spec.index] | side.fills[spec.index])
            if takes_back and self._homes[0].gives:
                self._returns |= reduce(or_, masks.on[spec.index], masks.into[spec.index])

        self._home_piles = itemgetter(self._homes[0].index, *home_indices)
        self._safe: Memo[tuple[bytes, ...], int] = Memo(self._safe_cards)
        self._everywhere = tuple(spec.index for spec in away)
        self._beside_stock = self._sources_beside_stock()
        self._suppliers = {source for sources in self._refills.values() for source in sources}
        self._refilling = [*self._refills, *self._suppliers]
        self._despite_refills: Memo[_RefillKey, tuple[int, ...]] = Memo(self._beside_refills, 512)
        self._plans: Memo[int, list[CompiledMove]] = Memo(
            lambda index: [
                rules.compile(Move(structure.specs[index].local, home.local))
                for home in self._homes
            ]
        )

    def plans(self, position: Position, variables: Variables) -> Iterator[CompiledMove]:
        """The safe moves."""
        if safe := self._safe[self._home_piles(position)]:
            for index in self._sources(position, variables):
                if (pile := position[index]) and safe >> pile[-1] & 1:
                    for plan in self._plans[index]:
                        if plan.fault(position, variables) is None:
                            yield plan
                            break

    def cards_from(self, index: int, position: Position, variables: Variables) -> int:
        """The mask of the cards that could safely go home from the top of a pile."""
        safe = self._safe[self._home_piles(position)]
        return safe if safe and index in self._sources(position, variables) else 0

    def _is_indifferent(self, spec: PileSpec) -> bool:
        """Whether a pile would take a card just as well without the one beneath."""
        side = self._side
        takes_any = spec.on == ALWAYS and spec.into == ALWAYS and not spec.suit
        return takes_any and side.feeds[spec.index] <= side.fills[spec.index] and not spec.lifts

    def _is_closed(self, index: int) -> bool:
        side = self._side
        return not (side.feeds[index] or side.fills[index] or index in self._refills)

    def _safe_cards(self, home_piles: tuple[bytes, ...]) -> int:
        home = Counter(b"".join(home_piles[1:]))
        ready = [c for c in self._previous if home[c] < self._copies[c] and self._is_ready(c, home)]
        return sum(1 << card for card in ready if self._is_spare(card, home + Counter([card])))

    def _is_ready(self, card: int, home: Counter[int]) -> bool:
        """Whether every twin of a card has a place waiting at home."""
        below = self._previous[card]
        return below is None or home[below] >= max(self._copies[below], self._copies[card])

    def _is_spare(self, first: int, home: Counter[int]) -> bool:
        """Whether a card that has just gone home, and all that relies on it, can stay there."""
        unique = max(self._copies.values()) == 1
        staying, waiting = {first}, [first]
        while waiting:
            card = waiting.pop()
            relying = []
            if (below := self._previous[card]) is not None and self._returns >> below & 1:
                relying.append(below)
            for held in self._holds[card]:
                if home[held] == self._copies[held] or (unique and held == below):
                    if self._returns >> held & 1:
                        relying.append(held)
                    continue
                follows = self._previous[held] == card and unique and not self._lifts
                if self._handles or not (follows or self._is_ready(held, home)):
                    return False
                relying.append(held)
            waiting += set(relying) - staying
            staying.update(relying)
        return True

    def _sources_beside_stock(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The piles that may safely lose a card while the stock lasts: with a redeal, and not."""
        draw = self._draw
        if not draw:
            return (), ()
        for spec in draw.targets:
            if spec.capacity != NO_LIMIT or spec.lifts_any:
                return (), ()
        if draw.barred_by_gap:
            return (), ()
        wastes = {spec.index for spec in draw.targets}
        # A group could carry a card that was dealt on the absent one to a pile with handles.
        last_pass = (
            () if self._handles and not all(map(self._is_closed, wastes)) else self._everywhere
        )
        if (draw.redeal and not isinstance(draw.redeal, TurnBack)) or not all(
            map(self._is_closed, wastes)
        ):
            return (), last_pass
        if draw.count * len(wastes) == 1:
            return self._everywhere, last_pass
        return tuple(index for index in self._everywhere if index not in wastes), last_pass

    def _sources(self, position: Position, variables: Variables) -> tuple[int, ...]:
        side, sources = self._side, self._everywhere
        live = False
        if side.stock and self._draw:
            if self._draw.unlimited or any(variables.redeals):
                sources, live = self._beside_stock[0], True
            elif position[side.stock.index]:
                sources, live = self._beside_stock[1], True
        if self._whole and not all(all_face_up(position[index]) for index in self._whole):
            return ()
        if not self._refills:
            return sources
        heights = tuple([len(position[index][:2]) for index in self._refilling])
        return self._despite_refills[sources, live, heights]

    def _beside_refills(self, key: _RefillKey) -> tuple[int, ...]:
        """Keep to moves that change neither when a refill happens nor what it brings."""
        side, (sources, live_stock, heights) = self._side, key
        height = dict(zip(self._refilling, heights, strict=True))
        if not all(map(self._is_closed, self._suppliers)):
            return ()
        dealt = {spec.index for spec in self._draw.targets} if self._draw and live_stock else set()
        # Cards pass between these piles, so one that is empty now may supply a card later.
        circling = dealt | {side.stock.index} if side.stock and live_stock else dealt
        for index, suppliers in self._refills.items():
            if circling.intersection(suppliers) and not circling.issubset(suppliers):
                return ()
            stocked = any(height[supplier] for supplier in suppliers)
            if stocked and (not height[index] or index in dealt):
                return ()
        if not any(height[supplier] for supplier in self._suppliers):
            return sources
        return tuple(
            index
            for index in sources
            if index not in self._suppliers and (index not in self._refills or height[index] > 1)
        )
