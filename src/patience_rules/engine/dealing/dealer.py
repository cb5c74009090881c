"""The cards and piles during a deal or a redeal, as its steps handle them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from patience_rules.cards import Card
from patience_rules.engine.dealing.blind_deal import BlindDeal
from patience_rules.engine.dealing.shuffle import (
    microsoft_order,
    microsoft_shuffle,
    twister_shuffle,
)
from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.engine.structure import GameStructure
from patience_rules.errors import DefinitionError, quote
from patience_rules.primitives.codec import FACE, FACE_DOWN, Position
from patience_rules.primitives.piles import PileSpec, PlayerSide
from patience_rules.primitives.variables import Variables
from patience_rules.rules.step import LATER_PACK, Dealing


class Dealer:
    """What all the deals of one game share."""

    def __init__(self, structure: GameStructure, masks: Callable[[Variables], RuleMasks]) -> None:
        self.structure = structure
        self.masks = masks
        self._cards = list(structure.codec.shuffled)
        if structure.outline.tells_packs:
            size = len(structure.deck.pack)
            self._cards[size:] = [card | LATER_PACK for card in self._cards[size:]]
        self._microsoft = microsoft_order(self._cards, structure.codec.cards)
        self._blind_from = len(structure.setup)  # No step from this one on looks at a card.
        if structure.players == 1 and not structure.deck.wilds:
            while self._blind_from and structure.setup[self._blind_from - 1].is_blind:
                self._blind_from -= 1
        self._blind = BlindDeal(self._finish) if self._blind_from < len(structure.setup) else None

    def deal(self, number: int, microsoft: bool, *, is_trial: bool) -> tuple[Position, Variables]:
        """Shuffle, and carry out the steps. A trial complains of any that cannot be."""
        structure = self.structure
        cards = list(self._microsoft if microsoft else self._cards)
        (microsoft_shuffle if microsoft else twister_shuffle)(cards, number)
        cards.reverse()
        variables = structure.opening
        if structure.shuffles:
            variables = variables._replace(seed=number)
        if self._blind and not is_trial:
            return self._deal_quickly(self._blind, cards, variables, (number, microsoft))
        piles: list[list[int]] = [[] for _ in structure.specs]
        share = len(cards) // structure.players
        for side, dealings in zip(structure.sides, structure.dealings, strict=True):
            hand = cards[side.number * share : (side.number + 1) * share]
            deal = DealInProgress(self, side, hand, piles, variables, is_trial=is_trial)
            deal.number = number, microsoft
            deal.run(dealings)
            variables = deal.variables
            if wilds := side.specs.get("wild"):
                count = structure.deck.wilds // (structure.players if wilds.owner else 1)
                piles[wilds.index] = list(structure.codec.wild * count)
        if structure.outline.tells_packs:
            piles = [[card & ~LATER_PACK for card in pile] for pile in piles]
        return tuple(map(bytes, piles)), variables

    def _deal_quickly(
        self, blind: BlindDeal, cards: list[int], variables: Variables, number: tuple[int, bool]
    ) -> tuple[Position, Variables]:
        """Carry out the first steps one by one, and the blind ones all at once."""
        if not self._blind_from:
            return blind.deal(bytes(cards), ()), variables
        structure = self.structure
        piles: list[list[int]] = [[] for _ in structure.specs]
        deal = DealInProgress(self, structure.sides[0], cards, piles, variables)
        deal.number = number
        for dealing in structure.dealings[0][: self._blind_from]:
            dealing(deal)
        laid: Iterable[int] = chain(*deal.piles, deal.left)
        if structure.outline.tells_packs:
            laid = map((~LATER_PACK).__and__, laid)
        return blind.deal(bytes(laid), tuple(map(len, deal.piles))), deal.variables

    def _finish(self, left: list[int], piles: list[list[int]]) -> list[list[int]]:
        """Carry out the blind steps one by one."""
        structure = self.structure
        piles = piles or [[] for _ in structure.specs]
        deal = DealInProgress(self, structure.sides[0], left, piles, structure.opening)
        deal.run(structure.dealings[0][self._blind_from :])
        return piles

    def dry_run(self, side: PlayerSide, dealing: Dealing, base: int) -> None:
        """Carry out a step with no cards at all."""
        piles: list[list[int]] = [[] for _ in self.structure.specs]
        dealing(DealInProgress(self, side, [], piles, self.structure.opening._replace(base=base)))


class DealInProgress:
    """One player's cards being dealt.

    Bits above a card's byte are carried along untouched, so that a redeal can follow each card.

    Attributes:
        left: The cards not yet dealt, the next one first.
        size: How many there were.
        number: The deal's number, and whether it is Microsoft's; a redeal has the state's seed.
        is_trial: Whether this deal is made to check the declaration.
    """

    def __init__(
        self,
        dealer: Dealer,
        side: PlayerSide,
        cards: list[int],
        piles: list[list[int]],
        variables: Variables,
        *,
        is_trial: bool = False,
    ) -> None:
        self.dealer = dealer
        self.structure = dealer.structure
        self.side = side
        self.left = cards
        self.size = len(cards)
        self.piles = piles
        self.variables = variables
        self.number = variables.seed, False
        self.is_trial = is_trial

    def run(self, dealings: Iterable[Dealing]) -> None:
        """Carry out the steps, make the rest the stock, and turn up the top cards."""
        for dealing in dealings:
            dealing(self)
        if stock := self.side.stock:
            self.piles[stock.index] = [card | FACE_DOWN for card in reversed(self.left)]
        elif self.left:
            raise DefinitionError(
                f"setup: {len(self.left)} cards are left over; deal them, or add a Stock()"
            )
        for spec in self.side.specs.values():
            if (pile := self.piles[spec.index]) and spec.turns_up:
                pile[-1] &= ~FACE_DOWN

    def shuffle(self) -> None:
        """Shuffle the undealt cards by the state's seed, which then moves on."""
        seed = twister_shuffle(self.left, self.variables.seed)
        self.variables = self.variables._replace(seed=seed)

    def card(self, card: int) -> Card:
        """The face of a card in the deal."""
        return self.structure.codec.cards[card & FACE]

    def code(self, card: Card) -> int:
        """The code of a card that a step names."""
        if not isinstance(card, Card):
            raise DefinitionError(f"setup: give the dealer a Card, not {quote(card)}")
        if card not in self.structure.codec.codes:
            raise DefinitionError(f"setup: {quote(card)} is not a card of this deck")
        return self.structure.codec.codes[card]

    def next_card(self, purpose: str) -> int:
        """The next card, which stays where it is."""
        if not self.left:
            raise DefinitionError(f"setup: no card is left for {purpose}")
        return self.left[0]

    def lay(self, card: int, spec: PileSpec) -> bool:
        """Put a card on a pile that has room; on a foundation, only as a move could."""
        pile = self.piles[spec.index]
        if spec.home:
            if not self.takes(spec, card & FACE):
                return False
            if spec.settles is not None or spec.base_steps is not None:
                masks, top = self.dealer.masks(self.variables), bytes(c & FACE for c in pile[-1:])
                self.variables = masks.settle(self.variables, spec, top, bytes([card & FACE]))
        elif len(pile) >= spec.capacity:
            return False
        pile.append(card)
        return True

    def takes(self, spec: PileSpec, card: int) -> bool:
        """Whether a pile's masks and guards would take a card."""
        side, variables = self.side, self.variables
        if not self.dealer.masks(variables).takes(spec, self.piles[spec.index], card):
            return False
        narrowers, guards = side.card_guards[spec.index], side.target_guards[spec.index]
        if not (narrowers or guards):
            return True
        position = tuple(bytes([code & 255 for code in pile]) for pile in self.piles)
        return all(guard.cards(position, variables) >> card & 1 for guard in narrowers) and all(
            guard.takes_dealt(card, position, variables) for guard in guards
        )

    def reorder(self, spec: PileSpec, cards: Sequence[int]) -> None:
        """Put a pile's cards in another order. Its face-down places stay face down."""
        if spec.home:
            raise DefinitionError("setup: a foundation cannot be rearranged")
        pile = self.piles[spec.index]
        pile[:] = [new & ~FACE_DOWN | old & FACE_DOWN for old, new in zip(pile, cards, strict=True)]

    def set_base(self, rank: int) -> None:
        """Set the base rank."""
        if not rank or rank not in self.structure.codec.ranks:
            raise DefinitionError(f"setup: {quote(rank)} is not a rank of this deck")
        if self.variables.base not in (0, rank):
            raise DefinitionError("setup: the base rank is set already")
        self.variables = self.variables._replace(base=rank)
