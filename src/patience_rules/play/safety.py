"""Which moves home can never turn a win into a loss, worked out from the rules.

Take a winning line and send a card home early. The line can still be followed if whatever it
would have built on that card can go home instead, and so on down. The checks here rule out
every other use of a card: as a handle for a group, a plug in a gap, or a place in a redeal.
They never look at a face-down card.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import itemgetter, or_

from patience_rules.engine.codec import Position
from patience_rules.engine.layout import NO_LIMIT, Layout, Notes, Spot
from patience_rules.engine.memo import Memo
from patience_rules.engine.move import Move
from patience_rules.engine.plans import Plan
from patience_rules.engine.referee import Referee
from patience_rules.engine.state import State
from patience_rules.rules.build import ANY_CARD, SAME_SUIT, Build
from patience_rules.rules.conditions import ALL_HOME, Emptied
from patience_rules.rules.pickup import ANY_GROUP, TOP_CARD, TOP_OR_WHOLE, Runs
from patience_rules.rules.stock import UNLIMITED


def safe_moves(state: State) -> list[Move]:
    """The legal moves home that are certain to do no harm, one for each pile."""
    safety = safety_of(state._referee)
    return [plan.move for plan in safety.plans(state._position, state._notes)] if safety else []


@lru_cache(maxsize=64)
def safety_of(referee: Referee) -> Safety | None:
    """The safe moves under one set of tables; None where the rules allow no certainty."""
    layout = referee.layout
    if layout.win is not ALL_HOME or has_own_rules(layout):
        return None
    if any(spot.rules.takes == "complete runs" for spot in layout.spots):
        return None
    homes = {spot.index for spot in layout.spots if spot.home}
    if any(layout.spots[index].rules.pick_up is not TOP_CARD for index in homes):
        return None
    # The first card home would shut a lock that wants its foundation empty.
    if any(homes.intersection(gate.piles) for gate in layout.seats[0].gates.values()):
        return None
    previous = home_order(referee)
    return None if previous is None else Safety(referee, previous)


def has_own_rules(layout: Layout) -> bool:
    """Whether some rule is code, of which nothing can be assumed."""
    own_win = not (layout.win is ALL_HOME or isinstance(layout.win, Emptied))
    return own_win or any(s.own_build or s.own_fills or s.own_pick_up for s in layout.spots)


def codes(mask: int, size: int) -> list[int]:
    """The cards in a mask."""
    return [code for code in range(size) if mask >> code & 1]


def home_order(referee: Referee) -> dict[int, int | None] | None:
    """The card that each card goes home on, if the foundations leave no choice about it."""
    layout, tables = referee.layout, referee.tables
    homes = [spot for spot in layout.spots if spot.home]
    size, length = len(layout.codec.cards), len(layout.codec.ranks)
    if not homes or (layout.has_base and not tables.base):
        return None
    rules, previous = homes[0].rules, dict[int, int | None]()
    if not (isinstance(rules.build, Build) and rules.build.suits is SAME_SUIT):
        return None
    if rules.accepts_from is not None or rules.fill_from is not None or rules.locked_until:
        return None
    for spot in homes:
        if (
            spot.rules != rules
            or not spot.ordered
            or tables.on[spot.index] != tables.on[homes[0].index]
        ):
            return None
        for first in codes(tables.into[spot.index], size):
            chain = [first]
            while len(chain) < min(spot.capacity, length + 1):
                following = codes(tables.on[spot.index][chain[-1]], size)
                if len(following) != 1:
                    break
                chain += following
            if len(chain) != length or len(set(chain)) != length:
                return None
            for below, card in zip([None, *chain], chain, strict=False):
                if previous.setdefault(card, below) != below:
                    return None
    if any(spot.settles is not None and not tables.directions[spot.settles] for spot in homes):
        return None
    return previous if len(previous) == size else None


class Safety:
    """Finds the safe moves of a one-player game whose foundations each take one suit in order."""

    def __init__(self, referee: Referee, previous: dict[int, int | None]) -> None:
        self._referee = referee
        self._previous = previous
        layout, tables = referee.layout, referee.tables
        self._seat = seat = layout.seats[0]
        self._copies = Counter(layout.codec.pack)
        self._homes = [spot for spot in layout.spots if spot.home]
        away = [s for s in layout.spots if not s.home and s is not seat.stock]
        size = len(previous)

        holders = [spot for spot in away if not self._is_indifferent(spot)]
        masks = [tables.on[s.index] for s in holders if seat.feeds[s.index] and s.capacity > 1]
        masks += [tables.carries[s.index] for s in away if isinstance(s.rules.pick_up, Runs)]
        self._holds = [codes(reduce(or_, (m[c] for m in set(masks)), 0), size) for c in range(size)]
        self._lifts = any(spot.rules.pick_up is not TOP_CARD for spot in away)
        self._handles = any(spot.rules.pick_up in (ANY_GROUP, TOP_OR_WHOLE) for spot in away)
        self._whole = [spot.index for spot in away if spot.rules.pick_up is TOP_OR_WHOLE]

        self._returns = 0
        home_indices = {spot.index for spot in self._homes}
        for spot in away if self._homes[0].rules.take_back else ():
            if home_indices & (seat.feeds[spot.index] | seat.fills[spot.index]):
                self._returns |= reduce(or_, tables.on[spot.index], tables.into[spot.index])

        self._home_piles = itemgetter(self._homes[0].index, *home_indices)
        self._safe: Memo[tuple[bytes, ...], int] = Memo(self._safe_cards)
        self._everywhere = tuple(spot.index for spot in away)
        self._beside_stock = self._sources_beside_stock()
        self._suppliers = {source for sources in seat.refills.values() for source in sources}
        self._plans: Memo[int, list[Plan]] = Memo(
            lambda index: [
                referee.plan(Move(layout.spots[index].local, home.local)) for home in self._homes
            ]
        )

    def plans(self, position: Position, notes: Notes) -> Iterator[Plan]:
        """The safe moves."""
        if safe := self._safe[self._home_piles(position)]:
            for index in self._sources(position, notes):
                if (pile := position[index]) and safe >> pile[-1] & 1:
                    for plan in self._plans[index]:
                        if plan.fault(position, notes) is None:
                            yield plan
                            break

    def _is_indifferent(self, spot: Spot) -> bool:
        """Whether a pile would take a card just as well without the one beneath."""
        rules, seat = spot.rules, self._seat
        takes_any = rules.build is ANY_CARD and rules.fill is ANY_CARD and not spot.suit
        same_sources = seat.feeds[spot.index] <= seat.fills[spot.index]
        return takes_any and same_sources and rules.pick_up is TOP_CARD

    def _is_closed(self, index: int) -> bool:
        seat = self._seat
        return not (seat.feeds[index] or seat.fills[index] or index in seat.refills)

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
        seat, rules = self._seat, self._seat.dealing
        if not rules:
            return (), ()
        for spot in seat.deal_to:
            if spot.capacity != NO_LIMIT or spot.rules.pick_up in (ANY_GROUP, TOP_OR_WHOLE):
                return (), ()
        if rules.barred_by_gap:
            return (), ()
        wastes = {spot.index for spot in seat.deal_to}
        # A group could carry a card that was dealt on the absent one to a pile with handles.
        last_pass = (
            () if self._handles and not all(map(self._is_closed, wastes)) else self._everywhere
        )
        if self._referee.layout.gather or not all(map(self._is_closed, wastes)):
            return (), last_pass
        if rules.draw * len(wastes) == 1 and rules.redeals is UNLIMITED:
            return self._everywhere, last_pass
        return tuple(index for index in self._everywhere if index not in wastes), last_pass

    def _sources(self, position: Position, notes: Notes) -> tuple[int, ...]:
        seat, sources = self._seat, self._everywhere
        live = False
        if seat.stock and seat.dealing:
            if seat.dealing.redeals is UNLIMITED or any(notes.redeals):
                sources, live = self._beside_stock[0], True
            elif position[seat.stock.index]:
                sources, live = self._beside_stock[1], True
        if self._whole and not all(position[index].isascii() for index in self._whole):
            return ()
        return self._beside_refills(position, sources, live) if seat.refills else sources

    def _beside_refills(
        self, position: Position, sources: tuple[int, ...], live_stock: bool
    ) -> tuple[int, ...]:
        """Keep to moves that change neither when a refill happens nor what it brings."""
        seat = self._seat
        if not all(map(self._is_closed, self._suppliers)):
            return ()
        dealt = {spot.index for spot in seat.deal_to} if live_stock else set()
        # Cards pass between these piles, so one that is empty now may supply a card later.
        cycle = dealt | {seat.stock.index} if seat.stock and live_stock else dealt
        for index, suppliers in seat.refills.items():
            if cycle.intersection(suppliers) and not cycle.issubset(suppliers):
                return ()
            stocked = any(position[supplier] for supplier in suppliers)
            if stocked and (not position[index] or index in dealt):
                return ()
        if not any(position[supplier] for supplier in self._suppliers):
            return sources
        return tuple(
            index
            for index in sources
            if index not in self._suppliers
            and (index not in seat.refills or len(position[index]) > 1)
        )
