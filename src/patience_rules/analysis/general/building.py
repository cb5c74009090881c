"""What can be built on each card, and how soon it goes home, as far as judging a position goes."""

from __future__ import annotations

from contextlib import suppress
from itertools import product

from patience_rules.engine.compiled import CompiledRules
from patience_rules.engine.rules.own import DeclaredGuard, OwnGuard
from patience_rules.engine.specs import PileSpec
from patience_rules.memo import kept_by_owner
from patience_rules.model.codec import codes
from patience_rules.model.conditions import NO_LIMIT
from patience_rules.model.move import Move
from patience_rules.model.relations import CardTable


def columns_of(rules: CompiledRules) -> list[PileSpec]:
    """The piles without a limit that can be built on."""
    feeds = rules.structure.sides[0].feeds
    specs = rules.structure.specs
    return [s for s in specs if not s.home and feeds[s.index] and s.capacity == NO_LIMIT]


def foundations_of(rules: CompiledRules) -> list[PileSpec]:
    """The foundations that are built card by card."""
    return [s for s in rules.structure.specs if s.home and s.takes_transfers and not s.group_size]


@kept_by_owner(most=16)
def home_turns(rules: CompiledRules) -> list[int]:
    """For each card, the fewest cards that must go to a foundation before it."""
    structure, masks = rules.structure, rules.masks
    size = len(structure.codec.cards)
    turns: dict[int, int] = {}
    for spec in structure.specs:
        if spec.home:
            seen = wave = masks.into[spec.index]
            for turn in range(size):
                following = 0
                for card in codes(wave, size):
                    turns[card] = min(turns.get(card, size), turn)
                    following |= masks.on[spec.index][card]
                if not (wave := following & ~seen):
                    break
                seen |= wave
    return [turns.get(card, 0) for card in range(size)]


@kept_by_owner(most=16)
def builds_of(rules: CompiledRules) -> list[CardTable]:
    """Each pile's table. The masks say nothing of a user's function, so that is tried out."""
    tables, tried = list(rules.masks.on), dict[int, CardTable]()
    for spec in columns_of(rules):
        guards = rules.structure.sides[0].target_guards[spec.index]
        if any(isinstance(guard, OwnGuard | DeclaredGuard) for guard in guards):
            if spec.kind not in tried:
                tried[spec.kind] = _tried_out(rules, spec)
            tables[spec.index] = tried[spec.kind]
    return tables


def _tried_out(rules: CompiledRules, target: PileSpec) -> CardTable:
    """Which card a pile takes on which, when each of the two lies alone."""
    structure, table = rules.structure, list(rules.masks.on[target.index])
    feeds = (structure.specs[index] for index in sorted(structure.sides[0].feeds[target.index]))
    sources = [s for s in feeds if s is not target and s.gives and not (s.home or s.gives_blind)]
    if not sources:
        return tuple(table)
    source = min(sources, key=lambda spec: spec.kind != target.kind)
    move = rules.compile(Move(source.local, target.local))
    position, variables = rules.engine.trial_deal
    piles = list(position)
    # No deal gives such a table, so the function may fail on it. Then the rest stays as it is.
    with suppress(Exception):
        for below, above in product(range(len(structure.codec.cards)), repeat=2):
            if table[below] >> above & 1:
                piles[target.index], piles[source.index] = bytes([below]), bytes([above])
                table[below] ^= (move.fault(tuple(piles), variables) is not None) << above
    return tuple(table)
