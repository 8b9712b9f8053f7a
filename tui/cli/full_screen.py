"""Making sure of a terminal, and starting the full-screen app on it."""

import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from engine.errors import Refused

if TYPE_CHECKING:
    from tui.app.app import Opening
    from tui.host.opener import TableOpener


def ready_terminal(instead: str) -> None:
    """Refuse unless the terminal suits the full screen. `instead` is the plain command."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refused(f"The full screen needs a terminal. For lines of text, use {instead}.")
    if os.environ.get("TERM") == "dumb":
        raise Refused(f"TERM=dumb has no full screen. For lines of text, use {instead}.")
    if _in_background():
        print(
            "bones: Waiting in the background. Type `fg`; or give `timeout` its --foreground.",
            file=sys.stderr,
        )


def _in_background() -> bool:
    if sys.platform != "win32":
        with suppress(OSError):
            return os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp()
    return False


def launch(opening: "Opening") -> None:
    from tui.app import launch

    launch.launch(opening, opener=_opener)


def _opener() -> "TableOpener":
    from tui.ssh.access import SshTableOpener

    return SshTableOpener()


def lobby() -> None:
    ready_terminal("bones play farked --plain")
    launch(None)
