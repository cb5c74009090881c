"""Whether a game is over, and who has won."""

from __future__ import annotations

from typing import Literal, TypeAlias

import attrs

from patience_rules.engine.board import FaceUpBoard
from patience_rules.engine.codec import STARTS_WORD, Position, face_up
from patience_rules.engine.layout import Layout, Notes, Seat, Spot
from patience_rules.rules.conditions import Goal, HighestScore

Reason: TypeAlias = Literal["won", "out-of-cards", "passed"]


@attrs.frozen
class Outcome:
    """How a game ended.

    Attributes:
        winner: 1 or 2, or ``None`` for a draw. A sole player is player 1.
        scores: Each player's score.
        reason: ``"won"`` for one player; ``"out-of-cards"`` or ``"passed"`` for two.
    """

    winner: int | None
    scores: tuple[int, ...]
    reason: Reason


def finished_word(layout: Layout, spot: Spot, pile: bytes) -> str | None:
    """The word that a pile's face-up cards make, if they make one."""
    if spot.speller and pile:
        return spot.speller.call(layout.codec.pattern(face_up(pile)), finished=True)
    return None


def may_claim(seat: Seat, index: int, notes: Notes) -> bool:
    """Whether a finished word is not the other player's."""
    return all(pile != index or player == seat.player for pile, player in notes.claims)


def _no_cards_in(layout: Layout, position: Position, piles: tuple[int, ...]) -> bool:
    wild = layout.codec.wild_either_way
    for index in piles:  # noqa: SIM110 - a generator would cost more than the whole test
        if position[index].strip(wild):
            return False
    return True


def _is_out(layout: Layout, seat: Seat, position: Position, notes: Notes) -> bool:
    own = tuple(s.index for s in seat.spots.values() if s.owner and not s.home)
    return _no_cards_in(layout, position, own) and not any(
        may_claim(seat, index, notes)
        and finished_word(layout, layout.spots[index], position[index])
        for index in (seat.feeds[seat.lock.index] if seat.lock else ())
    )


def ending(layout: Layout, position: Position, notes: Notes) -> Reason | None:
    """Why the game is over, or None while it goes on."""
    win = layout.win
    if isinstance(win, Goal):
        won = _no_cards_in(layout, position, layout.away)
    elif layout.goal:
        won = layout.goal.is_open(position)
    elif isinstance(win, HighestScore):
        if win.play_on:
            out = _no_cards_in(layout, position, layout.away)
        else:
            out = any(_is_out(layout, seat, position, notes) for seat in layout.seats)
        if out:
            return "out-of-cards"
        return "passed" if len(notes.passed) == layout.players else None
    else:
        won = win.is_won(FaceUpBoard(layout, layout.seats[0], position))  # type: ignore[union-attr]
    return "won" if won else None


def score(seat: Seat, position: Position) -> int:
    """One for each word locked and each card on a foundation."""
    total = 0
    for spot in seat.spots.values():
        if spot.home and spot.owner == (seat.player or 0):
            pile = position[spot.index]
            total += sum(code >= STARTS_WORD for code in pile) if spot is seat.lock else len(pile)
    return total


def outcome(layout: Layout, position: Position, notes: Notes) -> Outcome | None:
    """The result, once the game is over."""
    if not (reason := ending(layout, position, notes)):
        return None
    scores = tuple(score(seat, position) for seat in layout.seats)
    best = max(scores)
    return Outcome(scores.index(best) + 1 if scores.count(best) == 1 else None, scores, reason)
