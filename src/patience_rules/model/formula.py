"""And, or and not, in a normal form.

Sets of cards, relations between cards and conditions on the position are all formulas. The
functions here flatten joins, push ``not`` down to the leaves, drop what is said twice and sort the
rest. So formulas that differ only in such ways come out equal.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Final, TypeVar

import attrs

_Leaf = TypeVar("_Leaf")


class Formula:
    """A leaf or a join. Each is a frozen attrs class."""

    __slots__ = ()

    def negated(self) -> Formula:
        """The formula that holds just when this one does not."""
        return Not(self)

    def narrowed(self, other: Formula) -> Formula | None:
        """One formula that says both this and another, if there is one."""
        return None


@attrs.frozen(cache_hash=True)
class AllOf(Formula):
    """Every part holds. Make one with ``conjunction``."""

    parts: tuple[Formula, ...]

    def negated(self) -> Formula:
        return disjunction(part.negated() for part in self.parts)


@attrs.frozen(cache_hash=True)
class AnyOf(Formula):
    """At least one part holds. Make one with ``disjunction``."""

    parts: tuple[Formula, ...]

    def negated(self) -> Formula:
        return conjunction(part.negated() for part in self.parts)


@attrs.frozen(cache_hash=True)
class Not(Formula):
    """A leaf does not hold."""

    leaf: Formula

    def negated(self) -> Formula:
        return self.leaf


ALWAYS: Final = AllOf(())
NEVER: Final = AnyOf(())


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    """The parts that must all hold."""
    return formula.parts if isinstance(formula, AllOf) else (formula,)


def disjuncts(formula: Formula) -> tuple[Formula, ...]:
    """The parts of which one must hold."""
    return formula.parts if isinstance(formula, AnyOf) else (formula,)


def conjunction(formulas: Iterable[Formula]) -> Formula:
    """All of some formulas."""
    parts: list[Formula] = []
    # Sorting puts next to each other the leaves that may narrow one another.
    for part in _in_order(part for formula in formulas for part in conjuncts(formula)):
        if parts and (both := parts[-1].narrowed(part)):
            parts[-1] = both
        else:
            parts.append(part)
    if NEVER in parts:
        return NEVER
    if not parts:
        return ALWAYS
    return parts[0] if len(parts) == 1 else AllOf(tuple(parts))


def disjunction(formulas: Iterable[Formula]) -> Formula:
    """Any of some formulas."""
    parts = _in_order(part for formula in formulas for part in disjuncts(formula))
    if ALWAYS in parts:
        return ALWAYS
    if not parts:
        return NEVER
    return parts[0] if len(parts) == 1 else AnyOf(tuple(parts))


def _in_order(formulas: Iterable[Formula]) -> list[Formula]:
    parts = list(dict.fromkeys(formulas))
    return sorted(parts, key=repr) if len(parts) > 1 else parts


def leaves(formula: Formula) -> Iterator[Formula]:
    """Each leaf, without any ``Not``."""
    if isinstance(formula, AllOf | AnyOf):
        for part in formula.parts:
            yield from leaves(part)
    else:
        yield formula.leaf if isinstance(formula, Not) else formula


def leaves_of(formula: Formula, kind: type[_Leaf]) -> list[_Leaf]:
    """The leaves of one class."""
    return [leaf for leaf in leaves(formula) if isinstance(leaf, kind)]


def rewritten(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """The formula with each leaf, or each ``Not`` of one, changed."""
    if isinstance(formula, AllOf | AnyOf):
        join = conjunction if isinstance(formula, AllOf) else disjunction
        return join(rewritten(part, change) for part in formula.parts)
    return change(formula)


def relaxed(formula: Formula, is_kept: Callable[[Formula], bool]) -> Formula:
    """The most that a formula may allow, if nothing is known of the leaves that are not kept."""
    return rewritten(formula, lambda part: part if is_kept(next(leaves(part))) else ALWAYS)
