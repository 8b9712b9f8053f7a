"""What stops a command through no fault of its user or a save, and what is said of a crash."""

import errno
import sys
from pathlib import Path
from traceback import extract_tb

from saves.errors import reason

_PLACES = 3


class WorkerLost(Exception):
    """The system has killed a worker process, or will not start one."""


class OutputLost(Exception):
    """The output cannot be written.

    It is not an OSError, so that nothing takes it for trouble with a save or a socket.
    """

    def __init__(self, error: OSError) -> None:
        super().__init__(f"The output cannot be written: {reason(error)}.")
        closed_pipe = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
        self.unwanted = error.errno in closed_pipe
        """Whether its reader has had enough, as `head` does. That is no failure."""


def crash_report(error: BaseException) -> str:
    """The kind of error and where it arose. Its message and its locals could hold hidden dice."""
    frames = extract_tb(error.__traceback__)[-_PLACES:]
    places = " < ".join(
        f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in reversed(frames)
    )
    return (
        f"Bones stopped on a fault ({type(error).__name__} at {places}).\n"
        "Every step shown is saved: `bones saves` lists the sessions, to verify or resume."
    )
