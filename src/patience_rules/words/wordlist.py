"""The words that a game allows."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, final

import attrs

from patience_rules.words import data
from patience_rules.words.index import WordIndex
from patience_rules.words.reading import Capitals, clean, lower, read_lines


@final
@attrs.frozen(init=False, repr=False, eq=False)
class WordList:
    """The words that a game allows, in order of preference.

    Where several words would serve, the library calls the earliest, so put common ones first. A
    ``set`` is taken in alphabetical order. Lists with the same words in the same order are equal.

    Words may be in any alphabet, and are kept in lower case. Blank entries, stray spaces and
    repeats are ignored. An entry stays out if it has a hyphen, an apostrophe, a digit or anything
    else that is not a letter, or has over 64 letters. In play, an accent counts only if the deck
    has that letter: a Spanish deck tells Ñ from N, but spells É with an E. ``word in words``
    ignores case, but not accents.

    Args:
        words: The words, at most 5,000,000.
        capitals: What to do with an entry that has a capital letter. ``"skip"`` leaves it out, as
            a proper noun or an acronym. ``"keep"`` takes it like any other, as German nouns need.
            ``"auto"`` skips if at least half of the words are wholly in lower case, as in a system
            dictionary; so a list in capitals, in Title Case or in a jumble of cases loads whole.

    Raises:
        WordListError: If there is no usable word, or an entry is not a string.

    Example:
        >>> list(WordList(["thank", "Paris", "jeers", "NATO", "well-read", "café"]))
        ['thank', 'jeers', 'café']
        >>> list(WordList(["THANK", "JEERS"]))
        ['thank', 'jeers']
    """

    _digest: str
    _own_text: str | None  # One word to a line; None stands for the bundled list.

    def __init__(self, words: Iterable[str], *, capitals: Capitals = "auto") -> None:
        text = "\n".join(clean(words, capitals))
        object.__setattr__(self, "_digest", _sha256(text))
        object.__setattr__(self, "_own_text", text)

    @classmethod
    def from_file(
        cls,
        path: str | os.PathLike[str],
        *,
        encoding: str | None = None,
        capitals: Capitals = "auto",
    ) -> WordList:
        """Read a text file with one word on each line.

        Any line ends will do. Lines that start with ``#`` are ignored.

        Args:
            path: The file, of at most 100 MB and 5,000,000 lines.
            encoding: Needed only if the file is in neither UTF-8 nor UTF-16, which are recognised
                with or without a byte-order mark.
            capitals: As for :class:`WordList`.

        Raises:
            WordListError: If the file cannot be read or decoded, has more than a word on most
                lines, or has no usable word.
        """
        return cls(read_lines(path, encoding), capitals=capitals)

    @classmethod
    def bundled(cls) -> WordList:
        """The library's own English words, of three letters or more, with common ones first.

        This is a modified version of Kevin Atkinson's SCOWL, up to its size 60, in American,
        British and Canadian spelling and without accents. Slurs with no other use are left out.
        Other offensive words come last, so they are called only when nothing else will serve. Both
        sets are model-labelled. The list is read on first use, and later releases only add to it.

        Example:
            >>> "Fulsome" in WordList.bundled()
            True
        """
        return _restore(data.DIGEST, None)

    def __len__(self) -> int:
        return _size(self)

    def __bool__(self) -> bool:
        return True  # Never empty, and asking must not load the bundled list.

    def __iter__(self) -> Iterator[str]:
        return iter(self._text().split("\n"))

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str):
            return False
        members, word = _members(self), word.strip()
        return lower(word) in members or lower(word, dotless=True) in members

    def __eq__(self, other: object) -> bool:
        return self._digest == other._digest if isinstance(other, WordList) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._digest)

    def __repr__(self) -> str:
        if self._digest == data.DIGEST:
            return "WordList.bundled()"
        if len(self._text()) <= 40:
            return f"WordList({list(self)})"
        size = len(self)
        return f"<WordList of {size:,} word{'s' * (size > 1)}, {self._digest[:12]}>"

    def __reduce__(self) -> tuple[Any, ...]:
        if self._own_text is None:
            return WordList.bundled, ()
        return _restore, (self._digest, self._own_text)

    def _text(self) -> str:
        return self._own_text or _bundled_text()

    def _index(self, alphabet: str) -> WordIndex:
        """The words as spelt by a deck with these capitals."""
        return _index(self, alphabet)


def _restore(digest: str, text: str | None) -> WordList:
    words = object.__new__(WordList)
    object.__setattr__(words, "_digest", digest)
    object.__setattr__(words, "_own_text", text)
    return words


def _sha256(text: str) -> str:
    import hashlib  # Card games do not pay for the import.

    return hashlib.sha256(text.encode()).hexdigest()


@cache
def _bundled_text() -> str:
    import pkgutil  # Reads from a zip too, and imports far faster than importlib.resources.

    content = pkgutil.get_data(data.__name__, "english.txt")
    if content is None:
        raise FileNotFoundError("this copy of patience_rules lacks words/data/english.txt")
    # Git may have checked the file out with Windows line ends.
    return content.decode("ascii").replace("\r", "").strip()


@lru_cache(maxsize=8)
def _size(words: WordList) -> int:
    return words._text().count("\n") + 1


@lru_cache(maxsize=4)
def _members(words: WordList) -> frozenset[str]:
    return frozenset(words)


@lru_cache(maxsize=8)
def _index(words: WordList, alphabet: str) -> WordIndex:
    return WordIndex(words._text(), alphabet)
