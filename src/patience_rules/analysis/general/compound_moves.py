"""Several moves taken as one step, where the positions between look worse than either end.

These steps come on top of the single moves, so they can speed a search but never mislead it.
They assume nothing of the position: runs, cells and spaces are read from it each time.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from patience_rules.engine.compiled import CompiledRules
from patience_rules.engine.rules.building import CollectRuns
from patience_rules.engine.rules.conditions import EmptyPiles
from patience_rules.engine.rules.endings import GoalReached
from patience_rules.engine.rules.refilling import Refill
from patience_rules.engine.snapshot import matrix_of, position_of, structure_of
from patience_rules.engine.specs import PileSpec
from patience_rules.game import State
from patience_rules.internal import is_legal
from patience_rules.memo import Memo
from patience_rules.model.codec import FACE_DOWN, face_up
from patience_rules.model.conditions import NO_LIMIT
from patience_rules.model.move import Move
from patience_rules.reasoning.traits import BUILDING, has_only

_Numbers: TypeAlias = tuple[int, ...]
_Route: TypeAlias = tuple[int, int, _Numbers, _Numbers, _Numbers]


def supermoves_of(rules: CompiledRules) -> Supermoves | None:
    """The supermoves of a game, if it has like columns whose runs cannot always move whole."""
    structure, masks = rules.structure, rules.masks
    side, every_card = structure.sides[0], (1 << len(structure.codec.cards)) - 1
    if not has_only(structure, BUILDING - {GoalReached, EmptyPiles, Refill} | {CollectRuns}):
        return None
    away = [s for s in structure.specs if not s.home and side.feeds[s.index] and s.gives]
    columns = [spec for spec in away if spec.capacity == NO_LIMIT]
    if not columns or len({(spec.kind, spec.suit) for spec in columns}) > 1:
        return None
    first = columns[0]
    lifts = first.lifts and not first.lifts_any and first.takes_groups
    if lifts != first.lifts or first.settles is not None:
        return None
    if masks.carries[first.index] == masks.on[first.index]:
        return None

    def takes_from(target: PileSpec, sources: list[PileSpec]) -> bool:
        return {s.index for s in sources} <= side.feeds[target.index] & side.fills[target.index]

    def is_cell(spec: PileSpec) -> bool:
        built = masks.on[spec.index][: every_card.bit_length()] if spec.capacity > 1 else ()
        takes_any = all(
            mask & every_card == every_card for mask in (masks.into[spec.index], *built)
        )
        return takes_any and takes_from(spec, columns) and takes_from(first, [spec])

    if not takes_from(first, columns):
        return None
    plain = [s for s in away if s not in columns and s.settles is None and not lifts]
    plain = [] if CollectRuns in structure.traits else plain  # A run might leave a deep cell.
    cells = [s for s in plain if not s.group_size and is_cell(s)]
    has_spaces = masks.into[first.index] & every_card == every_card
    return Supermoves(rules, columns, cells, has_spaces) if cells or has_spaces else None


class Supermoves:
    """Carrying a run to another column piece by piece, by way of cells and spaces.

    A piece is as much of the run as may be picked up at once.
    """

    def __init__(
        self, rules: CompiledRules, columns: list[PileSpec], cells: list[PileSpec], has_spaces: bool
    ) -> None:
        specs, acceptance, first = rules.structure.specs, rules.acceptance, columns[0].index
        self._columns = [spec.index for spec in columns]
        self._cells = [(spec.index, spec.capacity) for spec in cells]
        self._spaces = self._columns if has_spaces else []
        self._on, self._carries = rules.masks.on[first], rules.masks.carries[first]
        self._rows = acceptance.rows
        targets = {1 << n: s.index for n, (s, _) in enumerate(acceptance.columns) if s in columns}
        self._reach = sum(targets)
        self._targets: Memo[int, list[int]] = Memo(
            lambda row: [index for bit, index in targets.items() if row & bit]
        )
        self._runs: Memo[bytes, list[tuple[int, int, _Numbers]]] = Memo(self._runs_in, 2**14)
        self._moves: Memo[tuple[int, int, int], Move] = Memo(
            lambda key: Move(specs[key[0]].local, specs[key[1]].local, key[2])
        )
        self._routes: Memo[_Route, tuple[Move, ...]] = Memo(lambda key: self._route(*key), 2**14)

    def steps(self, state: State) -> Iterator[tuple[int, int, int, tuple[Move, ...]]]:
        """Each supermove's source, target, number of cards and single moves."""
        position, matrix = position_of(state), matrix_of(state)
        cells = tuple([i for i, room in self._cells for _ in range(room - len(position[i]))])
        spaces = tuple([index for index in self._spaces if not position[index]])
        if not (cells or spaces):
            return
        most = (len(cells) + 1) << len(spaces)
        for source in self._columns:
            for count, row, pieces in self._runs[position[source]]:
                if len(pieces) > most:
                    break
                for target in self._targets[matrix >> row & self._reach]:
                    spare = spaces
                    if target in spaces:
                        # One space is as good as another.
                        if target != spaces[0] or 2 * len(pieces) > most:
                            continue
                        spare = spaces[1:]
                    if target != source:
                        route = source, target, pieces, cells[: len(pieces) - 1], spare
                        yield source, target, count, self._routes[route]

    def _runs_in(self, pile: bytes) -> list[tuple[int, int, _Numbers]]:
        """Each run of several pieces: its length, its first card's row, and its pieces' lengths."""
        runs, pieces = [], [1]
        for count in range(2, len(pile) + 1):
            below, above = pile[-count], pile[1 - count]
            if below >= FACE_DOWN or not self._on[below] >> above & 1:
                break
            if self._carries[below] >> above & 1:
                pieces[-1] += 1
            else:
                pieces.append(1)
            if len(pieces) > 1:
                runs.append((count, self._rows[below], tuple(pieces)))
        return runs

    def _route(
        self, source: int, target: int, pieces: _Numbers, cells: _Numbers, spaces: _Numbers
    ) -> tuple[Move, ...]:
        """The moves that carry some pieces, which are listed from the top down."""
        moves = self._moves
        if len(pieces) <= len(cells) + 1:
            used = cells[: len(pieces) - 1]
            out = [moves[source, cell, 1] for cell in used]
            back = [moves[cell, target, 1] for cell in reversed(used)]
            return (*out, moves[source, target, pieces[-1]], *back)
        space, others = spaces[0], spaces[1:]
        cut = max(1, len(pieces) - ((len(cells) + 1) << len(others)))
        return (
            self._route(source, space, pieces[:cut], cells, others)
            + self._route(source, target, pieces[cut:], cells, others)
            + self._route(space, target, pieces[:cut], cells, others)
        )


def fill_and_deal(state: State) -> tuple[Move, ...]:
    """Put a card in each of several spaces that bar a deal, and deal; nothing if that fails."""
    side = structure_of(state).sides[0]
    targets = side.deal.targets if side.deal else ()
    spaces = [spec for spec in targets if not position_of(state)[spec.index]]
    if len(spaces) < 2 or not (side.stock and position_of(state)[side.stock.index]):
        return ()
    moves = []
    for space in spaces:
        position = position_of(state)
        source = max(targets, key=lambda spec: len(face_up(position[spec.index])))
        if source is space or not is_legal(state, move := Move(source.local, space.local)):
            return ()
        state = state.play(move)
        moves.append(move)
    deal = Move(kind="deal")
    return (*moves, deal) if is_legal(state, deal) else ()
