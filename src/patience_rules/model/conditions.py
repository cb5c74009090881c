"""The leaves that hang on the position: conditions, and cards that match another pile's.

Piles are named by their keys, as one player sees them. No leaf may look at a face-down card.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Final, Literal, TypeAlias

import attrs

from patience_rules.cards import MOST_CARDS
from patience_rules.model.comparison import sameness
from patience_rules.model.custom import Sight, WordRule
from patience_rules.model.formula import ALWAYS, NEVER, Formula, disjunction, leaves, relaxed
from patience_rules.model.relations import CardSet, Relation, Total, is_relation

NO_LIMIT: Final = 2 * MOST_CARDS

Keys: TypeAlias = tuple[str, ...]
# A card of a pile: counted from 0 at the bottom or -1 at the top; the one at the height that the
# card played would have; or any that is face up.
WhichCard: TypeAlias = int | Literal["same place", "any"]


class Condition(Formula):
    """A leaf that the position decides, whichever card is played."""

    __slots__ = ()


@attrs.frozen(cache_hash=True)
class Count(Condition):
    """Some piles hold so many cards in all. With ``cards``, only face-up ones of that set count."""

    piles: Keys
    cards: Formula | None
    least: int
    most: int

    def between(self, least: int, most: int) -> Formula:
        """The same count, with other bounds."""
        if least > most:
            return NEVER
        return Count(self.piles, self.cards, least, most) if least or most < NO_LIMIT else ALWAYS

    def negated(self) -> Formula:
        return disjunction([self.between(0, self.least - 1), self.between(self.most + 1, NO_LIMIT)])

    def narrowed(self, other: Formula) -> Formula | None:
        if isinstance(other, Count) and (self.piles, self.cards) == (other.piles, other.cards):
            return self.between(max(self.least, other.least), min(self.most, other.most))
        return None


def is_empty(pile: str) -> Count:
    """The condition that a pile is empty."""
    return Count((pile,), None, 0, 0)


@attrs.frozen(cache_hash=True)
class PileTotal(Condition):
    """The face-up cards of some piles add up to a total."""

    piles: Keys
    total: Total


@attrs.frozen(cache_hash=True)
class Ordered(Condition):
    """A pile is empty, or face up and in order: by a rule, or else by its own fill and build."""

    pile: str
    rule: Formula | None
    cards: int | None


@attrs.frozen(cache_hash=True)
class BaseIsSet(Condition):
    """The base rank is known."""


@attrs.frozen(cache_hash=True)
class Redeals(Condition):
    """The player has made at least so many redeals."""

    least: int


@attrs.frozen(cache_hash=True)
class TallyAt(Condition):
    """A tally stands at one of some numbers."""

    name: str
    values: tuple[int, ...]


@attrs.frozen(cache_hash=True)
class AllHome(Condition):
    """No card but a wild is left in play."""


@attrs.frozen(cache_hash=True)
class MatchOf(Formula):
    """The card that is played relates so to a face-up card of at least one of some piles."""

    relation: Formula
    piles: Keys
    card: WhichCard


@attrs.frozen(cache_hash=True)
class RankAtHeight(Formula):
    """The height of the pile says which of these ranks it takes."""

    ranks: tuple[int, ...]


@attrs.frozen(repr=False)
class Code(Formula):
    """A user's function or object.

    Attributes:
        method: The object's method to call.
        sight: All that it looks at, if it has said.
    """

    rule: Any = attrs.field(eq=sameness, hash=False)
    method: str
    sight: Sight | None = None

    @property
    def function(self) -> Any:
        """What to call."""
        is_plain = self.method == "__call__"  # A function's own __call__ hides its signature.
        return self.rule if is_plain else getattr(self.rule, self.method, self.rule)

    @property
    def name(self) -> str:
        """The name of the function, or of the object's class."""
        return str(getattr(self.rule, "__name__", type(self.rule).__name__))

    def __repr__(self) -> str:
        return f"~{self.name}.{self.method}"  # It sorts last, so the dearest test is made last.


class CodeCondition(Code, Condition):
    """A user's function of the board."""

    __slots__ = ()


@attrs.frozen(repr=False)
class Spells(Formula):
    """The pile's face-up letters must be the start of a word."""

    speller: WordRule = attrs.field(hash=False)

    def __repr__(self) -> str:
        return "~spelling"


def within(formula: Formula) -> Iterator[Formula]:
    """Each leaf of a formula, and the leaves of the formulas that those hold."""
    for leaf in leaves(formula):
        yield leaf
        for name in ("cards", "rule", "relation"):
            if isinstance(inner := getattr(leaf, name, None), Formula):
                yield from within(inner)


def piles_read(formula: Formula) -> Keys:
    """The piles that a formula names."""
    found: list[str] = []
    for leaf in within(formula):
        if isinstance(leaf, Ordered):
            found.append(leaf.pile)
        elif isinstance(leaf, Count | PileTotal | MatchOf):
            found += leaf.piles
        elif isinstance(leaf, Code) and leaf.sight:
            found += [*leaf.sight.piles, *(key for _, keys in leaf.sight.spaces for key in keys)]
    return tuple(dict.fromkeys(found))


def speaks_of_base(formula: Formula) -> bool:
    """Whether a formula hangs on the base rank."""
    return any(
        isinstance(leaf, BaseIsSet)
        or (isinstance(leaf, Relation) and leaf.uses_base)
        or (isinstance(leaf, Code) and bool(leaf.sight and leaf.sight.base))
        for leaf in within(formula)
    )


def fixed_part(formula: Formula) -> Formula:
    """The most that a rule may allow, as far as two cards and the base rank tell."""
    if is_relation(formula):
        return formula
    return relaxed(formula, lambda leaf: isinstance(leaf, Relation))


def for_a_space(formula: Formula) -> Formula:
    """What a rule asks of a card that has none beneath it."""
    return relaxed(
        formula, lambda leaf: isinstance(leaf, CardSet) or not isinstance(leaf, Relation)
    )
