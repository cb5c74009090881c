"""Making a legal move with all its consequences, and noting what moved."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from patience_rules.engine.codec import (
    DOWN,
    FACE,
    STARTS_WORD,
    WAS_WILD,
    Position,
    face_up,
)
from patience_rules.engine.dealer import Croupier, Hand
from patience_rules.engine.ending import finished_word
from patience_rules.engine.layout import Notes, Seat, Spot
from patience_rules.engine.shuffle import twister_shuffle
from patience_rules.rules.stock import TOP_UP

Cause: TypeAlias = Literal["move", "turn", "refill", "draw", "redeal"]


class Hop(NamedTuple):
    """One card going from a place in a pile to another; the same place if it only turns."""

    source: int
    source_place: int
    target: int
    target_place: int
    face_up: bool


class Shift(NamedTuple):
    """Cards that move at once: all are lifted, then put in by rising ``target_place``."""

    cause: Cause
    hops: tuple[Hop, ...]


class Table:
    """A position while one player's move is being made."""

    def __init__(
        self, croupier: Croupier, seat: Seat, position: Position, notes: Notes, *, trace: bool
    ) -> None:
        self.croupier = croupier
        self.layout = croupier.layout
        self.seat = seat
        self.before = position
        self.piles = list(position)
        self.notes = notes
        self.trace: list[Shift] | None = [] if trace else None

    def _carry(self, cause: Cause, source: int, target: int, count: int = 1) -> None:
        pile, start = self.piles[source], len(self.piles[target])
        if self.trace is not None:
            first = len(pile) - count
            hops = (Hop(source, first + n, target, start + n, True) for n in range(count))
            self.trace.append(Shift(cause, tuple(hops)))
        self.piles[source] = pile[:-count]
        self.piles[target] += pile[-count:-1] + bytes([pile[-1] & FACE])

    def _uncover(self, index: int) -> None:
        """Turn up or refill a pile that has lost cards."""
        pile = self.piles[index]
        if not pile:
            for source in self.seat.refills.get(index, ()):
                if self.piles[source]:
                    self._carry("refill", source, index)
                    self._uncover(source)
                    break
        elif pile[-1] & DOWN and self.layout.spots[index] is not self.seat.stock:
            self.piles[index] = pile[:-1] + bytes([pile[-1] & FACE])
            if self.trace is not None:
                top = len(pile) - 1
                self.trace.append(Shift("turn", (Hop(index, top, index, top, True),)))

    def transfer(self, source: Spot, target: Spot, count: int) -> None:
        """Play cards from one pile to another."""
        pile = self.piles[target.index]
        self._carry("move", source.index, target.index, count)
        cards = self.piles[target.index][-count:]
        self.notes = self.croupier.tables(self.notes).settle(self.notes, target, pile, cards)
        self._uncover(source.index)

    def lock(self, source: Spot, target: Spot, word: str) -> None:
        """Take a finished word out of play."""
        codec, locked = self.layout.codec, self.piles[target.index]
        cards = face_up(self.piles[source.index])
        self._carry("move", source.index, target.index, len(cards))
        alphabet = self.layout.deck.alphabet
        marked = [
            alphabet.index(letter) | WAS_WILD if card in codec.wild else card
            for card, letter in zip(cards, word, strict=True)
        ]
        marked[0] |= STARTS_WORD
        self.piles[target.index] = locked + bytes(marked)
        self._uncover(source.index)

    def deal(self) -> None:
        """Draw from the stock, or redeal."""
        seat = self.seat
        assert seat.stock
        assert seat.dealing
        stock, rules = seat.stock.index, seat.dealing
        if rules.redeal is TOP_UP:
            short = len(self.piles[stock]) < rules.draw * len(seat.deal_to)
            if short and can_redeal(seat, self.before, self.notes):
                self._redeal(stock)
        elif not self.piles[stock]:
            self._redeal(stock)
            return
        for _ in range(min(rules.draw, len(self.piles[stock]))):
            for spot in seat.deal_to:
                if self.piles[stock] and len(self.piles[spot.index]) < spot.capacity:
                    self._carry("draw", stock, spot.index)

    def _redeal(self, stock: int) -> None:
        seat, gather, notes = self.seat, self.layout.gather, self.notes
        # Each card carries its number above its byte, to say afterwards where it came from.
        places = [(i, n) for i, pile in enumerate(self.piles) for n in range(len(pile))]
        numbers = iter(range(len(places)))
        piles = [[next(numbers) << 8 | card for card in pile] for pile in self.piles]
        cards = piles[stock][::-1]
        for spot in seat.gathers:
            cards += piles[spot.index]
            piles[spot.index] = []
        cards = [card & ~DOWN for card in cards]
        if self.layout.shuffles:
            notes = notes._replace(seed=twister_shuffle(cards, notes.seed))
        if notes.redeals:
            left = tuple(n - (i == seat.number) for i, n in enumerate(notes.redeals))
            notes = notes._replace(redeals=left, seed=notes.seed if any(left) else 0)
        hand = Hand(self.croupier, seat, cards, piles, notes)
        self.notes = hand.run(gather.then if gather else ())
        if self.trace is not None:
            self.trace.append(Shift("redeal", self._hops(piles, places, stock)))
        self.piles = [bytes([card & 255 for card in pile]) for pile in piles]

    def _hops(
        self, piles: list[list[int]], places: list[tuple[int, int]], stock: int
    ) -> tuple[Hop, ...]:
        gathered = {spot.index for spot in self.seat.gathers}
        hops = []
        for target, pile in enumerate(piles):
            for place, card in enumerate(pile):
                source, was = places[card >> 8]
                # What is left of a stock that is topped up just stays on top.
                stays = source == stock or (source, was) == (target, place)
                if source in gathered or not stays:
                    hops.append(Hop(source, was, target, place, not card & DOWN))
        return tuple(hops)

    def end_turn(self, kind: str, played: tuple[int, ...]) -> None:
        """Keep track of passes, turns and whose a shared word is."""
        player, notes = self.seat.player, self.notes
        if player is None:
            return
        passed = {"move": (), "deal": notes.passed}.get(kind)
        if passed is None:
            passed = tuple(sorted({*notes.passed, player}))
        claims = dict(notes.claims)
        for spot in self.layout.spots:
            pile = self.piles[spot.index]
            touched = spot.index in played or pile != self.before[spot.index]
            if touched and spot.speller and not spot.owner:
                claims.pop(spot.index, None)
                if finished_word(self.layout, spot, pile):
                    claims[spot.index] = player
        # One who has passed has nothing left to do, so is skipped until the passes are cancelled.
        other = 3 - player
        turn = notes.turn and (player if other in passed else other)
        self.notes = notes._replace(passed=passed, claims=tuple(sorted(claims.items())), turn=turn)


def can_redeal(seat: Seat, position: Position, notes: Notes) -> bool:
    """Whether a redeal is left, and there is something to redeal."""
    if not seat.dealing or seat.dealing.redeals == 0:
        return False
    if notes.redeals and not notes.redeals[seat.number]:
        return False
    return any(position[spot.index] for spot in seat.gathers)
