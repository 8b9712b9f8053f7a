"""The socket beneath a connection, which asyncssh would let fill in both directions."""

import asyncio
from collections.abc import Callable
from typing import cast

from asyncssh import SSHServerConnection

from tui.ssh import limits


class Wire(asyncio.Protocol):
    """Stands between the two. It cuts off a client that sends too much, or reads too little."""

    def __init__(self, connection: SSHServerConnection, on_flood: Callable[[], None]) -> None:
        self._connection, self._on_flood = connection, on_flood
        self._allowance = limits.Allowance(limits.TRAFFIC)
        # Our one use of a private name of asyncssh's, which offers no other way to the buffer.
        self._transport = cast(asyncio.Transport, connection._transport)
        self._transport.set_protocol(self)
        self._transport.set_write_buffer_limits(limits.MOST_UNSENT)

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
