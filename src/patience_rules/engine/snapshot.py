"""A position with its rules: all that can be read from one, for the layers beneath ``State``."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Final

from patience_rules.engine.claims import CLAIMS
from patience_rules.engine.compiled import CompiledGame, CompiledRules
from patience_rules.engine.pile import Pile, pile_at
from patience_rules.engine.progress import share_met
from patience_rules.engine.rules.endings import Outcome, score
from patience_rules.engine.sides import PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.structure import GameStructure
from patience_rules.engine.unknown import Spots
from patience_rules.engine.variables import Variables
from patience_rules.errors import PatienceError, quote, suggest, whole_number
from patience_rules.model.codec import Position, face_up


class Snapshot:
    """The part of a ``State`` that makes no move and no sentence."""

    __slots__ = ("_matrix", "_position", "_rules", "_variables")

    _rules: CompiledRules
    _position: Position
    _variables: Variables
    _matrix: int

    @property
    def _unknown(self) -> Spots:
        """Where the cards lie that nobody has seen."""
        return frozenset()

    @property
    def unnamed(self) -> tuple[str, ...]:
        """The piles on which :ref:`an unknown card <unknown-cards>` has turned up.

        No move is legal until :meth:`History.name_cards` has said what each is.
        """
        return ()

    @property
    def progress(self) -> float:
        """How near the game is to its win, from 0 to 1. It is 1 only if the game is won.

        It is the share of the goal that is met, such as of the cards that must go home. With two
        players it is the share of all the cards that are home.
        """
        if self.is_won:
            return 1.0
        return min(0.99, share_met(self._rules.engine, self._position, self._variables))

    @property
    def is_won(self) -> bool:
        """Whether the game is won; with two players, whether it has ended with a winner."""
        result = self.outcome
        return result is not None and result.winner is not None

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or ``None`` if it has not. Being stuck is not an ending."""
        structure = self._rules.structure
        if not (reason := structure.ending.reason(self._position, self._variables)):
            return None
        scores = tuple(score(side, self._position) for side in structure.sides)
        best = max(scores)
        return Outcome(scores.index(best) + 1 if scores.count(best) == 1 else None, scores, reason)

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
    def tallies(self) -> dict[str, int]:
        """The number of each :func:`~patience_rules.tally` that the game keeps, by its name."""
        kept = self._rules.structure.variables.items()
        return {name: tally.get(self._variables) for name, tally in kept if name != CLAIMS}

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

    def _side(self, player: int) -> PlayerSide:
        sides = self._rules.structure.sides
        return sides[whole_number("player", player, 1, len(sides), PatienceError) - 1]

    def _spec(self, name: str) -> PileSpec:
        specs = self._rules.structure.by_name
        if spec := specs.get(name.strip().lower() if isinstance(name, str) else ""):
            return spec
        raise PatienceError(f"this game has no pile {quote(name)}; {suggest(name, specs)}")


# The solver calls these for every node, and attrgetter costs a third of a Python function.
position_of: Final[Callable[[Snapshot], Position]] = attrgetter("_position")
variables_of: Final[Callable[[Snapshot], Variables]] = attrgetter("_variables")
rules_of: Final[Callable[[Snapshot], CompiledRules]] = attrgetter("_rules")
structure_of: Final[Callable[[Snapshot], GameStructure]] = attrgetter("_rules.structure")
unknown_of: Final[Callable[[Snapshot], Spots]] = attrgetter("_unknown")
matrix_of: Final[Callable[[Snapshot], int]] = attrgetter("_matrix")
engine_of: Final[Callable[[Snapshot], CompiledGame]] = attrgetter("_rules.engine")


def side_of(state: Snapshot, player: int) -> PlayerSide:
    """The piles of a player that a user names, or a PatienceError."""
    return state._side(player)


def pile_named(state: Snapshot, name: str) -> PileSpec:
    """The pile that a user names, or a PatienceError."""
    return state._spec(name)


def title_of(state: Snapshot) -> str:
    """The title of a position's game."""
    return state._rules.engine.game.title
