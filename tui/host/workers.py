"""Worker processes, which neither hang nor outlive their parent."""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import (
    BrokenExecutor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    as_completed,
)
from contextlib import contextmanager, redirect_stderr
from typing import TypeVar

from tui.host.thinking import in_a_thread

T = TypeVar("T")

_NICENESS = 5
_MOST_ON_WINDOWS = 61


class Workers:
    """A `Think` in other processes, since one busy thread would slow every guest's screen.

    They start when they are first needed. If they cannot, it thinks in a thread after all.
    """

    def __init__(self, most: int = 1) -> None:
        self._most = most
        self._pool: _Pool | None = _Pool(most)

    async def __call__(self, thought: Callable[[], T], /) -> T:
        # A thought changes nothing, so one that is lost with its worker can be had again.
        for is_second_try in (False, True):
            if (pool := self._pool) is None:
                break
            try:
                return await asyncio.wrap_future(pool.submit(thought))
            except (CannotStart, BrokenExecutor) as error:
                # Every thought that was waiting comes here, and only the first replaces the pool.
                if pool is self._pool:
                    pool.close(cancel=False)
                    is_hopeless = is_second_try or isinstance(error, CannotStart)
                    self._pool = None if is_hopeless else _Pool(self._most)
        return await in_a_thread(thought)

    def close(self) -> None:
        if self._pool:
            self._pool.close(cancel=True)
            self._pool = None


class CannotStart(OSError):
    """The system would not make a worker."""


@contextmanager
def spread(jobs: Sequence[Callable[[], T]], cores: int) -> Iterator[Iterator[T]]:
    """Give the jobs' results, in the order that they are ready. Leaving stops the workers at once.

    Raises CannotStart, or BrokenExecutor if a worker is killed.
    """
    if min(cores, len(jobs)) == 1:
        yield (job() for job in jobs)
        return
    others = set(multiprocessing.active_children())
    pool = _Pool(min(cores, len(jobs)))
    try:
        futures = [pool.submit(job) for job in jobs]
        yield (future.result() for future in as_completed(futures))
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        raise
    finally:
        pool.close(cancel=False, wait=True)


class _Pool:
    """A process pool whose workers leave signals to their parent from their first instant."""

    def __init__(self, most: int) -> None:
        self._most = min(most, _MOST_ON_WINDOWS) if sys.platform == "win32" else most
        self._executor: ProcessPoolExecutor | None = None

    def submit(self, job: Callable[[], T]) -> "Future[T]":
        try:
            # A signal interrupts only the main thread, so it never leaves a worker half made.
            with _spawning(), ThreadPoolExecutor(1) as thread:
                return thread.submit(self._submit, job).result()
        except OSError as error:
            raise CannotStart(error.errno, error.strerror) from error

    def close(self, *, cancel: bool, wait: bool = False) -> None:
        if self._executor:
            self._executor.shutdown(wait, cancel_futures=cancel)

    def _submit(self, job: Callable[[], T]) -> "Future[T]":
        if self._executor is None:
            # This starts the tracker of semaphores, which a hang-up would end before its time.
            _block_signals()
            # Spawned, since a process that has threads cannot safely fork.
            context = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(
                self._most, context, _prepare_worker, gc.get_threshold()
            )
        _block_signals()  # Again, since starting the tracker unblocks some.
        return self._executor.submit(job)


@contextmanager
def _spawning() -> Iterator[None]:
    """Set up what a new process inherits."""
    before = os.environ.get("PYTHONSAFEPATH")
    # It runs `python -c`, which would otherwise import from the current folder.
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        # It is handed standard error's descriptor, which Textual's stand-in for it lacks.
        with redirect_stderr(sys.__stderr__):
            yield
    finally:
        if before is None:
            del os.environ["PYTHONSAFEPATH"]
        else:
            os.environ["PYTHONSAFEPATH"] = before


def _block_signals() -> None:
    """Block the terminal's signals in this thread, and so in the processes that it starts."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])


def _prepare_worker(*collector_thresholds: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*collector_thresholds)
    if sys.platform != "win32":
        os.nice(_NICENESS)  # Screens come first.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
