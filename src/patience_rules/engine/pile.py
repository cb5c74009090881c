"""A pile as a host game draws it."""

from __future__ import annotations

from typing import Literal

import attrs

from patience_rules.cards import Card
from patience_rules.engine.codec import DOWN, Position
from patience_rules.engine.layout import NO_LIMIT, Layout, Notes, Spot
from patience_rules.engine.pile_text import locked_words
from patience_rules.engine.tables import DIRECTION_NAMES
from patience_rules.rules.piles import LOCK, Role


@attrs.frozen
class Pile:
    """One pile of a position, face-down cards included.

    Attributes:
        name: Its key in :attr:`State.piles`, such as ``t1`` or ``p2.w``.
        role: ``"foundations"``, ``"tableau"``, ``"cells"``, ``"reserve"``, ``"stock"``,
            ``"waste"``, ``"wilds"`` or ``"lock"``.
        cards: Its cards, bottom to top.
        face_up: For each card, whether it lies face up.
        owner: The player who owns it, or ``None`` if it is shared or there is one player.
        suit: The suit that it must start with, if any.
        capacity: The most cards that it holds, if there is a limit.
        direction: Which way it builds, once :func:`one_way` is settled.
        words: The words in a lock pile, oldest first.
    """

    name: str
    role: Role
    cards: tuple[Card, ...]
    face_up: tuple[bool, ...]
    owner: int | None = None
    suit: str | None = None
    capacity: int | None = None
    direction: Literal["up", "down"] | None = None
    words: tuple[str, ...] = ()

    @property
    def top(self) -> Card | None:
        """The top card, or ``None`` if the pile is empty."""
        return self.cards[-1] if self.cards else None


def pile_at(layout: Layout, spot: Spot, position: Position, notes: Notes) -> Pile:
    """Decode one pile."""
    codes = layout.plain(position, spot)
    return Pile(
        spot.name,
        spot.role,
        layout.codec.decode[codes],
        tuple([code < DOWN for code in codes]),
        spot.owner or None,
        spot.suit,
        None if spot.capacity == NO_LIMIT else spot.capacity,
        None if spot.settles is None else DIRECTION_NAMES.get(notes.directions[spot.settles]),
        tuple(locked_words(layout, position[spot.index])) if spot.role == LOCK else (),
    )
