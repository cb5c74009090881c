"""The columns of the acceptance matrix, and the moves that a row stands for.

They hang on no mask, so every base rank and direction of a game shares them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from patience_rules.engine.sides import Moves, PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.transfer import barrier
from patience_rules.memo import Memo, remember
from patience_rules.model.conditions import NO_LIMIT
from patience_rules.model.move import Move

MatrixColumn: TypeAlias = tuple[PileSpec, frozenset[int]]
# For one pile, by the number of cards: the sure moves by row, and the unsure columns.
ByCount: TypeAlias = tuple[list[dict[int, Moves]], list[int]]


def is_in_matrix(side: PlayerSide, target: PileSpec) -> bool:
    """Whether the moves to a pile are read from the matrix, rather than tried one by one."""
    guards = side.target_guards[target.index]
    unlisted = target.takes_transfers and not is_listed(side, target)
    return unlisted and all(guard.uses_matrix for guard in guards)


def is_listed(side: PlayerSide, target: PileSpec) -> bool:
    """Whether an action lists the transfers to a pile."""
    return any(action.lists_transfers_to(target) for action in side.actions)


def offers_to_matrix(side: PlayerSide, source: PileSpec) -> bool:
    """Whether the moves from a pile are read from the matrix, rather than tried one by one."""
    guards = side.source_guards[source.index]
    return not source.gives_blind and all(guard.uses_matrix for guard in guards)


def masks_decide(side: PlayerSide, source: PileSpec, target: PileSpec, count: int) -> bool:
    """Whether a move that the matrix shows is legal, if its cards can be lifted past any gate."""
    guards = side.source_guards[source.index]
    return _is_sure(side, target, count) and not (guards and any(g.judges(count) for g in guards))


def _is_sure(side: PlayerSide, target: PileSpec, count: int) -> bool:
    """The same, as far as the target goes."""
    if count > 1 and (target.strict or target.capacity != NO_LIMIT):
        return False
    guards = side.target_guards[target.index]
    return target.takes_count(count) and not (guards and any(g.judges(count) for g in guards))


class Targets(NamedTuple):
    """Where so many cards from one pile may go, as bits of a row."""

    moves: Memo[int, Move]  # By the bit of the target's column.
    sure: int  # The columns on which the matrix has the last word.
    unsure: int


class RowMoves:
    """One player's moves, by row.

    Attributes:
        columns: Each target, with the piles that it takes cards from. A target has a second
            column where other piles may fill it than build on it.
        reach: For each pile, the columns that its cards may go to.
        targets: The same by pile and number of cards, with the moves.
        ready: For each pile, a place to keep the moves of its top card by row.
        by_count: The same for its groups.
    """

    def __init__(self, side: PlayerSide) -> None:
        self._side = side
        self.columns: list[MatrixColumn] = [
            (spec, sources)
            for spec in side.specs.values()
            for sources in dict.fromkeys([side.feeds[spec.index], side.fills[spec.index]])
            if sources and is_in_matrix(side, spec)
        ]
        self._specs = {spec.index: spec for spec in side.specs.values()}
        self.take_singles = self._where(lambda spec: spec.takes_count(1))
        self.take_groups = self._where(lambda spec: spec.takes_groups)
        self._takers: Memo[int, int] = Memo(lambda n: self._where(lambda t: t.takes_count(n)))
        self._sure: Memo[int, int] = Memo(lambda n: self._where(lambda t: _is_sure(side, t, n)))
        self.reach: Memo[int, int] = Memo(self._reach)
        self.targets: Memo[tuple[int, int], Targets] = Memo(lambda key: self._targets(*key))
        self.ready: dict[int, dict[int, Moves]] = defaultdict(dict)
        self.by_count: dict[int, ByCount] = {index: ([{}], [0]) for index in self._specs}

    def sure_moves(self, index: int, count: int, row: int) -> Moves:
        """The moves in a row that are sure to be legal, the lowest column first."""
        moves, sure, _ = self.targets[index, count]
        found, row = [], row & sure
        while row:
            found.append(moves[lowest := row & -row])
            row ^= lowest
        return tuple(found)

    def keep(self, index: int, count: int, row: int) -> Moves:
        """The sure moves, which are then kept in ``by_count``."""
        sure, unsure = self.by_count[index]
        while (size := len(sure)) <= count:
            # Unlike appending, this does no harm if two threads do it at once.
            unsure[size : size + 1] = [self.targets[index, size].unsure]
            sure[size : size + 1] = [{}]
        return remember(sure[count], row, self.sure_moves(index, count, row))

    def _where(self, test: Callable[[PileSpec], bool]) -> int:
        return sum(test(target) << column for column, (target, _) in enumerate(self.columns))

    def _reach(self, index: int) -> int:
        return sum(
            1 << column
            for column, (target, sources) in enumerate(self.columns)
            if index in sources and not barrier(self._side, self._specs[index], target)
        )

    def _targets(self, index: int, count: int) -> Targets:
        side, source = self._side, self._specs[index]
        reach, sure = self.reach[index] & self._takers[count], self._sure[count]
        if side.source_guards[index]:
            sure = self._where(lambda target: masks_decide(side, source, target, count))

        def move(bit: int) -> Move:
            target = self.columns[bit.bit_length() - 1][0]
            return Move(source.local, target.local, count, player=side.player)

        return Targets(Memo(move), reach & sure, reach & ~sure)
