"""The move generator.

Moves are listed in this order: those read from the acceptance matrix, those of the waste's top
card, those tried one by one, those that actions list, ``deal`` and ``pass``.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from patience_rules.engine.fast.acceptance import AcceptanceMatrix
from patience_rules.engine.fast.guarded_moves import GuardedMoves
from patience_rules.engine.fast.mask_moves import MaskMoves
from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.engine.sides import CompiledMove, Lister, Moves, PlayerSide, legal
from patience_rules.engine.transfer import barrier
from patience_rules.engine.variables import Variables
from patience_rules.memo import Memo
from patience_rules.model.codec import Position, piles_at
from patience_rules.model.move import Move

_RECENT: Final = 64


class Generator:
    """Lists one player's moves. It shares its work with ``like``, that of another base rank."""

    def __init__(
        self,
        masks: RuleMasks,
        side: PlayerSide,
        compile_move: Callable[[Move], CompiledMove],
        like: Generator | None,
    ) -> None:
        self.acceptance: AcceptanceMatrix = AcceptanceMatrix(
            masks, side, like.acceptance if like else None
        )
        sources, row_moves = self.acceptance.sources, self.acceptance.row_moves
        self._rows = self.acceptance.rows
        self._by_mask = MaskMoves(side, self.acceptance, compile_move)
        self._listers = _listers(masks, side, compile_move)
        self._may_repeat = _has_shared_routes(side)

        # Draws leave the table as it is, and play often returns to it, so the matrix's moves are
        # kept. Their key is the least that is known to decide them.
        self._recent: dict[object, Moves] | None = {}
        self._reads_all = sources.reads_all
        self._table_of: Callable[[Position], object] | None = None
        if sources.groups or sources.reads_all:
            self._table_of = tuple
        self._waste: tuple[int, int, Memo[int, Moves]] | None = None
        if (waste := sources.waste) is not None and side.stock:
            ready: Memo[int, Moves] = Memo(lambda row: row_moves.sure_moves(waste, 1, row))
            self._waste = waste, row_moves.reach[waste] & row_moves.take_singles, ready
            others = {spec.index for spec in side.specs.values()} - {side.stock.index, waste}
            self._table_of = self._table_of and piles_at(sorted(others))

        deal = side.deal
        if sources.reads_all and deal and len(deal.targets) == 1:
            self._recent = None  # Every draw would change the key.
        self._deal = [compile_move(Move(kind="deal", player=side.player))]
        self._deal_alone = (self._deal[0].move,)
        self._dealable = [(i, i in deal.sure_while) for i in deal.needs or ()] if deal else []
        self._last = self._deal if deal and deal.needs is None else []
        if side.player:
            self._last = [*self._last, compile_move(Move(kind="pass", player=side.player))]
        # The two commonest cases: nothing else to list, or only a deal while the stock lasts.
        is_sure = deal and deal.sure_while and not self._listers
        self._sure_stock = deal.sure_while[0] if deal and is_sure else None
        self._is_all_by_mask = not (self._waste or self._listers or self._dealable or self._last)

    def moves(self, position: Position, variables: Variables, matrix: int | None = None) -> Moves:
        """Every legal move, in an order that depends only on the position."""
        if matrix is None:
            matrix = self.acceptance.of(position)
        moves: Moves | None
        if (recent := self._recent) is None:
            moves = self._by_mask.moves(position, variables, matrix)
        else:
            key: object = matrix
            if (table_of := self._table_of) is not None:
                key = (position, variables) if self._reads_all else table_of(position)
            if (moves := recent.get(key)) is None:
                if len(recent) >= _RECENT:
                    recent.clear()
                moves = recent[key] = self._by_mask.moves(position, variables, matrix)
        if self._is_all_by_mask:
            return moves
        if (waste := self._waste) is not None:
            index, reach, ready = waste
            if (pile := position[index]) and (row := matrix >> self._rows[pile[-1]] & reach):
                moves += ready[row]
        if (stock := self._sure_stock) is not None and position[stock]:
            return moves + self._deal_alone
        if self._listers:
            for lister in self._listers:
                if more := lister(position, variables):
                    moves = _each_once(moves + more) if self._may_repeat else moves + more
        for index, is_sure in self._dealable:
            if position[index]:
                if is_sure:  # Then there is one player, and no passing.
                    return moves + self._deal_alone
                if self._deal[0].confirm(position, variables):
                    moves += self._deal_alone
                break
        if self._last:
            moves += legal(self._last, position, variables)
        return moves


def _listers(
    masks: RuleMasks, side: PlayerSide, compile_move: Callable[[Move], CompiledMove]
) -> list[Lister]:
    own = [(action, action.lister(masks, side)) for action in side.actions]
    routes = {route for action, lister in own if not lister for route in action.routes}
    tried = GuardedMoves(masks, side, routes, compile_move)
    listers = [lister for _, lister in own if lister]
    return [tried.moves, *listers] if tried.sources else listers


def _has_shared_routes(side: PlayerSide) -> bool:
    """Whether one move may be of two kinds, and so be listed twice."""
    specs, routes = side.frame.specs, [r for action in side.actions for r in action.routes]
    return len(set(routes)) < len(routes) or any(
        not barrier(side, specs[source], specs[target]) for source, target in routes
    )


def _each_once(moves: Moves) -> Moves:
    # Notation is several times as quick to hash as a move.
    return tuple({move._text: move for move in moves}.values())  # noqa: SLF001
