"""A guest in plain mode: through a pipe, or at a terminal."""

import asyncio
from collections.abc import Awaitable, Callable

from tui.plain.reader import LineReader
from tui.ssh import limits
from tui.ssh.channel import Channel, Leaving

_CTRL_C = b"\x03"
_USUAL_LINE = 80
"""A longer line counts as several, which keeps a pipe well within the traffic allowed."""


class GuestLines(LineReader):
    def __init__(self, channel: Channel) -> None:
        super().__init__("utf-8", edits=channel.has_terminal)
        self._channel, self.is_terminal = channel, channel.has_terminal
        self.is_dumb = channel.variables["TERM"] == "dumb"
        self._allowance = limits.Allowance(limits.LINES)

    @property
    def size(self) -> tuple[int, int]:
        return self._channel.size

    def send(self, text: str) -> None:
        self._channel.write(text)

    def complain(self, reason: object) -> None:
        self._channel.write(f"{reason}\n", is_error=True)

    def want_more(self) -> None:
        self._channel.meter.stop()
        self._channel.hold_input(False)

    async def take_turn(self) -> None:
        await self._channel.meter.start(limits.WORK_SECONDS)

    async def raw_line(self) -> str:
        """Read a line once the guest has read the output so far, and others have had a turn."""
        self._channel.meter.stop()
        await self._channel.drained()
        await asyncio.sleep(self._allowance.spend(0))
        line = await super().raw_line()
        self._allowance.spend(max(1, len(line.encode()) / _USUAL_LINE))
        return line


class PlainMode:
    """A client that holds a conversation in lines: at the table, or while waiting outside it."""

    def __init__(
        self, channel: Channel, lines: GuestLines, converse: Callable[[LineReader], Awaitable[None]]
    ) -> None:
        self._channel, self._lines, self._converse = channel, lines, converse
        self._task: asyncio.Task[None] | None = None
        self._stopped = False

    async def run(self) -> None:
        if not self._stopped:
            self._task = asyncio.current_task()
            await self._converse(self._lines)

    def feed(self, data: bytes) -> None:
        lines = self._lines
        if lines.is_terminal and _CTRL_C in data:
            raise Leaving
        if data:
            lines.feed(data)
        if len(lines.unread) > limits.MOST_UNREAD:
            if lines.is_terminal:
                raise limits.TooFast
            self._channel.hold_input(True)

    def end_input(self) -> None:
        self._lines.feed(b"")

    def resize(self, width: int, height: int) -> None:
        pass

    def stop(self) -> None:
        self._stopped = True
        self._lines.withdraw_prompt()
        self._lines.close_private_screen()
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()
