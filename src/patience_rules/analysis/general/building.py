"""Which piles are built on, and how soon each card goes home, as far as judging a position goes."""

from __future__ import annotations

from typing import Final

from patience_rules.engine.compiled import CompiledRules
from patience_rules.engine.specs import PileSpec
from patience_rules.memo import kept_by_owner
from patience_rules.model.codec import codes

_MOST_IN_A_CELL: Final = 6


def is_roomy(spec: PileSpec) -> bool:
    """Whether a pile holds enough cards to be played as a column, and not as a cell."""
    return spec.capacity > _MOST_IN_A_CELL


def columns_of(rules: CompiledRules) -> list[PileSpec]:
    """The roomy piles that can be built on."""
    feeds = rules.structure.sides[0].feeds
    specs = rules.structure.specs
    return [s for s in specs if not s.home and feeds[s.index] and is_roomy(s)]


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
