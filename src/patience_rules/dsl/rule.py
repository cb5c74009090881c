"""Rules: sets of cards, relations and conditions, which all join with ``&``, ``|`` and ``~``."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any, Final, Literal, TypeAlias, cast

from patience_rules.dsl.functions import METHODS, is_own, needs_two_cards, own_formula
from patience_rules.dsl.sampling import sample
from patience_rules.dsl.scope import Scope, Wants
from patience_rules.dsl.term import Call, Term, call, call_of, makes_term, meaning
from patience_rules.errors import DefinitionError, quote, warn_author
from patience_rules.model.conditions import within
from patience_rules.model.custom import BoardFunction, CardFunction, RelationFunction
from patience_rules.model.formula import Formula, conjunction, disjunction
from patience_rules.model.relations import is_relation
from patience_rules.model.simplest import simplest

# What a rule must be told: the card that is played, the one beneath it, or the position.
Need: TypeAlias = Literal["card", "beneath", "position"]

MOST_PARTS: Final = 100
_KINDS: Final[dict[str, tuple[set[Need], str]]] = {
    "build": (
        {"card", "beneath", "position"},
        "a rule such as down(ANY_SUIT), ANY_CARD or NO_CARD",
    ),
    "fill": ({"card", "position"}, "a rule such as only(KING), ANY_CARD or NO_CARD"),
    "condition": ({"position"}, "a condition such as all_empty() or any_empty()"),
    "relation": ({"card", "beneath"}, "a rule for two cards such as down(SAME_SUIT)"),
    "cards": ({"card"}, "a set of cards such as only(KING)"),
}


class Rule(Term[Formula]):
    """A set of cards, a relation between two cards, or a condition on the position.

    Join rules with ``&``, ``|`` and ``~``. A function of your own may be one of the parts.
    """

    __slots__ = ("_needs", "_size")

    def __init__(
        self, written: Call, means: Callable[[Scope], Formula], *needs: Need, size: int = 1
    ) -> None:
        super().__init__(written, means)
        self._needs, self._size = frozenset(needs), size

    def __and__(self, other: GivenRule) -> Rule:
        return all_of(*_parts("all_of", self), *_parts("all_of", other))

    def __or__(self, other: GivenRule) -> Rule:
        return any_of(*_parts("any_of", self), *_parts("any_of", other))

    def __rand__(self, other: GivenRule) -> Rule:
        return all_of(other, *_parts("all_of", self))

    def __ror__(self, other: GivenRule) -> Rule:
        return any_of(other, *_parts("any_of", self))

    def __invert__(self) -> Rule:
        return none_of(self)

    def __bool__(self) -> bool:
        # Python takes ``a or b`` to be ``a``. It is no error, since ``given or default`` is sound.
        warn_author(
            f"{self!r}: 'and' and 'or' keep only one rule, so join rules with & and |; to test "
            "whether a rule was given, write 'is None'"
        )
        return True


GivenRule: TypeAlias = Rule | Callable[..., object]
GivenCondition: TypeAlias = Rule | BoardFunction
GivenRelation: TypeAlias = Rule | RelationFunction
GivenCards: TypeAlias = Rule | CardFunction


def _parts(joiner: str, rule: GivenRule) -> tuple[GivenRule, ...]:
    """So that ``a & b & c`` has three parts."""
    is_joined = isinstance(rule, Rule) and call_of(rule).name == joiner
    return (call_of(cast(Rule, rule)).arguments or ()) if is_joined else (rule,)


def needs_of(rule: object) -> frozenset[Need]:
    """What a rule must be told. Unless a function needs two cards, its place decides that."""
    if isinstance(rule, Rule):
        return rule._needs
    return frozenset(["card", "beneath"] if needs_two_cards(rule) else [])


def check_rule(field: str, value: object, kind: str) -> None:
    """Insist on a rule of one kind, or on a function."""
    allowed, example = _KINDS[kind]
    if (isinstance(value, Rule) and value._needs <= allowed) or is_own(value, field):
        return
    method = f", or an object with the method {METHODS[field]}" if field in METHODS else ""
    raise DefinitionError(f"{field}: use {example}, or a function{method}, not {quote(value, 80)}")


def formula(rule: object, scope: Scope, wants: Wants | None = None) -> Formula:
    """What a rule or a function comes to, in its simplest form."""
    scope = scope if wants in (None, scope.wants) else scope.wanting(wants or scope.wants)
    return simplest(_as_given(rule, scope), scope.codec)


def formula_at(rule: object, scope: Scope, key: str, wants: Wants) -> Formula:
    """The same, as seen from one of the piles that another rule names."""
    found = formula(rule, scope.at(key), wants)
    scope.seating.link(scope.option, sum(not is_relation(leaf) for leaf in within(found)))
    return found


def _as_given(rule: object, scope: Scope) -> Formula:
    if isinstance(rule, Rule):
        return meaning(rule, scope)
    return simplest(own_formula(rule, scope), scope.codec)


def _joined(name: str, rules: tuple[GivenRule, ...], join: Callable[[Any], Formula]) -> Rule:
    if not rules:
        raise DefinitionError(f"{name}(): give at least one rule or condition")
    for rule in rules:
        if not (isinstance(rule, Rule) or any(is_own(rule, option) for option in METHODS)):
            raise DefinitionError(
                f"{name}(): join rules such as down() or all_empty(), not {quote(rule)}"
            )
    if (size := 1 + sum(getattr(rule, "_size", 1) for rule in rules)) > MOST_PARTS:
        raise DefinitionError(f"{name}(): join at most {MOST_PARTS} conditions in all")
    return Rule(
        call(name, *rules),
        lambda scope: join(_as_given(rule, scope) for rule in rules),
        *chain.from_iterable(map(needs_of, rules)),
        size=size,
    )


@makes_term
def all_of(*conditions: GivenRule) -> Rule:
    """Every one of these rules or conditions holds. ``a & b`` says the same.

    Example:
        >>> from patience_rules import all_empty, any_empty
        >>> all_empty("s") & ~any_empty("cells")
        all_of(all_empty('s'), none_of(any_empty('cells')))
    """
    return _joined("all_of", conditions, conjunction)


@makes_term
def any_of(*conditions: GivenRule) -> Rule:
    """At least one of these rules or conditions holds. ``a | b`` says the same."""
    return _joined("any_of", conditions, disjunction)


@makes_term
def none_of(*conditions: GivenRule) -> Rule:
    """None of these rules or conditions holds. For just one, write ``~a``."""
    return _joined("none_of", conditions, lambda parts: disjunction(parts).negated())


for _use in ("relation", "cards", "condition"):
    sample("all_of", _use, partial(lambda use, s: s.term(use) & s.term(use), _use))
    sample("any_of", _use, partial(lambda use, s: s.term(use) | s.term(use), _use))
    sample("none_of", _use, partial(lambda use, s: ~s.term(use), _use))
