"""What goes on by itself in a replay: playing it through, and working out its review."""

import asyncio
import threading
from collections.abc import Callable
from functools import partial

from textual.timer import Timer
from textual.widget import Widget

from engine.replay import Reviewing
from engine.review import Review
from tui.app.widgets.jobs import start_job

_SPEEDS = (0.5, 1, 2, 4, 10)
"""Steps a second."""


class Autoplay:
    def __init__(self, owner: Widget, tick: Callable[[], None]) -> None:
        self._owner, self._tick = owner, tick
        self._speed = 1
        self._timer: Timer | None = None

    @property
    def is_playing(self) -> bool:
        return self._timer is not None

    @property
    def steps_a_second(self) -> float:
        return _SPEEDS[self._speed]

    def play(self, faster_by: int = 0) -> None:
        self.pause()
        self._speed = max(0, min(len(_SPEEDS) - 1, self._speed + faster_by))
        self._timer = self._owner.set_interval(1 / self.steps_a_second, self._tick)

    def pause(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None


class _Cancelled(Exception):
    pass


class Reviewer:
    """Works out one review at a time, in a thread."""

    def __init__(self, owner: Widget, show_progress: Callable[[], None]) -> None:
        self._owner, self._show_progress = owner, show_progress
        self._cancel: threading.Event | None = None
        self.done = 0.0
        """From 0 to 1."""

    @property
    def is_busy(self) -> bool:
        return self._cancel is not None

    def start(self, work: Reviewing, then: Callable[[Review], None]) -> None:
        if not self._cancel:
            self._cancel, self.done = threading.Event(), 0
            start_job(self._owner, "review", partial(self._run, work, self._cancel, then))

    def cancel(self) -> None:
        if self._cancel:
            self._cancel.set()
            self._cancel = None

    async def _run(
        self, work: Reviewing, cancel: threading.Event, then: Callable[[Review], None]
    ) -> None:
        def progress(done: float) -> None:
            if cancel.is_set():
                raise _Cancelled
            self.done = done

        ticker = self._owner.set_interval(0.1, self._show_progress)
        try:
            review = await asyncio.to_thread(work, progress)
        except _Cancelled:
            return
        finally:
            ticker.stop()
        if not cancel.is_set():
            self._cancel = None
            then(review)
