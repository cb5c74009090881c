"""From a file's plain data to a game, through the same calls that Python would make."""

from __future__ import annotations

import contextlib
import inspect
import os
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import takewhile
from typing import Any, TypeVar, cast

from patience_rules.errors import DefinitionError, PatienceError, quote, suggest, whole_number
from patience_rules.formats.catalogue import find_game
from patience_rules.formats.game_files.calls import CallReader, checked, is_term
from patience_rules.formats.game_files.source import (
    GAME_FILE,
    KeyPath,
    Syntax,
    line_of,
    parsed,
    walk,
)
from patience_rules.formats.game_files.vocabulary import (
    FORMAT,
    PARENT,
    VERSION,
    game_options,
    preset_classes,
    text_options,
)
from patience_rules.keywords import known_options
from patience_rules.validation import checking

_Game = TypeVar("_Game")  # Game itself lies above this layer.


def load(kind: type[_Game], path: str | os.PathLike[str]) -> _Game:
    """The game in a file of either syntax."""
    text = GAME_FILE.read(path)
    try:
        is_json = text.lstrip().startswith("{") or os.fspath(path).lower().endswith(".json")
        return from_text(kind, text, "JSON" if is_json else "TOML")
    except DefinitionError as error:
        joint = "," if re.match("line [0-9]", str(error)) else ":"
        raise DefinitionError(f"{os.fspath(path)}{joint} {error}") from error


def from_text(kind: type[_Game], content: object, syntax: Syntax) -> _Game:
    """The game in some text."""
    text = GAME_FILE.text(content)
    return from_data(kind, parsed(text, syntax), text)


def from_data(
    kind: type[_Game], data: object, text: str = "", find: Callable[[str], Any] = find_game
) -> _Game:
    """The game in some plain data.

    The text that it came from gives errors their lines, and ``find`` gives a variant its parent.
    """
    if not isinstance(data, dict):
        raise DefinitionError(f'a game is an object with a "title" and "piles", not {quote(data)}')
    try:
        # What an earlier release wrote must open, even if it can never be won.
        with checking("stored" if "version" in data else "full"):
            return cast(_Game, _Reader(kind, data).game(find))
    except _MistakeError as mistake:
        line = line_of(text, data, mistake.place) if mistake.place else None
        where = [f"line {line}" if line else "", _place_name(mistake.place)]
        prefix = ", in ".join(filter(None, where))
        message = f"{prefix}: {mistake}" if prefix else str(mistake)
        raise DefinitionError(message) from mistake.__cause__


def _place_name(place: KeyPath) -> str:
    """``piles[2].build``, with items counted from 1."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part[:40]}" for part in place)
    name = "".join(parts).removeprefix(".")
    return name if name.isprintable() else quote(name, 200)


class _MistakeError(Exception):
    def __init__(self, place: KeyPath, message: str) -> None:
        super().__init__(message)
        self.place = place


class _Reader:
    def __init__(self, kind: type, data: dict[str, Any]) -> None:
        self._kind, self._options = kind, game_options(kind)
        self._data = data
        self._calls = CallReader()
        self._places = list(walk(data))

    def game(self, find: Callable[[str], Any]) -> Any:
        keys = self._keys(self._data, ())
        header = {key: keys.pop(key) for key in ("$schema", "format", "version") if key in keys}
        self._check_header({key: self._data[written] for key, written in header.items()})
        parent = None
        if written := keys.pop(PARENT, None):
            with self._at((written,)):
                parent = find(self._data[written])
        with self._at(()):
            if parent is None:
                _check_whole(list(keys), self._options)
            options = {key: self._option(key, self._data[at], (at,)) for key, at in keys.items()}
            make: Any = parent.variant if parent else self._kind
            game: Any = checked("a game", lambda: make(**options))
            return game

    def _check_header(self, header: dict[str, Any]) -> None:
        kind, version = header.get("format", FORMAT), header.get("version", VERSION)
        if str(kind).lower().strip() != FORMAT:
            raise DefinitionError(
                f"this is not a game: its format is {quote(kind)}, not {FORMAT!r}"
            )
        version = _number(version)
        if isinstance(version, int) and version > VERSION:
            raise DefinitionError(
                f"the game has version {quote(version)}, and this release reads up to {VERSION}; "
                "upgrade patience-rules"
            )
        with self._at(()):
            whole_number("version", version, 1, VERSION)

    def _keys(self, table: dict[str, Any], place: KeyPath) -> dict[str, str]:
        """A table's keys in lower case, each with the way that it is written."""
        keys: dict[str, str] = {}
        for written in table:
            if keys.setdefault(written.strip().lower(), written) != written:
                raise _MistakeError((*place, written), "it is given twice")
        return keys

    def _option(self, key: str, value: object, place: KeyPath) -> object:
        """An option of a game or of piles."""
        of_game = len(place) == 1
        if key in text_options() and (of_game or value != "None"):
            return value
        return self._value(value, place, is_group=of_game and key not in self._options)

    def _value(self, value: object, place: KeyPath, *, is_group: bool = False) -> object:
        if isinstance(value, list):
            return [self._value(item, (*place, n)) for n, item in enumerate(value)]
        if isinstance(value, dict):
            keys = self._keys(value, place)
            if "role" in keys or (len(place) == 2 and isinstance(place[1], int)):
                return self._piles(value, keys, place)
            if is_group:
                return {key: self._option(key, value[at], (*place, at)) for key, at in keys.items()}
            return {key: self._value(value[at], (*place, at)) for key, at in keys.items()}
        if isinstance(value, str) and is_term(value):
            with self._at(place):
                return self._calls.read(value)
        return _number(value)

    def _piles(self, table: dict[str, Any], keys: dict[str, str], place: KeyPath) -> object:
        if "role" not in keys:
            raise _MistakeError(place, 'piles need a "role", such as "tableau"; a term is text')
        role = table[written := keys.pop("role")]
        if not (preset := preset_classes().get(str(role).strip().lower())):
            message = f"there is no role {quote(role)}; {suggest(role, preset_classes())}"
            raise _MistakeError((*place, written), message)
        options: Any = {key: self._option(key, table[at], (*place, at)) for key, at in keys.items()}
        with self._at(place):
            return checked(preset.__name__, lambda: preset(**options))

    @contextlib.contextmanager
    def _at(self, place: KeyPath) -> Iterator[None]:
        try:
            yield
        except PatienceError as error:
            raise _MistakeError(self._blamed(place, str(error)), str(error)) from error

    def _blamed(self, within: KeyPath, message: str) -> KeyPath:
        """The part of a value that an error is about, going by the names in its message."""
        subject = re.match(r"(?:[A-Z]\w+ )?(\w+)(?:\(\))?:", message)
        quoted = re.findall(r"'([^']+)'", message.partition(";")[0].lower())[:5]
        signs: dict[KeyPath, tuple[bool, bool]] = {}  # The stronger sign comes first.
        for place, value in self._places:
            if len(place) > len(within) and place[: len(within)] == within:
                text = value[:1000] if isinstance(value, str) else ""
                names = set(re.findall(r"[\w.]+", f"{place[-1]} {text}".lower())) | {text.lower()}
                is_subject = subject is not None and subject[1] in names
                signs[place] = not names.isdisjoint(quoted), is_subject
        best = max(signs.values(), default=None)
        suspects = [place for place, found in signs.items() if found == best and any(found)]
        if not suspects:
            return within
        # Where several are as likely, the place that holds them all.
        shared = takewhile(lambda parts: len(set(parts)) == 1, zip(*suspects, strict=False))
        return tuple(parts[0] for parts in shared)


def _check_whole(keys: list[str], options: Mapping[str, inspect.Parameter]) -> None:
    """Check the keys of a game that is no variant."""
    if group := next((key for key in keys if key in preset_classes()), None):
        raise DefinitionError(
            f'{group}: list it under "piles", or name the game that this changes in "{PARENT}"'
        )
    known_options("a game", keys, [*options, PARENT])
    for name, option in options.items():
        if option.default is option.empty and name not in keys:
            raise DefinitionError(f'a game needs "{name}", unless it is a "{PARENT}" another')


def _number(value: object) -> object:
    """Some programs rewrite 1 as 1.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value
