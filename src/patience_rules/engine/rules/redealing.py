"""The ways to redeal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Final

from patience_rules.engine.dealing.deal_in_progress import DealInProgress
from patience_rules.engine.dealing.shuffle import twister_shuffle
from patience_rules.engine.dealing.steps import dealing_for
from patience_rules.engine.execution import MoveInProgress, Shift, TracedHop
from patience_rules.engine.rules.conditions import OrderReader, Site
from patience_rules.engine.rules.steps import Program
from patience_rules.engine.sides import PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.model.codec import FACE, FACE_DOWN, TURN_DOWN, TURN_UP, Position
from patience_rules.model.conditions import MatchOf, piles_read
from patience_rules.model.formula import leaves_of
from patience_rules.model.ruleset import (
    DrawRule,
    GatherPiles,
    RepackPiles,
    ReshufflePiles,
    TakeSteps,
    TurnPiles,
)

_GAP: Final = -1


class Redeal:
    """A way to make a new stock.

    Attributes:
        piles: The piles that it takes cards from.
        below: It happens when the stock has fewer cards than this.
        draws: Whether the same move goes on to draw.
    """

    piles: tuple[PileSpec, ...] = ()
    below = 1
    draws = False

    def is_possible(self, position: Position, variables: Variables) -> bool:
        """Whether there is something to redeal."""
        for spec in self.piles:  # noqa: SIM110 - a generator would cost more than the whole test
            if position[spec.index]:
                return True
        return False

    def size(self, position: Position, variables: Variables) -> int:
        """How many cards it would pick up."""
        return sum([len(position[spec.index]) for spec in self.piles])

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
            hops = (TracedHop(*place, self._stock, n, False) for n, place in enumerate(places))
            table.trace.append(Shift("redeal", tuple(hops)))
        self.turn(table.piles)


class Gathering(Redeal):
    """Collecting piles, each from the bottom up, and dealing them again."""

    def __init__(self, rule: GatherPiles, side: PlayerSide) -> None:
        self.piles, self._side, self._shuffles = side.piles(rule.piles), side, rule.shuffle
        self.dealings = [dealing_for(step, side) for step in rule.steps]

    def run(self, table: MoveInProgress) -> None:
        if not (self.dealings or self._shuffles) and table.trace is None:
            # Some games do this every few moves, and following each card is slow.
            cards = b"".join([table.piles[spec.index] for spec in self.piles])
            for spec in self.piles:
                table.piles[spec.index] = b""
            table.piles[self._side.specs["s"].index] = cards[::-1].translate(TURN_DOWN)
            return
        with _dealing(table, self._side, self.piles) as deal:
            for spec in self.piles:
                deal.left += [card & ~FACE_DOWN for card in deal.piles[spec.index]]
                deal.piles[spec.index] = []
            if self._shuffles:
                deal.shuffle()
            deal.run(self.dealings)


class GatheringToDraw(Gathering):
    """The same, after which the move goes on to draw."""

    draws = True


@contextmanager
def _dealing(
    table: MoveInProgress, side: PlayerSide, lifted: Iterable[PileSpec]
) -> Iterator[DealInProgress]:
    """Rearrange the cards freely, as a deal with no card yet in hand.

    Every card that ends in another place is traced, and so is every card of ``lifted``.
    """
    if table.trace is None:
        deal = DealInProgress(side, [], [*map(list, table.piles)], table.variables)
        yield deal
        table.piles[:], table.variables = map(bytes, deal.piles), deal.variables
        return
    # Each card carries its number above its byte, to say afterwards where it came from.
    places = [(index, n) for index, pile in enumerate(table.piles) for n in range(len(pile))]
    numbers = iter(range(len(places)))
    piles = [[next(numbers) << 8 | card for card in pile] for pile in table.piles]
    deal = DealInProgress(side, [], piles, table.variables)
    yield deal
    moved, hops = {spec.index for spec in lifted}, []
    for target, pile in enumerate(piles):
        for place, card in enumerate(pile):
            source, was = places[card >> 8]
            turned = table.piles[source][was] != card & 255
            if source in moved or turned or (source, was) != (target, place):
                hops.append(TracedHop(source, was, target, place, not card & FACE_DOWN))
    table.trace += [Shift("redeal", tuple(hops))] if hops else []
    table.piles[:] = [bytes([card & 255 for card in pile]) for pile in piles]
    table.variables = deal.variables


class Repacking(Redeal):
    """Stacking piles, and cutting the stack into packets, all face up."""

    def __init__(self, rule: RepackPiles, side: PlayerSide) -> None:
        self.piles = side.piles(rule.piles)
        cuts = [None, *(-rule.size * n for n in range(1, len(self.piles))), None]
        self._packets = [
            (spec.index, slice(start, stop))
            for spec, (stop, start) in zip(self.piles, pairwise(cuts), strict=True)
        ]

    def run(self, table: MoveInProgress) -> None:
        piles, order = table.piles, self.piles[::-1]
        if table.trace is not None:
            places = [(spec.index, n) for spec in order for n in range(len(piles[spec.index]))]
            hops = (
                TracedHop(*place, index, height, True)
                for index, packet in self._packets
                for height, place in enumerate(places[packet])
            )
            table.trace.append(Shift("redeal", tuple(hops)))
        stack = b"".join([piles[spec.index] for spec in order]).translate(TURN_UP)
        for index, packet in self._packets:
            piles[index] = stack[packet]


class Reshuffling(Redeal):
    """Shuffling all but the cards that are in order, and dealing them back."""

    def __init__(self, rule: ReshufflePiles, side: PlayerSide) -> None:
        self.piles = specs = side.piles(rule.piles)
        self._side, self._anywhere = side, rule.gaps == "anywhere"
        self._named_gaps = None if isinstance(rule.gaps, str) else side.indices(rule.gaps)
        self._room = {spec.index: spec.capacity for spec in specs}
        readers = [
            OrderReader(s, keep, Site(side)) for s, keep in zip(specs, rule.keep, strict=True)
        ]
        with_gaps = {r.spec.block for r in readers if leaves_of(r.first, MatchOf)}
        # Each row is some piles, of which each is in order only if the one before is.
        self._rows: list[list[tuple[int, OrderReader]]] = []
        self._has_gap: list[bool] = []
        for before, reader in zip((None, *specs), readers, strict=False):
            if not (before and before.local in piles_read(reader.first)):
                self._rows.append([])
                self._has_gap.append(reader.spec.block in with_gaps)
            self._rows[-1].append((reader.spec.index, reader))

    def _lift(self, table: MoveInProgress) -> tuple[list[int], list[int], list[int]]:
        """Take up the cards, each with its pile and place above its byte.

        Also give the piles to deal to, and those to leave as gaps.
        """
        piles, position = table.piles, tuple(table.piles)
        cards: list[int] = []
        cleared: list[int] = []
        gaps: list[int] = []
        for row, has_gap in zip(self._rows, self._has_gap, strict=True):
            unbroken = True
            for index, reader in row:
                pile = position[index]
                kept = reader.height(position, table.variables) if unbroken else 0
                if kept == len(pile) == self._room[index]:
                    continue
                for place in range(kept, len(pile)):  # A comprehension is slower for one card.
                    cards.append((index << 16 | place) << 8 | pile[place] & FACE)  # noqa: PERF401
                piles[index] = pile[:kept]
                (gaps if unbroken and has_gap and not kept else cleared).append(index)
                unbroken = unbroken and kept > 0
        return cards, cleared, gaps

    def size(self, position: Position, variables: Variables) -> int:
        cards, _, _ = self._lift(MoveInProgress(self._side, position, variables))
        return len(cards)

    def run(self, table: MoveInProgress) -> None:
        cards, cleared, gaps = self._lift(table)
        if self._anywhere:
            cleared, gaps = sorted(cleared + gaps), []
            cards += [_GAP] * (len(cleared) - len(cards))
        elif (named := self._named_gaps) is not None:
            free = sorted(cleared + gaps)
            cleared, gaps = [i for i in free if i not in named], [i for i in free if i in named]
        table.variables = table.variables._replace(
            seed=twister_shuffle(cards, table.variables.seed)
        )
        piles, room, hops = table.piles, self._room, []
        while cards:
            # The gaps get cards only if no other place has room.
            for index in [i for i in cleared if len(piles[i]) < room[i]] or gaps:
                if cards and len(piles[index]) < room[index] and (card := cards.pop()) != _GAP:
                    if table.trace is not None:
                        source, place = divmod(card >> 8, 1 << 16)
                        hops.append(TracedHop(source, place, index, len(piles[index]), True))
                    piles[index] += bytes((card & FACE,))
        if hops and table.trace is not None:
            table.trace.append(Shift("redeal", tuple(hops)))


class SteppedRedeal(Redeal):
    """A redeal by steps of play."""

    def __init__(self, rule: TakeSteps, side: PlayerSide) -> None:
        self._program = Program(rule.steps, Site(side), "redeal")
        self.piles = tuple(side.frame.specs[index] for index in self._program.writes)

    def is_possible(self, position: Position, variables: Variables) -> bool:
        return self._program.is_due(position, variables)

    def run(self, table: MoveInProgress) -> None:
        self._program.run(table)


def redeal_for(draw: DrawRule, side: PlayerSide) -> Redeal | None:
    """A stock's redeal."""
    match rule := draw.redeal:
        case TurnPiles(top_up=tops_up):
            full = max(draw.counts, default=1) * draw.at_a_time * len(draw.targets)
            stock, piles = side.specs["s"].index, side.piles(draw.targets)
            return TurnBack(stock, piles, full if tops_up else 1, draws=tops_up)
        case GatherPiles():
            return (GatheringToDraw if rule.draw else Gathering)(rule, side)
        case RepackPiles():
            return Repacking(rule, side)
        case ReshufflePiles():
            return Reshuffling(rule, side)
        case _:
            return SteppedRedeal(rule, side) if rule else None
