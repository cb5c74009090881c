"""A guess at what a user's functions allow, from asking them about each pair of cards.

A function may look at more than two cards, so the guess may be wrong either way. It serves to
judge positions and to suggest moves. Only the true rules say what is legal, or what is lost.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import attrs

from patience_rules.engine.compiled import CompiledGame, CompiledRules
from patience_rules.engine.rules.own import MixedGuard, OwnGuard
from patience_rules.engine.sides import Between, Guard
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.memo import Memo, kept_by_owner
from patience_rules.model.codec import codes, mask_with
from patience_rules.model.formula import ALWAYS, Formula, conjunction
from patience_rules.model.move import Move
from patience_rules.model.relations import Listed, mask_of
from patience_rules.model.ruleset import Lifting, Ruleset
from patience_rules.model.simplest import set_of


@kept_by_owner(most=32)
def tried_rules(rules: CompiledRules) -> CompiledRules:
    """The rules, with a table for each function that builds, fills or picks up."""
    specs = rules.structure.specs
    if rules.shared or any(spec.speller for spec in specs):
        return rules
    by_kind = Memo[int, dict[str, Any]](lambda kind: _tables(rules, specs[kind]))
    piles = tuple(attrs.evolve(spec.rules, **by_kind[spec.kind]) for spec in specs)
    return rules_like(rules, attrs.evolve(rules.structure.ruleset, piles=piles))


def rules_like(rules: CompiledRules, ruleset: Ruleset) -> CompiledRules:
    """Other rules for the same table, base rank and directions."""
    if ruleset == rules.structure.ruleset:
        return rules
    engine = CompiledGame(rules.engine.game, ruleset)
    return engine.rules(_settled(rules, rules.structure.opening))


def _settled(rules: CompiledRules, variables: Variables) -> Variables:
    return variables._replace(base=rules.masks.base, directions=rules.masks.directions)


def _tables(rules: CompiledRules, spec: PileSpec) -> dict[str, Any]:
    """Those of a pile's rules that have a function, as the trials find them."""
    structure, side, codec = rules.structure, rules.structure.sides[0], rules.structure.codec
    size, found = len(codec.cards), dict[str, Any]()
    takers, lifters = _own(side.target_guards[spec.index]), _own(side.source_guards[spec.index])
    # The other pile of a trial move: one like this, if there is one.
    others = [s for s in structure.specs if s is not spec and not (s.home or s is side.stock)]
    others.sort(key=lambda s: (s.index not in side.feeds[spec.index], s.kind != spec.kind))
    if others and takers:
        takes = _trial(rules, takers, others[0], spec, 1)
        firsts = [card for card in range(size) if takes(b"", bytes([card]))]
        # A foundation's rule may well go by its height, so its trial piles are built up.
        starts = mask_of(spec.into, codec, rules.masks.base) if spec.home else 0
        most = rules.masks.on[spec.index][:size]
        on = _builds(takes, [card for card in firsts if starts >> card & 1], most)
        found["fill"] = conjunction([spec.into, set_of(mask_with(firsts), codec)])
        found["build"] = spec.on if on == most else _relation(on)
    if others and lifters:
        lifts = partial(_trial(rules, lifters, spec, others[0], 2), b"")
        on = tuple(mask_with(b for b in range(size) if lifts(bytes([a, b]))) for a in range(size))
        found["pick_up"] = Lifting((_relation(on),) if any(on) else ())
    return found


def _own(guards: list[Guard]) -> list[Guard]:
    return [guard for guard in guards if isinstance(guard, OwnGuard | MixedGuard)]


def _trial(
    rules: CompiledRules, guards: list[Guard], source: PileSpec, target: PileSpec, count: int
) -> Callable[[bytes, bytes], bool]:
    """Whether some guards let a pile of ``count`` cards move onto another, in a fresh deal."""
    position, variables = rules.engine.trial_deal
    variables, side = _settled(rules, variables), rules.structure.sides[0]
    move = Between(rules.masks, side, Move(source.local, target.local, count))

    def allows(onto: bytes, cards: bytes) -> bool:
        piles = list(position)
        piles[source.index], piles[target.index] = cards, onto
        table = tuple(piles)
        with suppress(Exception):  # No deal gives such a table, so a function may fail on it.
            return not any(guard.fault(move, table, variables) for guard in guards)
        return True

    return allows


def _builds(
    takes: Callable[[bytes, bytes], bool], firsts: list[int], most: Sequence[int]
) -> tuple[int, ...]:
    """What is taken on each card: atop a pile built up from one of ``firsts``, or else alone."""
    size, on = len(most), dict[int, int]()
    piles = [bytes([card]) for card in (*range(size), *firsts)]
    while piles:
        if (top := (pile := piles.pop())[-1]) not in on:
            offered = codes(most[top], size)
            taken = [card for card in offered if takes(pile, bytes([card]))]
            on[top] = most[top] if taken == offered else mask_with(taken)
            piles += [pile + bytes([card]) for card in taken if pile[0] in firsts]
    return tuple(on[card] for card in range(size))


def _relation(on: tuple[int, ...]) -> Formula:
    every = (1 << len(on)) - 1
    return ALWAYS if all(mask & every == every for mask in on) else Listed(on, "")
