"""Word games as a graph to search: only the steps that a good player would think of.

There are far too many positions to try them all, so this graph can show a win but never a loss.
It leaves out every move that calls a coarse word.
"""

from __future__ import annotations

import math
from collections import Counter
from typing import Final, NamedTuple

from patience_rules.analysis.general.fingerprints import pack
from patience_rules.analysis.general.outlook import Outlook, no_outlook
from patience_rules.analysis.general.search_graph import Child
from patience_rules.analysis.general.weights import Weights
from patience_rules.analysis.specialists.word_choice import rack_for
from patience_rules.engine.compiled import CompiledRules
from patience_rules.engine.sides import Moves
from patience_rules.engine.snapshot import position_of, structure_of
from patience_rules.engine.structure import GameStructure
from patience_rules.engine.transfer import Transfer
from patience_rules.game import State
from patience_rules.memo import Memo, kept_by_owner
from patience_rules.model.codec import TURN_UP, face_up
from patience_rules.model.move import Move
from patience_rules.words.speller import Speller

# Only a guide to the search, so an alphabet without these loses nothing but speed.
_VOWELS: Final = "AEIOUÅÄÖÜÆØΑΕΗΙΟΥΩАЕИОУЫЭЮЯ"


class WordWeights(NamedTuple):
    """The cost of each fault in a word game."""

    letter: float = 20  # A letter that is not locked.
    rarity: float = 15  # And more, the fewer words want it.
    near: float = 0.3  # The share of that which is left in a finished word.
    far: float = 0.16  # And the share added for each letter that a column lacks.
    narrow: float = 10  # A column that few words start with.
    wild: float = 6  # A wild that has been played, for each letter still to come.
    balance: float = 200  # Letters left that are not in the proportions that words need.
    greed: float = 1


def word_rule(structure: GameStructure) -> Speller | None:
    """The spelling rule, if this is a game of locking words."""
    spellers = [spec.speller for spec in structure.specs if isinstance(spec.speller, Speller)]
    return spellers[0] if structure.sides[0].lock and spellers else None


def is_coarse(state: State, move: Move) -> bool:
    """Whether a legal move calls or locks a word that is labelled coarse."""
    speller = word_rule(structure_of(state))
    return bool(speller and (word := state.word_for(move)) and speller.index.is_coarse(word))


class WordGraph:
    """The values and children of a word game's positions."""

    def __init__(self, rules: CompiledRules, weights: WordWeights) -> None:
        self.weights = Weights(greed=weights.greed)
        self.outlook: Outlook = no_outlook
        self._costs = weights
        self._rules = rules
        self._structure = structure = rules.structure
        self._spellers = {
            s.index: s.speller for s in structure.specs if isinstance(s.speller, Speller)
        }
        self._loose = [s for s in structure.specs if not (s.home or s.speller)]
        self._usage = list(rack_for(next(iter(self._spellers.values()))).shares.values())
        self._vowels = [n for n, c in enumerate(structure.deck.alphabet) if c in _VOWELS]
        self._vowel_share = sum(self._usage[vowel] for vowel in self._vowels)
        stocked = Counter(structure.codec.pack)
        size = len(structure.codec.pack)
        self._worth = [
            weights.letter
            + weights.rarity * max(0, math.log(0.06 / usage))
            + weights.rarity * max(0, math.log(stocked[code] / size / usage))
            for code, usage in enumerate(self._usage)
        ] + [0]
        self._columns: Memo[tuple[int, bytes], int] = Memo(self._column, 2**17)
        self._pools: Memo[bytes, int] = Memo(self._pool, 2**16)

    def of(self, state: State) -> WordGraph:
        """See ``SearchGraph``."""
        return self

    def settle(self, state: State) -> tuple[State, Moves]:
        """No move is certain to be safe."""
        return state, ()

    def value(self, state: State) -> int:
        """See ``SearchGraph``."""
        position = position_of(state)
        total = sum(self._columns[index, position[index]] for index in self._spellers)
        total += self._pools[self._pool_of(state)]
        return total + pack(0xFFFF, b"|".join(position[spec.index] for spec in self._loose))

    def children(self, state: State, value: int) -> list[Child]:
        """Every move that calls no coarse word."""
        position, columns = position_of(state), self._columns
        children: list[Child] = []
        for move in state.legal_moves():
            plan = self._rules.compile(move)
            if is_coarse(state, move):
                continue
            if isinstance(plan, Transfer) and {plan.src, plan.dst} <= self._spellers.keys():
                source, target = position[plan.src], position[plan.dst]
                change = (
                    columns[plan.src, source[: -plan.count]]
                    + columns[plan.dst, target + source[-plan.count :]]
                    - columns[plan.src, source]
                    - columns[plan.dst, target]
                )
                children.append((value + change, (move,)))
            else:
                children.append((self.value(state.play(move)), (move,)))
        return children

    def _pool_of(self, state: State) -> bytes:
        letters = b"".join([position_of(state)[spec.index] for spec in self._loose])
        return bytes(sorted(letters.translate(TURN_UP)))

    def _pool(self, letters: bytes) -> int:
        """The value of the letters that are not yet in a column."""
        costs, wild = self._costs, self._structure.codec.wild
        size = len(letters) - (letters.count(wild) if wild else 0)
        cost = sum(map(self._worth.__getitem__, letters))
        surplus = sum(map(letters.count, self._vowels)) - size * self._vowel_share
        cost += costs.balance * surplus**2 / (size + 8)
        # Wilds are best kept for the end, when few words are left to choose from.
        played = self._structure.deck.wilds - (len(letters) - size)
        cost += played * costs.wild * size
        return pack(0xFFFE, letters, size, round(cost))

    def _column(self, key: tuple[int, bytes]) -> int:
        index, pile = key
        if not pile:
            return 0
        speller, costs = self._spellers[index], self._costs
        shortest, pattern = speller.shortest, self._structure.codec.pattern(face_up(pile))
        if speller.honour:
            missing, words = max(0, shortest - len(pattern)), 1000
        else:
            lacking = speller.index.missing(pattern, shortest)
            missing, words = (
                9 if lacking is None else lacking,
                speller.index.count(pattern, shortest),
            )
        worth = sum(self._worth[min(code, len(self._usage))] for code in pile.translate(TURN_UP))
        cost = worth * min(1.2, costs.near + costs.far * missing)
        cost += costs.narrow * missing / math.log(2 + words)
        return pack(0, pile, 0, round(cost))


@kept_by_owner(most=4)
def word_graph_for(rules: CompiledRules) -> WordGraph:
    """A space whose values last from one search to the next."""
    return WordGraph(rules, WordWeights())
