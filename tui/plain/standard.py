"""Plain mode on this process's own input and output."""

import asyncio
import io
import os
import shutil
import signal
import sys
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Self, cast

from tui.plain.lines import CLOSE_PRIVATE_SCREEN, OPEN_PRIVATE_SCREEN, LineIO
from tui.plain.reader import LineReader

_CHUNK = 4096


class StandardLines(LineReader):
    """Standard input and output, for use in a `with`, which restores the terminal after."""

    how_to_cancel = " Press ctrl+c to cancel."

    def __init__(self) -> None:
        self.is_terminal = both = sys.stdin.isatty() and sys.stdout.isatty()
        self.is_dumb = os.environ.get("TERM", "dumb") == "dumb"
        # Windows's console edits lines itself.
        super().__init__(sys.stdin.encoding, edits=both and sys.platform != "win32")
        self._is_reading = self._has_keys = False
        self._on_leaving = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *fault: object) -> None:
        self._give_terminal_back()

    @property
    def size(self) -> tuple[int, int]:
        width, height = shutil.get_terminal_size()
        return width, height

    def send(self, text: str) -> None:
        sys.stdout.write(text)
        sys.stdout.flush()

    def complain(self, reason: object) -> None:
        print(reason, file=sys.stderr, flush=True)

    @contextmanager
    def interrupts(self, cancel: Callable[[], object]) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        before = signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(cancel))
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, before)

    def prompt(self, *, marked: bool = True) -> None:
        # Not sooner: a table of bots asks nothing, and may run in the background.
        if self._edits and not self._has_keys:
            self._take_keys()
        super().prompt(marked=marked)

    def want_more(self) -> None:
        if not self._is_reading:
            self._is_reading = True
            loop = asyncio.get_running_loop()
            # The raw stream has no lock, so the thread may be left waiting at exit.
            source = cast(io.BufferedReader, sys.stdin.buffer).raw
            threading.Thread(target=self._read, args=(source, loop), daemon=True).start()

    def _read(self, source: io.RawIOBase, loop: asyncio.AbstractEventLoop) -> None:
        data = b""
        with suppress(OSError):
            data = source.read(_CHUNK) or b""
        with suppress(RuntimeError):  # The loop has closed meanwhile.
            loop.call_soon_threadsafe(self._take, data)

    def _take(self, data: bytes) -> None:
        self._is_reading = False
        self.feed(data)

    def _take_keys(self) -> None:
        """Have the terminal pass on each key, and echo none, until it is given back."""
        import termios
        import tty

        def set_modes_back() -> None:
            with suppress(termios.error):
                termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)

        loop, modes = asyncio.get_running_loop(), termios.tcgetattr(sys.stdin)
        self._on_leaving.callback(set_modes_back)
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        before = signal.signal(signal.SIGTSTP, lambda *_: loop.call_soon_threadsafe(self._suspend))
        self._on_leaving.callback(signal.signal, signal.SIGTSTP, before)
        self._has_keys = True

    def _give_terminal_back(self) -> None:
        if self.is_private and not self.is_dumb:
            with suppress(OSError):  # The terminal may have gone.
                os.write(sys.stdout.fileno(), CLOSE_PRIVATE_SCREEN.encode())
        self._on_leaving.close()

    def _suspend(self) -> None:
        """Stop for ctrl+z, and go on after `fg`."""
        was_asking = self._is_at_prompt
        self._give_terminal_back()
        signal.raise_signal(signal.SIGTSTP)
        self._take_keys()
        if self.is_private and not self.is_dumb:
            self.send(OPEN_PRIVATE_SCREEN)
        self.write("\n")
        if was_asking:
            self.prompt()


def run_plainly(work: Callable[[LineIO], Awaitable[None]]) -> None:
    """Run on the standard streams. `asyncio.run` would put off ctrl+c until a bot had thought."""
    with asyncio.Runner() as runner, StandardLines() as lines:
        runner.get_loop().run_until_complete(work(lines))
