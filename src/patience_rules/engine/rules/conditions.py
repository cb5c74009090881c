"""Compiling formulas that hang on the position: to gates, and to functions that give a mask."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias, cast

from patience_rules.engine.rules.board import Sighted
from patience_rules.engine.sides import Between, Gate, PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.memo import Memo, remember
from patience_rules.model.codec import EVERY_CARD, FACE, FACE_DOWN, Codec, Position
from patience_rules.model.conditions import (
    BaseIsSet,
    Code,
    Condition,
    Count,
    MatchOf,
    Ordered,
    PileTotal,
    RankAtHeight,
    Redeals,
    TallyAt,
    fixed_part,
    for_a_space,
    piles_read,
    within,
)
from patience_rules.model.formula import (
    ALWAYS,
    AllOf,
    AnyOf,
    Formula,
    Not,
    conjunction,
    conjuncts,
    disjunction,
    disjuncts,
    leaves,
)
from patience_rules.model.relations import (
    CardTable,
    OfRanks,
    is_one_way,
    is_relation,
    mask_of,
    on_nothing,
    table_of,
    uses_base,
)
from patience_rules.model.ruleset import fill_mask
from patience_rules.model.simplest import set_of

# From the pile on which a card would land, the position and the variables: the cards that may.
Takers: TypeAlias = Callable[[bytes, Sequence[bytes], Variables], int]


class Site(NamedTuple):
    """Where a formula is read: by which player, and with what for ``source`` and ``target``.

    Attributes:
        pile: The pile on which the card would land, if the formula speaks of one.
    """

    side: PlayerSide
    pile: PileSpec | None = None
    move: Mapping[str, PileSpec] = {}

    def specs(self, keys: Iterable[str]) -> tuple[PileSpec, ...]:
        """The piles that some keys name. A ``deal`` has no target."""
        found = (self.side.specs.get(key) or self.move.get(key) for key in keys)
        return tuple(spec for spec in found if spec)

    def indices(self, keys: Iterable[str]) -> tuple[int, ...]:
        """Their places in a position."""
        return tuple(spec.index for spec in self.specs(keys))

    def reads(self, formula: Formula) -> tuple[int, ...]:
        """The piles on which a formula may hang."""
        leaves = list(within(formula))
        if any(isinstance(leaf, Code) and not leaf.sight for leaf in leaves):
            return self.indices(self.side.specs)
        keys = list(piles_read(formula))
        for spec in self.specs(leaf.pile for leaf in leaves if isinstance(leaf, Ordered)):
            keys += [*piles_read(spec.rules.build), *piles_read(spec.rules.fill)]
        return tuple(sorted(set(self.indices(keys))))


def gate_for(formula: Formula, site: Site) -> Gate:
    """The test of a condition."""
    gate = _gate(formula, site)
    gate.formula, gate.piles = formula, site.reads(formula)
    return gate


def _gate(formula: Formula, site: Site) -> Gate:
    every = not isinstance(formula, AnyOf)
    parts = conjuncts(formula) if every else disjuncts(formula)
    heights = [part for part in parts if isinstance(part, Count) and part.cards is None]
    if len(heights) == len(parts):
        bounds = [(site.indices(count.piles), count.least, count.most) for count in heights]
        if parts and all(len(piles) == 1 and not most for piles, _, most in bounds):
            return EmptyPiles(every=every)
        if every:
            return PileHeights(bounds)
    if every and all(isinstance(part, Ordered) for part in parts):
        return PilesInOrder(cast(Sequence[Ordered], parts), site)
    if isinstance(formula, AllOf | AnyOf):
        # Counts go together, and so do orders, since one loop tests them faster than many gates.
        orders = [part for part in parts if isinstance(part, Ordered)]
        alike = [same for same in (heights, orders) if every and same]
        rest = [part for part in parts if not any(part in same for same in alike)]
        joined = (*map(conjunction, alike), *rest)
        return JoinedGates([gate_for(part, site) for part in joined], every=every)
    if isinstance(formula, Not):
        return Negated(gate_for(formula.leaf, site))
    if isinstance(formula, Code):
        return OwnGate(formula, site)
    return ComputedGate(_measure(formula, site))


class EmptyPiles(Gate):
    """Open while all of some piles are empty, or while any is."""

    def __init__(self, *, every: bool) -> None:
        self.every = every

    def is_open(self, position: Sequence[bytes], variables: Variables) -> bool:
        every = self.every
        for index in self.piles:
            if (not position[index]) is not every:
                return not every
        return every


class PileHeights(Gate):
    """Open while each of some sets of piles has a number of cards within bounds."""

    def __init__(self, bounds: Sequence[tuple[tuple[int, ...], int, int]]) -> None:
        self.bounds = bounds
        if len(bounds) == len(bounds[0][0] if bounds else ()) == 1:  # Twice as quick.
            (index,), least, most = bounds[0]
            self.is_open = lambda position, variables: least <= len(position[index]) <= most  # type: ignore[method-assign]

    def is_open(self, position: Sequence[bytes], variables: Variables) -> bool:
        for piles, least, most in self.bounds:
            height = 0
            for index in piles:
                height += len(position[index])
            if not least <= height <= most:
                return False
        return True


class JoinedGates(Gate):
    """Open while all of some gates are, or while any is."""

    def __init__(self, parts: Sequence[Gate], *, every: bool) -> None:
        self.parts, self.every = parts, every

    def is_open(self, position: Sequence[bytes], variables: Variables) -> bool:
        every = self.every
        for gate in self.parts:
            if gate.is_open(position, variables) is not every:
                return not every
        return every


class Negated(Gate):
    """Open while another gate is shut."""

    def __init__(self, gate: Gate) -> None:
        self.parts = [gate]

    def is_open(self, position: Sequence[bytes], variables: Variables) -> bool:
        return not self.parts[0].is_open(position, variables)


class ComputedGate(Gate):
    """Open by the variables, or by the faces of some cards."""

    def __init__(self, test: Callable[[Sequence[bytes], Variables], bool]) -> None:
        self.is_open = test  # type: ignore[assignment, method-assign]


def _measure(leaf: Formula, site: Site) -> Callable[[Sequence[bytes], Variables], bool]:
    side, codec = site.side, site.side.codec
    if isinstance(leaf, BaseIsSet):
        return lambda position, variables: variables.base > 0
    if isinstance(leaf, Redeals):
        left, number = (side.frame.redeals or 0) - leaf.least, side.number
        return lambda position, variables: variables.redeals[number] <= left
    if isinstance(leaf, TallyAt):
        slot, values = side.frame.variables[leaf.name].place, frozenset(leaf.values)
        return lambda position, variables: variables.others[slot] in values
    assert isinstance(leaf, Count | PileTotal), f"{leaf} is no condition"
    piles = site.indices(leaf.piles)
    if isinstance(leaf, Count):
        counted, wanted = leaf.cards or ALWAYS, range(leaf.least, leaf.most + 1)
        worths = Memo[int, bytes](partial(_one_each, counted, codec))
        return partial(_totals, piles, worths, wanted)
    worth = bytes(map(leaf.total.value, codec.cards)).ljust(256, b"\0")
    return partial(_totals, piles, Memo(lambda base: worth), leaf.total.totals)


def _one_each(cards: Formula, codec: Codec, base: int) -> bytes:
    mask = mask_of(cards, codec, base)
    return bytes(mask >> card & 1 for card in range(len(codec.cards))).ljust(256, b"\0")


def _totals(
    piles: Sequence[int],
    worths: Mapping[int, bytes],
    wanted: Container[int],
    position: Sequence[bytes],
    variables: Variables,
) -> bool:
    total, worth = 0, worths[variables.base]
    for index in piles:
        if position[index]:
            total += sum(position[index].translate(worth))
    return total in wanted


class OwnGate(Gate):
    """Asks a user's function. If that has said what it looks at, its answers are kept."""

    def __init__(self, code: Code, site: Site) -> None:
        self._ask, self._sight = code.function, Sighted(site.side, code.sight)
        self._answers: dict[Hashable, bool] | None = {} if code.sight else None

    def is_open(self, position: Sequence[bytes], variables: Variables) -> bool:
        if (answers := self._answers) is None:
            return bool(self._ask(self._sight.board(position)))
        if (known := answers.get(key := self._sight.key(position))) is not None:
            return known
        return remember(answers, key, bool(self._ask(self._sight.board(position))))


def takers_for(formula: Formula, site: Site) -> Takers:
    """The function that gives the cards which a formula lets land. It must have no move's code."""
    if is_relation(formula):
        return _by_table(formula, site)
    if all(isinstance(leaf, Condition) for leaf in leaves(formula)):
        is_open = gate_for(formula, site).is_open
        return lambda pile, position, variables: EVERY_CARD if is_open(position, variables) else 0
    if isinstance(formula, Not):
        takers = takers_for(formula.leaf, site)
        return lambda pile, position, variables: ~takers(pile, position, variables)
    if isinstance(formula, MatchOf):
        return _matching(formula, site)
    if isinstance(formula, RankAtHeight):
        masks = [site.side.codec.of_ranks([rank]) for rank in formula.ranks]
        return lambda pile, position, variables: masks[len(pile) % len(masks)]
    assert isinstance(formula, AllOf | AnyOf), f"{formula} gives no mask"
    conditions = [part for part in formula.parts if isinstance(part, Condition)]
    if conditions and isinstance(formula, AllOf):  # They are quick, and often settle the answer.
        is_open = gate_for(conjunction(conditions), site).is_open
        rest = takers_for(conjunction(p for p in formula.parts if p not in conditions), site)
        return lambda pile, position, now: (
            rest(pile, position, now) if is_open(position, now) else 0
        )
    join = _all_take if isinstance(formula, AllOf) else _any_takes
    return partial(join, [takers_for(part, site) for part in formula.parts])


def broken_part(
    rule: Formula, site: Site, move: Between, position: Position, now: Variables
) -> Formula:
    """The first of a rule's conjuncts that a move breaks. The rule must have no move's code."""
    card, onto = position[move.source.index][-move.count] & FACE, position[move.target.index]
    broken = (
        p for p in conjuncts(rule) if not takers_for(p, site)(onto, position, now) >> card & 1
    )
    return next(broken, rule)


def _all_take(parts: list[Takers], pile: bytes, position: Sequence[bytes], now: Variables) -> int:
    cards = EVERY_CARD
    for part in parts:
        if not (cards := cards & part(pile, position, now)):
            break
    return cards


def _any_takes(parts: list[Takers], pile: bytes, position: Sequence[bytes], now: Variables) -> int:
    cards = 0
    for part in parts:
        cards |= part(pile, position, now)
    return cards


def _tables(relation: Formula, codec: Codec) -> Memo[int, CardTable]:
    """A relation's table for each base rank."""
    return Memo(partial(table_of, relation, codec))


def _by_table(relation: Formula, site: Site) -> Takers:
    """With no card beneath, only a set of cards can hold."""
    codec, settles = site.side.codec, site.pile.settles if site.pile else None
    alone = Memo[int, int](partial(mask_of, on_nothing(relation), codec))
    tables = _tables(relation, codec)

    def takers(pile: bytes, position: Sequence[bytes], variables: Variables) -> int:
        if not pile or pile[-1] & FACE_DOWN:
            return alone[variables.base]
        if settles is None:
            return tables[variables.base][pile[-1]]
        return table_of(relation, codec, variables.base, variables.directions[settles])[pile[-1]]

    return takers


def _matching(match: MatchOf, site: Site) -> Takers:
    tables, which = _tables(match.relation, site.side.codec), match.card
    specs = site.specs(match.piles)
    others = [spec.index for spec in specs if spec is not site.pile]
    has_own = len(others) < len(specs)
    if which in (0, -1) and len(specs) == len(others) == 1:  # The usual case, at twice the speed.
        (index,), end = others, int(which)
        return lambda pile, position, variables: (
            tables[variables.base][cards[end]] if (cards := position[index]) else 0
        )

    def takers(pile: bytes, position: Sequence[bytes], variables: Variables) -> int:
        table, found = tables[variables.base], 0
        start = len(pile) if isinstance(which, str) else which
        part = slice(None) if which == "any" else slice(start, start + 1 or None)
        for index in others:
            for card in position[index][part]:
                found |= table[card]
        if has_own:
            for card in pile[part]:
                found |= table[card]
        return found

    return takers


class OrderReader:
    """Reads how far up from the bottom a pile is in order: by its own rules, or by another.

    Attributes:
        first: What its bottom card must fit. ``later`` is the same for each other card.
        is_fixed: Whether no other pile and no variable has a say.
    """

    def __init__(self, spec: PileSpec, rule: Formula | None, site: Site) -> None:
        self.spec, self._codec, site = spec, site.side.codec, site._replace(pile=spec)
        fill = spec.rules.fill
        if spec.base_steps is not None:
            setting = set_of(fill_mask(spec.rules, self._codec, 0), self._codec)
            fill = disjunction([fill, conjunction([setting, BaseIsSet().negated()])])
        if spec.suit:
            fill = conjunction([fill, OfRanks((), spec.suit)])
        self.first, self.later = (for_a_space(rule), rule) if rule else (fill, spec.rules.build)
        self.starts, self._goes_on = takers_for(self.first, site), takers_for(self.later, site)
        self.is_fixed = all(
            is_relation(part) and not (uses_base(part) or is_one_way(part))
            for part in (self.first, self.later)
        )

    def height(self, position: Sequence[bytes], variables: Variables) -> int:
        """How many of its cards are face up and in order."""
        pile, takers = position[self.spec.index], self.starts
        for place, card in enumerate(pile):
            if card & FACE_DOWN or not takers(pile[:place], position, variables) >> card & 1:
                return place
            takers = self._goes_on
        return len(pile)

    def breaks(self, pile: bytes, base: int) -> list[int]:
        """The places in a pile at which, by the cards alone, a card is out of order."""
        wanted = mask_of(fixed_part(self.first), self._codec, base)
        on, found = table_of(fixed_part(self.later), self._codec, base), []
        for place, card in enumerate(pile):
            if card & FACE_DOWN or not wanted >> card & 1:
                found.append(place)
            wanted = on[card]
        return found


class PilesInOrder(Gate):
    """Open while each of some piles is in order, and has its number of cards or none."""

    def __init__(self, orders: Sequence[Ordered], site: Site) -> None:
        found = [(spec, order) for order in orders for spec in site.specs([order.pile])]
        self.readers: list[tuple[int, OrderReader, int | None, dict[bytes, bool]]] = [
            (spec.index, OrderReader(spec, order.rule, site), order.cards, {})
            for spec, order in sorted(found, key=lambda each: each[0].index)
        ]

    def is_open(self, position: Sequence[bytes], variables: Variables) -> bool:
        for index, reader, size, known in self.readers:
            if not (pile := position[index]):
                continue
            if (fits := known.get(pile)) is None:
                fits = size in (None, len(pile)) and reader.height(position, variables) == len(pile)
                if reader.is_fixed:
                    remember(known, pile, fits)
            if not fits:
                return False
        return True
