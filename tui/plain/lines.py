"""Asking and telling in lines of text, wherever they come from and go to."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext

from engine.errors import Refused
from engine.hosting.commands import FREE_TEXT
from engine.text import folded
from tui.client.curtain import QUIET_SECONDS

LONGEST_LINE = 500
PROMPT = "> "
QUITTING = ("quit", "exit", "q")
# The alternate screen has no scrollback. It is cleared too, for a terminal that has no such screen.
OPEN_PRIVATE_SCREEN, CLOSE_PRIVATE_SCREEN = "\x1b[?1049h\x1b[H\x1b[J", "\x1b[H\x1b[J\x1b[?1049l"


class Quit(Exception):
    """The player has said `quit`, or the input has ended."""


class LineIO(ABC):
    is_terminal: bool
    """Whether a person is typing and reading, rather than a pipe."""
    is_dumb = False
    """Whether it is a terminal that takes no escape codes."""
    is_private = False
    """Whether the private screen is open."""
    how_to_cancel = ""

    @property
    @abstractmethod
    def size(self) -> tuple[int, int]:
        """Columns and rows."""

    @abstractmethod
    def send(self, text: str) -> None:
        """Write, with no regard for a line that is being typed."""

    @abstractmethod
    def complain(self, reason: object) -> None: ...

    @abstractmethod
    async def raw_line(self) -> str:
        """Read a line with its newline, or LONGEST_LINE + 1 characters of it; empty at the end."""

    def write(self, text: str) -> None:
        self.send(text)

    def forget_typing(self) -> None:  # noqa: B027
        """Drop the half-typed line, and those that the up arrow would bring back."""

    def interrupts(self, cancel: Callable[[], object]) -> AbstractContextManager[object]:
        """A context in which the player can cancel long work, as `how_to_cancel` says."""
        return nullcontext()

    def make_way(self) -> None:
        """Start a fresh line for news, while a line is being typed."""
        if self.is_terminal:
            self.write("\n")

    def ring(self) -> None:
        if self.is_terminal:
            self.send("\a")

    def say(self, *lines: str) -> None:
        self.say_all(lines)

    def say_all(self, lines: Iterable[str]) -> None:
        self.write("".join(f"{line}\n" for line in lines if line))

    async def say_in_pages(self, lines: Iterable[str]) -> None:
        """Say what may be long, in pages on the private screen, which cannot be scrolled."""
        (width, height), rows = self.size, 0
        for line in "\n".join(filter(None, lines)).splitlines():
            needed = len(line) // width + 1
            # A few rows are kept for the question that follows.
            if self.is_private and rows and rows + needed > height - 5:
                await self.pause("Press Enter for more.")
                rows = 0
            self.write(f"{line}\n")
            rows += needed

    def open_private_screen(self) -> None:
        """Keep what follows out of a terminal's scrollback."""
        if self.is_terminal and not self.is_private:
            self.is_private = True
            self.forget_typing()
            self.send("" if self.is_dumb else OPEN_PRIVATE_SCREEN)

    def close_private_screen(self) -> None:
        """Wipe all that was shown and typed on it. A dumb terminal can only scroll it away."""
        if self.is_private:
            self.forget_typing()
            self.send("\n" * (self.size[1] + 1) if self.is_dumb else CLOSE_PRIVATE_SCREEN)
            self.is_private = False

    def prompt(self, *, marked: bool = True) -> None:
        """Get ready for a line. It is `marked` only after a question, since the mark is spoken."""
        if self.is_terminal and marked:
            self.write(PROMPT)

    async def read(self, *, marked: bool = True) -> str:
        """The next line, trimmed. It may be blank, or a comment."""
        self.prompt(marked=marked)
        while len((line := await self._line()).removesuffix("\n")) > LONGEST_LINE:
            self.complain(f"A line has at most {LONGEST_LINE} characters; that one is skipped.")
            while not line.endswith("\n"):
                line = await self._line()
            self.prompt()
        # A byte-order mark starts every file that went into the input, and DOS ends one with ^Z.
        return " ".join(line.replace("\ufeff", "").replace("\x1a", "").split())

    async def ask(
        self,
        question: str,
        answer: Callable[[str], Awaitable[None]],
        names: Sequence[str] = (),
        read: Callable[[], Awaitable[str]] | None = None,
    ) -> None:
        """Ask until `answer` accepts a line; it raises Refused to say why it does not."""
        self.say(question)
        while True:
            if not (line := _uncommented(await (read or self.read)(), names)):
                continue
            if folded(line) in QUITTING:
                raise Quit
            try:
                await answer(line)
                return
            except Refused as reason:
                self.complain(reason)
                self.say(question)

    async def pause(
        self,
        request: str,
        instead: Callable[[str], bool] = lambda line: False,
        read: Callable[[], Awaitable[str]] | None = None,
    ) -> None:
        """Wait for an Enter that is not a held or doubled key, or a line that `instead` takes.

        A pipe is not waited for.
        """
        clock = asyncio.get_running_loop()
        while self.is_terminal:
            self.say(request)
            asked = clock.time()
            line = await (read or self.read)()
            if folded(line) in QUITTING:
                raise Quit
            try:
                if instead(line) if line else clock.time() - asked >= QUIET_SECONDS:
                    return
            except Refused as reason:
                self.complain(reason)

    async def _line(self) -> str:
        if line := await self.raw_line():
            return line
        raise Quit


def _uncommented(line: str, names: Iterable[str]) -> str:
    """A `#` starts a comment, unless it is part of a name, as in `switch Bo #2`."""
    if folded(line.partition(" ")[0]) in FREE_TEXT:
        return line
    whole = "".join(f"{re.escape(' '.join(name.split()))}|" for name in names if "#" in name)
    found = re.match(f"(?:{whole}[^#])*", line, re.IGNORECASE)
    return found[0].strip() if found else ""
