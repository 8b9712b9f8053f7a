"""Spreading work over processes that neither hang nor outlive their parent."""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from typing import TypeVar

from saves.errors import reason
from tui.cli.errors import WorkerLost
from tui.host.workers import serve_parent

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_ON_WINDOWS = 61


@contextmanager
def spread(
    work: Callable[[Job], Result], jobs: Sequence[Job], cores: int
) -> Iterator[Iterator[Result]]:
    """The results, in the order that they are ready. Leaving stops the workers at once."""
    workers = min(cores, len(jobs), _MOST_ON_WINDOWS if sys.platform == "win32" else cores)
    if workers == 1:
        yield map(work, jobs)
        return
    others = set(multiprocessing.active_children())
    # Spawned, since a progress bar has a thread.
    context = multiprocessing.get_context("spawn")
    try:
        with ProcessPoolExecutor(workers, context, serve_parent) as pool:
            try:
                with _interrupts_held():
                    futures = [pool.submit(work, job) for job in jobs]
                yield (future.result() for future in as_completed(futures))
            except BaseException:
                for worker in set(multiprocessing.active_children()) - others:
                    worker.kill()
                raise
    except BrokenExecutor as error:
        raise WorkerLost("A worker process was killed, perhaps for want of memory.") from error
    except OSError as error:
        raise WorkerLost(f"A worker process cannot be started: {reason(error)}.") from error


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit this, so that ctrl+c cannot reach one that is still starting. Nor can a
    signal end the parent with a worker half made, which it would not know to stop.
    """
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
