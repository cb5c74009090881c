"""Refusing a ruleset whose parts do not fit together. Each error names the option to change."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from patience_rules.errors import DefinitionError
from patience_rules.model.conditions import (
    AllHome,
    Code,
    Count,
    Keys,
    MatchOf,
    Ordered,
    Redeals,
    Spells,
    TallyAt,
    is_empty,
    piles_read,
    within,
)
from patience_rules.model.formula import ALWAYS, NEVER, conjuncts, leaves_of
from patience_rules.model.names import FOUNDATIONS, LOCK, STOCK
from patience_rules.model.relations import RankStep, is_card_set, is_one_way, is_relation
from patience_rules.model.ruleset import (
    Contest,
    LineRule,
    PairRule,
    PileRules,
    ReshufflePiles,
    Ruleset,
    SetRule,
    dealt_to,
    in_play,
)
from patience_rules.model.steps import Send, Tally, all_steps


def check_ruleset(rules: Ruleset) -> None:
    """Raise a DefinitionError unless the engine can play by these rules."""
    _check_players(rules)
    for pile in rules.piles:
        _check_cards(rules, pile)
        _check_building(pile)
        _check_supply(rules, pile)
        _check_discards(rules, pile)
    _check_exchanges(rules)
    _check_stock(rules)
    _check_conditions(rules)
    _check_steps(rules)
    _check_no_circle(rules)


def _check_players(rules: Ruleset) -> None:
    wilds = rules.by_key.get("wild")
    if (rules.players == 2) != isinstance(rules.win, Contest):
        raise DefinitionError("win: highest_score() and players=2 go together")
    if rules.deck.wilds and not wilds:
        raise DefinitionError("piles: the deck has wilds, so add a Wilds() pile")
    if rules.players == 1:
        if rules.turns:
            raise DefinitionError("turns: taking turns needs players=2")
        return
    if len(rules.codec.shuffled) % 2:
        raise DefinitionError("deck: two players need an even number of cards")
    if wilds and wilds.owned and rules.deck.wilds % 2:
        raise DefinitionError("wilds: two players need an even number of wilds")
    for pile in rules.piles:
        if not pile.owned and pile.role in (LOCK, STOCK):
            raise DefinitionError(f"owned: with two players the {pile.role} needs owned=True")
    if {pile.home for pile in rules.piles if pile.owned} != {True, False}:
        raise DefinitionError(
            "owned: each player needs piles of their own to play from, and to score on"
        )


def _check_cards(rules: Ruleset, pile: PileRules) -> None:
    if pile.suit and rules.deck.alphabet:
        raise DefinitionError(
            f"{pile.role} suits: letters have no rank or suit; use spelling(), ANY_CARD or None "
            "as fits"
        )
    if pile.suit and pile.suit not in rules.codec.of_suit:
        raise DefinitionError(
            f"{pile.role} suits: the deck has no suit {pile.suit}; name its suits, or give None"
        )
    if pile.role == FOUNDATIONS and pile.turn_up is not True:
        raise DefinitionError("turn_up: a foundation's cards always lie face up")
    if pile.role == LOCK and not any(leaves_of(rules.by_key[k].build, Spells) for k in pile.feeds):
        raise DefinitionError("piles: Lock() needs piles that build by spelling()")


def _check_building(pile: PileRules) -> None:
    nested = [part for part in conjuncts(pile.build) if not isinstance(part, RankStep | Spells)]
    if any(is_one_way(part) or leaves_of(part, Spells) for part in nested):
        raise DefinitionError("build: one_way() and spelling() join only with &")
    if len(leaves_of(pile.build, Spells)) > 1:
        raise DefinitionError("build: a pile takes one spelling(); give it the words that you want")
    if pile.takes == "complete runs" and not is_relation(pile.build):
        raise DefinitionError(
            "takes: a complete run needs a build rule that two cards decide, such as "
            "down(SAME_SUIT); it cannot follow ranks that repeat"
        )
    if is_empty(pile.key) in conjuncts(pile.locked_until):
        raise DefinitionError(f"locked_until: {pile.key} would wait for itself to empty")


def _check_supply(rules: Ruleset, pile: PileRules) -> None:
    if pile.refill and pile.refill.count > pile.capacity:
        raise DefinitionError(f"refill_count: {pile.key} holds at most {pile.capacity}")
    if pile.refill and "lock" in pile.refill.suppliers:
        raise DefinitionError("refill_from: locked words never come back")
    if pile.closes_up and (pile.home or pile.covered_by):
        raise DefinitionError("close_up: foundations and pyramids cannot close up")
    if pile.dealt_if != ALWAYS and pile.key not in dealt_to(rules):
        raise DefinitionError(
            f"dealt_if: the stock deals no round to {pile.key}; name it in Stock(to=)"
        )


def _check_discards(rules: Ruleset, pile: PileRules) -> None:
    if pile.discards is None:
        return
    sources = in_play(rules, pile)
    if not pile.discards and not any(rules.play_steps()):
        raise DefinitionError("takes: say what may be discarded, such as pairs(total=13)")
    for rule in pile.discards:
        if isinstance(rule, PairRule) and rule.lying != "anywhere":
            if not any(source.cell for source in sources):
                raise DefinitionError(f"lying: {rule.lying!r} needs piles with shape=grid()")
        elif isinstance(rule, SetRule) and rule.via:
            cells = [rules.by_key[key] for key in rule.via]
            if len(cells) != rule.sizes[0] or any(c.capacity != 1 or c.home for c in cells):
                raise DefinitionError(f"via: name {rule.sizes[0]} piles of one card, such as cells")
        elif isinstance(rule, LineRule) and (
            len(sources) < 2 or any(s.capacity != 1 or s.turn_up is not True for s in sources)
        ):
            raise DefinitionError(
                "lying: cards lie side by side in piles of one face-up card; name those in "
                "accepts_from="
            )


def _check_exchanges(rules: Ruleset) -> None:
    partners = [pile for pile in rules.piles if pile.exchanges]
    if any(not is_card_set(pile.fill) or pile.fill == NEVER for pile in partners):
        raise DefinitionError("exchange: it needs fill= to be a set of cards, such as only(KING)")
    if any(pile.sets_base is not None for pile in partners):
        raise DefinitionError("exchange: not on foundations whose first card sets the base")
    if len(partners) == 1:
        raise DefinitionError("exchange: it takes two piles that both have exchange=True")


def _check_stock(rules: Ruleset) -> None:
    if not (draw := rules.draw):
        return
    targets = [rules.by_key[key] for key in draw.targets]
    if draw.closes_up and (not targets or any(p.home or p.covered_by for p in targets)):
        raise DefinitionError("close_up: deal to piles that are no foundations or pyramids")
    block = [pile for pile in rules.piles if targets and pile.block == targets[0].block]
    if draw.closes_up and targets != block[block.index(targets[0]) :][: len(targets)]:
        raise DefinitionError("close_up: the piles must be of one group, and in order")
    if rules.by_key["s"].turn_up:
        return
    # A refusal must say nothing of the stock's hidden card.
    for pile in rules.piles:
        if "s" in pile.feeds and pile.build not in (ALWAYS, NEVER):
            raise DefinitionError("accepts_from: the stock can feed only build=ANY_CARD")
        if "s" in pile.fills and (pile.suit or pile.fill not in (ALWAYS, NEVER)):
            raise DefinitionError("fill_from: the stock can fill only fill=ANY_CARD, of any suit")


def _check_conditions(rules: Ruleset) -> None:
    found = {leaf for each in rules.formulas() for leaf in within(each)}
    tallies = {step.name for step in rules.play_steps() if isinstance(step, Tally)}
    redeal = rules.draw and rules.draw.redeal
    read = {leaf.pile for leaf in found if isinstance(leaf, Ordered) and leaf.rule is None}
    if isinstance(redeal, ReshufflePiles):
        read.update(k for k, order in zip(redeal.piles, redeal.keep, strict=True) if order is None)
    for pile in (rules.by_key[key] for key in sorted(read) if key in rules.by_key):
        own = [*within(pile.build), *within(pile.fill)]
        if pile.role == STOCK or any(isinstance(leaf, Code | Ordered) for leaf in own):
            raise DefinitionError(
                f"in_order(): the order of {pile.key} is not stated in the library's own terms; "
                "give rule=, or for reshuffle() keep="
            )
    for leaf in found:
        if isinstance(leaf, TallyAt) and leaf.name not in tallies:
            raise DefinitionError(f"tallied(): no tally() keeps {leaf.name!r}")
        if isinstance(leaf, Redeals) and leaf.least > ((rules.draw and rules.draw.redeals) or 0):
            raise DefinitionError(
                f"redealt(): give the stock a number of redeals, {leaf.least} or more"
            )
        if isinstance(leaf, AllHome) and leaf != rules.win:
            raise DefinitionError("ALL_HOME: with wilds in the deck, it can only be the whole win")
        reads_cards = isinstance(leaf, MatchOf) or (isinstance(leaf, Count) and leaf.cards)
        if reads_cards and "lock" in piles_read(leaf):
            raise DefinitionError("cards: a rule can count the locked letters, but not read them")


def _check_steps(rules: Ruleset) -> None:
    starts: dict[str, int] = {}
    for step in rules.play_steps():
        if (
            isinstance(step, Tally)
            and step.start
            and starts.setdefault(step.name, step.start) != step.start
        ):
            raise DefinitionError(f"start: the tally {step.name!r} is given two different starts")
    standing = [when for when in rules.triggers if not when.sources]
    if any(isinstance(step, Tally) and step.add for step in all_steps(standing)):
        raise DefinitionError("when(): to add to a tally, say after which moves, in move_from=")


class _Flow(NamedTuple):
    """A pile gets cards by itself for as long as all of some piles do."""

    option: str
    sources: Keys
    target: str


def _flows(rules: Ruleset) -> Iterator[_Flow]:
    for pile in rules.piles:
        if pile.refill:
            yield from (_Flow("refill_from", (key,), pile.key) for key in pile.refill.suppliers)
        for rule in pile.discards or ():
            if isinstance(rule, SetRule) and rule.via:
                yield _Flow("via", rule.via, pile.key)
        for source in (rules.by_key[key] for key in pile.fills if pile.collects):
            if source.gives and (source.refill.count if source.refill else 1) >= pile.capacity:
                yield _Flow("automatic", (source.key,), pile.key)
    for step in all_steps(when for when in rules.triggers if not when.sources):
        if isinstance(step, Send):
            yield from (_Flow("also", (start,), end) for start, end, _ in step.routes)


def _check_no_circle(rules: Ruleset) -> None:
    """Drop each flow that must run dry. What is left would feed itself for ever."""
    flows = list(_flows(rules))
    while True:
        fed, feeding = {f.target for f in flows}, {key for f in flows for key in f.sources}
        lasting = [f for f in flows if fed.issuperset(f.sources) and f.target in feeding]
        if len(lasting) == len(flows):
            break
        flows = lasting
    if flows:
        option = "also" if any(flow.option == "also" for flow in flows) else "refill_from"
        piles = ", ".join(key for key in rules.by_key if key in fed)
        raise DefinitionError(
            f"{option}: cards would go round {piles} for ever, since a refill or a step feeds "
            "itself; take them from another pile"
        )
