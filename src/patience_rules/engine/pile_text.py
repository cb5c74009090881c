"""Piles as text: ``4H <AD> 8D``, and ``JEERS THANKFUl`` for locked words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import Final

from patience_rules.cards import MOST_CARDS, Card, capital
from patience_rules.engine.codec import DOWN, FACE, LETTER, STARTS_WORD, WAS_WILD
from patience_rules.engine.layout import Layout, Spot
from patience_rules.errors import LayoutError, NotationError, quote
from patience_rules.rules.piles import LOCK, STOCK

_LONGEST: Final = 40 * MOST_CARDS
_TOKEN: Final = r"<[^<>]*>|[^\s,;<>]+|[<>]"


def locked_words(layout: Layout, lock: bytes, *, mark_wilds: bool = False) -> list[str]:
    """The words in a lock pile. A wild's letter is marked in lower case, or else in brackets."""
    words: list[str] = []
    for code in lock:
        letter = layout.codec.cards[code & LETTER].text
        if mark_wilds and code & WAS_WILD:
            lower = letter.lower()
            letter = lower if lower != letter and capital(lower) == letter else f"({letter})"
        if code & STARTS_WORD:
            words.append("")
        words[-1] += letter
    return words


def write_pile(layout: Layout, spot: Spot, pile: bytes) -> str:
    """A pile as text, bottom to top."""
    if spot.role == LOCK:
        return " ".join(locked_words(layout, pile, mark_wilds=True))
    cards = layout.codec.cards
    return " ".join([f"<{cards[c & FACE]}>" if c & DOWN else cards[c].text for c in pile])


def read_pile(layout: Layout, spot: Spot, given: object) -> bytes:
    """A pile from text, or from a list of cards."""
    if isinstance(given, list | tuple) and all(isinstance(card, str | Card) for card in given):
        given = " ".join(map(str, given))
    if not isinstance(given, str):
        raise NotationError(f"{spot.name}: give cards as text like '4H <AD>', not {quote(given)}")
    if len(given) > _LONGEST:
        raise NotationError(f"{spot.name}: a pile may take at most {_LONGEST} characters")
    text = unicodedata.normalize("NFC", given.replace("\ufeff", ""))
    tokens = re.findall(_TOKEN, text)
    if tokens == ["-"]:
        return b""
    if spot.role == LOCK:
        return b"".join(_read_word(layout, spot, token) for token in tokens)
    codes = []
    for token in tokens:
        hidden = token[0] == "<" and token[-1] == ">"
        side = DOWN if hidden or spot.role == STOCK else 0
        faces = _faces(layout, token[1:-1] if hidden else token)
        codes += [_code(layout, spot, face) | side for face in faces]
    return bytes(codes)


def _faces(layout: Layout, token: str) -> Iterable[str]:
    """Letters may be run together, as people write words."""
    if layout.codec.cards[0].suit:
        return token.split() or [token]
    return "".join(token.split()) or [token]


def _code(layout: Layout, spot: Spot, face: str) -> int:
    try:
        card = Card(face)
    except NotationError as error:
        raise NotationError(f"{spot.name}: {error}") from None
    if card not in layout.codec.codes:
        raise LayoutError(f"{spot.name}: {card} is not a card of this game's deck")
    return layout.codec.codes[card]


def _read_word(layout: Layout, spot: Spot, word: str) -> bytes:
    letters = re.findall(r"\(.\)|.", word)
    wilds = [len(letter) > 1 or capital(letter) != letter for letter in letters]
    if sum(wilds) > layout.deck.wilds and all(wilds):
        wilds = [len(letter) > 1 for letter in letters]  # Typed in lower case throughout.
    codes = bytearray(_code(layout, spot, letter.strip("()") or letter) for letter in letters)
    if any(code in layout.codec.wild for code in codes):
        raise NotationError(f"{spot.name}: write a locked wild as its letter in lower case, not *")
    for place, wild in enumerate(wilds):
        if wild and not layout.deck.wilds:
            raise LayoutError(
                f"{spot.name}: lower case in {quote(word)} means a wild; use capitals"
            )
        codes[place] |= WAS_WILD * wild
    codes[0] |= STARTS_WORD
    return bytes(codes)
