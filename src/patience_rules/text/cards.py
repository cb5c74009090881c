"""What players call cards, ranks and sets of cards."""

from __future__ import annotations

from itertools import groupby
from typing import Final, NamedTuple

from patience_rules.cards import ACE, JACK, KING, QUEEN, RANKS, SUIT_NAMES, UNKNOWN_SIGNS, Card
from patience_rules.model.codec import Codec
from patience_rules.model.formula import ALWAYS, AllOf, AnyOf, Formula, Not, disjuncts
from patience_rules.model.ranks import FromBase, Rank
from patience_rules.model.relations import OfRanks, Rankless, mask_of, uses_base
from patience_rules.model.simplest import set_of
from patience_rules.text.message import Text, listed, own, phrase, say, say_count


class _Rank(NamedTuple):
    """The templates for one rank. Each is whole, since its words must agree."""

    bare: str
    a: str
    all: str
    the_card: str


_RANKS: Final = {
    ACE: _Rank(phrase("Ace"), phrase("an Ace"), phrase("the Aces"), phrase("the Ace of {suit}")),
    JACK: _Rank(
        phrase("Jack"), phrase("a Jack"), phrase("the Jacks"), phrase("the Jack of {suit}")
    ),
    QUEEN: _Rank(
        phrase("Queen"), phrase("a Queen"), phrase("the Queens"), phrase("the Queen of {suit}")
    ),
    KING: _Rank(
        phrase("King"), phrase("a King"), phrase("the Kings"), phrase("the King of {suit}")
    ),
}
_NUMBER: Final = _Rank(
    "{rank}", phrase("a {rank}"), phrase("the {rank}s"), phrase("the {rank} of {suit}")
)
_EIGHT: Final = _NUMBER._replace(a=phrase("an 8"))
_SUITS: Final = {
    "C": phrase("clubs"),
    "S": phrase("spades"),
    "H": phrase("hearts"),
    "D": phrase("diamonds"),
}
_OF_SUIT: Final = {
    "C": phrase("a club"),
    "S": phrase("a spade"),
    "H": phrase("a heart"),
    "D": phrase("a diamond"),
    "CS": phrase("a black card"),
    "HD": phrase("a red card"),
}
_MOST_LISTED: Final = 3


def _rank(rank: int) -> _Rank:
    return _RANKS.get(rank, _EIGHT if rank == 8 else _NUMBER)


def suit_named(suit: str) -> Text:
    """``hearts``."""
    return say(_SUITS[suit])


def rank_named(rank: Rank) -> Text:
    """``King``, ``the base rank``."""
    if not isinstance(rank, FromBase):
        return say(_rank(rank).bare, rank=rank)
    if not rank.steps:
        return say("the base rank")
    if rank.steps > 0:
        return say_count("the rank above the base", "the rank {count} above the base", rank.steps)
    return say_count("the rank below the base", "the rank {count} below the base", -rank.steps)


def a_rank(rank: Rank) -> Text:
    """``an Ace``, ``a card of the base rank``."""
    if isinstance(rank, FromBase):
        return say("a card of {rank}", rank=rank_named(rank))
    return say(_rank(rank).a, rank=rank)


def all_of_rank(rank: Rank) -> Text:
    """``the Aces``, ``the cards of the base rank``."""
    if isinstance(rank, FromBase):
        return say("the cards of {rank}", rank=rank_named(rank))
    return say(_rank(rank).all, rank=rank)


def the_card(card: Card) -> Text:
    """``the Queen of spades``, ``the E``, ``a wild``."""
    if card.suit:
        return say(_rank(card.rank).the_card, rank=card.rank, suit=suit_named(card.suit))
    if card.is_joker:
        return say("the red joker") if card.colour == "red" else say("the black joker")
    if card.text in UNKNOWN_SIGNS:
        return say("an unknown card")
    return say("a wild") if card.is_wild else say("the {letter}", letter=card.text)


def card_name(card: Card) -> Text:
    """``Queen of spades``, for a list or a label."""
    if card.suit:
        return say("{rank} of {suit}", rank=rank_named(card.rank), suit=suit_named(card.suit))
    if card.is_joker:
        return say("red joker") if card.colour == "red" else say("black joker")
    return say("wild") if card.is_wild else own(card.text)


def a_card(cards: Formula, codec: Codec) -> Text:
    """Any card of a set: ``a King or a Queen``, ``any card but a diamond``."""
    named, is_all_but = named_shortly(cards, codec)
    return say("any card but {cards}", cards=named) if is_all_but else named


def named_shortly(cards: Formula, codec: Codec) -> tuple[Text, bool]:
    """A set, or what it leaves out if that is shorter; and whether it is the latter."""
    if cards == ALWAYS:
        return say("any card"), False
    if uses_base(cards):
        if isinstance(cards, Not):
            return a_card(cards.leaf, codec), True
        return _of_base(cards, codec), False
    mask = mask_of(cards, codec)
    kinds, rest = _kinds_in(mask, codec), _kinds_in(~mask, codec)
    is_shorter = len(rest) < len(kinds) and len(kinds) > 2
    is_most = 4 * (mask & codec.every).bit_count() > 3 * len(codec.cards)
    if rest and (is_shorter or (len(rest) <= len(kinds) and is_most)):
        return listed(rest, either=True), True
    return listed(kinds, either=True) if kinds else say("no card"), False


def each_being(kind: Formula, cards: Text, codec: Codec) -> Text:
    """Several cards, all of a set: ``seven cards (none of them a King)``."""
    named, is_all_but = named_shortly(kind, codec)
    if is_all_but:
        return say("{cards} (none of them {kind})", cards=cards, kind=named)
    return say("{cards} (each of them {kind})", cards=cards, kind=named)


def is_exception(cards: Formula, codec: Codec) -> bool:
    """Whether a set is named by what it leaves out, so that "only" cannot go before it."""
    return cards == ALWAYS or named_shortly(cards, codec)[1]


def _of_base(cards: Formula, codec: Codec) -> Text:
    if isinstance(cards, AllOf):
        first, *rest = (a_card(part, codec) for part in cards.parts)
        return say("{cards} that is also {others}", cards=first, others=listed(rest))
    if isinstance(cards, AnyOf):
        return listed((a_card(part, codec) for part in cards.parts), either=True)
    return listed(_kinds(cards, codec), either=True)


def _kinds_in(mask: int, codec: Codec) -> list[Text]:
    """The parts of a set. Whole ranks and whole suits are named as such, though they overlap."""
    by_rank = (codec.of_ranks([rank]) for rank in codec.ranks)
    by_suit = (cards for suit, cards in codec.of_suit.items() if suit)
    ranks, suits = (sum(c for c in each if not c & ~mask) for each in (by_rank, by_suit))
    is_cross = ranks and suits and ranks != suits and ranks | suits == mask & codec.every
    parts = (ranks, suits) if is_cross else (mask,)
    return [kind for part in parts for kind in _kinds(set_of(part, codec), codec)]


def _kinds(cards: Formula, codec: Codec) -> list[Text]:
    """The parts of a set that is in its simplest form."""
    found: list[Text] = []
    for part in disjuncts(cards):
        if isinstance(part, Rankless):
            jokers = {card for card in codec.cards if card.is_joker}
            found += [say("a joker")] if set(part.cards) == jokers else map(the_card, part.cards)
        elif isinstance(part, OfRanks):
            found += _of_ranks(part)
    return found


def _of_ranks(cards: OfRanks) -> list[Text]:
    ranks, suits = cards.ranks, cards.suits
    if not ranks:
        whole = [suits] if suits in _OF_SUIT else list(suits or SUIT_NAMES)
        return [say(_OF_SUIT[each]) for each in whole]
    fixed = sorted(rank for rank in ranks if isinstance(rank, int))
    if len(suits) == 1 and len(fixed) == len(ranks) <= _MOST_LISTED:
        return [the_card(Card(RANKS[rank - 1] + suits)) for rank in fixed]
    found: list[Text] = []
    for _, stretch in groupby(enumerate(fixed), lambda pair: pair[1] - pair[0]):
        run = [rank for _, rank in stretch]
        span = say(
            "a card from {first} to {last}", first=rank_named(run[0]), last=rank_named(run[-1])
        )
        found += [span] if len(run) > _MOST_LISTED else map(a_rank, run)
    based = [a_rank(rank) for rank in ranks if isinstance(rank, FromBase)]
    if suits:
        named = listed(map(suit_named, suits), either=True)
        found = [say("{card} of {suits}", card=card, suits=named) for card in found]
        any_rank = listed(_of_ranks(OfRanks((), suits)), either=True)
        based = [say("{cards} that is also {others}", cards=any_rank, others=b) for b in based]
    return found + based
