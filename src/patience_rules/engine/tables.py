"""What each pile accepts, as bit masks, for one base rank and set of directions."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Final, Literal

from patience_rules.engine.codec import DOWN, DOWNWARDS, EVERY_CARD, UP
from patience_rules.engine.layout import Layout, Notes, Spot
from patience_rules.rules.build import NO_CARD, Build, Only
from patience_rules.rules.pickup import TOP_CARD, Runs

DIRECTION_NAMES: Final[dict[int, Literal["up", "down"]]] = {UP: "up", DOWNWARDS: "down"}

_ON_ANY: Final = (EVERY_CARD,) * DOWN + (0,) * DOWN
_ON_NONE: Final = (0,) * 256


class Tables:
    """The masks of every pile. A rule of the user's own counts here as allowing anything.

    Attributes:
        on: By pile and top card, the cards that may be built there.
        into: By pile, the cards that may fill it when it is empty.
        carries: By pile and card, the cards that may lie on it in a group that is picked up.
    """

    def __init__(self, layout: Layout, base: int, directions: tuple[int, ...]) -> None:
        self.layout = layout
        self.base = base
        self.directions = directions
        self.on = [self._on(spot) for spot in layout.spots]
        self.into = [self._into(spot) for spot in layout.spots]
        self.carries = [self._carries(spot) for spot in layout.spots]

    def _on(self, spot: Spot, direction: int = 0) -> tuple[int, ...]:
        rule = spot.rules.build
        if not isinstance(rule, Build):
            return _ON_NONE if rule is NO_CARD else _ON_ANY
        if spot.settles is not None:
            direction = direction or self.directions[spot.settles]
        return self.layout.codec.builds[rule, self.base, direction]

    def _into(self, spot: Spot) -> int:
        rule, codec = spot.rules.fill, self.layout.codec
        if rule is NO_CARD:
            return 0
        ranks = codec.ranks
        if isinstance(rule, Only) and (self.base or spot.base_steps is None):
            ranks = [codec.rank(rank, self.base) for rank in rule.ranks]
        elif not spot.suit:
            return EVERY_CARD
        return codec.mask(c for c in codec.cards if spot.suit in (None, c.suit) and c.rank in ranks)

    def _carries(self, spot: Spot) -> tuple[int, ...]:
        rule = spot.rules.pick_up
        if not isinstance(rule, Runs):
            return _ON_NONE if rule is TOP_CARD else _ON_ANY
        return self.layout.codec.builds[rule.rule, self.base, 0] if rule.rule else self._on(spot)

    def takes(self, spot: Spot, pile: Sequence[int], card: int) -> bool:
        """Whether a pile has room for one card, and its masks allow it."""
        mask = self.on[spot.index][pile[-1] & 255] if pile else self.into[spot.index]
        return len(pile) < spot.capacity and bool(mask >> card & 1)

    def direction_of(self, spot: Spot, cards: bytes) -> int | None:
        """The way that cards run on a pile: 0 if that settles nothing, None if out of order."""
        unsettled = spot.settles is not None and not self.directions[spot.settles]
        for direction in (UP, DOWNWARDS) if unsettled and len(cards) > 1 else (0,):
            on = self._on(spot, direction) if direction else self.on[spot.index]
            if all(on[below] >> above & 1 for below, above in pairwise(cards)):
                return direction
        return None

    def settle(self, notes: Notes, spot: Spot, pile: bytes, cards: bytes) -> Notes:
        """The notes after cards are played to a pile, which may set the base or a direction."""
        if not (pile or notes.base) and spot.base_steps is not None:
            ranks = self.layout.codec.ranks
            place = ranks.index(self.layout.codec.cards[cards[0]].rank) - spot.base_steps
            notes = notes._replace(base=ranks[place % len(ranks)])
        if spot.settles is not None and (pile or is_strict(spot)):
            built = pile[-1:] + (cards if is_strict(spot) else cards[:1])
            if direction := self.direction_of(spot, built):
                directions = list(notes.directions)
                directions[spot.settles] = direction
                notes = notes._replace(directions=tuple(directions))
        return notes


def is_strict(spot: Spot) -> bool:
    """Whether a group that comes to this pile must obey its build rule throughout."""
    return spot.home or spot.rules.takes == "complete runs"
