"""Every use of asyncssh's private names: it offers no other way to a connection's socket."""

import asyncio
from collections.abc import Callable
from typing import cast

from asyncssh import SSHServerConnection

from tui.ssh import limits


class TrafficLimiter(asyncio.Protocol):
    """Sits between socket and connection, and cuts off one that floods, or reads too little."""

    def __init__(self, connection: SSHServerConnection, on_flood: Callable[[], None]) -> None:
        self._connection, self._on_flood = connection, on_flood
        self._allowance = limits.Allowance(limits.TRAFFIC)
        self._socket = cast(asyncio.Transport, connection._transport)
        self._socket.set_protocol(self)
        self._socket.set_write_buffer_limits(limits.MOST_UNSENT)

    def data_received(self, data: bytes) -> None:
        if self._allowance.spend(len(data)):
            self._on_flood()
            self._connection.abort()
        else:
            self._connection.data_received(data)

    def pause_writing(self) -> None:
        self._connection.abort()

    def eof_received(self) -> None:
        self._connection.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.connection_lost(exc)
