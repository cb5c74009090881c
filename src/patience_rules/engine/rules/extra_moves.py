"""The moves that a game declares with ``allow()``."""

from __future__ import annotations

from patience_rules.engine.execution import MoveInProgress
from patience_rules.engine.faults import Fault, why
from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.engine.rules.conditions import Site, gate_for
from patience_rules.engine.rules.own import MixedGuard
from patience_rules.engine.rules.steps import Program
from patience_rules.engine.sides import Action, Between, Lister, Moves, PlayerSide
from patience_rules.engine.variables import Variables
from patience_rules.memo import Memo
from patience_rules.model.codec import FACE_DOWN, Position
from patience_rules.model.conditions import Redeals, TallyAt, fixed_part
from patience_rules.model.formula import ALWAYS, NEVER, conjunction, conjuncts, rewritten
from patience_rules.model.move import Move
from patience_rules.model.relations import is_card_set, is_relation, mask_of, table_of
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
        lone = mask_of(
            rewritten(fixed_part(rule), lambda p: p if is_card_set(p) else NEVER), codec, masks.base
        )
        # For each card, the tops that it may go on: a card, or b"" for none or a face-down one.
        tops = [
            {bytes([top]) for top in range(size) if on[top] >> card & 1}
            | (
                {b"", *(bytes([top | FACE_DOWN]) for top in range(size))}
                if lone >> card & 1
                else set()
            )
            for card in range(size)
        ]
        tops += [set()] * (256 - size)
        targets: dict[int, list[int]] = {}
        for source, target in self._pairs:
            targets.setdefault(source.index, []).append(target.index)
        moves = Memo[tuple[int, int], Between](
            lambda r: self.compile(
                masks, side, Move(specs[r[0]].local, specs[r[1]].local, player=side.player)
            ),
            2**15,
        )
        standing = conjunction(p for p in conjuncts(rule) if isinstance(p, TallyAt | Redeals))
        gate = None if standing == ALWAYS else gate_for(standing, Site(side))

        def listed(position: Position, variables: Variables) -> Moves:
            if gate and not gate.is_open(position, variables):
                return ()
            found = []  # Loops are quicker than comprehensions where few moves fit.
            for source, ends in targets.items():
                if (pile := position[source]) and (fitting := tops[pile[-1]]):
                    for target in ends:
                        if position[target][-1:] in fitting:
                            each = moves[source, target]
                            if each.confirm(position, variables):
                                found.append(each.move)
            return tuple(found)

        return listed


class _Extra(Between):
    """One such move."""

    def __init__(self, masks: RuleMasks, side: PlayerSide, move: Move, rule: ExtraMove) -> None:
        super().__init__(masks, side, move)
        site = Site(side, self.target, {SOURCE: self.source, TARGET: self.target})
        self._program = Program(rule.steps, site, "move")
        self._can_start = self._program.steps[0].can_act
        self._guard = MixedGuard(rule.rule, site, None)
        self._is_fixed = is_relation(rule.rule)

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
        if self._is_fixed and not self.gate:
            return self._can_start(position, variables)
        return self.fault(position, variables) is None

    def make(self, table: MoveInProgress) -> None:
        self._program.run(table)
