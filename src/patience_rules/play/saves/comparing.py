"""Telling whether a save was made under the rules of a game."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Final, TypeAlias

import attrs

from patience_rules.errors import PatienceError, SaveError, quote
from patience_rules.formats.catalogue import bundled_game
from patience_rules.formats.index import data_lines
from patience_rules.game import Game, State
from patience_rules.internal import compiled_game
from patience_rules.model.effective import effective_rules
from patience_rules.model.ruleset import Ruleset
from patience_rules.model.steps import FillAfterBase
from patience_rules.play.saves.format_1 import meanings, rule_lines

# Release 0.2.0 had private rules for some games, which are now declared in public terms. This table
# has the lines that their saves hold, each after its game's slug.
_RETIRED: Final = "retired_rules.txt"

_Said: TypeAlias = dict[tuple[str, str], str]  # For each pile and fact, the line that says it.


def compare_rules(saved: list[str], start: State, played: Callable[[], Game]) -> None:
    """Raise a SaveError unless a save's lines are those of a position's game, however it is spelt.

    Args:
        saved: The save's lines.
        start: Its opening position, in the game that is to open it.
        played: Gives the game that the save names or carries.
    """
    if not (differences := _differences(saved, start)):
        return
    with suppress(PatienceError):
        other = played()
        is_same = _play_of(other) == _play_of(start.game)
        if is_same and not _differences(saved, other.from_text(start.to_text().partition("\n")[2])):
            return
    raise SaveError(
        f"the save was made under other rules for {start.game.slug}: "
        f"{' and '.join(differences)}; pass the game that it was made with as game=, "
        "or check_rules=False to try its moves under these rules"
    )


def _play_of(game: Game) -> Ruleset:
    """A save spells its deal out, so that is no part of its rules."""
    rules = effective_rules(compiled_game(game).structure.ruleset)
    return attrs.evolve(rules, setup=tuple(s for s in rules.setup if isinstance(s, FillAfterBase)))


def _differences(saved: list[str], start: State) -> list[str]:
    then, now = meanings(saved, start), meanings(rule_lines(start), start)
    if then.keys() != now.keys():
        then, now = _without_retired(then, now)
    sides = (("only the save has", then, now), ("only the game has", now, then))
    return [
        f"{whose} {quote(extra[0], 200)}"
        for whose, one, other in sides
        if (extra := [line for key, line in one.items() if key not in other])
    ]


def _without_retired(then: _Said, now: _Said) -> tuple[_Said, _Said]:
    """Leave out a retired rule, and what stands for it now, if the save and the game have them."""
    for slug, lines in _retired().items():
        # The last line of each game is one that only its private rule gave.
        if not any(
            lines[-1].partition(": ")[2] == line.partition(": ")[2] for line in then.values()
        ):
            continue
        start = bundled_game(slug).deal(1)
        current = [line for line in rule_lines(start) if not line.startswith("trial game")]
        old, new = (set(meanings(each, start)) for each in (lines, current))
        old_facts, new_facts = ({fact for _, fact in keys} for keys in (old, new))
        if new_facts - old_facts <= {fact for _, fact in now}:
            # A variant may have more piles than its parent, or fewer.
            changed = {key for key in (*then, *now) if key[1] in old_facts ^ new_facts}
            changed |= (old ^ new) | {key for key in (*then, *now) if key[0] == "trial game"}
            kept = ({k: v for k, v in said.items() if k not in changed} for said in (then, now))
            return next(kept), next(kept)
    return then, now


@cache
def _retired() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for slug, _, line in (line.partition("|") for line in data_lines(_RETIRED)):
        found.setdefault(slug, []).append(line)
    return found
