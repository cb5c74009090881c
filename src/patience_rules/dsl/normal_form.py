"""From a declaration to its ruleset."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain
from typing import Any, Final, get_args

import attrs

from patience_rules.cards import Deck
from patience_rules.dsl.conditions import HighestScore
from patience_rules.dsl.dealing import GivenStep, dealt_by, thrown_out
from patience_rules.dsl.discarding import Discarding
from patience_rules.dsl.functions import code
from patience_rules.dsl.moving import CardsFrom, PickUp
from patience_rules.dsl.piles import Piles, discard_rules
from patience_rules.dsl.playing import Allowed, Doing
from patience_rules.dsl.rule import formula
from patience_rules.dsl.scope import Scope, Seat, Seating
from patience_rules.dsl.shapes import covering, points_of, row_length
from patience_rules.dsl.stock import Stock, draw_rule, with_waste
from patience_rules.dsl.term import meaning
from patience_rules.errors import DefinitionError
from patience_rules.model.codec import Codec, codec_for
from patience_rules.model.conditions import NO_LIMIT, AllHome, Code, Count, Keys
from patience_rules.model.formula import ALWAYS, Formula, conjunction, conjuncts, leaves_of
from patience_rules.model.names import FOUNDATIONS, LOCK, MOST_PILES, STOCK, WASTE, WILDS, Role
from patience_rules.model.ranks import FromBase
from patience_rules.model.relations import OfRanks, is_one_way, sole_rank
from patience_rules.model.ruleset import (
    Bar,
    Contest,
    DiscardRule,
    DrawRule,
    Lifting,
    PileRules,
    Refilling,
    Ruleset,
    TakeSteps,
    TurnPiles,
)
from patience_rules.model.steps import ExtraMove, OwnDealStep, Send, SetBase, When

_SOLE_NAMES: Final = {STOCK: "s", WASTE: "w", WILDS: "wild", LOCK: "lock"}


def ruleset_of(
    deck: Deck,
    groups: Sequence[Piles],
    setup: Sequence[GivenStep],
    also: Sequence[Doing | Allowed],
    win: object,
    players: int,
    turns: bool,
) -> Ruleset:
    """The normal form of the parts of a game."""
    groups, codec = with_waste(groups), codec_for(deck, thrown_out(setup))
    seats = _seats(groups, deck, codec, players)
    seating = Seating(deck, codec, list(chain.from_iterable(seats)), players)
    piles: list[PileRules] = []
    for group, own in zip(groups, seats, strict=True):
        piles += _Group(group, own, seating).rules(piles[-1] if piles else None)
    stock = next((group for group in groups if isinstance(group, Stock)), None)
    extras = [meaning(each, Scope(seating, "also")) for each in also]
    rules = Ruleset(
        deck=deck,
        codec=codec,
        piles=tuple(piles),
        setup=dealt_by(setup, Scope(seating, "setup")),
        draw=draw_rule(stock, Scope(seating, "draw")) if stock else None,
        extra_moves=tuple(each for each in extras if isinstance(each, ExtraMove)),
        triggers=tuple(each for each in extras if isinstance(each, When)),
        win=_win(win, Scope(seating, "win")),
        players=players,
        turns=turns,
    )
    return _with_own_base(_with_plain_redeal(rules))


def _seats(groups: Sequence[Piles], deck: Deck, codec: Codec, players: int) -> list[list[Seat]]:
    totals: Counter[str] = Counter()
    for group in groups:
        totals[group.role] += group.count
    _check_counts(groups, totals, players)
    share = max(len(codec.ranks), -(-len(deck) // (totals[FOUNDATIONS] or 1)))
    numbered: Counter[str] = Counter()
    seats = []
    for group in groups:
        role, first = group.role, numbered[group.role] + 1
        keys = tuple(f"{role[0]}{number}" for number in range(first, first + group.count))
        keys = (_SOLE_NAMES[role],) if totals[role] == 1 and role in _SOLE_NAMES else keys
        numbered[role] += group.count
        room = share if group.capacity == "share" else group.capacity or NO_LIMIT
        rest = room, row_length(group.shape), role == STOCK and not group.turn_up
        seats.append([Seat(key, role, group.name, keys, n, *rest) for n, key in enumerate(keys)])
    return seats


def _check_counts(groups: Sequence[Piles], totals: Counter[str], players: int) -> None:
    if sum(group.count * (1 + group.owned) for group in groups) > MOST_PILES:
        raise DefinitionError(f"piles: a game may have at most {MOST_PILES} piles")
    for role in (STOCK, WILDS, LOCK):
        if totals[role] > 1:
            raise DefinitionError(f"piles: a game has only one {role.title()}()")
    for group in groups:
        if group.owned and players == 1:
            raise DefinitionError(f"owned: the {group.role} can be owned only with players=2")
        if group.name in (*get_args(Role), *_SOLE_NAMES.values()):
            raise DefinitionError(f"name: {group.name!r} is a role; choose another name")


class _Group:
    """Reads the options of one group for each of its piles."""

    def __init__(self, group: Piles, seats: list[Seat], seating: Seating) -> None:
        self._group, self._seats, self._seating = group, seats, seating
        self._shared: dict[str, Any] = {}  # What means the same for every pile.
        self._points = points_of(group.shape, group.count) if group.shape else None
        self._covers = covering(self._points) if self._points and not seats[0].across else None

    def rules(self, before: PileRules | None) -> list[PileRules]:
        """Its piles. Without a shape, they lie on the table with like piles just before them."""
        group, block = self._group, 0
        if before:
            is_alike = (before.role, before.name, before.owned) == (
                group.role,
                group.name,
                group.owned,
            )
            block = before.block + (not is_alike or bool(before.offset or group.shape))
        return [self._pile(seat, block) for seat in self._seats]

    def _read(self, option: str, seat: Seat, read: Callable[[Any, Scope], Any]) -> Any:
        if option in self._shared:
            return self._shared[option]
        given, asked = getattr(self._group, option), self._seating.asked_which_pile
        is_list = option in ("build", "fill") and type(given) is tuple
        found = read(given[seat.place] if is_list else given, Scope(self._seating, option, seat))
        if asked == self._seating.asked_which_pile and not is_list:
            self._shared[option] = found
        return found

    def _pile(self, seat: Seat, block: int) -> PileRules:
        group, read = self._group, partial(self._read, seat=seat)
        build, fill = read("build", read=_move_rule), read("fill", read=_move_rule)
        feeds, fills = read("accepts_from", read=_sources), read("fill_from", read=_sources)
        if feeds is None:
            feeds = self._shared["accepts_from"] = self._usual_sources()
        suppliers = read("refill_from", read=lambda piles, scope: scope.find(piles))
        waits = None if group.refill_when is None else read("refill_when", read=_condition)
        suit = group.suits[seat.place % len(group.suits)] if group.suits else None
        fill, suit = _with_suit_apart(fill, suit)
        first = sole_rank(fill) if group.role == FOUNDATIONS else None
        covers = self._covers[seat.place] if self._covers else ()
        return PileRules(
            key=seat.key,
            role=group.role,
            name=group.name,
            owned=group.owned,
            block=block,
            offset=self._points[seat.place] if self._points else None,
            cell=divmod(seat.place, seat.across) if seat.across else None,
            covered_by=tuple(seat.group[place] for place in covers),
            build=build,
            fill=fill,
            suit=suit,
            capacity=seat.capacity,
            takes=group.takes if isinstance(group.takes, str) else "single cards",
            discards=None if isinstance(group.takes, str) else read("takes", read=self._discards),
            feeds=feeds,
            fills=feeds if fills is None else fills,
            closed_until=read("closed_until", read=_condition),
            bars=read("refuses", read=_bars),
            gives=group.take_back,
            pick_up=read("pick_up", read=_lifting)(build),
            locked_until=read("locked_until", read=_condition),
            turn_up=group.turn_up,
            refill=Refilling(suppliers, group.refill_count, waits) if suppliers else None,
            dealt_if=read("dealt_if", read=_condition),
            direction=seat.group if is_one_way(build) else (),
            closes_up=seat.group if group.close_up and group.role != STOCK else (),
            collects=group.automatic,
            exchanges=group.exchange,
            sets_base=first.steps if isinstance(first, FromBase) else None,
        )

    def _usual_sources(self) -> Keys:
        """Every pile but the lock and a closed stock; for a foundation, no other foundation."""
        barred = {LOCK, FOUNDATIONS} if self._group.role == FOUNDATIONS else {LOCK}
        seats = self._seating.seats.values()
        return tuple(seat.key for seat in seats if seat.role not in barred and not seat.is_blind)

    def _discards(self, takes: object, scope: Scope) -> tuple[DiscardRule, ...]:
        found: list[DiscardRule] = []
        for rule in discard_rules(self._group):
            found += meaning(rule, scope) if isinstance(rule, Discarding) else [code(rule, scope)]
        return tuple(found)


def _move_rule(rule: object, scope: Scope) -> Formula:
    return formula(rule, scope, "move")


def _condition(condition: object, scope: Scope) -> Formula:
    return ALWAYS if condition is None else formula(condition, scope, "condition")


def _sources(piles: tuple[str, ...] | None, scope: Scope) -> Keys | None:
    return None if piles is None else scope.sorted(scope.find(piles))


def _bars(terms: Iterable[CardsFrom], scope: Scope) -> tuple[Bar, ...]:
    bars = dict.fromkeys(meaning(each, scope) for each in terms)
    return tuple(bar for bar in bars if bar.until != ALWAYS)


def _lifting(rule: object, scope: Scope) -> Callable[[Formula], Lifting]:
    if isinstance(rule, PickUp):
        return meaning(rule, scope)
    own = Lifting((ALWAYS,), code=code(rule, scope))
    return lambda build: own


def _win(win: object, scope: Scope) -> Formula | Contest:
    """The goal, as ``AllHome`` if it comes to every card being home."""
    if isinstance(win, HighestScore):
        return meaning(win, scope)
    goal, seats = formula(win, scope, "condition"), scope.seating.seats
    homes = {key: seat.capacity for key, seat in seats.items() if seat.role in (FOUNDATIONS, LOCK)}
    counts = [part for part in conjuncts(goal) if isinstance(part, Count) and part.cards is None]
    if scope.seating.deck.wilds or not homes or len(counts) < len(conjuncts(goal)):
        return goal
    emptied = {count.piles[0] for count in counts if count.most == 0}
    filled = {count.piles: count.least for count in counts if count.most == NO_LIMIT}
    size = len(scope.codec.pack)
    each_full = {(key,): room for key, room in homes.items()} if sum(homes.values()) == size else {}
    is_all_home = not filled and emptied == seats.keys() - homes.keys()
    is_all_home |= bool(filled) and filled in (each_full, {tuple(homes): size})
    is_only_that = len(emptied) + len(filled) == len(counts) and emptied.isdisjoint(homes)
    return AllHome() if is_all_home and is_only_that else goal


def _with_suit_apart(fill: Formula, suit: str | None) -> tuple[Formula, str | None]:
    """Take a fill rule that leaves one suit as tying the pile to that suit."""
    for part in (part for part in conjuncts(fill) if isinstance(part, OfRanks)):
        left = [each for each in part.suits if suit in (None, each)]
        if len(left) == 1:
            ranks = OfRanks(part.ranks) if part.ranks else ALWAYS
            return conjunction(ranks if p is part else p for p in conjuncts(fill)), left[0]
    return fill, suit


def _with_plain_redeal(rules: Ruleset) -> Ruleset:
    """Take a step that sends the whole waste to the stock as turning it over."""
    match draw := rules.draw:
        case DrawRule(targets=(waste,), redeal=TakeSteps((Send(routes, count, -1, False),))):
            is_whole = routes == ((waste, "s", ALWAYS),) and count >= len(rules.deck)
            if is_whole and not rules.by_key[waste].refill:
                return attrs.evolve(rules, draw=attrs.evolve(draw, redeal=TurnPiles(top_up=False)))
    return rules


def _with_own_base(rules: Ruleset) -> Ruleset:
    """Let a foundation's own fill rule set the base rank, if nothing else can."""
    own = [p for p in rules.piles if p.role == FOUNDATIONS and leaves_of(p.fill, Code)]
    by_step = any(isinstance(step, SetBase | OwnDealStep) for step in rules.setup)
    if not own or by_step or rules.first_card_sets_base or not rules.has_base:
        return rules
    piles = (attrs.evolve(pile, sets_base=0) if pile in own else pile for pile in rules.piles)
    return attrs.evolve(rules, piles=tuple(piles))
