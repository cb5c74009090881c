"""A position as a row of small numbers, for programs that learn to play."""

from __future__ import annotations

from itertools import repeat
from typing import Final

from patience_rules.engine.all_moves import every_move
from patience_rules.engine.snapshot import position_of, structure_of, variables_of
from patience_rules.engine.structure import GameStructure
from patience_rules.engine.variables import Variables
from patience_rules.errors import PatienceError, quote
from patience_rules.game import Game, State
from patience_rules.internal import compiled_game
from patience_rules.memo import Memo, kept_by_owner
from patience_rules.model.codec import FACE, FACE_DOWN, Position
from patience_rules.model.move import Move
from patience_rules.play.history import History

_LARGEST: Final = 255
_PADDING: Final = repeat(bytes([FACE]))  # No card has this code.
# By code: the face-up cards from 2 on, then 0 for the padding, then 1 for each face-down card.
_NUMBERS: Final = bytes([*range(2, FACE + 2), 0, *[1] * FACE_DOWN])


def observe(position: History | State) -> bytes:
    """What the players can see, as numbers from 0 to 255. One game's all have the same length.

    Each pile comes in turn, in the order of :attr:`State.piles`, top card first. It has as many
    places as its capacity, or as the deck has cards if that is fewer or it has no capacity. A place
    holds 0 for no card, 1 for a face-down one, and otherwise 2 plus the card's index in
    ``list(dict.fromkeys(game.deck.cards))``.

    After the piles come these, with 255 for any greater count:

    - the base rank, and whose turn it is, each 0 if there is none;
    - for each player, the redeals left (255 if unlimited), and 1 if their pass stands, else 0;
    - for each group that builds :func:`one_way`, 0 until that is settled, 1 for up or 2 for down;
    - what else the game's rules keep count of, such as claims and locked words.

    Positions that differ only in their face-down cards or their next shuffle give equal bytes.

    Args:
        position: A state, or a history, which stands for its present state.

    Example:
        >>> from patience_rules import get_game
        >>> state = get_game("klondike").deal(1)
        >>> t3 = 4 * 13 + 2 * 52  # After four foundations and two columns.
        >>> state.piles["t3"].top, list(observe(state)[t3 : t3 + 5])
        (Card('5C'), [6, 1, 1, 0, 0])
    """
    if not isinstance(position, State):
        if not isinstance(position, History):
            raise PatienceError(f"give a History or a State, not {quote(position)}")
        position = position.state
    return _encoder(structure_of(position)).encode(position_of(position), variables_of(position))


class _Encoder:
    """One game's layout of the numbers."""

    def __init__(self, structure: GameStructure) -> None:
        self._structure = structure
        self._widths = [min(spec.capacity, len(structure.deck)) for spec in structure.specs][::-1]
        self._tails: Memo[Variables, bytes] = Memo(self._tail)
        self._coded = [(spec.index, spec.coding) for spec in structure.specs if spec.coding]

    def encode(self, position: Position, variables: Variables) -> bytes:
        tail = self._tails[variables]
        if self._coded:
            piles = list(position)
            for index, coding in self._coded:
                piles[index] = coding.plain(position[index])
                tail += bytes([min(len(coding.parts(position[index])), _LARGEST)])
            position = tuple(piles)
        # Laid out backwards, since one reversal then puts every pile's top card first.
        padded = map(bytes.rjust, reversed(position), self._widths, _PADDING)
        return b"".join(padded)[::-1].translate(_NUMBERS) + tail

    def _tail(self, variables: Variables) -> bytes:
        structure, numbers = self._structure, [variables.base, variables.turn]
        for side in structure.sides:
            left = variables.redeals[side.number] if variables.redeals else 0
            numbers.append(_LARGEST if structure.redeals is None else left)
            numbers.append(side.player in variables.passed)
        numbers += [direction % 3 for direction in variables.directions]
        for variable in structure.variables.values():
            numbers += variable.numbers(variable.get(variables))
        return bytes([min(number, _LARGEST) for number in numbers])


@kept_by_owner(most=128)
def _encoder(structure: GameStructure) -> _Encoder:
    return _Encoder(structure)


def all_moves(game: Game) -> tuple[Move, ...]:
    """Every move that a game can ever have, so that a program can number them.

    Whatever :meth:`State.legal_moves` lists in any position is here, once. A few may never be
    legal. They are in order of player, source, target and count, with piles in the order declared,
    and each player's ``deal`` and ``pass`` after their other moves.

    Raises:
        PatienceError: If there are over 500,000 for a player.

    Example:
        >>> from patience_rules import get_game
        >>> print(*all_moves(get_game("golf")))
        t1-f1 t2-f1 t3-f1 t4-f1 t5-f1 t6-f1 t7-f1 deal
    """
    if not isinstance(game, Game):
        raise PatienceError(f"give a Game, such as get_game('zerline'), not {quote(game)}")
    return every_move(compiled_game(game).structure)
