"""Building words, and locking those that are finished."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final

from patience_rules.engine.claims import CLAIMS, finished_word
from patience_rules.engine.execution import Effect, MoveInProgress
from patience_rules.engine.faults import Fault, Why, why
from patience_rules.engine.locked_words import STARTS_WORD, WAS_WILD
from patience_rules.engine.rule_masks import RuleMasks
from patience_rules.engine.sides import Action, Between, Guard, PlayerSide
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variable, Variables
from patience_rules.memo import Memo
from patience_rules.model.codec import FACE_DOWN, Codec, Position, all_face_up, face_up
from patience_rules.model.custom import WordRule
from patience_rules.model.move import Move

_WHOLE_WORD: Final = why("cannot-pick-up", "lock-takes-all")
_NOT_YOURS: Final = why("not-your-word")


class StartsWord(Guard):
    """A pile must be the start of a word, and so must any word that a player calls."""

    reads = sights = ()
    uses_matrix = False
    hears_calls = True

    def __init__(self, spec: PileSpec, codec: Codec, starts: Mapping[bytes, bool]) -> None:
        assert spec.speller
        self._speller, self._pattern, self._pile = spec.speller, codec.pattern, spec.index
        self._starts = starts

    def _cards(self, move: Between, position: Position) -> bytes:
        return face_up(position[self._pile]) + position[move.source.index][-move.count :]

    def fault(self, move: Between, position: Position, variables: Variables) -> Fault:
        cards = self._cards(move, position)
        # The stock's card is played unseen, and one letter may always go to a space.
        if all_face_up(cards) and len(cards) > 1 and not self._starts[cards]:
            return self._refusal
        if not move.move.word:
            return None
        return refuse_call(self._speller, move.move.word, self._pattern(cards), finished=False)

    def _refusal(self, move: Between, position: Position, variables: Variables) -> Why:
        letters = self._pattern(self._cards(move, position))
        return why("no-such-word", letters=letters, count=self._speller.shortest)

    def takes_dealt(self, card: int, position: Position, variables: Variables) -> bool:
        pile = position[self._pile]
        return not pile or self._starts[face_up(pile) + bytes([card])]

    def call(self, move: Between, position: Position) -> str | None:
        if position[move.source.index][-1] & FACE_DOWN:
            return None  # A word would give the card away.
        if move.move.word:
            return self._speller.spell(move.move.word)
        return self._speller.call(self._pattern(self._cards(move, position)), finished=False)


def word_starts(speller: WordRule, codec: Codec) -> Memo[bytes, bool]:
    """Whether some cards are the start of a word."""
    return Memo(lambda cards: speller.starts(codec.pattern(cards)), 2**14)


def refuse_call(speller: WordRule, called: str, letters: str, *, finished: bool) -> Why | None:
    """What is wrong with the word that a player has called for some letters."""
    word = speller.spell(called)
    long_enough = len(word) == len(letters) if finished else len(word) >= len(letters)
    if not long_enough or any(c not in ("*", w) for c, w in zip(letters, word, strict=False)):
        key = "does-not-spell" if finished else "does-not-start"
        return why("wrong-word", key, letters=letters, word=word)
    if len(word) < speller.shortest:
        return why("not-a-word", "word-too-short", word=word, count=speller.shortest)
    if strange := sorted(set(word) - set(speller.alphabet)):
        return why("not-a-word", "no-such-letter", letters=strange[0])
    return None if speller.allows(word) else why("not-a-word", word=word)


def may_claim(side: PlayerSide, index: int, variables: Variables) -> bool:
    """Whether a finished word is not the other player's."""
    claims = side.frame.variables.get(CLAIMS)
    return not claims or dict(claims.get(variables)).get(index, side.player) == side.player


class ClaimWord(Effect):
    """Whoever changes a shared pile and leaves a finished word there has the claim to it."""

    def __init__(self, spec: PileSpec, claims: Variable) -> None:
        self.reads = (spec.index,)
        self._spec, self._claims = spec, claims

    def run(self, table: MoveInProgress) -> None:
        spec, claims = self._spec, dict(self._claims.get(table.variables))
        claims.pop(spec.index, None)
        if finished_word(table.side.codec, spec, table.piles[spec.index]):
            claims[spec.index] = table.side.player
        table.variables = self._claims.set(table.variables, tuple(sorted(claims.items())))


class LockAction(Action):
    """The moves to a lock pile."""

    def __init__(self, routes: frozenset[tuple[int, int]]) -> None:
        self.routes = routes

    def compile(self, masks: RuleMasks, side: PlayerSide, move: Move) -> Between:
        return LockWord(masks, side, move)


class LockWord(Between):
    """Locking one pile's word."""

    def fault(self, position: Position, variables: Variables) -> Fault:
        source = self.source
        assert source.speller
        if self.count > 1:
            return _WHOLE_WORD
        if not position[source.index]:
            return "empty-source"
        if self.gate and not self.gate.is_open(position, variables):
            return self.gate.refusal
        if called := self.move.word:
            letters = self._letters(position)
            if refusal := refuse_call(source.speller, called, letters, finished=True):
                return refusal
        elif not self.call(position):
            return LockWord._unfinished
        mine = may_claim(self.side, source.index, variables)
        return None if mine else _NOT_YOURS

    def _letters(self, position: Position) -> str:
        return self.side.codec.pattern(face_up(position[self.source.index]))

    def _unfinished(self, position: Position, variables: Variables) -> Why:
        assert self.source.speller
        letters, shortest = self._letters(position), self.source.speller.shortest
        if len(letters) < shortest:
            return why("not-a-word", "word-too-short", word=letters, count=shortest)
        return why("not-a-word", "unfinished", letters=letters)

    def call(self, position: Position) -> str | None:
        """The word that is locked."""
        if self.move.word and self.source.speller:
            return self.source.speller.spell(self.move.word)
        return finished_word(self.side.codec, self.source, position[self.source.index])

    def make(self, table: MoveInProgress) -> None:
        frame, source, lock = self.side.frame, self.source.index, self.target.index
        locked, cards = table.piles[lock], face_up(table.piles[source])
        alphabet = frame.deck.alphabet
        marked = [
            alphabet.index(letter) | WAS_WILD if card in frame.codec.wild else card
            for card, letter in zip(cards, self.call(table.before) or "", strict=True)
        ]
        marked[0] |= STARTS_WORD
        table.carry("move", source, lock, len(cards))
        table.piles[lock] = locked + bytes(marked)
        table.uncover(source)


def lockable(side: PlayerSide, position: Position, variables: Variables) -> list[int]:
    """The piles that hold a finished word which is this player's to lock."""
    return [
        index
        for index in side.lock_sources
        if may_claim(side, index, variables)
        and finished_word(side.codec, side.frame.specs[index], position[index])
    ]
