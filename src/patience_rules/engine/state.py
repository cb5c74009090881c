"""A position, and every question that can be asked of it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import attrs

from patience_rules.engine.codec import Position, face_up
from patience_rules.engine.ending import Outcome, outcome, score
from patience_rules.engine.explain import explain
from patience_rules.engine.layout import Notes, Seat, Spot
from patience_rules.engine.move import Move
from patience_rules.engine.pile import Pile, pile_at
from patience_rules.engine.pile_text import locked_words, write_pile
from patience_rules.engine.plans import LockWord, Plan, Transfer
from patience_rules.engine.position_text import write_text
from patience_rules.engine.referee import Referee
from patience_rules.engine.table import Shift, Table
from patience_rules.errors import (
    IllegalMoveError,
    PatienceError,
    Refusal,
    quote,
    suggest,
    whole_number,
)
from patience_rules.rules.stock import UNLIMITED

if TYPE_CHECKING:
    from patience_rules.engine.game import Game


@attrs.frozen(eq=False, repr=False, weakref_slot=False)
class State:
    """An immutable position: all that decides what may happen next, and nothing else.

    Get one from :meth:`Game.deal`, :meth:`Game.from_piles` or :meth:`Game.from_text`. Equal
    positions compare and hash equal, however they were reached. ``print(state)`` draws it.

    Example:
        >>> from patience_rules import get_game
        >>> state = get_game("zerline").deal(13694)
        >>> state.play("t5-t7").to_piles()["t7"]
        '7S 9D 3H 8S JH TD'
    """

    _referee: Referee
    _position: Position
    _notes: Notes
    _wanted: int = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_wanted", self._referee.wanted(self._position))

    def legal_moves(self, player: int | None = None) -> tuple[Move, ...]:
        """Every legal move, in an order that depends only on the position.

        A card that fits three piles gives three moves.

        Args:
            player: In a two-player game, list only this player's moves.
        """
        if player is None:
            return self._referee.moves(self._position, self._notes, self._wanted)
        return self._referee.moves_of(self._seat(player), self._position, self._notes)

    def play(self, move: Move | str) -> State:
        """The position after a move and its automatic consequences.

        Raises:
            NotationError: If the move cannot be read.
            IllegalMoveError: If it is against the rules.
        """
        referee, position, notes = self._referee, self._position, self._notes
        try:
            shortcut = referee.shortcuts[move._text]  # type: ignore[union-attr]
        except (AttributeError, KeyError):
            shortcut = None
        if made := (shortcut or referee.shortcut(move))(position, self._wanted):
            state: Any = _Unfrozen()
            state._referee, state._notes = referee, notes
            state._position, state._wanted = made
            state.__class__ = State
            return state  # type: ignore[no-any-return]
        plan = referee.plan(move)
        if referee.shared or plan.fault(position, notes) is not None:
            self._insist(plan)
        if after := plan.advance(position):
            return State(referee, after, notes)
        return self._after(referee.make(plan, position, notes))

    def why_not(self, move: Move | str) -> Refusal | None:
        """Why a move is illegal, or ``None`` if it is legal.

        Raises:
            NotationError: If the move cannot be read.

        Example:
            >>> from patience_rules import get_game
            >>> refusal = get_game("zerline").deal(7).play("deal").why_not("w-r1")
            >>> refusal.code, str(refusal)
            ('wrong-source', 'the reserve takes cards only from a column')
        """
        return self._refusal(self._referee.plan(move))

    @property
    def game(self) -> Game:
        """The game that this is a position of."""
        return self._referee.engine.game

    @property
    def is_won(self) -> bool:
        """Whether the game is won; with two players, whether it has ended with a winner."""
        result = self.outcome
        return result is not None and result.winner is not None

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or ``None`` if it has not. Being stuck is not an ending."""
        return outcome(self._referee.layout, self._position, self._notes)

    @property
    def piles(self) -> Mapping[str, Pile]:
        """Every pile by name, in the order declared."""
        layout = self._referee.layout
        return {s.name: pile_at(layout, s, self._position, self._notes) for s in layout.spots}

    @property
    def base(self) -> int | None:
        """The base rank, if the game has one and it is set."""
        return self._notes.base or None

    @property
    def seed(self) -> int | None:
        """What decides the next shuffle, in a game whose redeal shuffles. Keep it from players."""
        return self._notes.seed if self._referee.layout.shuffles else None

    @property
    def turn(self) -> int | None:
        """Whose turn it is, where two players take turns."""
        return self._notes.turn or None

    @property
    def passed(self) -> tuple[int, ...]:
        """The players whose passes stand."""
        return self._notes.passed

    def redeals_left(self, player: int = 1) -> int | None:
        """How many more redeals a player has, or ``None`` if they are unlimited."""
        seat = self._seat(player)
        if seat.dealing and seat.dealing.redeals is UNLIMITED:
            return None
        return self._notes.redeals[seat.number] if self._notes.redeals else 0

    def score(self, player: int = 1) -> int:
        """One for each word that a player has locked and each card on their foundations."""
        return score(self._seat(player), self._position)

    def locked_words(self, player: int = 1) -> tuple[str, ...]:
        """The words that a player has locked, oldest first, in capitals."""
        lock = self._seat(player).lock
        return tuple(
            locked_words(self._referee.layout, self._position[lock.index] if lock else b"")
        )

    def word_for(self, move: Move | str) -> str | None:
        """The word to say aloud for a legal move: the one called, or else a common one.

        ``None`` if the move needs no word, as in a card game. The stock's card is face down
        until it is played, so no word is named for it.

        Raises:
            NotationError: If the move cannot be read.
            IllegalMoveError: If it is against the rules.
        """
        plan, position = self._referee.plan(move), self._position
        self._insist(plan)
        if isinstance(plan, LockWord):
            return plan.word(position)
        if not isinstance(plan, Transfer) or plan.source is plan.seat.stock:
            return None
        if not (speller := plan.target.speller):
            return None
        if plan.move.word:
            return speller.spell(plan.move.word)
        column = face_up(position[plan.dst]) + position[plan.src][-plan.count :]
        return speller.call(self._referee.layout.codec.pattern(column), finished=False)

    def completions(self, pile: str) -> tuple[str, ...]:
        """The words that a column could still become, common ones first.

        Raises:
            PatienceError: If the game has no such pile.
        """
        spot = self._spot(pile)
        if not spot.speller:
            return ()
        letters = self._referee.layout.codec.pattern(face_up(self._position[spot.index]))
        return spot.speller.completions(letters)

    def to_piles(self) -> dict[str, str]:
        """Every pile as text, bottom to top, with face-down cards in ``< >``."""
        layout = self._referee.layout
        return {s.name: write_pile(layout, s, self._position[s.index]) for s in layout.spots}

    def to_text(self) -> str:
        """The whole position as lines that :meth:`Game.from_text` reads, hidden cards included."""
        return write_text(self.game.slug, self._referee.layout, self._position, self._notes)

    def _traced(self, move: Move | str) -> tuple[State, list[Shift]]:
        """Play a move, and say which cards went where."""
        plan = self._referee.plan(move)
        self._insist(plan)
        table = self._referee.make(plan, self._position, self._notes, trace=True)
        return self._after(table), table.trace or []

    def _after(self, table: Table) -> State:
        return State(self._referee.engine.referee(table.notes), tuple(table.piles), table.notes)

    def _allows(self, move: Move) -> bool:
        """Whether a move is legal, without wording a refusal."""
        return self._referee.fault(self._referee.plan(move), self._position, self._notes) is None

    def _refusal(self, plan: Plan) -> Refusal | None:
        fault = self._referee.fault(plan, self._position, self._notes)
        return None if fault is None else explain(fault, plan, self._position, self._notes)

    def _insist(self, plan: Plan) -> None:
        if refusal := self._refusal(plan):
            raise IllegalMoveError(str(plan.move), refusal)

    def _seat(self, player: int) -> Seat:
        seats = self._referee.layout.seats
        return seats[whole_number("player", player, 1, len(seats), PatienceError) - 1]

    def _spot(self, name: str) -> Spot:
        spots = self._referee.layout.by_name
        if spot := spots.get(name.strip().lower() if isinstance(name, str) else ""):
            return spot
        raise PatienceError(f"this game has no pile {quote(name)}; {suggest(name, spots)}")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        same_game = self._referee is other._referee or self.game == other.game
        return same_game and self._position == other._position and self._notes == other._notes

    def __hash__(self) -> int:
        return hash((self._position, self._notes))

    def __reduce__(self) -> tuple[object, ...]:
        # As text, so that a pickle does not depend on how cards are coded.
        return self.game.from_text, (self.to_text(),)

    def __repr__(self) -> str:
        lines = [line for line in self.to_text().splitlines()[1:] if not line.endswith(":")]
        return f"<State of {self.game.slug}: {' | '.join(lines)}>"

    def __str__(self) -> str:
        from patience_rules.render.text import to_board

        return to_board(self)

    def _repr_svg_(self) -> str:
        from patience_rules.render.svg import to_svg

        return to_svg(self)


class _Unfrozen:
    """A state being made: filling this and changing its class beats a frozen ``__init__``."""

    __slots__ = State.__slots__  # type: ignore[attr-defined]
