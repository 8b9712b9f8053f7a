"""Signal handling and shell job control. Windows has few signals, and no job control."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress

Handler = Callable[[int, object], None] | signal.Handlers

ENDINGS = ("SIGTERM", "SIGHUP", "SIGINT", "SIGBREAK")


@contextmanager
def handling(handlers: Mapping[str, Handler]) -> Iterator[None]:
    """Handle signals, by name, for a while. Those that the system lacks are passed over."""
    known = {getattr(signal, name): to for name, to in handlers.items() if hasattr(signal, name)}
    before = {number: signal.signal(number, handler) for number, handler in known.items()}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def default_signals() -> AbstractContextManager[None]:
    """Restore the default signal handlers while the shell has the terminal.

    Every step is saved, so there is nothing to tidy.
    """
    return handling(dict.fromkeys((*ENDINGS, "SIGTSTP", "SIGCONT"), signal.SIG_DFL))


def wait_for_foreground() -> None:
    if sys.platform != "win32":
        import termios

        # The system stops a background process that sets the terminal's modes, until `fg`.
        with default_signals(), suppress(termios.error):
            termios.tcsetattr(0, termios.TCSANOW, termios.tcgetattr(0))


def stop_until_foreground(*, whole_job: bool) -> None:
    """Suspend, and return once the shell has brought Bones to the foreground again.

    `whole_job` also stops the workers and whatever ran Bones. Without a shell, nothing stops.
    """
    if sys.platform != "win32":
        with default_signals():
            os.kill(0 if whole_job else os.getpid(), signal.SIGTSTP)
            wait_for_foreground()
