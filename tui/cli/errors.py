"""What can stop a command through no fault of Bones, its user or a save."""

import errno
import sys

from saves.errors import reason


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
