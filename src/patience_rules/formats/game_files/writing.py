"""From a game to plain data, JSON and TOML."""

from __future__ import annotations

import json
from collections import Counter
from typing import Any, Final

from patience_rules.cards import Deck, RankConstant, french_deck, letter_deck
from patience_rules.dsl.piles import Piles, given_options
from patience_rules.dsl.term import Call, Term, call, call_of
from patience_rules.errors import DefinitionError, PatienceError, quote
from patience_rules.formats.game_files.calls import CallReader, is_term
from patience_rules.formats.game_files.source import MOST_BYTES
from patience_rules.formats.game_files.vocabulary import (
    FORMAT,
    VERSION,
    game_options,
    preset_classes,
    text_options,
)
from patience_rules.model.comparison import sameness
from patience_rules.naming import slugify
from patience_rules.words.wordlist import WordList, bundled_name

_WIDTH: Final = 100


def to_json(game: Any) -> str:
    """A game as JSON, for programs: each group of piles is an object."""
    return _within_limit(game, json.dumps(to_data(game), indent=2) + "\n")


def to_toml(game: Any) -> str:
    """A game as TOML, for people: each group of piles is its call, as in Python."""
    data = to_data(game) | {"piles": [_text(group) for group in game.piles]}
    del data["format"]
    return _within_limit(game, "".join(_toml_entry(key, value) for key, value in data.items()))


def to_data(game: Any) -> dict[str, Any]:
    """A game as plain data, without what is at its default."""
    usual = {name: option.default for name, option in game_options(type(game)).items()}
    usual |= {"slug": slugify(game.title), "family": game.title}
    given = {name: getattr(game, name) for name in usual}
    try:
        data = {
            name: _option(name, value)
            for name, value in given.items()
            if value != () and sameness(value) != sameness(usual[name])
        }
    except DefinitionError as error:
        raise DefinitionError(f"{game.title} cannot be written as data: {error}") from None
    return {"format": FORMAT, "version": VERSION, **data}


def _within_limit(game: Any, text: str) -> str:
    if len(text.encode()) > MOST_BYTES:
        raise DefinitionError(
            f"{game.title} is too large to write as data: the limit is {MOST_BYTES:,} bytes"
        )
    return text


def _option(name: str, value: object) -> object:
    """The value of an option, as plain data."""
    if isinstance(value, tuple | list):
        return [_option(name, item) for item in value]
    if isinstance(value, Piles):
        return _piles(value)
    if value is None or type(value) in (bool, int, RankConstant, float):
        return value
    if isinstance(value, str) and (name in text_options() or not is_term(value)):
        return value
    return _faithful_text(name, value)


def _piles(group: Piles) -> dict[str, object]:
    try:
        options = {name: _option(name, value) for name, value in given_options(group).items()}
    except DefinitionError as error:
        raise DefinitionError(f"{group.name or group.role} {error}") from None
    _faithful_text("piles", group)
    count = {"count": group.count} if group.count > 1 else {}
    return {"role": type(group).__name__.lower(), **count, **options}


def _faithful_text(option: str, value: object) -> str:
    """The text of a value. It is read back, since code of one's own may look like a term."""
    if _survives(value):
        return _text(value)
    culprit = _innermost_fault(value)
    if isinstance(culprit, Term) or type(culprit) in preset_classes().values():
        try:  # Each of its parts can be written, so the whole may be past a limit.
            CallReader().read(_text(culprit))
        except PatienceError as error:
            raise DefinitionError(f"{option}: {error}") from None
    name = getattr(culprit, "__name__", type(culprit).__name__)
    raise DefinitionError(f"{option}: the rule {quote(name, 80)} is code of its own")


def _survives(value: object) -> bool:
    try:
        copy = CallReader().read(_text(value))
    except PatienceError:
        return False
    return sameness(copy) == sameness(value)


def _innermost_fault(value: object) -> object:
    """The part of a value that no file can hold."""
    if isinstance(value, Term):
        for part in call_of(value).values():
            if not (isinstance(part, str | int | WordList) or _survives(part)):
                return _innermost_fault(part)
    return value


def _text(value: object) -> str:
    """A value as it is written in a term. That is its repr, but for decks and word lists."""
    if isinstance(value, WordList):
        return repr(bundled_name(value) or list(value))
    if isinstance(value, range):
        return f"range({value.start}, {value.stop})"
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    if not (made := _call(value)) or made.arguments is None:
        return repr(value)
    keywords = (f"{key}={_text(part)}" for key, part in made.keywords.items())
    return f"{made.name}({', '.join([*map(_text, made.arguments), *keywords])})"


def _call(value: object) -> Call | None:
    if isinstance(value, Piles):
        count = (value.count,) if value.count > 1 else ()
        return Call(type(value).__name__, count, given_options(value))
    if isinstance(value, Deck):
        return _deck_call(value)
    return call_of(value) if isinstance(value, Term) else None


def _deck_call(deck: Deck) -> Call | None:
    """A deck as ``french_deck`` or ``letter_deck`` would make it, if either would."""
    if deck.alphabet:
        letters = " ".join(f"{card}{count}" for card, count in Counter(deck.pack).items())
        if letter_deck(letters, wilds=deck.wilds) == deck:
            return call("letter_deck", letters, wilds=deck.wilds or None)
        return None
    ranks = list(dict.fromkeys(card.rank for card in deck.pack))
    suits = "".join(card.suit or "" for card in deck.pack[:: len(ranks)])
    try:
        if french_deck(deck.packs, suits=suits, ranks=ranks) != deck:
            return None
    except DefinitionError:
        return None
    return call(
        "french_deck",
        packs=deck.packs if deck.packs > 1 else None,
        suits=None if suits == "CSHD" else suits,
        ranks=None if ranks == list(range(1, 14)) else ranks,
    )


def _toml_entry(key: str, value: object) -> str:
    line = f"{key} = {_toml(value)}\n"
    if isinstance(value, list) and (key == "piles" or len(line) > _WIDTH):
        return f"{key} = [\n" + "".join(f"  {_toml(item)},\n" for item in value) + "]\n"
    return line


def _toml(value: object) -> str:
    """A value in TOML, which spells strings, numbers and lists as JSON does."""
    if isinstance(value, str) and "\n" in value:
        return '"""\n' + "\n".join(_toml(line)[1:-1] for line in value.split("\n")) + '"""'
    return json.dumps("None" if value is None else value, ensure_ascii=False)
