"""Lines in and lines out, wherever they come from."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext

from engine.errors import Refused
from engine.text import folded
from tui.client.curtain import QUIET_SECONDS
from tui.client.orders import FREE_TEXT

LONGEST_LINE = 500
PROMPT = "> "
QUITTING = ("quit", "exit", "q")


class Quit(Exception):
    """The player has said `quit`, or the input has ended."""


class Lines(ABC):
    is_terminal: bool
    """Whether a person is typing and reading, rather than a pipe."""
    how_to_cancel = ""

    @property
    @abstractmethod
    def height(self) -> int: ...

    @abstractmethod
    def write(self, text: str) -> None: ...

    @abstractmethod
    def complain(self, reason: object) -> None: ...

    @abstractmethod
    async def raw_line(self) -> str:
        """Read a line with its newline, or LONGEST_LINE + 1 characters of it; empty at the end."""

    def interrupts(self, cancel: Callable[[], object]) -> AbstractContextManager[object]:
        """A context in which the player can cancel long work, as `how_to_cancel` says."""
        return nullcontext()

    def make_way(self) -> None:
        """Start a fresh line for news, while a line is being typed."""
        if self.is_terminal:
            self.write("\n")

    def ring(self) -> None:
        if self.is_terminal:
            self.write("\a")

    def say(self, *lines: str) -> None:
        self.say_all(lines)

    def say_all(self, lines: Iterable[str]) -> None:
        self.write("".join(f"{line}\n" for line in lines if line))

    def scroll_away(self, remark: str = "") -> None:
        if self.is_terminal:
            self.write("\n" * (self.height + 1))
            self.say(remark)

    def prompt(self) -> None:
        """Write the prompt, on a terminal. It is written again after any news."""
        if self.is_terminal:
            self.write(PROMPT)

    async def read(self) -> str:
        """The next line, trimmed. It may be blank, or a comment."""
        self.prompt()
        while len((line := await self._line()).removesuffix("\n")) > LONGEST_LINE:
            self.complain(f"A line has at most {LONGEST_LINE} characters; that one is skipped.")
            while not line.endswith("\n"):
                line = await self._line()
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
        self, request: str, instead: Callable[[str], bool] = lambda line: False
    ) -> None:
        """Wait for an Enter that is not a held or doubled key, or a line that `instead` takes.

        A pipe is not waited for.
        """
        clock = asyncio.get_running_loop()
        while self.is_terminal:
            self.say(request)
            asked = clock.time()
            line = await self.read()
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
