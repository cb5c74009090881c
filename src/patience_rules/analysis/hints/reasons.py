"""Why a hint's move is made, as read from the moves that its plan goes on to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Final, Literal, NamedTuple, TypeAlias

from patience_rules.analysis.hints.adviser import Plan
from patience_rules.analysis.hints.knowledge import Knowledge
from patience_rules.analysis.hints.played import Played
from patience_rules.cards import Card
from patience_rules.internal import is_legal
from patience_rules.model.move import Move
from patience_rules.model.names import STOCK
from patience_rules.text.cards import the_card
from patience_rules.text.message import Text, cards_counted, say

Purpose: TypeAlias = Literal[
    "win",
    "turn-up",
    "see",
    "home",
    "free",
    "make-place",
    "empty",
    "allow-deal",
    "reach",
    "prepare",
    "spell",
    "keep",
    "draw",
    "towards-win",
    "order",
    "pass",
]

_MOST_MOVES: Final = 80  # How far along a plan to look for its purpose.


class Motive(NamedTuple):
    """A purpose, the phrase that follows the move to say it, and what that speaks of."""

    purpose: Purpose
    phrase: Text | None = None
    cards: tuple[Card, ...] = ()
    piles: tuple[str, ...] = ()
    word: str | None = None


def reason(world: Knowledge, intent: Plan) -> tuple[Text, Motive]:
    """The first move of a plan and its purpose, as one sentence."""
    plan: list[Played] = []
    for move in intent.moves[:_MOST_MOVES]:
        plan.append(Played(plan[-1].after if plan else world, move))
        if plan[-1].after.is_news_since(world) or (len(plan) > 1 and _gain(plan[-1])):
            break
    action, why = plan[0].action(), next(filter(None, _purposes(plan, intent)))
    if why.phrase:
        return say("{action}, {purpose}", action=action, purpose=why.phrase), why
    return action, why


def _purposes(plan: list[Played], intent: Plan) -> Iterator[Motive | None]:
    """The purposes that may be true, the most telling first."""
    first, *later = plan
    if first.move.kind == "pass":
        yield Motive("pass", say("as no move seems to help"))
    yield _spelling(first, intent.moves + intent.hoped)
    gain = _gain(first)
    if gain and gain.purpose in ("win", "turn-up"):
        yield gain
    if first.is_drawing and first.after.is_news_since(first.before):
        yield Motive("draw")
    if later and later[-1].is_drawing and _fills_for_the_deal(first, later[-1]):
        yield Motive("allow-deal", say("to allow the next deal"))
    if not first.goes_home:
        yield gain
    yield from (_link(first, played) for played in later)
    yield _uncovering(first)
    yield gain
    if later and _gain(last := later[-1]) and _is_new(last, first) and not last.is_drawing:
        phrase = say("so that you can later {action}", action=last.action())
        yield Motive("prepare", phrase, last.cards())
    if intent.proved:
        yield Motive("towards-win", say("on the way to a win"))
    yield (
        Motive("draw")
        if first.is_drawing
        else Motive("order", say("to put the cards in better order"))
    )


def _gain(played: Played) -> Motive | None:
    """What a move achieves by itself."""
    before, after, specs = played.before, played.after, played.specs
    outcome = after.state.outcome
    if outcome and outcome.winner == (played.move.player or 1):
        return Motive("win", say("to win the game"))
    turned = [specs[hop.source] for s in played.shifts if s.cause == "turn" for hop in s.hops]
    if piles := tuple(spec.name for spec in turned if spec.role != STOCK):
        return Motive("turn-up", say("to turn up a card"), piles=piles)
    if played.goes_home:
        return Motive("home", cards=played.cards())
    if (cleared := after.state.score() - before.state.score()) > 0 and not played.is_drawing:
        return Motive("home", say("to clear {cards}", cards=cards_counted(cleared)))
    return Motive("see", say("to see a new card")) if after.is_news_since(before) else None


def _is_new(later: Played, first: Played) -> bool:
    """Whether a later move could not be made at once, with the same cards."""
    if not is_legal(first.before.state, later.move):
        return True
    return Played(first.before, later.move).cards() != later.cards()


def _link(first: Played, later: Played) -> Motive | None:
    """How one move prepares a later one, if it does so directly."""
    if not later.hops or not _is_new(later, first):
        return None
    if first.is_drawing:
        return Motive("reach", say("to reach {cards}", cards=later.named()), later.cards())
    moved = {hop.source for hop in first.hops}
    for source in dict.fromkeys(hop.source for hop in later.hops):
        covers = first.specs[source].rules.covered_by
        is_beneath = source in moved and first.pile(source).startswith(later.pile(source))
        if is_beneath or any(first.specs[index].local in covers for index in moved):
            phrase = say("to free {cards}", cards=_apart(first, later, source))
            return Motive("free", phrase, later.cards(source), (first.specs[source].name,))
    source, target = later.hops[0].source, later.hops[0].target
    is_ours = first.hops and target in (first.hops[0].source, first.hops[0].target)
    if is_ours and later.pile(target) == first.left(target) and not later.discards:
        phrase = say("to make a place for {cards}", cards=_apart(first, later, source))
        return Motive("make-place", phrase, later.cards(source), (first.specs[target].name,))
    return None


def _apart(first: Played, later: Played, source: int) -> Text:
    """The cards of a later move, told apart from any twin that the first move speaks of."""
    target = first.hops[0].target
    spoken = {*first.cards(), first.card(target, len(first.pile(target)) - 1)}
    if spoken.isdisjoint(later.cards(source)):
        return later.named(source)
    return say("{cards} in {pile}", cards=later.named(source), pile=later.title(source))


def _uncovering(played: Played) -> Motive | None:
    """What a move leaves where it takes its cards from."""
    if not played.hops:
        return None
    spec = played.specs[source := played.hops[0].source]
    if spec.capacity == 1 or spec.role == STOCK:
        return None
    if not (left := played.left(source)):
        return Motive(
            "empty", say("to empty {pile}", pile=played.title(source)), piles=(spec.name,)
        )
    card = played.pile(source).startswith(left) and played.card(source, len(left) - 1)
    if card and played.goes_home and left != played.pile(source):
        return Motive("free", say("to free {cards}", cards=the_card(card)), (card,), (spec.name,))
    return None


def _spelling(played: Played, moves: Sequence[Move]) -> Motive | None:
    """How a move to a column serves the next word."""
    if not played.hops or not played.specs[played.hops[0].target].speller:
        return None
    column, word = played.move.target, None
    lock = next((move for move in moves if move.target == "lock" and move.word), None)
    if lock and lock.source == column:
        word = lock.word
    elif lock and any(move.source == column for move in moves[: moves.index(lock)]):
        return Motive("keep", say("to keep it for {word}", word=lock.word), word=lock.word)
    elif played.pile(played.hops[0].target):
        word = played.before.state.word_for(played.move)
    return Motive("spell", say("towards {word}", word=word), word=word) if word else None


def _fills_for_the_deal(played: Played, deal: Played) -> bool:
    """Whether a move fills a space that bars a later deal, and stays there until then."""
    refusal = played.before.state.why_not(deal.move)
    if not (played.hops and refusal and refusal.code == "gap"):
        return False
    target = played.hops[0].target
    return not played.pile(target) and deal.pile(target)[:1] == played.left(target)[:1]
