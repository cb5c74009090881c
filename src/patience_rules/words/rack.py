"""Which words a handful of letters can make."""

from __future__ import annotations

from collections.abc import Mapping

from patience_rules.words.index import WordIndex


class Rack:
    """Sets of words, as the index's bit sets, by the letters that they use up.

    Attributes:
        shares: Each letter's share of all the letters in words; never quite nothing.
    """

    def __init__(self, index: WordIndex, alphabet: str, shortest: int) -> None:
        self._index = index
        self._shortest = shortest
        self._more_than = {letter: self._count_letter(letter) for letter in alphabet}
        uses = {c: 1 + sum(s.bit_count() for s in sets) for c, sets in self._more_than.items()}
        self.shares = {letter: count / sum(uses.values()) for letter, count in uses.items()}

    def _count_letter(self, letter: str) -> list[int]:
        """For each number from 0, the words that have more of this letter."""
        words = self.starting("")
        sets: list[int] = []
        for place in range(self._index.width):
            carried = self._index.having(place, letter) & words
            for count, known in enumerate(sets):
                sets[count], carried = known | carried, known & carried
            sets += [carried] if carried else []
        return sets

    def starting(self, pattern: str) -> int:
        """The words that start so."""
        return self._index.starting(pattern, self._shortest)

    def having(self, letter: str) -> int:
        """The words that have a letter."""
        return next(iter(self._more_than[letter]), 0)

    def made_from(self, words: int, letters: Mapping[str, int], wilds: int) -> list[int]:
        """Some words, sorted by how many wilds they need besides these letters."""
        needing = [words] + [0] * wilds
        for letter, sets in self._more_than.items():
            for short in sets[letters.get(letter, 0) :]:
                carried = 0
                for count, known in enumerate(needing):
                    moved = known & short
                    needing[count], carried = known ^ moved | carried, moved
        return needing

    def sample(self, words: int, most: int) -> list[str]:
        """Up to so many of some words, from all over the list."""
        found: list[str] = []
        gap = words.bit_length() // most if words.bit_count() > most else 0
        while len(found) < most and (word := self._index.best(words)):
            found.append(word)
            words &= (1 << max(0, words.bit_length() - 1 - gap)) - 1
        return found
