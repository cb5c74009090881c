"""Comparing the rules that users write, whatever kind of object they are."""

from __future__ import annotations

import enum
from collections.abc import Iterator
from types import FunctionType
from typing import Any

import attrs

from patience_rules.cards import RankConstant

_Path = tuple[object, ...]
_PLAIN = (str, bytes, int, RankConstant, bool, type(None))


def sameness(rule: object, within: _Path = ()) -> object:
    """A hashable key, equal for two rules of the same class that hold the same values.

    ``==`` will not do. By it, a plain object differs from its pickled copy, named tuples of two
    classes are equal, and a NumPy array gives no answer. A function equals only itself.
    """
    kind = type(rule)
    if kind in _PLAIN or isinstance(rule, type | FunctionType | enum.Enum):
        return rule
    for depth, outer in enumerate(within):
        if outer is rule:
            return "cycle", depth
    path = (*within, rule)
    if isinstance(rule, tuple | list) and kind in (tuple, list):
        return kind, *(sameness(part, path) for part in rule)
    if isinstance(rule, dict) and kind is dict:
        return kind, frozenset(sameness(item, path) for item in rule.items())
    if isinstance(rule, set | frozenset):
        members = frozenset(sameness(member, path) for member in rule)
        return kind, members, sameness(getattr(rule, "__dict__", None), path)
    if isinstance(rule, float) and kind is float:
        return int(rule) if rule.is_integer() else (kind, repr(rule))  # NaN is unequal to itself.
    if not isinstance(kind.__eq__, FunctionType):
        return _pickled_state(rule, path)
    if (fields := _compared_fields(rule)) is not None:
        return kind, sameness(fields, path)
    return _ByEquality(rule, path)


def _compared_fields(rule: Any) -> list[object] | None:
    """The values that a dataclass or an attrs class is compared by."""
    if attrs.has(type(rule)):
        values = [(f.eq_key, getattr(rule, f.name, None)) for f in attrs.fields(type(rule)) if f.eq]
        return [value if key in (None, sameness) else key(value) for key, value in values]
    if hasattr(type(rule), "__dataclass_fields__"):
        import dataclasses

        return [getattr(rule, f.name, None) for f in dataclasses.fields(rule) if f.compare]
    return None


def _pickled_state(rule: object, path: _Path) -> object:
    """A key made of what a pickle would hold, which takes in slots and an array's bytes."""
    try:
        recipe = rule.__reduce_ex__(2)
    except Exception:  # noqa: BLE001 - a class may refuse to be pickled in any way
        return _ByEquality(rule)
    if isinstance(recipe, str):  # It is pickled by name, as a built-in function is.
        return _ByEquality(rule)
    parts = [list(part) if isinstance(part, Iterator) else part for part in recipe[1:]]
    return type(rule), sameness(parts, path)


class _ByEquality:
    """An object that is compared by its own ``==`` or, if that gives no answer, by its state."""

    def __init__(self, rule: object, path: _Path | None = None) -> None:
        self.rule = rule
        self.path = path  # None if it has no state to fall back on.

    def __hash__(self) -> int:
        return hash(type(self.rule))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _ByEquality) or type(self.rule) is not type(other.rule):
            return False
        try:
            return self.rule is other.rule or bool(self.rule == other.rule)
        except (ValueError, TypeError, RuntimeError):  # As from comparing arrays.
            if self.path is None or other.path is None:
                return False
            return _pickled_state(self.rule, self.path) == _pickled_state(other.rule, other.path)
