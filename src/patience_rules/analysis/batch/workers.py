"""Worker processes that can be stopped at once, and that never outlive their parent.

``ProcessPoolExecutor`` offers neither, and its shared queues can deadlock if it is interrupted.
Here each worker has a pipe of its own and holds one deal at a time, so it is safe to kill.
"""

from __future__ import annotations

import contextlib
import os
import pickle
import signal
import sys
import threading
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from patience_rules.analysis.batch.job import POLL_SECONDS, Failure, Job, Reply
from patience_rules.analysis.budget import Budget

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

_NAME: Final = "patience-rules worker"
_MOST_ON_WINDOWS: Final = 61  # It cannot wait on more pipes at once.


def core_count() -> int:
    """The cores that this process may use, or ``PYTHON_CPU_COUNT`` in any version of Python."""
    with contextlib.suppress(ValueError):
        if (chosen := int(os.environ.get("PYTHON_CPU_COUNT", ""))) > 0:
            return chosen
    if sys.version_info >= (3, 13):
        return os.process_cpu_count() or 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_workers(
    job: Job, numbers: Iterator[int | str], stop: Budget, most: int
) -> Generator[Reply, None, None]:
    """Try the deals in up to ``most`` processes. If none can take the job, take no deal."""
    workers: dict[Connection, BaseProcess] = {}
    count = min(core_count(), most, _MOST_ON_WINDOWS if os.name == "nt" else most)
    try:
        # Pyodide, for one, has no processes. Elsewhere, make do with those that do start.
        with contextlib.suppress(ImportError, NotImplementedError, OSError):
            _start(job, count, workers)
        if workers:
            yield from _share_out(numbers, stop, workers)
    finally:
        for process in workers.values():
            process.kill()
        for pipe, process in workers.items():
            process.join()
            pipe.close()


def _start(job: Job, count: int, workers: dict[Connection, BaseProcess]) -> None:
    import multiprocessing

    this = multiprocessing.current_process()
    if this.daemon:  # It may have no children.
        return
    if this.name == _NAME:
        os._exit(0)  # A new worker is importing a script that has no __main__ guard.
    method = multiprocessing.get_start_method(True) or multiprocessing.get_all_start_methods()[0]
    forks = method == "fork"
    pickled = b"" if forks else _for_spawning(job)
    if not (forks or pickled):
        return
    # A fork server would stay behind, so spawn instead.
    context: Any = multiprocessing.get_context("fork" if forks else "spawn")
    if not forks and os.name == "posix":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # Starting it later would release the held signals.
    for _ in range(count):
        ours, theirs = context.Pipe()
        arguments = theirs, job if forks else None
        process = context.Process(target=_serve, args=arguments, name=_NAME, daemon=True)
        with theirs, _signals_held():
            process.start()
            workers[ours] = process
    if pickled:
        for pipe in workers:
            with contextlib.suppress(OSError):  # Its death shows when the pipe is read.
                pipe.send_bytes(pickled)


def _for_spawning(job: Job) -> bytes:
    """The job as a pickle, or nothing if a new Python could not be given it."""
    main = sys.modules.get("__main__")
    script = None if getattr(main, "__spec__", None) else getattr(main, "__file__", None)
    if script and not Path(script).is_file():  # A worker would try to import "<stdin>".
        return b""
    try:
        return pickle.dumps(job)
    except Exception:  # noqa: BLE001 - a rule may refuse to be pickled in any way
        return b""


@contextlib.contextmanager
def _signals_held() -> Iterator[None]:
    """Put off Ctrl-C. A worker inherits this, and so prints no traceback while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _share_out(
    numbers: Iterator[int | str], stop: Budget, workers: dict[Connection, BaseProcess]
) -> Iterator[Reply]:
    """Give each worker a deal whenever it asks for one."""
    from multiprocessing.connection import wait

    busy: dict[Connection, int | str | None] = dict.fromkeys(workers)  # None while it starts.
    while busy and not stop.is_over():
        ready = wait(list(busy), POLL_SECONDS)
        for pipe in [pipe for pipe in busy if pipe in ready]:
            had = busy.pop(pipe)
            try:
                outcome = pipe.recv()
            except (EOFError, OSError):
                if had is not None:
                    yield Failure(f"a worker process {_fate(workers[pipe])} (deal {had})")
                continue
            if had is not None:
                yield outcome
            if (number := next(numbers, None)) is not None:
                busy[pipe] = number
                with contextlib.suppress(OSError):
                    pipe.send(number)


def _fate(process: BaseProcess) -> str:
    process.join(1)
    if (status := process.exitcode) is None:
        return "stopped answering"
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"


def _serve(pipe: Connection, job: Job | None) -> None:
    """A worker's life. It leaves quietly if it cannot load the job, as with a notebook's rule."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with contextlib.suppress(Exception):
        work: Job = job or pipe.recv()
        pipe.send(None)
        while True:
            outcome = work.run(pipe.recv())
            if sys.stdout:
                sys.stdout.flush()  # What a rule printed would be lost when this is killed.
            pipe.send(outcome)


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
