"""Shuffling, and carrying out the steps of the opening deal."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain

from patience_rules.engine.dealing.blind_deal import BlindDeal
from patience_rules.engine.dealing.deal_in_progress import LATER_PACK, DealInProgress
from patience_rules.engine.dealing.shuffle import (
    microsoft_order,
    microsoft_shuffle,
    twister_shuffle,
)
from patience_rules.engine.dealing.steps import dealing_for, is_blind
from patience_rules.engine.structure import GameStructure
from patience_rules.engine.variables import Variables
from patience_rules.model.codec import Position
from patience_rules.model.steps import Pull


class CompiledDeal:
    """What all the deals of one game share."""

    def __init__(self, structure: GameStructure) -> None:
        self.structure, setup = structure, structure.ruleset.setup
        self._dealings = [[dealing_for(step, side) for step in setup] for side in structure.sides]
        self._cards = list(structure.codec.shuffled)
        self._tells_packs = any(isinstance(s, Pull) and s.which == "first pack" for s in setup)
        if self._tells_packs:
            size = len(structure.deck.pack)
            self._cards[size:] = [card | LATER_PACK for card in self._cards[size:]]
        self._microsoft = microsoft_order(self._cards, structure.codec.cards)
        self._blind_from = len(setup)  # No step from this one on looks at a card.
        if structure.players == 1 and not structure.deck.wilds:
            while self._blind_from and is_blind(setup[self._blind_from - 1]):
                self._blind_from -= 1
        self._blind = BlindDeal(self._finish) if self._blind_from < len(setup) else None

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
        for side, dealings in zip(structure.sides, self._dealings, strict=True):
            hand = cards[side.number * share : (side.number + 1) * share]
            deal = DealInProgress(side, hand, piles, variables, is_trial=is_trial)
            deal.number = number, microsoft
            deal.run(dealings)
            variables = deal.variables
            if wilds := side.specs.get("wild"):
                count = structure.deck.wilds // (structure.players if wilds.owner else 1)
                piles[wilds.index] = list(structure.codec.wild * count)
        if self._tells_packs:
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
        deal = DealInProgress(structure.sides[0], cards, piles, variables)
        deal.number = number
        for dealing in self._dealings[0][: self._blind_from]:
            dealing(deal)
        laid: Iterable[int] = chain(*deal.piles, deal.left)
        if self._tells_packs:
            laid = map((~LATER_PACK).__and__, laid)
        return blind.deal(bytes(laid), tuple(map(len, deal.piles))), deal.variables

    def _finish(self, left: list[int], piles: list[list[int]]) -> list[list[int]]:
        """Carry out the blind steps one by one."""
        structure = self.structure
        piles = piles or [[] for _ in structure.specs]
        deal = DealInProgress(structure.sides[0], left, piles, structure.opening)
        deal.run(self._dealings[0][self._blind_from :])
        return piles
