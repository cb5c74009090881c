"""A ruleset without the rules that can never decide a move.

A cell's build rule is one, as is a source that gives no card. The engine keeps them, since they
choose between refusals. Games with equal effective rules allow the same moves in every position.
"""

from __future__ import annotations

import attrs

from patience_rules.model.conditions import NO_LIMIT, Code, Ordered, Spells, within
from patience_rules.model.formula import NEVER, leaves_of
from patience_rules.model.ruleset import PileRules, Ruleset, TurnPiles


def effective_rules(rules: Ruleset) -> Ruleset:
    """The rules, with one value for each that makes no difference."""
    redeal = rules.draw and rules.draw.redeal
    leaves = (leaf for formula in rules.formulas() for leaf in within(formula))
    # These may ask a pile what it takes, though no move could bring it a card.
    is_asked = (
        any(rules.play_steps())
        or (redeal is not None and not isinstance(redeal, TurnPiles))
        or any(isinstance(leaf, Ordered) and leaf.rule is None for leaf in leaves)
    )
    return attrs.evolve(rules, piles=tuple(_pile(p, rules, is_asked) for p in rules.piles))


def _pile(pile: PileRules, rules: Ruleset, is_asked: bool) -> PileRules:
    others = {p.key: p for p in rules.piles if p.gives and p is not pile}
    feeds, fills = (tuple(filter(others.__contains__, keys)) for keys in (pile.feeds, pile.fills))
    # Code and word rules judge more than a card laid on a card, so they always stay.
    judges_more = any(
        leaves_of(rule, kind) for rule in (pile.build, pile.fill) for kind in (Code, Spells)
    )
    if judges_more or pile.discards is not None or pile.takes == "complete runs":
        return attrs.evolve(pile, feeds=feeds, fills=fills)
    build = NEVER if pile.capacity == 1 and not is_asked else pile.build
    feeds, fills = feeds if build != NEVER else (), fills if pile.fill != NEVER else ()
    fill = pile.fill
    if not (is_asked or pile.home or pile.exchanges):
        build, fill = build if feeds else NEVER, fill if fills else NEVER
    gets_groups = pile.capacity > 1 and any(others[key].pick_up.runs for key in (*feeds, *fills))
    return attrs.evolve(
        pile,
        build=build,
        fill=fill,
        suit=None if fill == NEVER else pile.suit,
        capacity=pile.capacity if pile.capacity < len(rules.deck) else NO_LIMIT,
        takes=pile.takes if gets_groups else "single cards",
        feeds=feeds,
        fills=fills,
    )
