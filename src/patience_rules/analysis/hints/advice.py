"""The two ways to ask for a hint."""

from __future__ import annotations

import time
from functools import cache, partial
from typing import Final

import attrs

from patience_rules.analysis.budget import Budget, Cancel
from patience_rules.analysis.hints.adviser import Adviser, Plan
from patience_rules.analysis.hints.candidates import is_sure_loss
from patience_rules.analysis.hints.effort import Effort
from patience_rules.analysis.hints.knowledge import Knowledge, game_so_far, knowledge_of
from patience_rules.analysis.hints.opponent import Opponent
from patience_rules.analysis.hints.promises import Promises
from patience_rules.analysis.hints.reasons import Purpose, reason
from patience_rules.analysis.hints.trail import Trail
from patience_rules.cards import Card
from patience_rules.engine.compiled import CompiledGame
from patience_rules.engine.snapshot import side_of, unknown_of
from patience_rules.errors import PatienceError
from patience_rules.game import State
from patience_rules.internal import compiled_game
from patience_rules.memo import kept_by_owner, remember
from patience_rules.model.move import Move
from patience_rules.play.history import History

# Processor time. The rest of a second is for a collection of garbage, which may come at any moment.
_BACKSTOP_SECONDS: Final = 0.65
_LEAST_SECONDS: Final = 0.05
_GAME_SECONDS: Final = 7  # For hints that are followed one after another.
_GAME_SHARE: Final = 0.2  # The most that one hint may take of what is left of that.
_MOVES_BETWEEN_TRIES: Final = 16
_MOST_SCALE: Final = 10**6
_MOST_TRAILS: Final = 16


@attrs.frozen
class Advice:
    """A hint with its reason. ``str(advice)`` is the reason.

    Attributes:
        move: The move to make.
        proved: Whether the move starts a line that is known to win.
        purpose: Why the move is made, as :ref:`a code <purposes>`.
        cards: The cards that the purpose speaks of, such as the one that the move frees.
        piles: The same for piles, by their keys in :attr:`State.piles`.
        word: The word that the move is made for, in a word game.
    """

    move: Move
    _reason: object = attrs.field(eq=str, repr=lambda reason: repr(str(reason)))
    proved: bool = False
    purpose: Purpose = "order"
    cards: tuple[Card, ...] = ()
    piles: tuple[str, ...] = ()
    word: str | None = None

    @property
    def reason(self) -> str:
        """The move and its purpose in English, with no capital or full stop.

        It names no face-down card that the player has not seen.
        """
        return str(self._reason)

    def __str__(self) -> str:
        return self.reason


def hint(
    position: History | State,
    *,
    peek: bool = False,
    player: int | None = None,
    seconds: float | None = None,
    cancel: Cancel | None = None,
) -> Move | None:
    """Suggest a move, or ``None`` if the game is over or lost, or no move seems to help.

    Following hints through a :class:`~patience_rules.History` ends in a win or in ``None``, and
    in a win once one is proved, even if each is asked in a new process. They return to an earlier
    position only on the way to a proved win, or to draw through the stock again for a card that
    was passed by. A history also shows which face-down cards the player has seen.
    ``None`` proves nothing; for that, use :func:`is_stuck` or :func:`solve`.

    In a game for two, the hint is to pass when the player has nothing better. It is ``None`` if
    they have passed already, or if it is not their turn.

    Args:
        position: The game so far, or a bare position.
        peek: Use the face-down cards. By default the hint is the same for any arrangement of
            the cards not yet seen.
        player: Whom to advise in a game for two; by default, the one whose turn it is.
        seconds: The most time to take. By default a hint searches for under a second; with more, it
            searches further. When time is up, the best move so far is given.
        cancel: A :class:`threading.Event` that another thread may set, to get the best move so
            far at once.

    Raises:
        PatienceError: If a game for two needs ``player``, or an argument is bad.

    Example:
        >>> from patience_rules import History, get_game
        >>> history = History(get_game("freecell").deal(1))
        >>> while move := hint(history):
        ...     history = history.play(move)
        >>> history.state.is_won
        True
    """
    _, plan = _plan(position, peek, player, seconds, cancel)
    return plan.moves[0] if plan else None


def advise(
    position: History | State,
    *,
    peek: bool = False,
    player: int | None = None,
    seconds: float | None = None,
    cancel: Cancel | None = None,
) -> Advice | None:
    """The move that :func:`hint` gives for the same arguments, with its reason.

    Example:
        >>> from patience_rules import get_game
        >>> advice = advise(get_game("klondike").deal(2))
        >>> print(advice.move, advice.proved)
        t7-t6 False
        >>> print(advice)
        move the 4 of spades to the 5 of diamonds, to turn up a card
    """
    now, plan = _plan(position, peek, player, seconds, cancel)
    if not plan:
        return None
    said, why = reason(now.stand_in().undisturbed(), plan)
    return Advice(plan.moves[0], said, plan.proved, why.purpose, why.cards, why.piles, why.word)


def is_known_lost(history: History, *, peek: bool = False) -> bool:
    """Whether a sole player gets no hint because the cards that they have seen prove a loss."""
    known = Knowledge.at_first_sight(history.state, peek=True) if peek else knowledge_of(history)
    return history.state.game.players == 1 and is_sure_loss(known.stand_in(), Effort(Budget()))


def wording_of(advice: Advice) -> object:
    """The reason as data, for a language to say."""
    return advice._reason  # noqa: SLF001


class _Memory:
    """What the hints of one game remember from call to call."""

    def __init__(self) -> None:
        self.adviser = Adviser()
        self.promises = Promises()
        self.opponent = Opponent()
        self.trails: dict[State, Trail] = {}  # By opening position.


@kept_by_owner(most=8)
def _memory(game: CompiledGame, peek: bool) -> _Memory:
    return _Memory()


def _plan(
    position: History | State,
    peek: bool,
    player: int | None,
    seconds: float | None,
    cancel: Cancel | None,
) -> tuple[Knowledge, Plan | None]:
    budget, began = Budget(seconds, cancel=cancel), time.process_time()
    start, moves = game_so_far(position)
    state = position.state if isinstance(position, History) else position
    if state.unnamed:
        raise PatienceError(f"first say which card has turned up on {state.unnamed[0]}")
    peek = peek and not unknown_of(start)
    memory = _memory(compiled_game(start.game), bool(peek))
    # A trail is taken out while it is in use, since other threads may be asking too.
    trail = memory.trails.pop(start, None) if moves else None
    if not (trail and trail.leads_to(moves)):
        trail = Trail(start, peek=bool(peek))
    for move in moves[len(trail.moves) :]:
        trail.play(move)
    now, player = trail.now, _player(trail.now.state, player)
    if seconds is None:
        share = max(_LEAST_SECONDS, _GAME_SHARE * (_GAME_SECONDS - trail.seconds))
        effort = Effort(budget, backstop=min(share, _BACKSTOP_SECONDS), began=began)
    else:
        effort = Effort(budget, scale=min(seconds, _MOST_SCALE))
    if start.game.players > 1:
        plan = memory.opponent.plan(trail, player)
    elif isinstance(position, History):
        is_late = seconds is None and trail.seconds > _GAME_SECONDS
        plan = _plan_with_promise(memory, trail, effort, is_late=is_late)
    else:
        plan = memory.adviser.plan(trail, effort)
    trail.hinted = plan.moves[0] if plan else None
    trail.seconds += time.process_time() - began if seconds is None else 0
    if isinstance(position, History):
        remember(memory.trails, start, trail, _MOST_TRAILS)
    return now, plan


def _plan_with_promise(
    memory: _Memory, trail: Trail, effort: Effort, *, is_late: bool
) -> Plan | None:
    """A plan that is called proved only if the hints of any other process would finish it.

    Trying to promise a win takes a search. Once the game's time is spent, few hints try.
    """
    if trail.may_owe and not trail.promised and not trail.now.state.is_won:
        trail.promised = memory.promises.made(trail, effort)
    if not trail.promised:
        promise = cache(partial(memory.promises.make, trail, effort))
        plan = memory.adviser.plan(trail, effort, promise)
        if plan and plan.proved and not (is_late and len(trail.moves) % _MOVES_BETWEEN_TRIES):
            trail.promised = promise()
        if not trail.promised:
            return plan and plan._replace(proved=False)
    return Plan(trail.promised, proved=True)


def _player(state: State, player: int | None) -> int:
    if player is not None:
        return side_of(state, player).number + 1
    if state.game.players > 1 and not state.turn:
        raise PatienceError(f"{state.game.title} has two players; give player=1 or player=2")
    return state.turn or 1
