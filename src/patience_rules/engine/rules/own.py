"""Asking users' own rules about moves."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from patience_rules.engine.faults import Fault, Why, why
from patience_rules.engine.rules.board import Sighted
from patience_rules.engine.rules.conditions import Site, Takers, broken_part, takers_for
from patience_rules.engine.sides import Between, Guard
from patience_rules.engine.specs import PileSpec
from patience_rules.engine.variables import Variables
from patience_rules.errors import DefinitionError, RefusalCode, quote
from patience_rules.memo import remember
from patience_rules.model.codec import FACE, FACE_DOWN, Position, face_up
from patience_rules.model.conditions import Code
from patience_rules.model.custom import Board, Offer
from patience_rules.model.formula import AllOf, AnyOf, Formula, Not, leaves
from patience_rules.model.relations import is_relation

Asked: TypeAlias = Callable[[Offer], object]
_Judge: TypeAlias = Callable[[Between, Position, Variables], Fault]


class OwnGuard(Guard):
    """Asks a user's rule about each move: one function onto cards, and one into a space."""

    uses_matrix = False

    def __init__(
        self, code: Code, site: Site, onto_cards: Asked | None, into_space: Asked | None
    ) -> None:
        self._code, self._site, self._decode = code, site, site.side.codec.decode
        self._onto_cards, self._into_space = onto_cards, into_space
        self.sight = Sighted(site.side, code.sight)
        self._board = self.sight.board(())

    def fault(self, move: Between, position: Position, variables: Variables) -> Fault:
        cards = position[move.source.index][-move.count :]
        # The stock's card is played unseen, so no rule is shown it.
        if cards[0] & FACE_DOWN:
            return None
        reason = self.ask(cards, move.source.local, move.target, position, variables)
        if reason is None:
            return None
        if isinstance(reason, str) and reason:
            return why("custom", sentence=reason)
        raise DefinitionError(
            f"{self._code.name} answered {quote(reason)}; a rule returns None to allow a move, or "
            "a sentence to refuse it"
        )

    def takes_dealt(self, card: int, position: Position, variables: Variables) -> bool:
        assert self._site.pile
        return self.ask(bytes([card]), "deal", self._site.pile, position, variables) is None

    def ask(
        self, cards: bytes, source: str, target: PileSpec, position: Position, variables: Variables
    ) -> object:
        """The rule's answer."""
        if (board := self._board).position is not position:
            self._board = board = self.sight.board(position)
        pile = position[target.index]
        return self._answer(cards, pile, source, target.local, board, variables.base)

    def _answer(
        self, cards: bytes, pile: bytes, source: str, target: str, board: Board, base: int
    ) -> object:
        if not (refuse := self._onto_cards if pile else self._into_space):
            return None
        decode = self._decode
        offer = Offer(decode[cards], decode[face_up(pile)], source, target, board, base or None)
        try:
            return refuse(offer)
        except AttributeError as error:
            if error.obj is offer and hasattr(offer.cards[0], error.name or ""):
                error.add_note(
                    f"{self._code.name} is given an Offer, not a card: read offer.cards[0], or "
                    "put the function in only()"
                )
            raise


class DeclaredGuard(OwnGuard):
    """Asks a rule that has said what it looks at. It is shown no more, and its answers are kept."""

    def __init__(
        self, code: Code, site: Site, onto_cards: Asked | None, into_space: Asked | None
    ) -> None:
        super().__init__(code, site, onto_cards, into_space)
        assert code.sight
        self.sights, self._sees_base = [code.sight], code.sight.base
        self._answers: dict[object, object] = {}
        self._seen: tuple[Position, object] = (), None
        # The targets' masks still sift what a pick-up rule is asked.
        self.uses_matrix = code.method == "refuse_pick_up"

    def ask(
        self, cards: bytes, source: str, target: PileSpec, position: Position, variables: Variables
    ) -> object:
        seen, shown = self._seen, self.sight.shown
        if seen[0] is not position:
            # A frozenset keeps its hash, where a tuple of many piles is hashed at each look-up.
            self._seen = seen = position, frozenset([self.sight.key(position)])
        start = source if source in shown or source == "deal" else ""
        end = target.local if target.local in shown else ""
        pile, base = position[target.index], variables.base if self._sees_base else 0
        key = cards, face_up(pile), bool(pile), start, end, base, seen[1]
        try:
            return self._answers[key]
        except KeyError:
            answer = self._answer(cards, pile, start, end, self.sight.board(position), base)
            return remember(self._answers, key, answer, 2**12)


def own_guard(
    code: Code, site: Site, onto_cards: Asked | None, into_space: Asked | None
) -> OwnGuard:
    """The guard that asks a user's rule."""
    return (DeclaredGuard if code.sight else OwnGuard)(code, site, onto_cards, into_space)


def has_move_code(formula: Formula) -> bool:
    """Whether a formula must be asked about each move, since a user's function is part of it."""
    return any(type(leaf) is Code for leaf in leaves(formula))


class MixedGuard(Guard):
    """Judges each move by a formula that joins a user's function to other rules.

    Attributes:
        into_space: Whether it is for moves to a space, or onto cards; ``None`` for both.
    """

    def __init__(self, formula: Formula, site: Site, into_space: bool | None) -> None:
        self._formula, self._site, self.into_space = formula, site, into_space
        self._judge = self._judge_of(formula, site)
        others = [leaf for leaf in leaves(formula) if not is_relation(leaf)]
        sights = [leaf.sight for leaf in others if type(leaf) is Code and leaf.sight]
        if len(sights) == len(others):  # Verdicts are kept only outside the matrix.
            self.sights, self.uses_matrix = sights, False

    def fault(self, move: Between, position: Position, variables: Variables) -> Fault:
        if self.into_space is bool(position[move.target.index]):
            return None
        return self._judge(move, position, variables)

    def _judge_of(self, part: Formula, site: Site) -> _Judge:
        if type(part) is Code:
            return own_guard(part, site, part.function, part.function).fault
        if not has_move_code(part):
            return partial(self._by_mask, takers_for(part, site))
        if isinstance(part, Not):
            judge = self._judge_of(part.leaf, site)
            return lambda *asked: None if judge(*asked) else self._refusal
        assert isinstance(part, AllOf | AnyOf)
        judges = [self._judge_of(each, site) for each in part.parts]
        if isinstance(part, AllOf):
            return lambda *asked: next(filter(None, (judge(*asked) for judge in judges)), None)
        return lambda *asked: self._refusal if all(judge(*asked) for judge in judges) else None

    def _by_mask(self, takers: Takers, move: Between, position: Position, now: Variables) -> Fault:
        card = position[move.source.index][-move.count] & FACE
        holds = takers(position[move.target.index], position, now) >> card & 1
        return None if holds else self._refusal

    def _refusal(self, move: Between, position: Position, variables: Variables) -> Why:
        code: RefusalCode = "cannot-build" if position[move.target.index] else "cannot-fill"
        if not has_move_code(rule := self._formula):
            rule = broken_part(rule, self._site, move, position, variables)
        return why(code, "misfit", pile=move.target.local, rule=rule)
