"""Barring some of the moves from one pile to another."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, TypeAlias, get_args

import attrs

from patience_rules.errors import DefinitionError, Refusal, quote, suggest
from patience_rules.keywords import word
from patience_rules.primitives.actions import Between, Fault
from patience_rules.primitives.codec import Position
from patience_rules.primitives.guards import Guard, Stage
from patience_rules.primitives.phrases import one_of, sentence
from patience_rules.primitives.site import Site
from patience_rules.primitives.variables import Variables
from patience_rules.rules.conditional.conditions import Condition, check_condition
from patience_rules.rules.fields import pile_names
from patience_rules.rules.passage import Passage
from patience_rules.rules.word import Call, Fact, Sampler, Word, call

Which: TypeAlias = Literal["all", "groups", "parts"]


@attrs.frozen(repr=False)
class CardsFrom(Word):
    """Moves that a pile refuses. Made by :func:`cards_from`."""

    name = "cards_from"
    options = ("refuses",)

    piles: tuple[str, ...] = attrs.field(converter=pile_names)
    until: Condition | None
    which: Which

    def __attrs_post_init__(self) -> None:
        if self.which not in get_args(Which):
            raise DefinitionError(f"which: {suggest(self.which, get_args(Which))}")
        if self.until is not None:
            check_condition("until", self.until)
        elif self.which == "all":
            raise DefinitionError(
                "cards_from(): give until=, or else leave those piles out of accepts_from="
            )

    def compile(self, site: Site) -> None:
        site.add(BarredRoute(self, site))

    def barred(self, site: Site) -> str:
        """What it bars, in words: ``no card from the waste``."""
        sources = one_of(site.side, site.find(self.piles), site.group)
        return {
            "all": f"no card from {sources}",
            "groups": f"only one card at a time from {sources}",
            "parts": f"cards from {sources} only if none is left behind",
        }[self.which]

    def prose(self, passage: Passage) -> Iterator[str]:
        unless = f", unless {self.until.clause(passage)}" if self.until else ""
        yield sentence(f"{passage.one} takes {self.barred(passage)}{unless}")

    def facts(self, site: Site) -> Iterator[Fact]:
        until = [self.until.saved(site)] if self.until else []
        yield Fact("refuses", (self.which, frozenset(site.find(self.piles)), *until))

    def call(self) -> Call:
        which = None if self.which == "all" else self.which
        return call(self.name, *self.piles, until=self.until, which=which)

    @classmethod
    def sample(cls, sampler: Sampler, option: str) -> Mapping[str, object]:
        which: Which = sampler.pick("all", "all", "groups", "parts")
        until = sampler.word("closed_until") if which == "all" or sampler.random() < 0.5 else None
        return {option: cards_from(*sampler.places(), until=until, which=which)}


class BarredRoute(Guard):
    """Refuses moves from some piles while a gate is shut."""

    def __init__(self, rule: CardsFrom, site: Site) -> None:
        self._rule, self._site = rule, site
        self._sources = frozenset(site.indices(rule.piles))
        self._gate = rule.until.gate(site) if rule.until else None
        self.reads = None if self._gate else ()
        self.stage = Stage.ARRIVE if rule.which == "groups" else Stage.LAST

    def judges(self, count: int) -> bool:
        return count > 1 or self._rule.which != "groups"

    def fault(self, move: Between, position: Position, variables: Variables) -> Fault:
        source = move.source.index
        if source not in self._sources:
            return None
        if self._rule.which == "parts" and len(position[source]) == move.count:
            return None
        return None if self._gate and self._gate.is_open(position, variables) else self._refusal

    def _refusal(self, move: Between, position: Position, variables: Variables) -> Refusal:
        until = f" until {self._gate.until()}" if self._gate else ""
        reason = f"{move.target.title} takes {self._rule.barred(self._site)}{until}"
        if self._rule.which == "all":
            return Refusal("closed", reason)
        return Refusal(
            "one-at-a-time" if self._rule.which == "groups" else "cannot-pick-up", reason
        )


@attrs.frozen(repr=False)
class Refusing(Word):
    """What ``refuses=`` stands for: each of its words in turn."""

    name = "refuses"

    words: tuple[CardsFrom, ...]

    def compile(self, site: Site) -> None:
        for each in self.words:
            each.compile(site)

    def prose(self, passage: Passage) -> Iterator[str]:
        return (line for each in self.words for line in each.prose(passage))

    def facts(self, site: Site) -> Iterator[Fact]:
        return (fact for each in self.words for fact in each.facts(site))


def as_tuple(value: CardsFrom | Iterable[CardsFrom]) -> tuple[CardsFrom, ...]:
    """The converter of ``refuses=``, which takes one word or several."""
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)


def refusing(words: tuple[CardsFrom, ...]) -> Refusing | None:
    """The word that ``refuses=`` comes to."""
    for each in words:
        if not isinstance(each, CardsFrom):
            raise DefinitionError(f"refuses: use cards_from(), not {quote(each)}")
    return Refusing(words) if words else None


@word
def cards_from(*piles: str, until: Condition | None = None, which: Which = "all") -> CardsFrom:
    """Cards from these piles, which a pile ``refuses=`` although its other rules allow them.

    Args:
        piles: Where the cards come from.
        until: They are allowed while this condition holds.
        which: ``"groups"`` bars only several cards at once, and ``"parts"`` only a move that
            leaves cards behind in its pile.

    Example:
        >>> from patience_rules import RESERVE, WASTE, all_empty
        >>> cards_from(WASTE, until=all_empty(RESERVE))
        cards_from('waste', until=all_empty('reserve'))
    """
    return CardsFrom(piles, until, which)
