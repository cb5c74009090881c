"""A few cards under some rules, without a whole game round them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from patience_rules.cards import Card, french_deck
from patience_rules.dsl.conditions import all_empty
from patience_rules.dsl.piles import Piles
from patience_rules.dsl.stock import Stock
from patience_rules.game import Game, GivenAlso, State
from patience_rules.validation import checking


def sketch(
    *groups: Piles,
    stock: Stock | None = None,
    also: GivenAlso | Iterable[GivenAlso] = (),
    **piles: str,
) -> State:
    """A position in which to try a rule. The rest of one pack lies in the stock, in order.

    Args:
        groups: The piles and their rules.
        stock: The stock's rules, if they are not the usual ones.
        also: As for :class:`~patience_rules.Game`.
        piles: The cards of each pile, bottom to top.

    Example:
        >>> from patience_rules import Tableau, down
        >>> print(*sketch(Tableau(2, build=down()), t1="6S", t2="7H").legal_moves())
        t1-t2 deal
    """
    with checking("sketch"):
        game = Game("Sketch", piles=[*groups, stock or Stock()], also=also, win=all_empty("s"))
    used = Counter(Card(card.strip("<>")) for cards in piles.values() for card in cards.split())
    rest = (Counter(french_deck().cards) - used).elements()
    return game.from_piles({**piles, "s": " ".join(map(str, rest))})
