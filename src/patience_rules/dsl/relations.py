"""Relations: which card may go on which."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Final

from patience_rules.cards import KING, MOST_CARDS
from patience_rules.dsl.card_sets import only
from patience_rules.dsl.ranks import check_rank, fixed_rank, spelt
from patience_rules.dsl.rule import (
    MOST_PARTS,
    GivenCards,
    GivenRule,
    Rule,
    check_rule,
    formula,
    needs_of,
)
from patience_rules.dsl.sampling import Sampler, sample
from patience_rules.dsl.scope import Scope
from patience_rules.dsl.term import call, call_of, makes_term
from patience_rules.errors import DefinitionError, quote, whole_number
from patience_rules.keywords import flag
from patience_rules.model.conditions import PileTotal, RankAtHeight
from patience_rules.model.formula import ALWAYS, NEVER, Formula, conjunction, disjunction
from patience_rules.model.names import Names, some_names
from patience_rules.model.ranks import Rank
from patience_rules.model.relations import Beneath, By, Direction, RankCycle, RankStep, Suits, Total
from patience_rules.model.simplest import set_of

ANY_SUIT: Final = Suits.ANY_SUIT
SAME_SUIT: Final = Suits.SAME_SUIT
SAME_COLOUR: Final = Suits.SAME_COLOUR
ALTERNATE_COLOURS: Final = Suits.ALTERNATE_COLOURS
OTHER_SUIT: Final = Suits.OTHER_SUIT


def check_suits(suits: object) -> None:
    """Insist on a relation between suits."""
    if not isinstance(suits, Suits):
        choices = ", ".join(Suits.__members__)
        raise DefinitionError(f"suits: use one of {choices}, not {quote(suits)}")


def _step(
    direction: Direction, suits: Suits, wrap: bool = False, lowest: Rank | None = None, by: By = 1
) -> Rule:
    check_suits(suits)
    flag("wrap", wrap)
    if by != "any":
        whole_number("by", by, 1, 12)
    start = None if lowest is None else check_rank("lowest", lowest)
    if start and wrap:
        raise DefinitionError("lowest: ranks that wrap have no lowest; give one of the two")

    def means(scope: Scope) -> Formula:
        scope.need_ranks()
        low = scope.rank(start) if start and start != scope.codec.ranks[0] else None
        # Only a pile has a direction to settle.
        is_loose = direction == "one_way" and (scope.option, scope.wants) != ("build", "move")
        return RankStep("up_or_down" if is_loose else direction, suits, wrap, low, by)

    written = call(direction, suits, wrap=wrap, lowest=spelt(start), by=None if by == 1 else by)
    return Rule(written, means, "card", "beneath")


@makes_term
def up(
    suits: Suits = ANY_SUIT, *, wrap: bool = False, lowest: Rank | None = None, by: By = 1
) -> Rule:
    """Build upwards: each card is higher than the one beneath it.

    Args:
        suits: How the two suits must relate.
        wrap: Whether the ranks go round the corner, the Ace following the King.
        lowest: The rank at which the order starts, if not the Ace. With ``KING`` the order is
            King, Ace, 2 ... Queen. May be ``BASE``.
        by: The difference in rank, or ``"any"``.

    Example:
        >>> up(SAME_SUIT, wrap=True)
        up(SAME_SUIT, wrap=True)
    """
    return _step("up", suits, wrap, lowest, by)


@makes_term
def down(
    suits: Suits = ANY_SUIT, *, wrap: bool = False, lowest: Rank | None = None, by: By = 1
) -> Rule:
    """Build downwards. The arguments are those of :func:`up`."""
    return _step("down", suits, wrap, lowest, by)


@makes_term
def up_or_down(
    suits: Suits = ANY_SUIT, *, wrap: bool = False, lowest: Rank | None = None, by: By = 1
) -> Rule:
    """Build either way, turning at any time. The arguments are those of :func:`up`."""
    return _step("up_or_down", suits, wrap, lowest, by)


@makes_term
def one_way(
    suits: Suits = ANY_SUIT, *, wrap: bool = False, lowest: Rank | None = None, by: By = 1
) -> Rule:
    """Build up or down, as the first card built settles for the whole group of piles.

    The arguments are those of :func:`up`.
    """
    return _step("one_way", suits, wrap, lowest, by)


@makes_term
def same_rank(suits: Suits = ANY_SUIT) -> Rule:
    """Build with cards of equal rank."""
    return _step("same_rank", suits)


@makes_term
def any_rank(suits: Suits) -> Rule:
    """Build by suit alone, whatever the ranks. To ignore the suits too, use ``ANY_CARD``."""
    return _step("any_rank", suits)


def _sample_step(way: Callable[..., Rule], s: Sampler) -> Rule:
    wrap, lowest = s.pick((False, None), (False, None), (True, None), (False, s.rank()))
    return way(s.pick(ANY_SUIT, *Suits), wrap=wrap, lowest=lowest, by=s.pick(1, 1, 1, 2))


for _way in (up, down, up_or_down):
    sample(_way.__name__, "relation", partial(_sample_step, _way), ranks=True)
sample("one_way", "build", partial(_sample_step, one_way), ranks=True)
sample("same_rank", "relation", lambda s: same_rank(s.pick(*Suits)), ranks=True)
sample("any_rank", "relation", lambda s: any_rank(s.pick(*Suits)), ranks=True)


@makes_term
def by_ranks(*ranks: int, suits: Suits = ANY_SUIT) -> Rule:
    """Build through these ranks in turn, and then round again.

    A rank that is not named takes nothing and goes on nothing. If one is named twice, the list
    counts from the pile's bottom card, so give ``fill=`` its first rank.

    Example:
        >>> by_ranks(6, 5, 4, 3, 2, 1)
        by_ranks(6, 5, 4, 3, 2, ACE)
    """
    check_suits(suits)
    if not 2 <= len(ranks) <= MOST_CARDS:
        raise DefinitionError(f"by_ranks(): name 2 to {MOST_CARDS} ranks")
    order = tuple(fixed_rank("by_ranks()", rank) for rank in ranks)

    def means(scope: Scope) -> Formula:
        steps = RankCycle(tuple(map(scope.rank, order)), suits)
        repeats = len(set(order)) < len(order) and (scope.option, scope.wants) == ("build", "move")
        return conjunction([steps, RankAtHeight(order)]) if repeats else steps

    written = call("by_ranks", *map(spelt, order), suits=None if suits is ANY_SUIT else suits)
    return Rule(written, means, "card", "beneath")


sample("by_ranks", "relation", lambda s: by_ranks(*s.pick((1, 3, 2), (3, 1))), ranks=True)
sample("ranks that repeat", "build", lambda s: by_ranks(1, 2, 3, 3, 2, 1), ranks=True)


@makes_term
def adding_to(*totals: int, highest: int = KING, piles: Names | None = None) -> Rule:
    """The ranks add up to one of these totals: an Ace counts 1, and a King 13.

    It speaks of a card and the one beneath it, of a pair, or of a whole set.

    Args:
        totals: The totals that will do.
        highest: The most that a card counts for. With 10, so does each picture card.
        piles: Make it a condition instead, on all the face-up cards of these piles together.

    Example:
        >>> from patience_rules import SAME_SUIT, any_rank, pairs
        >>> pairs(any_rank(SAME_SUIT) & adding_to(11))
        pairs(all_of(any_rank(SAME_SUIT), adding_to(11)))
    """
    if not 0 < len(totals) <= MOST_PARTS:
        raise DefinitionError(f"adding_to(): give 1 to {MOST_PARTS} totals")
    wanted = sorted({whole_number("adding_to()", total, 1, KING * MOST_CARDS) for total in totals})
    total = Total(tuple(wanted), whole_number("highest", highest, 1, KING))
    named = () if piles is None else some_names("piles", piles)

    def means(scope: Scope) -> Formula:
        scope.need_ranks()
        return PileTotal(scope.sorted(scope.find(named)), total) if named else total

    most = None if highest == KING else highest
    written = call("adding_to", *totals, highest=most, piles=" ".join(named))
    return Rule(written, means, "position") if named else Rule(written, means, "card", "beneath")


sample("adding_to", "relation", lambda s: adding_to(s.pick(3, 4, 5)), ranks=True)
sample("a total", "condition", lambda s: adding_to(*range(1, 9), piles=s.places()), ranks=True)


@makes_term
def onto(cards: GivenCards) -> Rule:
    """The card beneath is one of these. A set of cards alone speaks of the card that is played.

    Example:
        >>> from patience_rules import ACE, KING, down, only
        >>> king_on_ace = only(KING) & onto(only(ACE))
        >>> rule = down() | king_on_ace
    """
    check_rule("onto()", cards, "cards")
    return Rule(call("onto", cards), lambda s: _onto(formula(cards, s, "cards")), "card", "beneath")


def _onto(cards: Formula) -> Formula:
    return cards if cards in (ALWAYS, NEVER) else Beneath(cards)


sample("onto", "relation", lambda s: s.term("relation") & ~onto(s.term("cards")), ranks=True)


@makes_term
def jokers_wild(rule: GivenRule) -> Rule:
    """A build or fill rule under which a joker always fits, and any card may go on a joker.

    Example:
        >>> from patience_rules import KING, only, up_or_down
        >>> jokers_wild(up_or_down()), jokers_wild(only(KING))
        (jokers_wild(up_or_down(ANY_SUIT)), jokers_wild(only(KING)))
    """
    if "card" not in needs_of(rule) or (isinstance(rule, Rule) and call_of(rule).name == "one_way"):
        raise DefinitionError(
            f"jokers_wild(): give a rule such as down() or only(KING), not {quote(rule)}"
        )

    def means(scope: Scope) -> Formula:
        scope.need_ranks()
        codec, is_relation = scope.codec, "beneath" in needs_of(rule)
        jokers = set_of(codec.mask(card for card in codec.cards if card.is_joker), codec)
        tame = formula(rule, scope, "relation" if is_relation else None)
        return disjunction([tame, jokers, _onto(jokers) if is_relation else NEVER])

    return Rule(call("jokers_wild", rule), means, *needs_of(rule))


sample("jokers_wild", "relation", lambda s: jokers_wild(down(s.pick(*Suits))), ranks=True)
sample("wild jokers in a space", "cards", lambda s: jokers_wild(only(s.rank())), ranks=True)
