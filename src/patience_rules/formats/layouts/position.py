"""Setting up a position from its piles, with every check."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from patience_rules.cards import rank_name
from patience_rules.engine.compiled import CompiledGame
from patience_rules.engine.dealing.shuffle import LAST_DEAL
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.structure import GameStructure
from patience_rules.engine.unknown import Spots, filled
from patience_rules.engine.variables import Variables
from patience_rules.errors import LayoutError, quote, suggest, whole_number
from patience_rules.formats.layouts.pile_text import UNKNOWN, read_pile, write_pile
from patience_rules.model.codec import DIRECTION_NAMES, FACE_DOWN, TURN_UP, Position
from patience_rules.model.names import FOUNDATIONS, WILDS


class Extras(TypedDict, total=False):
    """The keywords of ``from_piles``."""

    redeals_left: int | Sequence[int]
    base: int
    direction: str | Sequence[str | None]
    seed: int
    turn: int
    passed: Sequence[int]
    claims: Mapping[str, int]


def read_position(
    engine: CompiledGame, piles: object, extras: Mapping[str, Any]
) -> tuple[Position, Variables, Spots]:
    """The piles and notes that a user gives, and where any unknown cards lie."""
    structure = engine.structure
    position, unknown = _with_stand_ins(structure, _read_piles(engine, piles))
    _check_deck(structure, position)
    for spec in structure.specs:
        _check_pile(structure, spec, position, unknown)
    variables = _read_variables(
        engine, position, {k: v for k, v in extras.items() if v is not None}
    )
    for spec in structure.specs:
        if spec.ordered and all(index != spec.index for index, _ in unknown):
            variables = _follow_foundation(engine, spec, position[spec.index], variables)
    if engine.deal_sets_base and not variables.base:
        raise LayoutError("no foundation shows the base rank; give it as base")
    return position, variables, unknown


def _read_piles(engine: CompiledGame, piles: object) -> Position:
    structure = engine.structure
    if not isinstance(piles, Mapping):
        raise LayoutError(f"give a mapping of pile names to cards, not {quote(piles)}")
    found: dict[PileSpec, bytes] = {}
    for name, cards in piles.items():
        if not (
            spec := structure.by_name.get(name.strip().lower() if isinstance(name, str) else "")
        ):
            raise LayoutError(
                f"this game has no pile {quote(name)}; {suggest(name, structure.by_name)}"
            )
        if spec in found:
            raise LayoutError(f"{spec.name} is given twice")
        found[spec] = read_pile(structure, spec, cards)
    stock, given = structure.sides[0].stock, b"".join(found.values())
    if stock and stock not in found and structure.players == 1 and not structure.deck.alphabet:
        # Otherwise a forgotten card would pass for a stock of one.
        missing = len(structure.codec.pack) - len(given)
        if UNKNOWN in given or missing == engine.stock_size:
            found[stock] = bytes([UNKNOWN] * missing)
    return tuple(found.get(spec, b"") for spec in structure.specs)


def _with_stand_ins(structure: GameStructure, position: Position) -> tuple[Position, Spots]:
    spots = (
        (i, n) for i, pile in enumerate(position) for n, code in enumerate(pile) if code == UNKNOWN
    )
    piles = [spec.plain(position) for spec in structure.specs if spec.role != WILDS]
    if not any(UNKNOWN in pile for pile in piles):
        return position, frozenset()
    unknown = frozenset(spots)
    known = Counter(b"".join(piles).replace(bytes([UNKNOWN]), b"").translate(TURN_UP))
    if (
        twice := known
        - Counter(structure.codec.pack)
        - Counter(structure.codec.wild * structure.deck.wilds)
    ):
        cards = " ".join(str(structure.codec.cards[code]) for code in sorted(twice))
        raise LayoutError(f"the layout has too many {cards}")
    left = sorted((Counter(structure.codec.pack) - known).elements())
    if len(left) != len(unknown):
        raise LayoutError(
            f"the layout leaves {len(left)} cards unnamed, but has {len(unknown)} ?? for them"
        )
    return filled(position, unknown, left), unknown


def _check_deck(structure: GameStructure, position: Position) -> None:
    codec = structure.codec
    held = Counter(b"".join(s.plain(position) for s in structure.specs).translate(TURN_UP))
    if out := sorted(held.keys() & set(codec.shuffled) - set(codec.pack)):
        thrown = " ".join(str(codec.cards[code]) for code in out)
        raise LayoutError(f"the deal throws out {thrown}; leave such cards out of the layout")
    deck = Counter([*codec.pack, *codec.wild * structure.deck.wilds])
    faults = []
    for label, wrong in (("missing", deck - held), ("too many", held - deck)):
        cards = [(codec.cards[code], n) for code, n in sorted(wrong.items())]
        names = [f"{card} (x{n})" if n > 1 else str(card) for card, n in cards]
        faults += [f"{label} {' '.join(names)}"] if names else []
    if faults:
        raise LayoutError(
            f"the layout has {held.total()} cards and must hold each of the deck's "
            f"{deck.total()}: {'; '.join(faults)}"
        )


def _check_pile(
    structure: GameStructure, spec: PileSpec, position: Position, unknown: Spots
) -> None:
    pile = position[spec.index]
    if len(pile) > spec.capacity:
        raise LayoutError(f"{spec.name} holds at most {spec.capacity}, but has {len(pile)} cards")
    if spec.role == WILDS and pile.strip(structure.codec.wild):
        raise LayoutError(f"{spec.name} holds only wilds, face up")
    if (spec.index, len(pile) - 1) in unknown:
        return
    if spec.role == FOUNDATIONS and any(
        code & FACE_DOWN and (spec.index, n) not in unknown for n, code in enumerate(pile)
    ):
        raise LayoutError(f"{spec.name}: a foundation's cards lie face up; leave out the < >")
    uncovered = spec.covered_by and not any(position[index] for index in spec.covered_by)
    if (spec.turns_up or uncovered) and pile and pile[-1] & FACE_DOWN:
        top = write_pile(structure, spec, pile[-1:])
        raise LayoutError(
            f"{spec.name}: the top card {top} must be face up; piles run bottom to top"
        )


def _follow_foundation(
    engine: CompiledGame, spec: PileSpec, pile: bytes, variables: Variables
) -> Variables:
    """Play a foundation's cards one by one, which checks them and reads base and direction."""
    cards = engine.structure.codec.cards
    for place, card in enumerate(pile):
        masks = engine.rules(variables).masks
        if not masks.takes(spec, pile[:place], card):
            where = f"go on {cards[pile[place - 1]]}" if place else "start this foundation"
            base = f" (the base rank is {rank_name(variables.base)})" if variables.base else ""
            raise LayoutError(f"{spec.name}: {cards[card]} cannot {where}{base}")
        variables = masks.settle(variables, spec, pile[:place], bytes([card]))
    return variables


def used_extras(engine: CompiledGame) -> list[str]:
    """The keywords that mean something in this game."""
    structure, opening = engine.structure, engine.structure.opening
    used = {
        "redeals_left": opening.redeals,
        "base": structure.has_base or engine.deal_sets_base,
        "direction": opening.directions,
        "seed": structure.shuffles,
        "turn": opening.turn,
        "passed": structure.players > 1,
    }
    return [name for name, is_used in used.items() if is_used] + list(structure.variables)


def _several(field: str, value: object, count: int) -> list[Any]:
    values = list(value) if isinstance(value, list | tuple) else [value]
    if len(values) not in (1, count):
        wanted = f"one value, or {count}" if count > 1 else "one value"
        raise LayoutError(f"{field}: give {wanted}")
    return values * count if len(values) == 1 else values


def _read_variables(engine: CompiledGame, position: Position, extras: dict[str, Any]) -> Variables:
    structure = engine.structure
    variables, used = structure.opening, used_extras(engine)
    # What a state says of a part that its game lacks may be handed back.
    idle = {"redeals_left": structure.redeals, "passed": ()}
    extras = {k: v for k, v in extras.items() if k in used or v != idle.get(k)}
    for name in extras:
        if name not in used:
            hint = suggest(name, used) if used else "leave it out"
            raise LayoutError(f"this game has no {quote(name)}; {hint}")
    if "redeals_left" in extras:
        given = _several("redeals_left", extras["redeals_left"], structure.players)
        left = (
            whole_number("redeals_left", n, 0, variables.redeals[0], LayoutError) for n in given
        )
        variables = variables._replace(redeals=tuple(left))
    if "base" in extras:
        variables = variables._replace(
            base=whole_number("base", extras["base"], 1, 13, LayoutError)
        )
        if variables.base not in structure.codec.ranks:
            raise LayoutError(f"base: the deck has no cards of rank {variables.base}")
    if "direction" in extras:
        given = _several("direction", extras["direction"], len(variables.directions))
        variables = variables._replace(directions=tuple(map(_direction, given)))
    if "seed" in extras:
        seed = whole_number("seed", extras["seed"], 0, LAST_DEAL, LayoutError)
        # Once no shuffle is left, the seed decides nothing.
        variables = variables._replace(
            seed=seed if not variables.redeals or any(variables.redeals) else 0
        )
    if "turn" in extras:
        variables = variables._replace(turn=whole_number("turn", extras["turn"], 1, 2, LayoutError))
    if "passed" in extras:
        given = extras["passed"]
        players = given if isinstance(given, list | tuple | set | frozenset) else [given]
        passed = {whole_number("passed", player, 1, 2, LayoutError) for player in players}
        variables = variables._replace(passed=tuple(sorted(passed)))
        if passed == {variables.turn}:
            raise LayoutError(
                f"turn: player {variables.turn} has passed, so it is the other's turn"
            )
    for name, variable in structure.variables.items():
        if name in extras:
            variables = variable.set(variables, variable.read(extras[name], position))
    return variables


def _direction(name: object) -> int:
    for direction, known in DIRECTION_NAMES.items():
        if isinstance(name, str) and name.lower() == known:
            return direction
    if name is None:
        return 0
    raise LayoutError(f"direction: give 'up' or 'down', not {quote(name)}")
