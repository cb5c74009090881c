"""What every way to discard shares, and the ways that take one card."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import TypeAlias

from patience_rules.engine.execution import MoveInProgress
from patience_rules.engine.faults import Fault, Why, why
from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.engine.rules.conditions import Site
from patience_rules.engine.rules.own import own_guard
from patience_rules.engine.sides import Action, Between, Guard, Lister, Moves, PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.memo import Memo
from patience_rules.model.codec import FACE_DOWN, Position, all_face_up
from patience_rules.model.conditions import Code
from patience_rules.model.move import Move
from patience_rules.model.relations import table_of
from patience_rules.model.ruleset import OutrankRule, in_play

Tops: TypeAlias = Callable[[Position, Variables], list[tuple[int, int]]]


class Discard(Between):
    """Cards going from the top of a pile to the discard pile, if nothing holds them there."""

    def __init__(self, masks: RuleMasks, side: PlayerSide, move: Move) -> None:
        super().__init__(masks, side, move)
        self.guards = side.guards(self.source, self.target, self.count)
        self.card_guards = side.card_guards[self.target.index]

    @classmethod
    def of(cls, masks: RuleMasks, side: PlayerSide, source: PileSpec, pile: PileSpec) -> Discard:
        """The move of a pile's top card."""
        return cls(masks, side, Move(source.local, pile.local, player=side.player))

    def fault(self, position: Position, variables: Variables) -> Fault:
        pile = position[self.source.index]
        if len(pile) < self.count:
            return "too-few-cards" if pile else "empty-source"
        if self.gate and not self.gate.is_open(position, variables):
            return self.gate.refusal
        if not all_face_up(pile[-self.count :]):
            return "face-down"
        if self.move.word:
            return why("wrong-word", "no-word-called", pile=self.target.local)
        for narrower in self.card_guards:
            if not narrower.cards(position, variables) >> pile[-self.count] & 1:
                return narrower.refusal
        for guard in self.guards:
            if fault := guard.fault(self, position, variables):
                return fault
        return None

    def as_part(self, position: Position, variables: Variables) -> Fault:
        """Its fault, for a larger move that names other piles."""
        fault = self.fault(position, variables)
        if fault == "empty-source":
            return why("empty-source", pile=self.source.local)
        if callable(fault):
            return lambda _, position, variables: fault(self, position, variables)
        return fault

    def make(self, table: MoveInProgress) -> None:
        table.play(self.source, self.target, self.count)


class DiscardAction(Action):
    """The moves that a discard pile allows. Every pile in play has a route to it."""

    def __init__(self, pile: PileSpec, side: PlayerSide) -> None:
        self.codec, self.pile = side.codec, pile
        playing = side.piles(each.key for each in in_play(side.frame.ruleset, pile.rules))
        self.sources = sorted(playing, key=attrgetter("index"))
        self.routes = frozenset((source.index, pile.index) for source in self.sources)

    def tops(self, masks: RuleMasks, side: PlayerSide) -> Tops:
        """A function that gives each card that is free to go, after the index of its pile."""
        moves = [Discard.of(masks, side, source, self.pile) for source in self.sources]
        if any(move.guards for move in moves):
            return lambda position, variables: [
                (move.source.index, position[move.source.index][-1])
                for move in moves
                if move.fault(position, variables) is None
            ]
        narrowers = side.card_guards[self.pile.index]
        # Most cards of a pyramid are covered, which one look shows sooner than the gate.
        gates = [
            (move.source.index, move.source.covered_by, move.gate and move.gate.is_open)
            for move in moves
        ]

        def tops(position: Position, variables: Variables) -> list[tuple[int, int]]:
            for guard in narrowers:  # A discard pile's guards take every card or none.
                if not guard.cards(position, variables):
                    return []
            return [
                (index, pile[-1])
                for index, covers, is_open in gates
                if (pile := position[index])
                and pile[-1] < FACE_DOWN
                and not (covers and position[covers[0]])
                and (not is_open or is_open(position, variables))
            ]

        return tops

    def moves(self, side: PlayerSide) -> Memo[tuple[int, int], Move]:
        """The move of one card between each two piles."""
        specs, player = side.frame.specs, side.player
        return Memo(lambda r: Move(specs[r[0]].local, specs[r[1]].local, player=player), 2**14)


class DiscardOwn(DiscardAction):
    """The moves of the cards that a user's function lets go."""

    def __init__(self, pile: PileSpec, side: PlayerSide, code: Code) -> None:
        super().__init__(pile, side)
        self._guard = own_guard(code, Site(side, pile), code.function, code.function)

    def compile(self, masks: RuleMasks, side: PlayerSide, move: Move) -> Between:
        discard = Discard(masks, side, move)
        discard.guards = (*discard.guards, _OneCard(), self._guard)
        return discard


class _OneCard(Guard):
    def fault(self, move: Between, position: Position, variables: Variables) -> Fault:
        return "one-at-a-time" if move.count > 1 else None


class DiscardOutranked(DiscardAction):
    """The moves of outranked cards."""

    def __init__(self, pile: PileSpec, side: PlayerSide, rule: OutrankRule) -> None:
        super().__init__(pile, side)
        self.rule, self.higher = rule, table_of(rule.higher, side.codec)

    def compile(self, masks: RuleMasks, side: PlayerSide, move: Move) -> Between:
        return OutrankedCard(masks, side, move, self)

    def lister(self, masks: RuleMasks, side: PlayerSide) -> Lister:
        tops, moves, higher, pile = (
            self.tops(masks, side),
            self.moves(side),
            self.higher,
            self.pile.index,
        )

        def listed(position: Position, variables: Variables) -> Moves:
            shown, cards = 0, tops(position, variables)
            for _, card in cards:
                shown |= 1 << card
            return tuple([moves[index, pile] for index, card in cards if higher[card] & shown])

        return listed


class OutrankedCard(Discard):
    """One such move."""

    def __init__(
        self, masks: RuleMasks, side: PlayerSide, move: Move, action: DiscardOutranked
    ) -> None:
        super().__init__(masks, side, move)
        self.action = action
        self.tops = action.tops(masks, side)

    def fault(self, position: Position, variables: Variables) -> Fault:
        if fault := super().fault(position, variables):
            return fault
        if self.count > 1:
            return "one-at-a-time"
        higher = self.action.higher[position[self.source.index][-1]]
        for _, card in self.tops(position, variables):
            if higher >> card & 1:
                return None
        return OutrankedCard._highest

    def _highest(self, position: Position, variables: Variables) -> Why:
        card = self.action.codec.cards[position[self.source.index][-1]]
        return why(
            "cannot-discard", "not-outranked", card=card, suits=self.action.rule.higher.suits
        )
