"""Sets of cards."""

from __future__ import annotations

from typing import Final

from patience_rules.cards import SUIT_NAMES, suit_letters
from patience_rules.dsl.functions import is_own
from patience_rules.dsl.ranks import check_rank, fixed_rank, spelt
from patience_rules.dsl.rule import Rule, check_rule, formula
from patience_rules.dsl.sampling import sample
from patience_rules.dsl.scope import Scope
from patience_rules.dsl.term import Call, Term, call, makes_term
from patience_rules.errors import DefinitionError
from patience_rules.model.custom import CardFunction
from patience_rules.model.formula import ALWAYS, NEVER, Formula, conjunction, disjunction
from patience_rules.model.ranks import Rank
from patience_rules.model.relations import OfRanks

ANY_CARD: Final = Rule(Call("ANY_CARD", None), lambda scope: ALWAYS, "card")
NO_CARD: Final = Rule(Call("NO_CARD", None), lambda scope: NEVER, "card")
sample("ANY_CARD", "cards", lambda s: ANY_CARD)
sample("NO_CARD", "cards", lambda s: NO_CARD)


@makes_term
def only(*ranks: Rank | CardFunction, suits: str | None = None) -> Rule:
    """The cards of these ranks, in any suit or in those named. With no rank, whole suits.

    As ``fill=``, it lets such a card fill a space, or a group that starts with one. Foundations
    that take ``only(BASE)`` let the first card played to them set the base rank, unless the deal
    has set it. In place of a rank, a function of one card may say which cards are meant.

    Example:
        >>> from patience_rules import BASE, KING
        >>> only(KING), only(BASE - 1), only(KING, suits="HD")
        (only(KING), only(BASE - 1), only(KING, suits='HD'))
    """
    if not ranks and suits is None:
        raise DefinitionError("only(): name at least one rank or suit, or use NO_CARD")
    tests = [each for each in ranks if is_own(each, "only()")]
    checked = [check_rank("only()", rank) for rank in ranks if rank not in tests]
    letters = "" if suits is None else suit_letters("suits", suits)

    def means(scope: Scope) -> Formula:
        if not tests:
            return of_ranks(checked, scope)
        ways = [formula(test, scope, "cards") for test in tests]
        ways += [of_ranks(checked, scope)] if checked else []
        return conjunction([disjunction(ways), of_ranks([], scope) if letters else ALWAYS])

    def of_ranks(checked: list[Rank], scope: Scope) -> Formula:
        scope.need_ranks()
        for suit in set(letters) - scope.codec.of_suit.keys():
            raise DefinitionError(f"only(): the deck has no suit {suit}")
        wanted = sorted(set(map(scope.rank, checked)), key=repr)
        return OfRanks(tuple(wanted), "".join(suit for suit in SUIT_NAMES if suit in letters))

    return Rule(call("only", *map(spelt, checked), *tests, suits=letters), means, "card")


sample("only", "cards", lambda s: only(*[s.rank() for _ in range(s.pick(1, 1, 2))]), ranks=True)
sample("only a suit", "cards", lambda s: only(*s.pick([], [s.rank()]), suits="S"), ranks=True)


def read_cards(field: str, cards: object) -> object:
    """Insist on a rank or a set of cards."""
    if isinstance(cards, Term) or callable(cards):
        check_rule(field, cards, "cards")
        return cards
    return fixed_rank(field, cards)


def cards_meant(cards: object, scope: Scope) -> Formula:
    """The set that ``read_cards`` has read."""
    return formula(only(cards) if isinstance(cards, int) else cards, scope, "cards")
