"""Relations in words: as a way to build, and as a clause."""

from __future__ import annotations

from typing import Final

from patience_rules.cards import KING
from patience_rules.model.codec import DIRECTION_NAMES, Codec
from patience_rules.model.formula import (
    AnyOf,
    Formula,
    disjunction,
    disjuncts,
)
from patience_rules.model.relations import (
    Beneath,
    Listed,
    RankCycle,
    RankStep,
    Suits,
    Total,
    sole_rank,
)
from patience_rules.model.ruleset import PileRules
from patience_rules.model.simplest import set_of
from patience_rules.text.cards import a_rank, named_shortly, rank_named
from patience_rules.text.message import (
    NOTHING,
    Text,
    alternatives,
    listed,
    number,
    own,
    phrase,
    say,
    say_count,
    spans,
)

_SUITS: Final = {
    Suits.ANY_SUIT: phrase("regardless of suit"),
    Suits.SAME_SUIT: phrase("in suit"),
    Suits.SAME_COLOUR: phrase("in the same colour"),
    Suits.ALTERNATE_COLOURS: phrase("in alternating colours"),
    Suits.OTHER_SUIT: phrase("in any other suit"),
}
_SUIT_BESIDE: Final = {
    Suits.SAME_SUIT: phrase("of the same suit"),
    Suits.SAME_COLOUR: phrase("of the same colour"),
    Suits.ALTERNATE_COLOURS: phrase("of the other colour"),
    Suits.OTHER_SUIT: phrase("of another suit"),
}
_SUIT_ALONE: Final = {
    Suits.ANY_SUIT: phrase("{other} is there, face up"),
    Suits.SAME_SUIT: phrase("it has the suit of {other}"),
    Suits.SAME_COLOUR: phrase("it has the colour of {other}"),
    Suits.ALTERNATE_COLOURS: phrase("it differs in colour from {other}"),
    Suits.OTHER_SUIT: phrase("it differs in suit from {other}"),
}
_WAYS: Final = {"up": phrase("up"), "down": phrase("down"), "up_or_down": phrase("up or down")}
_FROM: Final = {
    "up": phrase("it is {distance} higher than {other}{more}"),
    "down": phrase("it is {distance} lower than {other}{more}"),
    "up_or_down": phrase("it is {distance} higher or lower than {other}{more}"),
}


def suit_beside(suits: Suits) -> Text:
    """``of the same suit``."""
    return say(_SUIT_BESIDE.get(suits, phrase("of any suit")))


def totals(total: Total) -> Text:
    """``15``, ``10, 20 or 30``."""
    sums = spans(total.totals, either=True)
    if total.highest == KING:
        return sums
    return say(
        "{totals} (no card counting more than {highest})", totals=sums, highest=total.highest
    )


def _ends(step: RankStep, text: Text) -> Text:
    if step.wrap:
        return say("{how}, turning the corner", how=text)
    return (
        say("{how}, with {rank} lowest", how=text, rank=rank_named(step.lowest))
        if step.lowest
        else text
    )


def by_own_rule(description: str) -> Text:
    """A user's rule within a sentence."""
    if not description:
        return say("by the game's own rule")
    return say("by the rule “{rule}”", rule=own(description.removesuffix(".")))


def _once_through(cycle: RankCycle) -> Text:
    """``in suit in the order 6, 4, 2``."""
    order = tuple(map(rank_named, cycle.ranks))
    return say("{suits} in the order {ranks}", suits=say(_SUITS[cycle.suits]), ranks=order)


def way_to_build(relation: Formula, settled: int = 0) -> Text | None:
    """``down in alternating colours``; None if only a clause can say it."""
    if isinstance(relation, AnyOf) and relation.parts:
        ways = [way_to_build(part, settled) for part in relation.parts]
        return alternatives(filter(None, ways)) if all(ways) else None
    if isinstance(relation, Total):
        return say("so that each card makes {total} with the one beneath", total=totals(relation))
    if isinstance(relation, RankCycle):
        return say("{how}, and round again", how=_once_through(relation))
    if isinstance(relation, Listed):
        return by_own_rule(relation.description)
    if not isinstance(relation, RankStep):
        return None
    suits, direction = say(_SUITS[relation.suits]), relation.direction
    if direction == "any_rank":
        return say("{suits}, whatever the rank", suits=suits)
    if direction == "same_rank":
        by_rank = say("by equal rank")
        return (
            by_rank
            if relation.suits is Suits.ANY_SUIT
            else say("{way} {suits}", way=by_rank, suits=suits)
        )
    name = DIRECTION_NAMES.get(settled, "up_or_down") if direction == "one_way" else direction
    way = say(_WAYS[name])
    if relation.by == "any":
        way = say("{way} by any number of ranks", way=way)
    elif relation.by > 1:
        way = say("{way} by {count} ranks", way=way, count=number(relation.by))
    return _ends(relation, say("{way} {suits}", way=way, suits=suits))


def way_to_build_on(pile: PileRules, relation: Formula, settled: int = 0) -> Text | None:
    """The same for one pile, which may be full before a list of ranks can go round."""
    if isinstance(relation, RankCycle) and pile.home:
        is_from_the_start = sole_rank(pile.fill) == relation.ranks[0]
        if is_from_the_start and pile.capacity <= len(relation.ranks):
            return _once_through(relation)
    return way_to_build(relation, settled)


def without_jokers(rule: Formula, codec: Codec) -> Formula:
    """A rule as it is for the other cards, if jokers are wild in it."""
    jokers = set_of(codec.mask(card for card in codec.cards if card.is_joker), codec)
    wild = {jokers, Beneath(jokers)}
    return disjunction(set(disjuncts(rule)) - wild) if wild < set(disjuncts(rule)) else rule


def relates(leaf: Formula, other: Text, codec: Codec) -> Text:
    """That "it", the card that is played, relates so to another."""
    if isinstance(leaf, Beneath):
        cards, is_all_but = named_shortly(leaf.cards, codec)
        template = phrase("{other} is not {cards}") if is_all_but else phrase("{other} is {cards}")
        return say(template, other=other, cards=cards)
    if isinstance(leaf, Total):
        return say("it makes {total} with {other}", total=totals(leaf), other=other)
    if isinstance(leaf, Listed):
        return say("it goes with {other} {how}", other=other, how=way_to_build(leaf))
    if isinstance(leaf, RankCycle) and len(leaf.ranks) == 2:
        cards, suits = listed(map(a_rank, leaf.ranks)), suit_beside(leaf.suits)
        return say("it and {other} are {cards} {suit}", other=other, cards=cards, suit=suits)
    if not isinstance(leaf, RankStep):
        return say("it follows {other} {how}", other=other, how=way_to_build(leaf))
    if leaf.direction == "any_rank":
        return say(_SUIT_ALONE[leaf.suits], other=other)
    suit = suit_beside(leaf.suits) if leaf.suits in _SUIT_BESIDE else None
    if leaf.direction == "same_rank":
        if suit:
            return say("it has the rank of {other} and is {suit}", other=other, suit=suit)
        return say("it has the rank of {other}", other=other)
    more = say(" and {suit}", suit=suit) if suit else NOTHING
    distance = say("any number of ranks")
    if isinstance(leaf.by, int):
        distance = say_count("one rank", "{count} ranks", leaf.by)
    template = _FROM.get(leaf.direction, _FROM["up_or_down"])
    return _ends(leaf, say(template, distance=distance, other=other, more=more))
