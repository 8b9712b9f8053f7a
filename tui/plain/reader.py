"""The line reader: bytes are fed in as they come, and are made into lines as those are wanted."""

import asyncio
import codecs
import io
import re
from abc import abstractmethod
from typing import TYPE_CHECKING

import webencodings

from tui.plain.lines import LONGEST_LINE, PROMPT, LineIO

if TYPE_CHECKING:
    from tui.plain.editor import LineEditor

_FEW_KEYS = re.compile("[^\r\n\x04]{0,15}.", re.DOTALL)
"""As many as are edited without a break. Those after a line's end wait for the next question."""
_UNKNOWN_KEY = re.compile(r"\x1b\[(?:\d+;\d+|[25-9]|\d\d+)[~A-Z]")
"""Such as PgUp, or ctrl and an arrow. The editor would take the end of its code for text."""
_SAME_KEYS = {"\r\n": "\r", "\x1bOM": "\r", "\t": " ", "\xa0": " "}


class LineReader(LineIO):
    """Reads a pipe or a terminal, the host's or a guest's. Waiting holds up nobody else."""

    def __init__(self, encoding: str, *, edits: bool) -> None:
        """With `edits`, the bytes are keys, which nothing else echoes."""
        self.unread, self._has_ended = "", False
        self._fed = asyncio.Event()
        self._edits, self._is_at_prompt = edits, False
        self._editor: LineEditor | None = None
        codec = codecs.lookup(encoding)
        self._keys = codec.incrementaldecoder("replace")
        self._piped = webencodings.IncrementalDecoder(webencodings.Encoding(encoding, codec))
        self._newlines = io.IncrementalNewlineDecoder(None, translate=True)

    @abstractmethod
    def want_more(self) -> None:
        """See to it that `feed` is called when there is more."""

    async def take_turn(self) -> None:
        """Called before each few keys are edited, and before each line is handed over."""

    def feed(self, data: bytes) -> None:
        """Take in some input. No bytes means that it has ended."""
        self._has_ended |= not data
        if self._edits:
            text = _UNKNOWN_KEY.sub("", self._keys.decode(data))
            for key, same in _SAME_KEYS.items():
                text = text.replace(key, same)
        else:
            # The decoder waits for three bytes, and a first line may have fewer.
            is_whole = not data or (not self._piped.encoding and data.endswith(b"\n"))
            text = self._newlines.decode(self._piped.decode(data, is_whole), not data)
        self.unread += text
        self._fed.set()

    async def raw_line(self) -> str:
        line = await (self._edited_line() if self._edits else self._piped_line())
        self._is_at_prompt = False
        return line

    def write(self, text: str) -> None:
        self._is_at_prompt &= not text
        (self._editor.write if self._editor else self.send)(text)

    def prompt(self, *, marked: bool = True) -> None:
        if self._edits:
            self._line_editor().set_width(self.size[0])
        if marked and not self._is_at_prompt:
            super().prompt()
            self._is_at_prompt = True

    def make_way(self) -> None:
        if not self._editor:
            super().make_way()
        elif self._is_at_prompt:
            self.write("\b \b" * len(PROMPT))

    def withdraw_prompt(self) -> None:
        """Erase the prompt and any half-typed line, so that what follows starts its own line."""
        if self._editor:
            self._editor.erase_line()
            self.make_way()

    def forget_typing(self) -> None:
        if self._editor:
            self._editor.erase_line()
        self._editor, self._is_at_prompt = None, False

    def _line_editor(self) -> "LineEditor":
        if not self._editor:
            # asyncssh is slow to import, so the first question does not wait for it.
            from tui.plain.editor import LineEditor

            self._editor = LineEditor(self.send, self.size[0], is_dumb=self.is_dumb)
        return self._editor

    async def _edited_line(self) -> str:
        while self.unread or not self._has_ended:
            if not self.unread:
                await self._more()
            await self.take_turn()
            if keys := _FEW_KEYS.match(self.unread):
                self.unread = self.unread[keys.end() :]
                if line := self._line_editor().press(keys[0]):
                    return line
                if line is not None:
                    break
        self.write("\n")
        return ""

    async def _piped_line(self) -> str:
        most = LONGEST_LINE + 1
        while not (self._has_ended or "\n" in self.unread or len(self.unread) >= most):
            await self._more()
        await self.take_turn()
        end = self.unread.find("\n", 0, most) + 1 or most
        line, self.unread = self.unread[:end], self.unread[end:]
        return line

    async def _more(self) -> None:
        self._fed.clear()
        self.want_more()
        await self._fed.wait()
