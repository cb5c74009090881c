"""The rules of play as save format 1 spells them, to tell other rules under the same name.

Every save holds these lines, so every string here is fixed for good. ``facts`` reads them from a
declaration, and this module turns them into text. The lines leave out defaults, so that an option
added later changes none; the deal, which a save spells out; and the word list, which may grow.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable
from typing import Any, Final

from patience_rules.dsl.ranks import NamedRank
from patience_rules.dsl.term import Term, call_of
from patience_rules.engine.sides import PlayerSide
from patience_rules.engine.snapshot import structure_of
from patience_rules.engine.specs import PileSpec
from patience_rules.errors import DefinitionError
from patience_rules.game import State
from patience_rules.model.ranks import FromBase
from patience_rules.model.relations import Constant
from patience_rules.play.saves.facts import Fact, facts_of

_OWN: Final = "a rule of its own"
_TRIAL_MOVES: Final = 200

# A pile's facts, in the order of their lines. A kind that is not here comes last, as its name and
# its values.
_OF_PILES: Final = {
    "accepts_from": "accepts from {}",
    "fill_from": "fill from {}",
    "refill_from": "refill from {}",
    "build": "build {}",
    "fill": "fill {}",
    "pick_up": "pick up {}",
    "runs": "pick up runs {}",
    "suit": "suit {}",
    "capacity": "capacity {}",
    "takes": "takes {}",
    "no_take_back": "no take-back",
    "draw": "draw {} to {}",
    "barred_by_gap": "barred by a gap",
    "redeals": "redeals {}, {}",
    "locked_until": "locked until {}",
}
_TEMPLATES: Final = _OF_PILES | {
    "win": "win: {}",
    "all_empty": "all of {} empty",
    "any_empty": "any of {} empty",
    "spelling": "words of {} or more",
    "spelling on honour": "words of {} or more, on honour",
    "own": _OWN,
}
_RANKS: Final = ("ACE", "2", "3", "4", "5", "6", "7", "8", "9", "10", "JACK", "QUEEN", "KING")
_STEP: Final = r"\b(rounds|deal_out|heights|triangle|pull|sink)\(((?:[^()]|\([^()]*\))*)\)"


def rule_lines(start: State) -> list[str]:
    """The rules of a position's game."""
    structure = structure_of(start)
    order = list(_OF_PILES)
    facts, of_game = facts_of(start.game)
    piles: dict[str, set[PileSpec]] = {}
    for spec, found in facts.items():
        found.sort(key=lambda fact: order.index(fact.kind) if fact.kind in order else len(order))
        for fact in found:
            piles.setdefault(_spell(fact), set()).add(spec)
    lines = [f"{_spell(frozenset(specs))}: {fact}" for fact, specs in piles.items()]
    lines += map(_spell, of_game)
    if structure.opening.turn:
        lines.append("players: take turns")
    if any(_OWN in line for line in lines) and not any(spec.speller for spec in structure.specs):
        lines.append(f"trial game: {_trial(start):08x}")
    return lines


def _spell(value: Any) -> str:
    """A fact, or one of its values. A tuple of piles is in order, and a set of them is not."""
    if isinstance(value, Fact):
        parts = list(map(_spell, value.values))
        if template := _TEMPLATES.get(value.kind):
            return template.format(*parts)
        return f"{value.kind} {', '.join(parts)}".strip()
    if isinstance(value, frozenset):
        return _pile_names(sorted(value, key=lambda spec: (spec.role, spec.index)))
    if isinstance(value, tuple) and all(isinstance(part, PileSpec) for part in value):
        return _pile_names(value)
    return value if isinstance(value, str) else _argument(value)


def _argument(value: object) -> str:
    """A word as its call, or an argument of one."""
    match value:
        case Term():
            name, arguments, keywords = call_of(value)
            if arguments is None:
                return name
            named = (f"{key}={_argument(part)}" for key, part in keywords.items())
            return f"{name}({', '.join([*map(_argument, arguments), *named])})"
        case Constant():
            return value.name
        case FromBase(steps=steps):
            return f"BASE {'-' if steps < 0 else '+'} {abs(steps)}" if steps else "BASE"
        case NamedRank():
            return _RANKS[value - 1]
        case str():
            return f"'{value}'"
        case tuple():
            return f"({', '.join(map(_argument, value))}{',' if len(value) == 1 else ''})"
        case list():
            return f"[{', '.join(map(_argument, value))}]"
        case None | int() | float() | range():
            return str(value)
        case _:
            return _OWN


def _pile_names(specs: Iterable[PileSpec]) -> str:
    """Pile names, with those that count upwards as ranges."""
    ranges: list[list[str]] = []
    expected = None
    for spec in specs:
        if spec.local == expected:
            ranges[-1][1:] = [spec.local]
        else:
            ranges.append([spec.local])
        expected = re.sub("[0-9]+", lambda number: str(int(number[0]) + 1), spec.local)
    return " ".join("..".join(ends) for ends in ranges) or "none"


def _trial(state: State) -> int:
    """A checksum of the choices in a fixed game, since code can be compared only by its deeds."""
    checksum = 0
    for _ in range(_TRIAL_MOVES):
        moves = sorted(map(str, state.legal_moves()))
        ending = "!" if state.is_won else ""
        checksum = zlib.crc32((" ".join(moves) + ending).encode(), checksum)
        if not moves:
            break
        state = state.play(moves[checksum % len(moves)])
    return checksum


def meanings(lines: Iterable[str], start: State) -> dict[tuple[str, str], str]:
    """What some lines say of each pile, alike for all ways to declare it; and the line of each."""
    structure, found = structure_of(start), {}
    side, lowest = structure.sides[0], _RANKS[structure.codec.ranks[0] - 1].lower()
    for line in lines:
        subject, _, fact = " ".join(line.lower().split()).partition(": ")
        fact = re.sub(rf", lowest={lowest}\b", "", fact)
        fact = re.sub(r"(?<=\bonly\()[^()]*", lambda m: str(sorted(set(m[0].split(", ")))), fact)
        fact = re.sub(_STEP, lambda match: _step_meaning(side, match[1], match[2]), fact)
        for pile in _resolved(side, subject):
            found[pile, fact] = line
    return found


def _step_meaning(side: PlayerSide, name: str, arguments: str) -> str:
    """A step of a redeal, with its piles named one by one."""
    others, piles = [], "foundations" if name == "pull" else "tableau"
    hidden = ""
    for argument in re.findall(r"(?:[^,()]|\([^()]*\))+", arguments):
        key, _, value = argument.strip().partition("=")
        if key in ("to", "piles"):
            piles = value
        elif key == "face_down":
            hidden = value
        else:
            others.append(argument.strip())
    face_down = sorted(_resolved(side, piles if hidden == "true" else hidden))
    return f"{name}({others}, {_resolved(side, piles)}, {face_down})"


def _resolved(side: PlayerSide, names: str) -> list[str]:
    """The piles that some names stand for; the text itself if it names none."""
    try:
        return [spec.local for spec in side.find("", " ".join(re.findall(r"[\w.]+", names)))]
    except DefinitionError:
        return [names]
