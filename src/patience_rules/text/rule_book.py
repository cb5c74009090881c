"""The rules of a game, as a rule book gives them: what it is, the layout, the play and the win."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple, TypeAlias

from patience_rules.cards import ACE, KING
from patience_rules.model.conditions import NO_LIMIT, AllHome, Code, Count, Ordered, Spells
from patience_rules.model.formula import Formula, conjunction, conjuncts, leaves_of
from patience_rules.model.names import FOUNDATIONS, LOCK, STOCK
from patience_rules.model.points import Points
from patience_rules.model.relations import RankStep, Suits
from patience_rules.model.ruleset import Contest, PairRule, Ruleset
from patience_rules.text.discards import discard_sentences
from patience_rules.text.formulas import Clauses, own_rule
from patience_rules.text.layout import TrialDeal, deal_sentences, table_sentences, the_deck
from patience_rules.text.message import (
    NOTHING,
    Catalogue,
    Text,
    listed,
    phrase,
    say,
    say_count,
    sentence,
)
from patience_rules.text.piles import PileNames, pile_names
from patience_rules.text.play import pile_sentences, share_suits
from patience_rules.text.steps import extra_sentences, tally_sentences
from patience_rules.text.stock import stock_sentences

Paragraph: TypeAlias = list[Text]


class Section(NamedTuple):
    """A heading and its paragraphs. The opening sentence has no heading."""

    heading: Text
    paragraphs: list[Paragraph]


def sections(rules: Ruleset, opening: TrialDeal, scoring: Points | None) -> list[Section]:
    """The rules as data."""
    names = pile_names(rules)
    found = [
        Section(NOTHING, [[say(_kind_of_game(rules), cards=the_deck(rules.deck))]]),
        Section(say("Players"), [list(_players(names))]),
        Section(say("Layout"), [[*table_sentences(names, opening), *_deal(names, opening)]]),
        Section(say("Play"), [list(each) for each in _play(names, opening)]),
        Section(say("Winning"), [list(_win(names, opening))]),
        Section(say("Points"), [list(points_sentences(scoring, rules)) if scoring else []]),
    ]
    kept = (Section(heading, [p for p in paragraphs if p]) for heading, paragraphs in found)
    return [section for section in kept if section.paragraphs]


def paragraph_text(paragraph: Paragraph, catalogue: Catalogue | None = None) -> str:
    """A paragraph in a language."""
    return " ".join(sentence(text.said(catalogue)) for text in paragraph)


def wrapped(
    title: str, book: Iterable[Section], width: int, catalogue: Catalogue | None = None
) -> str:
    """The title and the sections as plain text."""
    wrapper = textwrap.TextWrapper(
        width, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
    )
    blocks = [textwrap.fill(title, width)]
    for heading, paragraphs in book:
        texts = [paragraph_text(paragraph, catalogue) for paragraph in paragraphs]
        if heading == NOTHING:
            blocks += [textwrap.fill(text, width) for text in texts]
        else:
            blocks.append(heading.said(catalogue) + "\n" + "\n\n".join(map(wrapper.fill, texts)))
    return "\n\n".join(blocks)


def _kind_of_game(rules: Ruleset) -> str:
    piles = rules.piles
    discards = [rule for pile in piles for rule in pile.discards or ()]
    homes = [pile for pile in piles if pile.home]
    if rules.deck.alphabet:
        return phrase("A word game for {cards}.")
    if any(isinstance(rule, PairRule) for rule in discards):
        return phrase("A game of pairing off {cards}.")
    if homes and all(pile.discards is not None for pile in homes):
        return phrase("A game of discarding from {cards}.")
    if not homes or (isinstance(rules.win, Formula) and leaves_of(rules.win, Ordered)):
        return phrase("A game of putting {cards} in order on the table.")
    if all(pile.takes == "complete runs" for pile in homes):
        return phrase("A game of building {cards} into complete runs.")
    if len(homes) == 1:
        return phrase("A game of playing {cards} onto a single foundation.")
    return phrase("A game of building {cards} onto foundations.")


def _players(names: PileNames) -> Iterator[Text]:
    rules = names.rules
    if rules.players == 1:
        return
    yield say(
        "Two play, and each has their own of these: {piles}.",
        piles=names.all_of(p.key for p in rules.piles if p.owned),
    )
    if shared := [pile.key for pile in rules.piles if not pile.owned]:
        yield say("They share {piles}.", piles=names.all_of(shared))
    if rules.turns:
        yield say(
            "They take turns, one move each, and player 1 starts; one who has passed is skipped."
        )
    else:
        yield say("There are no turns: either may move at any time.")
    yield say(
        "A player who sees no more to do passes. Any move but a deal or a pass cancels the passes."
    )


def _deal(names: PileNames, opening: TrialDeal) -> Iterator[Text]:
    rules, left = names.rules, opening.stock_size
    if rules.players > 1:
        yield say(
            "Each player takes half the cards, and deals to their own piles and their half of "
            "the shared ones."
        )
    yield from deal_sentences(rules.setup, names, is_shuffled=True)
    if left is None:
        yield say("The rest form the stock.")
    elif left == len(rules.codec.pack):
        yield say("All the cards form the stock.")
    elif left:
        yield say_count(
            "The last card forms the stock.", "The other {count} cards form the stock.", left
        )
    yield from tally_sentences(rules)


def _play(names: PileNames, opening: TrialDeal) -> Iterator[Iterable[Text]]:
    rules = names.rules
    kinds = names.by_kind(pile.key for pile in rules.piles if pile.role not in (STOCK, LOCK))
    homes = [keys for keys in kinds if rules.by_key[keys[0]].home]
    discards = dict.fromkeys(tuple(discard_sentences(pile, names)) for pile in rules.piles)
    yield chain(
        *discards,
        *(pile_sentences(keys, names, opening) for keys in homes),
        _suits(names),
        _hours(names, opening),
    )
    yield chain(*(pile_sentences(keys, names, opening) for keys in kinds if keys not in homes))
    yield _locking(names)
    yield stock_sentences(names, opening)
    yield extra_sentences(names)


def _suits(names: PileNames) -> Iterator[Text]:
    """That foundations share the suits, unless there is simply one for each."""
    rules = names.rules
    for keys in names.by_kind(p.key for p in rules.piles if p.suit and share_suits(p, names)):
        if 1 < len({rules.by_key[key].suit for key in keys}) < len(names.alike[keys[0]]):
            yield say("{piles} are shared equally among the suits.", piles=names.all_of(keys))


def _hours(names: PileNames, opening: TrialDeal) -> Iterator[Text]:
    """Twelve foundations that end on the ranks from Ace to Queen are a clock."""
    cards, step = names.rules.codec.cards, RankStep("up", Suits.SAME_SUIT, wrap=True)
    homes = [pile for pile in names.rules.piles if pile.build == step and opening.piles[pile.key]]
    ends = [
        (cards[opening.piles[p.key][0]].rank + p.capacity - 2) % KING + 1 for p in homes if p.home
    ]
    if sorted(ends) == list(range(ACE, KING)):
        yield say(
            "They lie as a clock face, and each is complete when it shows its hour: Jack is 11, "
            "and Queen is 12."
        )


def _locking(names: PileNames) -> Iterator[Text]:
    rules = names.rules
    lock = rules.by_key.get("lock")
    fed = [rules.by_key[key] for key in lock.feeds] if lock else []
    if sources := [pile.key for pile in fed if pile.gives and leaves_of(pile.build, Spells)]:
        yield say(
            "When the face-up letters of {pile} make a whole word, you may lock it, out of play "
            "for good.",
            pile=names.one_of(sources),
        )
        yield say("The same word may be locked more than once.")
        if rules.players > 1 and not all(rules.by_key[key].owned for key in sources):
            yield say(
                "Only the player who last added to a shared pile or took from it may lock it."
            )
    if rules.deck.wilds:
        yield say("A wild stands for any letter, and may be played like any other card.")


def _win(names: PileNames, opening: TrialDeal) -> Iterator[Text]:
    rules, win = names.rules, names.rules.win
    homes = [pile for pile in rules.piles if pile.home]
    are_discards = bool(homes) and all(pile.discards is not None for pile in homes)
    if isinstance(win, Contest):
        yield from _contest(win, rules)
    elif isinstance(win, AllHome):
        if all(pile.role == LOCK for pile in homes):
            yield say("You win when every letter is locked in a word.")
        elif are_discards:
            yield say("You win when every card is discarded.")
        else:
            yield say(
                "You win when every card is on {piles}.",
                piles=names.all_of(pile.key for pile in homes),
            )
    elif isinstance(win, Code):
        yield own_rule(win)
    else:
        clauses, rest = [], list(conjuncts(win))
        for part in conjuncts(win):
            if (
                isinstance(part, Count)
                and are_discards
                and part == Count((homes[0].key,), None, part.least, NO_LIMIT)
            ):
                left = len(rules.codec.pack) - part.least
                clauses.append(
                    say_count("only one card is left", "only {count} cards are left", left)
                )
                rest.remove(part)
        clauses += [Clauses(names).of(conjunction(rest))] if rest else []
        yield say("You win when {clause}.", clause=listed(clauses))
    if rules.deck.wilds:
        yield say("Wilds left over do not count.")


def _contest(win: Contest, rules: Ruleset) -> Iterator[Text]:
    roles = {pile.role for pile in rules.piles if pile.owned}
    earned = {
        LOCK: say("each word that they lock"),
        FOUNDATIONS: say("each card on their own foundations"),
    }
    yield say(
        "A player scores one for {earned}, and the higher score wins.",
        earned=listed(v for k, v in earned.items() if k in roles),
    )
    if win.play_on:
        yield say("The game ends when both have passed, or no card is left in play.")
    elif LOCK in roles:
        yield say(
            "The game ends when both have passed, or one has no card left in their own piles and "
            "no word to lock."
        )
    else:
        yield say(
            "The game ends when both have passed, or one has no card left in their own piles."
        )


def points_sentences(scheme: Points, rules: Ruleset) -> Iterator[Text]:
    """What each event of play earns."""
    redeal = say("each redeal")
    if scheme.free_redeals:
        redeal = say_count(
            "each redeal after the first",
            "each redeal after the first {count}",
            scheme.free_redeals,
        )
    gives_back = any(pile.home and pile.gives for pile in rules.piles)
    events = [
        (say("each card that goes home"), scheme.home),
        (say("each card played from the waste to a column"), scheme.from_waste),
        (say("each card turned up"), scheme.turned_up),
        (say("each foundation completed"), scheme.suit),
        (say("each card taken back from home"), scheme.for_taking_back if gives_back else 0),
        (say("each move"), scheme.move),
        (redeal, scheme.redeal if rules.draw else 0),
        (say("each draw"), scheme.draw if rules.draw else 0),
        (say("each empty column"), scheme.emptied),
        (say("each peak cleared"), scheme.peak),
        (say("each card left in the layout"), scheme.left),
        (say("a win"), scheme.win),
        (say("each card left in the stock at a win"), scheme.unused if rules.draw else 0),
        (say("each undo"), scheme.undo),
    ]
    if scheme.start:
        yield say("Your points start at {points}.", points=scheme.start)
    for template, sign in ((phrase("Score {amounts}."), 1), (phrase("Lose {amounts}."), -1)):
        if parts := [
            say("{points} for {event}", points=n * sign, event=event)
            for event, n in events
            if n * sign > 0
        ]:
            yield say(template, amounts=listed(parts))
    if scheme.streak:
        yield say(
            "Cards played home between two draws earn {first}, {second}, {third} and so on.",
            first=scheme.streak,
            second=2 * scheme.streak,
            third=3 * scheme.streak,
        )
    if scheme.time_bonus:
        yield say("A win earns {points} divided by the seconds taken.", points=scheme.time_bonus)
    if scheme.least is not None:
        yield say("Your points never fall below {points}.", points=scheme.least)
