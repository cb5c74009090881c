"""What the steps of a deal are known to do, whatever the shuffle."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from patience_rules.cards import MOST_CARDS, Card
from patience_rules.errors import DefinitionError
from patience_rules.model.codec import Codec
from patience_rules.model.conditions import NO_LIMIT
from patience_rules.model.formula import NEVER, Formula
from patience_rules.model.names import STOCK
from patience_rules.model.ranks import FromBase, resolve
from patience_rules.model.relations import mask_of, uses_base
from patience_rules.model.ruleset import Ruleset
from patience_rules.model.steps import (
    BringForward,
    DealStep,
    FillAfterBase,
    Kind,
    OwnDealStep,
    Pull,
    Rows,
    SetBase,
    ShiftTops,
    Sink,
    ThrowOut,
)

NO_BASE_YET: Final = "setup: BASE is not known yet; put set_base() first"


class Outline:
    """It goes through some steps, and refuses those that are out of place.

    Attributes:
        varies: Whether the number of undealt cards may hang on the shuffle.
        needs_stock: Whether cards may be left that only a stock could take.
        uses_up: Whether no card can be left.
        hides: Whether a card is dealt face down.
        sets_base: Whether a step sets the base rank outright.
        doubts: What is allowed, but likely a mistake.
    """

    def __init__(
        self, rules: Ruleset, steps: Sequence[DealStep], *, is_redeal: bool = False
    ) -> None:
        self._rules, self._is_redeal = rules, is_redeal
        self.varies = self.needs_stock = self.uses_up = self.hides = self.sets_base = False
        self.doubts: list[str] = []
        self._by_chance = False  # Whether chance has decided which cards are still undealt.
        self._has_code = self._base_may_be_set = False
        self._most_dealt = 0
        self._pulled: list[tuple[Kind, int]] = []
        for before, step in zip([None, *steps], steps, strict=False):
            self._add(step, follows_base=isinstance(before, SetBase))

    def _add(self, step: DealStep, *, follows_base: bool) -> None:
        match step:
            case Rows():
                self._rows(step)
            case Pull():
                self._need_base(*step.kinds)
                self._pull(step, follows_base)
            case BringForward():
                self._need_base(*step.kinds)
            case Sink():
                self._need_base(step.rank)
            case ShiftTops():
                self._need_base(step.rank)
                piles = (p for p in self._rules.piles if not p.home and p.role != STOCK)
                self.varies |= len({pile.capacity for pile in piles}) > 1
            case ThrowOut():
                self.varies |= self._by_chance
            case SetBase():
                if self._base_may_be_set:
                    raise DefinitionError("setup: give set_base() once, before any card goes home")
                self.sets_base = self._base_may_be_set = True
            case OwnDealStep():
                self._has_code = self.varies = True
            case FillAfterBase():
                chosen = self._rules.first_card_sets_base and not (self.sets_base or self._has_code)
                if self._is_redeal or not (chosen and self._rules.draw):
                    raise DefinitionError(
                        "setup: fill_after_base() is for the first deal of a game that has a "
                        "Stock(), foundations with fill=only(BASE), and no set_base()"
                    )

    def _need_base(self, *kinds: Kind) -> None:
        """A step of the user's own may have set it, which the trial deal will tell."""
        if not (self.sets_base or self._has_code or self._is_redeal) and any(map(_is_based, kinds)):
            raise DefinitionError(NO_BASE_YET)

    def _rows(self, step: Rows) -> None:
        rules, goes_home = self._rules, step.play_home != NEVER
        rooms = [rules.by_key[key].capacity for key in step.piles]
        self._by_chance = True
        self.hides |= bool(step.face_down)
        self._base_may_be_set |= goes_home and rules.first_card_sets_base
        self.varies |= step.replace or (goes_home and min(rooms) < NO_LIMIT)
        self.needs_stock |= step.replace
        if step.heights is None:
            self.needs_stock = False
            self.uses_up |= NO_LIMIT in rooms or (
                sum(rooms) >= len(rules.deck) and rules.players == 1
            )
        is_endless = step.heights is None or step.replace
        self._most_dealt += MOST_CARDS if is_endless else sum(step.heights or ()) * step.at_a_time

    def _pull(self, step: Pull, follows_base: bool) -> None:
        rules = self._rules
        piles = [rules.by_key[key] for key in step.piles]
        self.varies |= step.which == "first pack" and rules.players > 1
        self._base_may_be_set |= rules.first_card_sets_base and any(pile.home for pile in piles)
        suits = {pile.suit for pile in piles}
        has_place = None in suits or suits >= {card.suit for card in rules.codec.cards}
        is_one = (step.kinds, step.count) == ((FromBase(),), 1) and step.which != "first pack"
        # It then pulls just the card that has set the base.
        if not (follows_base and is_one and has_place and rules.players == 1):
            self.needs_stock |= self._most_dealt > 0
            self.varies |= self._by_chance
            if not (self._is_redeal or self._has_code):
                for kind in step.kinds:
                    self._doubt(step, kind)
        self._pulled += [(kind, step.count or MOST_CARDS) for kind in step.kinds]
        is_choice = step.count is not None or any(map(_is_based, step.kinds))
        self._by_chance |= is_choice and not all(isinstance(kind, Card) for kind in step.kinds)

    def _doubt(self, step: Pull, kind: Kind) -> None:
        """Note it if the steps before may have left too few cards of a kind."""
        codec = self._rules.codec
        wanted = cards_of(kind, codec, codec.ranks[0])
        pack = codec.shuffled[: len(self._rules.deck.pack) if step.which == "first pack" else None]
        copies = sum(wanted >> card & 1 for card in pack)
        taken = sum(count for other, count in self._pulled if self._may_overlap(kind, other))
        left = copies - self._most_dealt - taken
        if copies and (left < step.count if step.count else self._most_dealt):
            cause = "an earlier step may have taken them; pull first"
            if (step.count or 0) > copies:
                cause = f"the deck has only {copies}"
            self.doubts.append(f"{step.written} may find too few cards, since {cause}")

    def _may_overlap(self, one: Kind, other: Kind) -> bool:
        codec = self._rules.codec
        return any(cards_of(one, codec, b) & cards_of(other, codec, b) for b in codec.ranks)


def _is_based(kind: Kind) -> bool:
    return isinstance(kind, FromBase) or (isinstance(kind, Formula) and uses_base(kind))


def cards_of(kind: Kind, codec: Codec, base: int) -> int:
    """The mask of a rank, a card or a set."""
    if isinstance(kind, Card):
        return codec.mask([kind])
    if isinstance(kind, Formula):
        return mask_of(kind, codec, base)
    return codec.of_ranks([resolve(kind, codec, base)])
