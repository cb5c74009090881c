"""The weights for each style of game, found by ``benchmarks/tune.py``."""

from __future__ import annotations

from typing import Final

from patience_rules.analysis.scoring import Weights

SEEING: Final = {
    "open": Weights(
        card=10,
        covers=9,
        covers_suit=4.5,
        buried=0.8,
        disorder=2.6,
        column=4.5,
        footing=1.8,
        redeal=120,
        greed=1.5,
    ),
    "cells": Weights(
        card=35,
        covers=7.6,
        covers_suit=1.5,
        buried=1,
        disorder=1,
        column=9,
        footing=5.5,
        parked=7,
        greed=2.2,
    ),
    "runs": Weights(
        card=8,
        hidden=12,
        hidden_depth=3.3,
        covers=2,
        covers_suit=2.5,
        disorder=17,
        footing=5,
        waste=4,
        greed=2,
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
    ),
    "whole suits": Weights(card=2, hidden=30, covers=5, disorder=30, split=15, column=15, stock=20),
}
BLIND: Final = dict(SEEING)
