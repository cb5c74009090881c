"""The stock and its redeals in words."""

from __future__ import annotations

from collections.abc import Iterator

from patience_rules.model.conditions import NO_LIMIT, Code, MatchOf
from patience_rules.model.formula import ALWAYS, leaves_of
from patience_rules.model.outline import Outline
from patience_rules.model.ruleset import (
    DrawRule,
    GatherPiles,
    RedealRule,
    RepackPiles,
    ReshufflePiles,
    TakeSteps,
    TurnPiles,
)
from patience_rules.text.formulas import Clauses
from patience_rules.text.layout import TrialDeal, deal_sentences, new_piles, only_redeals
from patience_rules.text.message import Text, cards_counted, listed, number, phrase, say, times
from patience_rules.text.piles import PileNames
from patience_rules.text.steps import steps_sentences


def stock_sentences(names: PileNames, opening: TrialDeal) -> Iterator[Text]:
    """What the move ``deal`` does."""
    rules = names.rules
    if not (draw := rules.draw):
        return
    stock, is_bare = rules.by_key["s"], only_redeals(rules, opening)
    if stock.turn_up:
        yield (
            say("The top card of the stock is face up and in play.")
            if stock.turn_up is True
            else say("The last card of the stock is face up and in play.")
        )
    if draw.closes_up:
        yield say(
            "To deal, first close up the gaps in {piles} towards the first.",
            piles=names.all_of(draw.targets),
        )
    if not is_bare:
        yield from (
            steps_sentences(say("To use the stock"), draw.steps, names)
            if draw.steps
            else _draw(draw, names, opening)
        )
    if draw.barred_by_gap:
        yield say("You may not deal while {pile} is empty.", pile=names.one_of(draw.targets))
    if stock.locked_until != ALWAYS:
        yield say(
            "You may use the stock only while {clause}.",
            clause=Clauses(names, "s").of(stock.locked_until),
        )
    if not draw.redeal:
        yield from [say("There is no redeal.")] if draw.targets or draw.steps else ()
        return
    often = say("as often as you like") if draw.redeals is None else times(draw.redeals)
    if isinstance(draw.redeal, TurnPiles):
        template = phrase(
            "When the stock runs out, turn {piles} over as a new stock; you may do so {often}."
        )
        if draw.redeal.top_up:
            template = phrase(
                "When the stock is too short for that, turn {piles} over beneath it and go on; "
                "you may do so {often}."
            )
        yield say(template, piles=names.all_of(draw.targets, in_order=True), often=often)
        return
    yield (
        say("You may redeal {often}.", often=often)
        if is_bare
        else say("When the stock runs out, you may redeal {often}.", often=often)
    )
    yield from _redeal(draw.redeal, names)


def _draw(draw: DrawRule, names: PileNames, opening: TrialDeal) -> Iterator[Text]:
    targets, size = draw.targets, opening.stock_size
    if not targets:
        return
    if (
        size
        and size < len(targets)
        and not (draw.redeal or draw.new_pile_at)
        and all(
            names.rules.by_key[key].dealt_if == ALWAYS
            and names.rules.by_key[key].capacity == NO_LIMIT
            for key in targets
        )
    ):
        targets = targets[:size]
    piles, cards = (
        names.all_of(targets, in_order=True),
        cards_counted(draw.counts[0] * draw.at_a_time),
    )
    if draw.new_pile_at:
        yield say("Deal {cards} at a time from the stock.", cards=cards)
        yield new_piles(draw.new_pile_at, piles)
    elif len(targets) == 1:
        yield say("Turn {cards} at a time from the stock onto {piles}.", cards=cards, piles=piles)
        if names.rules.by_key[targets[0]].home:
            yield say("It need not fit.")
    elif all(names.rules.by_key[key].capacity == 1 for key in targets):
        yield say("Whenever you wish, fill the spaces in {piles} from the stock.", piles=piles)
    else:
        yield say(
            "Whenever you wish, deal {cards} from the stock to each of {piles}.",
            cards=cards,
            piles=piles,
        )
    if later := draw.counts[1:]:
        counts = listed(count * draw.at_a_time for count in later)
        yield say("After each redeal in turn, that number becomes {counts}.", counts=counts)


def _redeal(redeal: RedealRule, names: PileNames) -> Iterator[Text]:
    if isinstance(redeal, TakeSteps):
        is_code = isinstance(redeal.steps[0], Code)
        yield from steps_sentences(None if is_code else say("To redeal"), redeal.steps, names)
    elif isinstance(redeal, GatherPiles):
        piles = names.all_of(redeal.piles, in_order=not redeal.shuffle)
        if redeal.shuffle:
            yield say("Gather the cards of {piles}, and shuffle them.", piles=piles)
        else:
            yield say(
                "Gather the cards of {piles} in order, each pile from the bottom up.", piles=piles
            )
        yield from deal_sentences(redeal.steps, names, is_shuffled=redeal.shuffle)
        if not Outline(names.rules, redeal.steps, is_redeal=True).uses_up:
            yield (
                say("The rest form the new stock.")
                if redeal.steps
                else say("They form the new stock.")
            )
        if redeal.draw:
            yield say("Then deal from it at once.")
    elif isinstance(redeal, RepackPiles):
        yield say(
            "Stack {piles}, each beneath the one before, and lay them out again in packets of "
            "{count} without shuffling.",
            piles=names.all_of(redeal.piles, in_order=True),
            count=number(redeal.size),
        )
    elif isinstance(redeal, ReshufflePiles):
        yield from _reshuffle(redeal, names)


def _reshuffle(redeal: ReshufflePiles, names: PileNames) -> Iterator[Text]:
    piles, last, order = names.all_of(redeal.piles), redeal.piles[-1], redeal.keep[-1]
    has_rows = bool(leaves_of(order or names.rules.by_key[last].fill, MatchOf))
    template = phrase(
        "Leave the cards of {piles} that are in order from the bottom of a pile; shuffle the "
        "rest and deal them back."
    )
    if has_rows:
        template = phrase(
            "Leave the cards of {piles} that are in order from the start of a row; shuffle the "
            "rest and deal them back."
        )
    yield say(template, piles=piles)
    by_clause: dict[Text, list[str]] = {}
    for key, rule in zip(redeal.piles, redeal.keep, strict=True):
        if rule:
            by_clause.setdefault(Clauses(names, key, is_relative=True).of(rule), []).append(key)
    for clause, keys in by_clause.items():
        piles = names.all_of(keys)
        yield say("A card in {piles} is in order if {clause}.", piles=piles, clause=clause)
    if redeal.gaps == "anywhere":
        yield say("The gaps fall at random.")
    elif not isinstance(redeal.gaps, str):
        yield say("Leave the gaps in {piles}.", piles=names.all_of(redeal.gaps))
    elif has_rows:
        yield say("In each row, leave a gap after the cards that stayed.")
