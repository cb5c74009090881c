"""Any formula as a clause that follows "if" or "while". In it, "it" is the card that is played."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import reduce

import attrs

from patience_rules.model.conditions import (
    NO_LIMIT,
    BaseIsSet,
    Code,
    Count,
    Keys,
    MatchOf,
    Ordered,
    PileTotal,
    RankAtHeight,
    Redeals,
    TallyAt,
    piles_read,
    within,
)
from patience_rules.model.custom import description_of
from patience_rules.model.formula import (
    ALWAYS,
    NEVER,
    AllOf,
    AnyOf,
    Formula,
    Not,
    conjunction,
    conjuncts,
    disjuncts,
    leaves_of,
)
from patience_rules.model.relations import (
    OfRanks,
    RankStep,
    Relation,
    Total,
    is_card_set,
    sole_rank,
)
from patience_rules.model.steps import SOURCE, TARGET
from patience_rules.text.cards import a_card, a_rank, named_shortly
from patience_rules.text.message import (
    Text,
    alternatives,
    cards_counted,
    listed,
    own,
    phrase,
    say,
    say_count,
    spans,
    times,
)
from patience_rules.text.piles import PileNames, number_of
from patience_rules.text.relations import by_own_rule, relates, totals, way_to_build


def how_built(relation: Formula, names: PileNames, settled: int = 0) -> Text:
    """A way to build, for any relation."""
    if relation == ALWAYS:
        return say("in any order")
    return way_to_build(relation, settled) or say(
        "by this rule for each card: {clause}", clause=Clauses(names).of(relation)
    )


def how_lifted(runs: Sequence[Formula], names: PileNames, settled: int = 0) -> Text:
    """How a group must be built to move. It may not mix two of the ways."""
    ways = [how_built(run, names, settled) for run in runs]
    if len(ways) > 1:
        ways = [say("{how} throughout", how=way) for way in ways]
    return listed(ways, either=True)


@attrs.frozen
class Clauses:
    """Says formulas as seen from one pile.

    Attributes:
        is_relative: Whether to name other piles by how they lie to that one.
        beneath: What a relation compares the card with.
        itself: What that pile is called.
    """

    names: PileNames
    pile: str = ""
    is_relative: bool = False
    beneath: Text = attrs.Factory(lambda: say("the card beneath"))
    itself: Text = attrs.Factory(lambda: say("this pile"))

    def of(self, formula: Formula) -> Text:
        """That a formula holds."""
        if formula in (ALWAYS, NEVER):
            return say("the game goes on") if formula == ALWAYS else say("the game has ended")
        if is_card_set(formula):
            cards, is_all_but = named_shortly(formula, self.names.rules.codec)
            template = phrase("it is not {cards}") if is_all_but else phrase("it is {cards}")
            return say(template, cards=cards)
        if isinstance(formula, AllOf | AnyOf):
            parts = self._parts(formula, self._nested)
            return alternatives(parts) if isinstance(formula, AnyOf) else listed(parts)
        if isinstance(formula, Not):
            return self._negated(formula.leaf)
        if isinstance(formula, Relation):
            return relates(formula, self.beneath, self.names.rules.codec)
        return self._positional(formula)

    def after_if(self, *formulas: Formula) -> Text:
        """That any of some formulas holds. Each way has its own "if", and so needs no brackets."""
        ways = [way for formula in formulas for way in self._ways(formula)]
        return reduce(lambda a, b: say("{first}, or if {next}", first=a, next=b), ways)

    def after_whenever(self, formula: Formula) -> Text:
        """The same, where each way has its own "whenever"."""
        ways = self._ways(formula)
        return reduce(lambda a, b: say("{first}, or whenever {next}", first=a, next=b), ways)

    def _ways(self, formula: Formula) -> list[Text]:
        has_ways = isinstance(formula, AnyOf) and not is_card_set(formula)
        return self._parts(formula, self.of) if has_ways else [self.of(formula)]

    def _parts(self, formula: Formula, said: Callable[[Formula], Text]) -> list[Text]:
        """A clause for each part of a formula. Those that differ only in their pile share one."""
        either, spans_piles = isinstance(formula, AnyOf), len(piles_read(formula)) > 1
        alike: dict[object, list[Formula]] = {}
        for part in sorted(disjuncts(formula) if either else conjuncts(formula), key=_place):
            key = _but_for_its_pile(part)
            if either and isinstance(part, Not) and isinstance(part.leaf, Ordered):
                key = Not, _but_for_its_pile(part.leaf)
            elif not (either or spans_piles) and _rank_shown(part):
                key = "shows"
            elif (
                spans_piles
                and isinstance(part, AllOf | AnyOf)
                and len(keys := piles_read(part)) == 1
            ):
                key = attrs.evolve(self, pile=keys[0], itself=say("that pile")).of(part)
            alike.setdefault(key, []).append(part)
        clauses = []
        for key, (first, *rest) in alike.items():
            if not rest:
                clauses.append(said(first))
            elif key == "shows":
                ranks = listed(map(a_rank, filter(None, map(_rank_shown, [first, *rest]))))
                clauses.append(_shows(self.piles(piles_read(first)), ranks, 1))
            elif isinstance(key, Text):
                keys = self.in_order(piles_read(conjunction([first, *rest])))
                template = phrase("(for each of {piles}, {clause})")
                if either:
                    template = phrase("(for one of {piles}, {clause})")
                clauses.append(say(template, piles=self.piles(keys), clause=key))
            elif isinstance(first, Count):
                keys = self.in_order(piles_read(conjunction([first, *rest])))
                clauses.append(self._count(first, keys, either=either))
            else:
                orders = leaves_of(conjunction([first, *rest]), Ordered)
                keys = self.in_order(order.pile for order in orders)
                clauses.append(
                    self._disordered(orders[0], keys)
                    if isinstance(first, Not)
                    else self._ordered(orders[0], keys, either=either)
                )
        return clauses

    def _negated(self, leaf: Formula) -> Text:
        if isinstance(leaf, BaseIsSet):
            return say("the base rank is not yet set")
        if isinstance(leaf, TallyAt):
            values = spans(leaf.values, either=True)
            return say("the tally “{name}” is not {values}", name=own(leaf.name), values=values)
        if leaf == Redeals(1):
            return say("you have not redealt")
        if isinstance(leaf, Redeals):
            return say("you have redealt at most {times}", times=times(leaf.least - 1))
        if isinstance(leaf, Ordered):
            return self._disordered(leaf, (leaf.pile,))
        if isinstance(leaf, PileTotal):
            piles, total = self.piles(leaf.piles), totals(leaf.total)
            return say(
                "the face-up cards in {piles} do not total {total}", piles=piles, total=total
            )
        if isinstance(leaf, Total):
            return say(
                "it does not make {total} with {other}", total=totals(leaf), other=self.beneath
            )
        if leaf == RankStep("same_rank"):
            return say("it differs in rank from {other}", other=self.beneath)
        return say("it is not true that {clause}", clause=self.of(leaf))

    def _positional(self, leaf: Formula) -> Text:
        match leaf:
            case Count():
                return self._count(leaf, leaf.piles, together=len(leaf.piles) > 1)
            case Ordered():
                return self._ordered(leaf, (leaf.pile,))
            case MatchOf():
                return attrs.evolve(self, beneath=self._card_in(leaf)).matched(leaf.relation)
            case PileTotal():
                piles, total = self.piles(leaf.piles), totals(leaf.total)
                return say("the face-up cards in {piles} total {total}", piles=piles, total=total)
            case RankAtHeight():
                return say("it has the rank that comes next, counting from the bottom of the pile")
            case Redeals():
                return say("you have redealt at least {times}", times=times(leaf.least))
            case TallyAt():
                values = spans(leaf.values, either=True)
                return say("the tally “{name}” is {values}", name=own(leaf.name), values=values)
            case Code():
                how = by_own_rule(description_of(leaf.rule) or leaf.name)
                return say("it is allowed {how}", how=how)
            case BaseIsSet():
                return say("the base rank is set")
            case _:
                return say("every card is home")

    def matched(self, relation: Formula) -> Text:
        """A match needs the other card, even by a rule that says nothing of it."""
        if not any(map(is_card_set, disjuncts(relation))):
            return self.of(relation)
        is_there = self.of(RankStep("any_rank"))
        return is_there if relation == ALWAYS else listed([self._nested(relation), is_there])

    def _nested(self, formula: Formula) -> Text:
        """A clause that stands among others."""
        inner = formula.relation if isinstance(formula, MatchOf) else formula
        parts = inner.parts if isinstance(inner, AllOf | AnyOf) else ()
        if len(set(map(_but_for_its_pile, parts))) > 1 and not is_card_set(inner):
            return say("({clause})", clause=self.of(formula))
        return self.of(formula)

    def _count(
        self, count: Count, keys: Keys, *, either: bool = False, together: bool = False
    ) -> Text:
        piles, size = self.piles(keys, either=either), 1 if either else len(keys)
        least, most = count.least, count.most
        if count.cards == ALWAYS:
            if not most:
                return say("no card in {piles} is face up", piles=piles)
            if together and least == len(self.names.rules.codec.pack):
                return say("every card lies face up in {piles}", piles=piles)
        if count.cards is not None:
            cards = a_card(count.cards, self.names.rules.codec)
            if not most:
                return say("no face-up card in {piles} is {cards}", piles=piles, cards=cards)
            if (least, most) == (1, NO_LIMIT):
                return _shows(piles, cards, size)
        if not most:
            return say_count("{piles} is empty", "{piles} are empty", size, piles=piles)
        amount = _amount(least, most)
        if count.cards == ALWAYS:
            amount = say("{amount} face up", amount=amount)
        elif count.cards is not None:
            amount = say("{amount} (counting only {cards}, face up)", amount=amount, cards=cards)
        if together:
            return say("{piles} hold {amount} in all", piles=piles, amount=amount)
        return say_count(
            "{piles} holds {amount}", "{piles} each hold {amount}", size, piles=piles, amount=amount
        )

    def _ordered(self, order: Ordered, keys: Keys, *, either: bool = False) -> Text:
        piles = self.piles(keys, either=either)
        if how := self._how_ordered(order, keys):
            return say_count(
                "{piles} is empty or holds just {run}, built {how}",
                "{piles} are each empty or hold just {run}, built {how}",
                1 if either else len(keys),
                piles=piles,
                run=_a_run(order),
                how=how,
            )
        if not order.rule:
            return say("every card in {piles} lies where it could be played", piles=piles)
        if order.rule == ALWAYS:
            return say("no card in {piles} is face down", piles=piles)
        fits = Clauses(self.names, order.pile, is_relative=True).of(order.rule)
        return say("for every card in {piles}, {clause}", piles=piles, clause=fits)

    def _disordered(self, order: Ordered, keys: Keys) -> Text:
        """That one of some piles is not in order."""
        piles, how = self.piles(keys, either=True), self._how_ordered(order, keys)
        if order.rule and not how:
            return say("it is not true that {clause}", clause=self._ordered(order, keys))
        if how:
            return say(
                "{piles} holds something other than {run}, built {how}",
                piles=piles,
                run=_a_run(order),
                how=how,
            )
        return say("some card in {piles} does not lie where it could be played", piles=piles)

    def _how_ordered(self, order: Ordered, keys: Keys) -> Text | None:
        """How the piles are built, if their order is best said as a run."""
        if order.rule or not order.cards:
            return way_to_build(order.rule) if order.rule else None
        piles = [self.names.rules.by_key.get(key) for key in keys]
        builds = {p.build if p and p.fill == ALWAYS and not p.suit else NEVER for p in piles}
        how = way_to_build(builds.pop()) if len(builds) == 1 else None
        return how or say("by the rules of the pile")

    def _card_in(self, match: MatchOf) -> Text:
        piles, rules = self.piles(match.piles, either=True), self.names.rules.by_key
        if match.card == "same place":
            return say("the card at the same height in {piles}", piles=piles)
        if match.card == "any":
            return say("some card in {piles}", piles=piles)
        are_single = all(key in rules and rules[key].capacity == 1 for key in match.piles)
        return card_at(match.card, piles, is_only=are_single)

    def in_order(self, keys: Iterable[str]) -> Keys:
        """Piles in the order declared."""
        wanted = set(keys)
        return tuple(key for key in (SOURCE, TARGET, *self.names.rules.by_key) if key in wanted)

    def piles(self, keys: Keys, *, either: bool = False) -> Text:
        """Some piles, or any one of them."""
        named = {
            self.pile: self.itself,
            SOURCE: say("the starting pile"),
            TARGET: say("the receiving pile"),
        }
        plain = tuple(key for key in keys if key in self.names.rules.by_key)
        if len(keys) > 1 and set(plain) >= set(self.names.alike.get(self.pile, ())):
            del named[self.pile]
        parts = [named[key] for key in keys if key in named]
        if plain := tuple(key for key in plain if key not in named):
            by_name = self.names.one_of if either else self.names.all_of
            near = {role: self._nearby(role, either) for role in self.names.by_role(plain)}
            by_place = [said or by_name(role) for role, said in near.items()]
            parts += by_place if any(near.values()) else [by_name(plain)]
        return listed(parts, either=either)

    def sources(self, keys: Keys) -> Text:
        """Any of some piles from which this one may be offered a card."""
        if self.is_relative and not {*keys, self.pile} >= set(self.names.alike[self.pile]):
            return self.piles(keys, either=True)
        return self.names.one_of(keys, besides=self.pile)

    def _nearby(self, keys: Keys, either: bool) -> Text | None:
        """Piles of one role, by how they lie to this one."""
        rules, here = self.names.rules, number_of(self.pile)
        if not self.is_relative or self.pile not in rules.by_key:
            return None
        role = rules.directory.find("", rules.by_key[self.pile].role)
        if keys[0] not in role:
            kind = self.names.alike[keys[0]]
            partner, piles = self.names.partner(self.pile, kind), self.names.all_of(kind)
            if keys == (partner,):
                return say("its partner among {piles}", piles=piles)
            is_rest = either and set(kind) - set(keys) == {partner} and set(keys) < set(kind)
            return say("any of {piles} but its partner", piles=piles) if is_rest else None
        if {*keys, self.pile} >= set(role) and len(role) > 2:
            return self.names.one_of(role, besides=self.pile) if either else None
        if list(keys) == role[: here - 1] and len(keys) > 2:
            return say("an earlier one") if either else say("the earlier ones")
        if list(keys) == role[here:] and len(keys) > 2:
            return say("a later one") if either else say("the later ones")
        half = len(role) // 2
        steps = [(number_of(key) - here + half) % len(role) - half for key in keys]
        return listed(map(_steps_away, sorted(steps, key=abs)), either=either)


def _rank_shown(part: Formula) -> int | None:
    """The rank that a pile must show, if that is all that a formula asks."""
    if isinstance(part, Count) and part.cards and (part.least, part.most) == (1, NO_LIMIT):
        rank = sole_rank(part.cards)
        return rank if isinstance(rank, int) and part.cards == OfRanks((rank,)) else None
    return None


def _shows(piles: Text, cards: Text, size: int) -> Text:
    return say_count(
        "{piles} shows {cards}", "{piles} each show {cards}", size, piles=piles, cards=cards
    )


def _a_run(order: Ordered) -> Text:
    return (
        say("a run of {cards}", cards=cards_counted(order.cards)) if order.cards else say("a run")
    )


def _steps_away(steps: int) -> Text:
    if steps < 0:
        return say_count("the pile before", "the pile {count} before", -steps)
    return say_count("the next pile", "the pile {count} further on", steps)


def card_at(place: int, piles: Text, *, is_only: bool = False) -> Text:
    """A card of a pile, from 0 at the bottom or -1 at the top."""
    if is_only and place in (0, -1):
        return say("the card in {piles}", piles=piles)
    if place in (0, -1):
        return (
            say("the top card of {piles}", piles=piles)
            if place
            else say("the bottom card of {piles}", piles=piles)
        )
    if place == -2:
        return say("the second card from the top of {piles}", piles=piles)
    if place < 0:
        return say("card {number} from the top of {piles}", number=-place, piles=piles)
    return say("card {number} from the bottom of {piles}", number=place + 1, piles=piles)


def _place(part: Formula) -> tuple[bool, bool, str]:
    """Where a clause comes among others.

    What "it" is comes first, before another card is named. A denial comes last, so that it cannot
    be read as reaching over the others.
    """
    return not is_card_set(part), isinstance(part, Not), _padded(part)


def _padded(part: Formula) -> str:
    """A key that puts 2 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), repr(part))


def _but_for_its_pile(part: Formula) -> object:
    """A key that is equal for leaves which say the same of different piles."""
    if isinstance(part, Count) and len(part.piles) == 1:
        return part.cards, part.least, part.most
    if isinstance(part, Ordered):
        # A rule that looks at neighbours names other piles for each.
        return part.rule and frozenset(map(_shape, within(part.rule))), part.cards
    return part


def _shape(leaf: Formula) -> object:
    return (leaf.relation, leaf.card) if isinstance(leaf, MatchOf) else leaf


def _amount(least: int, most: int) -> Text:
    if most == NO_LIMIT:
        return say("at least {cards}", cards=cards_counted(least))
    if least in (0, most):
        template = phrase("exactly {cards}") if least else phrase("at most {cards}")
        return say(template, cards=cards_counted(most))
    return say("{least} to {most} cards", least=least, most=most)


def own_rule(code: Code) -> Text:
    """A user's rule in its own words."""
    if description := description_of(code.rule):
        return own(description)
    return say("The game's own rule {name} applies, which has no description.", name=code.name)
