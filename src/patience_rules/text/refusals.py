"""Why a move is refused, in a player's words."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any, Final

import attrs

from patience_rules.cards import Card
from patience_rules.errors import Refusal, RefusalCode
from patience_rules.model.conditions import Keys, fixed_part
from patience_rules.model.formula import NEVER, Not, conjuncts
from patience_rules.model.relations import takers, uses_base
from patience_rules.model.ruleset import Bar, PileRules, Ruleset, fill_mask
from patience_rules.model.simplest import set_of
from patience_rules.text.cards import a_card, is_exception, the_card
from patience_rules.text.discards import LYING, a_pair, a_set, side_by_side
from patience_rules.text.formulas import Clauses, how_built, how_lifted
from patience_rules.text.message import Text, cards_counted, listed, own, phrase, say
from patience_rules.text.piles import PileNames, pile_names
from patience_rules.text.relations import suit_beside, way_to_build_on, without_jokers

# Each key's sentence. ``{pile}`` is the pile itself, and ``{a_pile}`` any like it.
_SENTENCES: Final = {
    "game-over": phrase("the game is over"),
    "unknown-player": phrase("say whose move it is: p1.{move} or p2.{move}"),
    "one-player": phrase("this game has one player, so leave out the player"),
    "out-of-turn": phrase("it is player {player}'s turn"),
    "unnamed-card": phrase("first say which card has turned up on {pile}"),
    "cannot-pass": phrase("you have passed already"),
    "no-passing": phrase("only a two-player game has passing"),
    "no-stock": phrase("this game has no stock to deal from"),
    "no-draw": phrase("in this game no card is dealt from the stock"),
    "stock-empty": phrase("the stock is empty"),
    "no-redeals": phrase("the stock is empty and no redeal is left"),
    "no-room-to-deal": phrase("there is no room for more cards from the stock"),
    "no-gap": phrase("there is no gap to close up or to fill"),
    "gap": phrase("fill {pile} before dealing"),
    "unknown-pile": phrase("this game has no pile {name}; its piles are {keys}"),
    "same-pile": phrase("a card must go to another pile"),
    "empty-source": phrase("{pile} is empty"),
    "too-few-cards": phrase("{pile} has only {cards_counted}"),
    "face-down": phrase("that card is face down"),
    "no-take-back": phrase("cards may not leave {a_pile}"),
    "locked": phrase("{pile} is locked until {until}"),
    "not-free": phrase("{pile} is locked or covered"),
    "covered": phrase("{pile} is covered by {piles}"),
    "closed": phrase("{pile} takes no card until {until}"),
    "wrong-source": phrase("{a_pile} takes cards only from {sources}"),
    "fills-only-from": phrase("{space} takes cards only from {sources}"),
    "takes-none": phrase("no card may be played to {pile}"),
    "space-takes-none": phrase("no card may be played to {space}"),
    "stock-to-space": phrase("the stock's card may go only to a space"),
    "deal-first": phrase("the stock's cards must be dealt before they are played"),
    "play-on-stock": phrase("to pair the stock's card, play the other on it: {move}"),
    "cannot-pick-up": phrase("cards move together only as a run, built {run}"),
    "top-card-only": phrase("only the top card of {pile} may move"),
    "top-or-whole": phrase("only the top card of {pile} may move, or the whole pile"),
    "free-space": phrase("there is free space to move only {cards_counted} there"),
    "lock-takes-all": phrase("a lock takes the whole word, so leave out the count"),
    "one-at-a-time": phrase("{a_pile} takes one card at a time"),
    "one-card-move": phrase("that move is made by playing one card"),
    "no-free-room": phrase("there is not enough free room to move {cards_counted} there"),
    "other-players-pile": phrase("that pile belongs to player {player}"),
    "incomplete-run": phrase("{a_pile} takes only a complete run of {cards_counted}, built {how}"),
    "run-needs-space": phrase("a complete run needs {space}"),
    "full": phrase("{a_pile} holds at most {cards_counted}"),
    "out-of-order": phrase("those cards are not in order: {a_pile} is built {how}"),
    "no-building": phrase("no card may be built on {a_pile}"),
    "misfit": phrase("a card may go there only if {rule}"),
    "nothing-to-do": phrase("that move would change nothing"),
    "no-exchange": phrase("that neither builds on {pile} nor exchanges two lone cards that fit"),
    "not-outranked": phrase("{card} may go only while a higher card {suits} is in play"),
    "touching": LYING["touching"],
    "in-line": LYING["in line"],
    "not-a-pair": phrase("{both} are not a pair, which is {pair}"),
    "not-a-set": phrase("only {set} may go, all in one move"),
    "not-in-set": phrase("that card does not fit the set: {set}"),
    "not-side-by-side": phrase("only this may be discarded: {line}"),
    "no-such-word": phrase("no word of {count} or more letters starts with {letters}"),
    "does-not-spell": phrase("{letters} does not spell {word}"),
    "does-not-start": phrase("{letters} does not start {word}"),
    "no-word-called": phrase("no word is called for a move to {pile}"),
    "word-too-short": phrase("{word} is too short: a word needs {count} or more letters"),
    "no-such-letter": phrase("the deck has no letter {letters}"),
    "not-a-word": phrase("{word} is not in the word list"),
    "unfinished": phrase("{letters} is not a finished word"),
    "not-your-word": phrase(
        "only the player who last added to a column or took from it may lock it"
    ),
}
_PLAIN: Final = (str, int, Card)
_MOST_NAMED: Final = 3


class _Values:
    """Works out each placeholder of a sentence from the values of a reason."""

    def __init__(self, rules: Ruleset, given: Mapping[str, Any]) -> None:
        self._names, self._given = pile_names(rules), given
        self._key: str = given.get("pile", "")

    @property
    def _pile(self) -> PileRules:
        return self._names.rules.by_key[self._key]

    def __getitem__(self, name: str) -> object:
        names, given, key = self._names, self._given, self._key
        settled = given.get("direction", 0)
        makers: dict[str, Callable[[], object]] = {
            "pile": lambda: names.title(key),
            "a_pile": lambda: names.one_of(names.stands_for(key)),
            "space": lambda: names.space_in(names.stands_for(key)),
            "piles": lambda: listed(map(names.title, given["piles"])),
            "sources": lambda: names.one_of(given["piles"], besides=key),
            "keys": lambda: tuple(map(_span, names.by_kind(names.rules.by_key))),
            "cards_counted": lambda: cards_counted(given["count"]),
            "card": lambda: the_card(given["card"]),
            "both": lambda: listed(map(the_card, given["cards"])),
            "suits": lambda: suit_beside(given["suits"]),
            "until": lambda: Clauses(names, key).of(given["until"]),
            "rule": lambda: Clauses(names, key).after_if(given["rule"]),
            "how": lambda: how_built(fixed_part(self._pile.build), names, settled),
            "run": lambda: how_lifted(self._pile.pick_up.runs, names, settled),
            "pair": lambda: a_pair(given["rule"].match, names),
            "set": lambda: a_set(given["rule"], names),
            "line": lambda: side_by_side(given["rule"], names),
        }
        return makers[name]() if name in makers else given[name]


def _span(keys: Keys) -> str:
    return f"{keys[0]}..{keys[-1]}" if len(keys) > 2 else ", ".join(keys)


def worded(rules: Ruleset, key: str, given: Mapping[str, Any]) -> Text:
    """The sentence for a reason."""
    if key in _SENTENCES:
        template, values = _SENTENCES[key], _Values(rules, given)
        return say(template, **{name: values[name] for name in re.findall(r"\{(\w+)", template)})
    if key == "custom":
        return own(given["sentence"])
    names = pile_names(rules)
    if key == "needs-a-mate":
        if given["alone"] == NEVER:
            return say("no card goes alone; to discard a pair, play one card on the other")
        cards = a_card(given["alone"], rules.codec)
        return say(
            "only {cards} goes alone; to discard a pair, play one card on the other", cards=cards
        )
    pile = rules.by_key[given["pile"]]
    if key == "barred":
        return barred(given["bar"], names.title(pile.key), Clauses(names, pile.key))
    if key == "cannot-build":
        return _cannot_build(pile, given, names)
    if key == "cannot-fill":
        return _cannot_fill(pile, given["base"], names)
    if key == "takes-only-now" and len(given["cards"]) <= _MOST_NAMED:
        cards = listed(map(the_card, given["cards"]), either=True)
        return say("only {cards} may go to {pile} now", cards=cards, pile=names.title(pile.key))
    rule, template = given["rule"], phrase("a card may go to {pile} only if {rule}")
    if isinstance(rule, Not):
        rule, template = rule.leaf, phrase("a card may not go to {pile} if {rule}")
    return say(template, pile=names.title(pile.key), rule=Clauses(names, pile.key).after_if(rule))


def _cannot_build(pile: PileRules, given: Mapping[str, Any], names: PileNames) -> Text:
    """Of a rule with several parts, it gives only one that the two cards break."""
    codec, card, onto, way = names.rules.codec, given["card"], given["onto"], given["direction"]
    broken = [
        part
        for part in conjuncts(without_jokers(fixed_part(pile.build), codec))
        if not takers(part, codec, onto, given["base"], way) >> codec.codes[card] & 1
    ]
    cards = {"card": the_card(card), "onto": the_card(onto)}
    if how := next(filter(None, (way_to_build_on(pile, part, way) for part in broken)), None):
        like = names.one_of(names.stands_for(pile.key))
        return say(
            "{card} cannot go on {onto}: {a_pile} is built {how}", **cards, a_pile=like, how=how
        )
    rule = say("a card may go there only if {rule}", rule=Clauses(names).after_if(broken[0]))
    return say("{card} cannot go on {onto}: {rule}", **cards, rule=rule)


def _cannot_fill(pile: PileRules, base: int, names: PileNames) -> Text:
    codec, kind = names.rules.codec, names.alike[pile.key]
    masks = {key: fill_mask(names.rules.by_key[key], codec, base) & codec.every for key in kind}
    mask, are_alike = masks[pile.key], len(set(masks.values())) == 1
    space = names.space_in(kind if are_alike else (pile.key,))
    if not mask:
        if uses_base(pile.fill) and not base:
            return say("{space} cannot be filled until the base rank is set", space=space)
        return say(_SENTENCES["space-takes-none"], space=space)
    cards = a_card(wanted := set_of(mask, codec), codec)
    if is_exception(wanted, codec):
        return say("{pile} takes {cards}", pile=names.title(pile.key), cards=cards)
    if are_alike:
        return say("only {cards} may fill {space}", cards=cards, space=space)
    return say("only {cards} may start {pile}", cards=cards, pile=names.title(pile.key))


def barred(bar: Bar, pile: Text, clauses: Clauses) -> Text:
    """What a pile refuses."""
    template = {
        "all": phrase("{pile} takes no card from {sources}"),
        "groups": phrase("{pile} takes only one card at a time from {sources}"),
        "parts": phrase("{pile} takes cards from {sources} only if none is left behind"),
    }[bar.which]
    said = say(template, pile=pile, sources=clauses.sources(bar.piles))
    if bar.until == NEVER:
        return said
    # The sentence names two piles, so "this pile" could be either.
    until = attrs.evolve(clauses, itself=say("the receiving pile")).of(bar.until)
    return say("{rule}, unless {clause}", rule=said, clause=until)


class Wording:
    """The sentence of a refusal, which is made only when it is asked for."""

    __slots__ = ("_given", "_key", "_rules")

    def __init__(self, rules: Ruleset, key: str, given: Mapping[str, Any]) -> None:
        self._rules, self._key, self._given = rules, key, given

    @property
    def text(self) -> Text:
        """The sentence as data."""
        return worded(self._rules, self._key, self._given)

    def __str__(self) -> str:
        return str(self.text)

    def __reduce__(self) -> tuple[object, ...]:
        return attrs.evolve, (self.text,)


def refusal_for(rules: Ruleset, code: RefusalCode, key: str, given: Mapping[str, Any]) -> Refusal:
    """A refusal, with those of its values that are piles, cards, words and numbers."""
    public = {
        name: value
        for name, value in given.items()
        if isinstance(value, (*_PLAIN, tuple)) and name not in ("direction", "base", "sentence")
    }
    return Refusal(code, Wording(rules, key, given), public)
