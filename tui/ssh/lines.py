"""Plain mode at a shared table, where waiting for a line must hold up nobody else."""

import asyncio
import codecs
import io
import os
import sys
import threading
from abc import abstractmethod
from contextlib import suppress

from tui.plain.lines import LONGEST_LINE, Lines
from tui.plain.standard import StandardLines

_CHUNK = 4096


def text_decoder(encoding: str = "utf-8") -> io.IncrementalNewlineDecoder:
    return io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("replace"), True)


class FedLines(Lines):
    """Text is fed in as it comes, and waits here until a line is wanted."""

    def __init__(self) -> None:
        super().__init__()
        self.unread, self._ended = "", False
        self._fed = asyncio.Event()

    @abstractmethod
    def want_more(self) -> None: ...

    def feed(self, text: str, *, last: bool = False) -> None:
        self.unread += text
        self._ended |= last
        self._fed.set()

    async def raw_line(self) -> str:
        most = LONGEST_LINE + 1
        while not (self._ended or "\n" in self.unread or len(self.unread) >= most):
            self._fed.clear()
            self.want_more()
            await self._fed.wait()
        end = self.unread.find("\n", 0, most) + 1 or most
        line, self.unread = self.unread[:end], self.unread[end:]
        return line


class KeyboardLines(FedLines, StandardLines):
    """The host's own. Its thread holds no lock of Python's, so it may be left waiting at exit."""

    def __init__(self) -> None:
        super().__init__()
        self._decoder = text_decoder(sys.stdin.encoding if sys.stdin else "utf-8")
        self._reading = False

    def want_more(self) -> None:
        if not self._reading:
            self._reading = True
            loop = asyncio.get_running_loop()
            threading.Thread(target=self._read, args=(loop,), daemon=True).start()

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        data = b""
        with suppress(OSError):
            data = os.read(sys.stdin.fileno(), _CHUNK) if sys.stdin else b""
        with suppress(RuntimeError):  # The loop has closed meanwhile.
            loop.call_soon_threadsafe(self._take, data)

    def _take(self, data: bytes) -> None:
        self._reading = False
        self.feed(self._decoder.decode(data, final=not data), last=not data)
