"""The positions of a game as a graph to search, less all that cannot matter to winning.

One graph serves every position of a game, so its reductions assume only what all positions keep
to (see ``reasoning.assumptions``). The exception is that columns are alike once the stock is out,
which ``SearchGraph.of`` checks for each position.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import Final, TypeAlias

from patience_rules.analysis.general.building import is_roomy
from patience_rules.analysis.general.complete_runs import complete_runs
from patience_rules.analysis.general.compound_moves import fill_and_deal, supermoves_of
from patience_rules.analysis.general.cycling_stock import CyclingStock, skippable_draws
from patience_rules.analysis.general.dead_gaps import dead_gaps_of
from patience_rules.analysis.general.fingerprints import HASH_SHIFT, cache_size, pack
from patience_rules.analysis.general.heuristic import Heuristic
from patience_rules.analysis.general.outlook import outlook_of
from patience_rules.analysis.general.rows import rows_of
from patience_rules.analysis.general.strangers import Strangers
from patience_rules.analysis.general.timetable import timetable_of
from patience_rules.analysis.general.weights import Weights
from patience_rules.engine.compiled import CompiledRules
from patience_rules.engine.rules.building import CollectRuns
from patience_rules.engine.rules.drawing import draw_of
from patience_rules.engine.sides import Moves
from patience_rules.engine.snapshot import matrix_of, position_of, rules_of, variables_of
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.transfer import Transfer
from patience_rules.engine.variables import Variables
from patience_rules.errors import IllegalMoveError
from patience_rules.game import State
from patience_rules.internal import is_legal, notation_of
from patience_rules.memo import Memo, kept_by_owner
from patience_rules.model.codec import FACE, FACE_DOWN, TURN_UP, face_down_count
from patience_rules.model.move import Move
from patience_rules.reasoning.safe_moves import safe_moves_of
from patience_rules.reasoning.symmetry import (
    card_kinds,
    deals_for_last_time,
    pile_kinds,
    sealed_homes,
    shuffleable_runs,
)

Child: TypeAlias = tuple[int, Moves]
_Values: TypeAlias = Memo[bytes, int]
_Carry: TypeAlias = tuple[Moves, int, int, slice, slice, _Values, _Values, bool]

DEAL: Final = Move(kind="deal")
_SAME_HASH: Final = 1 << HASH_SHIFT - 1
_VARIABLES: Final = 0xFFFF
_value_of: Final = dict.__getitem__  # Quicker than subscripting a subclass.


def follow(state: State, moves: Iterable[Move]) -> State:
    """The position after some moves."""
    for move in moves:
        state = state.play(move)
    return state


def follow_if_legal(
    state: State, moves: Iterable[Move], avoid: Collection[State] = ()
) -> State | None:
    """The same, or None if one is refused, or moves a card and reaches a position to avoid."""
    try:
        for move in moves:
            state = state.play(move)
            if avoid and move.kind != "deal" and state in avoid:
                return None
    except IllegalMoveError:
        return None
    return state


class SearchGraph:
    """The values and children of positions that share one set of compiled rules.

    A ``blind`` graph scores face-down cards by their number alone.
    Without ``skip_draws`` it draws deal by deal, as a player must who has not seen the stock.
    A graph is ``dealt_out`` if its positions can have no more deals, so that columns are alike.
    """

    def __init__(
        self,
        rules: CompiledRules,
        weights: Weights,
        blind: bool = False,
        skip_draws: bool = True,
        dealt_out: bool = False,
    ) -> None:
        self.rules = rules
        self.weights = weights
        self._options = blind, skip_draws
        self._structure = structure = rules.structure
        self._side = side = structure.sides[0]
        self._heuristic = Heuristic(rules, weights, blind=blind)
        self.outlook = outlook_of(rules, weights)
        self._safe_moves = safe_moves_of(rules)
        self._sealed = sealed_homes(structure)
        self._card_kinds = card_kinds(structure)
        strangers = Strangers(structure, weights.strangers) if weights.strangers else None
        rows, timetable = rows_of(rules, weights), timetable_of(rules, weights)
        across = rows, timetable, strangers, dead_gaps_of(structure)
        self._across_piles = [part.value for part in across if part]
        self._runs = shuffleable_runs(rules)
        self._supermoves = supermoves_of(rules)
        self._holds_run = complete_runs(rules)
        self._table = [s.index for s in structure.specs if s.gives and not s.gives_blind]
        self._fills_spaces = bool(not blind and (draw := draw_of(side)) and draw.barred_by_gap)
        self._cycle = None
        draws_once = bool(side.deal and structure.redeals is not None)
        if skip_draws and (cycle := skippable_draws(structure)):
            card_cost = round(weights.card + weights.waste)
            self._cycle = CyclingStock(cycle, structure, card_cost, weights.redeal)
        # To a player who has not seen the stock, one column is as good as another.
        kinds = pile_kinds(structure, dealt_out=dealt_out or (blind and not skip_draws))
        self._dealt_out = dealt_out
        self._twin: SearchGraph | None = None  # The graph that differs only in that.
        self._last_stock = None
        if side.stock and deals_for_last_time(structure):
            gains = pile_kinds(structure, dealt_out=not dealt_out) != kinds
            self._last_stock = side.stock.index if gains else None
        most = cache_size(
            len(structure.deck), 2 * len(set(kinds)) * (1 + (self._last_stock is not None))
        )
        by_kind: Memo[int, _Values] = Memo(
            lambda kind: Memo(partial(self._pile_value, structure.specs[kind]), most)
        )
        self._values = [by_kind[kind] for kind in kinds]
        self._variable_values: Memo[Variables, int] = Memo(self._variable_value)
        self._carries: Memo[str, _Carry | None] = Memo(self._carry, 2**16)
        self._takers: Memo[int, list[Transfer]] = Memo(self._waste_plans)
        self._draws: Memo[tuple[int, Transfer], Moves] = Memo(
            lambda key: (DEAL,) * key[0] + (key[1].move,), cache_size(8 * len(structure.deck), 8)
        )
        self._exits: Memo[int, list[Move]] = Memo(self._exit_moves)
        whole_runs = any(spec.group_size for spec in structure.specs)
        self._counts_hidden = whole_runs or (draws_once and not self._cycle)
        waste = self._cycle.waste if self._cycle else None
        self._waste_name = structure.specs[waste].local if waste is not None else ""
        columns = list(enumerate(rules.acceptance.columns))
        self._exit_reach = sum(1 << n for n, (spec, _) in columns if spec not in self._runs)
        self._waste_reach = sum(1 << n for n, (_, sources) in columns if waste in sources)

    def of(self, state: State) -> SearchGraph:
        """The graph of a position. A move may set the base or a direction, or empty the stock."""
        if rules_of(state) is not self.rules:
            return graph_for(rules_of(state), self.weights, *self._options).of(state)
        stock = self._last_stock
        if stock is None or bool(position_of(state)[stock]) != self._dealt_out:
            return self
        if not self._twin:
            twin = SearchGraph(self.rules, self.weights, *self._options, not self._dealt_out)
            self._twin, twin._twin = twin, self
        return self._twin

    def value(self, state: State) -> int:
        """A position's fingerprint, stage and cost."""
        total = self._value_by_piles(state)
        for part in self._across_piles:
            total += part(position_of(state))
        return total

    def _value_by_piles(self, state: State) -> int:
        total: int = sum(map(_value_of, self._values, position_of(state)))
        if cycle := self._cycle:
            total += cycle.values[cycle.read(position_of(state))]
        return total + self._variable_values[variables_of(state)]

    def settle(self, state: State) -> tuple[State, Moves]:
        """Make the safe moves."""
        moves: Moves = ()
        if finder := self._safe_moves:
            while plan := next(finder.plans(position_of(state), variables_of(state)), None):
                state = state.play(plan.move)
                moves += (plan.move,)
        return state, moves

    def children(self, state: State, value: int) -> list[Child]:
        """The steps from a position, each with the value that it leads to."""
        position, carries, cycle = position_of(state), self._carries, self._cycle
        across = self._change_across(state, value) if self._across_piles else None
        holds_run = self._holds_run
        no_runs = holds_run is None or not any(holds_run[position[i]] for i in self._table)
        children: list[Child] = []
        for move in self.rules.moves(position, variables_of(state), matrix_of(state)):
            if no_runs and (carry := _value_of(carries, notation_of(move))):
                step, src, dst, kept, lifted, source_values, target_values, refills = carry
                source, target = position[src], position[dst]
                rest, built = source[kept], target + source[lifted]
                if (rest or not refills) and (holds_run is None or not holds_run[built]):
                    change = (
                        _value_of(source_values, rest)
                        + _value_of(target_values, built)
                        - _value_of(source_values, source)
                        - _value_of(target_values, target)
                    )
                    if across:
                        change += across(src, dst, move.count)
                    if self._runs and abs(change) < _SAME_HASH:
                        children += self._uncovering(state, move, src)
                    else:
                        children.append((value + change, step))
                    continue
            if not cycle or (move.kind == "move" and move.source != self._waste_name):
                child = self._played(state, (move,))
                if self._runs and move.source and abs(child[0] - value) < _SAME_HASH:
                    children += self._uncovering(state, move, self._side.specs[move.source].index)
                else:
                    children.append(child)
        if cycle:
            children += self._from_stock(cycle, state, value)
        supermoves = self._supermoves.steps(state) if self._supermoves and no_runs else ()
        for src, dst, count, step in supermoves:
            source, target = position[src], position[dst]
            built = target + source[-count:]
            if holds_run is not None and holds_run[built]:
                # A run that went home before the last move would leave that nowhere to go.
                children += [] if holds_run[built[:-1]] else [self._played(state, step)]
                continue
            source_values, target_values = self._values[src], self._values[dst]
            change = (
                source_values[source[:-count]]
                + target_values[built]
                - source_values[source]
                - target_values[target]
            )
            children.append((value + change + (across(src, dst, count) if across else 0), step))
        if self._fills_spaces and (step := fill_and_deal(state)):
            children.append(self._played(state, step))
        return children

    def _change_across(self, state: State, value: int) -> Callable[[int, int, int], int]:
        """What carrying some cards from one pile to another does to the costs across piles."""
        position, parts = position_of(state), self._across_piles
        before = value - self._value_by_piles(state)

        def change(src: int, dst: int, count: int) -> int:
            piles, rest = list(position), position[src][:-count]
            piles[src] = rest[:-1] + rest[-1:].translate(TURN_UP)
            piles[dst] += position[src][-count:]
            total = -before
            for part in parts:
                total += part(piles)
            return total

        return change

    def _played(self, state: State, step: Moves) -> Child:
        after = follow(state, step)
        return self.of(after).value(after), step

    def _uncovering(self, state: State, move: Move, source: int) -> list[Child]:
        """A move that changes nothing by itself, and then the card beneath it leaving."""
        pile = position_of(state)[source]
        if len(pile) == move.count:
            return []
        acceptance = self.rules.acceptance
        if not matrix_of(state) >> acceptance.rows[pile[-move.count - 1] & FACE] & self._exit_reach:
            return []
        after = state.play(move)
        exits = self._exits[source]
        return [self._played(state, (move, out)) for out in exits if is_legal(after, out)]

    def _exit_moves(self, source: int) -> list[Move]:
        name = self._structure.specs[source].local
        outside = dict.fromkeys(s for s, _ in self.rules.acceptance.columns if s not in self._runs)
        return [Move(name, spec.local) for spec in outside]

    def _from_stock(self, cycle: CyclingStock, state: State, value: int) -> list[Child]:
        position, matrix, rows = position_of(state), matrix_of(state), self.rules.acceptance.rows
        cards, drawn = here = cycle.read(position)
        rest, variables = value - cycle.values[here], variables_of(state)
        limit, values = self._structure.redeals, self._variable_values
        spare = variables.redeals[0] if variables.redeals else 0
        # Where every card comes up in turn, no line need pass one that can safely go home.
        finder = self._safe_moves if variables.redeals and cycle.shows_all else None
        safe = finder.cards_from(cycle.waste, position, variables) if finder else 0
        children, met_safe, counted, for_redeals = [], False, 0, 0
        for place, deals, redeals in cycle.stops[len(cards), drawn, (limit or 0) - spare]:
            if met_safe or (limit and redeals > spare):
                break
            if row := matrix >> rows[cards[place]] & self._waste_reach:
                if limit and redeals > counted:
                    fewer = variables._replace(redeals=(spare - redeals,))
                    counted, for_redeals = redeals, values[fewer] - values[variables]
                left = rest + for_redeals + cycle.values[cards[:place] + cards[place + 1 :], place]
                for plan in self._takers[row]:
                    met_safe |= plan.target.home and bool(safe >> cards[place] & 1)
                    step = self._draws[deals, plan]
                    if plan.is_plain and not (plan.effects or self._across_piles):
                        piles, target = self._values[plan.dst], position[plan.dst]
                        change = piles[target + cards[place : place + 1]] - piles[target]
                        children.append((left + change, step))
                    else:
                        children.append(self._played(state, step))
        return children

    def _waste_plans(self, row: int) -> list[Transfer]:
        plans = []
        for column, (spec, _) in enumerate(self.rules.acceptance.columns):
            if row >> column & 1 and spec.takes_count(1):
                plan = self.rules.compile(Move(self._waste_name, spec.local))
                plans += [plan] if isinstance(plan, Transfer) else []
        return plans

    def _carry(self, text: str) -> _Carry | None:
        """How to value a move that only carries cards, unless a refill or a whole run follows."""
        plan = self.rules.by_notation[text]
        if not (isinstance(plan, Transfer) and plan.is_plain):
            return None
        if not all(isinstance(effect, CollectRuns) for effect in plan.effects):
            return None
        if self._cycle and plan.src == self._cycle.waste:
            return None
        kept, lifted = slice(-plan.count), slice(-plan.count, None)
        values = self._values[plan.src], self._values[plan.dst]
        return (plan.move,), plan.src, plan.dst, kept, lifted, *values, plan.may_refill

    def _pile_value(self, spec: PileSpec, pile: bytes) -> int:
        if self._cycle and spec.index in (self._cycle.stock, self._cycle.waste):
            return 0
        if pile and pile[-1] >= FACE_DOWN and spec.turns_up:
            pile = pile[:-1] + bytes([pile[-1] & FACE])
        hidden = face_down_count(pile)
        # The stage counts what moves seldom or never undo, so that each is given its turn.
        to_go = hidden if self._counts_hidden else len(pile)
        stage = 0 if spec.home else to_go
        cost = self._heuristic.cost(spec.index, pile)
        return pack(
            spec.index,
            self._canonical_pile(spec, pile),
            stage,
            cost,
            self._diversity_bucket(spec, pile, hidden),
        )

    def _diversity_bucket(self, spec: PileSpec, pile: bytes, hidden: int) -> bytes:
        """The part of a pile that changes slowly, by which positions count as much alike."""
        if self._cycle:
            return b"" if spec.home else self._canonical_pile(spec, pile)
        if spec.rules.discards is not None:
            return b""
        if spec.home or spec is self._side.stock:
            return pile
        is_column = is_roomy(spec) and self._side.feeds[spec.index]
        return pile[: hidden + 1] if is_column else b""

    def _canonical_pile(self, spec: PileSpec, pile: bytes) -> bytes:
        """As much of a pile as can matter."""
        if spec in self._runs:
            on, height = self.rules.masks.on[spec.index], len(pile)
            while height > 1 and on[pile[height - 2]] >> pile[height - 1] & 1:
                height -= 1
            pile = pile[:height]
        elif spec in self._sealed:
            # Where runs are left out, it is the cards at home that say which are in them.
            beneath = bytes(sorted(pile[:-1]) if self._runs else len(pile))
            pile = beneath + pile[-1:] if spec.takes_transfers else bytes(len(pile))
        return pile.translate(self._card_kinds)

    def _variable_value(self, variables: Variables) -> int:
        left, size = sum(variables.redeals), len(self._structure.codec.pack)
        used = sum(self._structure.opening.redeals) - left
        cost = round(self.weights.redeal * used)
        return pack(_VARIABLES, repr(variables).encode(), min(left, 100) * size, cost)


@kept_by_owner(most=8)
def graph_for(rules: CompiledRules, weights: Weights, blind: bool, skip_draws: bool) -> SearchGraph:
    """A graph whose pile values last from one search to the next."""
    return SearchGraph(rules, weights, blind, skip_draws)
