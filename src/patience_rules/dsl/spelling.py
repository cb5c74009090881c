"""The term by which a pile must always be the start of a word."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from patience_rules.dsl.rule import Rule
from patience_rules.dsl.sampling import Sampler, sample
from patience_rules.dsl.scope import Scope
from patience_rules.dsl.term import call, makes_term
from patience_rules.errors import DefinitionError, WordListError, quote, whole_number
from patience_rules.keywords import flag
from patience_rules.model.conditions import Spells
from patience_rules.model.formula import Formula
from patience_rules.words.bundled import DIGESTS, ENGLISH
from patience_rules.words.speller import Speller
from patience_rules.words.wordlist import WordList, bundled_list, bundled_name

_SHORTEST_BUNDLED: Final = 3


def word_list(words: Iterable[str] | None) -> WordList:
    """The list that an argument of ``spelling()`` stands for."""
    if words is None:
        return WordList.bundled()
    if isinstance(words, str) and words in DIGESTS:
        return bundled_list(words)
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise DefinitionError(
            f"words: give a list of words, or WordList.from_file(path), not {quote(words)}; "
            f"the bundled lists are {' and '.join(map(repr, DIGESTS))}"
        )
    return words if isinstance(words, WordList) else WordList(words)


@makes_term
def spelling(
    words: Iterable[str] | None = None, *, shortest: int = 5, honour: bool = False
) -> Rule:
    """Build words: after a move, the pile's face-up letters must be the start of one.

    That holds for several letters moved to a space too; one card may always go there. A wild
    stands for any letter, afresh after every move. A :class:`Lock` takes the finished words.

    Args:
        words: The allowed words, as a :class:`WordList` or to make one from; or the name of a
            :meth:`bundled <WordList.bundled>` list: ``"english"``, the default, or
            ``"english-family-safe"``, which has no coarse words.
        shortest: The fewest letters in a word.
        honour: Leave the judging to the players: any letters pass, though a locked word must
            still be long enough. The list then only suggests words.

    Example:
        >>> spelling(shortest=4)
        spelling(shortest=4)
    """
    known = word_list(words)
    name = bundled_name(known)
    whole_number("shortest", shortest, 1, 64)
    if not flag("honour", honour) and name and shortest < _SHORTEST_BUNDLED:
        raise DefinitionError(
            f"shortest: the bundled words have {_SHORTEST_BUNDLED} letters or more; "
            "give your own list as words="
        )

    def means(scope: Scope) -> Formula:
        if scope.option != "build":
            raise DefinitionError(f"{scope.option}: spelling() belongs in a pile's build=")
        if not (alphabet := scope.seating.deck.alphabet):
            raise DefinitionError("build: spelling() needs a letter_deck()")
        speller = Speller(known, shortest, honour, alphabet)
        # The bundled list stays unread until play needs it, unless the deck may not suit it.
        if not (honour or (name and alphabet.isascii()) or speller.starts("*")):
            raise WordListError(
                f"the list has no word of {shortest} or more of the deck's letters; "
                "use another list, or lower shortest="
            )
        return Spells(speller)

    given = None if name == ENGLISH else name or known
    written = call(
        "spelling", words=given, shortest=None if shortest == 5 else shortest, honour=honour
    )
    return Rule(written, means, "card", "beneath", "position")


def _sample_spelling(s: Sampler) -> Rule:
    words = ["a", "at", "ate", "tea", "eat", "seat", "set", "sea", "tease", "east", "test"]
    return spelling(words, shortest=s.pick(1, 2, 3), honour=s.random() < 0.2)


sample("spelling", "build", _sample_spelling)
