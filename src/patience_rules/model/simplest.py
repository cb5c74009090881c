"""The simplest way to say a set of cards or a relation, given the deck.

``up() | down()`` allows just what ``up_or_down()`` does, so both come to the same formula.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, product
from operator import eq
from typing import Final

from patience_rules.cards import SUIT_NAMES
from patience_rules.memo import remember
from patience_rules.model.codec import Codec
from patience_rules.model.formula import (
    ALWAYS,
    NEVER,
    AllOf,
    AnyOf,
    Formula,
    conjunction,
    disjunction,
    leaves_of,
)
from patience_rules.model.relations import (
    Direction,
    Listed,
    OfRanks,
    RankCycle,
    Rankless,
    RankStep,
    Relation,
    Suits,
    is_card_set,
    is_one_way,
    is_relation,
    mask_of,
    takers,
    uses_base,
)

_USUAL_STEPS: Final = (RankStep("up"), RankStep("up", wrap=True))


def simplest(formula: Formula, codec: Codec) -> Formula:
    """A formula with each of its sets and relations said as simply as may be."""
    known: Formula | None = codec.simplified.get(formula)
    if known is None and is_relation(formula):
        known = remember(codec.simplified, formula, _simplified(formula, codec))
    return known or _simplified(formula, codec)


def _simplified(formula: Formula, codec: Codec) -> Formula:
    if is_card_set(formula) and not uses_base(formula):
        return set_of(mask_of(formula, codec), codec)
    if is_card_set(formula) and (single := _as_one_based_set(formula, codec)):
        return single
    if isinstance(formula, Relation) and not isinstance(formula, RankCycle | Listed):
        return formula
    if is_relation(formula) and (single := _as_one_leaf(formula, codec)):
        return single
    if not isinstance(formula, AllOf | AnyOf):
        return formula
    join = conjunction if isinstance(formula, AllOf) else disjunction
    parts = list(formula.parts)
    for is_of_kind in (is_card_set, is_relation):
        alike = [part for part in parts if is_of_kind(part)]
        if 1 < len(alike) < len(parts):
            parts = [join(alike), *(part for part in parts if part not in alike)]
    return join(simplest(part, codec) for part in parts)


def set_of(mask: int, codec: Codec) -> Formula:
    """The formula for some cards: the ranks that have the same suits go together."""
    if all(mask >> card & 1 for card in codec.pack):
        return ALWAYS
    cards = [card for code, card in enumerate(codec.cards) if mask >> code & 1]
    by_suits: dict[str, list[int]] = {}
    for rank in filter(None, codec.ranks):
        held = {card.suit for card in cards if card.rank == rank}
        if held == {card.suit for card in codec.cards if card.rank == rank}:
            by_suits.setdefault("", []).append(rank)
        elif held:
            by_suits.setdefault("".join(s for s in SUIT_NAMES if s in held), []).append(rank)
    parts: list[Formula] = [
        OfRanks(() if ranks == codec.ranks else tuple(ranks), suits)
        for suits, ranks in by_suits.items()
    ]
    if rankless := tuple(card for card in cards if not card.rank):
        parts.append(Rankless(rankless))
    return disjunction(parts)


def _as_one_based_set(cards: Formula, codec: Codec) -> Formula | None:
    """A set that hangs on the base rank as some ranks in some suits, if that is all it is."""

    def by_base(formula: Formula) -> list[int]:
        return [mask_of(formula, codec, base) & codec.every for base in (0, *codec.ranks)]

    wanted, suits = by_base(cards), [suit for suit in SUIT_NAMES if suit in codec.of_suit]
    held = [suit for suit in suits if any(mask & codec.of_suit[suit] for mask in wanted)]
    named = [leaf.ranks for leaf in leaves_of(cards, OfRanks)]
    named.append(tuple(sorted(set(chain(*named)), key=repr)))
    candidates = (OfRanks(ranks, "" if held == suits else "".join(held)) for ranks in named)
    return next((leaf for leaf in candidates if by_base(leaf) == wanted), None)


def _as_one_leaf(relation: Formula, codec: Codec) -> Formula | None:
    if is_one_way(relation) or not all(codec.ranks):
        return None
    cases = list(product([0, *codec.ranks] if uses_base(relation) else [0], codec.cards))

    def allowed(formula: Formula) -> Iterator[int]:
        return (takers(formula, codec, card, base, 0) & codec.every for base, card in cases)

    wanted = list(allowed(relation))
    candidates = _candidates(leaves_of(relation, Relation))
    return next((leaf for leaf in candidates if all(map(eq, allowed(leaf), wanted))), None)


def _candidates(parts: list[Relation]) -> Iterator[Formula]:
    yield from (ALWAYS, NEVER, *(part for part in parts if isinstance(part, RankStep)))
    steps = [part for part in parts if isinstance(part, RankStep)]
    directions: tuple[Direction, ...] = ("up", "down", "up_or_down")
    for step, direction, suits in product([*steps, *_USUAL_STEPS], directions, Suits):
        yield RankStep(direction, suits, step.wrap, step.lowest, step.by)
    for suits in Suits:
        yield from (RankStep("same_rank", suits), RankStep("any_rank", suits))
    yield from parts
