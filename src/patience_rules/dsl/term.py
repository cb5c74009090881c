"""What every term of the DSL is: the way that it is written, and what it means in a game."""

from __future__ import annotations

import importlib
import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final, Generic, NamedTuple, TypeVar, cast, get_args

import attrs

from patience_rules.dsl.scope import Scope
from patience_rules.errors import DefinitionError
from patience_rules.keywords import choice, known_options, term
from patience_rules.model.comparison import sameness
from patience_rules.model.relations import Direction

_Meaning = TypeVar("_Meaning", covariant=True)  # noqa: PLC0105
_T = TypeVar("_T")
_F = TypeVar("_F", bound=Callable[..., object])

DIRECTIONS: Final = get_args(Direction)
_MOST_TERMS: Final = 5000
_DEEPEST: Final = 105  # Room for the longest chain of joined conditions, and the terms in the last.
# What makes each term, by its name: a function, or a constant itself.
_MAKERS: Final[dict[str, Any]] = {}


class Call(NamedTuple):
    """The call that makes a term, without the arguments that are at their defaults."""

    name: str
    arguments: tuple[Any, ...] | None = ()  # None for a constant, which is not called.
    keywords: Mapping[str, Any] = {}

    def values(self) -> list[Any]:
        """Its arguments, with the items of a list in place of the list."""
        found: list[Any] = []
        for value in (*(self.arguments or ()), *self.keywords.values()):
            found += value if isinstance(value, list | tuple) else [value]
        return found

    def __str__(self) -> str:
        if self.arguments is None:
            return self.name
        keywords = (f"{key}={value!r}" for key, value in self.keywords.items())
        return f"{self.name}({', '.join([*map(repr, self.arguments), *keywords])})"


def call(name: str, /, *arguments: object, **keywords: object) -> Call:
    """A call, without the keywords that are ``None``, ``False`` or empty."""
    given = {k: v for k, v in keywords.items() if not (v is None or v is False or v in ((), ""))}
    return Call(name, arguments, given)


class Term(Generic[_Meaning]):
    """A piece of the DSL, such as ``down()``. Terms that are written alike are equal."""

    __slots__ = ("_call", "_depth", "_meaning", "_terms")

    def __init__(self, written: Call, meaning: Callable[[Scope], _Meaning]) -> None:
        self._call, self._meaning = written, meaning
        # One term may be used twice in the next, so a short program can make a huge one.
        inner = [part for part in written.values() if isinstance(part, Term)]
        self._terms: int = 1 + sum(part._terms for part in inner)
        self._depth: int = 1 + max((part._depth for part in inner), default=0)
        if self._terms > _MOST_TERMS or self._depth > _DEEPEST:
            raise DefinitionError(
                f"{written.name}(): a term may hold at most {_MOST_TERMS:,} others, nested "
                f"{_DEEPEST} deep; write a rule so large as a function"
            )
        if written.arguments is None:
            _MAKERS[written.name] = self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Term):
            return NotImplemented
        one, two = self._call, other._call
        return self is other or (one.name == two.name and sameness(one[1:]) == sameness(two[1:]))

    def __hash__(self) -> int:
        return hash(self._call.name)

    def __reduce__(self) -> tuple[object, ...]:
        return _remade, (self._call,)

    def __repr__(self) -> str:
        return str(self._call)


def _remade(written: Call) -> object:
    if written.name not in _MAKERS:  # It is loaded on first use.
        getattr(importlib.import_module("patience_rules"), written.name)
    maker = _MAKERS[written.name]
    return maker if written.arguments is None else maker(*written.arguments, **written.keywords)


def makes_term(function: _F) -> _F:
    """Mark the public function that makes a term."""
    checked = _MAKERS[function.__name__] = term(function)
    return cast(_F, checked)


def call_of(given: Term[object]) -> Call:
    """How a term is written."""
    return given._call


def meaning(given: Term[_T], scope: Scope) -> _T:
    """What a term comes to in the model."""
    return given._meaning(scope)


def arguments_of(given: Term[object]) -> dict[str, Any]:
    """Every argument of a term by its name, defaults too."""
    name, arguments, keywords = given._call
    if arguments is None:
        return {}
    bound = inspect.signature(_MAKERS[name]).bind(*arguments, **keywords)
    bound.apply_defaults()
    return bound.arguments


def changed(field: str, old: Any, new: object) -> Any:
    """Apply a variant's change: a mapping alters parts of the old value, all else replaces it."""
    if not isinstance(new, Mapping):
        return new
    if isinstance(old, Term) and (parts := arguments_of(old)):
        # A build rule's direction is the name of its function.
        name = old._call.name
        known_options(field, new, [*parts, *(["direction"] if name in DIRECTIONS else [])])
        maker = _MAKERS[choice(field, new["direction"], DIRECTIONS) if "direction" in new else name]
        signature = inspect.signature(maker)
        parts = {key: changed(key, parts.get(key), new[key]) for key in new} | {
            key: value for key, value in parts.items() if key not in new
        }
        known_options(field, new.keys() - {"direction"}, signature.parameters)
        given = {
            key: several(parts[key]) if each.kind is each.VAR_POSITIONAL else parts[key]
            for key, each in signature.parameters.items()
            if key in parts
        }
        bound = inspect.BoundArguments(signature, given)
        return maker(*bound.args, **bound.kwargs)
    if not attrs.has(type(old)):
        raise DefinitionError(f"{field}: {old!r} has no parts to change; give a whole new value")
    known_options(field, new, (f.name for f in attrs.fields(type(old)) if f.init))
    return attrs.evolve(old, **{key: changed(key, getattr(old, key), new[key]) for key in new})


def several(value: Any) -> tuple[Any, ...]:
    """The converter of an option that takes one thing or a list of them."""
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)
