"""Rules by which a card must match one in another pile, as in Montana and Osmosis."""

from __future__ import annotations

from patience_rules.cards import MOST_CARDS
from patience_rules.dsl.card_sets import ANY_CARD, cards_meant, only
from patience_rules.dsl.ranks import fixed_rank, spelt
from patience_rules.dsl.relations import ANY_SUIT, any_rank, same_rank
from patience_rules.dsl.rule import GivenRelation, Rule, check_rule, formula
from patience_rules.dsl.sampling import Sampler, sample
from patience_rules.dsl.scope import Scope, Seat
from patience_rules.dsl.term import call, makes_term
from patience_rules.errors import DefinitionError, whole_number
from patience_rules.keywords import choice
from patience_rules.model.conditions import Keys, MatchOf, WhichCard
from patience_rules.model.formula import ALWAYS, NEVER, Formula, conjunction
from patience_rules.model.names import Names, some_names
from patience_rules.model.relations import Suits


@makes_term
def matching(rule: GivenRelation, *piles: str, card: WhichCard = -1) -> Rule:
    """The card that is played could be built by ``rule`` on a card in one of these piles.

    An empty pile, a face-down card and a neighbour that is not there match nothing.

    Args:
        rule: How the two must relate, such as ``up(SAME_SUIT)``.
        piles: Where to look. A :ref:`neighbour's name <neighbours>`, such as ``"left"``, will do.
        card: Which card there: a number, from 0 at the bottom or -1 at the top; ``"same place"``
            for the one as high in its pile as the played card would lie; or ``"any"``.

    Example:
        >>> from patience_rules import SAME_SUIT, down, up
        >>> either = matching(up(SAME_SUIT), "left") | matching(down(SAME_SUIT), "right")
    """
    check_rule("matching()", rule, "relation")
    named = some_names("matching()", piles)
    if isinstance(card, str):
        choice("card", card, ("same place", "any"))
    else:
        whole_number("card", card, -MOST_CARDS, MOST_CARDS)
    return Rule(
        call("matching", rule, *named, card=None if card == -1 else card),
        lambda scope: _match(rule, scope, scope.find(named), card),
        "card",
        "position",
    )


def _match(rule: object, scope: Scope, piles: Keys, card: WhichCard) -> Formula:
    relation, seats = formula(rule, scope, "relation"), scope.seating.seats
    if card in (0, "any") and all(key in seats and seats[key].capacity == 1 for key in piles):
        card = -1
    if (scope.option, scope.wants, card) == ("build", "move", -1) and piles == (scope.here.key,):
        return relation
    return MatchOf(relation, scope.sorted(piles), card) if piles and relation != NEVER else NEVER


def _sample_matching(s: Sampler) -> Rule:
    piles = s.pick(["left"], ["previous", "+1"], ["same.foundations"], ["earlier"], s.places())
    cards: list[WhichCard] = [-1, -1, 0, "same place", "any"]
    match = matching(s.term("relation"), *piles, card=s.pick(*cards))
    return s.pick(match, ~match, match | only(s.rank()))


sample("matching", "build fill", _sample_matching, ranks=True)


@makes_term
def after(rule: GivenRelation, *, first: int | None = None, piles: Names | None = None) -> Rule:
    """Fill an empty pile only with a card that follows the bottom card of the pile before it.

    While that pile is empty, this one takes nothing.

    Args:
        rule: How a card follows, such as ``up(SAME_SUIT)``.
        first: The rank for a pile with none before it: the first of the group, or of each row
            of a :func:`grid`. By default such a pile takes any card.
        piles: Follow these piles instead, one for each pile of the group.

    Example:
        >>> from patience_rules import SAME_SUIT, up
        >>> after(up(SAME_SUIT), first=2)
        after(up(SAME_SUIT), first=2)
    """
    check_rule("after()", rule, "relation")
    rank = None if first is None else fixed_rank("first", first)
    named = () if piles is None else some_names("piles", piles)
    if rank and named:
        raise DefinitionError("first: with piles= every pile follows another; leave it out")

    def means(scope: Scope) -> Formula:
        here, leaders = scope.here, scope.find(named)
        if named and (len(leaders) != len(here.group) or here.key in leaders):
            raise DefinitionError(
                f"fill: after() must name one other pile for each of the {len(here.group)}"
            )
        leader = leaders[here.place : here.place + 1] if named else _before(here)
        follows, start = _match(rule, scope, leader, 0), cards_meant(rank or ANY_CARD, scope)
        return follows if leader else start

    written = call("after", rule, first=spelt(rank), piles=" ".join(named))
    return Rule(written, means, "card", "position")


def _before(seat: Seat) -> Keys:
    """The pile before one in its group, unless it starts the group or a row of a grid."""
    starts_row = seat.place % (seat.across or len(seat.group)) == 0
    return () if starts_row else (seat.group[seat.place - 1],)


def _sample_after(s: Sampler) -> dict[str, object]:
    return {"fill": after(s.term("relation"), first=s.pick(None, 1, 2))} | s.pick(
        {}, {"capacity": 1}
    )


sample("after", "fill", _sample_after, ranks=True)


@makes_term
def ranks_before(suits: Suits = ANY_SUIT) -> Rule:
    """Build in any order, but only with ranks that the pile before shows, as in Osmosis.

    The first pile of the group, or of each row of a :func:`grid`, takes any rank.
    """
    by_suit = any_rank(suits)

    def means(scope: Scope) -> Formula:
        leader = _before(scope.here)
        seen = _match(same_rank(), scope, leader, "any") if leader else ALWAYS
        return conjunction([formula(by_suit, scope), seen])

    return Rule(call("ranks_before", suits), means, "card", "beneath", "position")


sample("ranks_before", "build", lambda s: ranks_before(s.pick(*Suits)), ranks=True)
