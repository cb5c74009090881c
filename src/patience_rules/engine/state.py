"""A position, and every question that can be asked of it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Final

import attrs

from patience_rules.engine.compiled import CompiledRules
from patience_rules.engine.ending import Outcome, outcome, score
from patience_rules.engine.notation.pile_text import write_pile
from patience_rules.engine.notation.position_text import write_text
from patience_rules.engine.pile import Pile, pile_at
from patience_rules.engine.refusals import explain
from patience_rules.errors import (
    IllegalMoveError,
    PatienceError,
    Refusal,
    quote,
    suggest,
    whole_number,
)
from patience_rules.primitives.actions import CompiledMove
from patience_rules.primitives.codec import Position, face_up
from patience_rules.primitives.effects import Shift
from patience_rules.primitives.move import Move
from patience_rules.primitives.piles import PileSpec, PlayerSide
from patience_rules.primitives.variables import Variables

if TYPE_CHECKING:
    from patience_rules.engine.game import Game


class _Labelled:
    """Room for the number that ``Game.deal`` passes on to a History. It is no field of a state."""

    __slots__ = ("_deal",)


@attrs.frozen(eq=False, repr=False, weakref_slot=False)
class State(_Labelled):
    """An immutable position: all that decides what may happen next, and nothing else.

    Get one from :meth:`Game.deal`, :meth:`Game.from_piles` or :meth:`Game.from_text`. Equal
    positions compare and hash equal, however they were reached. ``print(state)`` draws it.

    Example:
        >>> from patience_rules import get_game
        >>> state = get_game("zerline").deal(13694)
        >>> state.play("t5-t7").to_piles()["t7"]
        '7S 9D 3H 8S JH TD'
    """

    _rules: CompiledRules
    _position: Position
    _variables: Variables
    _matrix: int

    def legal_moves(self, player: int | None = None) -> tuple[Move, ...]:
        """Every legal move, in an order that depends only on the position.

        A card that fits three piles gives three moves.

        Args:
            player: In a two-player game, list only this player's moves.
        """
        if player is None:
            moves = self._rules.moves  # Called in place, it would first be sought as a method.
            return moves(self._position, self._variables, self._matrix)
        return self._rules.moves_of(self._side(player), self._position, self._variables)

    def play(self, move: Move | str) -> State:
        """The position after a move and its automatic consequences.

        Raises:
            NotationError: If the move cannot be read.
            IllegalMoveError: If it is against the rules.
        """
        rules = self._rules
        try:
            shortcut = rules.shortcuts[move._text]  # type: ignore[union-attr]
        except (AttributeError, KeyError):
            shortcut = rules.shortcut(move)
        if made := shortcut(self._position, self._matrix, self._variables):
            state = _draft()
            state._rules = rules
            state._position, state._matrix = made
            state._variables = self._variables
            state.__class__ = State
            return state  # type: ignore[no-any-return]
        return self._make(rules.compile(move))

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
        return self._refusal(self._rules.compile(move))

    @property
    def game(self) -> Game:
        """The game that this is a position of."""
        return self._rules.engine.game

    @property
    def is_won(self) -> bool:
        """Whether the game is won; with two players, whether it has ended with a winner."""
        result = self.outcome
        return result is not None and result.winner is not None

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or ``None`` if it has not. Being stuck is not an ending."""
        return outcome(self._rules.structure, self._position, self._variables)

    @property
    def piles(self) -> Mapping[str, Pile]:
        """Every pile by name, in the order declared."""
        structure = self._rules.structure
        return {
            s.name: pile_at(structure, s, self._position, self._variables) for s in structure.specs
        }

    @property
    def base(self) -> int | None:
        """The base rank, if the game has one and it is set."""
        return self._variables.base or None

    @property
    def seed(self) -> int | None:
        """What decides the next shuffle, in a game whose redeal shuffles. Keep it from players."""
        return self._variables.seed if self._rules.structure.shuffles else None

    @property
    def turn(self) -> int | None:
        """Whose turn it is, where two players take turns."""
        return self._variables.turn or None

    @property
    def passed(self) -> tuple[int, ...]:
        """The players whose passes stand."""
        return self._variables.passed

    def redeals_left(self, player: int = 1) -> int | None:
        """How many more redeals a player has, or ``None`` if they are unlimited."""
        side = self._side(player)
        if self._rules.structure.redeals is None:
            return None
        return self._variables.redeals[side.number] if self._variables.redeals else 0

    def score(self, player: int = 1) -> int:
        """One for each word that a player has locked and each card on their foundations."""
        return score(self._side(player), self._position)

    def locked_words(self, player: int = 1) -> tuple[str, ...]:
        """The words that a player has locked, oldest first, in capitals."""
        lock = self._side(player).lock
        return tuple(lock.coding.parts(self._position[lock.index])) if lock and lock.coding else ()

    def word_for(self, move: Move | str) -> str | None:
        """The word to say aloud for a legal move: the one called, or else a common one.

        ``None`` if the move needs no word, as in a card game. The stock's card is face down
        until it is played, so no word is named for it.

        Raises:
            NotationError: If the move cannot be read.
            IllegalMoveError: If it is against the rules.
        """
        compiled = self._rules.compile(move)
        self._insist(compiled)
        return compiled.call(self._position)

    def completions(self, pile: str) -> tuple[str, ...]:
        """The words that a column could still become, common ones first.

        Raises:
            PatienceError: If the game has no such pile.
        """
        spec = self._spec(pile)
        if not spec.speller:
            return ()
        letters = self._rules.structure.codec.pattern(face_up(self._position[spec.index]))
        return spec.speller.completions(letters)

    def to_piles(self) -> dict[str, str]:
        """Every pile as text, bottom to top, with face-down cards in ``< >``."""
        structure = self._rules.structure
        return {s.name: write_pile(structure, s, self._position[s.index]) for s in structure.specs}

    def to_text(self) -> str:
        """The whole position as lines that :meth:`Game.from_text` reads, hidden cards included."""
        return write_text(self._rules.engine, self._position, self._variables)

    def _traced(self, move: Move | str) -> tuple[State, list[Shift]]:
        """Play a move, and say which cards went where."""
        trace: list[Shift] = []
        return self._make(self._rules.compile(move), trace), trace

    def _make(self, move: CompiledMove, trace: list[Shift] | None = None) -> State:
        rules, position, variables = self._rules, self._position, self._variables
        if rules.fault(move, position, variables) is not None:
            self._insist(move)
        table = rules.make(move, position, variables, trace)
        after = tuple(table.piles)
        if table.variables is not variables:
            rules = rules.engine.rules(table.variables)
        if rules is not self._rules:
            return state_at(rules, after, table.variables)
        return state_at(rules, after, table.variables, rules.update(self._matrix, position, after))

    def _allows(self, move: Move) -> bool:
        """Whether a move is legal, without wording a refusal."""
        return self._rules.fault(self._rules.compile(move), self._position, self._variables) is None

    def _refusal(self, compiled: CompiledMove) -> Refusal | None:
        fault = self._rules.fault(compiled, self._position, self._variables)
        return explain(fault, compiled, self._position, self._variables)

    def _insist(self, compiled: CompiledMove) -> None:
        if refusal := self._refusal(compiled):
            raise IllegalMoveError(str(compiled.move), refusal)

    def _side(self, player: int) -> PlayerSide:
        sides = self._rules.structure.sides
        return sides[whole_number("player", player, 1, len(sides), PatienceError) - 1]

    def _spec(self, name: str) -> PileSpec:
        specs = self._rules.structure.by_name
        if spec := specs.get(name.strip().lower() if isinstance(name, str) else ""):
            return spec
        raise PatienceError(f"this game has no pile {quote(name)}; {suggest(name, specs)}")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        same_game = self._rules is other._rules or self.game == other.game
        return (
            same_game and self._position == other._position and self._variables == other._variables
        )

    def __hash__(self) -> int:
        return hash((self._position, self._variables))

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


class _Thawed(State):
    """A state whose fields are being set. It is then given the class State, which freezes it.

    That takes less than half the time of setting frozen fields, and every move makes a state.
    """

    __slots__ = ()
    __init__ = object.__init__
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__


_draft: Final[Callable[[], Any]] = _Thawed


def dealt_state(state: State, deal: int | str) -> State:
    """Label a new state with the number of the deal that it opens."""
    object.__setattr__(state, "_deal", deal)
    return state


def state_at(
    rules: CompiledRules, position: Position, variables: Variables, matrix: int | None = None
) -> State:
    """A state made from its parts, which are not checked."""
    state = _draft()
    state._rules, state._position, state._variables = rules, position, variables
    state._matrix = rules.matrix(position) if matrix is None else matrix
    state.__class__ = State
    return state  # type: ignore[no-any-return]
