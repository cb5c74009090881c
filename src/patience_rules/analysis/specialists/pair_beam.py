"""Games in which cards only ever leave in pairs, as in Pyramid.

A position is the set of cards left, and a time: how far the stock has been dealt, over all its
passes. Every step takes one pair, so the search goes layer by layer. Of two positions with the
same cards it keeps the earlier, since dealing turns that into the later. It keeps the best of
each layer, more each time; if none is dropped, it is exhaustive.

A card that goes alone only ever stands in the way, so it goes as soon as it shows.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, TypeAlias

from patience_rules.analysis.budget import Budget
from patience_rules.analysis.general.best_first import Finding, is_won
from patience_rules.analysis.general.search_graph import DEAL
from patience_rules.analysis.specialists.table_bits import OVERLAPPING, only_lose_cards, overlaps
from patience_rules.engine.rules.conditions import EmptyPiles
from patience_rules.engine.rules.drawing import Draw, draw_of
from patience_rules.engine.rules.endings import EveryCardHome, GoalReached
from patience_rules.engine.rules.pairing import DiscardPairs
from patience_rules.engine.rules.redealing import TurnBack
from patience_rules.engine.snapshot import position_of, structure_of
from patience_rules.engine.specs import PileSpec
from patience_rules.game import State
from patience_rules.internal import is_legal
from patience_rules.memo import Memo
from patience_rules.model.codec import FACE
from patience_rules.model.conditions import NO_LIMIT
from patience_rules.model.move import Move
from patience_rules.reasoning.assumptions import assumes
from patience_rules.reasoning.traits import DiscardPile, OpenStock, has_only, piles_to_empty

# For each set of cards, its earliest time and the set before it.
_Layer: TypeAlias = dict[int, tuple[int, int]]

_UNDERSTOOD: Final = OVERLAPPING | {
    DiscardPairs,
    DiscardPile,
    OpenStock,
    Draw,
    TurnBack,
    EveryCardHome,
    GoalReached,
    EmptyPiles,
}
_MOST_CARDS: Final = 256
_MOST_KEPT: Final = 2_000_000
_MOST_MATCHED: Final = 16  # Cards in a family whose pairing off is worked out in full.
_BATCH: Final = 4  # These positions cost about a quarter of the general search's.
_PASS_BITS: Final = 9
_PLACE: Final = (1 << _PASS_BITS) - 1
_TABLE_CARD_COST: Final = 4  # In deals.


@assumes()  # It reads only the cards that are left, and allows for holes in the table.
def pair_beam(state: State, budget: Budget) -> Finding | None:
    """Search, if the rules are of this kind."""
    structure = structure_of(state)
    side, goal = structure.sides[0], piles_to_empty(structure)
    if not has_only(structure, _UNDERSTOOD) or len(side.actions) != 1:
        return None
    action, draw = side.actions[0], draw_of(side)
    if not isinstance(action, DiscardPairs) or action.rule.lying != "anywhere":
        return None
    if len(structure.deck) > _MOST_CARDS or structure.deck.wilds or structure.has_base:
        return None
    if any(mates & action.lone for mates in action.mates):
        return None
    waste = draw.targets[0] if draw else None
    piles = [s for s in structure.specs if s not in (action.pile, side.stock, waste)]
    if any(spec.home for spec in piles) or not only_lose_cards(state, piles):
        return None
    in_play = set(piles)
    if side.stock:
        if not (draw and waste and _is_plain(draw) and side.is_closed(waste) and waste.turns_up):
            return None
        if any(side.stock.index in s and i != action.pile.index for i, s in side.fills.items()):
            return None
        in_play |= {waste, side.stock} if draw.is_open else {waste}
    if set(action.sources) != in_play:
        return None
    if goal and not (goal.every and set(goal.piles) == {spec.index for spec in piles}):
        return None
    if not goal and GoalReached in structure.traits:
        return None
    return PairBeam(state, action, piles).run(budget)


def _is_plain(draw: Draw) -> bool:
    """Whether it turns one card at a time to one waste, which a redeal only turns over."""
    if not draw.is_free or draw.count != 1 or len(draw.targets) != 1:
        return False
    redeal = draw.redeal
    return draw.targets[0].capacity == NO_LIMIT and not (
        redeal and (redeal.draws or redeal.piles != draw.targets)
    )


class PairBeam:
    """The search. The lowest bits are the waste and the stock, in drawing order.

    A time is a pass and a place: the cards at lower bits than that are in the waste.
    """

    def __init__(self, state: State, action: DiscardPairs, piles: list[PileSpec]) -> None:
        structure, position = structure_of(state), position_of(state)
        self._state, self._action = state, action
        self._draw = draw = draw_of(structure.sides[0])
        waste, stock = b"", b""
        if draw:
            waste, stock = (
                bytes(c & FACE for c in position[index] if not action.lone >> (c & FACE) & 1)
                for index in (draw.targets[0].index, draw.stock)
            )
        cards = {1 << place: card for place, card in enumerate(waste + stock[::-1])}
        self._talon, self._start_time = sum(cards), len(waste)
        redeals = state.redeals_left() if draw else 0
        self._last_pass = _MOST_CARDS if redeals is None else redeals
        self._pile_of: dict[int, PileSpec] = {}
        bits, bit = dict.fromkeys(piles, 0), 2 << len(cards)
        for spec in piles:
            for code in position[spec.index]:
                cards[bit], self._pile_of[bit] = code & FACE, spec
                bits[spec] |= bit
                bit <<= 1
            bit <<= 1  # A gap, so that each pile's top card has nothing above it.
        self._table = sum(bits.values())
        self._needed = self._table if piles_to_empty(structure) else self._table | self._talon
        self._lone = sum(bit for bit, card in cards.items() if action.lone >> card & 1)
        self._overlaps = overlaps(bits)
        self._tables: Memo[int, tuple[int, list[int]]] = Memo(self._settle, 2**17)
        self._mates = self._find_mates(cards, bits)
        self._families = {bit: self._family(bit) for bit in cards}
        self._pairs_off: Memo[int, bool] = Memo(self._can_pair_off, 2**18)

    def _find_mates(self, cards: dict[int, int], bits: dict[PileSpec, int]) -> dict[int, int]:
        """For each card, those that match it and can be in play at the same time."""
        specs = structure_of(self._state).specs
        over: Memo[PileSpec, int] = Memo(lambda spec: _union(spec, specs, bits, over))
        above = {bit: over[spec] | bits[spec] for bit, spec in self._pile_of.items()}
        apart = dict.fromkeys(cards, 0 if self._draw and self._draw.is_open else self._talon)
        return {
            bit: sum(
                other
                for other, mate in cards.items()
                if other != bit
                and self._action.mates[card] >> mate & 1
                and not (above.get(bit, apart[bit]) & other or above.get(other, 0) & bit)
            )
            for bit, card in cards.items()
        }

    def _family(self, bit: int) -> int:
        """A card's mates, their mates, and so on; none if they are too many to pair off."""
        family, fresh = 0, bit
        while fresh:
            family |= fresh
            for card in list(_bits(fresh)):
                fresh |= self._mates[card]
            fresh &= ~family
        return family if family.bit_count() <= _MOST_MATCHED and not bit & self._lone else 0

    def _can_pair_off(self, cards: int) -> bool:
        """Whether each of these cards that must go can have a mate of its own."""
        if not (needed := cards & self._needed):
            return True
        card = needed & -needed
        return any(self._pairs_off[cards ^ card ^ m] for m in _bits(self._mates[card] & cards))

    def _settle(self, table: int) -> tuple[int, list[int]]:
        """The table once the cards that go alone have gone, and its cards that are in play."""
        while (free := table & ~(table >> 1) & ~self._overlaps[table]) & self._lone:
            table ^= free & self._lone
        return table, list(_bits(free))

    def run(self, budget: Budget) -> Finding:
        """Widen the search until it finds a win or drops nothing."""
        start = self._tables[self._table][0] | self._talon
        if not budget.spend():
            return "unknown", []
        if not all(self._pairs_off[family] for family in set(self._families.values())):
            return "unwinnable", []
        width = 30
        while (finding := self._beam(start, width, budget)) is None:
            width *= 8
        return finding

    def _beam(self, start: int, width: int, budget: Budget) -> Finding | None:
        layers: list[_Layer] = [{start: (self._start_time, 0)}]
        table, size = self._table, self._talon.bit_length()
        dropped, held = False, 0
        while layers[-1]:
            layer: _Layer = {}
            for count, (left, (time, _)) in enumerate(layers[-1].items()):
                if not count % _BATCH and (held + len(layer) > _MOST_KEPT or not budget.spend()):
                    return "unknown", []
                if not left & self._needed:
                    return "winnable", self._line(layers, left)
                self._expand(left, time, layer)
            if len(layer) > width:
                costs = {
                    left: _TABLE_CARD_COST * (left & table).bit_count()
                    + (time >> _PASS_BITS) * size
                    + (time & _PLACE)
                    for left, (time, _) in layer.items()
                }
                best = sorted(layer, key=costs.__getitem__)[:width]
                layer, dropped = {left: layer[left] for left in best}, True
            layers.append(layer)
            held += len(layer)
        return None if dropped else ("unwinnable", [])

    def _expand(self, left: int, time: int, layer: _Layer) -> None:
        """Add to the next layer all that one more pair leads to."""
        mates, families, pairs_off = self._mates, self._families, self._pairs_off
        tables, talon = self._tables, left & self._talon
        table, free = tables[left ^ talon]
        this_pass = time & ~_PLACE
        next_pass = this_pass + _PLACE + 1 if time >> _PASS_BITS < self._last_pass else -1
        # Cards under the top of the waste must wait for the next pass.
        passed = (1 << (talon & (1 << (time & _PLACE)) - 1).bit_length()) - 1 >> 1
        within_reach = talon if next_pass > 0 else talon & ~passed
        found = []  # Pairs, by the card that fixes the time and the cards left.
        earlier = 0
        for card in free:
            if others := mates[card] & (within_reach | earlier):
                rest = tables[table ^ card][0]
                while others:
                    mate = others & -others
                    others ^= mate
                    if mate & talon:
                        found.append((mate, rest | talon ^ mate, card))
                    else:
                        found.append((0, tables[table ^ card ^ mate][0] | talon, card))
            earlier |= card
        card = within_reach & -within_reach
        others = within_reach ^ card
        while others:
            mate = others & -others
            if mates[card] & mate:
                found.append((card, left ^ card ^ mate, card))
            others, card = others ^ mate, mate
        for drawn, after, card in found:
            if pairs_off[after & families[card]]:
                later = time
                if drawn:
                    later = (next_pass if drawn & passed else this_pass) + drawn.bit_length()
                if (known := layer.get(after)) is None or later < known[0]:
                    layer[after] = later, left

    def _line(self, layers: list[_Layer], left: int) -> list[Move]:
        """Play the pairs out, with the deals and lone cards between them."""
        sets = [left]
        for layer in reversed(layers[1:]):
            sets.append(layer[sets[-1]][1])
        play = _Replay(self._state, self._action)
        left = sets.pop()
        for after in reversed(sets):
            pair, talon = list(_bits((left ^ after) & ~self._lone)), left & self._talon
            names = [self._pile_of[card].local for card in pair if card in self._pile_of]
            if pair[0] & talon:
                # With the lone cards left out, the waste must reach just up to that card.
                height = (talon & 2 * pair[0] - 1).bit_count()
                if names and self._draw and self._draw.is_open and play.height() == height - 1:
                    names.append("s")
                else:
                    play.deal_until(height)
                    names = [*names, play.waste] if names else [play.waste, "s"]
            play.make(Move(names[0], names[1]))
            left = after
        while not is_won(play.state):
            play.make(DEAL)
        return play.moves


class _Replay:
    """Moves made on a real position, with each card that goes alone going as it shows."""

    def __init__(self, state: State, action: DiscardPairs) -> None:
        self.state, self._lone = state, action.lone
        self.moves: list[Move] = []
        self._alone = [Move(spec.local, action.pile.local) for spec in action.sources]
        draw = draw_of(structure_of(state).sides[0])
        self._waste = draw.targets[0] if draw else action.pile
        self.waste = self._waste.local
        self._clear()

    def height(self) -> int:
        """How many cards of the waste need a mate."""
        cards = position_of(self.state)[self._waste.index]
        return sum(not self._lone >> (code & FACE) & 1 for code in cards)

    def deal_until(self, height: int) -> None:
        """Deal until the waste is so high."""
        while self.height() != height:
            self.make(DEAL)

    def make(self, move: Move) -> None:
        """Make a move, unless lone cards have won the game already."""
        self.state = self.state.play(move)
        self.moves.append(move)
        self._clear()

    def _clear(self) -> None:
        if is_won(self.state):
            return
        for move in self._alone:
            if is_legal(self.state, move):
                self.make(move)
                return


def _bits(cards: int) -> Iterator[int]:
    while cards:
        yield (card := cards & -cards)
        cards ^= card


def _union(
    spec: PileSpec,
    specs: tuple[PileSpec, ...],
    bits: dict[PileSpec, int],
    over: Memo[PileSpec, int],
) -> int:
    """The cards that must all go before a pile's can. An empty pile holds nothing back."""
    cards = 0
    for cover in (specs[index] for index in spec.covered_by if bits[specs[index]]):
        cards |= bits[cover] | over[cover]
    return cards
