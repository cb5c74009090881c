"""Listing the moves that are not in the matrix, by trying each."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable
from functools import partial
from typing import TypeAlias

from patience_rules.engine.fast.row_moves import is_in_matrix, is_listed, offers_to_matrix
from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.engine.rules.board import Sighted
from patience_rules.engine.sides import CompiledMove, Moves, PlayerSide, legal
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.transfer import Transfer, barrier
from patience_rules.engine.variables import Variables
from patience_rules.memo import Memo, remember
from patience_rules.model.codec import FACE_DOWN, Position, face_up
from patience_rules.model.conditions import NO_LIMIT
from patience_rules.model.move import Move

# A move; its target, or None if the masks have no say; and whether its verdict holds for the same
# cards from any pile. A named tuple would take twice as long to unpack.
_Candidate: TypeAlias = tuple[CompiledMove, int | None, bool]


class GuardedMoves:
    """The transfers that the masks cannot decide, and the routes of actions with no lister.

    Where a pile's guards have said what they look at, their verdicts are kept.
    """

    def __init__(
        self,
        masks: RuleMasks,
        side: PlayerSide,
        routes: Container[tuple[int, int]],
        compile_move: Callable[[Move], CompiledMove],
    ) -> None:
        self._masks, self._side, self._compile = masks, side, compile_move
        self.sources: list[tuple[int, Memo[int, list[_Candidate]]]] = []
        specs = side.specs.values()
        outside = {spec for spec in specs if not is_in_matrix(side, spec)}
        listed = {spec for spec in outside if is_listed(side, spec)}
        reached: set[PileSpec] = set()
        for source in specs:
            offers = offers_to_matrix(side, source)
            targets = [
                target
                for target in specs
                if (source.index, target.index) in routes
                or (
                    target not in listed
                    and (not offers or target in outside)
                    and not barrier(side, source, target)
                )
            ]
            if targets:
                candidates = Memo(partial(self._candidates, source, targets))
                self.sources.append((source.index, candidates))
                reached.update(() if source.gives_blind else targets)
        guards = [guard for spec in reached for guard in side.target_guards[spec.index]]
        sights = dict.fromkeys(sight for guard in guards for sight in guard.sights or ())
        self._sights = [Sighted(side, sight) for sight in sights]
        self._named = {key for sight in sights for key in sight.piles}
        self._targets = [
            (spec.index, spec.local if spec.local in self._named else spec.kind, spec.capacity)
            for spec in reached
            if spec.takes_transfers
        ]
        # By a kind of target, its cards and what the guards see: whether some cards may go there.
        self._verdicts: Memo[Hashable, dict[bytes, bool]] = Memo(lambda _: {}, 2048)

    def moves(self, position: Position, variables: Variables) -> Moves:
        """The legal ones."""
        masks, seen = self._masks, tuple([sight.key(position) for sight in self._sights])
        takes: dict[int | None, int] = {None: -1}
        verdicts: dict[int | None, dict[bytes, bool]] = {}
        for index, kind, capacity in self._targets:
            pile = position[index]
            takes[index] = masks.on[index][pile[-1]] if pile else masks.into[index]
            height = len(pile) if capacity != NO_LIMIT else bool(pile)
            verdicts[index] = self._verdicts[kind, face_up(pile), height, seen]

        moves: list[Move] = []
        for index, candidates in self.sources:
            pile, carries = position[index], masks.carries[index]
            if pile and pile[-1] & FACE_DOWN:
                moves += legal([each for each, _, _ in candidates[1]], position, variables)
                continue
            for count in range(1, len(pile) + 1):
                cards = pile[-count:]
                if count > 1 and not carries[cards[0]] >> cards[1] & 1:
                    break
                bit = 1 << cards[0]
                for compiled, target, is_kept in candidates[count]:
                    if not takes[target] & bit:
                        continue
                    if not is_kept or (is_legal := verdicts[target].get(cards)) is None:
                        is_legal = compiled.fault(position, variables) is None
                        if is_kept:
                            remember(verdicts[target], cards, is_legal, 256)
                    if is_legal:
                        moves.append(compiled.move)
        return tuple(moves)

    def _candidates(
        self, source: PileSpec, targets: list[PileSpec], count: int
    ) -> list[_Candidate]:
        if count > 1:
            targets = [target for target in targets if target.takes_groups]
        moves = (Move(source.local, t.local, count, player=self._side.player) for t in targets)
        return [self._candidate(self._compile(move)) for move in moves]

    def _candidate(self, move: CompiledMove) -> _Candidate:
        if not isinstance(move, Transfer) or move.source.gives_blind:
            return move, None, False
        side, source = self._side, move.source
        is_any_source = move.feeds and move.fills and source.local not in self._named
        is_kept = (
            is_any_source
            and not (move.gate or move.card_guards)
            and not any(guard.judges(move.count) for guard in side.source_guards[move.src])
            and all(guard.sights is not None for guard in side.target_guards[move.dst])
        )
        return move, move.dst, is_kept
