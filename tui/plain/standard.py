"""Plain mode on this process's own input and output."""

import asyncio
import codecs
import io
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property

from tui.plain.lines import LONGEST_LINE, PROMPT, Lines

_MARKS = {
    codecs.BOM_UTF8[:2]: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class StandardLines(Lines):
    """Standard input and output. Reading blocks, which suits a table that is not shared."""

    def __init__(self) -> None:
        self.is_terminal = sys.stdin.isatty() and sys.stdout.isatty()

    how_to_cancel = " Press ctrl+c to cancel."

    @property
    def height(self) -> int:
        return shutil.get_terminal_size().lines

    def write(self, text: str) -> None:
        sys.stdout.write(text)
        sys.stdout.flush()

    @contextmanager
    def interrupts(self, cancel: Callable[[], object]) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        before = signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(cancel))
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, before)

    def complain(self, reason: object) -> None:
        print(reason, file=sys.stderr, flush=True)

    async def raw_line(self) -> str:
        try:
            return self._input.readline(LONGEST_LINE + 1)
        except OSError:
            return ""

    @cached_property
    def _input(self) -> io.TextIOWrapper:
        """Standard input, decoded by its byte-order mark or else the locale (ASCII as UTF-8)."""
        source = sys.stdin
        assert isinstance(source, io.TextIOWrapper)
        assert isinstance(source.buffer, io.BufferedReader)
        encoding = _MARKS.get(source.buffer.peek()[:2], source.encoding)
        is_ascii = codecs.lookup(encoding).name == "ascii"
        source.reconfigure(
            encoding="utf-8" if is_ascii else encoding, errors="replace", newline=None
        )
        return source


class EditedLines(StandardLines):
    """Terminal input with line editing: readline's, or on Windows the console's own."""

    def __init__(self) -> None:
        super().__init__()
        assert isinstance(sys.stdin, io.TextIOWrapper)
        sys.stdin.reconfigure(errors="replace")
        self._forget()

    def prompt(self) -> None:
        """Write nothing: `input` writes the prompt, so readline knows where the line starts."""

    async def raw_line(self) -> str:
        try:
            return input(PROMPT) + "\n"
        except (EOFError, OSError):
            self.write("\n")
            return ""

    def scroll_away(self, remark: str = "") -> None:
        """Also clear the history, lest the up arrow show one person's secrets to the next."""
        self._forget()
        super().scroll_away(remark)

    def _forget(self) -> None:
        """Clear readline's history. Importing readline is also what gives `input` its editing."""
        with suppress(ImportError):
            import readline

            readline.clear_history()


def own_lines() -> StandardLines:
    lines = StandardLines()
    return EditedLines() if lines.is_terminal else lines
