"""Deals that are sure to come out."""

from __future__ import annotations

import datetime
import hashlib
import math
from collections.abc import Iterator
from itertools import islice
from typing import Final, Literal, NamedTuple

import attrs

from patience_rules.analysis.budget import Budget, Cancel, sole_game
from patience_rules.analysis.hints.adviser import follow_hints
from patience_rules.analysis.hints.knowledge import will_shuffle
from patience_rules.analysis.hints.trail import Trail
from patience_rules.analysis.shuffles import cut_detours_unforeseen, find_win_unforeseen
from patience_rules.engine.dealing.shuffle import LAST_DEAL, random_deal_number
from patience_rules.errors import PatienceError, quote, whole_number
from patience_rules.game import Game
from patience_rules.model.move import Move
from patience_rules.play.saves.format_1 import rule_lines

_SECONDS_A_DEAL: Final = 60
_FIRST_NODES: Final = 10_000
_FIRST_NODES_WITH_SHUFFLES: Final = 800  # Luck decides those games, so many short tries pay.
_QUICK_GROWTH: Final = 1.15
_SLOW_GROWTH: Final = 1.03
_FAIR_NODES: Final = 100_000
_RANKED_DEALS: Final = 5
_FEWEST_RANKED: Final = 3
_NODES_FOR_FIVE: Final = 25_000  # If three take more to find and rank, no others are ranked.
_NODES_FOR_EASY: Final = 200_000  # For further deals, if the hints win none of those ranked.
_LEAST_NODES_A_DEAL: Final = 500
_PLACES: Final = {"easy": 0, "medium": 0.5, "hard": 1}


@attrs.frozen
class WinnableDeal:
    """A deal with the proof that it can be won.

    Attributes:
        number: The number to give :meth:`~patience_rules.Game.deal`.
        moves: A winning line.
    """

    number: int
    moves: tuple[Move, ...]


class _Win(NamedTuple):
    number: int
    moves: list[Move]
    nodes: int


def winnable_deal(
    game: Game,
    *,
    start: int | None = None,
    seed: datetime.date | str | int | bytes | None = None,
    difficulty: Literal["easy", "medium", "hard"] | None = None,
    seconds: float | Literal["auto"] | None = "auto",
    nodes: int | None = None,
    cancel: Cancel | None = None,
) -> WinnableDeal:
    """Find a deal that can be won with every card known.

    Where play shuffles, its line was found without knowing how each shuffle would fall.
    It passes over deals that do not come out quickly, so its deals lean to the easy side. In one
    release, the same ``start`` or ``seed`` gives the same deal on every machine. A limit decides
    only whether that deal is found.

    Args:
        game: A one-player game.
        start: The first deal number to try; a random one by default.
        seed: A date, for a deal of the day, or any text, whole number or bytes. With the game's
            slug and rules it picks ``start``, from the whole range of deal numbers. A date or a
            number is the same seed as its text, such as ``"2030-01-31"``, and a
            :class:`~datetime.datetime` stands for its date.
        difficulty: Find five winnable deals, or three where that is slow, and give the easiest, the
            middle one or the hardest. Deals that the fair :func:`hint` wins are the easier, and are
            ranked by the nodes that the solver needed. The others are ranked by the score that the
            hints reach. If the hints win none, ``"easy"`` tries more deals for one that they do.
        seconds: The most time to take, or ``None`` for no limit. ``"auto"`` is a minute, or five
            minutes with a ``difficulty``, or no limit if ``nodes`` is given.
        nodes: The most positions to expand, over all the deals tried. With this limit alone, a
            slow or busy machine gives the same answer as a fast one.
        cancel: As for :func:`solve`.

    Raises:
        PatienceError: If the game has two players, or no deal is found within the limits.

    Example:
        >>> from datetime import date
        >>> from patience_rules import get_game
        >>> winnable_deal(get_game("freecell"), start=11982).number
        11983
        >>> golf = get_game("golf")
        >>> winnable_deal(golf, seed=date(2030, 1, 31)) == winnable_deal(golf, seed="2030-01-31")
        True
    """
    sole_game(game)
    first = _first_number(game, start, seed)
    if difficulty not in (None, *_PLACES):
        raise PatienceError(f"difficulty: give 'easy', 'medium' or 'hard', not {quote(difficulty)}")
    wanted = _RANKED_DEALS if difficulty else 1
    if seconds == "auto":
        seconds = _SECONDS_A_DEAL * wanted if nodes is None else None
    search = _Search(game, Budget(seconds, nodes, cancel))
    wins = search.wins_from(first)
    win = search.of_difficulty(wins, difficulty) if difficulty else next(wins)
    moves = cut_detours_unforeseen(game.deal(win.number), win.moves, search.budget.is_over)
    return WinnableDeal(win.number, tuple(moves))


def _first_number(game: Game, start: object, seed: object) -> int:
    if seed is None:
        first = random_deal_number() if start is None else start
        return whole_number("start", first, 1, LAST_DEAL, PatienceError)
    if start is not None:
        raise PatienceError("give start or seed, not both: a seed picks the start")
    if isinstance(seed, datetime.date):
        seed = datetime.date.isoformat(seed)  # Even for a datetime, this is the date alone.
    elif isinstance(seed, int) and not isinstance(seed, bool) and seed.bit_length() <= 4096:
        seed = str(seed)
    if isinstance(seed, str):
        seed = seed.encode(errors="surrogatepass")
    if not isinstance(seed, bytes):
        raise PatienceError(
            "seed: give a date, text, bytes or a whole number of up to 4,096 bits, "
            f"not {quote(seed)}"
        )
    # A number shuffles alike in every game, so one game's open cards would show another's stock.
    # The rules count as well as the slug, which a variant may share with its parent.
    which_game = hashlib.sha256(ascii((game.slug, rule_lines(game.deal(1)))).encode()).digest()
    return int.from_bytes(hashlib.sha256(which_game + seed).digest()) % LAST_DEAL + 1


class _Search:
    """Searches of one deal after another, which share the caller's budget.

    Each search has an allowance that does not depend on that budget, and one that the budget
    cuts short is an error. So the budget never changes which deal is found.
    """

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game = game
        self.budget = budget
        self._running = Budget()
        self._tried = self._won = 0

    def wins_from(self, number: int) -> Iterator[_Win]:
        """The deals that the solver wins.

        Its allowance grows with each deal that it cannot settle, but quickly only while that may be
        too small for any deal. Otherwise a run of lost deals would take ever longer.
        """
        first = _FIRST_NODES_WITH_SHUFFLES if will_shuffle(self.game.deal(number)) else _FIRST_NODES
        allowance = float(first)
        while True:
            part = self._part(allowance)
            verdict, moves = find_win_unforeseen(self.game.deal(number), part)
            self._tried += 1
            self._charge(part)
            if verdict == "winnable":
                self._won += 1
                yield _Win(number, moves, part.nodes)
                allowance = max(first, part.nodes)
            elif verdict == "unknown":
                ran_out = part.nodes > 0.9 * allowance  # Some searches stop a batch short.
                allowance *= _QUICK_GROWTH if ran_out and not self._won else _SLOW_GROWTH
            number = number % LAST_DEAL + 1

    def of_difficulty(self, wins: Iterator[_Win], difficulty: str) -> _Win:
        """One of the next few deals, by its rank among them."""
        judged = ((self._hardness(win), win) for win in wins)
        found = list(islice(judged, _FEWEST_RANKED))
        if self.budget.nodes < _NODES_FOR_FIVE:
            found += islice(judged, _RANKED_DEALS - _FEWEST_RANKED)
        (shortfall, _), chosen = sorted(found)[round(_PLACES[difficulty] * (len(found) - 1))]
        if difficulty != "easy" or shortfall == -math.inf:
            return chosen
        # An easy deal is one that the hints win, in any game where they win at all.
        _, last = found[-1]
        return self._won_by_hints(after=last.number) or chosen

    def _won_by_hints(self, after: int) -> _Win | None:
        """One of the next deals. The hints' own line is the proof, so no solver is needed."""
        number, spent = after, 0
        while spent < _NODES_FOR_EASY:
            number = number % LAST_DEAL + 1
            trail, nodes = self._hinted(number)
            if trail and trail.now.state.is_won:
                return _Win(number, trail.moves, nodes)
            spent += max(nodes, _LEAST_NODES_A_DEAL)
        return None

    def _hardness(self, win: _Win) -> tuple[float, int]:
        """A key that sorts deals from easy to hard."""
        if not (trail := self._hinted(win.number)[0]):
            return 0, win.nodes
        return -math.inf if trail.now.state.is_won else -trail.now.state.score(), win.nodes

    def _hinted(self, number: int) -> tuple[Trail | None, int]:
        part = self._part(_FAIR_NODES)
        trail = follow_hints(self.game.deal(number), part)
        self._charge(part)
        return trail, part.nodes

    def _part(self, allowance: float) -> Budget:
        self._running = Budget(nodes=int(allowance), cancel=self)
        return self._running

    def is_set(self) -> bool:
        """Whether the running search has used up the caller's budget."""
        spent = self.budget.nodes + self._running.nodes
        return spent > self.budget.most or self.budget.is_over()

    def _charge(self, part: Budget) -> None:
        if self.budget.spend(max(part.nodes, 1)):
            return
        raise PatienceError(
            f"{self._won or 'none'} of {self._tried} deals of {self.game.title} "
            f"{'were' if self._won > 1 else 'was'} won before the search had to stop; allow more "
            f"{'seconds' if self.budget.is_over() else 'nodes'}, or check with win_rate() that "
            "the game can be won"
        )
