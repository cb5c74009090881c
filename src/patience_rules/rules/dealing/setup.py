"""The steps of a deal that pick cards out or change their order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

import attrs

from patience_rules.cards import MOST_CARDS, Card
from patience_rules.errors import DefinitionError, suggest, whole_number
from patience_rules.keywords import word
from patience_rules.primitives.codec import FACE
from patience_rules.primitives.phrases import all_of, in_order, listed, some
from patience_rules.primitives.piles import NO_LIMIT, PileSpec
from patience_rules.primitives.site import Site
from patience_rules.rules.fields import Names, pile_names
from patience_rules.rules.passage import Passage
from patience_rules.rules.ranks import BASE, FromBase, Rank, check_rank, of_rank, resolve, spelt
from patience_rules.rules.step import LATER_PACK, Dealing, Outline, Step
from patience_rules.rules.word import Call, Sampler, call

if TYPE_CHECKING:
    from patience_rules.engine.dealing.dealer import DealInProgress

Which: TypeAlias = Literal["first", "last", "first pack"]

_NO_BASE_YET = "setup: BASE is not known yet; put set_base() first"


def codes_of(deal: DealInProgress, kind: Rank | Card) -> set[int]:
    """The codes of a card, or of the cards of a rank."""
    if isinstance(kind, Card):
        return {deal.code(kind)}
    codec = deal.structure.codec
    if not (rank := resolve(kind, codec, deal.variables.base)):
        raise DefinitionError(_NO_BASE_YET)
    if rank not in codec.ranks:
        raise DefinitionError(f"setup: the deck has no cards of rank {rank}")
    return codec.of_rank[rank]


def check_base_known(outline: Outline, *kinds: Rank | Card) -> None:
    """Whatever the shuffle, the base must be set before a step speaks of it."""
    known = outline.base_is_set or outline.is_redeal
    if not known and any(isinstance(kind, FromBase) for kind in kinds):
        raise DefinitionError(_NO_BASE_YET)


@attrs.frozen(repr=False)
class Pull(Step):
    """Taking cards out of the pack. Made by :func:`pull`."""

    name = "pull"

    cards: tuple[Rank | Card, ...]
    to: tuple[str, ...] = attrs.field(converter=pile_names)
    count: int | None
    which: Which = "first"

    def plan(self, site: Site, outline: Outline) -> Dealing:
        specs = site.side.dealable("to", self.to)
        check_base_known(outline, *self.cards)
        if self.which == "first pack":
            if outline.is_redeal:
                raise DefinitionError("then: only the opening deal can tell the packs apart")
            outline.tells_packs = True
            outline.varies |= site.structure.players > 1
        to_home = any(spec.home for spec in specs)
        outline.base_may_be_set |= to_home and site.structure.first_card_sets_base
        is_sure = self._takes_next_card(site, specs, outline)
        outline.needs_stock |= outline.dealt and not is_sure
        must_find = not (outline.dealt or outline.has_code)
        outline.varies |= outline.disturbed and not is_sure
        for kind in self.cards:
            if not (is_sure or outline.is_redeal or outline.has_code):
                self._doubt(site, outline, kind)
            outline.pulled.append((kind, self.count or MOST_CARDS))
        outline.disturbed |= any(not isinstance(kind, Card) for kind in self.cards) and (
            self.count is not None or any(isinstance(kind, FromBase) for kind in self.cards)
        )
        return partial(self._deal, specs, must_find)

    def _takes_next_card(self, site: Site, specs: tuple[PileSpec, ...], outline: Outline) -> bool:
        """Whether it pulls just the card that has set the base, for which there is a place."""
        suits = {spec.suit for spec in specs}
        has_place = None in suits or suits >= {card.suit for card in site.codec.cards}
        is_one = (self.cards, self.count) == ((BASE,), 1) and self.which != "first pack"
        return outline.next_is_base and is_one and has_place and site.structure.players == 1

    def _doubt(self, site: Site, outline: Outline, kind: Rank | Card) -> None:
        """Note it if the steps before may have left too few cards of a kind."""
        deck = site.structure.deck
        cards = deck.pack * (1 if self.which == "first pack" else deck.packs)
        rank = site.codec.ranks[0] if isinstance(kind, FromBase) else kind
        copies = sum(rank in (card, card.rank) for card in cards)
        taken = sum(count for other, count in outline.pulled if _may_overlap(kind, other))
        left = copies - outline.most_dealt - taken
        if copies and (left < self.count if self.count else outline.dealt):
            cause = "an earlier step may have taken them; pull first"
            if (self.count or 0) > copies:
                cause = f"the deck has only {copies}"
            outline.doubts.append(f"{self!r} may find too few cards, since {cause}")

    def _deal(self, piles: tuple[PileSpec, ...], must_find: bool, deal: DealInProgress) -> None:
        specs, left = list(piles), deal.left
        mask = FACE | LATER_PACK if self.which == "first pack" else FACE
        if self.which == "last":
            left.reverse()
        for kind in self.cards:
            wanted, pulled = codes_of(deal, kind), 0
            found = [card for card in left if card & mask in wanted]
            for card in found:
                if pulled != self.count and _place(deal, card, specs):
                    left.remove(card)
                    pulled += 1
            if deal.is_trial and must_find and found and not pulled:
                raise DefinitionError(
                    f"setup: {self!r} finds no card that has a place; check the piles' fill= "
                    "and suits="
                )
        if self.which == "last":
            left.reverse()

    def prose(self, passage: Passage) -> Iterator[str]:
        side, specs = passage.side, passage.find(self.to)
        if not all(spec.home for spec in specs):
            where = f"on {in_order(side, specs)}" + " in turn" * (len(specs) > 1)
            if any(spec.capacity != NO_LIMIT for spec in specs):
                where += ", while there is a place for it"
        elif len(specs) == 1:
            where = f"on {all_of(side, specs)}, if it fits"
        else:
            where = f"on the first of {all_of(side, specs)} that it fits"
        wanted = listed(map(self._wanted, self.cards))
        them = "it" if self.count == len(self.cards) == 1 else "each"
        yield f"Look through the undealt cards for {wanted}, and lay {them} face up {where}."

    def _wanted(self, card: Rank | Card) -> str:
        kind = card.name if isinstance(card, Card) else of_rank(card)
        first = "the last" if self.which == "last" else "the first"
        if self.which == "first pack" and isinstance(card, Card):
            return f"the {kind} that came from the first pack"
        kind += " from the first pack" * (self.which == "first pack")
        if self.count is None or self.count == 1:
            return f"{first if self.count else 'every'} {kind}"
        if isinstance(card, Card):
            return f"{first} {some(self.count, 'card')} that are the {kind}"
        noun, space, rest = kind.partition(" ")
        return f"{first} {some(self.count, noun)}{space}{rest}"

    def call(self) -> Call:
        wanted = (c.text if isinstance(c, Card) else spelt(c) for c in self.cards)
        to = None if self.to == ("foundations",) else " ".join(self.to)
        which = None if self.which == "first" else self.which
        return call(self.name, *wanted, to=to, count=self.count, which=which)

    @classmethod
    def sample(cls, sampler: Sampler, option: str) -> Mapping[str, object]:
        kind = sampler.card() if sampler.letters or sampler.random() < 0.4 else sampler.rank()
        to = sampler.pick(["foundations"], ["t1"], sampler.places())
        which: Which = sampler.pick("first", *get_args(Which))
        return {option: pull(kind, to=to, count=sampler.pick(None, None, 1, 2), which=which)}


def _may_overlap(one: Rank | Card, other: Rank | Card) -> bool:
    """Whether a card may be of both kinds."""
    if type(one) is type(other):
        return one == other
    ranks = [kind.rank if isinstance(kind, Card) else kind for kind in (one, other)]
    return ranks[0] == ranks[1] or any(isinstance(rank, FromBase) for rank in ranks)


def _place(deal: DealInProgress, card: int, specs: list[PileSpec]) -> bool:
    """Lay a pulled card. A foundation that it can start comes first; other piles take turns."""
    piles, into, face = deal.piles, deal.dealer.masks(deal.variables).into, 1 << (card & FACE)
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


@word
def pull(
    *cards: Rank | Card | str,
    to: Names = "foundations",
    count: int | None = None,
    which: Which = "first",
) -> Pull:
    """Take cards out of the undealt ones, which keep their order, and lay them face up.

    Each goes to the first foundation that it can start, or else to the first that it fits; other
    piles are dealt to in turn. A card for which there is no place stays where it was.

    Args:
        cards: Ranks, or single cards such as ``"AS"``, in the order to look for them.
        to: The piles.
        count: Stop after so many cards of each kind.
        which: Take the ``"first"`` that are met, the ``"last"``, or only those of the
            ``"first pack"``, wherever the shuffle has put them.

    Example:
        >>> from patience_rules import ACE
        >>> pull(ACE), pull("AS", to="f1")
        (pull(ACE), pull('AS', to='f1'))
    """
    if not cards:
        raise DefinitionError("pull(): name at least one rank or card")
    if count is not None:
        whole_number("count", count, 1, MOST_CARDS)
    if which not in get_args(Which):
        raise DefinitionError(f"which: {suggest(which, get_args(Which))}")
    return Pull(_kinds("pull()", cards), to, count, which)


def _kinds(field: str, cards: Iterable[Rank | Card | str]) -> tuple[Rank | Card, ...]:
    wanted = [Card(c) if isinstance(c, str) else c for c in cards]
    return tuple(c if isinstance(c, Card) else check_rank(field, c) for c in wanted)


@attrs.frozen(repr=False)
class BringForward(Step):
    """Making sure that a card comes early. Made by :func:`bring_forward`."""

    name = "bring_forward"

    cards: tuple[Rank | Card, ...]
    within: int

    def plan(self, site: Site, outline: Outline) -> Dealing:
        check_base_known(outline, *self.cards)
        return self._deal

    def _deal(self, deal: DealInProgress) -> None:
        wanted = set[int]().union(*(codes_of(deal, kind) for kind in self.cards))
        places = [place for place, card in enumerate(deal.left) if card & FACE in wanted]
        if places and places[0] >= self.within:
            deal.left.insert(0, deal.left.pop(places[-1]))

    def prose(self, passage: Passage) -> Iterator[str]:
        kinds = listed((c.name if isinstance(c, Card) else of_rank(c) for c in self.cards), "or")
        soon = f"among the next {some(self.within, 'card')}" if self.within > 1 else "next"
        yield f"If no {kinds} is {soon}, move the last undealt one to the front."

    def call(self) -> Call:
        wanted = (c.text if isinstance(c, Card) else spelt(c) for c in self.cards)
        return call(self.name, *wanted, within=self.within if self.within > 1 else None)

    @classmethod
    def sample(cls, sampler: Sampler, option: str) -> Mapping[str, object]:
        kind = sampler.card() if sampler.letters or sampler.random() < 0.4 else sampler.rank()
        return {option: bring_forward(kind, within=sampler.pick(1, 3))}


@word
def bring_forward(*cards: Rank | Card | str, within: int = 1) -> BringForward:
    """Make sure that one of these ranks or cards is among the next ``within`` cards.

    If none is, the last of them moves to the front of the undealt cards.

    Example:
        >>> from patience_rules import ACE, KING
        >>> bring_forward(ACE, KING, within=8)
        bring_forward(ACE, KING, within=8)
    """
    if not cards:
        raise DefinitionError("bring_forward(): name at least one rank or card")
    whole_number("within", within, 1, MOST_CARDS)
    return BringForward(_kinds("bring_forward()", cards), within)


@attrs.frozen(repr=False)
class ThrowOut(Step):
    """Taking ranks out of the game. Made by :func:`throw_out`."""

    name = "throw_out"
    needs_ranks = True

    ranks: tuple[int, ...]

    def throws_out(self, card: Card) -> bool:
        return card.rank in self.ranks

    def plan(self, site: Site, outline: Outline) -> Dealing:
        if outline.is_redeal:
            raise DefinitionError("then: only the opening deal can throw cards out")
        if not site.codec.pack:
            raise DefinitionError(f"setup: {self!r} leaves no card in the game")
        outline.varies |= outline.disturbed
        return self._deal

    def _deal(self, deal: DealInProgress) -> None:
        out = set[int]().union(*(codes_of(deal, rank) for rank in self.ranks))
        for cards in (deal.left, *deal.piles):
            cards[:] = [card for card in cards if card & FACE not in out]

    def prose(self, passage: Passage) -> Iterator[str]:
        ranks = listed(map(of_rank, self.ranks))
        yield f"Throw out every {ranks}: these cards take no part in the game."

    def call(self) -> Call:
        return call(self.name, *map(spelt, self.ranks))

    @classmethod
    def sample(cls, sampler: Sampler, option: str) -> Mapping[str, object]:
        return {option: throw_out(sampler.pick(2, 3, 4, 5, 6))}


@word
def throw_out(*ranks: int) -> ThrowOut:
    """Take every card of these ranks out of the game, dealt or not.

    After they are dealt, this leaves gaps. No position or layout of the game holds such a card.

    Example:
        >>> from patience_rules import ACE
        >>> throw_out(ACE)
        throw_out(ACE)
    """
    if not ranks or any(isinstance(check_rank("throw_out()", rank), FromBase) for rank in ranks):
        raise DefinitionError("throw_out(): name at least one rank, and not BASE")
    return ThrowOut(ranks)


@attrs.frozen(repr=False)
class Sink(Step):
    """Moving a rank to the bottom of its piles. Made by :func:`sink`."""

    name = "sink"
    needs_ranks = True

    rank: Rank
    piles: tuple[str, ...] = attrs.field(converter=pile_names)

    def plan(self, site: Site, outline: Outline) -> Dealing:
        check_base_known(outline, self.rank)
        return partial(self._deal, site.side.dealable("piles", self.piles))

    def _deal(self, specs: tuple[PileSpec, ...], deal: DealInProgress) -> None:
        heavy = codes_of(deal, self.rank)
        for spec in specs:
            cards, deepest = list(deal.piles[spec.index]), 0
            for place, card in enumerate(cards):
                if card & FACE in heavy:
                    cards[deepest], cards[place] = card, cards[deepest]
                    deepest += 1
            deal.reorder(spec, cards)

    def prose(self, passage: Passage) -> Iterator[str]:
        yield f"In {all_of(passage.side, passage.find(self.piles))}, swap each {of_rank(self.rank)}"
        yield "with the deepest card of another rank beneath it."

    def call(self) -> Call:
        piles = None if self.piles == ("tableau",) else " ".join(self.piles)
        return call(self.name, spelt(self.rank), piles=piles)

    @classmethod
    def sample(cls, sampler: Sampler, option: str) -> Mapping[str, object]:
        return {option: sink(sampler.rank())}


@word
def sink(rank: Rank, *, piles: Names = "tableau") -> Sink:
    """Swap each card of this rank with the deepest card of another rank beneath it."""
    return Sink(check_rank("sink()", rank), piles)


@attrs.frozen(repr=False)
class SetBase(Step):
    """Reading the base rank from the pack. Made by :func:`set_base`."""

    name = "set_base"
    may_set_base = True
    needs_ranks = True

    def plan(self, site: Site, outline: Outline) -> Dealing:
        if outline.is_redeal:
            raise DefinitionError("then: a redeal cannot change the base rank")
        if outline.base_may_be_set:
            raise DefinitionError("setup: give set_base() once, before any card goes home")
        outline.sets_base = outline.base_is_set = outline.base_may_be_set = True
        return self._deal

    def _deal(self, deal: DealInProgress) -> None:
        if not deal.side.number:  # The first player's card sets it for both.
            deal.set_base(deal.card(deal.next_card("set_base()")).rank)

    def prose(self, passage: Passage) -> Iterator[str]:
        yield "Look at the next card and leave it there: its rank is the base rank."

    @classmethod
    def sample(cls, sampler: Sampler, option: str) -> Mapping[str, object]:
        return {option: cls()}


@word
def set_base() -> SetBase:
    """Make the rank of the next card the base rank. The card itself stays the next one.

    Follow it with ``pull(BASE, count=1)`` to start a foundation with that card, or with
    ``pull(BASE)`` to start them all.
    """
    return SetBase()


@attrs.frozen(repr=False)
class ReversePack(Step):
    """Dealing from the other end. Made by :func:`reverse_pack`."""

    name = "reverse_pack"

    @property
    def is_blind(self) -> bool:
        return True

    def plan(self, site: Site, outline: Outline) -> Dealing:
        return lambda deal: deal.left.reverse()

    def prose(self, passage: Passage) -> Iterator[str]:
        yield "Reverse the order of the undealt cards."

    @classmethod
    def sample(cls, sampler: Sampler, option: str) -> Mapping[str, object]:
        return {option: cls()}


@word
def reverse_pack() -> ReversePack:
    """Reverse the order of the undealt cards, to match another program's deal numbers."""
    return ReversePack()
