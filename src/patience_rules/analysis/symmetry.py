"""Which different positions are the same as far as winning goes."""

from __future__ import annotations

from patience_rules.engine.layout import NO_LIMIT, Layout, Spot
from patience_rules.engine.referee import Referee
from patience_rules.play.safety import has_own_rules
from patience_rules.rules.build import Build
from patience_rules.rules.pickup import TOP_CARD, Runs


def pile_kinds(layout: Layout) -> list[int]:
    """A number for each pile, shared by piles that no rule can tell apart."""
    if has_own_rules(layout):
        return [spot.index for spot in layout.spots]
    seat = layout.seats[0]
    sets = {*seat.feeds.values(), *seat.fills.values()}
    sets |= {frozenset(gate.piles) for gate in (*seat.gates.values(), layout.goal) if gate}
    # Dealing, gathering and refilling go through piles in order, so each of those is unique.
    in_order = {spot.index for spot in seat.deal_to + seat.gathers}
    in_order.update(*seat.refills.values())
    if layout.gather and layout.gather.then:
        in_order.update(spot.index for spot in layout.spots)
    kinds: dict[object, int] = {}
    return [
        spot.index
        if spot.index in in_order
        else kinds.setdefault(
            (
                id(spot.rules),
                spot.suit,
                spot.settles,
                spot.ordered,
                *(spot.index in s for s in sets),
            ),
            spot.index,
        )
        for spot in layout.spots
    ]


def shuffleable_runs(referee: Referee) -> list[Spot]:
    """The piles, if any, in which it does not matter which card of a run lies on which.

    Where runs move whole and two cards take the same cards, as the two red 7s do in Klondike,
    whatever lies on one can cross to the other whenever that is free. Such a move matters only
    when the card that it uncovers then leaves these piles.
    """
    layout, tables = referee.layout, referee.tables
    seat = layout.seats[0]
    spots = [s for s in layout.spots if s.rules.takes != "single cards" and seat.feeds[s.index]]
    if not spots or has_own_rules(layout) or layout.gather or (layout.has_base and not tables.base):
        return []
    rules, indices = spots[0].rules, {spot.index for spot in spots}
    build = rules.build
    if not isinstance(build, Build) or build.direction not in ("up", "down") or build.wrap:
        return []
    if rules.takes != "groups" or rules.pick_up not in (Runs(), Runs(build)) or rules.locked_until:
        return []
    if any(s.rules is not rules or s.home or s.capacity != NO_LIMIT for s in spots):
        return []
    if not indices <= seat.feeds[spots[0].index] or indices & {s.index for s in seat.deal_to}:
        return []
    if any(indices & set(sources) for sources in seat.refills.values()):
        return []
    # Only some of the piles feeding another would make it matter where a card lies.
    sets = (*seat.feeds.values(), *seat.fills.values())
    if any(indices & sources and not indices <= sources for sources in sets):
        return []
    if any(
        spot.rules.takes != "single cards" and seat.fills[spot.index] and spot not in spots
        for spot in layout.spots
    ):
        return []
    # A group from elsewhere might be out of order, and pin the run that it lands on.
    outside = (seat.feeds[spots[0].index] | seat.fills[spots[0].index]) - indices
    if any(layout.spots[index].rules.pick_up is not TOP_CARD for index in outside):
        return []
    masks = set(tables.on[spots[0].index]) - {0}
    overlap = any(one & other for one in masks for other in masks if one != other)
    return [] if overlap else spots
