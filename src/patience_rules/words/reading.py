"""Read a word file, and find the entry on each of its lines."""

from __future__ import annotations

import os
import re
from itertools import takewhile
from typing import Final, NamedTuple

from patience_rules.decoding import FileKind
from patience_rules.errors import WordListError, quote
from patience_rules.words.cleaning import INVISIBLE, MOST_ENTRIES, counted, examples
from patience_rules.words.hunspell import AffixFile

_WORD_FILE: Final = FileKind("word list", 100_000_000, WordListError, free_form=True)
_AFFIX_FILE: Final = FileKind("affix file", 20_000_000, WordListError)
_LONGEST_HEADING: Final = 5
_ONLY_STEMS: Final = (
    "read only the stems of this Hunspell dictionary: plurals and other inflections are not made, "
    "so use a list of whole words if you have one"
)
_NO_AFFIX_FILE: Final = (
    "found no .aff file of the same name, so stems that it flags as no words could not be left out"
)

# A spreadsheet puts quotes round a cell, and separators for the empty cells beside it.
_PADDING: Final = ' \t\xa0\u3000",;' + INVISIBLE
# A count, a rank or a bullet before the entry: no letters, then a separator.
_BEFORE: Final = re.compile(r'(?:[^\w#]|\d)*[\s,;|:"]')
# What ends the entry: a separator, a space before a non-letter, or a field like po:noun.
_END: Final = re.compile(r'[\t,;|/:=#(\["]|\s(?:[^\w\s]|\d|[a-z][a-z]:\w)')


class WordFile(NamedTuple):
    """What a word file holds."""

    entries: list[str]
    left_out: dict[str, list[str]]
    notes: list[str]


def read_word_file(path: str | os.PathLike[str], encoding: str | None) -> WordFile:
    """Take the first word of each line. ``WordList.from_file`` gives the rule in full."""
    affixes = _affixes_beside(path)
    if affixes and encoding is None:
        encoding = affixes.encoding
    text = _WORD_FILE.read(path, encoding)
    if text.count("\n") > MOST_ENTRIES:
        raise WordListError(f"the word list is too long: the limit is {MOST_ENTRIES:,} lines")
    lines = text.splitlines()
    if affixes:
        return _stems(lines, affixes)
    # A Hunspell dictionary's first line counts its entries, and a tab starts a comment.
    counts = next(filter(None, map(_content, lines)), "").isdecimal()
    if counts:
        lines = [line for line in lines if not line.startswith("\t") or line.strip().isalpha()]
    lines = [line for line in map(_content, lines) if line][1 if counts else 0 :]
    if len(lines) == 1 and _is_row_of_words(lines[0]):
        raise WordListError(
            f"the words of {quote(os.fspath(path), 200)} are all on one line: "
            "put one word on each line"
        )
    heading = _heading(lines)
    del lines[: len(heading)]

    entries = list(map(_first_field, lines))
    # "ice cream" is a phrase in a plain list, but a word and its definition among others like it.
    if 2 * sum(len(entry.split()) > 1 for entry in entries) > len(entries):
        entries = [entry.split()[0] for entry in entries]

    notes = []
    if longer := [line for line, entry in zip(lines, entries, strict=True) if line != entry]:
        if counts and any("/" in line for line in longer):
            notes += [_ONLY_STEMS, _NO_AFFIX_FILE]
        else:
            notes.append(
                f"read only the first word of {counted(len(longer), 'line', 'lines')}: "
                f"{examples(longer, 1)}"
            )
    return WordFile(entries, {"heading": heading} if heading else {}, notes)


def _affixes_beside(path: object) -> AffixFile | None:
    """The ``.aff`` file of a Hunspell dictionary, which has the same name as the ``.dic``."""
    if isinstance(path, str | os.PathLike):
        stem, ending = os.path.splitext(os.fsdecode(path))  # noqa: PTH122 - pathlib is slow to import.
        for name in (f"{stem}.aff", f"{stem}.AFF"):
            if ending.lower() == ".dic" and os.path.exists(name):  # noqa: PTH110
                return AffixFile(_AFFIX_FILE.read(name, "latin-1"))
    return None


def _stems(lines: list[str], affixes: AffixFile) -> WordFile:
    count, *entries = [line for line in lines if line.strip()] or [""]
    if not re.match(r"\s*[0-9]", count):
        raise WordListError(
            f"a Hunspell dictionary starts with its number of entries, not {quote(count)}; if it "
            f"is not in {affixes.encoding}, as its .aff file says, name its encoding with encoding="
        )
    words, flagged = affixes.sort(line for line in entries if not line.startswith(("\t", "#")))
    return WordFile(words, {"flagged": flagged} if flagged else {}, [_ONLY_STEMS])


def _content(line: str) -> str:
    line = line.strip(_PADDING).strip()
    return "" if line.startswith("#") else line


def _first_field(line: str) -> str:
    if line.isalpha():
        return line
    start = before.end() if (before := _BEFORE.match(line)) else 0
    end = _END.search(line, start)
    return line[start : end.start() if end else None].strip() or line


def _is_row_of_words(line: str) -> bool:
    """Several words in one case, and so not a word with its definition or its flags."""
    several = len(re.findall(r"[^\W\d]{2,}", line[:1000])) > 2
    return several and (line.islower() or line.isupper() or line.istitle())


def _heading(lines: list[str]) -> list[str]:
    """The few lines above a table of counts, such as a title and ``word,count``."""
    has_digit = re.compile(r"\d").search
    above = list(takewhile(lambda line: not has_digit(line), lines[:_LONGEST_HEADING]))
    rows = lines[len(above) :]
    names_columns = any(re.search(r"[\s,;|]", line) for line in above)
    return above if names_columns and len(rows) > 1 and all(map(has_digit, rows)) else []
