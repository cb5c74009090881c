"""The moves that a game declares with ``allow()``."""

from __future__ import annotations

from functools import partial

from patience_rules.engine.execution import MoveInProgress
from patience_rules.engine.faults import Fault, why
from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.engine.rules.conditions import Site, gate_for
from patience_rules.engine.rules.own import MixedGuard
from patience_rules.engine.rules.steps import Program
from patience_rules.engine.sides import Action, Between, Lister, Moves, PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.memo import Memo
from patience_rules.model.codec import FACE_DOWN, Position
from patience_rules.model.conditions import Redeals, TallyAt, fixed_part
from patience_rules.model.formula import ALWAYS, conjunction, conjuncts
from patience_rules.model.move import Move
from patience_rules.model.relations import is_relation, mask_of, on_nothing, table_of
from patience_rules.model.steps import SOURCE, TARGET, ExtraMove


class ExtraMoves(Action):
    """The moves of one ``allow()``."""

    def __init__(self, rule: ExtraMove, side: PlayerSide) -> None:
        self.rule = rule
        self._pairs = [side.piles(route) for route in rule.routes]
        self.routes = frozenset((source.index, target.index) for source, target in self._pairs)

    def compile(self, masks: RuleMasks, side: PlayerSide, move: Move) -> Between:
        return _Extra(masks, side, move, self.rule)

    def lister(self, masks: RuleMasks, side: PlayerSide) -> Lister:
        """The cards alone rule out most moves, and the rest are tried."""
        codec, rule, specs = side.codec, self.rule.rule, side.frame.specs
        size, on = len(codec.cards), table_of(fixed_part(rule), codec, masks.base)
        lone = mask_of(on_nothing(fixed_part(rule)), codec, masks.base)
        # For each card that can go at all, whether it may go on each code. A space is as face down.
        fits = [
            [bool(on[top] >> card & 1) for top in range(size)]
            + [bool(lone >> card & 1)] * (256 - size)
            for card in range(size)
        ]
        tops = [row if any(row) else None for row in fits] + [None] * (256 - size)

        def move(source: PileSpec, target: int) -> _Extra:
            named = Move(source.local, specs[target].local, player=side.player)
            return _Extra(masks, side, named, self.rule)

        targets: dict[PileSpec, list[int]] = {}
        for source, target in self._pairs:
            targets.setdefault(source, []).append(target.index)
        routes = [(s.index, ends, Memo(partial(move, s))) for s, ends in targets.items()]
        standing = conjunction(p for p in conjuncts(rule) if isinstance(p, TallyAt | Redeals))
        gate = None if standing == ALWAYS else gate_for(standing, Site(side))

        def listed(position: Position, variables: Variables) -> Moves:
            if gate and not gate.is_open(position, variables):
                return ()
            found = []  # Loops are quicker than comprehensions where few moves fit.
            for source, ends, moves in routes:
                if (pile := position[source]) and (fitting := tops[pile[-1]]):
                    for target in ends:
                        if fitting[onto[-1] if (onto := position[target]) else FACE_DOWN]:
                            each = moves[target]
                            if (each.is_sure and onto) or each.confirm(position, variables):
                                found.append(each.move)
            return tuple(found)

        return listed


class _Extra(Between):
    """One such move.

    Attributes:
        is_sure: Whether it is legal whenever both piles have cards, and the top ones fit.
    """

    def __init__(self, masks: RuleMasks, side: PlayerSide, move: Move, rule: ExtraMove) -> None:
        super().__init__(masks, side, move)
        site = Site(side, self.target, {SOURCE: self.source, TARGET: self.target})
        self._program = Program(rule.steps, site, "move")
        self._can_start = self._program.steps[0].can_act
        self._guard = MixedGuard(rule.rule, site, None)
        self._is_fixed = is_relation(rule.rule) and not self.gate
        self.is_sure = self._is_fixed and self._program.steps[0].is_sure(self.named)

    def fault(self, position: Position, variables: Variables) -> Fault:
        if not (pile := position[self.source.index]):
            return "empty-source"
        if self.count > 1 or self.move.word:
            return why("one-at-a-time", "one-card-move")
        if pile[-1] & FACE_DOWN:
            return "face-down"
        if self.gate and not self.gate.is_open(position, variables):
            return self.gate.refusal
        return self._guard.fault(self, position, variables) or (
            None if self._can_start(position, variables) else why("cannot-build", "nothing-to-do")
        )

    def confirm(self, position: Position, variables: Variables) -> bool:
        if self._is_fixed:
            return self._can_start(position, variables)
        return self.fault(position, variables) is None

    def make(self, table: MoveInProgress) -> None:
        self._program.run(table)
