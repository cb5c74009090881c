"""Choosing the next word as a person does.

Finish what is on the table, prefer common words, count each draw as a cost, and leave letters
that will make more words. Costs are in moves. No coarse word is ever chosen.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from functools import reduce
from operator import itemgetter, or_
from typing import Final, NamedTuple

from patience_rules.analysis.specialists.word_table import WILD, Talon, WordTable, has_talon
from patience_rules.engine.sides import PlayerSide
from patience_rules.engine.snapshot import position_of
from patience_rules.game import State
from patience_rules.internal import is_legal
from patience_rules.memo import kept_by_owner
from patience_rules.model.move import Move
from patience_rules.words.index import COARSE, RAREST
from patience_rules.words.rack import Rack
from patience_rules.words.speller import Speller

_BEAM: Final = 12
_KEPT: Final = 10
_SAMPLE: Final = 24
_COMMON: Final = 2  # The rarity of words that most people know.
_ENDGAME: Final = 22  # Letters left, below which wilds are spent.
_FINISHED: Final = 1000  # Outweighs all else, so that a finished word is dealt with first.
_HOPELESS: Final = 5000
_LONE: Final = -1  # In place of a number of deals: the letter lies alone in a column.
_PASSED: Final = -2  # Or it came up earlier.


class WordCosts(NamedTuple):
    """What a player minds, in moves."""

    rarity: tuple[float, ...] = (0, 2, 6, 15, 22, 30, 30)
    letter: float = 3  # A letter still to lock.
    mix: float = 4  # Chi-square of the letters left, against the letters of words.
    wild: float = 16  # A wild spent.
    unfinished: float = 6  # A letter that lies on another.
    broken: float = 4  # A letter that is taken off another.
    narrow: float = 1  # Times the logarithm of how many words could still be made.


TO_CLEAR: Final = WordCosts()
TO_SCORE: Final = WordCosts(letter=-2, mix=1.5)  # Short words make the letters go further.


class Choice(NamedTuple):
    """A word to lock next."""

    cost: float  # Of the word, and of the table that it leaves.
    word: str
    column: int
    table: WordTable

    def play(self, state: State) -> tuple[State, list[Move]] | None:
        """The moves and where they lead, if the rules allow them.

        They stop short where the game ends or a column refills itself, which the model does not
        foresee.
        """
        side, made = self.table.side, []
        lock = Move(self.table.specs[self.column].local, "lock", player=side.player, word=self.word)
        for move in [*self.table.moves(), lock]:
            if not is_legal(state, move):
                return None
            source = side.specs[move.source].index if move.source else -1
            refills = source in side.when_emptied and len(position_of(state)[source]) == 1
            state = state.play(move)
            made.append(move)
            if refills or state.outcome:
                break
        return state, made


class _Stem(NamedTuple):
    """The start of a word, in the beam search."""

    cost: float
    letters: str
    column: int
    words: int  # The set of words that it could become.
    talon: Talon
    lone: str  # The letters that lie alone in other columns.
    passed: str  # Those that came up on the way, and could have been put by.
    spaces: int


@kept_by_owner(most=4)
def rack_for(speller: Speller) -> Rack:
    """The rack of a spelling rule."""
    return Rack(speller.index, speller.alphabet, speller.shortest)


def next_words(state: State, side: PlayerSide, speller: Speller) -> Iterator[tuple[Move, ...]]:
    """The moves by which a player could lock one more word, the best first."""
    if not has_talon(side):
        return
    chooser = WordChooser(speller, TO_SCORE if side.player else TO_CLEAR)
    for choice in chooser.choices(WordTable.of(state, side)):
        if played := choice.play(state):
            yield tuple(played[1])


class WordChooser:
    """Ranks the words that could be locked next."""

    def __init__(self, speller: Speller, costs: WordCosts) -> None:
        self._costs = costs
        self._index = speller.index
        self._shortest = speller.shortest
        self._rack = rack_for(speller)
        self._shares = self._rack.shares
        self._clean = self._index.up_to(RAREST)
        self._common = self._index.up_to(_COMMON)

    def choices(self, table: WordTable) -> list[Choice]:
        """The likeliest words, the best first."""
        letters = Counter(table.letters())
        found: list[Choice] = []
        if letters.total() - letters[WILD] > _ENDGAME:
            found = self._priced(table, self._along_the_stock(table, letters))
        if not found:
            found = self._priced(table, self._from_the_rack(table, letters))
        finished = [(self._index.whole(c, self._shortest), n) for n, c in enumerate(table.columns)]
        found += self._priced(table, [(0, word, n) for word, n in finished if word])
        distinct = {(choice.word, choice.column): choice for choice in found}
        return sorted(distinct.values(), key=itemgetter(0, 1, 2))

    def _priced(self, table: WordTable, guesses: list[tuple[float, str, int]]) -> list[Choice]:
        costs, found = self._costs, list[Choice]()
        for _, word, opening in sorted(set(guesses))[: 3 * _KEPT]:
            # A word starts on its own first letter, if that lies alone.
            lies_alone = not table.columns[opening] and word[0] in table.columns
            column = table.columns.index(word[0]) if lies_alone else opening
            rarity = self._index.rarity(word)
            if len(found) < _KEPT and rarity < COARSE and (after := table.spelt(word, column)):
                cost = after.length() + costs.rarity[rarity] + costs.broken * after.broken
                cost += self._leaving(Counter(after.letters()))
                cost += costs.unfinished * sum(len(pile) - 1 for pile in after.columns if pile)
                if self._is_word(table.columns[column]) and after.length() <= len(word):
                    cost -= _FINISHED
                found.append(Choice(cost, word, column, after))
        return found

    def _is_word(self, letters: str) -> bool:
        return len(letters) >= self._shortest and self._index.rarity(letters) < COARSE

    def _leaving(self, letters: Counter[str]) -> float:
        """The cost of having these letters still to lock."""
        costs, wilds = self._costs, letters[WILD]
        if not (size := letters.total() - wilds):
            return -_HOPELESS
        mix = sum(
            (letters.get(letter, 0) - size * share) ** 2 / (size * share + 0.3)
            for letter, share in self._shares.items()
        )
        cost = costs.mix * mix + costs.letter * size - costs.wild * wilds
        is_too_few = size + wilds < self._shortest and costs.letter > 0
        return cost + _HOPELESS if is_too_few else cost

    def _gains(self, letters: Counter[str]) -> dict[str, float]:
        """What it saves to be rid of one of each letter."""
        costs, size, gains = self._costs, letters.total() - letters[WILD], {WILD: 0.0}
        for letter, share in self._shares.items():
            surplus = letters[letter] - size * share
            gains[letter] = costs.letter + costs.mix * (2 * surplus - 1) / (size * share + 0.3)
        return gains

    def _openings(
        self, table: WordTable, letters: Counter[str]
    ) -> Iterator[tuple[int, int, Counter[str]]]:
        """Each different column, the clean words that start so, and the cards for making them."""
        columns = table.columns
        fixed = Counter(
            "".join(c for n, c in enumerate(columns) if len(c) > 1 and not table.may_break(n))
        )
        for column, pile in enumerate(columns):
            if columns.index(pile) == column:
                yield (
                    column,
                    self._rack.starting(pile) & self._clean,
                    letters - (fixed - Counter(pile)),
                )

    def _along_the_stock(
        self, table: WordTable, letters: Counter[str]
    ) -> list[tuple[float, str, int]]:
        """Grow words a letter at a time, by a beam search for letters that come up soon."""
        costs, index, gains = self._costs, self._index, self._gains(letters)
        lone = "".join(pile for pile in table.columns if len(pile) == 1)
        free = Counter(table.talon.cards + lone)
        makeable = self._rack.made_from(self._clean, free, 0)[0]
        spaces = table.columns.count("")
        beam: list[_Stem] = []
        for column, starting, _ in self._openings(table, letters):
            pile = table.columns[column]
            if len(pile) > 1 or pile == WILD:
                cards = free + Counter(pile)
                words = reduce(or_, self._rack.made_from(starting, cards, pile.count(WILD)))
            else:
                words = starting & makeable
            cost = -sum(map(gains.__getitem__, pile)) - costs.unfinished * len(pile[1:])
            others = lone.replace(pile, "", 1) if len(pile) == 1 else lone
            beam += (
                [_Stem(cost, pile, column, words, table.talon, others, "", spaces - (not pile))]
                if words
                else []
            )
        found = []
        while beam:
            offers = []
            for stem in beam:
                tops = stem.talon.tops()
                for letter in index.next_letters(stem.letters, self._shortest):
                    cost = stem.cost + 1 - gains[letter]
                    if stem.letters and letter in stem.lone:
                        offers.append((cost, letter, _LONE, stem, tops))
                    elif stem.spaces and letter in stem.passed:
                        offers.append((cost + 1, letter, _PASSED, stem, tops))
                    elif (deals := tops.find(letter)) >= 0:
                        offers.append((cost + deals, letter, deals, stem, tops))
            beam = self._best_stems(offers)
            found += [
                (stem.cost + costs.rarity[index.rarity(word)], word, stem.column)
                for stem in beam
                if (word := self._is_word(stem.letters) and index.whole(stem.letters, 0))
            ]
        return found

    def _best_stems(self, offers: list[tuple[float, str, int, _Stem, str]]) -> list[_Stem]:
        costs, ranked = self._costs, []
        for offer in sorted(offers, key=itemgetter(0)):
            cost, letter, _, stem, _ = offer
            if words := stem.words & self._index.having(len(stem.letters), letter):
                common = (words & self._common).bit_count()
                outlook = -costs.narrow * math.log(common) if common else costs.rarity[_COMMON + 1]
                ranked.append((cost + outlook, words, offer))
                if len(ranked) == 3 * _BEAM:
                    break
        stems = []
        for _, words, (cost, letter, deals, stem, tops) in sorted(ranked, key=itemgetter(0))[
            :_BEAM
        ]:
            *_, talon, lone, passed, spaces = stem
            if deals == _LONE:
                lone = lone.replace(letter, "", 1)
            elif deals == _PASSED:
                passed, spaces = passed.replace(letter, "", 1), spaces - 1
            else:
                talon, passed = talon.without_top(deals), passed + tops[:deals]
            stems.append(
                _Stem(cost, stem.letters + letter, stem.column, words, talon, lone, passed, spaces)
            )
        return stems

    def _from_the_rack(
        self, table: WordTable, letters: Counter[str]
    ) -> list[tuple[float, str, int]]:
        """Words that the letters and wilds can make, without regard to where those lie."""
        rack, costs, gains = self._rack, self._costs, self._gains(letters)
        hardest = max(
            self._shares, key=lambda letter: gains[letter] if letters[letter] else -math.inf
        )
        found = []
        for column, words, cards in self._openings(table, letters):
            pile = table.columns[column]
            for needing in rack.made_from(words, cards, cards[WILD]):
                useful = needing & rack.having(hardest) or needing
                size = _SAMPLE // (3 if pile else 1)
                for word in rack.sample(useful & self._common, size) + rack.sample(useful, size):
                    left = letters.copy()
                    for place, letter in enumerate(word):
                        is_wild = not left[letter] or pile[place : place + 1] == WILD
                        left[WILD if is_wild else letter] -= 1
                    cost = self._leaving(left) + costs.rarity[self._index.rarity(word)]
                    found.append((cost - costs.unfinished * len(pile[1:]), word, column))
        return found
