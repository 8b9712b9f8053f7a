"""Work that goes on while the screen stays alive."""

from collections.abc import Awaitable, Callable
from typing import cast

from textual.widget import Widget
from textual.worker import WorkType


def start_job(host: Widget, name: str, job: Callable[[], Awaitable[None]]) -> None:
    """Run a job in place of any other of that name.

    It is given as a function: a coroutine that is cancelled before it starts prints a warning.
    """
    host.run_worker(cast("WorkType[None]", job), group=name, exclusive=True)
