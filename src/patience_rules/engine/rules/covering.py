"""Piles that lie over others, and cards that wait to be turned up."""

from __future__ import annotations

from collections.abc import Sequence

from patience_rules.engine.execution import Effect, MoveInProgress
from patience_rules.engine.faults import Why, why
from patience_rules.engine.rules.conditions import JoinedGates
from patience_rules.engine.sides import CompiledMove, Gate, PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.model.codec import FACE_DOWN, Position, all_face_up, piles_at


class Uncovered(Gate):
    """Open while the piles that overlap one are empty."""

    def __init__(self, spec: PileSpec, side: PlayerSide) -> None:
        self.piles, self._spec, self._specs = spec.covered_by, spec, side.frame.specs

    def is_open(self, position: Sequence[bytes], variables: Variables) -> bool:
        for index in self.piles:  # noqa: SIM110 - any() takes three times as long
            if position[index]:
                return False
        return True

    def refusal(self, move: CompiledMove, position: Position, variables: Variables) -> Why:
        covers = tuple(self._specs[index].local for index in self.piles if position[index])
        return why("covered", pile=self._spec.local, piles=covers)


class LockedAndCovered(JoinedGates):
    """A pile's own lock, and then the piles that overlap it."""

    def __init__(self, lock: Gate, uncovered: Gate) -> None:
        super().__init__([lock, uncovered], every=True)
        self.piles = lock.piles + uncovered.piles

    def refusal(self, move: CompiledMove, position: Position, variables: Variables) -> Why:
        shut = next(gate for gate in self.parts if not gate.is_open(position, variables))
        return shut.refusal(move, position, variables)


class TurnUncovered(Effect):
    """A face-down top card turns up once nothing overlaps it."""

    after_deal = True
    wakes_itself = False

    def __init__(self, specs: Sequence[PileSpec]) -> None:
        self._piles = [(spec.index, piles_at(spec.covered_by)) for spec in specs]
        self.writes = tuple(spec.index for spec in specs)
        self._span = slice(specs[0].index, specs[-1].index + 1)
        self.reads = tuple(sorted({*self.writes, *(i for s in specs for i in s.covered_by)}))

    def _waiting(self, position: Sequence[bytes]) -> list[int]:
        if all_face_up(b"".join(position[self._span])):
            return []
        return [
            index
            for index, covers in self._piles
            if (pile := position[index]) and pile[-1] & FACE_DOWN and not any(covers(position))
        ]

    def is_due(self, position: Position, variables: Variables) -> bool:
        return bool(self._waiting(position))

    def run(self, table: MoveInProgress) -> None:
        for index in self._waiting(table.piles):
            table.turn_up(index)


class LastCardTurns(Effect):
    """A card that is alone in its pile turns face up."""

    after_deal = True

    def __init__(self, pile: int) -> None:
        self.pile = pile
        self.reads = self.writes = (pile,)

    def is_due(self, position: Position, variables: Variables) -> bool:
        return len(position[self.pile]) == 1

    def run(self, table: MoveInProgress) -> None:
        if len(table.piles[self.pile]) == 1:
            table.turn_up(self.pile)
