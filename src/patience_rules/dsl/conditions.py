"""Conditions on the position, which open a pile, set off a step or win a game."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from patience_rules.cards import MOST_CARDS
from patience_rules.dsl.rule import GivenCards, GivenRule, Rule, check_rule, formula, formula_at
from patience_rules.dsl.sampling import Sampler, sample
from patience_rules.dsl.scope import Scope
from patience_rules.dsl.term import Call, Term, call, makes_term
from patience_rules.errors import DefinitionError, whole_number
from patience_rules.keywords import flag
from patience_rules.model.conditions import (
    NO_LIMIT,
    AllHome,
    BaseIsSet,
    Count,
    Keys,
    Ordered,
    Redeals,
    is_empty,
)
from patience_rules.model.formula import NEVER, Formula, conjunction, disjunction
from patience_rules.model.names import FOUNDATIONS, LOCK, Names, names, some_names
from patience_rules.model.ruleset import MOST_REDEALS, Contest


def _count(scope: Scope, piles: Keys, cards: Formula | None, least: int, most: int) -> Formula:
    """That some piles hold so many cards in all, with any bound that must hold left out."""
    seating = scope.seating
    rooms = (seating.seats[key].capacity if key in seating.seats else NO_LIMIT for key in piles)
    room = min(sum(rooms), len(scope.codec.pack) + seating.deck.wilds)
    room = 0 if cards == NEVER else room
    if least > room:
        return NEVER
    most = NO_LIMIT if most >= room else most
    if len(piles) > 1 and most == 0:
        return conjunction(_count(scope, (key,), cards, 0, 0) for key in piles)
    if len(piles) > 1 and (least, most) == (1, NO_LIMIT):
        return disjunction(_count(scope, (key,), cards, 1, most) for key in piles)
    return Count(scope.sorted(piles), cards, 0, 0).between(least, most)


def _subjects(scope: Scope, piles: tuple[str, ...]) -> Keys:
    """The piles that a condition names or, if it names none, the pile that it is given for."""
    return scope.find(piles) if piles else (scope.here.key,)


def _emptied(name: str, piles: Names, join: Callable[[Any], Formula]) -> Rule:
    named = some_names("piles", piles)
    return Rule(call(name, *named), lambda s: join(map(is_empty, s.find(named))), "position")


@makes_term
def all_empty(*piles: str) -> Rule:
    """Every one of these piles is empty. A condition, as ``locked_until=`` and ``win=`` take.

    Example:
        >>> from patience_rules import TABLEAU
        >>> all_empty(TABLEAU)
        all_empty('tableau')
    """
    return _emptied("all_empty", piles, conjunction)


@makes_term
def any_empty(*piles: str) -> Rule:
    """At least one of these piles is empty."""
    return _emptied("any_empty", piles, disjunction)


sample("all_empty", "condition", lambda s: all_empty(*s.places(stock=True)))
sample("any_empty", "condition", lambda s: any_empty(*s.places(stock=True)))


@makes_term
def holding(
    *piles: str,
    at_least: int | None = None,
    at_most: int | None = None,
    together: bool = False,
    cards: GivenCards | None = None,
) -> Rule:
    """Each of these piles has so many cards, face up or down.

    Args:
        piles: The piles. With none named, it is about the pile that it is given for.
        at_least: The fewest cards.
        at_most: The most cards.
        together: Count the cards of all the piles together.
        cards: Count only the face-up cards of this set.

    Example:
        >>> from patience_rules import Foundations
        >>> Foundations(4, take_back=True, locked_until=holding(at_least=2))  # The Aces stay.
        Foundations(4, take_back=True, locked_until=holding(at_least=2))
    """
    named = names("piles", piles)
    if at_least is None and at_most is None:
        raise DefinitionError("holding(): give at_least= or at_most=")
    least = 0 if at_least is None else whole_number("at_least", at_least, 1, MOST_CARDS)
    most = NO_LIMIT if at_most is None else whole_number("at_most", at_most, least, MOST_CARDS)
    flag("together", together)
    if cards is not None:
        check_rule("cards", cards, "cards")

    def means(scope: Scope) -> Formula:
        keys = _subjects(scope, named)
        counted = None if cards is None else formula(cards, scope, "cards")
        sets = [keys] if together else [(key,) for key in keys]
        return conjunction(_count(scope, each, counted, least, most) for each in sets)

    bounds = {"at_least": at_least, "at_most": at_most}
    return Rule(
        call("holding", *named, **bounds, together=together, cards=cards), means, "position"
    )


def _sample_holding(s: Sampler) -> Rule:
    least, most = s.pick((1, None), (2, None), (None, 0), (None, 2), (1, 1), (2, 3))
    cards = s.term("cards") if s.random() < 0.2 else None
    piles = s.pick([], s.places(stock=True), s.places())
    return holding(*piles, at_least=least, at_most=most, together=s.random() < 0.2, cards=cards)


sample("holding", "condition", _sample_holding)


@makes_term
def in_order(*piles: str, rule: GivenRule | None = None, cards: int | None = None) -> Rule:
    """Each of these piles is empty, or face up and in order from its bottom card.

    Args:
        piles: The piles. With none named, it is about the pile that it is given for.
        rule: What each card must fit, as if it were built where it lies. By default it is each
            pile's own ``fill=`` and ``build=``.
        cards: Each pile that is not empty must also have just so many cards.

    Example:
        >>> from patience_rules import SAME_SUIT, TABLEAU, down
        >>> in_order(TABLEAU, rule=down(SAME_SUIT), cards=13)
        in_order('tableau', rule=down(SAME_SUIT), cards=13)
    """
    named = names("piles", piles)
    if rule is not None:
        check_rule("rule", rule, "build")
    if cards is not None:
        whole_number("cards", cards, 1, MOST_CARDS)

    def means(scope: Scope) -> Formula:
        if scope.seating.deck.alphabet:
            raise DefinitionError(f"{scope.option}: letters have no order for in_order() to read")
        orders = ((key, order_at(rule, scope, key)) for key in _subjects(scope, named))
        return conjunction(
            is_empty(key) if order == NEVER else Ordered(key, order, cards) for key, order in orders
        )

    return Rule(call("in_order", *named, rule=rule, cards=cards), means, "position")


def order_at(rule: object, scope: Scope, key: str) -> Formula | None:
    """An order as it applies to one pile; None stands for the pile's own."""
    return None if rule is None else formula_at(rule, scope, key, "relation")


def _sample_in_order(s: Sampler) -> Rule:
    rule = s.term("relation") if s.random() < 0.4 else None
    return in_order(*s.pick([], s.places(), s.places()), rule=rule, cards=s.pick(None, None, 2, 3))


sample("in_order", "condition", _sample_in_order, ranks=True)


def _base_is_set(scope: Scope) -> Formula:
    scope.need_ranks()
    return BaseIsSet()


BASE_SET: Final = Rule(Call("BASE_SET", None), _base_is_set, "position")
sample("BASE_SET", "condition", lambda s: BASE_SET, ranks=True)


@makes_term
def redealt(times: int = 1) -> Rule:
    """The player has redealt at least so many times. The game's redeals must be limited.

    Example:
        >>> from patience_rules import Cells
        >>> Cells(2, closed_until=redealt())
        Cells(2, closed_until=redealt())
    """
    leaf = Redeals(whole_number("redealt()", times, 1, MOST_REDEALS))
    return Rule(call("redealt", *([times] if times > 1 else [])), lambda scope: leaf, "position")


sample("redealt", "condition", lambda s: redealt())


def _all_home(scope: Scope) -> Formula:
    seats = scope.seating.seats.values()
    away = [seat.key for seat in seats if seat.role not in (FOUNDATIONS, LOCK)]
    if len(away) == len(seats):
        raise DefinitionError("piles: add Foundations(), or say how the game is won with win=")
    return AllHome() if scope.seating.deck.wilds else conjunction(map(is_empty, away))


ALL_HOME: Final = Rule(Call("ALL_HOME", None), _all_home, "position")
sample("ALL_HOME", "win", lambda s: ALL_HOME)


class HighestScore(Term[Contest]):
    """The ending of a two-player game."""

    __slots__ = ()


@makes_term
def highest_score(*, play_on: bool = False) -> HighestScore:
    """End a two-player game when a player is out of cards or both have passed.

    A player scores one for each word that they lock and each card on their own foundations.
    The higher score wins; equal scores draw.

    Args:
        play_on: Go on after a player is out of cards, until both have passed or every card
            is home.
    """
    contest = Contest(flag("play_on", play_on))
    return HighestScore(call("highest_score", play_on=play_on), lambda scope: contest)


def _sample_contest(s: Sampler) -> dict[str, object]:
    return {"win": highest_score(play_on=s.random() < 0.5), "players": 2}


sample("highest_score", "win", _sample_contest)
