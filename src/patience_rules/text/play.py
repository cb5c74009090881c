"""The rules of each pile in words. What is the same for several piles is said once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import NamedTuple, TypeAlias

import attrs

from patience_rules.cards import ACE
from patience_rules.model.conditions import (
    Code,
    Keys,
    RankAtHeight,
    Spells,
    fixed_part,
    is_empty,
    piles_read,
)
from patience_rules.model.custom import WordRule
from patience_rules.model.formula import (
    ALWAYS,
    NEVER,
    Formula,
    Not,
    conjunction,
    conjuncts,
    disjunction,
    leaves_of,
)
from patience_rules.model.names import CELLS, LOCK, STOCK, TABLEAU, WASTE, WILDS
from patience_rules.model.relations import OfRanks, RankStep, Suits, is_card_set, sole_rank
from patience_rules.model.ruleset import PileRules, SetRule, dealt_to
from patience_rules.model.simplest import simplest
from patience_rules.text.cards import a_card, is_exception, rank_named
from patience_rules.text.formulas import Clauses, how_built, how_lifted, own_rule
from patience_rules.text.layout import TrialDeal
from patience_rules.text.message import Text, cards_counted, number, phrase, say, say_count
from patience_rules.text.piles import PileNames
from patience_rules.text.refusals import barred
from patience_rules.text.relations import way_to_build, way_to_build_on, without_jokers


class _Subject(NamedTuple):
    """The piles that a sentence is about, and the one whose rules stand for theirs."""

    keys: Keys
    pile: PileRules
    clauses: Clauses
    opening: TrialDeal

    @property
    def names(self) -> PileNames:
        return self.clauses.names

    @property
    def all(self) -> Text:
        return self.names.all_of(self.keys)

    @property
    def one(self) -> Text:
        return self.names.one_of(self.keys)

    @property
    def each(self) -> Text:
        return self.names.one_of(self.keys, each=True)

    @property
    def space(self) -> Text:
        return self.names.space_in(self.keys)

    def condition(self, formula: Formula) -> Text:
        """A condition, in a sentence that has just spoken of one of the piles."""
        return attrs.evolve(self.clauses, itself=say("that pile")).of(formula)

    def givers(self, keys: Keys) -> Keys:
        """Those of some piles that can ever give a card to another."""
        rules = self.names.rules
        piles = (rules.by_key[key] for key in keys if (key,) != self.names.alike[self.pile.key])
        able = tuple(p.key for p in piles if p.gives and (p.role != WILDS or rules.deck.wilds))
        return () if able == (self.pile.key,) else able

    @property
    def builders(self) -> Keys:
        builds = self.pile.build != NEVER and self.pile.capacity > 1
        return self.givers(self.pile.feeds) if builds else ()

    @property
    def fillers(self) -> Keys:
        return self.givers(self.pile.fills) if self.pile.fill != NEVER else ()


_Aspect: TypeAlias = Callable[[_Subject], Iterable[Text]]


def pile_sentences(keys: Keys, names: PileNames, opening: TrialDeal) -> Iterator[Text]:
    """The rules of the piles of one kind."""
    for aspect in (_building, _filling, _sources, _lifting, _waiting, _supply):
        by_name, by_place = (
            _grouped(aspect, keys, names, opening, is_relative=r) for r in (False, True)
        )
        is_relative = len(by_place) < len(by_name)
        for alike in by_place if is_relative else by_name:
            pile = names.rules.by_key[alike[-1]]
            yield from aspect(_Subject(alike, pile, Clauses(names, pile.key, is_relative), opening))
    first = names.rules.by_key[keys[0]]
    if len(keys) > 2 and {keys[-1]} == set(piles_read(first.fill)) - set(keys[:2]):
        yield say(
            "For this, {piles} form a ring: the first follows the last.", piles=names.all_of(keys)
        )


def _grouped(
    aspect: _Aspect, keys: Keys, names: PileNames, opening: TrialDeal, *, is_relative: bool
) -> list[Keys]:
    """The piles of which the same is said."""
    found: dict[tuple[Text, ...], list[str]] = {}
    for key in keys:
        subject = _Subject(keys, names.rules.by_key[key], Clauses(names, key, is_relative), opening)
        found.setdefault(tuple(aspect(subject)), []).append(key)
    return [tuple(alike) for alike in found.values()]


def _provisos(
    rule: Formula, clauses: Clauses, *, onto: Text | None = None, space: Text | None = None
) -> Iterator[Text]:
    """What the sentence before has not said of a rule; or all of it, if the pile is named."""
    parts = [part for part in conjuncts(rule) if not isinstance(part, Code | Spells | RankAtHeight)]
    negated = [part.leaf for part in parts if isinstance(part, Not) and not is_card_set(part)]
    wanted = [part for part in parts if not isinstance(part, Not) or is_card_set(part)]
    if wanted:
        clause = clauses.after_if(conjunction(wanted))
        if space:
            yield say("A card may fill {space} only if {clause}.", space=space, clause=clause)
        elif onto:
            yield say("A card may go on {pile} only if {clause}.", pile=onto, clause=clause)
        else:
            yield say("A card may go there only if {clause}.", clause=clause)
    elif space:
        yield say("You may fill {space}.", space=space)
    elif onto:
        yield say("You may build on {piles}.", piles=onto)
    if negated:
        yield say("A card may not go there if {clause}.", clause=clauses.after_if(*negated))
    yield from (own_rule(part) for part in conjuncts(rule) if isinstance(part, Code))


def _building(it: _Subject) -> Iterator[Text]:
    pile, codec = it.pile, it.names.rules.codec
    if pile.takes == "complete runs":
        yield from _complete_runs(it) if it.fillers else ()
    elif not it.builders:
        if not pile.home and pile.capacity > 1 and it.fillers:
            yield say("There is no building on {piles}.", piles=it.all)
    elif spells := leaves_of(pile.build, Spells):
        yield from _spelling(spells[0].speller, it)
    else:
        rule = without_jokers(pile.build, codec)
        way, *rest = sorted(conjuncts(rule), key=lambda part: not way_to_build(part)) or [ALWAYS]
        if how := way_to_build_on(pile, way):
            yield _build(it, how)
            yield from _provisos(conjunction(rest), it.clauses)
        elif rule == ALWAYS:
            yield say("Any card may go on {pile}.", pile=it.one)
        elif all(isinstance(part, Code) for part in conjuncts(rule)):
            yield say("Build {piles} by this rule.", piles=it.all)
            yield from _provisos(rule, it.clauses)
        else:
            yield from _provisos(rule, it.clauses, onto=it.one)
        if rule != pile.build:
            yield say("A joker may go on any card, and any card on a joker.")
        if pile.direction:
            yield say("The first card built settles the direction for the whole game.")
    is_dealt = pile.key in dealt_to(it.names.rules) and (pile.capacity > 1 or pile.role == WASTE)
    if (it.builders or is_dealt) and pile.takes != "complete runs":
        yield from _capacity(it)


def _capacity(it: _Subject) -> Iterator[Text]:
    """How many cards a pile holds, unless that goes without saying."""
    pile, step, codec = it.pile, it.pile.build, it.names.rules.codec
    is_in_order = isinstance(step, RankStep) and step.direction in ("up", "down", "one_way")
    is_in_suit = RankStep("any_rank", Suits.SAME_SUIT) in conjuncts(step)
    # A reader takes such a foundation to hold each rank once.
    is_for_a_suit = pile.home and (is_in_order or is_in_suit)
    if pile.capacity >= len(codec.pack):
        if is_for_a_suit and (is_in_suit or (isinstance(step, RankStep) and step.wrap)):
            yield say("There is no limit to the cards on {pile}.", pile=it.one)
    elif not (_last_rank(it) or (is_for_a_suit and pile.capacity == len(codec.ranks))):
        yield say_count(
            "{piles} holds at most {cards}.",
            "{piles} each hold at most {cards}.",
            len(it.keys),
            piles=it.all,
            cards=cards_counted(pile.capacity),
        )


def _last_rank(it: _Subject) -> int | None:
    """The rank at which a foundation that starts on a fixed rank is complete."""
    step, first, codec = it.pile.build, sole_rank(it.pile.fill), it.names.rules.codec
    if not (it.pile.home and isinstance(first, int) and isinstance(step, RankStep)):
        return None
    if (
        step.direction not in ("up", "down")
        or step.by == "any"
        or it.pile.fill != OfRanks((first,))
    ):
        return None
    order, stride = step.order(codec), step.by if step.direction == "up" else -step.by
    end = order.index(first) + stride * (it.pile.capacity - 1)
    if it.pile.capacity > len(order) or not (step.wrap or 0 <= end < len(order)):
        return None
    return order[end % len(order)]


def _build(it: _Subject, how: Text) -> Text:
    if last := _last_rank(it):
        first = rank_named(sole_rank(it.pile.fill) or ACE)
        return say(
            "build {piles} {how}, from {first} to {last}",
            piles=it.all,
            how=how,
            first=first,
            last=rank_named(last),
        )
    return say("build {piles} {how}", piles=it.all, how=how)


def _complete_runs(it: _Subject) -> Iterator[Text]:
    pile = it.pile
    how = how_built(pile.build, it.names)
    run = say("a complete run of {cards}, built {how}", cards=cards_counted(pile.capacity), how=how)
    if pile.collects:
        yield say("{run}, goes by itself to {space}.", run=run, space=it.space)
    else:
        yield say("{run}, may go as a whole to {space}.", run=run, space=it.space)


def _spelling(speller: WordRule, it: _Subject) -> Iterator[Text]:
    yield say(
        "Build words on {piles}: after each move, the face-up letters must be the start of a "
        "word of "
        "{count} or more letters, which the player calls.",
        piles=it.all,
        count=number(speller.shortest),
    )
    if it.fillers:
        yield say("One card needs no word to fill a space.")
    if speller.honour:
        yield say("The players judge what is a word.")
    elif speller.bundled:
        yield say("The words are English, without proper nouns, abbreviations or hyphens.")
        if speller.bundled != "english":
            yield say("Coarse words are not allowed.")
    else:
        yield say("The words are those of the game's own list of {count}.", count=speller.size)
    rest = conjunction(part for part in conjuncts(it.pile.build) if not isinstance(part, Spells))
    if rest != ALWAYS:
        yield from _provisos(rest, it.clauses, onto=it.one)


def _filling(it: _Subject) -> Iterator[Text]:
    pile, rules = it.pile, it.names.rules
    if not it.fillers:
        # A foundation is never empty if the deal starts it, and a step of play may start one.
        is_started = pile.home and (it.opening.piles[pile.key] or any(rules.play_steps()))
        if it.builders and not (is_started or pile.refill):
            yield say("{space} stays empty.", space=it.space)
        return
    fill = pile.fill
    if pile.suit and not share_suits(pile, it.names):
        fill = simplest(conjunction([fill, OfRanks(suits=pile.suit)]), rules.codec)
    elif _start_is_said(it):
        return
    sets = (rule for each in rules.piles for rule in each.discards or ())
    if fill == ALWAYS and any(isinstance(r, SetRule) and pile.key in r.via for r in sets):
        return  # The rule of the set has said what it takes.
    if pile.home and fill == ALWAYS and it.opening.piles[pile.key] and not pile.gives:
        return
    cards = conjunction(part for part in conjuncts(fill) if is_card_set(part))
    rest = conjunction(part for part in conjuncts(fill) if not is_card_set(part))
    if cards == ALWAYS and rest != ALWAYS:
        yield from _provisos(rest, it.clauses, space=it.space)
    else:
        yield _first_card(cards, it)
        yield from _provisos(rest, it.clauses)
    if pile.sets_base is not None and not it.opening.sets_base:
        yield say("The first such card may be of any rank, and sets the base rank.")


def _start_is_said(it: _Subject) -> bool:
    """Whether the sentence on building has told what starts the pile."""
    if it.pile.takes == "complete runs":
        return _starts_any_run(it)
    return bool(it.builders and _last_rank(it))


def share_suits(pile: PileRules, names: PileNames) -> bool:
    """Whether it is one of some foundations that have a like number for each suit."""
    rules = names.rules
    suits = Counter(filter(None, (rules.by_key[key].suit for key in names.alike[pile.key])))
    is_every = suits.keys() == rules.codec.of_suit.keys() - {None}
    return pile.home and is_every and len(set(suits.values())) == 1


def _first_card(cards: Formula, it: _Subject) -> Text:
    pile, codec = it.pile, it.names.rules.codec
    card = a_card(cards, codec)
    if pile.home:
        return say("start {piles} with {cards}", piles=it.all, cards=card)
    if pile.role == CELLS and pile.capacity == 1:
        if cards == ALWAYS:
            return say("{pile} holds any one card", pile=it.each)
        return say("{pile} holds one card: {cards}", pile=it.each, cards=card)
    if is_exception(cards, codec):
        return say("{cards} may fill {space}", cards=card, space=it.space)
    return say("only {cards} may fill {space}", cards=card, space=it.space)


def _starts_any_run(it: _Subject) -> bool:
    """Whether a complete run can only start as the fill rule asks."""
    step, ranks = it.pile.build, it.names.rules.codec.ranks
    if it.pile.fill == ALWAYS:
        return True
    is_whole = isinstance(step, RankStep) and not step.wrap and it.pile.capacity == len(ranks)
    return is_whole and sole_rank(it.pile.fill) in (ranks[0], ranks[-1])


def _sources(it: _Subject) -> Iterator[Text]:
    pile, names = it.pile, it.names
    every = it.givers(
        tuple(p.key for p in names.rules.piles if p.role != LOCK and (p.role != STOCK or p.turn_up))
    )
    usual = {key for key in every if not (pile.home and names.rules.by_key[key].home)} | {pile.key}
    for keys, subject in [(it.builders, it.each), (it.fillers, it.space)]:
        if not keys or {*keys, pile.key} == usual:
            continue
        if {*keys, pile.key} > usual:
            unusual = tuple(key for key in keys if key not in usual)
            more = it.clauses.piles(unusual, either=True)
            if {*unusual, pile.key} >= set(names.alike[pile.key]):
                more = names.one_of((*unusual, pile.key), besides=pile.key)
            yield say("{pile} may also take a card from {sources}.", pile=subject, sources=more)
        else:
            sources = it.clauses.sources(keys)
            yield say("{pile} takes cards only from {sources}.", pile=subject, sources=sources)
        usual = {*keys, pile.key}  # What is said of a pile is taken to hold for a space too.
    offered = [names.rules.by_key[key] for key in (*it.builders, *it.fillers)]
    if pile.capacity > 1 and any(source.pick_up.runs for source in offered):
        if pile.takes == "single cards" and not pile.home:
            yield say("{pile} takes one card at a time.", pile=it.each)
        elif pile.takes == "groups" and pile.home:
            yield say(
                "{pile} may take several cards at once, if they are in its order.", pile=it.each
            )
    yield from (barred(bar, it.each, it.clauses) for bar in pile.bars if bar.piles != (pile.key,))


def _lifting(it: _Subject) -> Iterator[Text]:
    pile, lifting = it.pile, it.pile.pick_up
    if pile.home and pile.gives:
        yield say("A card may be taken back from {pile}.", pile=it.one)
    if not (pile.home or pile.gives):
        yield say("No card may be played from {pile}.", pile=it.one)
    if lifting.code:
        yield say("Cards may leave {pile} by this rule.", pile=it.one)
        yield own_rule(lifting.code)
    elif lifting.whole:
        yield say("Move the top card of {pile}, or all its face-up cards together.", pile=it.one)
    elif lifting.runs == (ALWAYS,):
        yield say(
            "Any face-up card of {pile} may move with all the cards on it, in order or not.",
            pile=it.one,
        )
    elif lifting.runs == (fixed_part(pile.build),) and it.builders:
        yield say("A run on {pile}, or any top part of one, may move as a whole.", pile=it.one)
    elif lifting.runs:
        ways = how_lifted(lifting.runs, it.names)
        yield say(
            "Cards on {pile} move together only if they are all built {how}.", pile=it.one, how=ways
        )
    elif pile.role == TABLEAU and it.builders and pile.gives:
        yield say("Move one card at a time.")
        cells = [other for other in it.names.rules.piles if other.role == CELLS]
        if pile.key in pile.feeds and any(c.fill == ALWAYS and pile.key in c.fills for c in cells):
            yield say("A run can be moved card by card, by way of the cells and any spaces.")
    if lifting.by_free_space:
        yield say(
            "A run may be one card longer than there are empty cells, doubled for each other "
            "empty column."
        )
    if pile.exchanges:
        partners = it.names.all_of(p.key for p in it.names.rules.piles if p.exchanges)
        yield say(
            "Two lone cards in {piles} may change places if each could start the other's pile.",
            piles=partners,
        )


def _waiting(it: _Subject) -> Iterator[Text]:
    pile = it.pile
    if pile.locked_until != ALWAYS:
        yield say(
            "A card may leave {pile} only while {clause}.",
            pile=it.one,
            clause=it.condition(pile.locked_until),
        )
    if pile.closed_until != ALWAYS:
        yield say(
            "{pile} takes a card only while {clause}.",
            pile=it.each,
            clause=it.condition(pile.closed_until),
        )
    if pile.turn_up is not True and not pile.home:
        template = phrase("A face-down card on top of {pile} stays face down.")
        if pile.turn_up:
            template = phrase(
                "A face-down card on top of {pile} stays face down until it is the last."
            )
        yield say(template, pile=it.one)


def _supply(it: _Subject) -> Iterator[Text]:
    pile, refill = it.pile, it.pile.refill
    refills_first = refill and refill.when is not None
    if pile.closes_up and not refills_first:
        yield say("After each move, close up the gaps in {piles} towards the first.", piles=it.all)
    if refill:
        source = _suppliers(refill.suppliers, it)
        values = {"space": it.space, "cards": cards_counted(refill.count), "source": source}
        has_cards = disjunction(is_empty(key).negated() for key in refill.suppliers)
        if refill.when is None or refill.when in (ALWAYS, has_cards):
            yield say("Refill {space} at once with {cards} from {source}.", **values)
        else:
            yield say(
                "While {clause}, refill {space} at once with {cards} from {source}.",
                **values,
                clause=it.clauses.of(refill.when),
            )
    if pile.closes_up and refills_first:
        yield say("Close up any gaps that are left in {piles}, towards the first.", piles=it.all)
    if pile.dealt_if != ALWAYS:
        yield say(
            "Deal to {pile} only if {clause}.", pile=it.one, clause=it.condition(pile.dealt_if)
        )


def _suppliers(keys: Keys, it: _Subject) -> Text:
    """The piles that refill a space, in the order in which they are asked."""
    if len(keys) <= 3:
        each = [it.clauses.piles((key,)) for key in keys]
        return reduce(lambda a, b: say("{first}, or else {next}", first=a, next=b), each)
    row = it.names.alike[keys[0]]
    if it.clauses.is_relative and keys[0] == it.names.partner(it.pile.key, row):
        steps = {key: place - row.index(keys[0]) for place, key in enumerate(row)}
        if list(keys) == sorted(row, key=lambda key: (abs(steps[key]), -steps[key])):
            return say(
                "its partner among {piles}, or else the nearest that has any (the later of two)",
                piles=it.names.all_of(row),
            )
    return say("the first of {piles} that has any", piles=it.names.all_of(keys, in_order=True))
