"""What the two kinds of guest have in common: a channel, and a place at the table."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, cast

from engine.hosting.updates import Update
from engine.options import Options
from tui.host.connection import Connection, Listener


class Leaving(Exception):
    """The guest has chosen to leave."""


class Admission(NamedTuple):
    """What a code is good for."""

    connection: Connection
    settings: Options
    keep_settings: Callable[[Options], bool]


class Client(Protocol):
    """The full screen, or plain mode. Any of these may raise PastALimit."""

    async def run(self) -> None:
        """Until the guest leaves, or it is stopped."""

    def feed(self, data: bytes) -> None: ...

    def end_input(self) -> None: ...

    def resize(self, width: int, height: int) -> None: ...

    def stop(self) -> None:
        """Leave the guest's terminal as it was found, at once. `run` returns soon after."""


def noticing_loss(connection: Connection, notice: Callable[[Exception], None]) -> Connection:
    """A client would not notice while it showed a replay, or the rules."""
    return cast(Connection, _WatchedConnection(connection, notice))


class _WatchedConnection:
    def __init__(self, connection: Connection, notice: Callable[[Exception], None]) -> None:
        self._connection, self._notice = connection, notice

    def __getattr__(self, name: str) -> Any:
        return getattr(self._connection, name)

    def listen(self, listener: Listener, beat: Callable[[], float]) -> None:
        self._listener = listener
        self._connection.listen(self, beat)

    def receive(self, update: Update) -> None:
        self._listener.receive(update)

    def lose(self, reason: Exception) -> None:
        self._listener.lose(reason)
        self._notice(reason)
