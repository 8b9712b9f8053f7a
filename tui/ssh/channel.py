"""What the two kinds of guest have in common: a channel, and a place at the table."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, Protocol, cast

import asyncssh

from engine.hosting.updates import Update
from engine.options import Options
from tui.host.connection import Connection, Listener
from tui.ssh import limits
from tui.ssh.login import Login


class Leaving(Exception):
    """The guest has chosen to leave."""


class Admission(NamedTuple):
    """A guest's place at the table, and the settings that go with their code."""

    connection: Connection
    settings: Options
    keep_settings: Callable[[Options], bool]


class Channel(asyncssh.SSHServerSession[bytes]):
    """A guest's input and output, as a client may use them."""

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, login: Login) -> None:
        self.login, self.meter = login, limits.ProcessorMeter(login.allowances.processor)
        self.size, self.has_terminal = (0, 0), False
        self._has_room = asyncio.Event()
        self._has_room.set()

    @property
    def variables(self) -> Mapping[str, str]:
        """TERM, and the few others that the guest may send."""
        sent = self._channel.get_environment()
        return {**sent, "TERM": self._channel.get_terminal_type() or ""}

    def write(self, text: str, *, is_error: bool = False) -> None:
        """Send text without waiting or raising. A guest who has too much unsent is dropped."""
        # A terminal is raw, and has one stream, in which the order is sure.
        data = (text.replace("\n", "\r\n") if self.has_terminal else text).encode(errors="replace")
        is_apart = is_error and not self.has_terminal
        with suppress(BrokenPipeError):
            self._channel.write(data, asyncssh.EXTENDED_DATA_STDERR if is_apart else None)
        if self._channel.get_write_buffer_size() > limits.MOST_UNSENT:
            self.login.drop("Too much of the table's output has gone unread.")

    async def drained(self) -> None:
        await self._has_room.wait()

    def hold_input(self, held: bool) -> None:
        if held:
            self._channel.pause_reading()
        else:
            self._channel.resume_reading()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pause_writing(self) -> None:
        self._has_room.clear()

    def resume_writing(self) -> None:
        self._has_room.set()


class Client(Protocol):
    """The full screen, or plain mode. Any of these may raise PastALimit."""

    async def run(self) -> None:
        """Run until the guest leaves, or it is stopped."""

    def feed(self, data: bytes) -> None: ...

    def end_input(self) -> None: ...

    def resize(self, width: int, height: int) -> None: ...

    def stop(self) -> None:
        """Leave the guest's terminal as it was found, at once. `run` returns soon after."""


def watched(
    connection: Connection,
    on_update: Callable[[Update], None],
    on_loss: Callable[[Exception], None],
) -> Connection:
    """Wrap a connection so that its updates and its loss are noticed, whatever is on screen."""
    return cast(Connection, _WatchedConnection(connection, on_update, on_loss))


class _WatchedConnection:
    def __init__(
        self,
        connection: Connection,
        on_update: Callable[[Update], None],
        on_loss: Callable[[Exception], None],
    ) -> None:
        self._connection, self._on_update, self._on_loss = connection, on_update, on_loss

    def __getattr__(self, name: str) -> Any:
        return getattr(self._connection, name)

    def listen(self, listener: Listener, beat: Callable[[], float]) -> None:
        self._listener = listener
        self._connection.listen(self, beat)

    def receive(self, update: Update) -> None:
        self._listener.receive(update)
        self._on_update(update)

    def lose(self, reason: Exception) -> None:
        self._listener.lose(reason)
        self._on_loss(reason)
