"""What a player sees of a position. Face-down cards are dropped here, before any drawing."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from patience_rules.cards import Card, rank_name
from patience_rules.engine.ending import finished_word, may_claim
from patience_rules.engine.pile import Pile
from patience_rules.rules.build import Only
from patience_rules.rules.phrases import counted
from patience_rules.rules.pickup import TOP_CARD
from patience_rules.rules.piles import CELLS, FOUNDATIONS, STOCK, WASTE, WILDS, Role

if TYPE_CHECKING:
    from patience_rules.engine.layout import Spot
    from patience_rules.engine.state import State

Word = tuple[tuple[str, bool], ...]  # Each letter, and whether a wild stands for it.


class Place(NamedTuple):
    """A pile as it looks."""

    name: str  # As its owner's moves give it.
    role: Role
    owner: int | None
    cards: tuple[Card | None, ...]  # None lies face down.
    spread: int | None  # How many of the top cards show; None for all.
    suit: str | None
    rank: int | None  # The one rank that may fill it.
    capacity: int | None
    note: str
    words: tuple[Word, ...]


class Side(NamedTuple):
    """The piles of one player, or those that nobody owns."""

    player: int | None
    heading: str
    places: tuple[Place, ...]

    def having(self, *roles: str) -> list[Place]:
        """The piles of these roles, role by role."""
        return [place for role in roles for place in self.places if place.role == role]


def sides(state: State) -> list[Side]:
    """The table from top to bottom: shared piles lie between the two players."""
    layout, piles = state._referee.layout, state.piles
    places = [_place(state, spot, piles[spot.name]) for spot in layout.spots]
    found = []
    for player in (1, None, 2):
        if own := tuple(place for place in places if place.owner == player):
            shared = "Shared" if layout.players > 1 else ""
            found.append(Side(player, _standing(state, player) if player else shared, own))
    return found


def facts(state: State) -> list[str]:
    """What the cards themselves do not show."""
    layout, found = state._referee.layout, []
    if state.base:
        found.append(f"base rank {rank_name(state.base)}")
    elif layout.has_base:
        found.append("base rank not set")
    groups = {spot.settles: spot for spot in reversed(layout.spots) if spot.settles is not None}
    for _, spot in sorted(groups.items()):
        direction = state.piles[spot.name].direction
        group = spot.rules.name or spot.role
        owner = f"player {spot.owner}'s " if spot.owner else ""
        found.append(f"{owner}{group} building {direction or 'up or down (not settled)'}")
    if result := verdict(state):
        found.append(result)
    return found


def verdict(state: State) -> str:
    """How the game ended, or nothing while it goes on."""
    if not (outcome := state.outcome):
        return ""
    if len(outcome.scores) == 1:
        return "won"
    score = f"{max(outcome.scores)} to {min(outcome.scores)}"
    return f"player {outcome.winner} wins, {score}" if outcome.winner else f"drawn, {score}"


def rank_sign(rank: int) -> str:
    """A rank as the corner of a card shows it."""
    return str(rank) if 1 < rank <= 10 else rank_name(rank)[0]


def _standing(state: State, player: int) -> str:
    parts = [f"Player {player}: score {state.score(player)}"]
    if player in state.passed:
        parts.append("passed")
    if state.turn == player and not state.outcome:
        parts.append("to move")
    return ", ".join(parts)


def _place(state: State, spot: Spot, pile: Pile) -> Place:
    wilds = iter([card.is_wild for card in pile.cards])
    return Place(
        spot.local,
        pile.role,
        pile.owner,
        tuple(card if up else None for card, up in zip(pile.cards, pile.face_up, strict=True)),
        _spread(state, spot),
        pile.suit,
        _first_rank(state, spot),
        pile.capacity,
        _note(state, spot),
        tuple(tuple((letter, next(wilds)) for letter in word) for word in pile.words),
    )


def _spread(state: State, spot: Spot) -> int | None:
    if spot.rules.pick_up is not TOP_CARD or spot.speller:
        return None
    if spot.role == WASTE:
        dealing = state._referee.layout.dealing
        return min(dealing.draw, 3) if dealing else 1
    single = spot.role == CELLS and spot.capacity == 1
    return 1 if single or spot.role in (FOUNDATIONS, STOCK, WILDS) else None


def _first_rank(state: State, spot: Spot) -> int | None:
    fill = spot.rules.fill
    if isinstance(fill, Only) and len(fill.ranks) == 1:
        return state._referee.layout.codec.rank(fill.ranks[0], state.base or 0) or None
    return None


def _note(state: State, spot: Spot) -> str:
    layout, position = state._referee.layout, state._position
    seats = [seat for seat in layout.seats if spot.owner in (0, seat.player)]
    notes = []
    if all(spot.index in s.gates and not s.gates[spot.index].is_open(position) for s in seats):
        notes.append("locked")
    if spot.role == STOCK and state._notes.redeals:
        left = state._notes.redeals[seats[0].number]
        notes.append(f"{counted(left, 'redeal')} left" if left else "no redeal left")
    lockers = [s for s in seats if s.lock and spot.index in s.feeds[s.lock.index]]
    if lockers and finished_word(layout, spot, position[spot.index]):
        able = [seat for seat in lockers if may_claim(seat, spot.index, state._notes)]
        notes.append(f"p{able[0].player}'s word" if 0 < len(able) < len(seats) else "a word")
    return ", ".join(notes)
