"""The stock."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Final

import attrs

from patience_rules.cards import MOST_CARDS
from patience_rules.dsl.functions import is_own
from patience_rules.dsl.piles import Piles, pile_list
from patience_rules.dsl.playing import Doing, Doings, done_by, play_steps, send
from patience_rules.dsl.presets import Waste
from patience_rules.dsl.ranks import fixed_rank
from patience_rules.dsl.redealing import TOP_UP, TURN_OVER, Redealing
from patience_rules.dsl.sampling import sample
from patience_rules.dsl.scope import Scope
from patience_rules.dsl.term import Term, call_of, meaning, several
from patience_rules.errors import DefinitionError, quote, whole_number
from patience_rules.keywords import flag
from patience_rules.model.comparison import sameness
from patience_rules.model.formula import ALWAYS
from patience_rules.model.names import STOCK, WASTE, some_names
from patience_rules.model.relations import Constant
from patience_rules.model.ruleset import (
    MOST_REDEALS,
    DrawRule,
    GatherPiles,
    RedealRule,
    TakeSteps,
    TurnPiles,
)
from patience_rules.model.steps import Send


class Limit(Constant):
    """A number of redeals that is no number."""

    UNLIMITED = "unlimited"


UNLIMITED: Final = Limit.UNLIMITED


@attrs.frozen(repr=False)
class Stock(Piles):
    """The pile ``s``: the cards left after the setup, face down, given out by the move ``deal``.

    It also takes ``locked_until``, which bars dealing, and ``owned``, as for :class:`Piles`.
    With ``turn_up=True`` it is an *open* stock, whose top card is face up and may be played;
    with ``"last card"``, only its last card is.
    With ``close_up=True``, ``deal`` first closes up the piles that it deals to.

    Attributes:
        draw: How many cards each of the piles in ``to`` gets, one by one and face up. 1 by
            default. Full piles are passed over. With 0, ``deal`` can only redeal. A list of
            numbers gives one for each pass, the last serving for the rest. Or give the
            :ref:`steps <play-steps>` that ``deal`` takes while the stock has a card.
        to: ``WASTE`` by default; ``TABLEAU`` deals a round.
        at_a_time: How many cards a pile gets at each of its turns.
        new_pile_at: A rank. Instead of going round, cards go on one pile until a card of this
            rank starts the next.
        barred_by_gap: Refuse to deal while one of those piles is empty.
        redeals: How many redeals are allowed, or ``UNLIMITED``. None by default.
        redeal: What ``deal`` does once the stock is empty. ``TURN_OVER``, the default, makes
            the piles dealt to a new stock in the same order, and draws nothing. ``TOP_UP``
            turns them beneath a stock too short for a full draw, and draws in the same move.
            :func:`gather` and :func:`repack` collect any piles. Or give the steps that it takes.

    Example:
        >>> Stock(draw=3, redeals=UNLIMITED)
        Stock(draw=3, redeals=UNLIMITED)
    """

    role = STOCK
    _defaults: ClassVar[Mapping[str, Any]] = {"accepts_from": (), "turn_up": False}
    _allowed = (
        "draw",
        "to",
        "at_a_time",
        "new_pile_at",
        "barred_by_gap",
        "redeals",
        "redeal",
        "turn_up",
        "locked_until",
        "close_up",
        "owned",
    )

    draw: int | Sequence[int] | Doings = attrs.field(
        default=1, kw_only=True, eq=sameness, hash=False
    )
    to: tuple[str, ...] = attrs.field(default=(WASTE,), converter=pile_list, kw_only=True)
    at_a_time: int = attrs.field(default=1, kw_only=True)
    new_pile_at: int | None = attrs.field(default=None, kw_only=True)
    barred_by_gap: bool = attrs.field(default=False, kw_only=True)
    redeals: int | Limit = attrs.field(default=0, kw_only=True)
    redeal: Redealing | Doings = attrs.field(
        default=TURN_OVER, kw_only=True, eq=sameness, hash=False
    )

    def _check(self) -> None:
        super()._check()
        some_names("to", self.to)
        flag("barred_by_gap", self.barred_by_gap)
        if self.new_pile_at is not None:
            fixed_rank("new_pile_at", self.new_pile_at)
        if self.redeals is not UNLIMITED:
            whole_number("redeals (or UNLIMITED)", self.redeals, 0, MOST_REDEALS)
        self._check_draw()
        self._check_redeal()

    def _check_draw(self) -> None:
        counts = _counts(self)
        if not counts:
            play_steps("draw", self.draw)
        for count in counts:
            whole_number("draw", count, int(len(counts) > 1), MOST_CARDS)
        whole_number("at_a_time", self.at_a_time, 1, MOST_CARDS // (max(counts, default=1) or 1))
        says_how = self.at_a_time > 1 or self.new_pile_at
        if self.draw == 0 and (self.to != (WASTE,) or says_how):
            raise DefinitionError("draw: with 0 no card is dealt, so do not say where or how")
        if not counts and says_how:
            raise DefinitionError("draw: its steps say how cards are dealt; leave the rest out")
        if len(counts) > 1 and not (
            isinstance(self.redeals, int) and len(counts) <= self.redeals + 1
        ):
            raise DefinitionError(f"draw: for {len(counts)} passes, give a number as redeals=")
        if self.barred_by_gap and self.to == (WASTE,):
            raise DefinitionError("barred_by_gap: the waste starts empty; use it with to=TABLEAU")
        if self.close_up and self.barred_by_gap:
            raise DefinitionError("close_up: with barred_by_gap=True there is no gap to close")

    def _check_redeal(self) -> None:
        given: object = self.redeal
        if isinstance(given, int | Limit):
            raise DefinitionError(f"redeal: that is how; for how many, give redeals={given!r}")
        steps = several(given)
        if not isinstance(given, Redealing) and not (
            steps and all(isinstance(step, Doing) or is_own(step, "redeal") for step in steps)
        ):
            raise DefinitionError(
                "redeal: use TURN_OVER, TOP_UP, gather(), repack(), reshuffle(), steps such as "
                f"send(), or a function, not {quote(given)}"
            )
        if self.redeals == 0 and given is not TURN_OVER:
            raise DefinitionError("redeal: none is allowed; give redeals= a number or UNLIMITED")
        if self.draw == 0 and self.redeals != 0 and (given is TURN_OVER or given is TOP_UP):
            raise DefinitionError("redeal: with draw=0 there is no waste to turn; use gather()")


def _counts(stock: Stock) -> list[Any]:
    """How many cards a draw gives in each pass; nothing if steps say what it does."""
    given = several(stock.draw) or (None,)
    return [] if any(isinstance(part, Term) or callable(part) for part in given) else list(given)


def draw_rule(stock: Stock, scope: Scope) -> DrawRule:
    """What the move ``deal`` does."""
    counts = _counts(stock)
    while len(counts) > 1 and counts[-1] == counts[-2]:
        counts.pop()
    steps = () if counts else done_by(several(stock.draw), Scope(scope.seating, "draw"))
    has_targets = any(counts) or (
        steps and (stock.to != (WASTE,) or WASTE in scope.seating.directory)
    )
    targets = scope.dealable(stock.to, "to") if has_targets else ()
    redeal: RedealRule | None = None
    if isinstance(stock.redeal, Redealing):
        redeal = meaning(stock.redeal, attrs.evolve(scope, option="redeal"))
    else:
        redeal = TakeSteps(done_by(several(stock.redeal), Scope(scope.seating, "redeal")))
    if redeal == GatherPiles(targets, False, (), False):
        redeal = TurnPiles(top_up=False)
    if stock.redeals != 0 and isinstance(redeal, TurnPiles) and not targets:
        raise DefinitionError("redeal: there is no waste to turn; name the piles in to=")
    rule = DrawRule(
        targets=targets,
        counts=tuple(counts),
        steps=steps,
        at_a_time=stock.at_a_time,
        new_pile_at=scope.rank(int(stock.new_pile_at)) if stock.new_pile_at else None,
        barred_by_gap=stock.barred_by_gap,
        closes_up=stock.close_up,
        redeals=stock.redeals if isinstance(stock.redeals, int) else None,
        redeal=None if stock.redeals == 0 else redeal,
    )
    return _as_counts(rule)


def _as_counts(rule: DrawRule) -> DrawRule:
    """A draw by packets or by a step, as the plain draw that does the same, if there is one."""
    if len(rule.targets) == 1 and not rule.new_pile_at:
        counts = tuple(count * rule.at_a_time for count in rule.counts)
        rule = attrs.evolve(rule, counts=counts, at_a_time=1)
    match rule.steps:
        case (Send(routes, count, card=-1, fitting=False),) if count < MOST_CARDS:
            piles = tuple(dict.fromkeys(pile for _, pile, _ in routes if pile != "s"))
            is_plain = routes == tuple(("s", pile, ALWAYS) for pile in piles)
            # These look at the targets, and a stock is topped up by the size of its draw.
            looks = rule.barred_by_gap or rule.closes_up or isinstance(rule.redeal, TurnPiles)
            tops_up = rule.redeal == TurnPiles(top_up=True)
            if is_plain and not tops_up and (piles == rule.targets or not looks):
                return attrs.evolve(rule, targets=piles, counts=(count,), steps=())
    return rule


def with_waste(groups: Sequence[Piles]) -> tuple[Piles, ...]:
    """The groups, with the waste that the stock deals to unless the game declares one."""
    if any(group.role == WASTE for group in groups):
        return tuple(groups)
    found: list[Piles] = []
    for group in groups:
        found.append(group)
        if isinstance(group, Stock) and _needs_waste(group):
            found.append(Waste(owned=group.owned))
    return tuple(found)


def _needs_waste(stock: Stock) -> bool:
    if counts := _counts(stock):
        return any(counts) and not {WASTE, "w"}.isdisjoint(stock.to)
    return _names_waste(stock.draw)


def _names_waste(value: object) -> bool:
    if isinstance(value, Term):
        value = call_of(value).values()
    if isinstance(value, list | tuple):
        return any(map(_names_waste, value))
    return isinstance(value, str) and not {WASTE, "w"}.isdisjoint(value.split())


sample("a draw for each pass", "draw", lambda s: {"draw": [s.pick(2, 3), 1], "redeals": 2})
sample("steps", "draw", lambda s: [s.term("step"), send(STOCK, s.pick(WASTE, "tableau"))])
