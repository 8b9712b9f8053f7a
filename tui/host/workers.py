"""Thinking in other processes, since one busy thread would slow every guest's screen."""

import asyncio
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stderr
from multiprocessing import get_context, parent_process
from typing import TypeVar

T = TypeVar("T")

_NICENESS = 5
# At Python's usual 700, a sixth of a review goes on sweeping the coach's tables.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Workers:
    """A `Think`. Its processes start when they are first needed."""

    def __init__(self, most: int = 1) -> None:
        self._most = most
        self._pool: ProcessPoolExecutor | None = None

    async def __call__(self, thought: Callable[[], T], /) -> T:
        try:
            return await self._submit(thought)
        except BrokenProcessPool:
            # Somebody killed a worker. A thought changes nothing, so it can be had again.
            self.close()
            return await self._submit(thought)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _submit(self, thought: Callable[[], T]) -> "asyncio.Future[T]":
        # Spawning hands on standard error's descriptor, which Textual's stand-in for it lacks.
        with redirect_stderr(sys.__stderr__):
            if self._pool is None:
                self._pool = ProcessPoolExecutor(self._most, get_context("spawn"), _settle_in)
            return asyncio.wrap_future(self._pool.submit(thought))


def serve_parent() -> None:
    """For a worker: leave ctrl+c to the parent, and end when it does, however that comes about."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _settle_in() -> None:
    serve_parent()
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if sys.platform != "win32":
        # The guests' screens come first.
        os.nice(_NICENESS)
