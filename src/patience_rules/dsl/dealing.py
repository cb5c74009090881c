"""The steps of a deal that pick cards out or change their order."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias, get_args

import attrs

from patience_rules.cards import MOST_CARDS, Card
from patience_rules.dsl.card_sets import read_cards
from patience_rules.dsl.functions import METHODS, is_own, own_step
from patience_rules.dsl.ranks import check_rank, spelt
from patience_rules.dsl.rule import GivenCards, formula
from patience_rules.dsl.sampling import Sampler, sample
from patience_rules.dsl.scope import Scope
from patience_rules.dsl.term import Term, call, call_of, makes_term, meaning, several
from patience_rules.errors import DefinitionError, quote, whole_number
from patience_rules.keywords import choice
from patience_rules.model.custom import SetupStep, StepFunction
from patience_rules.model.names import FOUNDATIONS, TABLEAU, Names, some_names
from patience_rules.model.ranks import FromBase, Rank
from patience_rules.model.relations import OfRanks, sole_rank
from patience_rules.model.steps import (
    BringForward,
    DealStep,
    FillAfterBase,
    Kind,
    OwnDealStep,
    Pull,
    ReversePack,
    SetBase,
    ShiftTops,
    Sink,
    ThrowOut,
    Which,
)

GivenKind: TypeAlias = Rank | Card | str | GivenCards


class SetUp(Term[DealStep]):
    """A step for ``setup=``, or for dealing again after a redeal."""

    __slots__ = ()


GivenStep: TypeAlias = SetUp | SetupStep | StepFunction


def deal_steps(field: str, value: object) -> tuple[GivenStep, ...]:
    """Read one step or a list of them."""
    for step in (found := several(value)):
        if not (isinstance(step, SetUp) or is_own(step, "setup")):
            raise DefinitionError(
                f"{field}: {quote(step)} is not a step of a deal; use one such as rounds(5), "
                "a function, or an object with a set_up method"
            )
    return found


def dealt_by(steps: Iterable[GivenStep], scope: Scope) -> tuple[DealStep, ...]:
    """What some steps come to. An error in one of their options names the step."""
    found: list[DealStep] = []
    for step in steps:
        if not isinstance(step, SetUp):
            found.append(OwnDealStep(own_step(step, METHODS["setup"], "a Dealer", scope)))
            continue
        try:
            found.append(attrs.evolve(meaning(step, scope), written=repr(step)))
        except DefinitionError as error:
            if str(error).startswith(("setup:", "then:")):
                raise
            raise DefinitionError(f"{scope.option}: in {step!r}, {error}") from None
    return tuple(found)


def _opening_only(scope: Scope, what: str) -> None:
    if scope.option != "setup":
        raise DefinitionError(f"then: only the opening deal can {what}")


def _read_kinds(field: str, cards: Sequence[GivenKind]) -> list[object]:
    if not cards:
        raise DefinitionError(f"{field}: name at least one rank or card")

    def read(kind: GivenKind) -> object:
        if isinstance(kind, str | Card):
            return Card(str(kind))
        return kind if isinstance(kind, FromBase) else read_cards(field, kind)

    return [read(kind) for kind in cards]


def _kind(kind: object, scope: Scope) -> Kind:
    if isinstance(kind, Card):
        if kind not in scope.codec.codes:
            raise DefinitionError(f"setup: {quote(kind)} is not a card of this deck")
        return kind
    if isinstance(kind, int | FromBase):
        return scope.rank(kind)
    cards = formula(kind, scope, "cards")
    rank = sole_rank(cards)
    return rank if rank and cards == OfRanks((rank,)) else cards


def _sample_kind(s: Sampler) -> GivenKind:
    return s.card() if s.letters else s.pick(s.card(), s.rank(), s.rank(), s.term("cards"))


@makes_term
def pull(
    *cards: GivenKind, to: Names = "foundations", count: int | None = None, which: Which = "first"
) -> SetUp:
    """Take cards out of the undealt ones, which keep their order, and lay them face up.

    Each goes to the first foundation that it can start, or else to the first that it fits; other
    piles are dealt to in turn. A card for which there is no place stays where it was.

    Args:
        cards: Ranks, single cards such as ``"AS"``, or sets of cards, in the order to seek them.
        to: The piles.
        count: Stop after so many cards of each kind.
        which: Take the ``"first"`` that are met, the ``"last"``, or only those of the
            ``"first pack"``, wherever the shuffle has put them.

    Example:
        >>> from patience_rules import ACE
        >>> pull(ACE), pull("AS", to="f1")
        (pull(ACE), pull('AS', to='f1'))
    """
    kinds, piles = _read_kinds("pull()", cards), some_names("to", to)
    if count is not None:
        whole_number("count", count, 1, MOST_CARDS)
    choice("which", which, get_args(Which))

    def means(scope: Scope) -> DealStep:
        if which == "first pack":
            _opening_only(scope, "tell the packs apart")
        return Pull(
            tuple(_kind(k, scope) for k in kinds), scope.dealable(piles, "to"), count, which
        )

    named = None if piles == (FOUNDATIONS,) else " ".join(piles)
    taken = None if which == "first" else which
    return SetUp(call("pull", *map(spelt, kinds), to=named, count=count, which=taken), means)


def _sample_pull(s: Sampler) -> SetUp:
    which: Which = s.pick("first", *get_args(Which))
    to, count = s.pick(["foundations"], ["t1"], s.places()), s.pick(None, None, 1, 2)
    return pull(_sample_kind(s), to=to, count=count, which=which)


sample("pull", "setup", _sample_pull)


@makes_term
def bring_forward(*cards: GivenKind, within: int = 1) -> SetUp:
    """Make sure that one of these ranks or cards is among the next ``within`` cards.

    If none is, the last of them moves to the front of the undealt cards.

    Example:
        >>> from patience_rules import ACE, KING
        >>> bring_forward(ACE, KING, within=8)
        bring_forward(ACE, KING, within=8)
    """
    kinds = _read_kinds("bring_forward()", cards)
    whole_number("within", within, 1, MOST_CARDS)
    return SetUp(
        call("bring_forward", *map(spelt, kinds), within=within if within > 1 else None),
        lambda scope: BringForward(tuple(_kind(kind, scope) for kind in kinds), within),
    )


sample("bring_forward", "setup", lambda s: bring_forward(_sample_kind(s), within=s.pick(1, 3)))


@makes_term
def throw_out(*ranks: int) -> SetUp:
    """Take every card of these ranks out of the game, dealt or not.

    After they are dealt, this leaves gaps. No position or layout of the game holds such a card.

    Example:
        >>> from patience_rules import ACE
        >>> throw_out(ACE)
        throw_out(ACE)
    """
    if not ranks or any(isinstance(check_rank("throw_out()", rank), FromBase) for rank in ranks):
        raise DefinitionError("throw_out(): name at least one rank, and not BASE")
    written = call("throw_out", *map(spelt, ranks))

    def means(scope: Scope) -> DealStep:
        _opening_only(scope, "throw cards out")
        if not scope.codec.pack:
            raise DefinitionError(f"setup: {written} leaves no card in the game")
        return ThrowOut(tuple(sorted({scope.rank(int(rank)) for rank in ranks})))

    return SetUp(written, means)


sample("throw_out", "setup", lambda s: throw_out(s.pick(2, 3, 4, 5, 6)), ranks=True)


def thrown_out(steps: Iterable[GivenStep]) -> frozenset[int]:
    """The ranks that some steps take out of the game."""
    calls = (call_of(step) for step in steps if isinstance(step, SetUp))
    return frozenset(int(r) for c in calls if c.name == "throw_out" for r in c.arguments or ())


@makes_term
def sink(rank: Rank, *, piles: Names = "tableau") -> SetUp:
    """Swap each card of this rank with the deepest card of another rank beneath it."""
    heavy, named = check_rank("sink()", rank), some_names("piles", piles)
    return SetUp(
        call("sink", spelt(heavy), piles=None if named == (TABLEAU,) else " ".join(named)),
        lambda scope: Sink(scope.rank(heavy), scope.sorted(scope.dealable(named, "piles"))),
    )


sample("sink", "setup", lambda s: sink(s.rank()), ranks=True)


@makes_term
def shift(rank: Rank, *, to: Names) -> SetUp:
    """Move the cards of a rank that lie on top of piles, in pile order, to the spaces in ``to``.

    Example:
        >>> from patience_rules import ACE
        >>> shift(ACE, to="t1 t15")
        shift(ACE, to='t1 t15')
    """
    moved, named = check_rank("shift()", rank), some_names("to", to)

    def means(scope: Scope) -> DealStep:
        piles = scope.dealable(named, "to")
        if any(scope.seating.seats[key].role == FOUNDATIONS for key in piles):
            raise DefinitionError("to: shift() does not move cards to foundations; use pull()")
        return ShiftTops(scope.rank(moved), piles)

    return SetUp(call("shift", spelt(moved), to=" ".join(named)), means)


sample("shift", "setup", lambda s: shift(s.rank(), to=s.places()), ranks=True)


@makes_term
def set_base() -> SetUp:
    """Make the rank of the next card the base rank. The card itself stays the next one.

    Follow it with ``pull(BASE, count=1)`` to start a foundation with that card, or with
    ``pull(BASE)`` to start them all.
    """

    def means(scope: Scope) -> DealStep:
        _opening_only(scope, "set the base rank")
        scope.need_ranks()
        return SetBase()

    return SetUp(call("set_base"), means)


sample("set_base", "setup", lambda s: set_base(), ranks=True)


@makes_term
def reverse_pack() -> SetUp:
    """Reverse the order of the undealt cards, to match another program's deal numbers."""
    return SetUp(call("reverse_pack"), lambda scope: ReversePack())


sample("reverse_pack", "setup", lambda s: reverse_pack())


@makes_term
def fill_after_base(*piles: str) -> SetUp:
    """Leave part of the deal until the player has chosen the base rank.

    In the move that sets it, each of these piles that is empty gets a card from the stock.
    """
    named = some_names("piles", piles)

    def means(scope: Scope) -> DealStep:
        keys = scope.dealable(named, "fill_after_base()")
        if any(scope.seating.seats[key].role == FOUNDATIONS for key in keys):
            raise DefinitionError("fill_after_base(): it does not deal to foundations")
        return FillAfterBase(keys)

    return SetUp(call("fill_after_base", *named), means)


sample("fill_after_base", "setup", lambda s: fill_after_base(*s.places()), ranks=True)
