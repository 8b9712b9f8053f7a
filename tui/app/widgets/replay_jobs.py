"""What goes on by itself in a replay: playing it through, and working out its review."""

from collections.abc import Callable
from functools import partial

from textual.timer import Timer
from textual.widget import Widget

from engine.review import Review, ReviewJob
from tui.app.widgets.jobs import start_job
from tui.host.reviews import compute_review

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


class Reviewer:
    """Works out one review at a time."""

    def __init__(self, owner: Widget, show: Callable[[Review], None]) -> None:
        """Set up for a screen. `show` is given the review as it grows, and then whole."""
        self._owner, self._show = owner, show
        self.is_busy = False

    def start(self, work: ReviewJob, then: Callable[[], None]) -> None:
        if not self.is_busy:
            self.is_busy = True
            start_job(self._owner, "review", partial(self._run, work, then))

    def cancel(self) -> None:
        self.is_busy = False
        self._owner.workers.cancel_group(self._owner, "review")

    async def _run(self, work: ReviewJob, then: Callable[[], None]) -> None:
        review = await compute_review(work, self._show)
        self.is_busy = False
        self._show(review)
        then()
