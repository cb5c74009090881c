"""The steps of play in words, and the moves and events that set them off."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import groupby
from operator import attrgetter
from typing import cast

import attrs

from patience_rules.cards import MOST_CARDS
from patience_rules.model.conditions import Code
from patience_rules.model.formula import ALWAYS
from patience_rules.model.relations import OfRanks, is_card_set
from patience_rules.model.ruleset import Ruleset
from patience_rules.model.steps import (
    SOURCE,
    TARGET,
    ExtraMove,
    PlayStep,
    Send,
    Tally,
    TurnUp,
    When,
)
from patience_rules.text.cards import a_card
from patience_rules.text.formulas import Clauses, card_at, own_rule
from patience_rules.text.message import (
    Text,
    cards_counted,
    listed,
    own,
    phrase,
    say,
    say_count,
    times,
)
from patience_rules.text.piles import PileNames, number_of


def steps_sentences(
    lead: Text | None, steps: Iterable[PlayStep], names: PileNames
) -> Iterator[Text]:
    """Some steps as orders to the player, after a phrase that says when."""
    steps = list(steps)
    for is_code, alike in groupby(steps, lambda step: isinstance(step, Code | When)):
        run = list(alike)
        if is_code and lead and (len(steps) > 1 or isinstance(run[0], Code)):
            yield say("{when}, do as follows.", when=lead)
            lead = None
        if is_code:
            for step in run:
                if isinstance(step, Code):
                    yield own_rule(step)
                else:
                    yield from _choice(lead, cast(When, step), names)
        else:
            orders = reduce(
                lambda a, b: say("{first}, then {next}", first=a, next=b),
                [_order(s, names) for s in run],
            )
            yield say("{when}, {steps}.", when=lead, steps=orders) if lead else orders
        # What follows a choice must not seem to be a part of it, nor to stand alone.
        lead = say("In any case") if isinstance(run[-1], When) else None


def _choice(lead: Text | None, step: When, names: PileNames) -> Iterator[Text]:
    if step.condition != ALWAYS:
        clause = Clauses(names).of(step.condition)
        lead = (
            say("{when}, if {clause}", when=lead, clause=clause)
            if lead
            else say("If {clause}", clause=clause)
        )
    yield from steps_sentences(lead, step.steps, names)
    yield from steps_sentences(say("Otherwise"), step.otherwise, names)


def _order(step: PlayStep, names: PileNames) -> Text:
    if isinstance(step, TurnUp):
        piles = Clauses(names).piles(step.piles)
        piles = say("each of {piles}", piles=piles) if len(step.piles) > 1 else piles
        return say("turn up the top card of {piles}", piles=piles)
    if isinstance(step, Tally):
        name = own(step.name)
        if step.to is not None:
            return say("set the tally “{name}” to {number}", name=name, number=step.to)
        if step.add < 0:
            return say("take {number} from the tally “{name}”", name=name, number=-step.add)
        return say("add {number} to the tally “{name}”", name=name, number=step.add)
    assert isinstance(step, Send)
    return _send(step, names)


def _send(step: Send, names: PileNames) -> Text:
    sources = tuple(dict.fromkeys(source for source, _, _ in step.routes))
    targets, clauses = _ends([route[:2] for route in step.routes], names, either=step.fitting)
    givers = Clauses(names).piles(sources)
    if sources == ("s",) and step.card == -1 and not step.fitting:
        cards = say("all the cards") if step.count == MOST_CARDS else cards_counted(step.count)
        said = say_count(
            "deal {cards} to {piles}",
            "deal {cards} to each of {piles}",
            len(step.routes),
            cards=cards,
            piles=targets,
        )
    else:
        if len(sources) > 1:
            givers = say("each of {piles}", piles=givers)
        are_single = all(
            names.rules.by_key[key].capacity == 1 for key in sources if key in names.rules.by_key
        )
        cards = card_at(
            step.card,
            givers,
            is_only=are_single and SOURCE not in sources and TARGET not in sources,
        )
        is_whole_pile = step.count == MOST_CARDS and step.card == -1
        if is_whole_pile:
            cards = say("all the cards of {piles}", piles=givers)
        template = phrase("move {cards} to {piles}")
        if step.fitting:
            template = phrase("move {cards} to {piles}, the first that it fits")
        elif all(source == target for source, target, _ in step.routes):
            template = phrase("move {cards} to the top")
        said = say(template, cards=cards, piles=targets)
        if step.count > 1 and not is_whole_pile:
            is_counted = step.count < MOST_CARDS
            how_often = times(step.count) if is_counted else say("as often as it can be done")
            said = say("{order}, {times}", order=said, times=how_often)
    source, target, picked = step.routes[-1] if step.routes else ("", "", ALWAYS)
    if picked == ALWAYS:
        return said
    clause = attrs.evolve(clauses, pile=source if len(sources) > 1 else target).of(picked)
    return say("{order}, but only where beforehand {clause}", order=said, clause=clause)


def _ends(
    routes: Sequence[tuple[str, str]], names: PileNames, *, either: bool
) -> tuple[Text, Clauses]:
    """Where some routes end: by name if that is the same from every source, or else from one."""
    ends: dict[str, list[str]] = {}
    for source, target in routes:
        ends.setdefault(source, []).append(target)
    every = tuple(dict.fromkeys(target for _, target in routes))
    if all(set(targets) | {source} >= set(every) for source, targets in ends.items()):
        return Clauses(names).piles(every, either=either), Clauses(names)
    source = max(ends, key=lambda key: len(ends[key]))
    seen_from = Clauses(names, source, is_relative=True)
    return seen_from.piles(tuple(ends[source]), either=either), seen_from


def extra_sentences(names: PileNames) -> Iterator[Text]:
    """A game's own moves, and what happens by itself."""
    rules = names.rules
    for steps, alike in groupby(rules.extra_moves, attrgetter("steps")):
        moves = list(alike)
        if len(moves) > 2 and all(len(m.routes) == 1 and is_card_set(m.rule) for m in moves):
            yield _one_each(moves, names)
        else:
            yield from (_extra_move(move, names) for move in moves)
        if isinstance(steps[0], Code):
            yield from steps_sentences(None, steps, names)
        else:
            yield from steps_sentences(say("In that move"), steps, names)
    for when in rules.triggers:
        if when.sources:
            yield from _choice(_after(when, names), when, names)
        else:
            lead = say("Whenever {clause}", clause=Clauses(names).after_whenever(when.condition))
            yield from steps_sentences(lead, when.steps, names)
            yield from steps_sentences(say("Otherwise"), when.otherwise, names)


def tally_sentences(rules: Ruleset) -> Iterator[Text]:
    """The counts that the player keeps."""
    starts: dict[str, int] = {}
    for step in rules.play_steps():
        if isinstance(step, Tally):
            starts[step.name] = step.start or starts.get(step.name, 0)
    for name, start in starts.items():
        yield say("Keep a tally “{name}”, which starts at {number}.", name=own(name), number=start)


def _after(when: When, names: PileNames) -> Text:
    source, target = names.one_of(when.sources), names.one_of(when.targets)
    if len(when.sources) == len(names.rules.piles):
        return (
            say("After each move to {target}", target=target)
            if when.targets
            else say("After each move")
        )
    if when.targets:
        return say("After each move from {source} to {target}", source=source, target=target)
    return say("After each move from {source}", source=source)


def _extra_move(move: ExtraMove, names: PileNames) -> Text:
    source = names.one_of(dict.fromkeys(start for start, _ in move.routes))
    target, _ = _ends(move.routes, names, either=True)
    if move.rule == ALWAYS:
        return say("You may play a card from {source} to {target}.", source=source, target=target)
    clause = Clauses(names, beneath=say("the card there")).after_if(move.rule)
    return say(
        "You may play a card from {source} to {target} if {clause}.",
        source=source,
        target=target,
        clause=clause,
    )


def _one_each(moves: Sequence[ExtraMove], names: PileNames) -> Text:
    """Moves that each take some cards to one pile."""
    sources = names.one_of(dict.fromkeys(move.routes[0][0] for move in moves))
    if all(move.rule == OfRanks((number_of(move.routes[0][1]),)) for move in moves):
        piles = names.one_of(move.routes[0][1] for move in moves)
        return say(
            "Play the card on {source} to {target}: the one whose number is its rank, with the "
            "Jack as 11 and the Queen as 12.",
            source=sources,
            target=piles,
        )
    each = (
        say(
            "{cards} to {pile}",
            cards=a_card(m.rule, names.rules.codec),
            pile=names.title(m.routes[0][1]),
        )
        for m in moves
    )
    return say(
        "From {source} you may play {moves}.", source=sources, moves=listed(each, either=True)
    )
