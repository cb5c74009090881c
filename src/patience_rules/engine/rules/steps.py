"""Carrying out the steps of play: after a move, in a move of the game's own, or in a ``deal``."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from itertools import product

from patience_rules.cards import Card
from patience_rules.engine.execution import Cause, Effect, MoveInProgress, Shift, TracedHop
from patience_rules.engine.rules.conditions import Site, gate_for
from patience_rules.engine.sides import Gate, PlayerSide, would_take
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.errors import DefinitionError, whole_number
from patience_rules.memo import Memo
from patience_rules.model.codec import FACE_DOWN, TURN_DOWN, TURN_UP, all_face_up
from patience_rules.model.conditions import NO_LIMIT, BaseIsSet, Code, Redeals, TallyAt, within
from patience_rules.model.formula import ALWAYS, Formula
from patience_rules.model.names import LOCK, STOCK, WILDS
from patience_rules.model.steps import (
    MOST_TALLY,
    SOURCE,
    TARGET,
    PlayStep,
    Send,
    Tally,
    TurnUp,
    When,
    formulas_in,
)


class CompiledStep:
    """A step with its piles resolved.

    Attributes:
        piles: Those that it may read or change.
    """

    piles: tuple[int, ...] = ()

    def can_act(self, position: Sequence[bytes], variables: Variables) -> bool:
        """Whether it would do anything."""
        return True

    def is_sure(self, filled: Container[int]) -> bool:
        """Whether it is known to do something whenever these piles have cards."""
        return False

    def run(self, table: MoveInProgress, touched: list[int]) -> None:
        """Do it, and note the piles that lose cards."""
        raise NotImplementedError


class Program(Effect):
    """Some steps in turn. The piles that they empty are refilled at the end."""

    def __init__(self, steps: Iterable[PlayStep], site: Site, cause: Cause | None = None) -> None:
        self.steps = [_step(step, site, cause) for step in steps]
        self.writes = tuple(sorted({index for step in self.steps for index in step.piles}))
        self._target = site.indices([TARGET])

    def is_due(self, position: Sequence[bytes], variables: Variables) -> bool:
        # Until a step acts, the position stays as it is.
        for step in self.steps:  # noqa: SIM110 - any() takes three times as long
            if step.can_act(position, variables):
                return True
        return False

    def take_steps(self, table: MoveInProgress, touched: list[int]) -> None:
        """Run the steps, and leave the refills to the caller."""
        for step in self.steps:
            step.run(table, touched)

    def run(self, table: MoveInProgress) -> None:
        touched: list[int] = []
        self.take_steps(table, touched)
        if table.side.when_emptied:
            # A pile that supplies others comes first, so that it has a card to give.
            for index in sorted(
                touched, key=lambda i: (i not in table.side.suppliers, i not in self._target)
            ):
                table.uncover(index)


def _step(step: PlayStep, site: Site, cause: Cause | None) -> CompiledStep:
    if isinstance(step, Send):
        return (_SendToFirstFit if step.fitting else _Send)(step, site, cause)
    if isinstance(step, When):
        return _Choice(step, site, cause)
    if isinstance(step, Code):
        return _OwnStep(step, site, cause)
    return _TurnUp(step, site) if isinstance(step, TurnUp) else _Tally(step, site)


def move_card(
    table: MoveInProgress,
    cause: Cause | None,
    source: PileSpec,
    target: PileSpec,
    card: int,
    place: int,
) -> None:
    """Move the card at one place of a pile to a place of another, both counted from the bottom."""
    piles, is_hidden = table.piles, target.role == STOCK
    if is_hidden:  # An open stock shows only the card that ends on top.
        table.turn_down(target.index)
    pile = piles[source.index]
    piles[source.index] = pile[:card] + pile[card + 1 :]
    onto = piles[target.index]
    moved = pile[card : card + 1].translate(TURN_DOWN if is_hidden else TURN_UP)
    piles[target.index] = onto[:place] + moved + onto[place:]
    if table.trace is not None:
        hop = TracedHop(source.index, card, target.index, min(place, len(onto)), not is_hidden)
        table.trace.append(Shift(cause or ("move" if target.home else "refill"), (hop,)))


class _Send(CompiledStep):
    def __init__(self, step: Send, site: Site, cause: Cause | None) -> None:
        self._cause, self._count, self._card, self._side = cause, step.count, step.card, site.side
        self._least = step.card + 1 if step.card >= 0 else -step.card
        gates = Memo[Formula, Gate | None](lambda f: None if f == ALWAYS else gate_for(f, site))
        self._routes = [
            (
                source,
                target,
                gates[picked],
                gates[target.rules.dealt_if] if source.role == STOCK else None,
            )
            for start, end, picked in step.routes
            for source, target in product(site.specs([start]), site.specs([end]))
        ]
        self._fitting, self._is_choosy = step.fitting, any(route[2] for route in self._routes)
        read = (index for gate in gates.values() if gate for index in gate.piles)
        self.piles = (*read, *(spec.index for route in self._routes for spec in route[:2]))

    def _may_go(
        self, source: PileSpec, target: PileSpec, position: Sequence[bytes], now: Variables
    ) -> bool:
        has_room = source is target or len(position[target.index]) < target.capacity
        return has_room and len(position[source.index]) >= self._least

    def can_act(self, position: Sequence[bytes], variables: Variables) -> bool:
        for source, target, picked, dealt in self._routes:
            if (
                self._may_go(source, target, position, variables)
                and (not picked or picked.is_open(position, variables))
                and (not dealt or dealt.is_open(position, variables))
            ):
                return True
        return False

    def is_sure(self, filled: Container[int]) -> bool:
        return (self._least == 1 and not self._fitting) and any(
            source.index in filled and target.capacity == NO_LIMIT and not (picked or dealt)
            for source, target, picked, dealt in self._routes
        )

    def run(self, table: MoveInProgress, touched: list[int]) -> None:
        piles, routes = table.piles, self._routes
        if self._is_choosy:
            routes = [r for r in routes if not r[2] or r[2].is_open(piles, table.variables)]
        for _ in range(self._count):
            used: list[int] = []
            for source, target, _, dealt in routes:
                if (
                    not (self._fitting and source.index in used)
                    and self._may_go(source, target, piles, table.variables)
                    and (not dealt or dealt.is_open(piles, table.variables))
                ):
                    self._carry(table, source, target)
                    used.append(source.index)
            touched += used
            if not used:
                break

    def _carry(self, table: MoveInProgress, source: PileSpec, target: PileSpec) -> None:
        card = self._card % len(table.piles[source.index])
        move_card(table, self._cause, source, target, card, NO_LIMIT)
        if source.turns_up:
            table.turn_up(source.index)
        if target.turns_up and target.role == STOCK:  # Elsewhere it has landed face up.
            table.turn_up(target.index)


class _SendToFirstFit(_Send):
    def can_act(self, position: Sequence[bytes], variables: Variables) -> bool:
        # Mostly the masks rule out every route, and they are far quicker to ask.
        takes = self._side.frame.masks(variables).takes
        for source, target, _, _ in self._routes:
            pile = position[source.index]
            if len(pile) >= self._least and takes(target, position[target.index], pile[self._card]):
                return super().can_act(position, variables)
        return False

    def _may_go(
        self, source: PileSpec, target: PileSpec, position: Sequence[bytes], now: Variables
    ) -> bool:
        pile = position[source.index]
        if source is target or len(pile) < self._least or pile[self._card] & FACE_DOWN:
            return False
        return would_take(self._side, target, pile[self._card], position, now)

    def _carry(self, table: MoveInProgress, source: PileSpec, target: PileSpec) -> None:
        onto, masks = table.piles[target.index], self._side.frame.masks(table.variables)
        super()._carry(table, source, target)
        table.variables = masks.settle(
            table.variables, target, onto, table.piles[target.index][-1:]
        )


class _TurnUp(CompiledStep):
    def __init__(self, step: TurnUp, site: Site) -> None:
        # "source" may turn out to be the stock, whose own rule says which card shows.
        self.piles = tuple(spec.index for spec in site.specs(step.piles) if spec.role != STOCK)

    def can_act(self, position: Sequence[bytes], variables: Variables) -> bool:
        return not all(all_face_up(position[index][-1:]) for index in self.piles)

    def run(self, table: MoveInProgress, touched: list[int]) -> None:
        for index in self.piles:
            table.turn_up(index)


class _Tally(CompiledStep):
    def __init__(self, step: Tally, site: Site) -> None:
        self._step, self._variable = step, site.side.frame.variables[step.name]

    def _next(self, value: int) -> int:
        if self._step.to is not None:
            return self._step.to
        return max(0, min(value + self._step.add, MOST_TALLY))

    def can_act(self, position: Sequence[bytes], variables: Variables) -> bool:
        value: int = self._variable.get(variables)
        return self._next(value) != value

    def run(self, table: MoveInProgress, touched: list[int]) -> None:
        value = self._variable.get(table.variables)
        if (after := self._next(value)) != value:
            table.variables = self._variable.set(table.variables, after)


class _Choice(CompiledStep):
    def __init__(self, step: When, site: Site, cause: Cause | None) -> None:
        self._gate = gate_for(step.condition, site)
        self._ways = Program(step.otherwise, site, cause), Program(step.steps, site, cause)
        self.piles = (*self._gate.piles, *self._ways[0].writes, *self._ways[1].writes)

    def can_act(self, position: Sequence[bytes], variables: Variables) -> bool:
        return self._ways[self._gate.is_open(position, variables)].is_due(position, variables)

    def run(self, table: MoveInProgress, touched: list[int]) -> None:
        self._ways[self._gate.is_open(table.piles, table.variables)].take_steps(table, touched)


class _OwnStep(CompiledStep):
    def __init__(self, code: Code, site: Site, cause: Cause | None) -> None:
        self._function, self._site, self._cause = code.function, site, cause
        self.piles = site.indices(site.side.specs)

    def is_sure(self, filled: Container[int]) -> bool:
        return True

    def run(self, table: MoveInProgress, touched: list[int]) -> None:
        start = len(touched)
        self._function(OwnTable(table, self._site, self._cause, touched))
        for index in touched[start:]:
            if table.side.frame.specs[index].turns_up:
                table.turn_up(index)


class OwnTable:
    """The ``Table`` that a user's step is given. It checks all that the step asks for."""

    def __init__(
        self, table: MoveInProgress, site: Site, cause: Cause | None, touched: list[int]
    ) -> None:
        self._table, self._side, self._cause, self._touched = table, site.side, cause, touched
        self._move = site.move

    def _one(self, name: str) -> PileSpec:
        found = self._side.find("a step", name)
        if len(found) > 1 or (spec := found[0]).role in (LOCK, WILDS):
            raise DefinitionError(
                f"a step: name one pile of cards, not {name!r}; see table.names()"
            )
        return spec

    @property
    def source(self) -> str | None:
        return self._move[SOURCE].local if SOURCE in self._move else None

    @property
    def target(self) -> str | None:
        return self._move[TARGET].local if TARGET in self._move else None

    @property
    def redeals_left(self) -> int | None:
        if redeals := self._table.variables.redeals:
            return redeals[self._side.number]
        return self._side.frame.redeals

    def names(self, piles: str) -> tuple[str, ...]:
        return tuple([spec.local for spec in self._side.find("a step", piles)])

    def pile(self, name: str) -> tuple[Card | None, ...]:
        return self._side.codec.shown(self._table.piles[self._one(name).index])

    def fits(self, card: Card, pile: str) -> bool:
        code, table = self._side.codec.read("a step", str(card)), self._table
        return would_take(self._side, self._one(pile), code, table.piles, table.variables)

    def move(self, source: str, target: str, *, card: int = -1, place: int | None = None) -> None:
        start, end, piles = self._one(source), self._one(target), self._table.piles
        height = len(piles[start.index])
        if not -height <= card < height:
            raise DefinitionError(f"a step: {source} has no card {card} to move")
        if start is not end and len(piles[end.index]) >= end.capacity:
            raise DefinitionError(f"a step: {target} has no room for a card from {source}")
        under = NO_LIMIT if place is None else whole_number("place", place, 0, NO_LIMIT)
        move_card(self._table, self._cause, start, end, card % height, under)
        self._touched += (start.index, end.index)

    def turn_up(self, pile: str) -> None:
        if (spec := self._one(pile)).role == STOCK:
            raise DefinitionError("a step: move the stock's card to turn it up")
        self._table.turn_up(spec.index)


class Standing(Program):
    """A ``when()`` that runs whenever its condition may have changed."""

    after_deal = True

    def __init__(self, when: When, side: PlayerSide) -> None:
        super().__init__([when], Site(side))
        found = (leaf for each in formulas_in([when]) for leaf in within(each))
        reads_variables = any(isinstance(leaf, TallyAt | Redeals | BaseIsSet) for leaf in found)
        self.reads = (
            side.indices(side.specs) if reads_variables or side.frame.has_base else self.writes
        )


class AfterMove:
    """A ``when()`` that runs once after each of certain moves."""

    def __init__(self, when: When, side: PlayerSide) -> None:
        self._sources, self._targets = (
            set(side.indices(when.sources)),
            set(side.indices(when.targets)),
        )
        specs = side.frame.specs

        def program(route: tuple[int, int | None]) -> Program:
            move = {
                name: specs[i]
                for name, i in zip((SOURCE, TARGET), route, strict=True)
                if i is not None
            }
            is_certain = when.condition == ALWAYS
            found = Program(when.steps if is_certain else [when], Site(side, None, move))
            found.is_routine = is_certain
            return found

        self._programs = Memo(program)

    def after(self, source: int, target: int | None) -> Effect | None:
        """See ``Trigger``."""
        follows = source in self._sources and (not self._targets or target in self._targets)
        return self._programs[source, target] if follows else None
