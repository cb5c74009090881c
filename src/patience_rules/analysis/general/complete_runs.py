"""Where complete runs go home by themselves, a move is as plain as any other until it makes one."""

from __future__ import annotations

from patience_rules.engine.compiled import CompiledRules
from patience_rules.memo import Memo
from patience_rules.model.codec import TURN_UP


def complete_runs(rules: CompiledRules) -> Memo[bytes, bool] | None:
    """Whether a pile may hold such a run, at any height; None in other games."""
    collectors = {s.kind: s for s in rules.structure.specs if s.rules.collects}.values()

    def holds_run(pile: bytes) -> bool:
        cards = pile.translate(TURN_UP)
        return any(
            rules.masks.direction_of(spec, cards[end - spec.capacity : end]) is not None
            for spec in collectors
            for end in range(spec.capacity, len(cards) + 1)
        )

    return Memo(holds_run, 2**14) if collectors else None
