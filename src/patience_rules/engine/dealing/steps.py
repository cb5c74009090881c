"""Carrying out each step of a deal."""

from __future__ import annotations

from functools import lru_cache, partial
from itertools import takewhile

from patience_rules.engine.dealing.deal_in_progress import LATER_PACK, Dealing, DealInProgress
from patience_rules.engine.dealing.own_dealer import OwnDealer
from patience_rules.engine.dealing.rows import RowDealing
from patience_rules.engine.sides import PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.errors import DefinitionError
from patience_rules.model.codec import FACE, FACE_DOWN, Codec
from patience_rules.model.formula import NEVER
from patience_rules.model.outline import NO_BASE_YET, cards_of
from patience_rules.model.ranks import FromBase
from patience_rules.model.steps import (
    BringForward,
    DealStep,
    Kind,
    OwnDealStep,
    Pull,
    ReversePack,
    Rows,
    SetBase,
    ShiftTops,
    Sink,
    ThrowOut,
)


def dealing_for(step: DealStep, side: PlayerSide) -> Dealing:
    """What carries out a step for one player."""
    match step:
        case Rows():
            return RowDealing(step, side)
        case Pull():
            return partial(_pull, step, side.piles(step.piles))
        case BringForward():
            return partial(_bring_forward, step)
        case ThrowOut():
            return partial(_throw_out, step)
        case Sink():
            return partial(_sink, step)
        case ShiftTops():
            return partial(_shift, step)
        case SetBase() if not side.number:  # The first player's card sets it for both.
            return lambda deal: deal.set_base(deal.card(deal.next_card("set_base()")).rank)
        case ReversePack():
            return lambda deal: deal.left.reverse()
        case OwnDealStep():
            return lambda deal: step.code.function(OwnDealer(deal))
        case _:
            return lambda deal: None


def is_blind(step: DealStep) -> bool:
    """Whether a step is known to put each card in the same place, whatever card that is."""
    if isinstance(step, Rows):
        return step.play_home == NEVER and not step.new_pile_at
    return isinstance(step, ReversePack)


def _wanted(deal: DealInProgress, *kinds: Kind) -> list[bool]:
    """For each card, whether it is of one of some kinds."""
    return _of_kinds(deal.codec, deal.variables.base, kinds)


@lru_cache(maxsize=256)
def _of_kinds(codec: Codec, base: int, kinds: tuple[Kind, ...]) -> list[bool]:
    if not base and any(isinstance(kind, FromBase) for kind in kinds):
        raise DefinitionError(NO_BASE_YET)
    masks = [cards_of(kind, codec, base) for kind in kinds]
    return [any(mask >> card & 1 for mask in masks) for card in range(len(codec.cards))]


def _pull(step: Pull, piles: tuple[PileSpec, ...], deal: DealInProgress) -> None:
    specs, left = list(piles), deal.left
    passed_by = LATER_PACK if step.which == "first pack" else 0
    if step.which == "last":
        left.reverse()
    for kind in step.kinds:
        wanted, pulled = _wanted(deal, kind), 0
        found = [card for card in left if wanted[card & FACE] and not card & passed_by]
        for card in found:
            if pulled == step.count:
                break
            if _place(deal, card, specs):
                left.remove(card)
                pulled += 1
        if deal.is_trial and found and not pulled and _comes_first(step, deal):
            raise DefinitionError(
                f"setup: {step.written} finds no card that has a place; check the piles' fill= "
                "and suits="
            )
    if step.which == "last":
        left.reverse()


def _comes_first(step: Pull, deal: DealInProgress) -> bool:
    """Only before other cards are dealt is it sure that the pack has one with a place."""
    earlier = takewhile(lambda each: each is not step, deal.side.frame.ruleset.setup)
    return not any(isinstance(each, Rows | OwnDealStep) for each in earlier)


def _place(deal: DealInProgress, card: int, specs: list[PileSpec]) -> bool:
    """Lay a pulled card. A foundation that it can start comes first; other piles take turns."""
    piles, into, face = deal.piles, deal.masks(deal.variables).into, 1 << (card & FACE)
    started = []
    for spec in specs:
        if not spec.home:
            if deal.lay(card, spec):
                specs.append(specs.pop(specs.index(spec)))
                return True
        elif piles[spec.index]:
            started.append(spec)
        elif into[spec.index] & face and deal.lay(card, spec):
            return True
    return any(deal.lay(card, spec) for spec in started)


def _bring_forward(step: BringForward, deal: DealInProgress) -> None:
    wanted = _wanted(deal, *step.kinds)
    places = [place for place, card in enumerate(deal.left) if wanted[card & FACE]]
    if places and places[0] >= step.within:
        deal.left.insert(0, deal.left.pop(places[-1]))


def _throw_out(step: ThrowOut, deal: DealInProgress) -> None:
    out = _wanted(deal, *step.ranks)
    for cards in filter(None, (deal.left, *deal.piles)):
        cards[:] = [card for card in cards if not out[card & FACE]]


def _sink(step: Sink, deal: DealInProgress) -> None:
    heavy = _wanted(deal, step.rank)
    for spec in deal.side.piles(step.piles):
        cards, deepest = list(deal.piles[spec.index]), 0
        for place, card in enumerate(cards):
            if heavy[card & FACE]:
                cards[deepest], cards[place] = card, cards[deepest]
                deepest += 1
        deal.reorder(spec, cards)


def _shift(step: ShiftTops, deal: DealInProgress) -> None:
    wanted, piles, targets = _wanted(deal, step.rank), deal.piles, deal.side.piles(step.piles)
    spaces = [spec.index for spec in reversed(targets) if not piles[spec.index]]
    for spec in deal.side.specs.values():
        pile = piles[spec.index]
        if spaces and pile and not (spec.home or spec in targets) and wanted[pile[-1] & FACE]:
            piles[spaces.pop()].append(pile.pop() & ~FACE_DOWN)
