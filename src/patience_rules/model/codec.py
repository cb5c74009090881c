"""Cards as bytes, and rules as bit masks over them.

A pile is ``bytes``, bottom to top. A card's code is its place among the deck's different
cards, plus ``FACE_DOWN`` if it lies face down. A set of cards is an integer, or *mask*, with the
bit ``1 << code`` for each.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, Final, Literal, TypeAlias

from patience_rules.cards import Card, Deck
from patience_rules.errors import DefinitionError, LayoutError, NotationError
from patience_rules.memo import Memo

Position: TypeAlias = tuple[bytes, ...]
PilesAt: TypeAlias = Callable[[Sequence[bytes]], Sequence[bytes]]

FACE_DOWN: Final = 128
FACE: Final = 127
MOST_KINDS: Final = 63  # A code takes six bits, which leaves two in its byte for marks.
EVERY_CARD: Final = -1

TURN_UP: Final = bytes(code & FACE for code in range(256))
TURN_DOWN: Final = bytes(code | FACE_DOWN for code in range(256))

_FACES: Final = bytes(range(FACE_DOWN))

UPWARDS: Final = 1
DOWNWARDS: Final = -1
UNSETTLED: Final = 0
DIRECTION_NAMES: Final[dict[int, Literal["up", "down"]]] = {UPWARDS: "up", DOWNWARDS: "down"}

# Named for what it tells: ``FACE_DOWN`` is the one bit that ASCII lacks.
all_face_up: Final = bytes.isascii


def face_up(pile: bytes) -> bytes:
    """The face-up cards on top of a pile."""
    if all_face_up(pile):
        return pile
    return pile[len(pile.rstrip(_FACES)) :]


def face_down_count(cards: bytes) -> int:
    """How many of some cards lie face down."""
    return len(cards.translate(None, _FACES))


def piles_at(indices: Sequence[int]) -> PilesAt:
    """A function that takes some piles from a position: by a slice, if they lie together."""
    together = range(indices[0], indices[-1] + 1) if indices else range(0)
    if list(together) == list(indices):
        return itemgetter(slice(together.start, together.stop))
    return itemgetter(*indices)


def codes(mask: int, size: int) -> list[int]:
    """The cards in a mask, of a deck with so many different cards."""
    return [code for code in range(size) if mask >> code & 1]


def mask_with(cards: Iterable[int]) -> int:
    """The mask of some cards, whichever way up they lie."""
    return sum({1 << (code & FACE) for code in cards})


class Codec:
    """The codes of one deck.

    Attributes:
        shuffled: The cards that a deal shuffles.
        pack: Those of them that stay in the game.
    """

    def __init__(self, deck: Deck, thrown_out: frozenset[int]) -> None:
        self.cards = tuple(dict.fromkeys(deck.cards))
        if len(self.cards) > MOST_KINDS:
            raise DefinitionError(f"deck: it may have at most {MOST_KINDS} different cards")
        self.codes = {card: code for code, card in enumerate(self.cards)}
        self.shuffled = [self.codes[card] for card in deck.pack] * deck.packs
        out = {code for card, code in self.codes.items() if card.rank in thrown_out}
        self.pack = [code for code in self.shuffled if code not in out]
        self.wild = bytes([len(self.cards) - 1]) if deck.wilds else b""
        self.wild_either_way = self.wild + self.wild.translate(TURN_DOWN)
        self.ranks = sorted({card.rank for card in self.cards if not card.is_joker})
        self.of_rank: dict[int, set[int]] = {rank: set() for rank in self.ranks}
        for code, card in enumerate(self.cards):
            self.of_rank.setdefault(card.rank, set()).add(code)
        self.of_suit = {
            suit: self.mask(card for card in self.cards if card.suit == suit)
            for suit in {card.suit for card in self.cards}
        }
        self.of_colour = {
            colour: self.mask(card for card in self.cards if card.colour == colour)
            for colour in {card.colour for card in self.cards}
        }
        self.every = self.mask(self.cards)
        self._rank_masks = {r: sum(1 << code for code in of) for r, of in self.of_rank.items()}
        self.decode: Memo[bytes, tuple[Card, ...]] = Memo(self._decode)
        self._shown: list[Card | None] = [*self.cards, *[None] * (256 - len(self.cards))]
        self.tables: dict[object, tuple[int, ...]] = {}  # Kept for table_of().
        self.simplified: dict[object, Any] = {}  # Kept for simplest().

    def of_ranks(self, ranks: Iterable[int]) -> int:
        """The mask of the cards of some different ranks."""
        return sum(self._rank_masks.get(rank, 0) for rank in ranks)

    def _decode(self, pile: bytes) -> tuple[Card, ...]:
        return tuple([self.cards[code & FACE] for code in pile])

    def shown(self, pile: bytes) -> tuple[Card | None, ...]:
        """A pile as a player sees it, with ``None`` for each face-down card."""
        return tuple(map(self._shown.__getitem__, pile))

    def pattern(self, pile: bytes) -> str:
        """Letter cards as one string."""
        return "".join([card.text for card in self.decode[pile]])

    def mask(self, cards: Iterable[Card]) -> int:
        """One bit for each of these different cards."""
        return sum(1 << self.codes[card] for card in cards)

    def read(self, pile: str, text: str) -> int:
        """The code of a card that a layout gives for a pile."""
        try:
            card = Card(text)
        except NotationError as error:
            raise NotationError(f"{pile}: {error}") from None
        if card not in self.codes:
            raise LayoutError(f"{pile}: {card} is not a card of this game's deck")
        return self.codes[card]


@lru_cache(maxsize=32)
def codec_for(deck: Deck, thrown_out: frozenset[int]) -> Codec:
    """The codes of a deck less some ranks. Games share them, and so share their tables."""
    return Codec(deck, thrown_out)
