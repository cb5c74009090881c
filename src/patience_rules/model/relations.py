"""Sets of cards and relations between two cards. They hang on the cards and the base rank alone.

A relation says which card may go on which. Where one is wanted, a set of cards speaks of the card
that is played.
"""

from __future__ import annotations

import enum
from collections.abc import Sequence
from functools import reduce
from operator import and_, or_
from typing import Literal, TypeAlias

import attrs

from patience_rules.cards import KING, Card
from patience_rules.memo import remember
from patience_rules.model.codec import DOWNWARDS, EVERY_CARD, UNSETTLED, UPWARDS, Codec
from patience_rules.model.formula import (
    NEVER,
    AllOf,
    AnyOf,
    Formula,
    Not,
    conjuncts,
    leaves,
    leaves_of,
    rewritten,
)
from patience_rules.model.ranks import FromBase, Rank, resolve

Direction: TypeAlias = Literal["up", "down", "up_or_down", "one_way", "same_rank", "any_rank"]
By: TypeAlias = int | Literal["any"]
# For each byte, the mask of the cards that may lie on it. None may on a face-down card.
CardTable: TypeAlias = tuple[int, ...]


class Constant(enum.Enum):
    """An enumeration whose members print as the names that users import."""

    def __repr__(self) -> str:
        return self.name


class Suits(Constant):
    """How the suit of a card relates to that of the card beneath it."""

    ANY_SUIT = "in any suit"
    SAME_SUIT = "in the same suit"
    SAME_COLOUR = "in the same colour"
    ALTERNATE_COLOURS = "in alternating colours"
    OTHER_SUIT = "in any other suit"

    def cards(self, codec: Codec, below: Card) -> int:
        """The mask of the cards whose suits relate so to one."""
        suit, colour = codec.of_suit[below.suit], codec.of_colour[below.colour]
        return {
            "ANY_SUIT": EVERY_CARD,
            "SAME_SUIT": suit,
            "OTHER_SUIT": ~suit,
            "SAME_COLOUR": colour,
            "ALTERNATE_COLOURS": ~colour,
        }[self.name]


class Relation(Formula):
    """A leaf that the two cards and the base rank decide."""

    __slots__ = ()

    @property
    def uses_base(self) -> bool:
        """Whether it hangs on the base rank."""
        return False

    def takers(self, codec: Codec, below: Card, base: int, direction: int) -> int:
        """The mask of the cards that may lie on one."""
        raise NotImplementedError


class CardSet(Relation):
    """A leaf that the card which is played decides alone."""

    __slots__ = ()


@attrs.frozen(cache_hash=True)
class OfRanks(CardSet):
    """The cards of some ranks in some suits. With none named, any will do, but never a joker."""

    ranks: tuple[Rank, ...] = ()
    suits: str = ""

    @property
    def uses_base(self) -> bool:
        return any(isinstance(rank, FromBase) for rank in self.ranks)

    def takers(self, codec: Codec, below: Card, base: int, direction: int) -> int:
        ranks = {resolve(rank, codec, base) for rank in self.ranks} or codec.ranks
        suits = sum(codec.of_suit.get(suit, 0) for suit in self.suits) if self.suits else EVERY_CARD
        return codec.of_ranks(rank for rank in ranks if rank) & suits


@attrs.frozen(cache_hash=True)
class Rankless(CardSet):
    """Some jokers or letters."""

    cards: tuple[Card, ...]

    def takers(self, codec: Codec, below: Card, base: int, direction: int) -> int:
        return codec.mask(self.cards)


@attrs.frozen(cache_hash=True)
class Beneath(Relation):
    """The card beneath is one of a set."""

    cards: Formula

    @property
    def uses_base(self) -> bool:
        return uses_base(self.cards)

    def negated(self) -> Formula:
        return Beneath(self.cards.negated())

    def takers(self, codec: Codec, below: Card, base: int, direction: int) -> int:
        return EVERY_CARD if mask_of(self.cards, codec, base) >> codec.codes[below] & 1 else 0


@attrs.frozen(cache_hash=True)
class RankStep(Relation):
    """The card is so many ranks from the one beneath, in a suit that relates so to its suit."""

    direction: Direction
    suits: Suits = Suits.ANY_SUIT
    wrap: bool = False
    lowest: Rank | None = None
    by: By = 1

    @property
    def uses_base(self) -> bool:
        return isinstance(self.lowest, FromBase)

    def order(self, codec: Codec, base: int = 0) -> list[int]:
        """The ranks from low to high."""
        start = codec.ranks.index(resolve(self.lowest or 0, codec, base) or codec.ranks[0])
        return codec.ranks[start:] + codec.ranks[:start]

    def takers(self, codec: Codec, below: Card, base: int, direction: int) -> int:
        if below.is_joker:
            return 0
        order = self.order(codec, base)
        size, start = len(order), order.index(below.rank)
        places = (start + step for step in self._steps(direction, size))
        ranks = {order[place % size] for place in places if self.wrap or 0 <= place < size}
        return codec.of_ranks(ranks) & self.suits.cards(codec, below)

    def _steps(self, settled: int, size: int) -> Sequence[int]:
        if self.direction == "same_rank":
            return [0]
        if self.direction == "any_rank":
            return range(-size, size)
        way = {"up": UPWARDS, "down": DOWNWARDS, "one_way": settled}.get(self.direction)
        distances = range(1, size) if self.by == "any" else [self.by]
        return [sign * by for sign in ([way] if way else [UPWARDS, DOWNWARDS]) for by in distances]


@attrs.frozen(cache_hash=True)
class RankCycle(Relation):
    """The card's rank comes next in a list, which then starts again."""

    ranks: tuple[int, ...]
    suits: Suits

    def takers(self, codec: Codec, below: Card, base: int, direction: int) -> int:
        steps = zip(self.ranks, self.ranks[1:] + self.ranks[:1], strict=True)
        ranks = {above for rank, above in steps if rank == below.rank}
        return codec.of_ranks(ranks) & self.suits.cards(codec, below)


@attrs.frozen(cache_hash=True)
class Total(Relation):
    """The cards' ranks add up to one of some totals. No card counts for more than ``highest``."""

    totals: tuple[int, ...]
    highest: int = KING

    def value(self, card: Card) -> int:
        """What a card counts for."""
        return min(card.rank, self.highest)

    def takers(self, codec: Codec, below: Card, base: int, direction: int) -> int:
        ranks = (r for r in codec.ranks if self.value(below) + min(r, self.highest) in self.totals)
        return codec.of_ranks(ranks) if below.rank else 0


@attrs.frozen(cache_hash=True)
class Listed(Relation):
    """A relation that a user's function has given, with the function's description."""

    masks: tuple[int, ...]
    description: str = attrs.field(eq=False, repr=False)

    def takers(self, codec: Codec, below: Card, base: int, direction: int) -> int:
        return self.masks[codec.codes[below]]


def is_relation(formula: Formula) -> bool:
    """Whether two cards and the base rank decide a formula."""
    return all(isinstance(leaf, Relation) for leaf in leaves(formula))


def is_card_set(formula: Formula) -> bool:
    """Whether one card and the base rank decide a formula."""
    return all(isinstance(leaf, CardSet) for leaf in leaves(formula))


def on_nothing(formula: Formula) -> Formula:
    """A formula as it is with no card beneath, where no relation holds but a set of cards."""
    return rewritten(formula, lambda p: NEVER if is_relation(p) and not is_card_set(p) else p)


def uses_base(formula: Formula) -> bool:
    """Whether the table of a relation may differ from one base rank to another."""
    return any(isinstance(leaf, Relation) and leaf.uses_base for leaf in leaves(formula))


def table_of(relation: Formula, codec: Codec, base: int = 0, way: int = UNSETTLED) -> CardTable:
    """Which card may lie on which, with this base rank and the direction that play has settled."""
    key = relation, base, way
    if table := codec.tables.get(key):
        return table
    if base and not uses_base(relation):
        return remember(codec.tables, key, table_of(relation, codec, 0, way))
    masks = [takers(relation, codec, card, base, way) for card in codec.cards]
    return remember(codec.tables, key, (*masks, *[0] * (256 - len(masks))))


def mask_of(cards: Formula, codec: Codec, base: int = 0) -> int:
    """The cards of a set."""
    return takers(cards, codec, codec.cards[0], base, UNSETTLED)


def takers(formula: Formula, codec: Codec, below: Card, base: int, way: int) -> int:
    """The mask of the cards that a relation lets lie on one."""
    if isinstance(formula, AllOf | AnyOf):
        masks = (takers(part, codec, below, base, way) for part in formula.parts)
        return reduce(and_, masks, EVERY_CARD) if type(formula) is AllOf else reduce(or_, masks, 0)
    if isinstance(formula, Not):
        return codec.every & ~takers(formula.leaf, codec, below, base, way)
    assert isinstance(formula, Relation), f"two cards do not decide {formula}"
    return formula.takers(codec, below, base, way)


def is_one_way(formula: Formula) -> bool:
    """Whether play settles which way a rule builds."""
    return any(step.direction == "one_way" for step in leaves_of(formula, RankStep))


def sole_rank(fill: Formula) -> Rank | None:
    """The one rank that a fill rule takes, if it names just one."""
    sets = (part for part in conjuncts(fill) if isinstance(part, OfRanks))
    return next((part.ranks[0] for part in sets if len(part.ranks) == 1), None)
