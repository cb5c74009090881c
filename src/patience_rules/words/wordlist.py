"""The words that a game allows."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any, final

import attrs

from patience_rules.errors import WordListError, quote
from patience_rules.words.bundled import DIGESTS, ENGLISH, FAMILY_SAFE, bundled_bands, coarse_words
from patience_rules.words.cleaning import Capitals, clean, left_out_notes, lower
from patience_rules.words.reading import read_word_file


@final
@attrs.frozen(init=False, repr=False, eq=False, slots=False)
class WordList:
    """The words that a game allows, in order of preference.

    Where several words would serve, the library calls the earliest, so put common ones first. The
    English words that it knows as coarse are called last, wherever they stand. A ``set`` is taken
    in alphabetical order. Lists with the same words in the same order are equal.

    Words may be in any alphabet, and are kept in lower case. Blank entries and stray spaces are
    ignored. An entry stays out if it is a repeat, has a hyphen, an apostrophe, a digit or anything
    else that is not a letter, or has over 64 letters; :attr:`left_out` and :attr:`notes` say so.
    In play, an accent counts only if the deck has that letter: a Spanish deck tells Ñ from N, but
    spells É with an E. ``word in words`` ignores case, but not accents.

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
    _own_text: str | None  # One word to a line; None stands for a bundled list.
    _left_out: tuple[tuple[str, int], ...]
    _notes: tuple[str, ...]

    def __init__(self, words: Iterable[str], *, capitals: Capitals = "auto") -> None:
        _fill(self, *_fields(*clean(words, capitals)))

    @classmethod
    def from_file(
        cls,
        path: str | os.PathLike[str],
        *,
        encoding: str | None = None,
        capitals: Capitals = "auto",
    ) -> WordList:
        """Read a text file, taking the first word of each line.

        So a count before the word is ignored, and so is whatever follows it: a count, a definition,
        a ``#`` comment or Hunspell's flags. Words with only spaces between them, like ``ice
        cream``, are a phrase and stay out, unless most lines start so. :attr:`notes` says what was
        ignored. Any line ends will do.

        A Hunspell ``.dic`` file is read with the ``.aff`` file beside it, which gives its encoding
        and flags the stems that are no words by themselves. Inflections are not made.

        Args:
            path: The file, of at most 100 MB and 5,000,000 lines.
            encoding: Needed unless the file is in UTF-8, starts with a byte-order mark, or has an
                ``.aff`` file.
            capitals: As for :class:`WordList`.

        Raises:
            WordListError: If the file cannot be read or decoded, has all its words on one
                line, or has no usable word.
        """
        file = read_word_file(path, encoding)
        words, left_out = clean(file.entries, capitals)
        return _restore(*_fields(words, left_out | file.left_out, file.notes))

    @classmethod
    def bundled(cls, *, family_safe: bool = False) -> WordList:
        """The library's own English words, of three letters or more, with common ones first.

        This is a modified version of Kevin Atkinson's SCOWL, up to its size 70, in American,
        British and Canadian spelling with common variants, and without accents. Slurs with no other
        use are left out. Other offensive words come last, so they are called only when nothing else
        will serve. Both sets are model-labelled. The list is read on first use, and later releases
        only add to it.

        Args:
            family_safe: Leave out the offensive words too, so that nobody may play them.

        Example:
            >>> "Fulsome" in WordList.bundled()
            True
            >>> "damned" in WordList.bundled(family_safe=True)
            False
        """
        if not isinstance(family_safe, bool):
            raise WordListError(f"family_safe is True or False, not {quote(family_safe)}")
        return bundled_list(FAMILY_SAFE if family_safe else ENGLISH)

    @property
    def left_out(self) -> dict[str, int]:
        """How many entries were left out, for each reason that applied.

        The reasons are ``"capital"``, ``"phrase"``, ``"not letters"``, ``"too long"``, ``"repeat"``
        and, in a file, ``"heading"`` and ``"flagged"``.

        Example:
            >>> WordList(["thank", "jeers", "Paris", "x-ray", "it's"]).left_out
            {'capital': 1, 'not letters': 2}
        """
        return dict(self._left_out)

    @property
    def notes(self) -> tuple[str, ...]:
        """What was left out or ignored, to show to whoever supplied the words.

        Example:
            >>> WordList(["thank", "ice cream"]).notes
            ("left out 1 entry of more than one word: 'ice cream'",)
        """
        return self._notes

    def __len__(self) -> int:
        return self._size

    def __bool__(self) -> bool:
        return True  # Never empty, and asking must not load the bundled list.

    def __iter__(self) -> Iterator[str]:
        return iter(self._text().split("\n"))

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str):
            return False
        members, word = self._members, word.strip()
        return lower(word) in members or lower(word, dotless=True) in members

    def __eq__(self, other: object) -> bool:
        return self._digest == other._digest if isinstance(other, WordList) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._digest)

    def __repr__(self) -> str:
        if name := bundled_name(self):
            return f"WordList.bundled({'family_safe=True' if name == FAMILY_SAFE else ''})"
        if len(self._text()) <= 40:
            return f"WordList({list(self)})"
        size = len(self)
        return f"<WordList of {size:,} {'words' if size > 1 else 'word'}, {self._digest[:12]}>"

    def __reduce__(self) -> tuple[Any, ...]:
        if self._own_text is None:
            return bundled_list, (bundled_name(self),)
        return _restore, (self._digest, self._own_text, self._left_out, self._notes)

    def _text(self) -> str:
        return self._own_text or "".join(bundled_bands(bundled_name(self) or ENGLISH))[:-1]

    @cached_property
    def _size(self) -> int:
        return self._text().count("\n") + 1

    @cached_property
    def _members(self) -> frozenset[str]:
        return frozenset(self)


@cache
def bundled_list(name: str) -> WordList:
    """The bundled list with one of the names in ``DIGESTS``."""
    return _restore(DIGESTS[name], None)


def bundled_name(words: WordList) -> str | None:
    """The name of the bundled list that has just these words, if one has. No list is read."""
    return next((name for name in DIGESTS if words == bundled_list(name)), None)


def without_coarse_words(words: WordList) -> WordList:
    """A list less the English words that are labelled coarse or slurs."""
    if bundled_name(words):
        return bundled_list(FAMILY_SAFE)
    labelled = set(coarse_words().split())
    if labelled.issuperset(words):
        raise WordListError("the word list has no word that is family-safe")
    return WordList([word for word in words if word not in labelled], capitals="keep")


def _fields(
    words: list[str], left_out: dict[str, list[str]], notes: Sequence[str] = ()
) -> tuple[Any, ...]:
    text = "\n".join(words)
    counts = tuple((reason, len(entries)) for reason, entries in left_out.items())
    return _sha256(text), text, counts, (*notes, *left_out_notes(left_out))


def _fill(words: WordList, *values: object) -> None:
    for name, value in zip(attrs.fields_dict(WordList), values, strict=True):
        object.__setattr__(words, name, value)


def _restore(
    digest: str,
    text: str | None,
    left_out: tuple[tuple[str, int], ...] = (),
    notes: tuple[str, ...] = (),
) -> WordList:
    """Make a list from its fields. Pickles name this function."""
    words = object.__new__(WordList)
    _fill(words, digest, text, left_out, notes)
    return words


def _sha256(text: str) -> str:
    import hashlib  # Card games do not pay for the import.

    return hashlib.sha256(text.encode()).hexdigest()
