"""Piles that are refilled or closed up by themselves."""

from __future__ import annotations

from collections.abc import Sequence

from patience_rules.engine.execution import Effect, MoveInProgress, Shift, TracedHop
from patience_rules.engine.sides import Gate, PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.model.codec import FACE_DOWN, Position
from patience_rules.model.conditions import Keys


class Refill(Effect):
    """The first supplier that has a card gives it to the emptied pile."""

    def __init__(self, pile: int, suppliers: tuple[int, ...], count: int = 1) -> None:
        self.count = count
        self.pile = pile
        self.suppliers = suppliers
        self.reads = self.writes = (pile, *suppliers)

    def run(self, table: MoveInProgress) -> None:
        for supplier in self.suppliers:
            if table.piles[supplier]:
                table.carry("refill", supplier, self.pile)
                table.uncover(supplier)
                return


class RefillSeveral(Refill):
    """Several cards come, each from the first supplier that still has one."""

    def run(self, table: MoveInProgress) -> None:
        for _ in range(self.count):
            super().run(table)


def refills(side: PlayerSide) -> dict[int, tuple[int, ...]]:
    """The suppliers of each pile that is refilled."""
    effects = (effect for effects in side.when_emptied.values() for effect in effects)
    return {effect.pile: effect.suppliers for effect in effects if isinstance(effect, Refill)}


class LateRefill(Effect):
    """Each empty pile whose gate is open is refilled, in order."""

    def __init__(self, side: PlayerSide, refills: Sequence[tuple[Refill, Gate]]) -> None:
        self._refills = [(refill.pile, gate, refill) for refill, gate in refills]
        # A condition may hang on the variables, which a move of any pile may change.
        self.reads = self.writes = side.indices(side.specs)
        self._span = slice(refills[0][0].pile, refills[-1][0].pile + 1)
        self._suppliers = {index for refill, _ in refills for index in refill.suppliers}

    def is_due(self, position: Position, variables: Variables) -> bool:
        if b"" in position[self._span]:
            for index, gate, refill in self._refills:
                is_wanted = not position[index] and any(map(position.__getitem__, refill.suppliers))
                if is_wanted and gate.is_open(position, variables):
                    return True
        return False

    def run(self, table: MoveInProgress) -> None:
        piles = table.piles
        if all(piles[self._span]) or not any(map(piles.__getitem__, self._suppliers)):
            return
        for index, gate, refill in self._refills:
            if not piles[index] and gate.is_open(piles, table.variables):
                refill.run(table)


class LateDeal(Effect):
    """The move that sets the base rank also deals to the spaces."""

    def __init__(self, side: PlayerSide, piles: Keys) -> None:
        self._stock, self._piles = side.specs["s"].index, side.indices(piles)
        self.reads = tuple(s.index for s in side.specs.values() if s.base_steps is not None)
        self.writes = (self._stock, *self._piles)

    def is_due(self, position: Position, variables: Variables) -> bool:
        return not variables.base

    def run(self, table: MoveInProgress) -> None:
        if table.variables.base and not table.variables_before.base:
            for index in self._piles:
                if table.piles[self._stock] and not table.piles[index]:
                    table.carry("refill", self._stock, index)
                    table.uncover(self._stock)


class ClosingPiles:
    """Piles that lie together in a position, and close up towards the first."""

    def __init__(self, specs: Sequence[PileSpec]) -> None:
        self.indices = range(specs[0].index, specs[-1].index + 1)
        self.span = slice(self.indices.start, self.indices.stop)

    def has_gap(self, position: Sequence[bytes]) -> bool:
        """Whether an empty pile comes before a card."""
        piles = position[self.span]
        return not all(piles[: len([*filter(None, piles)])])

    def close_up(self, table: MoveInProgress) -> None:
        """Move each pile's cards to the first empty pile."""
        piles = table.piles
        if table.trace is not None:
            filled = (index for index in self.indices if piles[index])
            hops = tuple(
                TracedHop(old, place, new, place, card < FACE_DOWN)
                for new, old in zip(self.indices, filled, strict=False)
                if new != old
                for place, card in enumerate(piles[old])
            )
            table.trace += [Shift("refill", hops)] if hops else []
        kept = [*filter(None, piles[self.span])]
        piles[self.span] = kept + [b""] * (len(self.indices) - len(kept))


class CloseUp(Effect):
    """A group closes up after each move, and its last piles are then refilled."""

    after_deal = is_routine = True

    def __init__(self, side: PlayerSide, keys: Keys, refills: Sequence[Refill]) -> None:
        self._line = ClosingPiles(specs := side.piles(keys))
        self._refills = refills
        self._suppliers = {index for refill in refills for index in refill.suppliers}
        self.reads = tuple(self._line.indices)
        # Refills leave no gap before a card if all come from the same piles, which get none.
        is_even = len(refills) == len(specs) and len({r.suppliers for r in refills}) == 1
        is_chain = any(side.frame.specs[index].rules.refill for index in self._suppliers)
        self.wakes_itself = bool(refills) and (is_chain or not is_even)
        supplies = (index for refill in refills for index in refill.writes)
        self.writes = tuple(dict.fromkeys([*self.reads, *supplies]))

    def run(self, table: MoveInProgress) -> None:
        self._line.close_up(table)
        if self._refills and any(map(table.piles.__getitem__, self._suppliers)):
            for refill in self._refills:
                if not table.piles[refill.pile]:
                    refill.run(table)
