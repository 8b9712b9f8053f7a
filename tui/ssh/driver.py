"""Textual's driver for a terminal at the far end of a channel."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any

from textual import events, messages
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tui.ssh import limits
from tui.widgets.textual_internals import InputReader

# The alternate screen, the mouse (three modes) and bracketed paste on; cursor and wrapping off.
_ON, _OFF = (1049, 1000, 1003, 1006, 2004), (25, 7)
_ASK_ABOUT_FRAMES = "\x1b[?2026$p"
TAKE_OVER = "".join([*(f"\x1b[?{n}h" for n in _ON), *(f"\x1b[?{n}l" for n in _OFF)])
GIVE_BACK = "".join([*(f"\x1b[?{n}h" for n in _OFF), *(f"\x1b[?{n}l" for n in _ON[::-1])])

_ESCAPE_SECONDS = 0.11
"""The silence after which an Escape is a key, and not the start of a sequence."""
_RESIZE_SECONDS = 0.1
_AT_ONCE, _LONGEST_WORK = 4, 0.5
"""How many messages the app is given at a time, and the seconds for which they are waited on."""
_REPLACED = (events.MouseMove, events.Resize)
_PRESSES = (events.Key, events.Paste, events.MouseDown)
# Not a size: one that is typed as an escape sequence would get round the limit.
_WANTED = (events.Key, events.Paste, events.MouseEvent, messages.TerminalSupportsSynchronizedOutput)


class GuestDriver(Driver):
    """Writes to a guest's channel, and has no way to the host's browser, files or job control."""

    def __init__(self, app: App[Any], *, send: Callable[[str], None], **usual: Any) -> None:
        super().__init__(app, **usual)
        self._send = send
        self._unsent: list[str] = []

    def write(self, data: str) -> None:
        """Gather a frame's parts, to be sent as one even if nothing flushes, as after a bell."""
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self.flush)
        self._unsent.append(data)

    def flush(self) -> None:
        if self._unsent:
            text, self._unsent = "".join(self._unsent), []
            self._send(text)

    def start_application_mode(self) -> None:
        """Ask about the terminal. `FullScreen` sets its modes, and can always put them back."""
        self.write(_ASK_ABOUT_FRAMES)

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass

    def open_url(self, url: str, new_tab: bool = True) -> None:
        pass

    def deliver_binary(self, *arguments: Any, **keywords: Any) -> None:
        pass


class GuestInput:
    """Turns what a guest sends into Textual's messages, which wait until the app can take them."""

    def __init__(self, meter: limits.ProcessorMeter) -> None:
        self._reader, self._meter = InputReader(), meter
        self._presses = limits.Allowance(limits.KEYS)
        self._waiting: deque[Message] = deque()
        self._arrived = asyncio.Event()
        self._escape: asyncio.TimerHandle | None = None
        self._size: Size | None = None

    async def pass_on(
        self, deliver: Callable[[Message], None], painted: Callable[[], Awaitable[None]]
    ) -> None:
        """Hand the app its messages for good, as fast as the guest's processor time allows."""
        while await self._arrived.wait():
            await self._meter.start(_LONGEST_WORK)
            for _ in range(min(_AT_ONCE, len(self._waiting))):
                deliver(self._waiting.popleft())
            if not self._waiting:
                self._arrived.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WORK):
                    await asyncio.sleep(limits.WORK_SECONDS)
                    await painted()
            self._meter.stop()

    def feed(self, data: bytes) -> None:
        """Queue what these bytes mean; or raise TooFast, and queue none of it."""
        found = [message for message in self._reader.feed(data) if isinstance(message, _WANTED)]
        presses = sum(isinstance(message, _PRESSES) for message in found)
        if self._presses.spend(presses) or len(self._waiting) > limits.MOST_WAITING:
            raise limits.TooFast
        self._queue(found)
        if self._escape:
            self._escape.cancel()
        self._escape = asyncio.get_running_loop().call_later(_ESCAPE_SECONDS, self._end_escape)

    def resize(self, width: int, height: int) -> None:
        """Queue a new size. Only a few a second are drawn while a window is dragged."""
        if self._size is None:
            asyncio.get_running_loop().call_later(_RESIZE_SECONDS, self._post_size)
        self._size = Size(width, height)

    def _post_size(self) -> None:
        size, self._size = self._size, None
        if size is not None:
            self._queue([events.Resize(size, size)])

    def _end_escape(self) -> None:
        self._queue(self._reader.flush())

    def _queue(self, found: Iterable[Message]) -> None:
        """Queue messages. Of a run of the mouse's moves, or of sizes, the last will do."""
        waiting = self._waiting
        for message in found:
            if waiting and isinstance(message, _REPLACED) and type(waiting[-1]) is type(message):
                waiting.pop()
            waiting.append(message)
            self._arrived.set()
