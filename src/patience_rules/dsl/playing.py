"""Steps that happen during play, and the moves and events that set them off."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Final, Literal, TypeAlias

import attrs

from patience_rules.cards import MOST_CARDS
from patience_rules.dsl.card_sets import ANY_CARD
from patience_rules.dsl.functions import is_own, own_step
from patience_rules.dsl.rule import GivenCondition, GivenRule, Rule, check_rule, formula, formula_at
from patience_rules.dsl.sampling import Sampler, sample
from patience_rules.dsl.scope import Scope
from patience_rules.dsl.term import Term, call, makes_term, meaning, several
from patience_rules.errors import DefinitionError, quote, whole_number
from patience_rules.keywords import flag
from patience_rules.model.conditions import Keys, TallyAt
from patience_rules.model.custom import TableFunction
from patience_rules.model.formula import ALWAYS, Formula
from patience_rules.model.names import LOCK, WILDS, Names, some_names
from patience_rules.model.steps import MOST_TALLY, ExtraMove, PlayStep, Send, Tally, TurnUp, When

_MOST_ROUTES: Final = 20_000
_LAYOUT_LINES: Final = "game base direction seed turn passed claims redeals_left wild lock".split()  # noqa: SIM905


class Doing(Term[PlayStep]):
    """A step during play: :func:`send`, :func:`turn_up`, :func:`tally` or :func:`when`."""

    __slots__ = ()


class Allowed(Term[ExtraMove]):
    """A move of a game's own."""

    __slots__ = ()


Doings: TypeAlias = Doing | TableFunction | Sequence[Doing | TableFunction]


def play_steps(field: str, value: object) -> list[Any]:
    """Read one step of play or a list of them."""
    for step in (found := list(several(value))):
        if not (isinstance(step, Doing) or is_own(step, field)):
            raise DefinitionError(
                f"{field}: use send(), turn_up(), tally(), when() or a function, not {quote(step)}"
            )
    return found


def done_by(steps: Iterable[object], scope: Scope) -> tuple[PlayStep, ...]:
    """What some steps of play come to."""
    found = tuple(
        meaning(s, scope) if isinstance(s, Doing) else own_step(s, "__call__", "a Table", scope)
        for s in steps
    )
    if any(isinstance(step, When) and step.sources for step in found):
        raise DefinitionError(f"{scope.option}: move_from= and move_to= are for a when() in also=")
    return found


def _movable(scope: Scope, given: tuple[str, ...], field: str) -> Keys:
    keys, seats = scope.find(given, field), scope.seating.seats
    if any(key in seats and seats[key].role in (LOCK, WILDS) for key in keys):
        raise DefinitionError(f"{field}: a step cannot use the lock or the wilds")
    return keys


def _routes(scope: Scope, sources: Keys, to: tuple[str, ...], field: str) -> list[tuple[str, str]]:
    """From each source to each of the piles that ``to`` names, as seen from that source."""
    routes = [(s, target) for s in sources for target in _movable(scope.at(s), to, field)]
    if len(routes) > _MOST_ROUTES:
        raise DefinitionError(f"{field}: it may join at most {_MOST_ROUTES:,} pairs of piles")
    scope.seating.link(scope.option, len(routes))
    return routes


@makes_term
def send(
    source: Names,
    to: Names,
    *,
    count: int | Literal["all"] = 1,
    card: int = -1,
    where: GivenCondition | None = None,
    fitting: bool = False,
) -> Doing:
    """Move a card from each of some piles to each of some others, whatever their rules say.

    Cards land face up, but face down in the stock. A pile that is full gets none, nor does one
    whose ``dealt_if=`` bars a card from the stock.

    Args:
        source: The piles that give.
        to: The piles that get. A :ref:`neighbour's name <neighbours>` is read from each source.
        count: How many times round, or ``"all"`` until no card can go.
        card: Which card of the source goes, from 0 at the bottom or -1 at the top.
        where: A condition that picks the piles, once, before any card moves. It is about each
            source or, if there is only one, about each of the piles that get.
        fitting: Give each source's card only to the first pile whose rules would take it.

    Example:
        >>> from patience_rules import STOCK, TABLEAU, holding
        >>> send(STOCK, TABLEAU, count=2, where=holding(at_least=1))
        send('stock', 'tableau', count=2, where=holding(at_least=1))
    """
    givers, takers = some_names("source", source), some_names("to", to)
    turns = MOST_CARDS if count == "all" else whole_number("count (or 'all')", count, 1, MOST_CARDS)
    whole_number("card", card, -MOST_CARDS, MOST_CARDS)
    if where is not None:
        check_rule("where", where, "condition")

    def means(scope: Scope) -> PlayStep:
        sources = _movable(scope, givers, "source")

        @cache
        def picked(key: str) -> Formula:
            return ALWAYS if where is None else formula_at(where, scope, key, "condition")

        routes = _routes(scope, sources, takers, "to")
        if {*sources} & {target for _, target in routes}:
            if count == "all":
                raise DefinitionError("count: with 'all', no pile may both give and get")
            scope.seating.link(scope.option, len(routes) * (turns - 1))  # The cards never run out.
        chosen = ((s, t, picked(s if len(sources) > 1 else t)) for s, t in routes)
        return Send(tuple(chosen), turns, card, fitting)

    options = {"count": None if count == 1 else count, "card": None if card == -1 else card}
    piles, fits = map(" ".join, (givers, takers)), flag("fitting", fitting)
    return Doing(call("send", *piles, **options, where=where, fitting=fits), means)


@makes_term
def turn_up(*piles: str) -> Doing:
    """Turn the top card of each of these piles face up. It serves piles with ``turn_up=False``."""
    named = some_names("piles", piles)

    def means(scope: Scope) -> PlayStep:
        if "s" in (keys := _movable(scope, named, "turn_up()")):
            raise DefinitionError("turn_up(): for an open stock, use Stock(turn_up=True)")
        return TurnUp(scope.sorted(keys))

    return Doing(call("turn_up", *named), means)


def _tally_name(name: object) -> str:
    if (
        isinstance(name, str)
        and re.fullmatch("[a-z][a-z_]{1,30}", name)
        and name not in _LAYOUT_LINES
    ):
        return name
    raise DefinitionError(
        f"name: call a tally by one word of 2 to 31 letters a to z, not {quote(name)}; these "
        f"are taken: {', '.join(_LAYOUT_LINES)}"
    )


@makes_term
def tally(name: str, *, add: int = 0, to: int | None = None, start: int | None = None) -> Doing:
    """Change a number that the position keeps, such as how many draws are left.

    It never goes below 0. A layout gives it on a line of its own, and :func:`tallied` reads it.

    Args:
        name: What it is called.
        add: What to add to it, which may be negative.
        to: What to set it to instead.
        start: What it is after the deal, if not 0.

    Example:
        >>> tally("draws", add=-1, start=3)
        tally('draws', add=-1, start=3)
    """
    whole_number("add", add, -MOST_TALLY, MOST_TALLY)
    for field, value in (("to", to), ("start", start)):
        if value is not None:
            whole_number(field, value, 0, MOST_TALLY)
    if bool(add) == (to is not None):
        raise DefinitionError("tally(): give either add= or to=")
    step = Tally(_tally_name(name), add, to, start or None)
    return Doing(call("tally", name, add=add or None, to=to, start=start), lambda scope: step)


@makes_term
def tallied(name: str, *values: int) -> Rule:
    """The condition that a :func:`tally` stands at one of these numbers."""
    if not 0 < len(values) <= MOST_CARDS:
        raise DefinitionError(f"tallied(): give 1 to {MOST_CARDS} numbers")
    wanted = sorted({whole_number("tallied()", value, 0, MOST_TALLY) for value in values})
    leaf = TallyAt(_tally_name(name), tuple(wanted))
    return Rule(call("tallied", name, *values), lambda scope: leaf, "position")


@makes_term
def when(
    condition: GivenCondition | None = None,
    *,
    then: Doings,
    otherwise: Doings = (),
    move_from: Names | None = None,
    move_to: Names | None = None,
) -> Doing:
    """Take some steps if a condition holds.

    In a game's ``also=``, it happens by itself: after the deal and after any move that leaves the
    condition true, until nothing more changes. Among other steps, it is a choice between two ways.

    Args:
        condition: What must hold.
        then: The steps.
        otherwise: The steps to take if it does not hold.
        move_from: Do it just once after each move from one of these piles. ``deal`` is a move from
            the stock. The condition and the steps may then name ``"source"`` and ``"target"``.
        move_to: The same, for each move to one of these piles.

    Example:
        >>> from patience_rules import CELLS, FOUNDATIONS, adding_to
        >>> rule = when(adding_to(15, piles=CELLS), then=send(CELLS, FOUNDATIONS))
    """
    if condition is not None:
        check_rule("when()", condition, "condition")
    steps, others = play_steps("then", then), play_steps("otherwise", otherwise)
    sources, targets = (
        () if piles is None else some_names(field, piles)
        for field, piles in (("move_from", move_from), ("move_to", move_to))
    )

    def means(scope: Scope) -> PlayStep:
        starts = scope.find(sources, "move_from") or (scope.seating.seats if targets else ())
        ends = scope.sorted(scope.find(targets, "move_to"))
        scope = attrs.evolve(scope, in_move=scope.in_move or bool(starts))
        test = ALWAYS if condition is None else formula(condition, scope, "condition")
        return When(test, done_by(steps, scope), done_by(others, scope), scope.sorted(starts), ends)

    given = [] if condition is None else [condition]
    moves = {"move_from": " ".join(sources), "move_to": " ".join(targets)}
    return Doing(call("when", *given, then=steps, otherwise=others or None, **moves), means)


@makes_term
def allow(source: Names, target: Names, rule: GivenRule = ANY_CARD, *, then: Doings) -> Allowed:
    """A move of the game's own, for ``also=``. It is written as any other, such as ``t5-t2``.

    Args:
        source: The piles that it may start from. Their top card must be face up and free to go.
        target: The piles that it may end on. A :ref:`neighbour's name <neighbours>` is read from
            each source.
        rule: What the source's top card must fit, as if it were built on the target.
        then: What the move does. The steps and the rule may name ``"source"`` and ``"target"``.
            The move is legal only if its first step can do something.

    Example:
        >>> from patience_rules import FOUNDATIONS, TABLEAU, same_rank
        >>> capture = [send("target", FOUNDATIONS), send("source", "target")]
        >>> rule = allow(TABLEAU, "-1 -3", same_rank(), then=capture)
    """
    starts, ends, steps = (
        some_names("source", source),
        some_names("target", target),
        play_steps("then", then),
    )
    check_rule("rule", rule, "build")
    if not steps:
        raise DefinitionError("then: say what the move does, such as send('source', 'target')")

    def means(scope: Scope) -> ExtraMove:
        routes = _routes(scope, scope.sorted(_movable(scope, starts, "source")), ends, "target")
        if not (routes := [(start, end) for start, end in routes if start != end]):
            raise DefinitionError("allow(): name two different piles for the move to join")
        scope, before = attrs.evolve(scope, in_move=True), scope.seating.links
        move = ExtraMove(tuple(routes), done_by(steps, scope), formula(rule, scope, "move"))
        # Each route has the steps and the rule to itself.
        scope.seating.link(scope.option, (scope.seating.links - before) * (len(routes) - 1))
        return move

    given = [] if rule is ANY_CARD else [rule]
    return Allowed(call("allow", " ".join(starts), " ".join(ends), *given, then=steps), means)


def _sample_send(s: Sampler) -> Doing:
    return s.pick(
        send(s.places(), "foundations", fitting=True),
        send("tableau", s.pick("here", "next"), card=s.pick(0, -1)),
        send("t1", "t2", count=s.pick(1, 2, "all"), where=s.pick(None, s.term("condition"))),
    )


def _sample_allow(s: Sampler) -> Allowed:
    swap = [send("target", "source", card=0), send("source", "target", card=-2)]
    steps = s.pick(swap, [send("source", "target")], [send("source", "foundations", fitting=True)])
    return allow("tableau", s.pick("tableau", "-1", "next"), s.term("build"), then=steps)


def _sample_tally(s: Sampler) -> list[Doing]:
    count = when(tallied("moves", 0, 1), then=tally("moves", add=1), move_to=s.places())
    return [
        count,
        when(tallied("moves", 2), then=[s.term("step"), tally("moves", to=0)], move_from="t1"),
    ]


sample("send", "step", _sample_send)
sample("turn_up", "step", lambda s: turn_up(*s.places()))
sample("when", "step", lambda s: when(s.term("condition"), then=_sample_send(s)))
sample("when", "also", lambda s: when(s.term("condition"), then=s.term("step")))
sample("after a move", "also", lambda s: when(then=s.term("step"), move_from=s.places(stock=True)))
sample("tally", "also", _sample_tally)
sample("allow", "also", _sample_allow)
