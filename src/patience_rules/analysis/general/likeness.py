"""How much two games are alike to play, as far as their rules and a deal tell."""

from __future__ import annotations

from collections.abc import Iterable
from math import log2
from operator import mul
from statistics import mean
from typing import Final, NamedTuple

from patience_rules.analysis.general.building import columns_of, is_roomy
from patience_rules.analysis.general.tried_rules import tried_rules
from patience_rules.engine.compiled import CompiledGame
from patience_rules.engine.rules.building import WholePile
from patience_rules.memo import kept_by_owner
from patience_rules.model.codec import face_down_count
from patience_rules.model.conditions import MatchOf, Ordered
from patience_rules.model.formula import Formula, leaves_of
from patience_rules.model.ruleset import TurnPiles


class Profile(NamedTuple):
    """Some facts of a game, each from 0 to 1. The defaults are how much a difference counts."""

    discards: float = 9  # Cards leave in pairs or sets.
    whole_runs: float = 6  # They go home only as complete runs.
    sorting: float = 5  # The game is won by putting piles in order.
    gaps: float = 5  # What fills a space hangs on another pile.
    size: float = 3
    foundations: float = 2  # How many unlike kinds there are.
    suitless: float = 1  # Foundations take several suits.
    columns: float = 3
    breadth: float = 6  # How many cards may be built on one.
    runs: float = 2  # Groups move together.
    any_group: float = 2
    split: float = 1  # Some cards that are built together do not move together.
    spaces: float = 2  # How many cards may fill one.
    cells: float = 3
    refills: float = 1.5
    reserve: float = 1  # The share of the cards that are dealt to piles that take none.
    hidden: float = 2
    stock: float = 4
    deals_to_columns: float = 2
    draw: float = 0.5  # How many cards at a time.
    redeals: float = 2
    gathers: float = 1.5  # A redeal picks up the table.
    overlaps: float = 2  # Piles lie over other piles.
    closes_up: float = 4  # Piles move along into the spaces.


_DIGIT: Final = 9


def distance(one: str, other: str) -> float:
    """How far apart two profiles are."""
    gaps = [abs(a - b) for a, b in zip(one.encode(), other.encode(), strict=True)]
    return float(sum(map(mul, gaps, Profile()))) / _DIGIT


def facts_of(profile: str) -> Profile:
    """The facts that a profile's digits stand for."""
    return Profile(*(int(digit) / _DIGIT for digit in profile))


@kept_by_owner(most=64)
def profile_of(engine: CompiledGame) -> str:
    """A game's profile, with a digit for each fact."""
    position, variables = engine.trial_deal
    rules = tried_rules(engine.rules(variables))
    structure = rules.structure
    masks, side, ruleset = rules.masks, structure.sides[0], structure.ruleset
    cards, size, draw = len(structure.codec.pack), len(structure.codec.cards), ruleset.draw
    every, columns = (1 << size) - 1, columns_of(rules)
    homes = [spec for spec in structure.specs if spec.home]
    away = [spec for spec in structure.specs if not spec.home and spec is not side.stock]
    lifting = [s for s in columns if s.lifts and not s.rules.pick_up.by_free_space]
    lifting = [s for s in lifting if all(g.reads == () for g in side.source_guards[s.index])]

    def widest(masks: Iterable[int]) -> float:
        return log2(1 + max([(mask & every).bit_count() for mask in masks], default=0)) / 4.5

    def breadth(index: int) -> float:
        return widest(sorted(masks.on[index][:size], key=int.bit_count)[: 1 + size // 2])

    facts = Profile(
        discards=any(spec.rules.discards is not None for spec in homes),
        whole_runs=any(spec.group_size for spec in homes),
        sorting=isinstance(ruleset.win, Formula) and bool(leaves_of(ruleset.win, Ordered)),
        gaps=any(leaves_of(spec.rules.fill, MatchOf) for spec in away),
        size=cards / 156,
        foundations=(len({masks.on[spec.index] for spec in homes}) - 1) / 3,
        suitless=any(breadth(spec.index) > widest([1]) for spec in homes),
        columns=log2(1 + len(columns)) / 4.5,
        breadth=mean([breadth(spec.index) for spec in columns] or [0]),
        runs=bool(lifting),
        any_group=WholePile not in structure.traits and any(s.lifts_any for s in columns),
        split=any(masks.carries[s.index] != masks.on[s.index] for s in lifting if not s.lifts_any),
        spaces=widest(masks.into[spec.index] for spec in columns),
        cells=log2(1 + sum(not (is_roomy(s) or side.is_closed(s)) for s in away)) / 4,
        refills=any(spec.rules.refill for spec in away),
        reserve=2 * sum(len(position[s.index]) for s in away if side.is_closed(s)) / cards,
        hidden=2 * sum(face_down_count(position[spec.index]) for spec in away) / cards,
        stock=len(position[side.stock.index]) / cards if side.stock else 0,
        deals_to_columns=bool(draw and len(draw.targets) > 1),
        draw=(max(draw.counts, default=1) - 1) / 2 if draw else 0,
        redeals=1 if structure.redeals is None else min(0.7, log2(1 + structure.redeals) / 3),
        gathers=bool(draw and draw.redeal and not isinstance(draw.redeal, TurnPiles)),
        overlaps=any(spec.covered_by for spec in away),
        closes_up=any(spec.rules.closes_up for spec in away),
    )
    return "".join(str(round(_DIGIT * min(1, max(0, fact)))) for fact in facts)
