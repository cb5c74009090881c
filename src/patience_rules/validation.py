"""The checks that a game must pass when it is declared."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain
from typing import Final, Literal, TypeAlias

from patience_rules.dsl.checks import check_ruleset
from patience_rules.dsl.winning import why_never_emptied, why_never_won
from patience_rules.engine.compiled import CompiledGame, Declared
from patience_rules.errors import DefinitionError, warn_author
from patience_rules.model.conditions import AllHome, Code
from patience_rules.model.outline import NO_BASE_YET, Outline
from patience_rules.model.ranks import FromBase
from patience_rules.model.relations import RankStep, mask_of, table_of
from patience_rules.model.ruleset import GatherPiles, PairRule, Ruleset
from patience_rules.model.steps import OwnDealStep
from patience_rules.render.table.picture import read_picture

# How far a declaration is checked: in full; leniently, as one that an earlier release accepted
# and a user has stored; all but its win, as a sketch; or not at all, as a bundled game, which the
# tests check.
Strictness: TypeAlias = Literal["full", "stored", "sketch", "trusted"]

_MORE_TRIALS: Final = 20
_strictness: Final[ContextVar[Strictness]] = ContextVar("strictness", default="full")


@contextmanager
def checking(strictness: Strictness) -> Iterator[None]:
    """Declare games with so much checking. The checks take most of a declaration's time."""
    token = _strictness.set(strictness)
    try:
        yield
    finally:
        _strictness.reset(token)


def checked_engine(game: Declared, rules: Ruleset) -> CompiledGame:
    """Compile a game, or raise a DefinitionError that names the option at fault."""
    if _strictness.get() == "trusted":
        return CompiledGame(game, rules)
    check_ruleset(rules)
    engine = CompiledGame(game, rules)
    _check_deal(engine)
    read_picture(game.table, engine.structure.sides[0])
    doubts = [*engine.structure.outline.doubts, *_corners(rules), *_no_pairs(rules)]
    piles = zip(engine.structure.specs, engine.trial_deal[0], strict=True)
    dealt = [spec.local for spec, pile in piles if pile and not engine.structure.outline.varies]
    reason = why_never_won(rules) or why_never_emptied(rules, dealt)
    if reason and _strictness.get() != "sketch":
        if _strictness.get() == "full":
            raise DefinitionError(reason)
        doubts.append(reason)
    if not isinstance(rules.win, AllHome | Code) and _is_over_when_dealt(engine):
        raise DefinitionError("win: the game would be over before the first move")
    for doubt in doubts:
        warn_author(f"{game.title}: {doubt}")
    return engine


def _is_over_when_dealt(engine: CompiledGame) -> bool:
    """One deal is not enough to tell, since a win may hang on which cards show."""
    others = (engine.deal(number, True) for number in range(2, 11))
    return all(engine.structure.ending.reason(*deal) for deal in chain([engine.trial_deal], others))


def _check_deal(engine: CompiledGame) -> None:
    structure = engine.structure
    rules, outline = structure.ruleset, structure.outline
    if outline.needs_stock and not rules.draw:
        raise DefinitionError(
            "setup: what pull() finds after other cards are dealt varies; end with deal_out(), "
            "or add a Stock()"
        )
    if (rules.has_base or outline.sets_base) and any(card.is_joker for card in rules.codec.cards):
        raise DefinitionError("deck: a joker has no rank, so jokers do not go with BASE")
    _, variables = engine.trial_deal
    is_data = not any(isinstance(step, OwnDealStep) for step in rules.setup)
    if outline.varies and is_data and not rules.draw and _strictness.get() != "stored":
        # The first deal may be lucky, and leave no card over.
        for number in range(2, 2 + _MORE_TRIALS):
            engine.dealer.deal(number, True, is_trial=False)
    if rules.has_base and not (variables.base or rules.first_card_sets_base):
        raise DefinitionError(
            "setup: nothing sets BASE; add set_base(), or give the foundations fill=only(BASE)"
        )
    if rules.draw and isinstance(redeal := rules.draw.redeal, GatherPiles):
        Outline(rules, redeal.steps, is_redeal=True)
        kinds = [getattr(step, "kinds", [getattr(step, "rank", None)]) for step in redeal.steps]
        if not engine.deal_sets_base and any(
            isinstance(k, FromBase) for each in kinds for k in each
        ):
            raise DefinitionError(NO_BASE_YET)


def _corners(rules: Ruleset) -> set[str]:
    """A foundation that starts on any rank and cannot wrap is almost surely a slip."""
    steps = (p.build for p in rules.piles if p.sets_base is not None)
    return {
        "the base rank varies, but the foundations stop at the end of the ranks; give their build "
        "rule wrap=True if they should go round"
        for step in steps
        if isinstance(step, RankStep)
        and step.direction in ("up", "down", "one_way")
        and not (step.wrap or step.uses_base)
    }


def _no_pairs(rules: Ruleset) -> set[str]:
    """A rule of pairs that lets no card go is almost surely a slip."""
    codec = rules.codec
    return {
        "no two cards of the deck make a pair; check the rule in pairs()"
        for pile in rules.piles
        for rule in pile.discards or ()
        if isinstance(rule, PairRule)
        and not mask_of(rule.alone, codec) & codec.every
        and not any(mask & codec.every for mask in table_of(rule.match, codec))
    }
