"""The steps of a deal that go round the piles."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, TypeAlias

from patience_rules.cards import MOST_CARDS
from patience_rules.dsl.card_sets import cards_meant, read_cards
from patience_rules.dsl.dealing import SetUp
from patience_rules.dsl.ranks import fixed_rank, spelt
from patience_rules.dsl.rule import GivenCards
from patience_rules.dsl.sampling import Sampler, sample
from patience_rules.dsl.scope import Scope
from patience_rules.dsl.term import Call, call, makes_term
from patience_rules.errors import DefinitionError, quote, whole_number
from patience_rules.keywords import flag
from patience_rules.model.formula import ALWAYS, NEVER, Formula
from patience_rules.model.names import FOUNDATIONS, TABLEAU, Names, some_names
from patience_rules.model.steps import DealStep, Rows

GoesHome: TypeAlias = bool | int | GivenCards


def _rows(
    written: Call,
    sizes: Callable[[int], list[int]] | None,
    to: Names,
    face_down: bool | Names,
    from_right: bool,
    play_home: GoesHome,
    at_a_time: int = 1,
    replace: bool = False,
    new_pile_at: int | None = None,
) -> SetUp:
    """What the four share. ``sizes`` gives the heights of so many piles."""
    piles = some_names("to", to)
    hidden = face_down if isinstance(face_down, bool) else some_names("face_down", face_down)
    whole_number("at_a_time", at_a_time, 1, MOST_CARDS)
    sent = play_home if isinstance(play_home, bool) else read_cards("play_home", play_home)
    rank = None if new_pile_at is None else fixed_rank("new_pile_at", new_pile_at)
    if flag("replace", replace) and sent is False:
        raise DefinitionError("replace: no card goes home; give play_home= too")
    options = call(
        "",
        to=None if piles == (TABLEAU,) else " ".join(piles),
        face_down=hidden,
        from_right=flag("from_right", from_right),
        at_a_time=at_a_time if at_a_time > 1 else None,
        play_home=spelt(sent),
        replace=replace,
        new_pile_at=spelt(rank),
    )
    written = written._replace(keywords={**options.keywords, **written.keywords})

    def means(scope: Scope) -> DealStep:
        keys = scope.dealable(piles, "to")
        turns = tuple(sizes(len(keys))) if sizes else None
        if turns and (total := sum(turns) * at_a_time) > MOST_CARDS:
            raise DefinitionError(f"setup: {written} deals {total} cards, more than any deck has")
        down = keys if hidden is True else scope.find(hidden or (), "face_down")
        if any(key not in keys or scope.seating.seats[key].role == FOUNDATIONS for key in down):
            raise DefinitionError("face_down: name only piles that are dealt to, and no foundation")
        home: Formula = ALWAYS if sent else NEVER
        if not isinstance(sent, bool):
            home = cards_meant(sent, scope)
        is_shared = from_right and scope.seating.players > 1
        if from_right and not is_shared:
            keys, turns = keys[::-1], turns and turns[::-1]
        head = rank and scope.rank(rank)
        return Rows(keys, turns, scope.sorted(down), at_a_time, is_shared, home, replace, head)

    return SetUp(written, means)


@makes_term
def rounds(
    count: int,
    *,
    to: Names = "tableau",
    face_down: bool | Names = False,
    from_right: bool = False,
    at_a_time: int = 1,
    play_home: GoesHome = False,
    replace: bool = False,
) -> SetUp:
    """Deal a card to each pile in turn, so many times round.

    Args:
        count: How many rounds.
        to: The piles, in dealing order.
        face_down: ``True``, or the piles whose cards are dealt face down. Whatever ends up
            on top of a pile is turned up when the whole deal is over.
        from_right: Deal to the last pile first.
        at_a_time: How many cards a pile gets at each turn.
        play_home: A card that fits a foundation goes there, and its pile misses that turn.
            Give a rank or a set of cards to send only those home.
        replace: The next card takes the place of one that goes home.

    Example:
        >>> rounds(3, face_down=True)
        rounds(3, face_down=True)
    """
    written = call("rounds", whole_number("rounds()", count, 1, MOST_CARDS))
    return _rows(
        written, lambda n: [count] * n, to, face_down, from_right, play_home, at_a_time, replace
    )


@makes_term
def deal_out(
    *,
    to: Names = "tableau",
    face_down: bool | Names = False,
    from_right: bool = False,
    at_a_time: int = 1,
    play_home: GoesHome = False,
    new_pile_at: int | None = None,
) -> SetUp:
    """Deal rounds until the cards run out or the piles are full.

    With ``new_pile_at``, a rank, the cards instead go on one pile until a card of that rank starts
    the next. The other arguments are those of :func:`rounds`.
    """
    if new_pile_at is not None and at_a_time != 1:
        raise DefinitionError("at_a_time: new_pile_at= deals no rounds; leave one of the two out")
    written = call("deal_out")
    return _rows(written, None, to, face_down, from_right, play_home, at_a_time, False, new_pile_at)


@makes_term
def heights(
    *sizes: int,
    to: Names = "tableau",
    face_down: bool | Names = False,
    from_right: bool = False,
    play_home: GoesHome = False,
) -> SetUp:
    """Deal row by row until each pile has been given its number of cards.

    Give one number for each pile. The other arguments are those of :func:`rounds`.

    Example:
        >>> heights(3, 2, 1, to="t1..t3")
        heights(3, 2, 1, to='t1..t3')
    """
    given = [whole_number("heights()", size, 0, MOST_CARDS) for size in sizes]

    def for_piles(count: int) -> list[int]:
        if count != len(given):
            raise DefinitionError(f"heights(): {len(given)} numbers for {count} piles")
        return given

    return _rows(call("heights", *sizes), for_piles, to, face_down, from_right, play_home)


@makes_term
def triangle(
    shortest: int = 1,
    *,
    tallest: Literal["left", "right"] = "right",
    to: Names = "tableau",
    face_down: bool | Names = False,
    from_right: bool = False,
    play_home: GoesHome = False,
) -> SetUp:
    """Deal row by row so that each pile gets one card more than its neighbour.

    Args:
        shortest: How many cards the shortest pile gets.
        tallest: The side on which the tallest pile lies.
        to: As for :func:`rounds`.
        face_down: As for :func:`rounds`.
        from_right: As for :func:`rounds`.
        play_home: As for :func:`rounds`.
    """
    whole_number("triangle()", shortest, 0, MOST_CARDS)
    if tallest not in ("left", "right"):
        raise DefinitionError(f"tallest: give 'left' or 'right', not {quote(tallest)}")

    def for_piles(count: int) -> list[int]:
        return sorted(range(shortest, shortest + count), reverse=tallest == "left")

    written = call("triangle", shortest, tallest=None if tallest == "right" else tallest)
    return _rows(written, for_piles, to, face_down, from_right, play_home)


def _options(s: Sampler) -> dict[str, Any]:
    choices = {
        "to": s.places(),
        "face_down": s.pick(True, True, "t1"),
        "from_right": True,
        "play_home": s.pick(True, True, 1),
    }
    return {option: value for option, value in choices.items() if s.random() < 0.25}


sample("rounds", "setup", lambda s: rounds(s.pick(1, 2), at_a_time=s.pick(1, 1, 2), **_options(s)))
sample("replacing", "setup", lambda s: rounds(1, play_home=True, replace=True))
sample("deal_out", "setup", lambda s: deal_out(at_a_time=s.pick(1, 1, 2), **_options(s)))
sample(
    "new piles", "setup", lambda s: deal_out(new_pile_at=s.pick(1, 2), **_options(s)), ranks=True
)
sample("triangle", "setup", lambda s: triangle(s.pick(0, 1), tallest="left", **_options(s)))
sample(
    "heights",
    "setup",
    lambda s: heights(s.pick(0, 1), 2, **dict[str, Any](_options(s), to="t1 t2")),
)
