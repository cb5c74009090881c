"""What a discard pile takes: pairs, sets and cards that another outranks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, Final, Literal, NoReturn, TypeAlias, cast, get_args

from patience_rules.cards import KING, MOST_CARDS
from patience_rules.dsl.card_sets import NO_CARD, cards_meant, only, read_cards
from patience_rules.dsl.functions import is_own
from patience_rules.dsl.ranks import fixed_rank, spelt
from patience_rules.dsl.relations import SAME_SUIT, adding_to, down, onto, same_rank, up
from patience_rules.dsl.rule import GivenCards, GivenRelation, Rule, check_rule, formula
from patience_rules.dsl.sampling import Sampler, sample
from patience_rules.dsl.scope import Scope
from patience_rules.dsl.term import Term, call, makes_term, meaning
from patience_rules.errors import DefinitionError, quote, whole_number
from patience_rules.keywords import choice
from patience_rules.model.formula import NEVER, Formula, disjunction
from patience_rules.model.names import Names, names
from patience_rules.model.relations import RankStep, Suits, uses_base
from patience_rules.model.ruleset import DiscardRule, LineRule, OutrankRule, PairRule, SetRule

GivenMatch: TypeAlias = GivenRelation | Sequence[int]
Placed: TypeAlias = Literal["anywhere", "touching", "in line", "side by side"]

_MOST_GATHERED: Final = 6  # Every order of them is tried.
# The options of a pile that does nothing but take discards.
DISCARD_PILE: Final[Mapping[str, Any]] = {
    "count": 1,
    "build": NO_CARD,
    "fill": NO_CARD,
    "suits": None,
    "capacity": None,
    "take_back": False,
}
DISCARDS: Final = {**DISCARD_PILE, "takes": ()}


class Discarding(Term[tuple[DiscardRule, ...]]):
    """A term for the ``takes=`` of :class:`Discards`."""

    __slots__ = ()

    def __or__(self, other: object) -> NoReturn:
        raise DefinitionError(
            f"takes: | does not join ways to discard; list them, as in takes=[{self!r}, ...]"
        )


def _read_match(field: str, match: object) -> Any:
    """Read a relation, or some ranks, that cards which go together must fit."""
    if isinstance(match, list | tuple) and len(match) > 1:
        return tuple(spelt(fixed_rank(field, rank)) for rank in match)
    if not (isinstance(match, Rule) or is_own(match, field)):
        raise DefinitionError(
            f"{field}: give a rule such as same_rank(), or ranks such as (QUEEN, KING), "
            f"not {quote(match)}"
        )
    check_rule(field, match, "relation")
    return match


def _relation(match: object, scope: Scope) -> Formula:
    if uses_base(found := formula(match, scope, "relation")):
        raise DefinitionError("takes: give a rule that does not hang on BASE")
    return found


def _between(between: object, lying: str) -> None:
    if between is not None:
        check_rule("between", between, "relation")
        if lying != "side by side":
            raise DefinitionError("between: it needs lying='side by side'")


@makes_term
def pairs(
    *matches: GivenMatch,
    total: int | None = None,
    alone: int | GivenCards | None = None,
    lying: Placed = "anywhere",
    between: GivenRelation | None = None,
) -> Discarding:
    """Discard two cards by playing one on the other, as in ``t3-t9``. For :class:`Discards`.

    Args:
        matches: What makes a pair: a relation that the two fit in either order, such as
            :func:`same_rank`, or two ranks.
        total: Two cards whose ranks add up to this are a pair too.
        alone: A rank or a set of cards that is discarded by itself, as in ``t3-f1``.
        lying: For two cards in a :func:`grid`, ``"touching"`` at a side or corner, or
            ``"in line"`` in one row or column. For a line of single cards, ``"side by side"``.
        between: With ``"side by side"``, how the two cards on either side of them must relate.

    Example:
        >>> from patience_rules import JACK, KING, QUEEN
        >>> pairs((JACK, JACK), (QUEEN, KING), total=11)
        pairs((JACK, JACK), (QUEEN, KING), total=11)
    """
    read = [_read_match("pairs()", match) for match in matches]
    if total is None and not read:
        raise DefinitionError("pairs(): say which, as in pairs(same_rank()) or pairs(total=13)")
    if any(isinstance(match, tuple) and len(match) != 2 for match in read):
        raise DefinitionError("pairs(): a pair has two ranks; for more, use sets()")
    totals = [] if total is None else [adding_to(whole_number("total", total, 2, 2 * KING))]
    lone = None if alone is None else read_cards("alone", alone)
    _between(between, choice("lying", lying, get_args(Placed)))

    def means(scope: Scope) -> tuple[DiscardRule, ...]:
        scope.need_ranks()
        rules = [only(max(m)) & onto(only(min(m))) if isinstance(m, tuple) else m for m in read]
        match = disjunction(_relation(rule, scope) for rule in (*rules, *totals))
        single = NEVER if lone is None else cards_meant(lone, scope)
        if lying != "side by side":
            return (PairRule(match, single, lying),)
        ends = None if between is None else _relation(between, scope)
        kinds = (SetRule(single, range(1, 2), ()), SetRule(match, range(2, 3), ()))
        return tuple(LineRule(kind, ends, True) for kind in kinds if kind.match != NEVER)

    place = None if lying == "anywhere" else lying
    written = call("pairs", *read, total=total, alone=spelt(lone), lying=place, between=between)
    return Discarding(written, means)


@makes_term
def sets(
    match: GivenMatch,
    *,
    size: int | Sequence[int] | None = None,
    via: Names = (),
    lying: Literal["on top", "side by side"] = "on top",
    between: GivenRelation | None = None,
) -> Discarding:
    """Discard several cards from the top of a pile, as in ``t1-f1:4``. For :class:`Discards`.

    Args:
        match: A relation that each card has to the one before, such as :func:`same_rank`; or
            their ranks, in any order. :func:`adding_to` gives the total of the whole set.
        size: How many cards, if the ranks do not say; or a range of numbers.
        via: Gather the set in these piles of one card instead, a card at a time. They take only
            cards with which a set can be finished. It leaves by itself when they are full.
        lying: With ``"side by side"``, the set lies along a line of single cards. Play the card
            at one end on the card at the other.
        between: As for :func:`pairs`.

    Example:
        >>> from patience_rules import CELLS, JACK, KING, QUEEN
        >>> sets((JACK, QUEEN, KING), via=CELLS)
        sets((JACK, QUEEN, KING), via='cells')
    """
    read, cells = _read_match("sets()", match), names("via", via)
    if size is None and not isinstance(read, tuple):
        raise DefinitionError("sets(): say how many cards, as in sets(same_rank(), size=4)")
    most = _MOST_GATHERED if cells else MOST_CARDS
    given = (
        islice(size, most + 1)
        if isinstance(size, Sequence)
        else [len(read) if size is None else size]
    )
    numbers = [whole_number("size", number, 2, most) for number in given]
    if not numbers or numbers != list(sizes := range(numbers[0], numbers[-1] + 1)):
        raise DefinitionError("size: give a number, or a range such as range(2, 5)")
    if isinstance(read, tuple) and numbers != [len(read)]:
        raise DefinitionError(f"size: {len(read)} ranks are named; leave size= out")
    _between(between, choice("lying", lying, ("on top", "side by side")))
    if cells and (len(sizes) > 1 or lying != "on top"):
        raise DefinitionError("via: a set that is gathered has one size, and no lying=")

    def means(scope: Scope) -> tuple[DiscardRule, ...]:
        scope.need_ranks()
        is_ranks = isinstance(read, tuple)
        fits = (
            tuple(sorted(scope.rank(int(r)) for r in read)) if is_ranks else _relation(read, scope)
        )
        rule = SetRule(fits, sizes, scope.find(cells, "via"))
        ends = None if between is None else _relation(between, scope)
        return (rule,) if lying == "on top" else (LineRule(rule, ends, False),)

    size = numbers[0] if len(sizes) == 1 else sizes
    shown = None if isinstance(read, tuple) else size
    place = None if lying == "on top" else lying
    written = call("sets", read, size=shown, via=" ".join(cells), lying=place, between=between)
    return Discarding(written, means)


@makes_term
def outranked(suits: Suits = SAME_SUIT, *, lowest: int | None = None) -> Discarding:
    """Discard a card while a higher one is in play, as in Aces Up. For :class:`Discards`.

    Args:
        suits: How the two suits must relate.
        lowest: The lowest rank, if not the Ace. With 2, Aces are high.
    """
    higher = up(suits, lowest=None if lowest is None else fixed_rank("lowest", lowest), by="any")
    return Discarding(
        call("outranked", suits, lowest=spelt(lowest)),
        lambda scope: (OutrankRule(cast(RankStep, meaning(higher, scope))),),
    )


def _sample_pairs(s: Sampler) -> dict[str, object]:
    match: Any = s.pick(same_rank(), (1, 2), s.term("relation"))
    return {
        **DISCARD_PILE,
        "takes": pairs(match, total=s.pick(None, 4, 5), alone=s.pick(None, 1, 3)),
    }


def _sample_sets(s: Sampler) -> dict[str, object]:
    rule = s.pick(
        sets(s.pick(same_rank(), down(), adding_to(4)), size=2, via=s.pick((), "cells")),
        sets((1, 2), via=s.pick((), "cells")),
        sets(adding_to(4, 6), size=range(2, 4)),
    )
    return {**DISCARD_PILE, "takes": rule}


def _sample_outranked(s: Sampler) -> dict[str, object]:
    return {**DISCARD_PILE, "takes": outranked(s.pick(*Suits), lowest=s.pick(None, 2))}


sample("pairs", "takes", _sample_pairs, ranks=True)
sample("sets", "takes", _sample_sets, ranks=True)
sample("outranked", "takes", _sample_outranked, ranks=True)
