"""Going through every save while the screen stays alive."""

import asyncio
import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from textual.widget import Widget

from saves.cache import Progress
from tui.drawing.layout import Size, bar, centred
from tui.drawing.lines import BLANK, Line, line, wrapped
from tui.widgets.jobs import start_job

T = TypeVar("T")

_WIDEST_BAR = 50


class _Left(Exception):
    pass


class SavesReader:
    """Reads every save in a thread, until its screen is left or another reading starts."""

    def __init__(self, owner: Widget, show_progress: Callable[[], None]) -> None:
        self._owner, self._show_progress = owner, show_progress
        self._done = self._total = 0

    def start(self, work: Callable[[Progress], T], then: Callable[[T], None]) -> None:
        self._done = self._total = 0
        start_job(self._owner, "reading", partial(self._run, work, then))

    def draw(self, size: Size) -> list[Line]:
        """Draw the progress bar; nothing if every save has been read before."""
        if not self._total:
            return []
        note = "This is done once. You can leave, and it will go on from here next time."
        lines = [
            line(f"Reading the saves: {self._done:,} of {self._total:,}"),
            bar(self._done / self._total, min(size.width, _WIDEST_BAR)),
            BLANK,
            *wrapped((note, "soft"), size.width),
        ]
        return centred(lines, size)

    async def _run(self, work: Callable[[Progress], T], then: Callable[[T], None]) -> None:
        left = threading.Event()

        def progress(done: int, total: int) -> None:
            if left.is_set():
                raise _Left
            self._done, self._total = done, total

        ticker = self._owner.set_interval(0.2, self._show_progress)
        try:
            result = await asyncio.to_thread(work, progress)
        finally:
            left.set()
            ticker.stop()
        then(result)
