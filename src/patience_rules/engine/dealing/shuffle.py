"""Deal numbers, and the shuffles that they stand for. The cards of a number never change."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from struct import unpack
from typing import Final

from patience_rules.cards import Card
from patience_rules.decoding import plain
from patience_rules.errors import NotationError, quote
from patience_rules.model.codec import FACE

LAST_DEAL: Final = 10**20 - 1
LAST_SHORT_DEAL: Final = 32000
LAST_MICROSOFT_DEAL: Final = 2**33 - 1


def random_deal_number() -> int:
    """Pick a deal number, for when you want to know which deal you are playing.

    It comes from the system's randomness and is too large to guess from the cards on view.
    """
    return random.SystemRandom().randint(1, LAST_DEAL)


def without_separators(text: str) -> str:
    """A typed number without its spaces and thousands separators.

    A point or an apostrophe counts as one only between groups of three digits, so 1.5 keeps its.
    """
    text = re.sub(r"[\s_]", "", plain(text))
    if re.fullmatch(r"[A-Za-z]*[1-9][0-9]{0,2}([.'\u2019][0-9]{3})+", text):
        return re.sub(r"[.'\u2019]", "", text)
    return text.replace(",", "")


def read_deal_number(deal: object) -> tuple[int, bool]:
    """The number, and whether Microsoft's generator shuffles it."""
    number, prefixed = 0, False
    if isinstance(deal, str):
        text = without_separators(deal[:100].replace("#", "")).lower()
        if len(deal) <= 100 and (match := re.fullmatch(r"(ms)?([0-9]+)", text)):
            number, prefixed = int(match[2]), bool(match[1])
    elif hasattr(deal, "__index__") and not isinstance(deal, bool):
        number = deal.__index__()
    if not 1 <= number <= (LAST_MICROSOFT_DEAL if prefixed else LAST_DEAL):
        raise NotationError(
            f"{quote(deal)} is not a deal number: give a whole number from 1, of up to 20 "
            f"digits, or a Microsoft deal from 'ms1' to 'ms{LAST_MICROSOFT_DEAL}'"
        )
    return number, prefixed or number <= LAST_SHORT_DEAL


def deal_name(number: int, microsoft: bool) -> int | str:
    """The plainest way to ask for a deal: its number, with ``ms`` only where that matters."""
    return f"ms{number}" if microsoft and number > LAST_SHORT_DEAL else number


def microsoft_order(pack: Sequence[int], cards: Sequence[Card]) -> list[int]:
    """The order that Microsoft's shuffle starts from. Only a 52-card deck has its own."""
    if len(pack) != 52 or not all(card.suit for card in cards):
        return list(pack)
    return sorted(pack, key=lambda code: (cards[code & FACE].rank, cards[code & FACE].suit))


def microsoft_shuffle(cards: list[int], number: int) -> None:
    """Shuffle in place with Microsoft's generator, as FreeCell Pro extends it past 2**31."""
    mask, offset = _microsoft_range(number)
    size = len(cards)
    factors, terms, lanes = _microsoft_steps(size)
    packed = (factors * (number & 0xFFFFFFFF) + terms >> 16 & lanes * mask) + lanes * offset
    choices = size
    for draw in unpack(f"<{size}Q", packed.to_bytes(8 * size, "little")):
        other = draw % choices
        choices -= 1
        cards[choices], cards[other] = cards[other], cards[choices]


def _microsoft_range(number: int) -> tuple[int, int]:
    """The bits of a draw that count, and what is added to them."""
    if number < 2**32:
        return 0x7FFF, (0x8000 if number >= 2**31 else 0)
    return 0xFFFF, 1


@lru_cache(maxsize=16)
def _microsoft_steps(count: int) -> tuple[int, int, int]:
    """Each draw is ``factor * seed + term``. In lanes of 64 bits, one product gives them all."""
    factor, term, factors, terms, lanes = 1, 0, 0, 0, 0
    for lane in range(0, 64 * count, 64):
        factor, term = 214013 * factor & 0xFFFFFFFF, (214013 * term + 2531011) & 0xFFFFFFFF
        factors, terms, lanes = factors | factor << lane, terms | term << lane, lanes | 1 << lane
    return factors, terms, lanes


def twister_shuffle(cards: list[int], seed: int) -> int:
    """Shuffle in place with the Mersenne Twister, and return the seed for a next shuffle."""
    # Python promises the stream of random(), but not that of shuffle() or randint().
    draw = random.Random(seed).random
    for last in range(len(cards) - 1, 0, -1):
        other = int(draw() * (last + 1))
        cards[last], cards[other] = cards[other], cards[last]
    return int(draw() * 2**53)


def later_picks(number: int, microsoft: bool, size: int) -> Callable[[int], int]:
    """A function that picks among so many choices, carrying on from a shuffle of ``size`` cards."""
    state, (mask, offset) = number, _microsoft_range(number)
    draw = random.Random(number).random

    def pick(choices: int) -> int:
        nonlocal state
        if not microsoft:
            return int(draw() * choices)
        state = (214013 * state + 2531011) & 0xFFFFFFFF
        return ((state >> 16 & mask) + offset) % choices

    for choices in range(size, 1, -1):
        pick(choices)
    return pick
