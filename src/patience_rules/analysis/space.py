"""The positions of a game as a graph to search, less all that cannot matter to winning."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Final, TypeAlias

from patience_rules.analysis.fingerprints import PRINT_SHIFT, pack
from patience_rules.analysis.scoring import Scorer, Weights
from patience_rules.analysis.symmetry import pile_kinds, shuffleable_runs
from patience_rules.analysis.talon import Talon, is_shelf
from patience_rules.engine.codec import DOWN, FACE, face_down_count
from patience_rules.engine.layout import NO_LIMIT, Notes, Spot
from patience_rules.engine.memo import Memo
from patience_rules.engine.move import Move
from patience_rules.engine.plans import Transfer
from patience_rules.engine.referee import Referee
from patience_rules.engine.state import State
from patience_rules.play.safety import has_own_rules, safety_of
from patience_rules.rules.stock import UNLIMITED

Step: TypeAlias = tuple[Move, ...]
Child: TypeAlias = tuple[int, Step]
_Values: TypeAlias = Memo[bytes, int]
_Carry: TypeAlias = tuple[Step, int, int, slice, slice, _Values, _Values]

DEAL: Final = Move(kind="deal")
_NO_NEW_PRINT: Final = 1 << PRINT_SHIFT - 1
_NOTES: Final = 0xFFFF
_value_of: Final = dict.__getitem__  # Quicker than subscripting a subclass.


def follow(state: State, moves: Iterable[Move]) -> State:
    """The position after some moves."""
    for move in moves:
        state = state.play(move)
    return state


class Space:
    """The values and children of positions that share a referee.

    A ``blind`` space scores face-down cards by their number alone. Without ``shelf`` it draws
    deal by deal, as a player must who has not seen the stock.
    """

    def __init__(
        self, referee: Referee, weights: Weights, blind: bool = False, shelf: bool = True
    ) -> None:
        self.referee = referee
        self.weights = weights
        self._options = blind, shelf
        self._layout = layout = referee.layout
        self._seat = seat = layout.seats[0]
        self._scorer = Scorer(referee, weights, blind=blind)
        self._safety = safety_of(referee)
        self._exact = has_own_rules(layout)
        self._runs = shuffleable_runs(referee)
        self._talon = None
        if shelf and is_shelf(layout):
            self._talon = Talon(layout, round(weights.card + weights.waste))
        by_kind: Memo[int, _Values] = Memo(
            lambda kind: Memo(partial(self._pile_value, layout.spots[kind]), 2**17)
        )
        self._values = [by_kind[kind] for kind in pile_kinds(layout)]
        self._note_values: Memo[Notes, int] = Memo(self._note_value)
        self._carries: Memo[str, _Carry | None] = Memo(self._carry, 2**16)
        self._takers: Memo[int, list[Transfer]] = Memo(self._waste_plans)
        self._exits: Memo[int, list[Move]] = Memo(self._exit_moves)
        whole_runs = any(spot.rules.takes == "complete runs" for spot in layout.spots)
        draws_once = bool(seat.dealing and seat.dealing.redeals is not UNLIMITED)
        self._counts_hidden = whole_runs or draws_once
        waste = self._talon.waste if self._talon else None
        self._waste_name = seat.deal_to[0].local if self._talon else ""
        columns = list(enumerate(referee.wants.columns))
        self._exit_reach = sum(1 << n for n, (spot, _) in columns if spot not in self._runs)
        self._waste_reach = sum(1 << n for n, (_, sources) in columns if waste in sources)

    def of(self, state: State) -> Space:
        """The space of a position, which changes when a move sets the base or a direction."""
        if state._referee is self.referee:
            return self
        return space_for(state._referee, self.weights, *self._options)

    def value(self, state: State) -> int:
        """A position's fingerprint, stage and cost."""
        total: int = sum(map(_value_of, self._values, state._position))
        if talon := self._talon:
            total += talon.values[talon.read(state._position)]
        return total + self._note_values[state._notes]

    def settle(self, state: State) -> tuple[State, Step]:
        """Make the safe moves."""
        moves: Step = ()
        if safety := self._safety:
            while plan := next(safety.plans(state._position, state._notes), None):
                state = state.play(plan.move)
                moves += (plan.move,)
        return state, moves

    def children(self, state: State, value: int) -> list[Child]:
        """The steps from a position, each with the value that it leads to."""
        position, carries, talon = state._position, self._carries, self._talon
        children: list[Child] = []
        for move in self.referee.moves(position, state._notes, state._wanted):
            if carry := _value_of(carries, move._text):
                step, src, dst, kept, lifted, source_values, target_values = carry
                source, target = position[src], position[dst]
                change = (
                    _value_of(source_values, source[kept])
                    + _value_of(target_values, target + source[lifted])
                    - _value_of(source_values, source)
                    - _value_of(target_values, target)
                )
                if self._runs and abs(change) < _NO_NEW_PRINT:
                    children += self._uncovering(state, move, src)
                else:
                    children.append((value + change, step))
            elif not talon or (move.kind == "move" and move.source != self._waste_name):
                child = self._played(state, (move,))
                if self._runs and move.source and abs(child[0] - value) < _NO_NEW_PRINT:
                    children += self._uncovering(state, move, self._seat.spots[move.source].index)
                else:
                    children.append(child)
        if talon:
            children += self._from_talon(talon, state, value)
        return children

    def _played(self, state: State, step: Step) -> Child:
        after = follow(state, step)
        return self.of(after).value(after), step

    def _uncovering(self, state: State, move: Move, source: int) -> list[Child]:
        """A move that changes nothing by itself, and then the card beneath it leaving."""
        pile = state._position[source]
        if len(pile) == move.count:
            return []
        wants = self.referee.wants
        if not state._wanted >> wants.rows[pile[-move.count - 1] & FACE] & self._exit_reach:
            return []
        after = state.play(move)
        exits = self._exits[source]
        return [self._played(state, (move, out)) for out in exits if after._allows(out)]

    def _exit_moves(self, source: int) -> list[Move]:
        name = self._layout.spots[source].local
        outside = dict.fromkeys(s for s, _ in self.referee.wants.columns if s not in self._runs)
        return [Move(name, spot.local) for spot in outside]

    def _from_talon(self, talon: Talon, state: State, value: int) -> list[Child]:
        position, wanted, rows = state._position, state._wanted, self.referee.wants.rows
        cards, drawn = here = talon.read(position)
        rest = value - talon.values[here]
        children = []
        for place, deals in talon.stops[len(cards), drawn]:
            if row := wanted >> rows[cards[place]] & self._waste_reach:
                left = rest + talon.values[cards[:place] + cards[place + 1 :], place]
                for plan in self._takers[row]:
                    step = (DEAL,) * deals + (plan.move,)
                    if plan.plain:
                        values, target = self._values[plan.dst], position[plan.dst]
                        change = values[target + cards[place : place + 1]] - values[target]
                        children.append((left + change, step))
                    else:
                        children.append(self._played(state, step))
        return children

    def _waste_plans(self, row: int) -> list[Transfer]:
        plans = []
        for column, (spot, _) in enumerate(self.referee.wants.columns):
            if row >> column & 1 and (spot.rules.takes != "complete runs" or spot.capacity == 1):
                plan = self.referee.plan(Move(self._waste_name, spot.local))
                plans += [plan] if isinstance(plan, Transfer) else []
        return plans

    def _carry(self, text: str) -> _Carry | None:
        """How to value a move that only carries cards from one pile to another."""
        plan = self.referee.plans[text]
        if not (isinstance(plan, Transfer) and plan.plain) or plan.src in self._seat.refills:
            return None
        if self._talon and plan.src == self._talon.waste:
            return None
        kept, lifted = slice(-plan.count), slice(-plan.count, None)
        values = self._values[plan.src], self._values[plan.dst]
        return (plan.move,), plan.src, plan.dst, kept, lifted, *values

    def _pile_value(self, spot: Spot, pile: bytes) -> int:
        if self._talon and spot.index in (self._talon.stock, self._talon.waste):
            return 0
        is_stock = spot is self._seat.stock
        if pile and pile[-1] >= DOWN and not (is_stock or spot.home):
            pile = pile[:-1] + bytes([pile[-1] & FACE])
        hidden = face_down_count(pile)
        # The stage counts what moves seldom or never undo, so that each is given its turn.
        stage = 0 if spot.home else hidden if self._counts_hidden else len(pile)
        cost = self._scorer.cost(spot, pile)
        return pack(
            spot.index, self._essence(spot, pile), stage, cost, self._niche(spot, pile, hidden)
        )

    def _niche(self, spot: Spot, pile: bytes, hidden: int) -> bytes:
        """The part of a pile that changes slowly, by which positions count as much alike."""
        if self._talon:
            return b"" if spot.home else self._essence(spot, pile)
        if spot.home or spot is self._seat.stock:
            return pile
        is_column = spot.capacity == NO_LIMIT and self._seat.feeds[spot.index]
        return pile[: hidden + 1] if is_column else b""

    def _essence(self, spot: Spot, pile: bytes) -> bytes:
        """As much of a pile as can matter."""
        if spot in self._runs:
            on, height = self.referee.tables.on[spot.index], len(pile)
            while height > 1 and on[pile[height - 2]] >> pile[height - 1] & 1:
                height -= 1
            return pile[:height]
        seat = self._seat
        gives = spot.rules.take_back or spot in seat.gathers
        gives = gives or any(spot.index in sources for sources in seat.refills.values())
        if spot.home and not (self._exact or gives):
            return bytes(sorted(pile[:-1])) + pile[-1:]
        return pile

    def _note_value(self, notes: Notes) -> int:
        left, size = sum(notes.redeals), len(self._layout.codec.pack)
        used = sum(self._layout.opening.redeals) - left
        cost = round(self.weights.redeal * used)
        return pack(_NOTES, repr(notes).encode(), min(left, 100) * size, cost)


@lru_cache(maxsize=8)
def space_for(referee: Referee, weights: Weights, blind: bool, shelf: bool) -> Space:
    """A space whose pile values last from one search to the next."""
    return Space(referee, weights, blind, shelf)
