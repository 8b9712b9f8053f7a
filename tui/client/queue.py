"""The updates that a client has been sent, and has not shown yet."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from engine.hosting.updates import Update


class UpdateQueue:
    """Listens to a connection, so that the table never waits for a screen."""

    def __init__(self) -> None:
        self.watchers: list[Callable[[Update], object]] = []
        """Each is given every update as it arrives, shown or not, and must only take note."""
        self._waiting: deque[tuple[Update, float]] = deque()
        self._stirred = asyncio.Event()
        self._lost: Exception | None = None

    def __len__(self) -> int:
        return len(self._waiting)

    def __getitem__(self, at: int) -> Update:
        return self._waiting[at][0]

    def receive(self, update: Update) -> None:
        self._waiting.append((update, asyncio.get_running_loop().time()))
        self.wake()
        for watcher in self.watchers:
            watcher(update)

    def lose(self, reason: Exception) -> None:
        self._lost = reason
        self.wake()

    def pop(self) -> tuple[Update, float]:
        """Take the oldest update, with the time at which it came."""
        return self._waiting.popleft()

    def wake(self) -> None:
        self._stirred.set()

    async def sleep(self, until: float | None = None) -> None:
        """Return at that time, or once woken. Raises whatever ended the connection."""
        if self._lost:
            raise self._lost
        self._stirred.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout_at(until):
                await self._stirred.wait()
