"""Making sure of a terminal, before the full screen is loaded."""

import os
import sys
from contextlib import suppress

from engine.errors import Refused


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
