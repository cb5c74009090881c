"""Two piles exchanging their only cards, as in Royal Parade."""

from __future__ import annotations

from patience_rules.engine.execution import MoveInProgress, Shift, TracedHop
from patience_rules.engine.faults import Fault, Why, why
from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.engine.sides import Action, Between, Lister, Moves, PlayerSide, legal
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.memo import Memo
from patience_rules.model.codec import FACE_DOWN, Position
from patience_rules.model.move import Move


class Exchange(Action):
    """The exchanges among some piles."""

    def __init__(self, specs: list[PileSpec]) -> None:
        self._specs = specs
        self.routes = frozenset((a.index, b.index) for a in specs for b in specs if a is not b)

    def compile(self, masks: RuleMasks, side: PlayerSide, move: Move) -> Between:
        return ExchangeMove(masks, side, move)

    def lister(self, masks: RuleMasks, side: PlayerSide) -> Lister:
        specs, into = side.frame.specs, masks.into
        # Piles that take the same cards are of one kind. Few cards could start any pile at all.
        kinds = {into[spec.index] for spec in self._specs}
        takers = {
            bytes([card]): found
            for card in range(len(side.codec.cards))
            if (found := [kind for kind in kinds if kind >> card & 1])
        }
        piles = [(spec.index, into[spec.index]) for spec in self._specs]
        compiled: Memo[tuple[int, int], Between] = Memo(
            lambda route: self.compile(
                masks, side, Move(specs[route[0]].local, specs[route[1]].local, player=side.player)
            )
        )
        is_gated = any(spec.index in side.gates for spec in self._specs)

        def lister(position: Position, variables: Variables) -> Moves:
            found: list[Between] = []
            waiting: dict[tuple[int, int], list[int]] = {}  # By the kind that they are, and fit.
            for index, kind in piles:
                if position[index] in takers:
                    for wanted in takers[position[index]]:
                        for other in waiting.get((wanted, kind), ()):
                            if other != index:
                                found += compiled[other, index], compiled[index, other]
                        waiting.setdefault((kind, wanted), []).append(index)
            return legal(found, position, variables) if is_gated else tuple([m.move for m in found])

        return lister


class ExchangeMove(Between):
    """One exchange."""

    def fault(self, position: Position, variables: Variables) -> Fault:
        first, second = position[self.source.index], position[self.target.index]
        if not first:
            return "empty-source"
        if self.count > 1 or len(first) > 1 or len(second) != 1:
            return self._misfit
        for spec in (self.source, self.target):
            if (gate := self.side.gates.get(spec.index)) and not gate.is_open(position, variables):
                return why("locked", "not-free", pile=spec.local)
        if (first[0] | second[0]) & FACE_DOWN:
            return "face-down"
        into = self.masks.into
        fits = into[self.target.index] >> first[0] & into[self.source.index] >> second[0] & 1
        return None if fits else self._misfit

    def _misfit(self, move: Between, position: Position, variables: Variables) -> Why:
        return why("cannot-build", "no-exchange", pile=self.target.local)

    def make(self, table: MoveInProgress) -> None:
        piles, one, other = table.piles, self.source.index, self.target.index
        piles[one], piles[other] = piles[other], piles[one]
        if table.trace is not None:
            hops = TracedHop(one, 0, other, 0, True), TracedHop(other, 0, one, 0, True)
            table.trace.append(Shift("move", hops))
