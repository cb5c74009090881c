"""What a player sees of a position. Face-down cards are dropped here, before any drawing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Final, NamedTuple

from patience_rules.cards import Card, rank_name
from patience_rules.engine.pile import Pile
from patience_rules.engine.rules.words import lockable
from patience_rules.engine.snapshot import (
    engine_of,
    position_of,
    rules_of,
    structure_of,
    variables_of,
)
from patience_rules.model.codec import FACE_DOWN, codes
from patience_rules.model.conditions import NO_LIMIT
from patience_rules.model.names import STOCK, Role
from patience_rules.model.ranks import resolve
from patience_rules.model.relations import sole_rank
from patience_rules.render.table.picture import piles_in, read_picture
from patience_rules.render.table.place import Place
from patience_rules.text.message import counted

if TYPE_CHECKING:
    from patience_rules.engine.snapshot import Snapshot
    from patience_rules.engine.specs import PileSpec

_FEWEST_HOURS: Final = 4

Word = tuple[tuple[str, bool], ...]  # Each letter, and whether a wild stands for it.


class Seen(NamedTuple):
    """A pile as it looks."""

    name: str  # As its owner's moves give it.
    role: Role
    given_name: str  # Its group's, if the game gives one.
    owner: int | None
    cards: tuple[Card | None, ...]  # None lies face down.
    place: Place
    is_set_out: bool  # Whether the game says where it lies, by a picture or a shape.
    suit: str | None
    rank: int | None  # The one rank that may fill it.
    own_rank: int | None  # The rank that tells it from its fellows, as an hour of a clock.
    is_covered: bool  # Whether a card of another pile lies on it.
    capacity: int | None
    note: str
    words: tuple[Word, ...]

    @property
    def key(self) -> str:
        """Its name in ``State.piles``."""
        return f"p{self.owner}.{self.name}" if self.owner else self.name

    @property
    def shown(self) -> tuple[Card | None, ...]:
        """The cards that are not squared up beneath others."""
        return self.cards[-(self.place.shows or 0) :]

    @property
    def face_up(self) -> list[bool]:
        """For each card, whether it lies face up."""
        return [card is not None for card in self.cards]


class Side(NamedTuple):
    """The piles of one player, or those that nobody owns."""

    player: int | None
    heading: str
    piles: tuple[Seen, ...]

    def having(self, *roles: str) -> list[Seen]:
        """The piles of these roles, role by role."""
        return [pile for role in roles for pile in self.piles if pile.role == role]


def table_sides(state: Snapshot, places: Mapping[str, Place]) -> list[Side]:
    """The table from top to bottom: shared piles lie between the two players."""
    structure = structure_of(state)
    pictured = {
        s.local for s in piles_in(read_picture(engine_of(state).game.table, structure.sides[0]))
    }
    own_ranks = _own_ranks(state)
    piles = [
        Seen(
            name=spec.local,
            role=pile.role,
            given_name=(spec.rules.name or "").replace("_", " "),
            owner=pile.owner,
            cards=tuple(c if up else None for c, up in zip(pile.cards, pile.face_up, strict=True)),
            place=places[spec.name],
            is_set_out=bool(spec.offset) or spec.local in pictured,
            suit=pile.suit,
            rank=_first_rank(state, spec),
            own_rank=own_ranks.get(spec),
            is_covered=any(position_of(state)[index] for index in spec.covered_by),
            capacity=pile.capacity,
            note=_note(state, spec),
            words=_words(pile),
        )
        for spec, pile in zip(structure.specs, state.piles.values(), strict=True)
    ]
    found = []
    for player in (1, None, 2):
        if own := tuple(pile for pile in piles if pile.owner == player):
            shared = "Shared" if structure.players > 1 else ""
            found.append(Side(player, _standing(state, player) if player else shared, own))
    return found


def facts(state: Snapshot) -> list[str]:
    """What the cards themselves do not show."""
    structure, found = structure_of(state), []
    if state.base:
        found.append(f"base rank {rank_name(state.base)}")
    elif structure.has_base:
        found.append("base rank not set")
    groups = {spec.settles: spec for spec in reversed(structure.specs) if spec.settles is not None}
    for _, spec in sorted(groups.items()):
        direction = state.piles[spec.name].direction
        group = spec.rules.name or spec.role
        owner = f"player {spec.owner}'s " if spec.owner else ""
        found.append(f"{owner}{group} building {direction or 'up or down (not settled)'}")
    found += [f"{name} {value}" for name, value in state.tallies.items()]
    if result := verdict(state):
        found.append(result)
    return found


def legend(piles: Iterable[Seen]) -> list[str]:
    """Which of the piles each given name stands for: ``wings: t1 to t4``."""
    groups: dict[str, dict[str, None]] = {}
    for pile in piles:
        if pile.given_name:
            groups.setdefault(pile.given_name, {})[pile.name] = None
    return [f"{name}: {first_to_last(keys)}" for name, keys in groups.items()]


def first_to_last(keys: Iterable[str]) -> str:
    """Piles in a row: ``t1 to t4``, or ``t1`` alone."""
    first, *rest = keys
    return f"{first} to {rest[-1]}" if rest else first


def verdict(state: Snapshot) -> str:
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


def _standing(state: Snapshot, player: int) -> str:
    parts = [f"Player {player}: score {state.score(player)}"]
    if player in state.passed:
        parts.append("passed")
    if state.turn == player and not state.outcome:
        parts.append("to move")
    return ", ".join(parts)


def _words(pile: Pile) -> tuple[Word, ...]:
    wilds = iter([card.is_wild for card in pile.cards])
    return tuple(tuple((letter, next(wilds)) for letter in word) for word in pile.words)


def _first_rank(state: Snapshot, spec: PileSpec) -> int | None:
    rank = sole_rank(spec.into)
    return (rank and resolve(rank, structure_of(state).codec, state.base or 0)) or None


def _own_ranks(state: Snapshot) -> dict[PileSpec, int]:
    """The ranks of several piles of one role, where each belongs to a different one.

    A foundation belongs to the rank that it ends on, and any other pile to the one that it takes.
    """
    roles: dict[tuple[str, int], dict[PileSpec, int]] = {}
    moves = structure_of(state).ruleset.extra_moves
    sent = {target: sole_rank(move.rule) for move in moves for _, target in move.routes}
    for spec in structure_of(state).specs:
        rank = _last_rank(state, spec) if spec.home else _first_rank(state, spec)
        if isinstance(hour := sent.get(spec.local), int):
            rank = hour
        roles.setdefault((spec.role, spec.owner), {})[spec] = rank or 0
    return {
        spec: rank
        for ranks in roles.values()
        if len({*ranks.values()}) == len(ranks) >= _FEWEST_HOURS
        for spec, rank in ranks.items()
        if rank
    }


def _last_rank(state: Snapshot, spec: PileSpec) -> int | None:
    """The rank that will complete a pile, if its top card settles that."""
    pile, cards = spec.plain(position_of(state)), structure_of(state).codec.cards
    if not pile or pile[-1] >= FACE_DOWN or spec.capacity == NO_LIMIT:
        return None
    code, takes = pile[-1], rules_of(state).masks.on[spec.index]
    for _ in range(spec.capacity - len(pile)):
        following = codes(takes[code], len(cards))
        if len({cards[each].rank for each in following}) != 1:
            return None
        code = following[0]
    return cards[code].rank


def _note(state: Snapshot, spec: PileSpec) -> str:
    structure, position = structure_of(state), position_of(state)
    sides = [side for side in structure.sides if spec.owner in (0, side.player)]
    remarks = []
    # The table itself shows what is covered, and a card at home is not expected to leave.
    if not (spec.covered_by or spec.home) and all(
        spec.index in s.gates and not s.gates[spec.index].is_open(position, variables_of(state))
        for s in sides
    ):
        remarks.append("locked")
    if spec.role == STOCK and variables_of(state).redeals:
        left = variables_of(state).redeals[sides[0].number]
        remarks.append(f"{counted(left, 'redeal')} left" if left else "no redeal left")
    able = [s for s in sides if spec.index in lockable(s, position, variables_of(state))]
    if able:
        remarks.append(f"p{able[0].player}'s word" if len(able) < len(sides) else "a word")
    return ", ".join(remarks)
