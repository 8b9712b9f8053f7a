"""Every use of asyncssh's private names: for a connection's socket, and for receipts."""

import asyncio
from collections.abc import Callable
from typing import Any, cast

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


def ask_for_receipt(connection: SSHServerConnection) -> asyncio.Future[object]:
    """Send a keep-alive now. The client answers it once all that was sent before has arrived."""
    receipt: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
    if connection._transport:
        connection._global_request_waiters.append(receipt)
        connection._send_global_request(b"keepalive@openssh.com", want_reply=True)
    return receipt
