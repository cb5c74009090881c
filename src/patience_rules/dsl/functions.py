"""Users' own functions and objects, which serve in place of terms."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any, Final, TypeVar

from patience_rules.cards import Card
from patience_rules.dsl.ranks import BASE
from patience_rules.dsl.scope import Scope
from patience_rules.dsl.term import Term
from patience_rules.errors import DefinitionError, quote
from patience_rules.keywords import refuse_uncalled
from patience_rules.model.conditions import Code, CodeCondition
from patience_rules.model.custom import Sight, description_of
from patience_rules.model.formula import Formula
from patience_rules.model.names import Names, names
from patience_rules.model.ranks import FromBase
from patience_rules.model.relations import Listed
from patience_rules.model.simplest import set_of

_Own = TypeVar("_Own")

SIGHT: Final = "_patience_sight"  # The attribute that looks_at() gives a rule.
# The method that makes an object a rule for each option.
METHODS: Final = {
    "build": "refuse_build",
    "fill": "refuse_fill",
    "pick_up": "refuse_pick_up",
    "win": "is_won",
    "setup": "set_up",
}
_FOR_TWO_CARDS: Final = {
    "pick_up": "; put a function of two cards in runs()",
    "takes": "; put a function of two cards in pairs()",
    "fill": "; put a function of two cards in matching() or after()",
}


def is_own(value: object, option: str) -> bool:
    """Whether something is a user's own rule for an option: an object or a plain function."""
    refuse_uncalled(option, value)
    if isinstance(value, type | Term):
        return False
    has_methods = any(hasattr(value, method) for method in METHODS.values())
    return hasattr(value, METHODS.get(option, "")) or (callable(value) and not has_methods)


def needs_two_cards(rule: object) -> bool:
    """Whether a function can only be a relation, since it has two parameters to fill."""
    return not _takes(rule, 1) and _takes(rule, 2) and is_own(rule, "rule")


def _takes(function: Any, count: int) -> bool:
    """Whether a function may be called with so many arguments, as far as it tells."""
    try:
        inspect.signature(function, follow_wrapped=False).bind(*[None] * count)
    except TypeError:
        return False
    except ValueError:  # Some built-in functions have no signature.
        pass
    return True


def _check_takes(function: Any, count: int, what: str, scope: Scope) -> None:
    if not _takes(function, count):
        name = getattr(function, "__name__", "the function")
        advice = _FOR_TWO_CARDS.get(scope.option, "") if needs_two_cards(function) else ""
        raise DefinitionError(f"{scope.option}: here {name} must take {what}{advice}")


def own_formula(rule: Any, scope: Scope) -> Formula:
    """What a function comes to. One of a card, or of two, is asked about every case at once."""
    codec = scope.codec
    if scope.wants == "cards":
        _check_takes(rule, 1, "one card", scope)
        return set_of(codec.mask(card for card in codec.cards if _holds(rule, scope, card)), codec)
    lands_on_a_card = scope.wants == "move" and scope.option != "fill"
    if scope.wants == "relation" or (lands_on_a_card and needs_two_cards(rule)):
        _check_takes(rule, 2, "two cards: the one played, and the other", scope)
        masks = (
            codec.mask(card for card in codec.cards if _holds(rule, scope, card, other))
            for other in codec.cards
        )
        return Listed(tuple(masks), description_of(rule))
    return code(rule, scope, CodeCondition if scope.wants == "condition" else Code)


def _holds(rule: Callable[..., object], scope: Scope, *cards: Card) -> bool:
    # A rule of offers refuses with a sentence, which would count as yes here.
    if isinstance(answer := rule(*cards), str):
        raise DefinitionError(
            f"{scope.option}: a function of cards returns True or False, not {quote(answer)}"
        )
    return bool(answer)


def code(rule: object, scope: Scope, kind: type[Code] = Code) -> Code:
    """A user's function or object, with what it has said that it looks at."""
    sight = None
    if said := getattr(rule, SIGHT, None):
        piles, spaces, base = said
        counted = tuple((name, scope.find((name,), "looks_at()")) for name in spaces)
        sight = Sight(scope.find(piles, "looks_at()"), counted, base)
    found = kind(rule, METHODS.get(scope.option, "__call__"), sight)
    _check_takes(found.function, 1, "the board" if kind is CodeCondition else "an Offer", scope)
    return found


def own_step(step: object, method: str, what: str, scope: Scope) -> Code:
    """A user's step of the deal or of play."""
    _check_takes((found := Code(step, method)).function, 1, what, scope)
    return found


def looks_at(*piles: str | FromBase, spaces: Names = ()) -> Callable[[_Own], _Own]:
    """Say all that a rule or a condition looks at, besides the cards and what they go on.

    Use it to decorate the rule's function or class. The rule is then asked once about each case,
    so it must always give the same answer; and the solver still knows which piles are alike. Its
    :class:`Offer` shows no other pile, and gives ``""`` for the name of one.

    Args:
        piles: The piles whose cards or names it looks at, and ``BASE`` if it looks at the base
            rank. A foundation's fill rule that does so lets its first card set the base.
        spaces: The roles or groups whose empty piles it counts, with :meth:`Offer.spaces`.

    Example:
        >>> from patience_rules import CELLS, get_game
        >>> @looks_at(spaces=CELLS)
        ... def needs_a_free_cell(offer):
        ...     return None if offer.spaces(CELLS) else "a space needs a free cell"
        >>> game = get_game("freecell").variant(tableau={"fill": needs_a_free_cell})
    """
    if any(map(callable, piles)):
        raise DefinitionError("looks_at: write @looks_at(), with its brackets")
    named = [pile for pile in piles if pile != BASE]
    sight = names("looks_at()", named), names("spaces", spaces), len(named) < len(piles)

    def declare(rule: _Own) -> _Own:
        setattr(rule, SIGHT, sight)
        return rule

    return declare
