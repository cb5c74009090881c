"""Setting up a position from its piles, with every check."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from patience_rules.cards import rank_name
from patience_rules.engine.codec import DOWN, TURN_UP, Position
from patience_rules.engine.ending import finished_word
from patience_rules.engine.layout import Layout, Notes, Spot
from patience_rules.engine.pile_text import read_pile, write_pile
from patience_rules.engine.referee import Engine
from patience_rules.engine.shuffle import LAST_DEAL
from patience_rules.engine.tables import DIRECTION_NAMES
from patience_rules.errors import LayoutError, quote, suggest, whole_number
from patience_rules.rules.piles import FOUNDATIONS, LOCK, STOCK, WILDS


class Extras(TypedDict, total=False):
    """The keywords of ``from_piles``."""

    redeals_left: int | Sequence[int]
    base: int
    direction: str | Sequence[str | None]
    seed: int
    turn: int
    passed: Sequence[int]
    claims: Mapping[str, int]


def read_position(
    engine: Engine, piles: object, extras: Mapping[str, Any]
) -> tuple[Position, Notes]:
    """The piles and notes that a user gives, if they are a position of the game."""
    layout = engine.layout
    position = _read_piles(layout, piles)
    _check_deck(layout, position)
    for spot in layout.spots:
        _check_pile(layout, spot, position[spot.index])
    notes = _read_notes(layout, position, {k: v for k, v in extras.items() if v is not None})
    for spot in layout.spots:
        if spot.ordered:
            notes = _follow_foundation(engine, spot, position[spot.index], notes)
    if layout.deal_sets_base and not notes.base:
        raise LayoutError("no foundation shows the base rank; give it as base")
    return position, notes


def _read_piles(layout: Layout, piles: object) -> Position:
    if not isinstance(piles, Mapping):
        raise LayoutError(f"give a mapping of pile names to cards, not {quote(piles)}")
    found: dict[Spot, bytes] = {}
    for name, cards in piles.items():
        if not (spot := layout.by_name.get(name.strip().lower() if isinstance(name, str) else "")):
            raise LayoutError(
                f"this game has no pile {quote(name)}; {suggest(name, layout.by_name)}"
            )
        if spot in found:
            raise LayoutError(f"{spot.name} is given twice")
        found[spot] = read_pile(layout, spot, cards)
    return tuple(found.get(spot, b"") for spot in layout.spots)


def _check_deck(layout: Layout, position: Position) -> None:
    codec = layout.codec
    held = Counter(b"".join(layout.plain(position, s) for s in layout.spots).translate(TURN_UP))
    deck = Counter([*codec.pack, *codec.wild * layout.deck.wilds])
    faults = []
    for label, wrong in (("missing", deck - held), ("too many", held - deck)):
        names = [f"{codec.cards[c]}" + f" (x{n})" * (n > 1) for c, n in sorted(wrong.items())]
        faults += [f"{label} {' '.join(names)}"] if names else []
    if faults:
        raise LayoutError(
            f"the layout has {held.total()} cards and must hold each of the deck's "
            f"{deck.total()}: {'; '.join(faults)}"
        )


def _check_pile(layout: Layout, spot: Spot, pile: bytes) -> None:
    if len(pile) > spot.capacity:
        raise LayoutError(f"{spot.name} holds at most {spot.capacity}, but has {len(pile)} cards")
    if spot.role == WILDS and pile.strip(layout.codec.wild):
        raise LayoutError(f"{spot.name} holds only wilds, face up")
    if spot.role == FOUNDATIONS and not pile.isascii():
        raise LayoutError(f"{spot.name}: a foundation's cards lie face up; leave out the < >")
    if spot.role not in (STOCK, LOCK) and pile and pile[-1] & DOWN:
        top = write_pile(layout, spot, pile[-1:])
        raise LayoutError(
            f"{spot.name}: the top card {top} must be face up; piles run bottom to top"
        )


def _follow_foundation(engine: Engine, spot: Spot, pile: bytes, notes: Notes) -> Notes:
    """Play a foundation's cards one by one, which checks them and reads base and direction."""
    cards = engine.layout.codec.cards
    for place, card in enumerate(pile):
        tables = engine.referee(notes).tables
        if not tables.takes(spot, pile[:place], card):
            where = f"go on {cards[pile[place - 1]]}" if place else "start this foundation"
            base = f" (the base rank is {rank_name(notes.base)})" if notes.base else ""
            raise LayoutError(f"{spot.name}: {cards[card]} cannot {where}{base}")
        notes = tables.settle(notes, spot, pile[:place], bytes([card]))
    return notes


def used_extras(layout: Layout) -> list[str]:
    """The keywords that mean something in this game."""
    opening, shared = layout.opening, layout.players > 1
    used = {
        "redeals_left": opening.redeals,
        "base": layout.has_base or layout.deal_sets_base,
        "direction": opening.directions,
        "seed": layout.shuffles,
        "turn": opening.turn,
        "passed": shared,
        "claims": shared and any(spot.speller and not spot.owner for spot in layout.spots),
    }
    return [name for name, is_used in used.items() if is_used]


def _several(field: str, value: object, count: int) -> list[Any]:
    values = list(value) if isinstance(value, list | tuple) else [value]
    if len(values) not in (1, count):
        raise LayoutError(f"{field}: give one value" + f", or {count}" * (count > 1))
    return values * count if len(values) == 1 else values


def _read_notes(layout: Layout, position: Position, extras: dict[str, Any]) -> Notes:
    notes, used = layout.opening, used_extras(layout)
    # What a state says of a part that its game lacks may be handed back.
    idle = {"redeals_left": 0 if layout.dealing is None else layout.dealing.redeals, "passed": ()}
    extras = {k: v for k, v in extras.items() if k in used or v != idle.get(k)}
    for name in extras:
        if name not in used:
            hint = suggest(name, used) if used else "leave it out"
            raise LayoutError(f"this game has no {quote(name)}; {hint}")
    if "redeals_left" in extras:
        given = _several("redeals_left", extras["redeals_left"], layout.players)
        left = (whole_number("redeals_left", n, 0, notes.redeals[0], LayoutError) for n in given)
        notes = notes._replace(redeals=tuple(left))
    if "base" in extras:
        notes = notes._replace(base=whole_number("base", extras["base"], 1, 13, LayoutError))
        if notes.base not in layout.codec.ranks:
            raise LayoutError(f"base: the deck has no cards of rank {notes.base}")
    if "direction" in extras:
        given = _several("direction", extras["direction"], len(notes.directions))
        notes = notes._replace(directions=tuple(map(_direction, given)))
    if "seed" in extras:
        seed = whole_number("seed", extras["seed"], 0, LAST_DEAL, LayoutError)
        # Once no shuffle is left, the seed decides nothing.
        notes = notes._replace(seed=seed if not notes.redeals or any(notes.redeals) else 0)
    if "turn" in extras:
        notes = notes._replace(turn=whole_number("turn", extras["turn"], 1, 2, LayoutError))
    if "passed" in extras:
        given = extras["passed"]
        players = given if isinstance(given, list | tuple | set | frozenset) else [given]
        passed = {whole_number("passed", player, 1, 2, LayoutError) for player in players}
        notes = notes._replace(passed=tuple(sorted(passed)))
        if passed == {notes.turn}:
            raise LayoutError(f"turn: player {notes.turn} has passed, so it is the other's turn")
    if "claims" in extras:
        notes = notes._replace(claims=_claims(layout, position, extras["claims"]))
    return notes


def _direction(name: object) -> int:
    for direction, known in DIRECTION_NAMES.items():
        if isinstance(name, str) and name.lower() == known:
            return direction
    if name is None:
        return 0
    raise LayoutError(f"direction: give 'up' or 'down', not {quote(name)}")


def _claims(layout: Layout, position: Position, given: object) -> tuple[tuple[int, int], ...]:
    if not isinstance(given, Mapping):
        raise LayoutError(f"claims: give a mapping such as {{'t3': 1}}, not {quote(given)}")
    claims = {}
    for name, player in given.items():
        spot = layout.by_name.get(str(name).lower())
        if not spot or spot.owner or not spot.speller:
            raise LayoutError(f"claims: {quote(name)} is not a shared column")
        whole_number("claims", player, 1, 2, LayoutError)
        # Any change to a column makes a new claim, so one matters only on a finished word.
        if finished_word(layout, spot, position[spot.index]):
            claims[spot.index] = player
    return tuple(sorted(claims.items()))
