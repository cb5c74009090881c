"""The rules of play as lines in a save, to tell other rules under the same name.

Every save holds these lines, so their wording is fixed. They say what the rules come to, not how
they were declared, and leave out defaults, so that an option added later changes no line. They
leave out the deal, which a save spells out, and the word list, which may grow.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable, Iterator
from typing import Final

from patience_rules.engine.layout import NO_LIMIT, Gate, Layout, Seat, Spot
from patience_rules.engine.state import State
from patience_rules.rules.build import ANY_CARD
from patience_rules.rules.pickup import TOP_CARD, Runs
from patience_rules.rules.stock import Gather
from patience_rules.words.spelling import Spelling

_OWN: Final = "a rule of its own"
_TRIAL_MOVES: Final = 200


def rule_lines(start: State) -> list[str]:
    """The rules of a position's game."""
    layout = start._referee.layout
    seat = layout.seats[0]
    piles: dict[str, list[int]] = {}
    for spot in seat.spots.values():
        for fact in _stock_facts(layout, seat) if spot is seat.stock else _facts(layout, spot):
            piles.setdefault(fact, []).append(spot.index)
        if gate := seat.gates.get(spot.index):
            piles.setdefault(f"locked until {_gate(layout, gate)}", []).append(spot.index)
    lines = [f"{_names(layout, _in_order(layout, found))}: {fact}" for fact, found in piles.items()]
    lines.append(f"win: {_gate(layout, layout.goal) if layout.goal else _rule(layout.win)}")
    if layout.opening.turn:
        lines.append("players: take turns")
    if any(_OWN in line for line in lines) and not any(spot.speller for spot in layout.spots):
        lines.append(f"trial game: {_trial(start):08x}")
    return lines


def _facts(layout: Layout, spot: Spot) -> Iterator[str]:
    rules, seat = spot.rules, layout.seats[0]
    if feeds := seat.feeds[spot.index]:
        yield f"accepts from {_names(layout, _in_order(layout, feeds))}"
    if (fills := seat.fills[spot.index]) != feeds:
        yield f"fill from {_names(layout, _in_order(layout, fills))}"
    if refills := seat.refills.get(spot.index):
        yield f"refill from {_names(layout, refills)}"
    if rules.build is not ANY_CARD:
        yield f"build {_rule(rules.build)}"
    if rules.fill is not ANY_CARD:
        yield f"fill {_rule(rules.fill)}"
    if rules.pick_up is not TOP_CARD:
        run = rules.pick_up.rule or rules.build if isinstance(rules.pick_up, Runs) else None
        yield f"pick up runs {_rule(run)}" if run else f"pick up {_rule(rules.pick_up)}"
    if spot.suit:
        yield f"suit {spot.suit}"
    if spot.capacity != NO_LIMIT:
        yield f"capacity {spot.capacity}"
    if rules.takes != "single cards":
        yield f"takes {rules.takes}"
    if not rules.take_back:
        yield "no take-back"


def _stock_facts(layout: Layout, seat: Seat) -> Iterator[str]:
    assert seat.dealing
    rules = seat.dealing
    yield f"draw {rules.draw} to {_names(layout, (spot.index for spot in seat.deal_to))}"
    if rules.barred_by_gap:
        yield "barred by a gap"
    if isinstance(redeal := rules.redeal, Gather):
        how = f"gather {_names(layout, (spot.index for spot in seat.gathers))}"
        how += ", shuffle" * redeal.shuffle + "".join(f", {_rule(step)}" for step in redeal.then)
        yield f"redeals {rules.redeals!r}, {how}"
    elif rules.redeals != 0:
        yield f"redeals {rules.redeals!r}, {redeal!r}"


def _rule(rule: object) -> str:
    if isinstance(rule, Spelling):
        return f"words of {rule.shortest} or more" + ", on honour" * rule.honour
    # The repr of a user's object may hold an address, and its class may be renamed.
    return repr(rule) if type(rule).__module__.startswith("patience_rules.rules.") else _OWN


def _gate(layout: Layout, gate: Gate) -> str:
    how = "all" if gate.every or len(gate.piles) == 1 else "any"
    return f"{how} of {_names(layout, _in_order(layout, gate.piles))} empty"


def _in_order(layout: Layout, piles: Iterable[int]) -> list[int]:
    return sorted(piles, key=lambda index: (layout.spots[index].role, index))


def _names(layout: Layout, piles: Iterable[int]) -> str:
    """Pile names, with those that count upwards as ranges."""
    ranges: list[list[str]] = []
    expected = None
    for index in piles:
        name = layout.spots[index].local
        if name == expected:
            ranges[-1][1:] = [name]
        else:
            ranges.append([name])
        expected = re.sub("[0-9]+", lambda number: str(int(number[0]) + 1), name)
    return " ".join("..".join(ends) for ends in ranges) or "none"


def _trial(state: State) -> int:
    """A checksum of the choices in a fixed game, since code can be compared only by its deeds."""
    checksum = 0
    for _ in range(_TRIAL_MOVES):
        moves = sorted(map(str, state.legal_moves()))
        checksum = zlib.crc32(" ".join(moves).encode() + b"!" * state.is_won, checksum)
        if not moves:
            break
        state = state.play(moves[checksum % len(moves)])
    return checksum
