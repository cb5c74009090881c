"""The JSON Schema of a game file, for editors. Loading a file checks far more."""

from __future__ import annotations

import inspect
import re
import sys
from typing import Any, Final, get_origin

import attrs

from patience_rules.dsl.piles import Piles, option_names
from patience_rules.formats.game_files.vocabulary import (
    FORMAT,
    PARENT,
    VERSION,
    constants,
    functions,
    game_options,
    preset_classes,
    text_options,
)
from patience_rules.formats.index import bundled

_TERM: Final = {"$ref": "#/$defs/term"}
_PILES: Final = {"$ref": "#/$defs/piles"}
_TEXT: Final = {"type": "string"}
_OF_TYPES: Final[dict[str, Any]] = {
    "int": {"anyOf": [{"type": "integer"}, {"enum": ["ACE", "JACK", "QUEEN", "KING"]}]},
    "float": {"type": "number"},
    "bool": {"type": "boolean"},
    "None": {"enum": [None, "None"]},
    "str": _TEXT,
    "Names": _TEXT,
    "Piles": _PILES,
}
_LISTS: Final = {"tuple", "list", "Iterable", "Sequence", "Names"}


def schema(kind: type) -> dict[str, Any]:
    """The schema, made from the signatures and docstrings of the DSL."""
    notes = _descriptions(kind)
    of_game = {
        name: _option(name, option.annotation, kind, notes)
        for name, option in game_options(kind).items()
    }
    header = {
        "$schema": _TEXT,
        "format": {"const": FORMAT},
        "version": {"const": VERSION},
        PARENT: _TEXT | {"description": "The slug of the game that this one changes."},
    }
    tables = {role: _options_of(preset) for role, preset in preset_classes().items()}
    changes = {name: option for table in tables.values() for name, option in table.items()}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": FORMAT,
        "type": "object",
        "properties": header | of_game,
        "if": {"required": [PARENT]},
        "then": {
            "properties": dict.fromkeys(header | of_game, True)
            | {name: {"$ref": "#/$defs/change"} for name in [*tables, *_group_names()]},
            "additionalProperties": {"description": "New piles of this name.", **_PILES},
        },
        "else": {
            "required": [
                n for n, option in game_options(kind).items() if option.default is option.empty
            ],
            "propertyNames": {"enum": [*header, *of_game]},
        },
        "$defs": {
            "term": _term(),
            "piles": _piles(tables),
            "change": {
                "description": "A change to the piles of this role or name.",
                "anyOf": [_table(changes), *_one_or_more([_PILES]), _OF_TYPES["None"]],
            },
        },
    }


def _group_names() -> list[str]:
    """The names that a variant may find among the groups of its parent."""
    games = (entry.load() for entry in bundled())
    return sorted({group.name for game in games for group in game.piles if group.name})


def _piles(tables: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """A group of piles: its call, or a table whose role decides its options."""
    return {
        "type": ["string", "object"],
        "pattern": rf"^({'|'.join(preset.__name__ for preset in preset_classes().values())})\(",
        "required": ["role"],
        "properties": {"role": {"enum": list(tables)}},
        "allOf": [
            {
                "if": {"type": "object", "properties": {"role": {"const": role}}},
                "then": _table({"role": True} | table),
            }
            for role, table in tables.items()
        ],
    }


def _term() -> dict[str, Any]:
    called, alone = "|".join(functions()), "|".join(constants())
    return _TEXT | {
        "description": "A term of the DSL, written as in Python.",
        "pattern": rf"^[\s~(\[{{]*(({called})\s*\(|({alone})\b)",
        "examples": [*constants(), *(f"{name}()" for name in functions())],
    }


def _table(options: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": options, "additionalProperties": False}


def _one_or_more(kinds: list[Any]) -> list[Any]:
    return [*kinds, {"type": "array", "items": {"anyOf": kinds}}]


def _options_of(preset: type[Piles]) -> dict[str, Any]:
    fields, notes = attrs.fields_dict(preset), _descriptions(Piles) | _descriptions(preset)
    return {
        name: _option(name, fields[name].type, preset, notes)
        for name in ("count", *option_names(preset))
    }


def _option(name: str, annotation: object, owner: type, notes: dict[str, str]) -> dict[str, Any]:
    """An option's schema, from the text of its type. Whatever is not plain is a term."""
    text = _without_aliases(str(annotation), owner)
    text = re.sub(r"[\w.]*Callable\[\[.*?\].*?\]", "", text)  # No file can hold a function.
    choices = re.findall(r"['\"]([^'\"]+)['\"]", text)
    types = re.findall(r"\w++(?!\.\w)", re.sub(r"Literal\[.*?\]|Union|typing\.", "", text))
    kinds: list[Any] = []
    for kind in types:
        if kind in _OF_TYPES:
            kinds.append(_OF_TYPES[kind])
        elif kind not in _LISTS and name not in text_options():
            # In a variant, a table changes parts of a term.
            kinds += [_TERM, {"type": "object", "not": {"required": ["role"]}}]
    if choices:
        kinds.append({"enum": choices})
    kinds = [kind for n, kind in enumerate(kinds) if kind not in kinds[:n]]
    kinds = _one_or_more(kinds) if _LISTS.intersection(types) else kinds
    return {"description": notes.get(name, name), "anyOf": kinds}


def _without_aliases(annotation: str, owner: type) -> str:
    known = {k: v for base in owner.__mro__ for k, v in vars(sys.modules[base.__module__]).items()}

    def meaning(name: re.Match[str]) -> str:
        return str(known[name[0]]) if get_origin(known.get(name[0])) else name[0]

    return re.sub(r"\w+", meaning, annotation)


def _descriptions(owner: type) -> dict[str, str]:
    """What a class's docstring says of each attribute."""
    entries = re.findall(
        r"^    (\w+): (.*(?:\n {8}.*)*)", inspect.getdoc(owner) or "", re.MULTILINE
    )
    return {name: " ".join(re.sub(r":\w+:|`", "", text).split()) for name, text in entries}
