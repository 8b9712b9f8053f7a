"""Running the full-screen app, and leaving the terminal as it was found."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import TYPE_CHECKING

from tui.app import job_control

if TYPE_CHECKING:
    from tui.app.app import BonesApp, Opening
    from tui.host.opener import TableOpener

_GRACE_SECONDS = 2.0


def launch(
    opening: "Opening",
    around: AbstractAsyncContextManager[object] | None = None,
    *,
    opener: "Callable[[], TableOpener] | None" = None,
) -> None:
    """Run the full-screen app, and then print how to resume.

    `around` serves guests: it is entered before the first frame, and left after the last.
    """
    with job_control.default_signals():
        from tui.app.app import BonesApp

        app = BonesApp(opening, opener)
    _run(app, around or nullcontext())
    if app.host:
        print(app.host.farewell)


def _run(app: "BonesApp", around: AbstractAsyncContextManager[object]) -> None:
    """Run an app on this process's terminal. A fault is raised, and a signal ends the process."""

    def stop(number: int, frame: object) -> None:
        # A terminal that has gone can block the goodbye for ever. Every step is saved already.
        watchdog = threading.Timer(_GRACE_SECONDS, os._exit, (128 + number,))
        watchdog.daemon = True
        watchdog.start()
        app.stop_soon(128 + number)

    async def show() -> None:
        async with around:
            await app.run_async()
            await app.see_guests_out()

    job_control.wait_for_foreground()
    handlers: dict[str, job_control.Handler] = dict.fromkeys(job_control.ENDINGS, stop)
    handlers["SIGTSTP"] = lambda *_: app.soon(app.suspend_alone)
    # Whoever stopped the process without warning may have used the terminal meanwhile.
    handlers["SIGCONT"] = lambda *_: app.soon(app.retake_terminal)
    with job_control.handling(handlers):
        asyncio.run(show())
    if app.fault:
        raise app.fault
    if app.return_code:
        sys.exit(app.return_code)
