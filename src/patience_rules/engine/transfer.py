"""Resolving a move against the rules, and the plain move of cards from pile to pile."""

from __future__ import annotations

from collections.abc import Sequence

from patience_rules.engine.execution import Effect, MoveInProgress
from patience_rules.engine.faults import Fault, why
from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.engine.sides import Between, CompiledMove, Guard, PlayerSide, Stage
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.errors import RefusalCode
from patience_rules.model.codec import FACE, FACE_DOWN, Position, all_face_up
from patience_rules.model.conditions import NO_LIMIT
from patience_rules.model.move import Move


def compile_move(masks: RuleMasks, sides: Sequence[PlayerSide], move: Move) -> CompiledMove:
    """Find a move's player, its piles, and what kind of move it is."""
    side = sides[-1] if move.player == 2 else sides[0]
    if side.player != move.player:
        return Never(masks, sides[0], move, "unknown-player")
    if move.kind == "pass":
        return Pass(masks, side, move) if side.player else Never(masks, side, move, "cannot-pass")
    if move.kind == "deal":
        deal = side.deal
        return deal.compile(masks, side, move) if deal else Never(masks, side, move, "no-stock")
    source, target = side.specs.get(move.source or ""), side.specs.get(move.target or "")
    if source is None or target is None:
        return Never(masks, side, move, "unknown-pile")
    route, code = (source.index, target.index), barrier(side, source, target)
    ways: list[Between] = [] if code else [Transfer(masks, side, move)]
    ways += [action.compile(masks, side, move) for action in side.actions if route in action.routes]
    if not ways:
        return Never(masks, side, move, code or "wrong-source")
    return FirstLegal(ways) if len(ways) > 1 else ways[0]


def barrier(side: PlayerSide, source: PileSpec, target: PileSpec) -> RefusalCode | None:
    """Why no card is ever transferred from one pile to the other."""
    if source is target:
        return "same-pile"
    if not source.gives:
        return "no-take-back"
    fed = source.index in side.feeds[target.index] or source.index in side.fills[target.index]
    return None if fed and target.takes_transfers else "wrong-source"


class Never(CompiledMove):
    """A move that no position allows."""

    def __init__(self, masks: RuleMasks, side: PlayerSide, move: Move, code: RefusalCode) -> None:
        super().__init__(masks, side, move)
        self.code = code

    def fault(self, position: Position, variables: Variables) -> Fault:
        """See ``CompiledMove``."""
        return self.code


class Pass(CompiledMove):
    """Declaring oneself out of moves."""

    def fault(self, position: Position, variables: Variables) -> Fault:
        """See ``CompiledMove``."""
        return "cannot-pass" if self.side.player in variables.passed else None

    def make(self, table: MoveInProgress) -> None:
        """It moves no card."""


class FirstLegal(Between):
    """A move that may mean several things, such as filling a space or making a pair."""

    def __init__(self, ways: list[Between]) -> None:
        super().__init__(ways[0].masks, ways[0].side, ways[0].move)
        self.ways = ways

    def meant(self, position: Position, variables: Variables) -> Between:
        """The way that is legal; or else, to word the refusal, the one that is likeliest meant."""
        for way in self.ways:
            if way.fault(position, variables) is None:
                return way
        return self.ways[-1 if position[self.target.index] else 0]

    def fault(self, position: Position, variables: Variables) -> Fault:
        """See ``CompiledMove``."""
        for way in self.ways:
            if way.fault(position, variables) is None:
                return None
        return self.meant(position, variables).fault(position, variables)

    def make(self, table: MoveInProgress) -> None:
        """See ``CompiledMove``."""
        self.meant(table.before, table.variables).make(table)


class Transfer(Between):
    """Playing cards to a pile.

    Attributes:
        may_refill: Whether its source is refilled at once when it is emptied.
        effects: What else it may set off.
        is_plain: Whether, those aside, it only carries the cards and turns up the one beneath.
    """

    def __init__(self, masks: RuleMasks, side: PlayerSide, move: Move) -> None:
        super().__init__(masks, side, move)
        source, target, count = self.source, self.target, self.count
        self.src, self.dst = src, dst = source.index, target.index
        self.feeds, self.fills = src in side.feeds[dst], src in side.fills[dst]
        self.on, self.into = masks.on[dst], masks.into[dst]
        self.room = target.capacity - count
        self.card_guards = side.card_guards[dst]
        guards = side.guards(source, target, count)
        self._pick_up = guards and [guard for guard in guards if guard.stage is Stage.PICK_UP]
        self._arrive = guards and [guard for guard in guards if guard.stage is Stage.ARRIVE]
        self._last = guards and [guard for guard in guards if guard.stage is Stage.LAST]
        self._guards = (*self._pick_up, *self._arrive, *self._last)
        self._guards_decide = count == 1 or not (target.strict or target.capacity != NO_LIMIT)
        self._checks_group = count > 1 or bool(self._pick_up or self._arrive)
        self._checks_last = bool(self._last or self.card_guards or move.word)
        self.may_refill = src in side.when_emptied
        self.effects: tuple[Effect, ...] = ()
        if side.after_move or side.triggers:
            woken = [e for e in side.after_move if src in e.reads or dst in e.reads]
            self.effects = (*woken, *filter(None, [t.after(src, dst) for t in side.triggers]))
        self.is_plain = source.turns_up and not (side.player or masks.is_unsettled(target))

    def fault(self, position: Position, variables: Variables) -> Fault:
        """See ``CompiledMove``. Of several faults, the first here is the one that is told."""
        source, target, count = position[self.src], position[self.dst], self.count
        if len(source) < count:
            return "too-few-cards" if source else "empty-source"
        if self.gate and not self.gate.is_open(position, variables):
            return self.gate.refusal
        if source[-1] & FACE_DOWN and not self.source.gives_blind:
            return "face-down"
        if self._checks_group and (fault := self._group_fault(position, variables)):
            return fault
        if len(target) > self.room:
            return "full"
        # Only a pile that takes any card is fed a face-down one, so this gives none away.
        card = source[-count] & FACE
        if not target:
            if not self.fills:
                return "wrong-source"
            if not self.into >> card & 1:
                return "cannot-fill"
        elif not self.feeds:
            return "wrong-source"
        elif not self.on[target[-1]] >> card & 1:
            return "face-down" if target[-1] & FACE_DOWN else "cannot-build"
        return self._last_fault(position, variables, card) if self._checks_last else None

    def confirm(self, position: Position, variables: Variables) -> bool:
        """See ``CompiledMove``."""
        if not self._guards_decide:
            return self.fault(position, variables) is None
        for guard in self._guards:  # noqa: SIM110 - all() takes three times as long
            if guard.fault(self, position, variables):
                return False
        return True

    def _group_fault(self, position: Position, variables: Variables) -> Fault:
        cards, target = position[self.src][-self.count :], self.target
        if self.count > 1:
            if not all_face_up(cards):
                return "face-down"
            carries, below = self.masks.carries[self.src], cards[0]
            for above in cards[1:]:
                if not carries[below] >> above & 1:
                    return "cannot-pick-up"
                below = above
        if self._pick_up and (fault := self._ask(self._pick_up, position, variables)):
            return fault
        if self.count > 1 and not target.takes_groups:
            return "one-at-a-time"
        if self._arrive and (fault := self._ask(self._arrive, position, variables)):
            return fault
        if target.strict and self.count > 1:
            in_order = self.masks.direction_of(target, position[self.dst][-1:] + cards) is not None
            return None if in_order else "cannot-build"
        return None

    def _last_fault(self, position: Position, variables: Variables, card: int) -> Fault:
        for guard in self.card_guards:
            if not guard.cards(position, variables) >> card & 1:
                return guard.refusal
        if self.move.word and position[self.src][-1] & FACE_DOWN:
            return "face-down"
        if fault := self._ask(self._last, position, variables):
            return fault
        if self.move.word and not any(guard.hears_calls for guard in self._last):
            return why("wrong-word", "no-word-called", pile=self.target.local)
        return None

    def _ask(self, guards: Sequence[Guard], position: Position, variables: Variables) -> Fault:
        for guard in guards:
            if fault := guard.fault(self, position, variables):
                return fault
        return None

    def call(self, position: Position) -> str | None:
        """See ``CompiledMove``."""
        return next(filter(None, (guard.call(self, position) for guard in self._last)), None)

    def make(self, table: MoveInProgress) -> None:
        """See ``CompiledMove``."""
        table.play(self.source, self.target, self.count)
