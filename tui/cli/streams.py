"""The standard streams, which may be closed, full, or a pipe that nobody reads."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast

from tui.cli.errors import OutputLost


class _Watched:
    """A stream that raises `OutputLost` if it fails, or says nothing if it is not `essential`."""

    def __init__(self, stream: TextIO, *, essential: bool) -> None:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
        self._stream, self._essential = stream, essential
        self._lost: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._give_up(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)
        if self._lost:
            # Click tries a stream out with an empty write, and swallows whatever that raises.
            raise OutputLost(self._lost)

    def _give_up(self, error: OSError) -> None:
        # Python would complain again as it flushed on the way out.
        with suppress(OSError), _nowhere("w") as nowhere:
            os.dup2(nowhere.fileno(), self._stream.fileno())
        if self._essential:
            self._lost = error
            raise OutputLost(error) from error


@contextmanager
def watched_errors() -> Iterator[None]:
    """Ignore failures of standard error, and reopen closed streams on the null device.

    Otherwise a save could be given a standard stream's descriptor.
    """
    sys.stdin = sys.stdin or _nowhere("r")
    sys.stderr = sys.stderr or _nowhere("w")
    with redirect_stderr(cast(TextIO, _Watched(sys.stderr, essential=False))):
        yield


@contextmanager
def watched_output() -> Iterator[None]:
    if not sys.stdout:
        raise OutputLost(OSError(errno.EBADF, "It is closed"))
    with redirect_stdout(cast(TextIO, _Watched(sys.stdout, essential=True))) as output:
        try:
            yield
        except BaseException:
            # What ended the command matters more.
            with suppress(OutputLost):
                output.flush()
            raise
        output.flush()


def _nowhere(mode: str) -> TextIO:
    return cast(TextIO, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123
