"""The rules of a discard pile in words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from patience_rules.cards import JACK, KING
from patience_rules.model.formula import (
    ALWAYS,
    NEVER,
    Formula,
    conjunction,
    conjuncts,
    disjuncts,
    leaves_of,
)
from patience_rules.model.relations import (
    Beneath,
    RankStep,
    Suits,
    Total,
    is_card_set,
    table_of,
    uses_base,
)
from patience_rules.model.ruleset import (
    DiscardRule,
    LineRule,
    OutrankRule,
    PairRule,
    PileRules,
    SetRule,
    in_play,
)
from patience_rules.text.cards import a_card, a_rank, each_being, rank_named
from patience_rules.text.formulas import Clauses, own_rule
from patience_rules.text.message import (
    Text,
    alternatives,
    cards_counted,
    listed,
    number,
    phrase,
    say,
)
from patience_rules.text.piles import PileNames
from patience_rules.text.relations import suit_beside, totals, way_to_build

LYING: Final = {
    "touching": phrase("the two cards must touch at a side or a corner"),
    "in line": phrase("the two cards must lie in the same row or column"),
}
# True only of two cards, since in a larger set each card need only differ from the one before.
_DIFFERENT: Final = {
    Suits.ALTERNATE_COLOURS: phrase("of different colours"),
    Suits.OTHER_SUIT: phrase("of different suits"),
}


def a_pair(match: Formula, names: PileNames) -> Text:
    """What makes a pair: ``two cards that total 13``, ``a Queen and a King``."""
    return _any_of([_pair(way, names) for way in disjuncts(match)])


def _any_of(ways: list[Text]) -> Text:
    return alternatives(ways) if ways else say("no card")


def _pair(way: Formula, names: PileNames) -> Text:
    """A set of cards speaks of only one card of a pair, and ``Beneath`` of the other."""
    codec, parts = names.rules.codec, conjuncts(way)
    one = conjunction(filter(is_card_set, parts))
    other = conjunction(part.cards for part in parts if isinstance(part, Beneath))
    ties = [part for part in parts if not (is_card_set(part) or isinstance(part, Beneath))]
    if not ties and way != ALWAYS:
        first, second = (one, other) if other == ALWAYS else (other, one)
        return listed([a_card(first, codec), a_card(second, codec)])
    alike = conjunction([*ties, both := conjunction([one, other])])
    holds_of_both = both == ALWAYS or (
        not uses_base(way)
        and table_of(way, codec) == table_of(conjunction([alike, Beneath(both)]), codec)
    )
    if holds_of_both and all(map(way_to_build, ties)):
        return _some(alike, say("two cards"), names, are_two=True)
    clause = Clauses(names, beneath=say("the other card")).of(way)
    return say("a card and another, if {clause}", clause=clause)


def a_set(rule: SetRule, names: PileNames) -> Text:
    """What makes a set: ``four cards of one rank``, ``a Jack, a Queen and a King``."""
    if isinstance(rule.match, tuple):
        return listed(map(a_rank, rule.match))
    least, most = rule.sizes[0], rule.sizes[-1]
    if most == 1:
        return a_card(rule.match, names.rules.codec)
    cards = cards_counted(least)
    if most >= len(names.rules.codec.pack):
        cards = say("{count} or more cards", count=number(least))
    elif most > least:
        cards = say("{least} to {most} cards", least=least, most=most)
    return _any_of([_some(way, cards, names) for way in disjuncts(rule.match)])


def _some(way: Formula, cards: Text, names: PileNames, *, are_two: bool = False) -> Text:
    """Cards of which each relates so to the one before."""
    parts, orders, unsaid = conjuncts(way), list[Text](), list[Formula]()
    for part in sorted(parts, key=lambda part: isinstance(part, Total)):
        if isinstance(part, Total):
            cards = say("{cards} that total {total}", cards=cards, total=totals(part))
        elif isinstance(part, RankStep) and part.direction in ("same_rank", "any_rank"):
            if part.direction == "same_rank":
                cards = say("{cards} of the same rank", cards=cards)
            if part.suits in _DIFFERENT and not are_two:
                unsaid.append(RankStep("any_rank", part.suits))
            elif part.suits is not Suits.ANY_SUIT:
                different = _DIFFERENT.get(part.suits)
                suit = say(different) if different else suit_beside(part.suits)
                cards = say("{cards} {suit}", cards=cards, suit=suit)
        elif how := way_to_build(part):
            orders.append(how)
        elif not is_card_set(part):
            unsaid.append(part)
    if orders:
        cards = say("{cards} that build {how}", cards=cards, how=listed(orders))
    if (each := conjunction(filter(is_card_set, parts))) != ALWAYS:
        cards = each_being(each, cards, names.rules.codec)
    if unsaid:
        clause = Clauses(names, beneath=say("the one before")).of(conjunction(unsaid))
        cards = say(
            "{cards} (if for each card after the first, {clause})", cards=cards, clause=clause
        )
    return cards


def side_by_side(rule: LineRule, names: PileNames) -> Text:
    """What may be discarded from a line."""
    cards, are_several = a_set(rule.cards, names), rule.cards.sizes[0] > 1
    if rule.between is None:
        return say("{cards}, side by side", cards=cards) if are_several else cards
    # With a comma, a second kind of pair would seem to be another thing to discard.
    ways = [_pair(way, names) for way in disjuncts(rule.between)]
    pair = listed(ways, either=True) if ways else say("no card")
    if are_several:
        return say("{cards}, side by side, from between {pair}", cards=cards, pair=pair)
    return say("{cards} from between {pair}", cards=cards, pair=pair)


def discard_sentences(pile: PileRules, names: PileNames) -> Iterator[Text]:
    """What a discard pile takes."""
    sources, rules = [each.key for each in in_play(names.rules, pile)], pile.discards or ()
    if any(not isinstance(rule, SetRule) or not rule.via for rule in rules):
        are_single = all(names.rules.by_key[key].capacity == 1 for key in sources)
        template = (
            phrase("The cards in {piles} are in play.")
            if are_single
            else phrase("The top cards of {piles} are in play.")
        )
        yield say(template, piles=names.all_of(sources))
    for rule in rules:
        yield from _discarding(rule, names)
    matches = [rule.match for rule in rules if isinstance(rule, PairRule | SetRule)]
    sums = [t for m in matches if isinstance(m, Formula) for t in leaves_of(m, Total)]
    if any(total.highest == KING and max(total.totals) > JACK for total in sums):
        yield say("An Ace counts 1, a Jack 11, a Queen 12 and a King 13.")


def _discarding(rule: DiscardRule, names: PileNames) -> Iterator[Text]:
    codec = names.rules.codec
    if isinstance(rule, PairRule):
        yield say(
            "Discard pairs by playing one card on the other: {pair}.",
            pair=a_pair(rule.match, names),
        )
        if rule.lying in LYING:
            yield say(LYING[rule.lying])
        if rule.alone != NEVER:
            yield say("Discard {cards} by itself.", cards=a_card(rule.alone, codec))
    elif isinstance(rule, SetRule) and rule.via:
        piles = names.all_of(rule.via)
        yield say(
            "Gather a set in {piles}, a card at a time: {set}.", piles=piles, set=a_set(rule, names)
        )
        if not isinstance(rule.match, tuple) and leaves_of(rule.match, RankStep) != [
            RankStep("same_rank")
        ]:
            yield say("Each card must fit before or after those gathered already.")
        yield say("A finished set is discarded at once.")
    elif isinstance(rule, SetRule):
        yield say("Discard {set} together from the top of a pile.", set=a_set(rule, names))
    elif isinstance(rule, LineRule):
        yield say("Discard {cards}.", cards=side_by_side(rule, names))
        if rule.cards.sizes[0] > 1:
            yield say("To do so, play the card at one end on the card at the other.")
    elif isinstance(rule, OutrankRule):
        suit, order = suit_beside(rule.higher.suits), rule.higher.order(codec)
        yield say("Discard a card if a higher one {suit} is in play.", suit=suit)
        if rule.higher.lowest:
            yield say("The highest rank is {rank}.", rank=rank_named(order[-1]))
    else:
        yield own_rule(rule)
