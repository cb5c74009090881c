"""What the move ``deal`` does with a stock."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from patience_rules.engine.dealing.rows import pile_for
from patience_rules.engine.execution import MoveInProgress, Shift, TracedHop
from patience_rules.engine.faults import Fault, why
from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.engine.rules.conditions import Site, gate_for
from patience_rules.engine.rules.redealing import Redeal, SteppedRedeal, TurnBack, redeal_for
from patience_rules.engine.rules.refilling import ClosingPiles
from patience_rules.engine.rules.steps import Program
from patience_rules.engine.sides import CompiledMove, DealAction, Ending, PlayerSide, Shortcut
from patience_rules.engine.variables import Variables
from patience_rules.model.codec import FACE, TURN_UP, Position
from patience_rules.model.conditions import NO_LIMIT
from patience_rules.model.formula import ALWAYS
from patience_rules.model.move import Move
from patience_rules.model.ruleset import DrawRule, dealt_to

_EMPTY: Final = why("stock-empty")
_SPENT: Final = why("no-redeals")
_NO_DRAW: Final = why("no-stock", "no-draw")
_FULL: Final = why("full", "no-room-to-deal")
_NOTHING_TO_CLOSE: Final = why("full", "no-gap")


class Draw(DealAction):
    """Turning cards from the stock onto some piles, and redealing when it runs out.

    Attributes:
        counts: How many cards each target gets, in each pass. The last serves for the rest.
        count: The most of those.
        is_open: Whether the stock's top card is face up.
        unlimited: Whether redeals never run out.
        is_free: Whether nothing but a lack of cards or of redeals can stop it.
    """

    line: ClosingPiles | None = None  # The piles that it first closes up.

    def __init__(self, rule: DrawRule, side: PlayerSide, ending: Ending) -> None:
        self.stock = stock = side.specs["s"].index
        self.is_open, self.ending = side.specs["s"].turns_up, ending
        self.targets = targets = side.piles(dealt_to(side.frame.ruleset))
        self.counts = rule.counts or (1,)
        self.count = count = max(self.counts)
        self.redeal = redeal = redeal_for(rule, side)
        self.unlimited, self.barred_by_gap = rule.redeals is None, rule.barred_by_gap
        self.bars = side.piles(rule.targets if rule.barred_by_gap else ())
        self.gathers = redeal.piles if redeal else ()
        self.gate = side.gates.get(stock)
        self.needs = (*([stock] if count else []), *(spec.index for spec in self.gathers))
        if rule.closes_up:
            self.line = ClosingPiles(side.piles(rule.targets))
        if self.line or isinstance(redeal, SteppedRedeal):
            self.needs = None
        roomy = all(s.capacity == NO_LIMIT and not s.home for s in targets + self.gathers)
        is_plain = type(self) in (Draw, DrawByPass) and self.needs is not None
        self.is_free = roomy and is_plain and not (self.bars or self.gate)
        # A game that is over allows no deal, so only one that these cards keep going is sure to.
        if self.is_free and ending.needs_all_home:
            self.sure_while = (self.needs or ()) if self.unlimited else (stock,)
        # One pile with room takes its cards as a packet; otherwise they go round one by one.
        packet = count if len(targets) == 1 and targets[0].capacity == NO_LIMIT else 1
        self._packets = [
            (spec.index, spec.capacity, slice(-packet), slice(None, -packet - 1, -1))
            for spec in targets
        ] * (count // packet)

    def draw(self, piles: list[bytes], trace: list[Shift] | None = None) -> None:
        """Turn the cards of one draw, as far as the stock and the targets' room allow."""
        cards = piles[self.stock]
        for target, capacity, kept, turned in self._packets:
            if len(pile := piles[target]) < capacity:
                piles[target] = pile + cards[turned].translate(TURN_UP)
                if trace is not None:
                    for n in range(len(cards[turned])):
                        hop = TracedHop(self.stock, len(cards) - 1 - n, target, len(pile) + n, True)
                        trace.append(Shift("draw", (hop,)))
                cards = cards[kept]
        piles[self.stock] = cards

    def deal(self, table: MoveInProgress) -> None:
        """Make one draw within a move."""
        self.draw(table.piles, table.trace)

    def no_taker(self, position: Position, variables: Variables) -> Fault:
        """What is wrong if no pile would get a card."""
        for spec in self.targets:
            if len(position[spec.index]) < spec.capacity:
                return None
        return _FULL

    def compile(self, masks: RuleMasks, side: PlayerSide, move: Move) -> CompiledMove:
        return DrawMove(masks, side, move, self)

    def shortcut(self, move: CompiledMove) -> Shortcut | None:
        if type(self) is not Draw:
            return None
        if self.sure_while and not self.is_open:
            return self._advance()
        stock, fault, draw, is_open = self.stock, move.fault, self.draw, self.is_open
        below = self.redeal.below if self.redeal else 1

        def draw_if_legal(
            position: Position, matrix: int, variables: Variables
        ) -> tuple[Position, int] | None:
            if len(position[stock]) < below or fault(position, variables) is not None:
                return None
            draw(piles := [*position])
            if is_open:
                piles[stock] = piles[stock][:-1] + piles[stock][-1:].translate(TURN_UP)
            return tuple(piles), matrix

        return draw_if_legal

    def _advance(self) -> Callable[..., tuple[Position, int] | None]:
        """A legal deal on bare piles, where it changes no variable. It must be a free ``Draw``."""
        stock, packets, redeal = self.stock, self._packets, self.redeal
        below = redeal.below if redeal else 1
        turning = redeal if self.unlimited and type(redeal) is TurnBack else None

        def advance(
            position: Position, matrix: int, variables: object = None
        ) -> tuple[Position, int] | None:
            piles = [*position]
            if len(piles[stock]) < below:
                if not turning:
                    return None
                turning.turn(piles)
                if not piles[stock]:
                    return None
                if not turning.draws:
                    return tuple(piles), matrix
            cards = piles[stock]
            for target, _, kept, turned in packets:  # As draw(), but every pile has room.
                piles[target] += cards[turned].translate(TURN_UP)
                cards = cards[kept]
            piles[stock] = cards
            return tuple(piles), matrix

        return advance


class NoDraw(Draw):
    """A ``deal`` that can only redeal."""

    def no_taker(self, position: Position, variables: Variables) -> Fault:
        return _NO_DRAW


class CloseUpAndDraw(Draw):
    """A plain draw that first closes up its piles."""


class UnevenDraw(Draw):
    """A draw that passes over some piles, changes with the pass, or looks at the cards."""

    def __init__(self, rule: DrawRule, side: PlayerSide, ending: Ending) -> None:
        super().__init__(rule, side, ending)
        self._rule, self._number = rule, side.number
        self._heads = side.codec.of_ranks([rule.new_pile_at]) if rule.new_pile_at else 0
        conditions = ((spec, spec.rules.dealt_if) for spec in self.targets)
        self._piles = [
            (spec.index, spec.capacity, None if test == ALWAYS else gate_for(test, Site(side)))
            for spec, test in conditions
        ]
        self._round = [pile for pile in self._piles for _ in range(rule.at_a_time)]

    def _takers(self, position: Sequence[bytes], variables: Variables) -> Iterator[int]:
        for index, capacity, gate in self._piles:
            if len(position[index]) < capacity and (not gate or gate.is_open(position, variables)):
                yield index

    def no_taker(self, position: Position, variables: Variables) -> Fault:
        return _FULL if next(self._takers(position, variables), None) is None else None

    def deal(self, table: MoveInProgress) -> None:
        rule, piles, stock, variables = self._rule, table.piles, self.stock, table.variables
        passes = (rule.redeals or 0) - variables.redeals[self._number] if variables.redeals else 0
        count = rule.counts[min(passes, len(rule.counts) - 1)]
        if self._heads:
            for _ in range(count * rule.at_a_time):
                if piles[stock] and (takers := list(self._takers(piles, variables))):
                    is_head = bool(self._heads >> (piles[stock][-1] & FACE) & 1)
                    table.carry("draw", stock, pile_for(takers, piles, is_head=is_head))
            return
        for index, capacity, gate in self._round * count:
            if not piles[stock]:
                return
            if len(piles[index]) < capacity and (not gate or gate.is_open(piles, variables)):
                table.carry("draw", stock, index)


class DrawByPass(UnevenDraw):
    """A draw that is plain, but for its number of cards changing with the pass."""


class SteppedDraw(Draw):
    """A draw by steps of play."""

    def __init__(self, rule: DrawRule, side: PlayerSide, ending: Ending) -> None:
        super().__init__(rule, side, ending)
        self._program = Program(rule.steps, Site(side), "draw")

    def no_taker(self, position: Position, variables: Variables) -> Fault:
        return None if self._program.is_due(position, variables) else _FULL

    def deal(self, table: MoveInProgress) -> None:
        self._program.run(table)


def draw_for(rule: DrawRule, side: PlayerSide, ending: Ending) -> Draw:
    """A player's ``deal``."""
    kind = CloseUpAndDraw if rule.closes_up else Draw
    is_choosy = any(spec.rules.dealt_if != ALWAYS for spec in side.specs.values())
    if rule.steps:
        kind = SteppedDraw
    elif not rule.targets:
        kind = NoDraw
    elif is_choosy or rule.at_a_time > 1 or rule.new_pile_at:
        kind = UnevenDraw
    elif len(rule.counts) > 1:
        kind = UnevenDraw if rule.closes_up else DrawByPass
    return kind(rule, side, ending)


class DrawMove(CompiledMove):
    """One player's ``deal``."""

    def __init__(self, masks: RuleMasks, side: PlayerSide, move: Move, action: Draw) -> None:
        super().__init__(masks, side, move)
        self.action = action

    def _due(self, position: Position, variables: Variables) -> Redeal | None:
        """The redeal, if this move makes one. While there is a gap to close, it makes none."""
        redeal = self.action.redeal
        if not redeal or len(position[self.action.stock]) >= redeal.below:
            return None
        if self.action.line and self.action.line.has_gap(position):
            return None
        is_left = not variables.redeals or variables.redeals[self.side.number]
        return redeal if is_left and redeal.is_possible(position, variables) else None

    def fault(self, position: Position, variables: Variables) -> Fault:
        action = self.action
        stock, ending = position[action.stock], action.ending
        if not (stock and ending.needs_all_home) and ending.reason(position, variables):
            return "game-over"
        if action.gate and not action.gate.is_open(position, variables):
            return action.gate.refusal
        if action.line and action.line.has_gap(position):
            return None
        if action.redeal and (redeal := self._due(position, variables)):
            if not (redeal.draws and action.barred_by_gap):
                return None
        elif not stock:
            if action.line:
                return _NOTHING_TO_CLOSE
            spent = variables.redeals and not variables.redeals[self.side.number]
            return _SPENT if spent else _EMPTY
        for spec in action.bars:
            if not position[spec.index]:
                return why("gap", pile=spec.local)
        return action.no_taker(position, variables)

    def confirm(self, position: Position, variables: Variables) -> bool:
        redeals = variables.redeals
        is_spent = redeals and not (redeals[self.side.number] or position[self.action.stock])
        if is_spent and not self.action.line:
            return False
        return self.fault(position, variables) is None

    def redealt(self, position: Position, variables: Variables) -> int | None:
        """How many cards it would pick up; None if it would be no redeal."""
        redeal = self._due(position, variables)
        return redeal.size(position, variables) if redeal else None

    def make(self, table: MoveInProgress) -> None:
        action = self.action
        redeal = self._due(table.before, table.variables)
        if action.line and action.line.has_gap(table.piles):
            action.line.close_up(table)
        if redeal:
            redeal.run(table)
            if redeals := table.variables.redeals:
                left = tuple(n - (i == self.side.number) for i, n in enumerate(redeals))
                # Once no shuffle is left, the seed decides nothing.
                seed = table.variables.seed if any(left) else 0
                table.variables = table.variables._replace(redeals=left, seed=seed)
        if not redeal or redeal.draws:
            action.deal(table)
        if action.is_open:
            table.turn_up(action.stock)


def draw_of(side: PlayerSide) -> Draw | None:
    """A player's ``deal``, if it draws from a stock."""
    return side.deal if isinstance(side.deal, Draw) else None
