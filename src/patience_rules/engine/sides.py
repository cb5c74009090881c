"""The table as one player sees it, and the kinds of rule and move that hang on it.

The exact class of each part is one of the game's *traits*, and a shortcut runs only where it knows
them all. So new behaviour needs a new class, never a switch on one that is known. No part may let a
face-down card decide its answer or show in its refusal.
"""

from __future__ import annotations

import enum
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, Protocol, TypeAlias

from patience_rules.engine.execution import Effect, MoveInProgress, Player
from patience_rules.engine.faults import Fault, Why, why
from patience_rules.engine.frame import Frame
from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.memo import Memo
from patience_rules.model.codec import Position
from patience_rules.model.conditions import Keys
from patience_rules.model.custom import Sight
from patience_rules.model.formula import ALWAYS, Formula
from patience_rules.model.move import Move

Moves: TypeAlias = tuple[Move, ...]
Lister: TypeAlias = Callable[[Position, Variables], Moves]
# From a position, its acceptance matrix and its variables, which it leaves alone: the next position
# and matrix; or None, to leave it to the full move.
Shortcut: TypeAlias = Callable[[Position, int, Variables], tuple[Position, int] | None]


class PlayerSide(Player):
    """A player's piles with their rules. The dictionaries are keyed by a pile's index.

    Attributes:
        feeds: The piles whose cards may be built on each pile.
        fills: The piles whose cards may fill each pile.
        lock_sources: The piles whose words may be locked.
        gates: What must hold for a pile to give a card, or for the stock to be dealt.
        card_guards: What narrows the cards that a pile takes.
        source_guards: What judges each move from a pile.
        target_guards: What judges each move to a pile.
        actions: The moves between piles that are not plain transfers.
        deal: What the move ``deal`` does.
        triggers: What happens once after certain moves.
    """

    def __init__(self, frame: Frame, number: int) -> None:
        super().__init__(frame, number)
        specs = self.specs.values()
        sets = Memo[Keys, frozenset[int]](lambda keys: frozenset(self.indices(keys)))
        self.feeds = {spec.index: sets[spec.rules.feeds] for spec in specs}
        self.fills = {spec.index: sets[spec.rules.fills] for spec in specs}
        self.lock_sources: list[int] = []
        if lock := self.lock:
            spelling = frozenset(i for i in self.feeds[lock.index] if frame.specs[i].speller)
            self.feeds[lock.index] = self.fills[lock.index] = spelling
            self.lock_sources = [i for i in spelling if frame.specs[i].gives]
        self.gates: dict[int, Gate] = {}
        self.card_guards: dict[int, list[CardGuard]] = {spec.index: [] for spec in specs}
        self.source_guards: dict[int, list[Guard]] = {spec.index: [] for spec in specs}
        self.target_guards: dict[int, list[Guard]] = {spec.index: [] for spec in specs}
        self.actions: list[Action] = []
        self.deal: DealAction | None = None
        self.triggers: list[Trigger] = []

    def guards(self, source: PileSpec, target: PileSpec, count: int) -> tuple[Guard, ...]:
        """The guards that judge a move."""
        both = self.source_guards[source.index] + self.target_guards[target.index]
        return tuple([guard for guard in both if guard.judges(count)]) if both else ()

    def is_closed(self, spec: PileSpec) -> bool:
        """Whether no pile may play a card to this one."""
        return not (self.feeds[spec.index] or self.fills[spec.index])


def would_take(
    side: PlayerSide, spec: PileSpec, card: int, position: Sequence[bytes], now: Variables
) -> bool:
    """Whether a pile's masks and guards would take a card that comes from nowhere in particular."""
    if not side.frame.masks(now).takes(spec, position[spec.index], card):
        return False
    narrowers, guards, piles = (
        side.card_guards[spec.index],
        side.target_guards[spec.index],
        tuple(position),
    )
    return all(guard.cards(piles, now) >> card & 1 for guard in narrowers) and all(
        guard.takes_dealt(card, piles, now) for guard in guards
    )


class Gate:
    """A condition on the position.

    Attributes:
        formula: The condition as the ruleset has it.
        piles: The piles that it reads. It may read the variables too.
        parts: The gates that it is made of.
    """

    formula: Formula = ALWAYS
    piles: tuple[int, ...] = ()
    parts: Sequence[Gate] = ()

    def is_open(self, position: Sequence[bytes], variables: Variables) -> bool:
        """Whether the condition holds."""
        raise NotImplementedError

    def refusal(self, move: CompiledMove, position: Position, variables: Variables) -> Why:
        """Why a move from its pile must wait for it."""
        return why("locked", pile=move.move.source or "s", until=self.formula)


class CardGuard:
    """Narrows the cards that a pile takes, whichever pile they come from.

    Attributes:
        reads: The other piles that it reads. It may read its own, and the variables.
        cards: The mask of the cards that it lets land. It is asked once for each position.
        refusal: Why it refuses a move.
        waits_for: A pile that must have a card before this one may be filled.
    """

    waits_for: int | None = None

    def __init__(
        self,
        reads: Sequence[int],
        cards: Callable[[Position, Variables], int],
        refusal: Callable[[Between, Position, Variables], Why],
    ) -> None:
        self.reads = tuple(reads)
        self.cards = cards
        self.refusal = refusal


class Stage(enum.Enum):
    """When a guard is asked. Of several faults in a move, the player is told the first."""

    PICK_UP = enum.auto()  # Once the source's mask lets the cards be lifted.
    ARRIVE = enum.auto()  # Before the target's capacity and masks are looked at.
    LAST = enum.auto()  # When nothing else is wrong.


class Guard:
    """Judges each move to a pile, or each move from it.

    Attributes:
        reads: The piles that it reads besides the two of the move; ``None`` if it may read any
            pile or variable.
        uses_matrix: Whether the masks rule out enough moves to be worth asking first. If not,
            the pile's moves are tried one by one, and listed after the matrix's.
        hears_calls: Whether it judges the word that a player calls with the move.
        sights: All that it looks at besides the base, the cards that move and the face-up cards
            that they go on; ``None`` if that is not known.
    """

    stage = Stage.LAST
    reads: tuple[int, ...] | None = None
    uses_matrix = True
    hears_calls = False
    sights: Sequence[Sight] | None = None

    def judges(self, count: int) -> bool:
        """Whether it can refuse a move of so many cards."""
        return True

    def fault(self, move: Between, position: Position, variables: Variables) -> Fault:
        """What is wrong with the move."""
        raise NotImplementedError

    def takes_dealt(self, card: int, position: Position, variables: Variables) -> bool:
        """Whether its pile would take a card during a deal."""
        return True

    def call(self, move: Between, position: Position) -> str | None:
        """The word to say aloud for a legal move."""
        return None


class CompiledMove:
    """One player's move, resolved against the rules."""

    def __init__(self, masks: RuleMasks, side: PlayerSide, move: Move) -> None:
        self.masks = masks
        self.side = side
        self.move = move
        self.named: tuple[int, ...] = ()  # The piles that it names.

    def fault(self, position: Position, variables: Variables) -> Fault:
        """What is wrong with the move, leaving aside whether the player may move at all."""
        raise NotImplementedError

    def confirm(self, position: Position, variables: Variables) -> bool:
        """Whether the move is legal, given that the masks, gates and card guards allow it."""
        return self.fault(position, variables) is None

    def make(self, table: MoveInProgress) -> None:
        """Make the legal move. The effects that watch its piles run afterwards."""
        raise NotImplementedError

    def call(self, position: Position) -> str | None:
        """The word to say aloud for the legal move."""
        return None


class Between(CompiledMove):
    """A move that names two piles."""

    def __init__(self, masks: RuleMasks, side: PlayerSide, move: Move) -> None:
        super().__init__(masks, side, move)
        self.source: PileSpec = side.specs[move.source or ""]
        self.target: PileSpec = side.specs[move.target or ""]
        self.count = move.count
        self.gate = side.gates.get(self.source.index)
        self.named = self.source.index, self.target.index


def legal(moves: Iterable[CompiledMove], position: Position, variables: Variables) -> Moves:
    """Those of some moves that have no fault."""
    return tuple([each.move for each in moves if each.fault(position, variables) is None])


class Action:
    """Moves between two piles that do something else than carry cards from one to the other.

    Where a plain transfer has the same two piles and is legal, the move is that transfer.

    Attributes:
        routes: The source and target of each such move.
        counts: The counts of the moves that it lists. Any but 1 needs a ``lister``.
    """

    routes: frozenset[tuple[int, int]] = frozenset()
    counts: Sequence[int] = (1,)

    def may_list(self, source: PileSpec, target: PileSpec) -> bool:
        """False if one of its routes is there only to word a refusal, and is never legal."""
        return True

    def compile(self, masks: RuleMasks, side: PlayerSide, move: Move) -> Between:
        """Resolve a move on one of its routes, of any count."""
        raise NotImplementedError

    def lists_transfers_to(self, spec: PileSpec) -> bool:
        """Whether its lister gives every plain transfer to a pile, so that the engine need not."""
        return False

    def lister(self, masks: RuleMasks, side: PlayerSide) -> Lister | None:
        """A function that lists its legal moves more quickly than trying every route."""
        return None


class DealAction:
    """What the move ``deal`` does.

    Attributes:
        targets: The piles that it deals to.
        count: How many cards each of them gets.
        needs: It is illegal while all of these piles are empty; ``None`` if that is not so.
        sure_while: It is legal whenever one of these piles has a card.
    """

    targets: tuple[PileSpec, ...] = ()
    count = 1
    needs: tuple[int, ...] | None = None
    sure_while: tuple[int, ...] = ()

    def compile(self, masks: RuleMasks, side: PlayerSide, move: Move) -> CompiledMove:
        """Resolve the move."""
        raise NotImplementedError

    def shortcut(self, move: CompiledMove) -> Shortcut | None:
        """A quick way for one player, which changes only the stock and the targets."""
        return None


class Trigger(Protocol):
    """What happens once after each of certain moves. ``deal`` has the stock and no target."""

    def after(self, source: int, target: int | None) -> Effect | None:
        """What follows a move between these piles, if anything."""


Reason: TypeAlias = Literal["won", "out-of-cards", "passed"]


class Ending:
    """The test of whether a game is over.

    Attributes:
        needs_all_home: Whether the game goes on while a card is anywhere but home.
    """

    needs_all_home = False

    def reason(self, position: Position, variables: Variables) -> Reason | None:
        """Why the game is over, or None while it goes on."""
        raise NotImplementedError
