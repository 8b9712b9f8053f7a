"""Plain mode on this process's own input and output."""

import codecs
import io
import shutil
import sys
from typing import BinaryIO, TextIO

from tui.plain.lines import LONGEST_LINE, Lines


class StandardLines(Lines):
    """Reading blocks: while a question is open at a table that is not shared, nothing happens."""

    def __init__(self) -> None:
        self._input: TextIO | None = None
        self.is_terminal = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())

    @property
    def height(self) -> int:
        return shutil.get_terminal_size().lines

    def write(self, text: str) -> None:
        sys.stdout.write(text)
        sys.stdout.flush()

    def complain(self, reason: object) -> None:
        print(reason, file=sys.stderr, flush=True)

    async def raw_line(self) -> str:
        try:
            if self._input is None and sys.stdin:
                self._input = _decoded(sys.stdin.buffer)
            return self._input.readline(LONGEST_LINE + 1) if self._input else ""
        except OSError:
            return ""


class _Borrowed(io.RawIOBase):
    """Standard input, for a reader that must not close it."""

    def __init__(self, source: BinaryIO) -> None:
        self._read = getattr(source, "read1", source.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "memoryview") -> int:  # type: ignore[override]
        data = self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def _decoded(source: BinaryIO) -> TextIO:
    """Windows tools save text as UTF-16 or marked UTF-8, whatever the locale says."""
    buffered = io.BufferedReader(_Borrowed(source))
    start = buffered.peek(3)
    encoding = codecs.lookup(sys.stdin.encoding or "utf-8").name
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif start.startswith(codecs.BOM_UTF8) or encoding == "ascii":
        encoding = "utf-8"
    return io.TextIOWrapper(buffered, encoding, errors="replace")
