"""Sort a user's entries into words and those left out, and say what was left out."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Final, Literal, TypeAlias, get_args

from patience_rules.decoding import plain
from patience_rules.errors import WordListError, quote, suggest

Capitals: TypeAlias = Literal["auto", "keep", "skip"]

MOST_ENTRIES: Final = 5_000_000
LONGEST_WORD: Final = 64
INVISIBLE: Final = "\u200b\u200e\u200f\u2060"

_REASONS: Final = {
    "capital": "with a capital, which may mark a name",
    "phrase": "of more than one word",
    "not letters": "with a hyphen, a digit or another sign",
    "too long": f"of over {LONGEST_WORD} letters",
    "repeat": "that came before",
    "heading": "as the heading of a table",
    "flagged": "that the .aff file forbids, or allows only with an affix or in a compound",
}


def clean(entries: Iterable[str], capitals: Capitals) -> tuple[list[str], dict[str, list[str]]]:
    """The words, in order, once each and in lower case; and the other entries, by reason."""
    if capitals not in get_args(Capitals):
        raise WordListError(
            f"capitals cannot be {quote(capitals)}; {suggest(capitals, get_args(Capitals))}"
        )
    tidy = _tidy(entries)
    if not tidy:
        raise WordListError("the word list is empty")
    words: list[str] = []
    left_out: dict[str, list[str]] = {reason: [] for reason in _REASONS}
    for entry in tidy:
        (left_out[reason] if (reason := _fault(entry)) else words).append(entry)
    if not words:
        raise WordListError(
            f"the word list has no usable word: a word is 1 to {LONGEST_WORD} letters, with no "
            f"space, hyphen, apostrophe or digit, unlike {quote(tidy[0])}"
        )

    capitalised = [word for word in words if word != word.lower()]
    if capitals == "skip" or (capitals == "auto" and 2 * len(capitalised) <= len(words)):
        if len(capitalised) == len(words):
            raise WordListError(
                f"the word list has no usable word: each has a capital, like "
                f"{quote(words[0])}; pass capitals='keep' to allow them"
            )
        left_out["capital"] = capitalised
        words = [word for word in words if word == word.lower()]

    text = "\n".join(words)
    # One İ in an English list is a borrowed name; many make the list Turkish or Azeri.
    dotless = 20 * (text.count("İ") + text.count("ı")) > text.count("I")
    distinct: dict[str, None] = {}
    for word in lower(text, dotless=dotless).split("\n"):
        if word in distinct:
            left_out["repeat"].append(word)
        distinct[word] = None
    return list(distinct), {reason: found for reason, found in left_out.items() if found}


def left_out_notes(left_out: Mapping[str, Sequence[str]]) -> list[str]:
    """A note for each reason: how many entries it left out, and the first of them."""
    advice = {"capital": "; to keep such words, pass capitals='keep'"}
    return [
        f"left out {counted(len(found), 'entry', 'entries')} {_REASONS[reason]}: "
        f"{examples(found)}{advice.get(reason, '')}"
        for reason, found in left_out.items()
    ]


def counted(count: int, one: str, many: str) -> str:
    """A number with its noun."""
    return f"{count:,} {one if count == 1 else many}"


def examples(entries: Sequence[str], most: int = 3) -> str:
    """The first few entries, quoted."""
    shown = ", ".join(map(quote, entries[:most]))
    return f"{shown}, ..." if len(entries) > most else shown


def lower(text: str, *, dotless: bool = False) -> str:
    """Give the stored spelling. With ``dotless``, I is the capital of ı, as in Turkish."""
    text = unicodedata.normalize("NFC", text)
    if dotless:
        text = text.replace("I", "ı")
    return unicodedata.normalize("NFC", text.replace("İ", "i").lower())


def _tidy(entries: Iterable[str]) -> list[str]:
    if isinstance(entries, str | bytes | os.PathLike) or not isinstance(entries, Iterable):
        raise WordListError(
            f"a word list is made from an iterable of words, not from {quote(entries)}; "
            "to read a file, use WordList.from_file(path)"
        )
    try:
        given: list[object] = list(islice(entries, MOST_ENTRIES + 1))
    except UnicodeDecodeError as error:
        raise WordListError(
            f"cannot decode the words as {error.encoding}; try WordList.from_file(path)"
        ) from error
    if len(given) > MOST_ENTRIES:
        raise WordListError(f"the word list is too long: the limit is {MOST_ENTRIES:,} entries")
    tidy = []
    for number, entry in enumerate(given, 1):
        if not isinstance(entry, str):
            raise WordListError(f"entry {number} of the word list is {quote(entry)}, not a string")
        if word := plain(entry).strip().strip(INVISIBLE).strip():
            tidy.append(word if word.isascii() else unicodedata.normalize("NFC", word))
    # A set has no order of its own, and the word called must be the same in every run.
    return sorted(tidy) if isinstance(entries, set | frozenset) else tidy


def _fault(entry: str) -> str | None:
    """Why an entry is no word."""
    # Unicode counts one apostrophe as a letter, and the vowel signs of many scripts as marks.
    if "\u02bc" not in entry and (
        entry.isalpha()
        or (entry[0].isalpha() and all(unicodedata.category(char)[0] in "LM" for char in entry))
    ):
        return "too long" if len(entry) > LONGEST_WORD else None
    return "phrase" if len(entry.split()) > 1 else "not letters"
