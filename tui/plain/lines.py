"""Lines in and lines out."""

import codecs
import io
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import BinaryIO, TextIO

from engine.errors import Refused

LONGEST_LINE = 500


class Quit(Exception):
    """The player has said `quit`, or the input has ended."""


class Lines:
    def __init__(self) -> None:
        self._input: TextIO | None = None
        self.is_terminal = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())

    def say(self, *lines: str) -> None:
        self.say_all(lines)

    def say_all(self, lines: Iterable[str]) -> None:
        sys.stdout.write("".join(f"{line}\n" for line in lines if line))
        sys.stdout.flush()

    def complain(self, reason: object) -> None:
        print(reason, file=sys.stderr, flush=True)

    def read(self) -> str:
        """The next line, trimmed. It may be blank, or a comment."""
        if self.is_terminal:
            print("> ", end="", flush=True)
        while len(line := self._line()) > LONGEST_LINE and not line.endswith("\n"):
            self.complain(f"A line has at most {LONGEST_LINE} characters; that one is skipped.")
            while not self._line().endswith("\n"):
                pass
        # A byte-order mark starts every file that went into the input, and DOS ends one with ^Z.
        return " ".join(line.replace("\ufeff", "").replace("\x1a", "").split())

    def ask(self, question: str, answer: Callable[[str], None], names: Sequence[str] = ()) -> None:
        """Ask until `answer` accepts a line; it raises Refused to say why it does not."""
        self.say(question)
        while True:
            if not (line := _uncommented(self.read(), names)):
                continue
            try:
                answer(line)
                return
            except Refused as reason:
                self.complain(reason)
                self.say(question)

    def _line(self) -> str:
        try:
            if self._input is None and sys.stdin:
                self._input = _decoded(sys.stdin.buffer)
            line = self._input.readline(LONGEST_LINE + 1) if self._input else ""
        except OSError:
            line = ""
        if not line:
            raise Quit
        return line


def _uncommented(line: str, names: Iterable[str]) -> str:
    """A `#` starts a comment, unless it is part of a name, as in `switch Bo #2`."""
    whole = "".join(f"{re.escape(' '.join(name.split()))}|" for name in names if "#" in name)
    found = re.match(f"(?:{whole}[^#])*", line, re.IGNORECASE)
    return found[0].strip() if found else ""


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
