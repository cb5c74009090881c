"""Carrying out the steps of a deal or a redeal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import cycle
from typing import TypeAlias

from patience_rules.cards import MOST_CARDS, Card
from patience_rules.engine.board import FaceUpBoard
from patience_rules.engine.codec import DOWN, FACE, face_up
from patience_rules.engine.layout import Layout, Notes, Seat, Spot
from patience_rules.engine.memo import Memo
from patience_rules.engine.shuffle import microsoft_order, microsoft_shuffle, twister_shuffle
from patience_rules.engine.tables import Tables
from patience_rules.errors import DefinitionError, quote
from patience_rules.rules._fields import some_names
from patience_rules.rules.custom import Offer
from patience_rules.rules.piles import FOUNDATIONS, LOCK, STOCK, WILDS
from patience_rules.rules.ranks import Rank
from patience_rules.rules.setup import Pull, ReversePack, Rows, SetBase, Sink, Step

Turn: TypeAlias = tuple[int, int, int]  # The pile that gets a card, DOWN or 0, and its capacity.


def dealt_to(seat: Seat, field: str, names: tuple[str, ...]) -> tuple[Spot, ...]:
    """The piles that a rule deals to or from, which cannot be those with a job of their own."""
    spots = seat.find(field, names)
    for spot in spots:
        if spot.role in (STOCK, WILDS, LOCK):
            hint = "; what is left over goes there by itself" if spot.role == STOCK else ""
            raise DefinitionError(f"{field}: cannot deal with the {spot.role}{hint}")
    return spots


def turns(step: Rows, seat: Seat, players: int) -> list[Turn]:
    """Where a step's cards go, in order. For ``deal_out`` this is one round."""
    spots = dealt_to(seat, "to", step.to)
    if step.shape == "heights":
        sizes = list(step.sizes)
        if len(sizes) != len(spots):
            raise DefinitionError(f"heights(): {len(sizes)} numbers for {len(spots)} piles")
    elif step.shape == "triangle":
        sizes = [step.sizes[0] + place for place in range(len(spots))]
        sizes = sizes[::-1] if step.tallest == "left" else sizes
    else:
        sizes = [step.sizes[0] if step.sizes else 1] * len(spots)
    if step.shape != "deal_out" and (total := sum(sizes) * step.at_a_time) > MOST_CARDS:
        raise DefinitionError(f"setup: {step!r} deals {total} cards, more than any deck has")
    if isinstance(step.face_down, bool):
        hidden = spots if step.face_down else ()
    else:
        hidden = seat.find("face_down", step.face_down)
    if any(spot.home or spot not in spots for spot in hidden):
        raise DefinitionError("face_down: name only piles that are dealt to, and no foundation")
    # Two players each deal to their half of the shared piles.
    shared = [spot for spot in spots if not spot.owner]
    mine = {s for n, s in enumerate(shared) if n * players // len(shared) == seat.number}
    row = [(s, size) for s, size in zip(spots, sizes, strict=True) if s.owner or s in mine]
    return [
        (spot.index, DOWN * (spot in hidden), spot.capacity)
        for height in range(max(sizes))
        for spot, size in (row[::-1] if step.from_right else row)
        if height < size
        for _ in range(step.at_a_time)
    ]


class Croupier:
    """What all the deals of one game share."""

    def __init__(self, layout: Layout, tables: Callable[[Notes], Tables]) -> None:
        self.layout = layout
        self.tables = tables
        self.turns: Memo[tuple[Rows, Seat], list[Turn]] = Memo(
            lambda key: turns(*key, layout.players)
        )
        self._microsoft = microsoft_order(layout.codec.pack, layout.codec.cards)

    def deal(
        self, number: int, microsoft: bool, *, strict: bool = False
    ) -> tuple[tuple[bytes, ...], Notes]:
        """The opening position. A strict deal complains of steps that cannot be carried out."""
        layout = self.layout
        cards = list(self._microsoft if microsoft else layout.codec.pack)
        (microsoft_shuffle if microsoft else twister_shuffle)(cards, number)
        cards.reverse()
        piles: list[list[int]] = [[] for _ in layout.spots]
        notes = layout.opening._replace(seed=number) if layout.shuffles else layout.opening
        share = len(cards) // layout.players
        for seat in layout.seats:
            hand = cards[seat.number * share : (seat.number + 1) * share]
            notes = Hand(self, seat, hand, piles, notes, strict).run(layout.setup)
            if wilds := seat.spots.get("wild"):
                count = layout.deck.wilds // (layout.players if wilds.owner else 1)
                piles[wilds.index] = list(layout.codec.wild * count)
        return tuple(map(bytes, piles)), notes


class Hand:
    """One player's cards being dealt. This is the ``Dealer`` that users' steps are given.

    Bits above a card's byte are carried along untouched, so that a redeal can follow each card.
    """

    def __init__(
        self,
        croupier: Croupier,
        seat: Seat,
        cards: list[int],
        piles: list[list[int]],
        notes: Notes,
        strict: bool = False,
    ) -> None:
        self._croupier = croupier
        self._codec = croupier.layout.codec
        self._seat = seat
        self._left = cards
        self._size = len(cards)
        self._only_pulled = True  # So far, so what a pull finds does not hang on the shuffle.
        self._piles = piles
        self._notes = notes
        self._strict = strict

    def run(self, steps: Iterable[Step]) -> Notes:
        """Carry out the steps, turn up the top cards, and make the rest the stock."""
        for step in steps:
            self._only_pulled &= isinstance(step, Pull | SetBase | ReversePack)
            if isinstance(step, Rows):
                self._rows(step)
            elif isinstance(step, Pull):
                self._pull(step)
            elif isinstance(step, Sink):
                self._sink(step)
            elif isinstance(step, SetBase):
                if not self._seat.number:  # The first player's card sets it for both.
                    self.set_base(self._card(self._next("set_base()")).rank)
            elif isinstance(step, ReversePack):
                self._left.reverse()
            else:
                step.set_up(self)
        stock = self._seat.stock
        for spot in self._seat.spots.values():
            if (pile := self._piles[spot.index]) and spot is not self._seat.lock:
                pile[-1] &= ~DOWN
        if stock:
            self._piles[stock.index] = [card | DOWN for card in reversed(self._left)]
        elif self._left:
            raise DefinitionError(
                f"setup: {len(self._left)} cards are left over; deal them, or add a Stock()"
            )
        return self._notes

    def _rows(self, step: Rows) -> None:
        order = self._croupier.turns[step, self._seat]
        endless = step.shape == "deal_out"
        if self._strict and not endless and len(order) > len(self._left):
            holder = "each player" if self._seat.player else "the deck"
            raise DefinitionError(
                f"setup: {step!r} brings the deal to {self._size - len(self._left) + len(order)} "
                f"cards, but {holder} has {self._size}; deal fewer, or use more packs"
            )
        left, piles, play_home = self._left[::-1], self._piles, step.play_home
        homes = [s for s in self._seat.spots.values() if s.role == FOUNDATIONS] if play_home else []
        passed_over = 0
        for index, side, capacity in cycle(order) if endless else order:
            if not left or passed_over == len(order):
                break
            pile = piles[index]
            if len(pile) < capacity:
                passed_over = 0
                card = left.pop()
                if not (play_home and any(self._play(card, home) for home in homes)):
                    pile.append(card | side)
            elif self._strict and not endless:
                name = self._croupier.layout.spots[index].name
                raise DefinitionError(f"setup: {step!r} overfills {name}, of capacity {capacity}")
            else:
                passed_over += 1
        self._left = left[::-1]

    def _pull(self, step: Pull) -> None:
        spots = list(dealt_to(self._seat, "to", step.to))
        for kind in step.cards:
            wanted = self._codes(kind)
            pulled = 0
            found = [card for card in self._left if card & FACE in wanted]
            for card in found:
                if pulled != step.count and self._lay(card, spots):
                    self._left.remove(card)
                    pulled += 1
            if self._strict and self._only_pulled and found and not pulled:
                raise DefinitionError(
                    f"setup: {step!r} finds no card that has a place; check the piles' fill= "
                    "and suits="
                )

    def _lay(self, card: int, spots: list[Spot]) -> bool:
        """Put a pulled card in its place. Piles other than foundations take turns."""
        for spot in sorted(spots, key=lambda spot: spot.home and bool(self._piles[spot.index])):
            if spot.home:
                if self._play(card, spot):
                    return True
            elif len(self._piles[spot.index]) < spot.capacity:
                self._piles[spot.index].append(card)
                spots.append(spots.pop(spots.index(spot)))
                return True
        return False

    def _sink(self, step: Sink) -> None:
        heavy = self._codes(step.rank)
        for spot in self._loose(step.piles):
            cards = list(self._piles[spot.index])
            deepest = 0
            for place, card in enumerate(cards):
                if card & FACE in heavy:
                    cards[deepest], cards[place] = card, cards[deepest]
                    deepest += 1
            self._reorder(spot, cards)

    def _loose(self, names: tuple[str, ...]) -> tuple[Spot, ...]:
        spots = dealt_to(self._seat, "piles", names)
        if any(spot.home for spot in spots):
            raise DefinitionError("setup: a foundation cannot be rearranged")
        return spots

    def _reorder(self, spot: Spot, cards: Sequence[int]) -> None:
        pile = self._piles[spot.index]
        pile[:] = [new & ~DOWN | old & DOWN for old, new in zip(pile, cards, strict=True)]

    def _codes(self, kind: Rank | Card) -> set[int]:
        if isinstance(kind, Card):
            return {self._code(kind)}
        if not (rank := self._codec.rank(kind, self._notes.base)):
            raise DefinitionError("setup: BASE is not known yet; put set_base() first")
        if rank not in self._codec.ranks:
            raise DefinitionError(f"setup: the deck has no cards of rank {rank}")
        return {code for code, card in enumerate(self._codec.cards) if card.rank == rank}

    def _code(self, card: Card) -> int:
        if not isinstance(card, Card):
            raise DefinitionError(f"setup: give the dealer a Card, not {quote(card)}")
        if card not in self._codec.codes:
            raise DefinitionError(f"setup: {quote(card)} is not a card of this deck")
        return self._codec.codes[card]

    def _card(self, card: int) -> Card:
        return self._codec.cards[card & FACE]

    def _next(self, purpose: str) -> int:
        if not self._left:
            raise DefinitionError(f"setup: no card is left for {purpose}")
        return self._left[0]

    def _play(self, card: int, spot: Spot) -> bool:
        """Put a card on a foundation if it fits, as a move would."""
        tables, pile = self._croupier.tables(self._notes), self._piles[spot.index]
        if not self._takes(spot, card & FACE):
            return False
        top = bytes([pile[-1] & FACE] if pile else [])
        self._notes = tables.settle(self._notes, spot, top, bytes([card & FACE]))
        pile.append(card)
        return True

    def _takes(self, spot: Spot, card: int) -> bool:
        """Whether a pile's rules, the user's own among them, would take a card."""
        pile = self._piles[spot.index]
        if not self._croupier.tables(self._notes).takes(spot, pile, card):
            return False
        if not (spot.own_build if pile else spot.own_fills):
            return True
        position = tuple(bytes([code & 255 for code in cards]) for cards in self._piles)
        offer = Offer(
            (self._card(card),),
            self._codec.decode[face_up(position[spot.index])],
            "deal",
            spot.local,
            FaceUpBoard(self._croupier.layout, self._seat, position),
            self._notes.base or None,
        )
        if pile and spot.own_build:
            return spot.own_build.refuse_build(offer) is None
        return all(rule.refuse_fill(offer) is None for rule in spot.own_fills)

    def _one(self, name: str) -> Spot:
        spot, *others = dealt_to(self._seat, "setup", some_names("setup", name))
        if others:
            raise DefinitionError(f"setup: name one pile, not {name!r}; see dealer.names()")
        return spot

    @property
    def cards(self) -> tuple[Card, ...]:
        """See ``Dealer``."""
        return tuple(map(self._card, self._left))

    def names(self, piles: str) -> tuple[str, ...]:
        """See ``Dealer``."""
        return tuple(spot.local for spot in self._seat.find("setup", some_names("setup", piles)))

    def pile(self, name: str) -> tuple[Card, ...]:
        """See ``Dealer``."""
        return tuple(map(self._card, self._piles[self._one(name).index]))

    def deal(self, to: str, card: Card | None = None, *, face_down: bool = False) -> None:
        """See ``Dealer``."""
        spot, chosen = self._one(to), self._next(to)
        if card is not None:
            code = self._code(card)
            if not (copies := [left for left in self._left if left & FACE == code]):
                raise DefinitionError(f"setup: every {card} has been dealt already")
            chosen = copies[0]
        if not self._lay(chosen if spot.home else chosen | DOWN * face_down, [spot]):
            raise DefinitionError(f"setup: {spot.name} cannot take {self._card(chosen)}")
        self._left.remove(chosen)

    def fits(self, card: Card, pile: str) -> bool:
        """See ``Dealer``."""
        return self._takes(self._one(pile), self._code(card))

    def arrange(self, pile: str, cards: Iterable[Card]) -> None:
        """See ``Dealer``."""
        (spot,) = self._loose((self._one(pile).local,))
        wanted, old = list(cards), list(self._piles[spot.index])
        if Counter(wanted) != Counter(self.pile(pile)):
            raise DefinitionError(f"setup: arrange() needs exactly the cards of {spot.name}")
        order = [old.pop([self._card(c) for c in old].index(card)) for card in wanted]
        self._reorder(spot, order)

    def set_base(self, rank: int) -> None:
        """See ``Dealer``."""
        if not rank or rank not in self._codec.ranks:
            raise DefinitionError(f"setup: {quote(rank)} is not a rank of this deck")
        if self._notes.base not in (0, rank):
            raise DefinitionError("setup: the base rank is set already")
        self._notes = self._notes._replace(base=rank)
