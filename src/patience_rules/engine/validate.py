"""Checks that need a whole game, made when it is defined."""

from __future__ import annotations

from collections import Counter
from graphlib import CycleError, TopologicalSorter

from patience_rules.engine.dealer import Hand, dealt_to
from patience_rules.engine.ending import ending
from patience_rules.engine.layout import Layout, Seat, Spot, named_ranks
from patience_rules.engine.referee import Engine
from patience_rules.engine.tables import Tables
from patience_rules.errors import DefinitionError
from patience_rules.rules.build import ANY_CARD, NO_CARD, Build, Only
from patience_rules.rules.conditions import ALL_HOME, Emptied, HighestScore
from patience_rules.rules.pickup import Runs
from patience_rules.rules.piles import FOUNDATIONS, LOCK, WILDS
from patience_rules.rules.ranks import FromBase
from patience_rules.rules.setup import Pull, ReversePack, Rows, SetBase, Sink


def validate(engine: Engine) -> None:
    """Raise a DefinitionError that names the field, unless the game can be dealt and played."""
    layout = engine.layout
    _check_players(layout)
    for seat in layout.seats:
        _check_refills(layout, seat)
        _check_stock(seat)
        for spot in seat.spots.values():
            _check_cards(layout, spot)
            _check_sources(layout, seat, spot)
    _check_setup(engine)
    _check_redeal(engine)
    if layout.win is ALL_HOME:
        _check_room_at_home(engine)


def _check_players(layout: Layout) -> None:
    if (layout.players == 2) != isinstance(layout.win, HighestScore):
        raise DefinitionError("win: highest_score() and players=2 go together")
    if layout.deck.wilds and not any(spot.role == WILDS for spot in layout.spots):
        raise DefinitionError("piles: the deck has wilds, so add a Wilds() pile")
    if layout.players == 1:
        if layout.opening.turn:
            raise DefinitionError("turns: taking turns needs players=2")
        return
    if len(layout.codec.pack) % 2:
        raise DefinitionError("deck: two players need an even number of cards")
    for spot in layout.spots:
        if spot.role == WILDS and spot.owner and layout.deck.wilds % 2:
            raise DefinitionError("wilds: two players need an even number of wilds")
        if not spot.owner and (spot.role == LOCK or spot is layout.seats[0].stock):
            raise DefinitionError(f"owned: with two players the {spot.role} needs owned=True")
    if {spot.home for spot in layout.spots if spot.owner} != {True, False}:
        raise DefinitionError(
            "owned: each player needs piles of their own to play from, and to score on"
        )


def _check_cards(layout: Layout, spot: Spot) -> None:
    """The rules must speak of cards that the deck has."""
    rules, codec = spot.rules, layout.codec
    if layout.deck.alphabet:
        for field in ("build", "fill", "pick_up", "suits"):
            if isinstance(getattr(rules, field), Build | Only | Runs | str):
                raise DefinitionError(
                    f"{spot.role} {field}: letters have no rank or suit; use spelling(), "
                    "ANY_CARD or None as fits"
                )
    if spot.suit and all(card.suit != spot.suit for card in codec.cards):
        raise DefinitionError(
            f"{spot.role} suits: the deck has no suit {spot.suit}; name its suits, or give None"
        )
    for rank in named_ranks(rules):
        if isinstance(rank, int) and rank not in codec.ranks:
            raise DefinitionError(f"{spot.role}: the deck has no cards of rank {rank}")


def _check_sources(layout: Layout, seat: Seat, spot: Spot) -> None:
    rules, index = spot.rules, spot.index
    if spot.role == LOCK and not seat.feeds[index]:
        raise DefinitionError("piles: Lock() needs piles that build by spelling()")
    if seat.stock:
        # Otherwise a refusal would say something of the stock's hidden card.
        blind_fill = rules.fill in (ANY_CARD, NO_CARD) and not spot.suit
        if seat.stock.index in seat.feeds[index] and rules.build not in (ANY_CARD, NO_CARD):
            raise DefinitionError("accepts_from: the stock can feed only build=ANY_CARD")
        if seat.stock.index in seat.fills[index] and not blind_fill:
            raise DefinitionError("fill_from: the stock can fill only fill=ANY_CARD, of any suit")
    gate = seat.gates.get(index)
    if gate and index in gate.piles and (gate.every or len(gate.piles) == 1):
        raise DefinitionError(f"locked_until: {spot.local} would wait for itself to empty")
    if any(layout.spots[source].role == LOCK for source in seat.refills.get(index, ())):
        raise DefinitionError("refill_from: locked words never come back")


def _check_refills(layout: Layout, seat: Seat) -> None:
    try:
        TopologicalSorter(seat.refills).prepare()
    except CycleError as error:
        loop = " from ".join(layout.spots[index].local for index in reversed(error.args[1]))
        raise DefinitionError(f"refill_from: a refill feeds itself: {loop}") from None


def _check_stock(seat: Seat) -> None:
    if rules := seat.dealing:
        dealt_to(seat, "to", rules.to)
        dealt_to(seat, "gather()", tuple(spot.local for spot in seat.gathers))


def _check_setup(engine: Engine) -> None:
    layout = engine.layout
    # How many cards a pull finds varies once some are dealt, so the rest need a sure home.
    dealt = varies = False
    for step in layout.setup:
        varies |= dealt and isinstance(step, Pull)
        dealt |= isinstance(step, Rows)
        varies &= not (isinstance(step, Rows) and step.shape == "deal_out")
    if varies and not layout.dealing:
        raise DefinitionError(
            "setup: what pull() finds after other cards are dealt varies; end with deal_out(), "
            "or add a Stock()"
        )
    by_first_card = any(spot.base_steps is not None for spot in layout.spots)
    _check_base_order(layout, by_first_card)
    position, notes = engine.croupier.deal(1, True, strict=True)
    layout.deal_sets_base = bool(notes.base) and (
        not by_first_card or any(isinstance(step, SetBase) for step in layout.setup)
    )
    if layout.has_base and not (notes.base or by_first_card):
        raise DefinitionError(
            "setup: nothing sets BASE; add set_base(), or give the foundations fill=only(BASE)"
        )
    if isinstance(layout.win, Emptied | HighestScore) and ending(layout, position, notes):
        raise DefinitionError("win: the game would be over before the first move")


def _check_base_order(layout: Layout, by_first_card: bool) -> None:
    """Whatever the shuffle, the base must be set once only, and before a step speaks of it."""
    may_be_set = is_set = False
    for step in layout.setup:
        if isinstance(step, SetBase):
            if may_be_set:
                raise DefinitionError("setup: give set_base() once, before any card goes home")
            may_be_set = is_set = True
        elif isinstance(step, Rows):
            may_be_set |= by_first_card and step.play_home
        elif isinstance(step, Pull | Sink):
            ranks = step.cards if isinstance(step, Pull) else (step.rank,)
            if not is_set and any(isinstance(rank, FromBase) for rank in ranks):
                raise DefinitionError("setup: BASE is not known yet; put set_base() first")
            if by_first_card and isinstance(step, Pull):
                may_be_set |= any(spot.home for spot in layout.seats[0].find("to", step.to))
        elif not isinstance(step, ReversePack):
            is_set = True  # A step of the user's own may set it; the trial deal will tell.


def _check_redeal(engine: Engine) -> None:
    layout = engine.layout
    for step in layout.gather.then if layout.gather else ():
        if isinstance(step, SetBase):
            raise DefinitionError("then: a redeal cannot change the base rank")
        if isinstance(step, Rows | Pull | Sink):
            # With no cards to deal, this checks just the piles and ranks that the step names.
            base = layout.codec.ranks[0] if layout.deal_sets_base else 0
            piles: list[list[int]] = [[] for _ in layout.spots]
            notes = layout.opening._replace(base=base)
            Hand(engine.croupier, layout.seats[0], [], piles, notes).run([step])


def _check_room_at_home(engine: Engine) -> None:
    layout, codec = engine.layout, engine.layout.codec
    homes = [spot for spot in layout.spots if spot.role == FOUNDATIONS]
    if any(spot.role == LOCK for spot in layout.spots):
        return
    if not homes:
        raise DefinitionError("piles: add Foundations(), or say how the game is won with win=")
    # Every base is alike but for suits, which it leaves alone, so one stands for them all.
    notes = layout.opening._replace(base=codec.ranks[0] if layout.has_base else 0)
    tables = engine.referee(notes).tables
    room, places = 0, Counter[int]()
    for spot in homes:
        length, cards = _reach(tables, spot)
        room += length
        places.update(cards)
    if room < len(codec.pack):
        raise DefinitionError(
            f"foundations: they can hold {room} cards, but the deck has {len(codec.pack)}; "
            "change their count, capacity or build rule"
        )
    if homeless := Counter(codec.pack) - places:
        names = " ".join(str(codec.cards[code]) for code in sorted(homeless)[:13])
        raise DefinitionError(
            f"foundations: they have no place for {names}; check suits= and fill="
        )


def _reach(tables: Tables, spot: Spot) -> tuple[int, Counter[int]]:
    """At most how long a foundation can grow, and how often each card can be in it."""
    size, on = len(tables.layout.codec.cards), tables.on[spot.index]
    every = (1 << size) - 1
    height = min(spot.capacity, len(tables.layout.codec.pack))
    if not spot.ordered:
        return height, Counter(dict.fromkeys(range(size), height))
    places: Counter[int] = Counter()
    possible = tables.into[spot.index] & every
    for length in range(height):
        if not possible:
            return length, places
        cards = [code for code in range(possible.bit_length()) if possible >> code & 1]
        places.update(cards)
        possible = 0
        for card in cards:
            possible |= on[card] & every
    return height, places
