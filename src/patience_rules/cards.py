"""Cards and decks, French and letter alike."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from typing import Final, Literal, NoReturn

import attrs

from patience_rules.decoding import plain
from patience_rules.errors import DefinitionError, NotationError, quote, whole_number
from patience_rules.keywords import term


class RankConstant(int):
    """A rank that has a name. As plain numbers, ``KING | QUEEN`` would quietly be ``KING``."""

    __slots__ = ()

    def __or__(self, other: object) -> NoReturn:
        raise DefinitionError(
            "| and & join rules, not ranks: list the ranks, as in only(KING, QUEEN), or make a "
            "rule of each, as in only(KING) | only(QUEEN)"
        )

    __ror__ = __and__ = __rand__ = __or__


ACE: Final[int] = RankConstant(1)
JACK: Final[int] = RankConstant(11)
QUEEN: Final[int] = RankConstant(12)
KING: Final[int] = RankConstant(13)

MOST_PACKS: Final = 32
MOST_CARDS: Final = 52 * MOST_PACKS
MOST_LETTERS: Final = 60
MOST_WILDS: Final = 32

RANKS: Final = "A23456789TJQK"
SUIT_NAMES: Final = {"C": "clubs", "S": "spades", "H": "hearts", "D": "diamonds"}
SUIT_SYMBOLS: Final = {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}
JOKERS: Final = ("XB", "XR")
UNKNOWN_SIGNS: Final = ("??", "XX")
_RANK_NAMES: Final = {ACE: "Ace", JACK: "Jack", QUEEN: "Queen", KING: "King"}
# Keyboards for emoji add a variation selector to each suit symbol.
_SYMBOLS: Final = str.maketrans("♣♠♥♦♧♤♡♢❤", "CSHDCSHDH", "\ufe0e\ufe0f")


def rank_name(rank: int) -> str:
    """A rank as players say it: ``Ace``, ``7``, ``Queen``."""
    return _RANK_NAMES.get(rank, str(rank))


def capital(letter: str) -> str:
    """The capital of a letter, where that is one letter too (``ß`` has none)."""
    return upper if len(upper := letter.upper()) == 1 else letter


def _card_text(text: object) -> str:
    if isinstance(text, str) and len(text) < 20:
        clean = unicodedata.normalize("NFC", plain(text).translate(_SYMBOLS).strip())
        if len(clean) == 1 and (clean == "*" or clean.isalpha()):
            return capital(clean)
        clean = clean.upper().replace("10", "T")
        if clean in UNKNOWN_SIGNS:
            return UNKNOWN_SIGNS[0]
        if clean[:1] in SUIT_NAMES:
            clean = clean[::-1]
        if clean in JOKERS or (len(clean) == 2 and clean[0] in RANKS and clean[1] in SUIT_NAMES):
            return clean
    raise NotationError(
        f"cannot read the card {quote(text)}: write a rank and a suit (7C, TH, 10♥), "
        "XB or XR for a joker, one letter, or * for a wild"
    )


@attrs.frozen(repr=False)
class Card:
    """A French card, a joker, a letter or a wild. Twins from different packs are equal.

    Args:
        text: A rank and a suit in either order, ``XB`` or ``XR`` for the black or red joker, one
            letter, or ``*``, in any case.
            ``??`` is :ref:`a card that nobody has seen <unknown-cards>`.

    Attributes:
        text: The card in standard notation.

    Raises:
        NotationError: If the text is no card.

    Example:
        >>> card = Card("10♥")
        >>> card, card.rank, card.suit, card.colour, card.name
        (Card('TH'), 10, 'H', 'red', '10 of hearts')
    """

    text: str = attrs.field(converter=_card_text)

    @property
    def rank(self) -> int:
        """From 1 for an Ace to 13 for a King; 0 for a joker, a letter or a wild."""
        return RANKS.find(self.text[0]) + 1 if len(self.text) == 2 else 0

    @property
    def suit(self) -> str | None:
        """``C``, ``S``, ``H`` or ``D``; ``None`` for a joker, a letter or a wild."""
        return None if self.text[0] in "X?" else self.text[1:] or None

    @property
    def colour(self) -> Literal["red", "black"] | None:
        """``red`` or ``black``; ``None`` for a letter or a wild."""
        if len(self.text) == 1 or self.text in UNKNOWN_SIGNS:
            return None
        return "red" if self.text[1] in "HDR" else "black"

    @property
    def letter(self) -> str | None:
        """The capital letter; ``None`` for any other card."""
        return None if len(self.text) == 2 or self.is_wild else self.text

    @property
    def is_joker(self) -> bool:
        """Whether the card is a joker, which has a colour but no rank or suit."""
        return self.text in JOKERS

    @property
    def is_wild(self) -> bool:
        """Whether the card stands for any letter."""
        return self.text == "*"

    @property
    def name(self) -> str:
        """The card in words, such as ``Queen of spades``."""
        if self.suit:
            return f"{rank_name(self.rank)} of {SUIT_NAMES[self.suit]}"
        if self.is_joker:
            return f"{self.colour} joker"
        if self.text in UNKNOWN_SIGNS:
            return "unknown card"
        return "wild" if self.is_wild else f"letter {self.text}"

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Card({self.text!r})"


def _pack(cards: Iterable[Card | str]) -> tuple[Card, ...]:
    if not isinstance(cards, Iterable):
        raise DefinitionError(f"pack: give the cards of one pack, not {quote(cards)}")
    pack: list[Card] = []
    for card in cards.split() if isinstance(cards, str) else cards:
        pack.append(card if isinstance(card, Card) else Card(card))
        if len(pack) > MOST_CARDS:
            raise DefinitionError(f"pack: a deck may have at most {MOST_CARDS} cards")
    return tuple(pack)


@attrs.frozen(init=False, repr=False)
class Deck:
    """The cards of a game. :func:`french_deck` and :func:`letter_deck` make the usual ones.

    Attributes:
        pack: The cards of one pack, in the order that a shuffle starts from.
        packs: How many such packs are shuffled together.
        wilds: How many wild cards a letter deck has besides. They are never shuffled in.

    Raises:
        DefinitionError: If the deck is empty, too large, or mixes French cards and letters.

    Example:
        >>> len(Deck("AS 2S 3S AH 2H 3H", packs=2))
        12
    """

    pack: tuple[Card, ...] = attrs.field(converter=_pack)
    packs: int
    wilds: int

    @term
    def __init__(self, pack: Iterable[Card | str], packs: int = 1, wilds: int = 0) -> None:
        self.__attrs_init__(pack, packs, wilds)

    def __attrs_post_init__(self) -> None:
        whole_number("packs", self.packs, 1, MOST_PACKS)
        whole_number("wilds", self.wilds, 0, MOST_WILDS)
        kinds = set(self.pack)
        if not 0 < len(self.pack) * self.packs <= MOST_CARDS:
            raise DefinitionError(f"pack: a deck needs from 1 to {MOST_CARDS} cards")
        if any(card.is_wild for card in kinds):
            raise DefinitionError("pack: wilds are not shuffled in; give their number as wilds=")
        if all(card.is_joker for card in kinds):
            raise DefinitionError("pack: jokers need some French cards to go with them")
        if len({card.letter is None for card in kinds}) > 1:
            raise DefinitionError("pack: use French cards or letters, not both")
        if self.wilds and not self.alphabet:
            raise DefinitionError("wilds: only a letter deck has wilds")
        if len(kinds) > MOST_LETTERS:
            raise DefinitionError(f"pack: an alphabet may have at most {MOST_LETTERS} letters")

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card, in the order before shuffling, with the wilds last."""
        return self.pack * self.packs + (Card("*"),) * self.wilds

    @property
    def alphabet(self) -> str:
        """The different letters of a letter deck; empty for a French one."""
        return "".join(dict.fromkeys(card.letter or "" for card in self.pack))

    def __len__(self) -> int:
        return len(self.pack) * self.packs + self.wilds

    def __repr__(self) -> str:
        packs = f"packs={self.packs}" if self.packs > 1 else ""
        jokers = len(self.pack) - 52
        if 0 <= jokers <= len(JOKERS) and self.pack == french_deck(jokers=jokers).pack:
            given = [packs, f"jokers={jokers}" if jokers else ""]
            return f"french_deck({', '.join(filter(None, given))})"
        parts = [repr(" ".join(map(str, self.pack))), packs, self.wilds and f"wilds={self.wilds}"]
        return f"Deck({', '.join(part for part in parts if part)})"


@term
def french_deck(
    packs: int = 1, *, suits: str = "CSHD", ranks: Iterable[int] = range(1, 14), jokers: int = 0
) -> Deck:
    """A deck of ordinary playing cards.

    Args:
        packs: How many packs.
        suits: The suits of one pack, in order. Repeat one to have it twice.
        ranks: The ranks of each suit. In a short pack, ranks that are left out are stepped
            over, so with ``[ACE, 7, 8, ...]`` a 7 follows an Ace.
        jokers: How many jokers each pack has, up to two: a black one, then a red one. They fit
            only where any card does, unless a rule is :func:`jokers_wild`.

    Raises:
        DefinitionError: If a suit or rank is unknown, or there are too many packs.

    Example:
        >>> len(french_deck(packs=2, suits="CCHH"))
        104
    """
    letters = suit_letters("suits", suits)
    if not isinstance(ranks, Iterable):
        raise DefinitionError("ranks: give a list of ranks, such as range(1, 8)")
    faces = [RANKS[whole_number("ranks", r, ACE, KING) - 1] for r in islice(ranks, MOST_CARDS + 1)]
    extra = JOKERS[: whole_number("jokers", jokers, 0, len(JOKERS))]
    # Deck stops drawing on this at its limit.
    return Deck(chain((face + suit for suit in letters for face in faces), extra), packs)


def suit_letters(field: str, suits: object) -> str:
    """Read a string of suits, as letters or symbols."""
    letters = "".join(suits.translate(_SYMBOLS).upper().split()) if isinstance(suits, str) else ""
    if not letters or set(letters) - set(SUIT_NAMES):
        raise DefinitionError(f"{field}: use the letters C, S, H and D, not {quote(suits)}")
    return letters


@term
def letter_deck(letters: str | Mapping[str, int], *, wilds: int = 0) -> Deck:
    """A deck of letter cards, in any alphabet.

    Args:
        letters: Each letter with its number of cards, as ``"A10 B2 C2"`` or a mapping.
            A shuffle starts from this order.
        wilds: How many wild cards.

    Raises:
        DefinitionError: If the letters cannot be read, or there are too many.

    Example:
        >>> letter_deck("A3 B Ñ2", wilds=1).alphabet
        'ABÑ'
    """
    counts: list[tuple[str, int]] = []
    if isinstance(letters, Mapping):
        counts += letters.items()
    elif isinstance(letters, str):
        for part in unicodedata.normalize("NFC", letters).replace(",", " ").split():
            if not (match := re.fullmatch(r"([^\W\d_])[:=]?([0-9]{0,6})", part)):
                raise DefinitionError(f"letters: cannot read {quote(part)}; write it like A10")
            counts.append((match[1], int(match[2] or 1)))
    else:
        raise DefinitionError(f"letters: write them like 'A10 B2 C2', not {quote(letters)}")
    pack = (c for c, count in counts for _ in range(whole_number("letters", count, 0, MOST_CARDS)))
    deck = Deck(pack, wilds=wilds)
    if not deck.alphabet:
        raise DefinitionError("letters: each must be a single letter")
    return deck
