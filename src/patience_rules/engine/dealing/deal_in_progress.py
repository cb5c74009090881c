"""The cards and piles during a deal or a redeal, as its steps handle them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Final, TypeAlias

from patience_rules.cards import Card
from patience_rules.engine.dealing.shuffle import twister_shuffle
from patience_rules.engine.sides import PlayerSide, would_take
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.errors import DefinitionError, quote
from patience_rules.model.codec import FACE, FACE_DOWN

# Above a card's byte in the opening deal, if a step asks: it is from the second pack or later.
LATER_PACK: Final = 256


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
        side: PlayerSide,
        cards: list[int],
        piles: list[list[int]],
        variables: Variables,
        *,
        is_trial: bool = False,
    ) -> None:
        self.codec, self.masks = side.codec, side.frame.masks
        self.side = side
        self.left = cards
        self.size = len(cards)
        self.piles = piles
        self.variables = variables
        self.number = variables.seed, False
        self.is_trial = is_trial

    def run(self, dealings: Iterable[Callable[[DealInProgress], None]]) -> None:
        """Carry out the steps, make the rest the stock, and turn up the top cards."""
        for dealing in dealings:
            dealing(self)
        if stock := self.side.stock:
            self.piles[stock.index] = [card | FACE_DOWN for card in reversed(self.left)]
        elif self.left:
            over = "1 card is" if len(self.left) == 1 else f"{len(self.left)} cards are"
            raise DefinitionError(f"setup: {over} left over; deal every card, or add a Stock()")
        for spec in self.side.specs.values():
            if (pile := self.piles[spec.index]) and spec.turns_up:
                pile[-1] &= ~FACE_DOWN

    def shuffle(self) -> None:
        """Shuffle the undealt cards by the state's seed, which then moves on."""
        seed = twister_shuffle(self.left, self.variables.seed)
        self.variables = self.variables._replace(seed=seed)

    def card(self, card: int) -> Card:
        """The face of a card in the deal."""
        return self.codec.cards[card & FACE]

    def code(self, card: Card) -> int:
        """The code of a card that a step names."""
        if not isinstance(card, Card):
            raise DefinitionError(f"setup: give the dealer a Card, not {quote(card)}")
        if card not in self.codec.codes:
            raise DefinitionError(f"setup: {quote(card)} is not a card of this deck")
        return self.codec.codes[card]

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
                masks, top = self.masks(self.variables), bytes(c & FACE for c in pile[-1:])
                self.variables = masks.settle(self.variables, spec, top, bytes([card & FACE]))
        elif len(pile) >= spec.capacity:
            return False
        pile.append(card)
        return True

    def takes(self, spec: PileSpec, card: int) -> bool:
        """Whether a pile's masks and guards would take a card."""
        side, variables = self.side, self.variables
        if not self.masks(variables).takes(spec, self.piles[spec.index], card):
            return False
        if not (side.card_guards[spec.index] or side.target_guards[spec.index]):
            return True
        position = [bytes([code & 255 for code in pile]) for pile in self.piles]
        return would_take(side, spec, card, position, variables)

    def reorder(self, spec: PileSpec, cards: Sequence[int]) -> None:
        """Put a pile's cards in another order. Its face-down places stay face down."""
        if spec.home:
            raise DefinitionError("setup: a foundation cannot be rearranged")
        pile = self.piles[spec.index]
        pile[:] = [new & ~FACE_DOWN | old & FACE_DOWN for old, new in zip(pile, cards, strict=True)]

    def set_base(self, rank: int) -> None:
        """Set the base rank."""
        if not rank or rank not in self.codec.ranks:
            raise DefinitionError(f"setup: {quote(rank)} is not a rank of this deck")
        if self.variables.base not in (0, rank):
            raise DefinitionError("setup: the base rank is set already")
        self.variables = self.variables._replace(base=rank)


Dealing: TypeAlias = Callable[[DealInProgress], None]
