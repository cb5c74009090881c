"""How much room it will take to play a waste back, once the stock is out.

At best every card outside the waste is then at hand. Those that cannot go home, because an earlier
card of their suit is still in the waste, are *stranded*. They must wait in the columns, and the
more runs they make, the more columns they need. This orders the search, and never prunes it.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from patience_rules.analysis.general.building import home_turns
from patience_rules.engine.compiled import CompiledRules
from patience_rules.memo import Memo


class Unwinding:
    """The strain of wastes. ``builds`` has, for each card, those that a column takes on it."""

    def __init__(self, rules: CompiledRules, builds: Sequence[int]) -> None:
        codec = rules.structure.codec
        self._copies = copies = Counter(codec.pack)
        self._suits = defaultdict[object, list[int]](list)
        for card in sorted(copies, key=home_turns(rules).__getitem__):
            self._suits[codec.cards[card].suit].append(card)
        self._parents = {card: [on for on in copies if builds[on] >> card & 1] for card in copies}
        self._runs: Memo[bytes, int] = Memo(self._stranded_runs, 2**13)

    def strain(self, waste: bytes) -> int:
        """The square of the number of runs, added up over each height that the waste will have."""
        return sum([self._runs[waste[:height]] ** 2 for height in range(1, len(waste) + 1)])

    def _stranded_runs(self, waste: bytes) -> int:
        stranded: list[int] = []
        for suit in self._suits.values():
            open_homes = self._copies[suit[0]]
            for card in suit:
                at_hand = self._copies[card] - waste.count(card)
                if at_hand > open_homes:
                    stranded += [card] * (at_hand - open_homes)
                else:
                    open_homes = at_hand
        runs, uncovered = 0, dict.fromkeys(self._copies, 0) | Counter(stranded)
        for card in stranded:
            for parent in self._parents[card]:
                if uncovered[parent]:
                    uncovered[parent] -= 1
                    break
            else:
                runs += 1
        return runs
