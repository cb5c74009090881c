"""How few of the cards in play go with one another, where cards leave by matching."""

from __future__ import annotations

from collections.abc import Sequence

from patience_rules.engine.rules.pairing import mates_of
from patience_rules.engine.structure import GameStructure
from patience_rules.model.codec import TURN_UP
from patience_rules.model.conditions import fixed_part
from patience_rules.model.formula import Formula, disjunction
from patience_rules.model.ruleset import LineRule, PairRule, SetRule


class Strangers:
    """The part of a position's cost that keeps an ending open. It only orders the search."""

    def __init__(self, structure: GameStructure, weight: float) -> None:
        ruleset, self._away, self._weight = structure.ruleset, structure.away, weight
        matches: list[object] = [move.rule for move in ruleset.extra_moves]
        for rule in (rule for pile in ruleset.piles for rule in pile.discards or ()):
            if isinstance(rule, LineRule):
                matches.append(rule.between or rule.cards.match)
            elif isinstance(rule, PairRule | SetRule):
                matches.append(rule.match)
        either = disjunction(fixed_part(match) for match in matches if isinstance(match, Formula))
        self._mates = mates_of(either, structure.codec)

    def value(self, position: Sequence[bytes]) -> int:
        """The weight, for about each family into which the cards fall."""
        cards = set(b"".join(map(position.__getitem__, self._away)).translate(TURN_UP))
        present, mates = sum([1 << card for card in cards]), self._mates
        shares = [1 / (mates[card] & present | 1 << card).bit_count() for card in cards]
        return round(self._weight * sum(shares))
