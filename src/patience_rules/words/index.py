"""Match patterns with wilds against a word list.

A set of words is one big integer with a bit for each word, the most preferred word highest.
There is such a set for each letter at each position, so a match costs one AND a letter however
many wilds there are, and the preferred word is found by ``bit_length``.
"""

from __future__ import annotations

import re
from functools import lru_cache

from patience_rules.errors import WordListError, quote
from patience_rules.words.folding import fold

__all__ = ["WordIndex", "fold"]

MOST_LETTERS = 60
_CACHED_ANSWERS = 8192
_CACHED_SET_BYTES = 3_000_000


class WordIndex:
    """The words that an alphabet can spell, ready for matching.

    A pattern is a string of capitals with ``*`` for any one letter. Every query ignores words of
    fewer than ``shortest`` letters.

    Args:
        text: Distinct lower-case words, one to a line, the most preferred first.
        alphabet: The deck's letters, as capitals.
    """

    def __init__(self, text: str, alphabet: str) -> None:
        self._codes = {letter: code for code, letter in enumerate(dict.fromkeys(alphabet), 1)}
        if not 0 < len(self._codes) <= MOST_LETTERS:
            raise WordListError(
                f"a deck needs 1 to {MOST_LETTERS} different letters, not {len(self._codes)}"
            )
        self._table, self._width = _pad(_spell(text, alphabet))
        self._rows = rows = len(self._table) // self._width

        coded = self._table.translate({ord(k): v for k, v in {" ": 0, **self._codes}.items()})
        depth = len(self._codes).bit_length()
        self._planes = _bit_planes(coded.encode("ascii"), self._width, depth)
        self._longer_than = [_union(planes) for planes in self._planes]
        self._letter_sets: dict[tuple[int, str], int] = {}

        # Caches belong to the instance, so that they go when it does.
        self._match = lru_cache(max(64, min(4096, _CACHED_SET_BYTES * 8 // rows)))(self._narrow)
        remember = lru_cache(_CACHED_ANSWERS)
        self.starts = lru_cache(2 * _CACHED_ANSWERS)(self._starts)
        self.count = remember(self._count)
        self.next_letters = remember(self._next_letters)
        self.missing = remember(self._missing)

    def first(self, pattern: str, shortest: int) -> str | None:
        """The most preferred word that starts with the pattern."""
        return self._best(self._starting(pattern, shortest))

    def whole(self, pattern: str, shortest: int) -> str | None:
        """The most preferred word that is exactly the pattern."""
        if len(pattern) < shortest:
            return None
        found = self._starting(pattern, shortest)
        return self._best(found ^ (found & self._at_least(len(pattern) + 1)))

    def completions(self, pattern: str, shortest: int) -> list[str]:
        """Every word that starts with the pattern, the most preferred first."""
        bits = f"{self._starting(pattern, shortest):0{self._rows}b}"
        return [self._word(bit.start()) for bit in re.finditer("1", bits)]

    def _starts(self, pattern: str, shortest: int) -> bool:
        """Whether any word starts with the pattern."""
        return bool(self._starting(pattern, shortest))

    def _count(self, pattern: str, shortest: int) -> int:
        """How many words start with the pattern."""
        return self._starting(pattern, shortest).bit_count()

    def _next_letters(self, pattern: str, shortest: int) -> str:
        """The letters that may follow the pattern, in the alphabet's order."""
        at = len(pattern)
        found = self._starting(pattern, max(shortest, at + 1))
        if not found:
            return ""
        return "".join([letter for letter in self._codes if found & self._having(at, letter)])

    def _missing(self, pattern: str, shortest: int) -> int | None:
        """The fewest further letters that make the pattern a word, or None if none do."""
        found = self._starting(pattern, shortest)
        if not found:
            return None
        length = max(len(pattern), shortest)
        while found & self._at_least(length + 1) == found:
            length += 1
        return length - len(pattern)

    def _starting(self, pattern: str, shortest: int) -> int:
        if len(pattern) > self._width:
            return 0
        if not pattern:
            return self._at_least(shortest)
        # Only the stem's set is kept: a column is tried with many last letters, and most fail.
        found = self._narrow(pattern)
        return found & self._at_least(shortest) if shortest > len(pattern) else found

    def _narrow(self, pattern: str) -> int:
        at = len(pattern) - 1
        if not at:
            return self._having(0, pattern)
        stem = self._match(pattern[:at])
        return stem and stem & self._having(at, pattern[at])

    def _having(self, at: int, letter: str) -> int:
        """The words with this letter at this position."""
        if letter == "*":
            return self._longer_than[at]
        found = self._letter_sets.get((at, letter))
        if found is None:
            if letter not in self._codes:
                return 0
            code, found = self._codes[letter], self._longer_than[at]
            for bit, plane in enumerate(self._planes[at]):
                found = found & plane if code >> bit & 1 else found ^ (found & plane)
            self._letter_sets[at, letter] = found
        return found

    def _at_least(self, length: int) -> int:
        return self._longer_than[max(length - 1, 0)] if length <= self._width else 0

    def _best(self, found: int) -> str | None:
        return self._word(self._rows - found.bit_length()) if found else None

    def _word(self, row: int) -> str:
        return self._table[row * self._width : (row + 1) * self._width].rstrip(" ")


def _spell(text: str, alphabet: str) -> str:
    """Fold the words to the alphabet, and drop those that need another letter."""
    folded = fold(text, alphabet)
    foreign = set(folded.translate(dict.fromkeys(map(ord, alphabet + "\n"))))
    if text.isascii() and not foreign:
        return folded
    # Words that differed only in their accents are now twins.
    words = dict.fromkeys(word for word in folded.split("\n") if word and foreign.isdisjoint(word))
    if not words:
        example = text.partition("\n")[0]
        lacking = "".join(sorted(foreign.intersection(fold(example, alphabet))))
        raise WordListError(
            f"the deck's letters ({alphabet}) spell no word in the list: {quote(example)}, for "
            f"one, needs {quote(lacking)}; use a deck and a word list of the same language"
        )
    return "\n".join(words)


def _pad(text: str) -> tuple[str, int]:
    """Lay the words out in rows of one width, with blank rows up to a multiple of eight.

    One string is far smaller than a list of words, and ``expandtabs`` pads it in one call.
    """
    rows = text.count("\n") + 1
    blank = -rows % 8
    tabbed = text.replace("\n", "\t") + "\t" * (1 + blank)
    width = 24
    while len(table := tabbed.expandtabs(width)) > (rows + blank) * width:
        width += 16
    return table, width


def _bit_planes(table: bytes, width: int, depth: int) -> list[list[int]]:
    """For each position and each bit of a letter's code, the set of words that have that bit."""
    ones = int.from_bytes(b"\1" * (len(table) // width // 8))
    positions = []
    for at in range(width):
        # Every eighth word makes a lane, a byte to a word; eight lanes interleave into bits.
        lanes = [int.from_bytes(table[at + lane * width :: 8 * width]) for lane in range(8)]
        positions.append(
            [
                _union([(lane >> bit & ones) << 7 - place for place, lane in enumerate(lanes)])
                for bit in range(depth)
            ]
        )
    return positions


def _union(sets: list[int]) -> int:
    union = 0
    for members in sets:
        union |= members
    return union
