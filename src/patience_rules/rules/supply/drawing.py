"""What the move ``deal`` does with a stock."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from patience_rules.errors import Refusal
from patience_rules.primitives.actions import CompiledMove, DealAction, Fault, Shortcut
from patience_rules.primitives.codec import TURN_DOWN, TURN_UP, Position
from patience_rules.primitives.effects import Hop, Shift
from patience_rules.primitives.piles import NO_LIMIT, PileSpec, PlayerSide
from patience_rules.primitives.site import Primitive, Site
from patience_rules.primitives.variables import Variables

if TYPE_CHECKING:
    from patience_rules.engine.move_execution import MoveInProgress
    from patience_rules.engine.rule_masks import RuleMasks
    from patience_rules.primitives.move import Move

_EMPTY: Final = Refusal("stock-empty", "the stock is empty")
_SPENT: Final = Refusal("no-redeals", "the stock is empty and no redeal is left")
_NO_DRAW: Final = Refusal("no-stock", "in this game no card is dealt from the stock")
_FULL: Final = Refusal("full", "there is no room for more cards from the stock")


class Redeal(Primitive):
    """A way to make a new stock.

    Attributes:
        piles: The piles that it takes cards from.
        below: It happens when the stock has fewer cards than this.
        draws: Whether the same move goes on to draw.
        leaves_no_stock: Whether it only rearranges its piles.
    """

    piles: tuple[PileSpec, ...] = ()
    below = 1
    draws = False
    leaves_no_stock = False

    def is_possible(self, position: Position) -> bool:
        """Whether there is something to redeal."""
        for spec in self.piles:  # noqa: SIM110 - a generator would cost more than the whole test
            if position[spec.index]:
                return True
        return False

    def run(self, table: MoveInProgress) -> None:
        """Move the cards."""
        raise NotImplementedError


class TurnBack(Redeal):
    """Turning piles over, in order, beneath whatever is left of the stock."""

    def __init__(self, stock: int, piles: tuple[PileSpec, ...], below: int, *, draws: bool) -> None:
        self.piles, self.below, self.draws = piles, below, draws
        self._stock = stock
        self._indices = [spec.index for spec in piles]

    def turn(self, piles: list[bytes]) -> None:
        """Do it to bare piles."""
        for index in self._indices:
            piles[self._stock] = piles[index][::-1].translate(TURN_DOWN) + piles[self._stock]
            piles[index] = b""

    def run(self, table: MoveInProgress) -> None:
        if table.trace is not None:
            places = [(i, n) for i in self._indices for n in range(len(table.piles[i]))][::-1]
            hops = (Hop(*place, self._stock, n, False) for n, place in enumerate(places))
            table.trace.append(Shift("redeal", tuple(hops)))
        self.turn(table.piles)


class Draw(DealAction):
    """Turning cards from the stock onto some piles, and redealing when it runs out.

    Attributes:
        count: How many cards each target gets.
        is_open: Whether the stock's top card is face up.
        unlimited: Whether redeals never run out.
        is_free: Whether nothing but a lack of cards or of redeals can stop it.
    """

    def __init__(
        self,
        site: Site,
        targets: tuple[PileSpec, ...],
        count: int,
        redeal: Redeal | None,
        *,
        unlimited: bool,
        barred_by_gap: bool,
    ) -> None:
        self.stock = stock = site.spec.index
        self.is_open = site.spec.turns_up
        self.targets, self.count, self.redeal = targets, count, redeal
        self.unlimited, self.barred_by_gap = unlimited, barred_by_gap
        self.gathers = redeal.piles if redeal else ()
        self.gate = site.side.gates.get(stock)
        self.needs = (*[stock] * bool(count), *(spec.index for spec in self.gathers))
        roomy = all(s.capacity == NO_LIMIT and not s.home for s in targets + self.gathers)
        self.is_free = roomy and type(self) is Draw and not (barred_by_gap or self.gate)
        # A game that is over allows no deal, so only one that these cards keep going is sure to.
        if self.is_free and site.structure.ending.needs_all_home:
            self.sure_while = self.needs if unlimited else (stock,)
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
                        hop = Hop(self.stock, len(cards) - 1 - n, target, len(pile) + n, True)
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
        if self.sure_while and not self.is_open:
            return self.advance()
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

        return draw_if_legal if type(self) is Draw else None

    def advance(self) -> Callable[..., tuple[Position, int] | None]:
        """A legal deal on bare piles, where it changes no variable. It must be free."""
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


class DrawMove(CompiledMove):
    """One player's ``deal``."""

    def __init__(self, masks: RuleMasks, side: PlayerSide, move: Move, action: Draw) -> None:
        super().__init__(masks, side, move)
        self.action = action

    def _due(self, position: Position, variables: Variables) -> Redeal | None:
        """The redeal, if this move makes one."""
        redeal = self.action.redeal
        if not redeal or len(position[self.action.stock]) >= redeal.below:
            return None
        is_left = not variables.redeals or variables.redeals[self.side.number]
        return redeal if is_left and redeal.is_possible(position) else None

    def fault(self, position: Position, variables: Variables) -> Fault:
        action = self.action
        if self.masks.structure.ending.reason(position, variables):
            return "game-over"
        if action.gate and not action.gate.is_open(position, variables):
            return action.gate.refusal
        if action.redeal and (redeal := self._due(position, variables)):
            if not (redeal.draws and action.barred_by_gap):
                return None
        elif not position[action.stock]:
            spent = variables.redeals and not variables.redeals[self.side.number]
            return _SPENT if spent else _EMPTY
        if action.barred_by_gap:
            for spec in action.targets:
                if not position[spec.index]:
                    return DrawMove._gap
        return action.no_taker(position, variables)

    def confirm(self, position: Position, variables: Variables) -> bool:
        redeals = variables.redeals
        if redeals and not (redeals[self.side.number] or position[self.action.stock]):
            return False
        return self.fault(position, variables) is None

    def _gap(self, position: Position, variables: Variables) -> Refusal:
        noun = self.action.targets[0].noun
        return Refusal("gap", f"fill every empty {noun} before dealing")

    def make(self, table: MoveInProgress) -> None:
        action = self.action
        if redeal := self._due(table.before, table.variables):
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
