"""The cards, the table and the deal in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple, cast

from patience_rules.cards import Card, Deck
from patience_rules.model.codec import Codec
from patience_rules.model.formula import ALWAYS, NEVER, Formula
from patience_rules.model.names import FOUNDATIONS, STOCK
from patience_rules.model.outline import Outline
from patience_rules.model.ranks import FromBase
from patience_rules.model.ruleset import GatherPiles, PileRules, Ruleset, TurnPiles, dealt_to
from patience_rules.model.steps import (
    BringForward,
    DealStep,
    FillAfterBase,
    Kind,
    OwnDealStep,
    Pull,
    ReversePack,
    Rows,
    SetBase,
    ShiftTops,
    Sink,
    ThrowOut,
)
from patience_rules.text.cards import (
    a_card,
    a_rank,
    all_of_rank,
    each_being,
    rank_named,
    suit_named,
    the_card,
)
from patience_rules.text.formulas import own_rule
from patience_rules.text.message import (
    Text,
    cards_counted,
    listed,
    number,
    phrase,
    say,
    say_count,
    times,
)
from patience_rules.text.piles import PileNames, number_of


class TrialDeal(NamedTuple):
    """What only a trial deal can tell.

    Attributes:
        stock_size: How many cards the stock starts with; None if that hangs on the shuffle.
        sets_base: Whether the deal sets the base rank.
        piles: The piles of one deal, by key.
    """

    stock_size: int | None
    sets_base: bool
    piles: Mapping[str, bytes]


def the_deck(deck: Deck) -> Text:
    """``two packs``, ``32 cards``."""
    copies = Counter(card for card in deck.pack * deck.packs if not card.is_joker)
    if deck.alphabet:
        return say("{count} letter cards", count=copies.total())
    suits, ranks = (
        list(dict.fromkeys(c.suit or "" for c in copies)),
        sorted({c.rank for c in copies}),
    )
    each, *uneven = set(copies.values())
    if uneven or len(copies) < len(suits) * len(ranks):
        cards = listed(the_card(card) for card in copies.elements())
    elif len(copies) == 52:
        cards = say_count("one pack", "{count} packs", each)
    else:
        span = listed(map(rank_named, ranks))
        if len(ranks) > 2 and ranks[-1] - ranks[0] == len(ranks) - 1:
            span = say("{first} to {last}", first=rank_named(ranks[0]), last=rank_named(ranks[-1]))
        cards = say("{ranks} of {suits}", ranks=span, suits=listed(map(suit_named, suits)))
        cards = say("{cards}, {times} over", cards=cards, times=times(each)) if each > 1 else cards
        cards = say("{count} cards ({cards})", count=copies.total(), cards=cards)
    jokers = sum(card.is_joker for card in deck.pack) * deck.packs
    return listed([cards, say_count("one joker", "{count} jokers", jokers)]) if jokers else cards


def table_sentences(names: PileNames, opening: TrialDeal) -> Iterator[Text]:
    """The piles, and how they lie."""
    rules = names.rules
    is_idle = opening.stock_size == 0 and not dealt_to(rules)
    piles = (
        p.key
        for p in rules.piles
        if p.role != STOCK or not (is_idle or only_redeals(rules, opening))
    )
    yield say("The table has {piles}.", piles=listed(map(names.counted, names.by_kind(piles))))
    homes = [p.key for p in rules.piles if p.role == FOUNDATIONS and p.name]
    if homes:
        named = listed(map(names.all_of, names.by_kind(homes)))
        yield say_count(
            "{piles} is a foundation.", "{piles} are foundations.", len(homes), piles=named
        )
    for _, found in groupby(rules.piles, attrgetter("block")):
        if (block := list(found))[0].offset:
            yield from _shape(block, names)
    if rules.deck.alphabet:
        letters = Counter(rules.deck.pack * rules.deck.packs)
        yield say(
            "The letters are {letters}.", letters=tuple(f"{card}{n}" for card, n in letters.items())
        )
    if rules.deck.wilds:
        yield say_count(
            "One wild is kept aside.", "{count} wilds are kept aside.", rules.deck.wilds
        )


def only_redeals(rules: Ruleset, opening: TrialDeal) -> bool:
    """Whether the stock never holds a card."""
    redeal = rules.draw and rules.draw.redeal
    if isinstance(redeal, GatherPiles):
        return opening.stock_size == 0 and Outline(rules, redeal.steps, is_redeal=True).uses_up
    return opening.stock_size == 0 and bool(redeal) and not isinstance(redeal, TurnPiles)


def _shape(block: list[PileRules], names: PileNames) -> Iterator[Text]:
    piles, heights = names.all_of(p.key for p in block), [(p.offset or (0, 0))[1] for p in block]
    rows = list(Counter(heights).values())
    if block[0].cell:
        if len(rows) > 1:
            yield say("Lay {piles} in rows of {count}.", piles=piles, count=number(rows[0]))
            if block[0].closes_up:
                yield say("Each row carries on from the end of the one above.")
        return
    below = {
        (p.offset or (0, 0))[1] - y
        for y, over in zip(heights, block, strict=True)
        for p in block
        if p.key in over.covered_by
    }
    if below == {0.5} and heights == sorted(heights):
        yield say(
            "Lay {piles} in rows of {sizes}, each overlapping the one above.",
            piles=piles,
            sizes=listed(rows),
        )
    else:
        for pile in (pile for pile in block if pile.covered_by):
            yield say(
                "{pile} is covered by {piles}",
                pile=names.title(pile.key),
                piles=names.all_of(pile.covered_by),
            )
    yield say("A card is in play only when no other covers it.")


def deal_sentences(
    steps: Sequence[DealStep], names: PileNames, *, is_shuffled: bool
) -> Iterator[Text]:
    """Some steps of a deal. Where the cards are shuffled, their order goes without saying."""
    steps = [step for step in steps if not (is_shuffled and isinstance(step, ReversePack))]
    later, to_turn = steps, _left_face_down(steps, names.rules)
    for is_plain, found in groupby(
        steps, lambda step: is_shuffled and _is_plain(step, names.rules)
    ):
        run = list(found)
        later = later[len(run) :]
        if is_plain and (laid := _laid(cast(list[Rows], run))):
            turned = to_turn.difference(*(getattr(step, "piles", ()) for step in later))
            yield from _heaps(laid, turned, names)
            to_turn -= turned & laid.keys()
            continue
        for before, step, following in zip([None, *run], run, [*run[1:], None], strict=False):
            if isinstance(step, SetBase) and _takes_base_card(following):
                piles = names.one_of(cast(Pull, following).piles)
                yield say("Deal one card to {piles}; its rank is the base rank.", piles=piles)
            elif not (isinstance(before, SetBase) and _takes_base_card(step)):
                yield from _step(step, names, is_first=step is steps[0], is_shuffled=is_shuffled)
    if to_turn:
        piles = names.all_of(key for key in names.rules.by_key if key in to_turn)
        yield say("Turn up any face-down card on top of {piles}.", piles=piles)


def _left_face_down(steps: Sequence[DealStep], rules: Ruleset) -> set[str]:
    """The piles whose last card may be dealt face down, and turns up when the deal ends."""
    found = set[str]()
    for step in (step for step in steps if isinstance(step, Rows)):
        heights = dict(zip(step.piles, step.heights or (), strict=False))
        if step.play_home == NEVER or step.replace:
            found -= {key for key in heights if heights[key]}
        found |= {key for key in step.face_down if heights.get(key, 1)}
    return {p.key for p in rules.piles if p.turn_up is True and not p.covered_by} & found


def _takes_base_card(step: DealStep | None) -> bool:
    return isinstance(step, Pull) and (step.kinds, step.count, step.which) == (
        (FromBase(),),
        1,
        "first",
    )


def _is_plain(step: DealStep, rules: Ruleset) -> bool:
    return (
        isinstance(step, Rows)
        and bool(step.heights)
        and step.play_home == NEVER
        and rules.players == 1
    )


def _laid(steps: Sequence[Rows]) -> dict[str, tuple[int, int]] | None:
    """How many cards each pile gets face down and then face up, if they come in that order."""
    piles: dict[str, list[bool]] = {}
    for step in steps:
        for key, height in zip(step.piles, step.heights or (), strict=True):
            piles.setdefault(key, []).extend([key not in step.face_down] * height * step.at_a_time)
    if any(cards != sorted(cards) for cards in piles.values()):
        return None
    return {key: (cards.count(False), cards.count(True)) for key, cards in piles.items() if cards}


def _heaps(laid: dict[str, tuple[int, int]], turned: set[str], names: PileNames) -> Iterator[Text]:
    """A deal told by its result, in which the top cards of some piles have turned up."""
    for keys in names.by_kind(key for key in names.rules.by_key if key in laid):
        hidden = {key: laid[key][0] - (key in turned) for key in keys}
        sizes = {key: sum(laid[key]) for key in keys}
        yield say(
            "Deal {cards}, {facing}.",
            cards=_sizes(sizes, names),
            facing=_facing(sizes, hidden, names),
        )


def _sizes(sizes: dict[str, int], names: PileNames) -> Text:
    counts, piles = list(sizes.values()), names.all_of(sizes)
    rises = {later - earlier for earlier, later in pairwise(counts)}
    if len(counts) > 2 and rises in ({1}, {-1}):
        template = phrase("{piles} with {cards} in the first and one more in each after it")
        if rises == {-1}:
            template = phrase("{piles} with {cards} in the first and one fewer in each after it")
        return say(template, cards=cards_counted(counts[0]), piles=piles)
    if len(set(counts)) > 3:
        return say("{counts} cards in turn to {piles}", counts=listed(counts), piles=piles)
    groups = {size: [key for key in sizes if sizes[key] == size] for size in counts}
    return listed(
        say_count(
            "{cards} to {piles}",
            "{cards} to each of {piles}",
            len(keys),
            cards=cards_counted(size),
            piles=names.all_of(keys),
        )
        for size, keys in groups.items()
    )


def _facing(sizes: dict[str, int], hidden: dict[str, int], names: PileNames) -> Text:
    partly = [key for key in sizes if hidden[key]]
    shown = {sizes[key] - hidden[key] for key in partly}
    if not partly:
        return say("face up")
    if len(shown) == 1 and all(sizes[key] - hidden[key] <= max(shown) for key in sizes):
        if not max(shown):
            return say("face down")
        return say_count(
            "only the top card face up", "only the top {count} cards face up", max(shown)
        )
    if partly == [key for key in sizes if names.rules.by_key[key].covered_by] and shown == {0}:
        return say("face down where they are covered")
    if len(counts := {hidden[key] for key in partly}) == 1:
        piles = names.all_of(partly)
        return say_count(
            "with the first card in {piles} face down",
            "with the first {count} cards in {piles} face down",
            max(counts),
            piles=piles,
        )
    return say("with the first {counts} of them face down", counts=listed(hidden.values()))


def _kind(kind: Kind, count: int | None, codec: Codec) -> Text:
    if isinstance(kind, Card):
        return the_card(kind)
    if count is None and not isinstance(kind, Formula):
        return all_of_rank(kind)
    one = a_card(kind, codec) if isinstance(kind, Formula) else a_rank(kind)
    if count is None:
        return say("every card that is {cards}", cards=one)
    if count == 1:
        return one
    if not isinstance(kind, Formula):
        return say("{count} of {cards}", count=number(count), cards=all_of_rank(kind))
    cards = cards_counted(count)
    return cards if kind == ALWAYS else each_being(kind, cards, codec)


def _step(step: DealStep, names: PileNames, *, is_first: bool, is_shuffled: bool) -> Iterator[Text]:
    codec = names.rules.codec
    match step:
        case Rows():
            yield from _rows(step, names, is_first=is_first)
        case Pull():
            cards = listed(_kind(kind, step.count, codec) for kind in step.kinds)
            if step.which == "first pack":
                cards = say("{cards} of one pack", cards=cards)
            elif step.which == "last" and not is_shuffled:
                cards = say("{cards} (sought from the far end of the undealt cards)", cards=cards)
            yield say("Put {cards} on {piles}.", cards=cards, piles=names.all_of(step.piles))
        case BringForward():
            cards = listed((_kind(kind, 1, codec) for kind in step.kinds), either=True)
            yield say_count(
                "See that the next card is {cards}.",
                "See that {cards} is among the next {count} cards.",
                step.within,
                cards=cards,
            )
        case ThrowOut():
            yield say("Take {cards} out of the game.", cards=listed(map(all_of_rank, step.ranks)))
        case Sink():
            yield say(
                "Move {cards} in {piles} to the bottom of their piles.",
                cards=all_of_rank(step.rank),
                piles=names.all_of(step.piles),
            )
        case ShiftTops():
            yield say(
                "Move {cards} from the tops of the piles to the spaces in {piles}.",
                cards=all_of_rank(step.rank),
                piles=names.all_of(step.piles, in_order=True),
            )
        case SetBase():
            yield say("The rank of the next card is the base rank.")
        case ReversePack():
            yield say("Deal from the other end, so that the last card collected comes first.")
        case FillAfterBase():
            yield say(
                "Once the base rank is chosen, deal a card to each space in {piles}.",
                piles=names.all_of(step.piles),
            )
        case OwnDealStep():
            yield own_rule(step.code)


def new_piles(rank: int, piles: Text) -> Text:
    """Where cards go when a rank starts each pile."""
    return say(
        "Cards go on one pile until {card} starts the next of {piles}.",
        card=a_rank(rank),
        piles=piles,
    )


def _rows(step: Rows, names: PileNames, *, is_first: bool) -> Iterator[Text]:
    keys = step.piles[::-1] if step.from_right else step.piles
    piles, facing = names.all_of(keys, in_order=True), say("face up")
    if set(step.face_down) == set(keys):
        facing = say("face down")
    elif step.face_down:
        facing = say(
            "face down on {piles} and face up on the others", piles=names.all_of(step.face_down)
        )
    if step.at_a_time > 1:
        facing = say("{facing}, {count} at a time", facing=facing, count=number(step.at_a_time))
    if step.heights is None:
        yield say_count(
            "Deal {cards} to {piles}, {facing}.",
            "Deal {cards} across {piles}, {facing}.",
            len(keys),
            cards=say("all the cards") if is_first else say("the remaining cards"),
            piles=piles,
            facing=facing,
        )
    elif sizes := {
        k: n * step.at_a_time for k, n in zip(step.piles, step.heights, strict=True) if n
    }:
        cards = _sizes(sizes, names)
        if list(keys) != sorted(keys, key=number_of) and len(set(sizes.values())) == 1:
            cards = say(
                "{cards} to each of {piles}", cards=cards_counted(max(sizes.values())), piles=piles
            )
        yield say("Deal {cards}, {facing}.", cards=cards, facing=facing)
    if step.new_pile_at:
        yield new_piles(step.new_pile_at, piles)
    if step.play_home != NEVER:
        template = phrase(
            "{cards} that fits a foundation goes there, and its pile misses that turn."
        )
        if step.replace:
            template = phrase(
                "{cards} that fits a foundation goes there, and the next card takes its place."
            )
        yield say(template, cards=a_card(step.play_home, names.rules.codec))
