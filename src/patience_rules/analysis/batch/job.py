"""The work to do on each deal, and its outcome in a form that any process can send back."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Final, NamedTuple, TypeAlias

from patience_rules.analysis.budget import Budget, Cancel
from patience_rules.analysis.general.best_first import Verdict
from patience_rules.analysis.hints.adviser import play_out
from patience_rules.analysis.shuffles import find_win_unforeseen
from patience_rules.game import Game

POLL_SECONDS: Final = 0.05
_LIBRARY: Final = Path(__file__).parents[2]
_LONGEST_REASON: Final = 300


class Failure(NamedTuple):
    """Why a deal has no verdict. It is text, since not every exception survives a pickle."""

    reason: str
    trace: str = ""
    classes: tuple[tuple[str, str], ...] = ()  # The exception's, and its bases, by module and name.

    @classmethod
    def of(cls, error: BaseException, prefix: str = "", suffix: str = "") -> Failure:
        """An exception in one line, and its traceback."""
        report = traceback.TracebackException.from_exception(error)
        message = " ".join(str(report).split())[:_LONGEST_REASON]
        reason = f"{type(error).__name__}: {message}".removesuffix(": ")
        classes = tuple((kind.__module__, kind.__name__) for kind in type(error).__mro__)
        return cls(prefix + reason + suffix, "".join(report.format()), classes)

    def known_classes(self) -> Iterator[type[Exception]]:
        """Those of the classes that this process has loaded, the most exact first."""
        for module, name in self.classes:
            kind = getattr(sys.modules.get(module), name, None)
            if isinstance(kind, type) and issubclass(kind, Exception):
                yield kind


Reply: TypeAlias = Verdict | Failure


class Job(NamedTuple):
    """A game, how to play it, and the limits for each deal."""

    game: Game
    fair: bool
    seconds: float | None
    nodes: int | None

    def run(self, number: int | str, cancel: Cancel | None = None) -> Reply:
        """Try one deal."""
        try:
            state, budget = self.game.deal(number), Budget(self.seconds, self.nodes, cancel)
            if not self.fair:
                return find_win_unforeseen(state, budget)[0]
            if (end := play_out(state, budget)) is None:
                return "unknown"
            return "winnable" if end.is_won else "unwinnable"
        except (Exception, SystemExit) as error:  # noqa: BLE001 - a user's rule may raise anything
            return Failure.of(error, _users_line(error), f" (deal {number})")


def in_this_process(job: Job, numbers: Iterator[int | str], stop: Budget) -> Iterator[Reply]:
    """Try the deals one after another."""
    while not stop.is_over() and (number := next(numbers, None)):
        outcome = job.run(number, stop.cancel)
        if stop.is_over():  # The deal was cut short, so it does not count.
            return
        yield outcome


def _users_line(error: BaseException) -> str:
    """Where it went wrong in the file of the rule that the library called, if it was in one."""
    frames = traceback.extract_tb(error.__traceback__)
    outside = [frame for frame in frames if _LIBRARY not in Path(frame.filename).parents]
    if not outside:
        return ""
    last = [frame for frame in outside if frame.filename == outside[0].filename][-1]
    return f"{Path(last.filename).name}, line {last.lineno}: "
