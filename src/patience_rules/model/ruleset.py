"""A game's rules in their normal form. Declarations that come to equal rulesets are one game.

A ruleset has no groups, roles or ranges: each pile has its own rules, and names others by their
keys. With two players it is the table as either of them sees it.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Final, Literal, TypeAlias

import attrs

from patience_rules.cards import Deck
from patience_rules.model.codec import EVERY_CARD, Codec
from patience_rules.model.conditions import Code, Keys, fixed_part, speaks_of_base
from patience_rules.model.formula import ALWAYS, NEVER, Formula
from patience_rules.model.names import CELLS, FOUNDATIONS, LOCK, STOCK, TABLEAU, Directory, Role
from patience_rules.model.ranks import FromBase, resolve
from patience_rules.model.relations import RankStep, mask_of, uses_base
from patience_rules.model.steps import (
    SOURCE,
    TARGET,
    DealStep,
    ExtraMove,
    OwnDealStep,
    PlayStep,
    Pull,
    Rows,
    Send,
    ThrowOut,
    When,
    all_steps,
    formulas_in,
)

MOST_REDEALS: Final = 1000

Takes: TypeAlias = Literal["single cards", "groups", "complete runs"]
Turning: TypeAlias = bool | Literal["last card"]
Lying: TypeAlias = Literal["anywhere", "touching", "in line"]
Barred: TypeAlias = Literal["all", "groups", "parts"]


@attrs.frozen
class Lifting:
    """Which cards may be picked up together.

    Attributes:
        runs: A group must follow one of these throughout. With none, only the top card moves.
        whole: A group must be all the face-up cards.
        by_free_space: A group may be no longer than the empty piles could carry.
    """

    runs: tuple[Formula, ...] = ()
    whole: bool = False
    by_free_space: bool = False
    code: Code | None = None


@attrs.frozen
class Bar:
    """Some moves from these piles are refused, unless a condition holds."""

    piles: Keys
    until: Formula
    which: Barred


@attrs.frozen
class Refilling:
    """An emptied pile gets cards from the first supplier that has any: at once, or ``when``."""

    suppliers: Keys
    count: int
    when: Formula | None


@attrs.frozen
class PairRule:
    """Two cards are discarded if they match either way round, and those of a set go alone."""

    match: Formula
    alone: Formula
    lying: Lying


@attrs.frozen
class SetRule:
    """Several cards are discarded together.

    Attributes:
        match: A relation between each card and the next, and any total for them all; or ranks.
        sizes: How many cards there may be.
        via: The piles of one card in which the set is gathered, if it is not on top of a pile.
    """

    match: Formula | tuple[int, ...]
    sizes: range
    via: Keys


@attrs.frozen
class LineRule:
    """Cards that lie side by side are discarded, by playing the one at one end on the other.

    Attributes:
        between: How the two cards on either side of them must relate, if that matters.
        played_first: Whether the card that is played goes first, rather than the leftmost.
    """

    cards: SetRule
    between: Formula | None
    played_first: bool


@attrs.frozen
class OutrankRule:
    """A card is discarded while another is in play that relates so to it."""

    higher: RankStep


DiscardRule: TypeAlias = PairRule | SetRule | LineRule | OutrankRule | Code


@attrs.frozen(kw_only=True)
class PileRules:
    """All the rules of one pile.

    Attributes:
        name: The name of its group, if that has one.
        block: A number that it shares with the piles that lie together with it on the table.
        offset: Where it lies in a block with a shape, in card widths and heights.
        cell: Its row and column, from 0, in a grid.
        covered_by: The piles that overlap it.
        discards: What it takes, if it is a discard pile.
        feeds: The piles whose cards may be built here. ``fills`` is the same for a space.
        direction: The piles whose direction is settled with its own, if play settles it.
        closes_up: The piles with which it closes up after each move.
        collects: Whether complete runs come here by themselves.
        sets_base: How far its first card is from the base rank, if that card may set the base.
    """

    key: str
    role: Role
    name: str | None = attrs.field(eq=False)
    owned: bool
    block: int
    offset: tuple[float, float] | None
    cell: tuple[int, int] | None
    covered_by: Keys
    build: Formula
    fill: Formula
    suit: str | None
    capacity: int
    takes: Takes
    discards: tuple[DiscardRule, ...] | None
    feeds: Keys
    fills: Keys
    closed_until: Formula
    bars: tuple[Bar, ...]
    gives: bool
    pick_up: Lifting
    locked_until: Formula
    turn_up: Turning
    refill: Refilling | None
    dealt_if: Formula
    direction: Keys
    closes_up: Keys
    collects: bool
    exchanges: bool
    sets_base: int | None

    @property
    def home(self) -> bool:
        """Whether the cards here count as home."""
        return self.role in (FOUNDATIONS, LOCK)

    def formulas(self) -> Iterator[Formula]:
        """Every formula in its rules."""
        yield from (self.build, self.fill, self.closed_until, self.locked_until, self.dealt_if)
        yield from (*self.pick_up.runs, *(bar.until for bar in self.bars))
        yield from filter(None, [self.pick_up.code, self.refill and self.refill.when])
        yield from (rule for rule in self.discards or () if isinstance(rule, Code))


@attrs.frozen
class TurnPiles:
    """Turn the piles dealt to into a new stock. To ``top_up`` is to do so early, and draw."""

    top_up: bool


@attrs.frozen
class GatherPiles:
    """Collect piles, perhaps shuffle them, deal them by some steps, and perhaps draw."""

    piles: Keys
    shuffle: bool
    steps: tuple[DealStep, ...]
    draw: bool


@attrs.frozen
class RepackPiles:
    """Stack piles, and cut the stack into packets."""

    piles: Keys
    size: int


@attrs.frozen
class ReshufflePiles:
    """Shuffle the cards that are out of order, and deal them back.

    Attributes:
        keep: For each pile, its order; ``None`` if that is its own fill and build.
        gaps: The piles to leave empty; or anywhere; or the first that is cleared in each row.
    """

    piles: Keys
    keep: tuple[Formula | None, ...]
    gaps: Keys | Literal["anywhere", "after those kept"]


@attrs.frozen
class TakeSteps:
    """Redeal by steps of play."""

    steps: tuple[PlayStep, ...]


RedealRule: TypeAlias = TurnPiles | GatherPiles | RepackPiles | ReshufflePiles | TakeSteps


@attrs.frozen(kw_only=True)
class DrawRule:
    """What the move ``deal`` does.

    Attributes:
        targets: The piles that it deals to, and that ``TurnPiles`` turns over.
        counts: How many times round the targets, in each pass. The last serves for the rest.
        steps: What happens instead, if there are no counts.
        redeals: How many each player has; ``None`` if they are unlimited.
    """

    targets: Keys
    counts: tuple[int, ...]
    steps: tuple[PlayStep, ...]
    at_a_time: int
    new_pile_at: int | None
    barred_by_gap: bool
    closes_up: bool
    redeals: int | None
    redeal: RedealRule | None


@attrs.frozen
class Contest:
    """Two players play until one is out of cards, or with ``play_on`` until both have passed."""

    play_on: bool


@attrs.frozen(kw_only=True, slots=False)
class Ruleset:
    """The rules of a game."""

    deck: Deck
    codec: Codec = attrs.field(eq=False, repr=False)
    piles: tuple[PileRules, ...]
    setup: tuple[DealStep, ...]
    draw: DrawRule | None
    extra_moves: tuple[ExtraMove, ...]
    triggers: tuple[When, ...]
    win: Formula | Contest
    players: int
    turns: bool

    def play_steps(self) -> Iterator[PlayStep]:
        """Every step that may be taken during play."""
        yield from all_steps(self.triggers)
        for move in self.extra_moves:
            yield from all_steps(move.steps)
        if self.draw:
            yield from all_steps(self.draw.steps)
            if isinstance(self.draw.redeal, TakeSteps):
                yield from all_steps(self.draw.redeal.steps)

    def formulas(self) -> set[Formula]:
        """Every formula in the rules of play."""
        found = {formula for pile in self.piles for formula in pile.formulas()}
        found.update(formulas_in(self.play_steps()), (move.rule for move in self.extra_moves))
        if isinstance(self.win, Formula):
            found.add(self.win)
        if self.draw and isinstance(self.draw.redeal, ReshufflePiles):
            found.update(filter(None, self.draw.redeal.keep))
        return found

    @cached_property
    def by_key(self) -> dict[str, PileRules]:
        """Each pile's rules."""
        return {pile.key: pile for pile in self.piles}

    @cached_property
    def directory(self) -> Directory:
        """The piles by the names that users give them."""
        return Directory((pile.key, pile.role, pile.name) for pile in self.piles)

    @cached_property
    def has_base(self) -> bool:
        """Whether a rule of play speaks of the base rank."""
        return any(map(speaks_of_base, self.formulas()))

    @cached_property
    def first_card_sets_base(self) -> bool:
        """Whether the first card that goes home sets the base rank, if nothing has before."""
        return any(pile.sets_base is not None for pile in self.piles)

    @cached_property
    def shuffles(self) -> bool:
        """Whether play can shuffle cards, so that a state needs a seed."""
        redeal = self.draw and self.draw.redeal
        return redeal.shuffle if isinstance(redeal, GatherPiles) else type(redeal) is ReshufflePiles

    @cached_property
    def in_order(self) -> frozenset[str]:
        """The foundations that no card reaches but by their own fill and build."""
        steps, redeal = list(self.play_steps()), self.draw and self.draw.redeal
        if any(isinstance(step, Code) for step in steps) or _throws_out_late(self):
            return frozenset()
        dealing = [*self.setup, *(redeal.steps if isinstance(redeal, GatherPiles) else ())]
        forced = {key for step in dealing if isinstance(step, Rows) for key in step.piles}
        forced.update(self.draw.targets if self.draw else ())
        forced.update(redeal.piles if isinstance(redeal, ReshufflePiles) else ())
        for step in steps:
            if isinstance(step, Send):
                forced.update(target for _, target, _ in step.routes if not step.fitting)
                forced.update(source for source, _, _ in step.routes if step.card != -1)
        if forced & {SOURCE, TARGET}:
            forced.update(key for m in self.extra_moves for route in m.routes for key in route)
            forced.update(key for when in self.triggers for key in (*when.sources, *when.targets))
        plain = (p for p in self.piles if p.discards is None and not p.refill)
        return frozenset(pile.key for pile in plain if pile.role == FOUNDATIONS) - forced


def _throws_out_late(rules: Ruleset) -> bool:
    """Whether a deal may take a card from beneath others that have gone home on it."""
    may_be_home = False
    for step in rules.setup:
        if may_be_home and isinstance(step, ThrowOut):
            return True
        may_be_home |= isinstance(step, OwnDealStep)
        may_be_home |= isinstance(step, Pull) and any(rules.by_key[k].home for k in step.piles)
        may_be_home |= isinstance(step, Rows) and step.play_home != NEVER
    return False


def in_play(rules: Ruleset, discards: PileRules) -> list[PileRules]:
    """The piles whose top cards a discard pile may take."""
    sources = (rules.by_key[key] for key in discards.feeds)
    return [pile for pile in sources if pile.gives and (pile.role != STOCK or pile.turn_up)]


def dealt_to(rules: Ruleset) -> Keys:
    """The piles that the move ``deal`` may give a card from the stock."""
    if not rules.draw:
        return ()
    sends = (step for step in all_steps(rules.draw.steps) if isinstance(step, Send))
    sent = (target for step in sends for source, target, _ in step.routes if source == "s")
    return tuple(dict.fromkeys([*rules.draw.targets, *sent]))


def fill_mask(pile: PileRules, codec: Codec, base: int) -> int:
    """The most cards that may fill a pile. A card that sets the base is judged by that base."""
    fill = fixed_part(pile.fill)
    if pile.sets_base is not None and not base and uses_base(fill):
        first = FromBase(pile.sets_base)
        return sum(
            fill_mask(pile, codec, each) & codec.of_ranks([resolve(first, codec, each)])
            for each in filter(None, codec.ranks)
        )
    return mask_of(fill, codec, base) & (
        codec.of_suit.get(pile.suit, 0) if pile.suit else EVERY_CARD
    )


def free_spaces(rules: Ruleset, source: PileRules) -> Keys:
    """The cells and columns that would take any card from a pile, and give it back."""
    roomy = (p for p in rules.piles if p.fill == ALWAYS and p.gives and not p.suit)
    return tuple(p.key for p in roomy if p.role in (CELLS, TABLEAU) and source.key in p.fills)
