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
    of_rank,
    one_of,
    own_rule,
    sentence,
    some,
    times,
)
from patience_rules.rules.phrases import listed
from patience_rules.rules.piles import FOUNDATIONS, WASTE
from patience_rules.rules.setup import Pull, ReversePack, Rows, SetBase, Sink, Step
from patience_rules.rules.stock import TOP_UP, Gather, Stock

if TYPE_CHECKING:
    from patience_rules.engine.game import Game


def deal(game: Game) -> list[str]:
    """The paragraphs on the opening deal."""
    seat = game._engine.layout.seats[0]
    parts = ["Shuffle the cards."]
    if game.players > 1:
        parts = [
            "Shuffle the cards, and give the first half to player 1 and the rest to player 2. Each "
            "deals their own half as follows."
        ]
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
    seat, parts = game._engine.layout.seats[0], []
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
        each = " by each player" if game.players > 1 else ""
        again.append(f"This may be done {times(rules.redeals)}{each}.")
    else:
        again.append("This may be done any number of times.")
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
        side = f"face down to {all_of(seat, hidden)} and face up to the others"
    each = some(step.at_a_time, "card")
    if step.shape == "deal_out":
        full = " or the piles are full" * all(spot.capacity != NO_LIMIT for spot in spots)
        skips = ", passing over full piles," * any(
            s.capacity != NO_LIMIT for s in spots if not full
        )
        said = f"Deal to {where}, {each} at a time and {side},{skips[1:]} until the cards run out{full}."
    elif step.shape != "rounds":
        sizes = _sizes(step, spots)[:: -1 if step.from_right else 1]
        numbers = listed(map(str, sizes))
        said = f"Deal row by row to {where}, {side}, giving them {numbers} cards in that order."
    elif len(spots) == 1:
        said = f"Deal {some(step.sizes[0] * step.at_a_time, 'card')} {side} to {where}."
    elif step.sizes[0] == 1:
        said = f"Deal {each} to each of {where}, {side}."
    else:
        said = f"Deal {some(step.sizes[0], 'round')} of {each} each to {where}, {side}."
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
    kinds = [card.name if isinstance(card, Card) else of_rank(card) for card in step.cards]
    if step.count is None:
        wanted = listed(f"every {kind}" for kind in kinds)
    elif step.count == 1:
        wanted = listed(f"the first {kind}" for kind in kinds)
    else:
        wanted = listed(
            f"the first {some(step.count, 'card')} that are each {_a(k)}" for k in kinds
        )
    if len(spots) == 1:
        where = f"on {all_of(seat, spots)}"
    elif all(spot.role == FOUNDATIONS for spot in spots):
        where = f"on the first of {all_of(seat, spots)} that it fits"
    else:
        where = f"on {in_order(seat, spots)} in turn"
    return (
        f"From the undealt cards, take out {wanted} for which there is a place, and lay it face "
        f"up {where}."
    )


def _a(noun: str) -> str:
    return f"{'an' if noun.startswith(('A', '8')) else 'a'} {noun}"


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
        order = "and shuffles them" if redeal.shuffle else "each from the bottom up, unshuffled"
        yield f"{start} the cards of {piles}, {order}."
        yield from (_step(seat, step) for step in redeal.then)
        if draws:
            yield f"{'Any cards left' if redeal.then else 'They'} form the new stock."
    else:
        yield f"When the stock is empty, 'deal' turns {piles} over, unshuffled, as the new stock,"
        yield "and draws nothing in that move."
