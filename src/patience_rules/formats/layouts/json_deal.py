"""Solvitaire's deals: a JSON object with a list of cards, bottom to top, for each pile."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING, Any, Final

from patience_rules.cards import RANKS, Card
from patience_rules.errors import LayoutError, NotationError, quote, suggest
from patience_rules.formats.layouts.foreign_position import ForeignPosition, piles_in, read_card
from patience_rules.model.names import RESERVE, TABLEAU

if TYPE_CHECKING:
    from patience_rules.engine.snapshot import Snapshot

COLUMNS: Final = "tableau piles"
_TABLES: Final = (COLUMNS, "sequences", "accordion")
_MEMBERS: Final = (*_TABLES, "foundations", "hole", "cells", "reserve", "stock", "waste")
_ALIASES: Final = {"foundation": "foundations"}  # As lonelybot writes it.


def read_json_deal(text: str, opening: Snapshot) -> ForeignPosition:
    """Read a deal or a part-played position."""
    members = _members(text)
    foundations = _foundations(members.get("foundations", []))
    if hole := _cards("hole", members.get("hole", [])):
        foundations.append(hole)
    return ForeignPosition(
        columns=_tableau(members, opening),
        cells=[_texts("cells", cell) for cell in _list("cells", members.get("cells", []))],
        reserves=_reserves(members.get("reserve", []), opening),
        stock=_texts("stock", members.get("stock", [])),
        waste=_texts("waste", members.get("waste", [])),
        foundations=foundations,
    )


def _members(text: str) -> dict[str, Any]:
    try:
        members: dict[str, Any] = json.loads(text, object_pairs_hook=_object, parse_int=str)
    except json.JSONDecodeError as error:
        raise NotationError(f"line {error.lineno}: this is not valid JSON: {error.msg}") from None
    except RecursionError:
        raise NotationError("this JSON is nested too deeply: a deal has three levels") from None
    if len(members.keys() & _TABLES) != 1:
        raise LayoutError(
            f'this JSON is not a deal, which looks like {{"{COLUMNS}": [["4H", "AD"], ...]}}; '
            "open a saved game with History.load()"
        )
    for name in members:
        if name not in _MEMBERS:
            raise LayoutError(f"cannot read {quote(name)} in a deal; {suggest(name, _MEMBERS)}")
    return {name: [] if value is None else value for name, value in members.items()}


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = {}
    for key, value in pairs:
        name = re.sub(r"[\s_-]+", " ", key.strip().lower())
        if (name := _ALIASES.get(name, name)) in members:
            raise NotationError(f"{quote(key)} is given twice")
        members[name] = value
    return members


def _list(where: str, value: object) -> list[Any]:
    if value == "":  # How Solvitaire writes an empty list.
        return []
    if not isinstance(value, list):
        raise NotationError(f"{where}: give a list, not {quote(value)}")
    return value


def _entries(where: str, pile: object) -> list[Any]:
    """A pile is a list of cards, one card, or nothing."""
    if pile in (None, ""):
        return []
    return [pile] if isinstance(pile, str) else _list(where, pile)


def _cards(where: str, pile: object) -> list[Card]:
    return [read_card(where, card) for card in _entries(where, pile)]


def _texts(where: str, pile: object) -> list[str]:
    return [card.text for card in _cards(where, pile)]


def _tableau(members: dict[str, Any], opening: Snapshot) -> list[list[str]]:
    """The piles, from columns, from the rows of a game of gaps, or from Accordion's line."""
    if COLUMNS in members:
        return _columns(members[COLUMNS], opening)
    if "accordion" in members:
        piles = [_texts("accordion", pile) for pile in _list("accordion", members["accordion"])]
        return piles + [[] for _ in piles_in(opening, TABLEAU)[len(piles) :]]
    in_game = {card.text for pile in opening.piles.values() for card in pile.cards}
    rows = [_list("sequences", row) for row in _list("sequences", members["sequences"])]
    places = [_texts("sequences", place) for row in rows for place in row]
    # Solvitaire writes a gap as an Ace, which such a game has thrown out.
    return [[card for card in place if card in in_game or card[0] != "A"] for place in places]


def _columns(value: object, opening: Snapshot) -> list[list[str]]:
    """Where the game hides cards, a suit in lower case is face down, unless every suit is."""
    piles = [_entries(COLUMNS, pile) for pile in _list(COLUMNS, value)]
    columns = [_texts(f"tableau pile {n}", pile) for n, pile in enumerate(piles, 1)]
    lower = [[text.strip()[-1].islower() for text in pile] for pile in piles]
    if all(all(pile.face_up) for pile in piles_in(opening, TABLEAU)) or all(map(all, lower)):
        return columns
    return [
        [f"<{card}>" if hidden else card for card, hidden in zip(column, marks, strict=True)]
        for column, marks in zip(columns, lower, strict=True)
    ]


def _reserves(value: object, opening: Snapshot) -> list[list[str]]:
    """A game's one reserve, as a list of cards or of piles; or else a card or pile for each."""
    piles = piles_in(opening, RESERVE)
    if len(piles) != 1:
        return [_texts("reserve", pile) for pile in _list("reserve", value)]
    entries = _list("reserve", value) if isinstance(value, list) else [value]
    cards = [card for entry in entries for card in _texts("reserve", entry)]
    # Solvitaire cannot mark these cards as face down, so they lie as the game deals them.
    hidden = [f"<{card}>" for card in cards[:-1]] + cards[-1:]
    return [cards if all(piles[0].face_up) else hidden]


def _foundations(value: object) -> list[list[Card]]:
    """A list for each foundation, or one list of the cards in the order that they went home."""
    entries = _list("foundations", value)
    if not all(isinstance(entry, str) for entry in entries):
        return [cards for entry in entries if (cards := _cards("foundations", entry))]
    piles: list[list[Card]] = []
    waiting: dict[str, list[list[Card]]] = {}  # Piles by the card that they take next.
    for card in _cards("foundations", [entry for entry in entries if entry]):
        if waiting.get(card.text):
            pile = waiting[card.text].pop(0)
        else:
            piles.append(pile := [])
        pile.append(card)
        if len(pile) < len(RANKS):
            waiting.setdefault(f"{RANKS[card.rank % len(RANKS)]}{card.suit}", []).append(pile)
    return piles
