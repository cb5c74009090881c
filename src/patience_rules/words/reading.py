"""Turn a user's file or strings into clean, distinct, lower-case words."""

from __future__ import annotations

import codecs
import os
import re
import unicodedata
from collections.abc import Iterable
from itertools import islice
from typing import Literal, TypeAlias, get_args

from patience_rules.errors import WordListError, quote, suggest

Capitals: TypeAlias = Literal["auto", "keep", "skip"]

MOST_BYTES = 100_000_000
MOST_ENTRIES = 5_000_000
LONGEST_WORD = 64

# UTF-32 comes first, as its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\x1a"
# A spreadsheet puts quotes round a cell, and separators for the empty cells beside it.
_PADDING = ' \t\xa0\u3000",;' + _INVISIBLE


def read_lines(path: str | os.PathLike[str], encoding: str | None) -> list[str]:
    """Read the lines of a word file."""
    if not isinstance(path, str | os.PathLike):
        raise WordListError(f"a word file is given by its path, not by {quote(path)}")
    name = quote(os.fspath(path), 200)
    try:
        with open(path, "rb") as file:  # noqa: PTH123 - pathlib is slow to import.
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise WordListError(f"cannot read the word list {name}: {reason}") from error
    if len(data) > MOST_BYTES:
        raise WordListError(f"{name} is too big for a word list: the limit is {MOST_BYTES:,} bytes")

    text = _decode(data, encoding, name).replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MOST_ENTRIES:
        raise WordListError(f"{name} is too long: the limit is {MOST_ENTRIES:,} lines")
    lines = [line.strip(_PADDING) for line in text.splitlines()]
    _refuse_columns(lines, name)
    return lines


def _decode(data: bytes, encoding: str | None, name: str) -> str:
    if encoding is None:
        encoding = _detect(data)
    advice = "save it as UTF-8 text, or name its encoding, as in encoding='cp1252'"
    try:
        text = data.decode(encoding)
    except (LookupError, TypeError):
        raise WordListError(f"{quote(encoding)} is not a text encoding; try 'utf-8'") from None
    except ValueError as error:
        where = ""
        if isinstance(error, UnicodeDecodeError):
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
            where = f" at line {line}"
        raise WordListError(f"cannot decode {name} as {encoding}{where}: {advice}") from error
    if "\0" in text:
        raise WordListError(f"{name} is not {encoding} text: {advice}")
    return text


def _detect(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4096]
    if b"\0" not in head:
        return "utf-8"
    # Only the right byte order shows line ends. A lone word has none, but may show ASCII.
    scores = {}
    for encoding in ("utf-16-le", "utf-16-be"):
        text = head.decode(encoding, "ignore")
        scores[encoding] = (text.count("\n") + text.count("\r"), sum(map(str.isascii, text)))
    return max(scores, key=scores.__getitem__)


def _refuse_columns(lines: list[str], name: str) -> None:
    """Refuse a table or a Hunspell dictionary, of which only a few odd lines would load."""
    entries = [line for line in lines if line and not line.startswith("#")]
    crowded = list(filter(re.compile(r"[\s,;/|]").search, entries))
    if 2 * len(crowded) > len(entries):
        raise WordListError(
            f"most lines of {name} hold more than a word, such as line "
            f"{lines.index(crowded[0]) + 1}, {quote(crowded[0])}: put one word on each line"
        )


def clean(entries: Iterable[str], capitals: Capitals) -> list[str]:
    """Keep the entries that are words: in order, once each and in lower case."""
    if capitals not in get_args(Capitals):
        raise WordListError(
            f"capitals cannot be {quote(capitals)}; {suggest(capitals, get_args(Capitals))}"
        )
    tidy = _tidy(entries)
    if not tidy:
        raise WordListError("the word list is empty")
    words = [entry for entry in tidy if _is_word(entry)]
    if not words:
        raise WordListError(
            f"the word list has no usable word: a word is 1 to {LONGEST_WORD} letters, with no "
            f"space, hyphen, apostrophe or digit, unlike {quote(tidy[0])}"
        )
    if capitals != "keep":
        plain = [word for word in words if word == word.lower()]
        if capitals == "skip" or 2 * len(plain) >= len(words):
            if not plain:
                raise WordListError(
                    f"the word list has no usable word: each has a capital, like "
                    f"{quote(words[0])}; pass capitals='keep' to allow them"
                )
            words = plain
    text = "\n".join(words)
    # One İ in an English list is a borrowed name; many make the list Turkish or Azeri.
    dotless = 20 * (text.count("İ") + text.count("ı")) > text.count("I")
    return list(dict.fromkeys(lower(text, dotless=dotless).split("\n")))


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
        if word := entry.strip().strip(_INVISIBLE).strip():
            tidy.append(word if word.isascii() else unicodedata.normalize("NFC", word))
    # A set has no order of its own, and the word called must be the same in every run.
    return sorted(tidy) if isinstance(entries, set | frozenset) else tidy


def _is_word(entry: str) -> bool:
    # Unicode counts one apostrophe as a letter, and the vowel signs of many scripts as marks.
    if len(entry) > LONGEST_WORD or "\u02bc" in entry:
        return False
    return entry.isalpha() or (
        entry[0].isalpha() and all(unicodedata.category(char)[0] in "LM" for char in entry)
    )
