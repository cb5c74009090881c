"""The deal and the stock, in plain English."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from patience_rules.cards import Card
from patience_rules.engine.layout import NO_LIMIT, Seat, Spot
from patience_rules.render.wording import (
    all_of,
    emptied,
    in_order,
    names,
    of_rank,
    one_of,
    own_rule,
    sentence,
    some,
    times,
)
from patience_rules.rules.phrases import listed
from patience_rules.rules.piles import FOUNDATIONS, WASTE
from patience_rules.rules.ranks import Rank
from patience_rules.rules.setup import Pull, ReversePack, Rows, SetBase, Sink, Step
from patience_rules.rules.stock import TOP_UP, Gather, Stock

if TYPE_CHECKING:
    from patience_rules.engine.game import Game


def deal(game: Game) -> list[str]:
    """The paragraphs on the opening deal."""
    seat = game._engine.layout.seats[0]
    parts = ["Shuffle the cards."]
    if game.players > 1:
        parts.append("Player 1 takes the first half and player 2 the rest; each deals as follows.")
        if any(isinstance(s, Rows) and _shares(seat, s) for s in game.setup):
            parts.append(
                "Of the shared piles named, player 1 deals to the first half only, and "
                "player 2 to the rest."
            )
    parts += [_step(seat, step) for step in game.setup]
    if seat.stock and (left := _left_over(game)) != 0:
        rest = "Any cards left form" if left is None else f"The other {some(left, 'card')} form"
        parts.append(f"{'The last card forms' if left == 1 else rest} the stock, face down.")
    steps = [*game.setup, *(gather.then if (gather := game._engine.layout.gather) else ())]
    hides = any(step.face_down if isinstance(step, Rows) else _is_own(step) for step in steps)
    turning = "Outside the stock, a" if seat.stock else "A"
    turning += " face-down card is turned up as soon as it is on top of its pile, after the deal "
    return [" ".join(parts), *([turning + "and in play."] if hides else [])]


def stock(game: Game, rules: Stock) -> list[str]:
    """The paragraphs on drawing and redealing."""
    seat = game._engine.layout.seats[0]
    parts: list[str] = []
    draws = not _always_empty(game, seat, rules)
    if draws:
        parts += _draw(seat, rules)
    else:
        parts.append("The stock never holds a card: the move 'deal' is a redeal.")
    if rules.locked_until:
        parts.append(f"Dealing is allowed only while {emptied(seat, rules.locked_until)}.")
    if rules.redeals == 0:
        return [" ".join([*parts, "There is no redeal."])]
    again = list(_redeal(seat, rules, draws=draws))
    if isinstance(rules.redeals, int):
        who = "Each player" if game.players > 1 else "You"
        again.append(f"{who} may redeal {times(rules.redeals)}.")
    else:
        again.append("There is no limit on redeals.")
    return [" ".join(parts), " ".join(again)]


def _shares(seat: Seat, step: Rows) -> bool:
    return any(not spot.owner for spot in seat.find("to", step.to))


def _is_own(step: Step) -> bool:
    return not isinstance(step, Rows | Pull | Sink | SetBase | ReversePack)


def _left_over(game: Game) -> int | None:
    """How many cards the stock starts with, or None if that depends on the shuffle."""
    dealt = False
    for step in game.setup:
        if _is_own(step) or (dealt and isinstance(step, Pull)):
            return None
        dealt |= isinstance(step, Rows)
    stocks = (p for n in range(1, 9) for p in game.deal(n).piles.values() if p.role == "stock")
    size, *others = {len(pile.cards) for pile in stocks}
    return None if others else size


def _always_empty(game: Game, seat: Seat, rules: Stock) -> bool:
    if _left_over(game) != 0:
        return False
    return isinstance(rules.redeal, Gather) and any(
        isinstance(step, Rows)
        and step.shape == "deal_out"
        and any(spot.capacity == NO_LIMIT for spot in seat.find("to", step.to))
        for step in rules.redeal.then
    )


def _step(seat: Seat, step: Step) -> str:
    if isinstance(step, Rows):
        return _rows(seat, step)
    if isinstance(step, Pull):
        return _pull(seat, step)
    if isinstance(step, Sink):
        return (
            f"In {all_of(seat, seat.find('piles', step.piles))}, swap each {of_rank(step.rank)} "
            "with the deepest card of another rank beneath it."
        )
    if isinstance(step, SetBase):
        return "Look at the next card and leave it there: its rank is the base rank."
    if isinstance(step, ReversePack):
        return "Reverse the order of the undealt cards."
    return own_rule(step)


def _rows(seat: Seat, step: Rows) -> str:
    spots = seat.find("to", step.to)
    order = spots[::-1] if step.from_right else spots
    where = in_order(seat, order)
    hidden = () if isinstance(step.face_down, bool) else seat.find("face_down", step.face_down)
    side = "face down" if step.face_down is True else "face up"
    if hidden:
        side = f"face down on {all_of(seat, hidden)} and face up on the others"
    each = some(step.at_a_time, "card")
    if step.shape == "deal_out":
        said = f"Deal across {where}, {each} at a time and {side}, until the cards run out."
        if any(spot.capacity != NO_LIMIT for spot in spots):
            said += " Pass over a full pile, and stop if all are full."
    elif step.shape != "rounds":
        sizes = zip(spots, _sizes(step, spots), strict=True)
        served = [pair for pair in sizes if pair[1]][:: -1 if step.from_right else 1]
        if not served:
            return "Deal no card."
        where, numbers = names([spot for spot, _ in served]), listed(str(n) for _, n in served)
        said = f"Deal row by row across {where}, {side}; the numbers of cards are {numbers}."
        if len(served) == 1:
            said = f"Deal {some(served[0][1], 'card')} to {where}, {side}."
    elif len(spots) == 1:
        said = f"Deal {some(step.sizes[0] * step.at_a_time, 'card')} {side} to {where}."
    elif step.sizes[0] == 1:
        said = f"Deal {each} to each of {where}, {side}."
    else:
        several = f", {each} at a time" * (step.at_a_time > 1)
        said = f"Deal {some(step.sizes[0], 'round')} across {where}{several}, {side}."
    if step.play_home:
        said += " A card that fits a foundation goes there instead, and its pile misses that turn."
    return said


def _sizes(step: Rows, spots: Sequence[Spot]) -> list[int]:
    if step.shape == "heights":
        return list(step.sizes)
    sizes = [step.sizes[0] + place for place in range(len(spots))]
    return sizes[::-1] if step.tallest == "left" else sizes


def _pull(seat: Seat, step: Pull) -> str:
    spots = seat.find("to", step.to)
    wanted = listed(_wanted(card, step.count) for card in step.cards)
    if all(spot.home for spot in spots):
        homes = all_of(seat, spots)
        where = (
            f"on {homes}, if it fits"
            if len(spots) == 1
            else f"on the first of {homes} that it fits"
        )
    else:
        where = f"on {in_order(seat, spots)}" + " in turn" * (len(spots) > 1)
        if any(spot.capacity != NO_LIMIT for spot in spots):
            where += ", while there is a place for it"
    them = "it" if step.count == len(step.cards) == 1 else "each"
    return f"Look through the undealt cards for {wanted}, and lay {them} face up {where}."


def _wanted(card: Rank | Card, count: int | None) -> str:
    kind = card.name if isinstance(card, Card) else of_rank(card)
    if count in (None, 1):
        return f"{'the first' if count else 'every'} {kind}"
    if isinstance(card, Card):
        return f"the first {some(count or 0, 'card')} that are the {kind}"
    noun, space, rest = kind.partition(" ")
    return f"the first {some(count or 0, noun)}{space}{rest}"


def _draw(seat: Seat, rules: Stock) -> Iterator[str]:
    spots, cards = seat.deal_to, some(rules.draw, "card")
    if len(spots) == 1:
        yield f"The move 'deal' turns {cards} from the stock face up onto {all_of(seat, spots)}."
    else:
        rounds = f", {times(rules.draw)} round" * (rules.draw > 1)
        yield f"The move 'deal' puts one card face up on each of {in_order(seat, spots)}{rounds}."
    if any(spot.role != WASTE for spot in spots):
        yield "A card dealt need not fit the pile."
    if len(spots) == 1 and rules.draw > 1:
        yield "They are turned one by one, so the last is on top."
    if rules.draw * len(spots) > 1 and rules.redeal is not TOP_UP:
        yield "If the stock runs short, it gives what it has."
    if any(spot.capacity != NO_LIMIT and spot.role != FOUNDATIONS for spot in spots):
        yield "A full pile gets no card."
    if rules.barred_by_gap:
        yield sentence(f"cards may not be dealt while {one_of(seat, spots)} is empty")


def _redeal(seat: Seat, rules: Stock, *, draws: bool) -> Iterator[str]:
    piles, redeal = in_order(seat, seat.gathers), rules.redeal
    if redeal is TOP_UP:
        needed = rules.draw * len(seat.deal_to)
        short = "is empty" if needed == 1 else f"has fewer than {some(needed, 'card')}"
        beneath = " beneath it" * (needed > 1)
        yield f"When the stock {short}, 'deal' first turns {piles} over{beneath}, unshuffled, and"
        yield "then draws in the same move."
    elif isinstance(redeal, Gather):
        start = "When the stock is empty, 'deal' collects" if draws else "A redeal collects"
        order = "shuffles them" if redeal.shuffle else "keeps them in that order"
        yield f"{start} the cards of {piles}, each pile from the bottom up, and {order}."
        yield from (_step(seat, step) for step in redeal.then)
        if draws:
            yield f"{'Any cards left' if redeal.then else 'They'} form the new stock."
    else:
        yield f"When the stock is empty, 'deal' turns {piles} over, unshuffled, as the new stock,"
        yield "and draws nothing in that move."
