"""A sentence as data: an English template and its values, until a language says it.

A translation may ask for a value in a grammatical case, as in ``{pile:dat}``. It may offer a form
for each case, as in ``[der|den|dem] Talon``, in the order that its catalogue lists the cases. A
value with no case named is in the case of the phrase around it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Final, Protocol

import attrs

_PART: Final = re.compile(r"\{(\w+)(?::(\w+))?\}|\[([^\[\]]*\|[^\[\]]*)\]")


class Catalogue(Protocol):
    """The translations of one language."""

    @property
    def cases(self) -> Sequence[str]:
        """The names of its cases, the plain one first."""

    def gettext(self, message: str, /) -> str:
        """The translation of a template."""

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        """The same, for a template that changes with a number."""


@attrs.frozen
class Text:
    """A sentence or a phrase. ``str()`` gives it in English.

    Attributes:
        values: For each placeholder, a text, some texts to part with commas, or what to print.
        plural: The template for any count but one.
        is_own: Whether it is a user's own text, which has no placeholders.
    """

    template: str
    values: tuple[tuple[str, object], ...] = ()
    plural: str = ""
    count: int = 1
    is_own: bool = False

    def said(self, catalogue: Catalogue | None = None, case: str = "") -> str:
        """The text in a language."""
        template = self.plural if self.plural and self.count != 1 else self.template
        if catalogue and self.plural:
            template = catalogue.ngettext(self.template, self.plural, self.count)
        elif catalogue and template:
            template = catalogue.gettext(template)
        if self.is_own:
            return template
        values, cases = dict(self.values), catalogue.cases if catalogue else ()

        def part(found: re.Match[str]) -> str:
            if found[3] is None:
                return _said(values.get(found[1], found[0]), catalogue, found[2] or case)
            forms = found[3].split("|")
            return forms[min(cases.index(case) if case in cases else 0, len(forms) - 1)]

        return _PART.sub(part, template)

    def __str__(self) -> str:
        return self.said()


def _said(value: object, catalogue: Catalogue | None, case: str) -> str:
    if isinstance(value, tuple):
        return ", ".join(_said(each, catalogue, case) for each in value)
    return value.said(catalogue, case) if isinstance(value, Text) else str(value)


NOTHING: Final = Text("")


def say(template: str, /, **values: object) -> Text:
    """A text. The catalogues are extracted from the templates that are given here."""
    return Text(template, tuple(values.items()))


def say_count(one: str, many: str, count: int, /, **values: object) -> Text:
    """A text that changes with a number, which is its value ``count``."""
    return Text(one, (*values.items(), ("count", number(count))), many, count)


def phrase(template: str) -> str:
    """Mark a template for the catalogues, which ``say`` is given later."""
    return template


def own(words: str) -> Text:
    """A user's own words. A catalogue may have a translation of them."""
    return Text(words, is_own=True)


_SMALL: Final = (
    *(phrase("two"), phrase("three"), phrase("four"), phrase("five"), phrase("six")),
    *(phrase("seven"), phrase("eight"), phrase("nine"), phrase("ten")),
)


def number(count: int) -> Text | int:
    """A number, spelt out if it is small. One has a template of its own wherever it can come."""
    return say(_SMALL[count - 2]) if 2 <= count < 2 + len(_SMALL) else count


def listed(parts: Iterable[object], *, either: bool = False) -> Text:
    """``a, b and c``, or ``a, b or c``."""
    *first, last = list(parts) or [NOTHING]
    if not first:
        return last if isinstance(last, Text) else own(str(last))
    template = phrase("{first} or {last}") if either else phrase("{first} and {last}")
    return say(template, first=tuple(first), last=last)


def alternatives(parts: Iterable[Text]) -> Text:
    """``a, or b``, for parts that may have an "and" or a comma of their own."""
    *first, last = parts
    return say("{first}, or {last}", first=tuple(first), last=last) if first else last


def spans(numbers: Iterable[int], *, either: bool = False) -> Text:
    """Numbers in their order, with three or more in a row as ``2 to 7``."""
    runs: list[list[int]] = []
    for found in numbers:
        run = runs[-1] if runs else [found]
        if abs(found - run[-1]) == 1 and found not in run:
            run.append(found)
        else:
            runs.append([found])
    parts: list[object] = []
    for run in runs:
        parts += [say("{first} to {last}", first=run[0], last=run[-1])] if len(run) > 2 else run
    return listed(parts, either=either)


def cards_counted(count: int) -> Text:
    """``one card``, ``13 cards``."""
    return say_count("one card", "{count} cards", count)


def times(count: int) -> Text:
    """``once``, ``twice``, ``three times``."""
    return say("twice") if count == 2 else say_count("once", "{count} times", count)


def sentence(words: str) -> str:
    """Words with a capital and a full stop. A pile's key keeps its small letter."""
    start = words[:1] if re.match("[a-z][0-9]", words) else words[:1].upper()
    return (
        start + words[1:] + ("" if words.rstrip("\"')”»“ ").endswith((".", "!", "?", ":")) else ".")
    )


def counted(count: int, noun: str) -> str:
    """A number with its noun, for a message that stays in English: ``1 card``, ``3 cards``."""
    return f"{count} {noun}{'' if count == 1 else 's'}"
