"""Telling that a game could never be won."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import reduce
from heapq import nlargest
from operator import or_

from patience_rules.model.codec import codes
from patience_rules.model.conditions import AllHome, Count, PileTotal, fixed_part, is_empty
from patience_rules.model.formula import AnyOf, Formula, conjuncts, disjuncts
from patience_rules.model.relations import mask_of, table_of, uses_base
from patience_rules.model.ruleset import Contest, PileRules, Ruleset, fill_mask
from patience_rules.model.steps import FillAfterBase


def why_never_won(rules: Ruleset) -> str | None:
    """What makes the goal impossible, as far as counting cards can tell."""
    if isinstance(rules.win, AllHome):
        return None if "lock" in rules.by_key else _no_room_at_home(rules)
    if isinstance(rules.win, Contest):
        return None
    room = {pile.key: _reach(rules, pile)[0] for pile in rules.piles}
    if _may_hold(rules, rules.win, room, []):
        return None
    return (
        f"win: it can never hold, with {len(rules.codec.pack)} cards in these piles; check each "
        "part of it. holding() is about each pile; for their total, give together=True"
    )


def why_never_emptied(rules: Ruleset, dealt: Iterable[str]) -> str | None:
    """Name one of the ``dealt`` piles that the goal wants empty, and that no card can leave."""
    if isinstance(rules.win, Contest) or any(rules.play_steps()) or rules.deck.wilds:
        return None
    stuck = [key for key in dealt if not _may_lose_cards(rules, rules.by_key[key])]
    if isinstance(rules.win, AllHome):
        stuck = [key for key in stuck if not rules.by_key[key].home]
    else:
        stuck = [k for k in stuck if all(is_empty(k) in conjuncts(w) for w in disjuncts(rules.win))]
    if not stuck:
        return None
    way = "a draw, or refill a pile from it" if stuck[0] == "s" else "a pile that takes its cards"
    return f"win: it can never hold, since no card can leave {stuck[0]}; give it {way}"


def _may_lose_cards(rules: Ruleset, pile: PileRules) -> bool:
    draw, key = rules.draw, pile.key
    if draw and (draw.redeal or draw.closes_up or (key == "s" and draw.targets)):
        return True
    if key == "s" and any(isinstance(step, FillAfterBase) for step in rules.setup):
        return True
    return bool(pile.closes_up or pile.exchanges) or any(
        key in (*other.feeds, *other.fills, *(other.refill.suppliers if other.refill else ()))
        or any(key in getattr(rule, "via", ()) for rule in other.discards or ())
        for other in rules.piles
        if other is not pile
    )


def _may_hold(rules: Ruleset, goal: Formula, room: dict[str, int], given: list[Formula]) -> bool:
    """Whether a goal may hold beside some ``given`` counts. Each choice in it is tried alone."""
    if isinstance(goal, AnyOf):
        return any(_may_hold(rules, way, room, given) for way in goal.parts)
    given = [*given, *(part for part in conjuncts(goal) if isinstance(part, Count | PileTotal))]
    choices = (part for part in conjuncts(goal) if isinstance(part, AnyOf))
    return _have_room(rules, given, room) and all(_may_hold(rules, c, room, given) for c in choices)


def _have_room(rules: Ruleset, parts: list[Formula], room: dict[str, int]) -> bool:
    """Whether there are cards and room enough for some counts and totals."""
    codec, least, most = rules.codec, dict.fromkeys(room, 0), dict(room)
    for count in parts:
        if isinstance(count, Count) and len(count.piles) == 1:
            least[count.piles[0]] = max(least[count.piles[0]], count.least)
            if count.cards is None:
                most[count.piles[0]] = min(most[count.piles[0]], count.most)
    for part in parts:
        assert isinstance(part, Count | PileTotal)
        places = sum(most[key] for key in part.piles)
        if isinstance(part, PileTotal):
            values = (part.total.value(codec.cards[card]) for card in codec.pack)
            if min(part.total.totals) > sum(nlargest(places, values)):
                return False
        elif part.least > places:
            return False
        elif part.cards and not (uses_base(part.cards) or rules.deck.wilds):
            mask = mask_of(part.cards, codec)
            if part.least > sum(mask >> card & 1 for card in codec.pack):
                return False
    return sum(least.values()) <= len(codec.pack) + rules.deck.wilds <= sum(most.values())


def _no_room_at_home(rules: Ruleset) -> str | None:
    codec, homes = rules.codec, [pile for pile in rules.piles if pile.home]
    reaches = [_reach(rules, pile) for pile in homes]
    if (room := sum(length for length, _ in reaches)) < len(codec.pack):
        stops = any(
            length < min(pile.capacity, len(codec.ranks))
            for pile, (length, _) in zip(homes, reaches, strict=True)
        )
        advice = "; to go round the corner, give the build rule wrap=True" if stops else ""
        return (
            f"foundations: they can hold {room} cards, but the deck has {len(codec.pack)}; "
            f"change their count, capacity or build rule{advice}"
        )
    if homeless := Counter(codec.pack) - sum((cards for _, cards in reaches), Counter[int]()):
        cards = " ".join(str(codec.cards[code]) for code in sorted(homeless)[:13])
        return f"foundations: they have no place for {cards}; check suits= and fill="
    return None


def _reach(rules: Ruleset, pile: PileRules) -> tuple[int, Counter[int]]:
    """At most how long a pile can grow, and how often each card can be in it."""
    codec = rules.codec
    size, height = len(codec.cards), min(pile.capacity, len(codec.pack) + rules.deck.wilds)
    if pile.key not in rules.in_order:
        return height, Counter(dict.fromkeys(range(size), height))
    base = codec.ranks[0] if rules.has_base else 0  # Every base rank is alike in shape.
    on, places = table_of(fixed_part(pile.build), codec, base), Counter[int]()
    possible = fill_mask(pile, codec, base)
    for length in range(height):
        if not (cards := codes(possible, size)):
            return length, places
        places.update(cards)
        possible = reduce(or_, map(on.__getitem__, cards))
    return height, places
