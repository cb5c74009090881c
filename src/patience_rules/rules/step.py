"""The interface of a step of the deal."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, ClassVar, Final, TypeAlias

from patience_rules.cards import Card
from patience_rules.errors import DefinitionError
from patience_rules.primitives.piles import PileSpec
from patience_rules.primitives.site import Site
from patience_rules.rules.word import Word

if TYPE_CHECKING:
    from patience_rules.engine.dealing.dealer import DealInProgress
    from patience_rules.rules.ranks import Rank

# Above a card's byte in the opening deal, if a step asks: it is from the second pack or later.
LATER_PACK: Final = 256

Dealing: TypeAlias = "Callable[[DealInProgress], None]"


class Outline:
    """What the steps so far are known to do, whatever the shuffle.

    Attributes:
        is_redeal: Whether they belong to a redeal.
        disturbed: Whether chance has decided which cards are still undealt.
        dealt: Whether rows have been dealt.
        varies: Whether the number of undealt cards may hang on the shuffle.
        needs_stock: Whether cards may be left that only a stock could take.
        uses_up: Whether no card can be left.
        hides: Whether a card is dealt face down.
        shares: Whether two players deal to shared piles.
        has_code: Whether a step is the user's own.
        most_dealt: At most how many cards have been dealt in rows.
        pulled: Each kind of card that has been pulled, with how many at most.
        next_is_base: Whether the step just before has read the base from the next card.
        doubts: What is allowed, but likely a mistake.
        tells_packs: Whether a step asks which pack a card came from.
        sets_base: Whether a step sets the base rank outright.
    """

    def __init__(self, *, is_redeal: bool = False) -> None:
        self.is_redeal = is_redeal
        self.disturbed = self.dealt = self.varies = self.needs_stock = self.uses_up = False
        self.hides = self.shares = self.has_code = self.tells_packs = False
        self.sets_base = self.base_is_set = self.base_may_be_set = self.next_is_base = False
        self.most_dealt = 0
        self.pulled: list[tuple[Rank | Card, int]] = []
        self.doubts: list[str] = []


class Step(Word):
    """A step for ``setup=``, or for dealing again after a redeal."""

    __slots__ = ()
    options: ClassVar[tuple[str, ...]] = ("setup",)
    may_set_base: ClassVar[bool] = False

    @property
    def is_blind(self) -> bool:
        """Whether it is known to put each card in the same place, whatever card that is."""
        return False

    def throws_out(self, card: Card) -> bool:
        """Whether it takes every copy of a card out of the game."""
        return False

    def laid(self, site: Site) -> dict[PileSpec, list[bool]] | None:
        """For a step that only lays so many cards on each pile, whether each is face up."""
        return None

    def plan(self, site: Site, outline: Outline) -> Dealing:
        """Resolve the step for one player, add it to the outline, and give what carries it out."""
        raise NotImplementedError


def plan_steps(steps: Iterable[Step], site: Site, outline: Outline) -> list[Dealing]:
    """Plan steps in turn. An error in one of their options names the step."""
    dealings, field = [], "then" if outline.is_redeal else "setup"
    for step in steps:
        had_base = outline.sets_base
        try:
            dealings.append(step.plan(site, outline))
        except DefinitionError as error:
            if str(error).startswith(("setup:", "then:")):
                raise
            raise DefinitionError(f"{field}: in {step!r}, {error}") from None
        outline.next_is_base = outline.sets_base and not had_base
    return dealings
