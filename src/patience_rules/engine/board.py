"""A position as rules of the user's own may see it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from patience_rules.cards import Card
from patience_rules.engine.codec import DOWN, Position
from patience_rules.engine.layout import Layout, Seat


class FaceUpBoard(Mapping[str, tuple[Card | None, ...]]):
    """The piles of one seat by name, decoded only when asked for."""

    __slots__ = ("_layout", "_position", "_seat")

    def __init__(self, layout: Layout, seat: Seat, position: Position) -> None:
        self._layout = layout
        self._seat = seat
        self._position = position

    def __getitem__(self, name: str) -> tuple[Card | None, ...]:
        cards = self._layout.codec.cards
        pile = self._layout.plain(self._position, self._seat.spots[name])
        return tuple([None if code & DOWN else cards[code] for code in pile])

    def __iter__(self) -> Iterator[str]:
        return iter(self._seat.spots)

    def __len__(self) -> int:
        return len(self._seat.spots)
