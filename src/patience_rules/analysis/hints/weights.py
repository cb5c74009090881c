"""The fair player's weights for each style of game. It must keep more options open."""

from __future__ import annotations

from typing import Final

from patience_rules.analysis.general.heuristic import Weights, style
from patience_rules.analysis.general.weights import SEEING
from patience_rules.engine.compiled import CompiledRules

BLIND: Final = {
    "runs": Weights(
        card=1, hidden=40, hidden_depth=3.3, covers=2, covers_suit=2.5, disorder=5, footing=5
    ),
    "waste": Weights(
        covers=8,
        covers_suit=4,
        buried=2,
        disorder=6,
        column=8,
        footing=6,
        parked=12,
        stock=8,
        waste=12,
        waste_covers=4,
        waste_early=10,
        redeal=100,
        step=7,
    ),
    "whole suits": Weights(
        card=4,
        hidden=48,
        hidden_depth=-2.8,
        covers=2,
        disorder=30,
        rise=9,
        covers_parent=3,
        column=15,
        footing=10,
    ),
    # Some cards may be built together but not picked up together.
    "whole suits, split": Weights(
        card=2.8,
        hidden=65,
        hidden_depth=-2.3,
        covers=2.6,
        covers_suit=1.6,
        disorder=19,
        rise=6.2,
        covers_parent=2.4,
        untidy=3.8,
        tangle=13,
        split=80,
        column=14,
        footing=5.5,
    ),
}


def blind_weights(rules: CompiledRules) -> Weights:
    """The weights for a game. A style with none of its own has the solver's."""
    kind, masks = style(rules), rules.masks
    lifting = [spec.index for spec in rules.structure.specs if spec.lifts and not spec.lifts_any]
    if kind == "whole suits" and any(masks.carries[i] != masks.on[i] for i in lifting):
        kind = "whole suits, split"
    return BLIND.get(kind) or SEEING[kind]
