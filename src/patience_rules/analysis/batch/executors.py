"""Trying deals on the caller's executor, which may be a few threads or a distant cluster."""

from __future__ import annotations

import os
import queue
import threading
import time
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from patience_rules.analysis.batch.job import POLL_SECONDS, Failure, Job, Reply
from patience_rules.analysis.budget import Budget
from patience_rules.memo import remember

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_Timed: TypeAlias = tuple[Reply, float]

_FIRST_WINDOW: Final = 32
_WIDEST_WINDOW: Final = 4096

_jobs: dict[bytes, Job] = {}  # In the executor's workers, the jobs of the last few runs.


def on_executor(
    job: Job, numbers: Iterator[int | str], stop: Budget, executor: Executor
) -> Generator[Reply, None, None]:
    """Try the deals. Submitting can be slow, so results and ``stop`` are seen to in between.

    Cancelling can be slow too, and an executor does not say how many workers it has. So only a
    window of deals is out at once, which widens for as long as deals find a worker quickly.
    """
    task, window = _Task(job), _FIRST_WINDOW
    running: dict[Future[_Timed], float] = {}  # With the time at which each was submitted.
    finished: queue.SimpleQueue[Future[_Timed]] = queue.SimpleQueue()
    try:
        while not stop.is_over():
            if finished.empty() and len(running) < window and (number := next(numbers, None)):
                submitted = time.monotonic()
                future = executor.submit(_run, task, number)
                running[future] = submitted
                future.add_done_callback(finished.put)
                continue
            if not running:
                return
            try:
                future = finished.get(timeout=POLL_SECONDS)
            except queue.Empty:
                continue
            outcome, worked = future.result()
            waited = time.monotonic() - running.pop(future) - worked
            if waited < worked:
                window = min(window + 1, _WIDEST_WINDOW)
            yield outcome
    except Exception as error:  # noqa: BLE001 - each executor has errors of its own
        yield Failure.of(error, "the executor failed: ")
    finally:
        task.abandoned.set()
        for future in reversed(running):  # The last first, before a worker can take them up.
            future.cancel()


class _Task:
    """A job as it is submitted. Threads share it, and can be told to stop."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.key = os.urandom(16)
        self.abandoned = threading.Event()

    def __reduce__(self) -> tuple[object, ...]:
        return _SentTask, (self.key, self.job.game.__reduce__(), self.job[1:])


class _SentTask:
    """A job in another process, which builds the game once, and only if it has to play it.

    Dask unpickles each task several times on its way. The game's parts are left to the executor's
    own pickler, which may know how to send a class from a notebook.
    """

    def __init__(self, key: bytes, recipe: tuple[Any, ...], settings: tuple[Any, ...]) -> None:
        self.key = key
        self.recipe = recipe
        self.settings = settings

    def job(self) -> Job:
        build, parts = self.recipe
        known = _jobs.get(self.key)
        return known or remember(_jobs, self.key, Job(build(*parts), *self.settings), 4)


def _run(task: _Task | _SentTask, number: int | str) -> _Timed:
    began = time.monotonic()
    job, cancel = (task.job, task.abandoned) if isinstance(task, _Task) else (task.job(), None)
    return job.run(number, cancel), time.monotonic() - began
