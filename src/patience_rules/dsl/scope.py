"""Where a term stands in a game, and so what the names in it mean."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Final, Literal, NamedTuple, TypeAlias, TypeVar

import attrs

from patience_rules.cards import Deck
from patience_rules.errors import DefinitionError
from patience_rules.model.codec import Codec
from patience_rules.model.conditions import Keys
from patience_rules.model.names import LOCK, STOCK, WILDS, Directory, Role
from patience_rules.model.ranks import FromBase, Rank
from patience_rules.model.steps import SOURCE, TARGET

# What a function in a rule is given: an Offer, the Board, two cards or one card.
Wants: TypeAlias = Literal["move", "condition", "relation", "cards"]

_Rank = TypeVar("_Rank", bound=Rank)

_OFFSET: Final = re.compile(r"[+-][0-9]{1,3}")
_MOST_LINKS: Final = 100_000
_IN_GRID: Final = {"left": (0, -1), "right": (0, 1), "above": (-1, 0), "below": (1, 0)}


class Seat(NamedTuple):
    """One pile as it is declared.

    Attributes:
        group: The piles that were declared with it.
        place: Its place among those, from 0.
        across: How many piles make a row, if they lie in a grid.
        is_blind: Whether it is a stock whose cards lie face down.
    """

    key: str
    role: Role
    name: str | None
    group: Keys
    place: int
    capacity: int
    across: int | None
    is_blind: bool


class Seating:
    """The cards and piles of a game, which are known before any term is read."""

    def __init__(self, deck: Deck, codec: Codec, seats: Sequence[Seat], players: int) -> None:
        self.deck, self.codec, self.players = deck, codec, players
        self.seats = {seat.key: seat for seat in seats}
        self.directory = Directory((seat.key, seat.role, seat.name) for seat in seats)
        self.found: dict[tuple[str, ...], Keys] = {}
        self.asked_which_pile = 0  # A term that never asks means the same for its whole group.
        self.links = 0

    def link(self, option: str, count: int) -> None:
        """Count ties from one pile to another, since a short rule can make a great many."""
        self.links += count
        if self.links > _MOST_LINKS:
            raise DefinitionError(
                f"{option}: the rules tie one pile to another more than {_MOST_LINKS:,} times; "
                "name fewer piles, or nest fewer rules"
            )


@attrs.frozen
class Scope:
    """One option, of a pile or of the whole game.

    Attributes:
        in_move: Whether ``"source"`` and ``"target"`` name the two piles of a move.
    """

    seating: Seating
    option: str
    seat: Seat | None = None
    wants: Wants = "condition"
    in_move: bool = False

    @property
    def codec(self) -> Codec:
        """The codes of the deck."""
        return self.seating.codec

    @property
    def here(self) -> Seat:
        """The pile that the option belongs to."""
        if not self.seat:
            raise DefinitionError(f"{self.option}: name the piles that the condition is about")
        self.seating.asked_which_pile += 1
        return self.seat

    def wanting(self, wants: Wants) -> Scope:
        """The same place, for another kind of rule."""
        return attrs.evolve(self, wants=wants)

    def at(self, key: str) -> Scope:
        """The same option, as seen from a pile."""
        return attrs.evolve(self, seat=self.seating.seats.get(key))

    def find(self, given: tuple[str, ...], option: str = "") -> Keys:
        """The piles that some names stand for, in the order named."""
        seating = self.seating
        if (found := seating.found.get(given)) is not None:
            return found
        nearby = {name: self._nearby(name) for name in given if name not in seating.directory}
        keys: list[str] = []
        for name in dict.fromkeys(given):
            near = nearby.get(name)
            keys += seating.directory.find(option or self.option, name) if near is None else near
        found = tuple(dict.fromkeys(keys))
        if all(near is None for near in nearby.values()):
            seating.found[given] = found
        else:
            seating.link(option or self.option, len(found))
        return found

    def sorted(self, keys: Iterable[str]) -> Keys:
        """Piles in the order declared, where their order does not matter."""
        wanted = set(keys)
        return tuple(key for key in (*self.seating.seats, SOURCE, TARGET) if key in wanted)

    def dealable(self, given: tuple[str, ...], option: str = "") -> Keys:
        """The piles that a rule deals to or from, which cannot be those with a job of their own."""
        keys = self.find(given, option)
        for role in (self.seating.seats[key].role for key in keys):
            if role in (STOCK, WILDS, LOCK):
                hint = "; what is left over goes there by itself" if role == STOCK else ""
                raise DefinitionError(f"{option or self.option}: cannot deal with the {role}{hint}")
        return keys

    def _nearby(self, name: str) -> Sequence[str] | None:
        """The piles of a name that hangs on where it is used; None if it is no such name."""
        if self.in_move and name in (SOURCE, TARGET):
            return [name]
        if not self.seat:
            return None
        if name in _IN_GRID:
            return _beside(self.here, *_IN_GRID[name])
        is_known = name in ("here", "earlier", "later", "previous", "next")
        if not (is_known or _OFFSET.fullmatch(name) or name.startswith("same.")):
            return None
        alike = self.seating.directory.find(self.option, self.here.role)
        number = alike.index(self.here.key)
        if name.startswith("same."):
            return self.seating.directory.find(self.option, name[5:])[number : number + 1]
        if not is_known:
            return [alike[n] for n in [number + int(name)] if 0 <= n < len(alike)]
        return {
            "here": [alike[number]],
            "earlier": alike[:number],
            "later": alike[number + 1 :],
            "previous": [alike[number - 1]],
            "next": [alike[(number + 1) % len(alike)]],
        }[name]

    def need_ranks(self) -> None:
        """Refuse a deck of letters."""
        if self.seating.deck.alphabet:
            raise DefinitionError(
                f"{self._field}: letters have no rank or suit; use spelling(), ANY_CARD or None "
                "as fits"
            )

    def rank(self, rank: _Rank) -> _Rank:
        """Insist that the deck has a rank."""
        self.need_ranks()
        if not isinstance(rank, FromBase) and rank not in self.codec.ranks:
            raise DefinitionError(f"{self._field}: the deck has no cards of rank {rank}")
        return rank

    @property
    def _field(self) -> str:
        return f"{self.seat.role} {self.option}" if self.seat else self.option


def _beside(seat: Seat, down: int, right: int) -> list[str]:
    """The neighbour in a grid. Any other group is one row."""
    across = seat.across or len(seat.group)
    row, column = divmod(seat.place, across)
    place = (row + down) * across + column + right
    return (
        [seat.group[place]] if 0 <= column + right < across and 0 <= place < len(seat.group) else []
    )
