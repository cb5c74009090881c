"""Putting a fault into a player's words."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from patience_rules.cards import SUIT_NAMES
from patience_rules.engine.codec import FACE, Position, face_up
from patience_rules.engine.layout import Notes, Seat, Spot
from patience_rules.engine.plans import Plan
from patience_rules.engine.tables import DIRECTION_NAMES
from patience_rules.errors import Refusal, RefusalCode, suggest
from patience_rules.rules.build import NO_CARD, Build, Only
from patience_rules.rules.phrases import NOUNS, a_rank, building, counted, listed
from patience_rules.rules.pickup import TOP_CARD, Runs

_FIXED: Final[dict[RefusalCode, str]] = {
    "game-over": "the game is over",
    "no-stock": "this game has no stock to deal from",
    "stock-empty": "the stock is empty",
    "no-redeals": "the stock is empty and no redeal is left",
    "same-pile": "a card must go to another pile",
    "face-down": "that card is face down",
    "not-your-word": "only the player who last added to a column or took from it may lock it",
}


def explain(fault: RefusalCode | Refusal, plan: Plan, position: Position, notes: Notes) -> Refusal:
    """The refusal for a fault that a plan has found."""
    if isinstance(fault, Refusal):
        return fault
    return Refusal(fault, _FIXED.get(fault) or _sentence(fault, plan, position, notes))


def _sentence(code: RefusalCode, plan: Plan, position: Position, notes: Notes) -> str:
    move, seat = plan.move, plan.seat
    if code == "unknown-player":
        if seat.player:
            return f"say whose move it is: p1.{move} or p2.{move}"
        return "this game has one player, so leave out the player"
    if code == "out-of-turn":
        return f"it is player {notes.turn}'s turn"
    if code == "cannot-pass":
        return "you have passed already" if seat.player else "only a two-player game has passing"
    if code == "unknown-pile":
        name = move.target if move.source in seat.spots else move.source
        return f"this game has no pile {name}; {suggest(name, seat.spots)}"
    source = seat.spots[move.source or "s"]
    if code == "locked":
        gate = seat.gates[source.index]
        names = [plan.tables.layout.spots[index].local for index in gate.piles]
        verb = "are" if gate.every and len(names) > 1 else "is"
        waits = listed(names, "and" if gate.every else "or")
        return f"{source.local} is locked until {waits} {verb} empty"
    if move.target is None:
        if code == "gap":
            return f"fill every empty {NOUNS[seat.deal_to[0].role]} before dealing"
        return "there is no room for more cards from the stock"
    return _between(code, plan, source, seat.spots[move.target], position)


def _between(code: RefusalCode, plan: Plan, source: Spot, target: Spot, position: Position) -> str:
    pile, onto, noun = position[source.index], position[target.index], NOUNS[target.role]
    if code == "empty-source":
        return f"{source.local} is empty"
    if code == "too-few-cards":
        return f"{source.local} has only {counted(len(pile), 'card')}"
    if code == "no-take-back":
        return f"cards may not leave {_kind(source)}"
    if code == "wrong-source":
        return _wrong_source(plan.seat, source, target, empty=not onto)
    if code == "cannot-pick-up":
        return _cannot_pick_up(plan, source, target)
    if code == "one-at-a-time":
        return f"{_kind(target)} takes one card at a time"
    if code == "full":
        if target.rules.takes == "complete runs" and onto:
            return f"a complete run needs an empty {noun}"
        return f"{_kind(target)} holds at most {counted(target.capacity, 'card')}"
    if code == "incomplete-run":
        return (
            f"{_kind(target)} takes only a complete run of {counted(target.capacity, 'card')}, "
            f"built {_way(plan, target)}"
        )
    if code == "not-a-word" and source.speller:
        return source.speller.unfinished(plan.tables.layout.codec.pattern(face_up(pile)))
    if code == "cannot-fill":
        return _cannot_fill(plan, target)
    if target.rules.build is NO_CARD:
        return f"no card may be built on {_kind(target)}"
    cards, card = plan.tables.layout.codec.cards, pile[-plan.move.count] & FACE
    rule = f"{_kind(target)} builds {_way(plan, target)}"
    if not onto or plan.tables.on[target.index][onto[-1]] >> card & 1:
        return f"those cards are not in order: {rule}"
    return f"the {cards[card].name} cannot go on the {cards[onto[-1]].name}: {rule}"


def _kind(spot: Spot) -> str:
    article = "a" if spot.role in ("foundations", "tableau", "cells") else "the"
    return f"{article} {NOUNS[spot.role]}"


def _way(plan: Plan, spot: Spot, rule: Build | None = None) -> str:
    if rule:
        return building(rule)
    assert isinstance(spot.rules.build, Build)
    settled = 0 if spot.settles is None else plan.tables.directions[spot.settles]
    return building(spot.rules.build, DIRECTION_NAMES.get(settled))


def _kinds(seat: Seat, indices: Iterable[int], but: Spot) -> str:
    """Piles by their kind where all of that kind are meant, else by name."""
    meant = {*indices, but.index}
    able = [spot for spot in seat.spots.values() if spot.rules.take_back]
    partial = {spot.role for spot in able if spot.index not in meant}
    names = (
        s.local if s.role in partial else _kind(s) for s in able if s.index in meant - {but.index}
    )
    return listed(dict.fromkeys(names), "or")


def _wrong_source(seat: Seat, source: Spot, target: Spot, *, empty: bool) -> str:
    allowed = (seat.fills if empty else seat.feeds)[target.index]
    if source is seat.stock:
        if any(source.index in sources for sources in seat.fills.values()):
            return f"the stock's card may go only to a space, and not to {target.local}"
        return "the stock's cards must be dealt before they are played"
    if not (kinds := _kinds(seat, allowed, target)):
        return f"no card may be played to {target.local}"
    space = "when empty, " if empty and allowed != seat.feeds[target.index] else ""
    return f"{space}{_kind(target)} takes cards only from {kinds}"


def _cannot_pick_up(plan: Plan, source: Spot, target: Spot) -> str:
    rule = source.rules.pick_up
    if target is plan.seat.lock:
        return "a lock takes the whole word, so leave out the count"
    if isinstance(rule, Runs):
        return f"cards move together only as a run, {_way(plan, source, rule.rule)}"
    whole = "" if rule is TOP_CARD else ", or the whole pile,"
    return f"only the top card{whole} of {source.local} may move"


def _cannot_fill(plan: Plan, target: Spot) -> str:
    rule, base, noun = target.rules.fill, plan.tables.base, NOUNS[target.role]
    if rule is NO_CARD:
        return f"an empty {noun} stays empty"
    wanted = "a card"
    if isinstance(rule, Only) and (base or target.base_steps is None):
        ranks = [plan.tables.layout.codec.rank(rank, base) for rank in rule.ranks]
        if not any(ranks):
            return f"an empty {noun} cannot be filled until the base rank is set"
        wanted = listed((a_rank(rank) for rank in ranks if rank), "or")
    if target.suit:
        return f"only {wanted} of {SUIT_NAMES[target.suit]} may start {target.local}"
    return f"only {wanted} may fill an empty {noun}"
