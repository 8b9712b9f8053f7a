"""One connection, from its first byte until it asks for a screen.

Whatever is not allowed here is refused by asyncssh: passwords, keys, forwarding and tunnels.
"""

import asyncio
from typing import Protocol

import asyncssh

from tui.ssh import limits
from tui.ssh.wire import Wire

WRONG_CODE = "That is not a code for this table. Ask its host for your line."


class Doorkeeper(Protocol):
    def arrive(self, login: "Login") -> None: ...

    def depart(self, login: "Login") -> None: ...

    def recognise(self, typed: str) -> str | None: ...

    def delay_for(self, address: str) -> float: ...

    def new_visit(self, login: "Login") -> asyncssh.SSHServerSession[bytes]: ...


class Login(asyncssh.SSHServer):
    _connection: asyncssh.SSHServerConnection

    def __init__(self, keeper: Doorkeeper) -> None:
        self._keeper = keeper
        self.address = ""
        self.code = ""
        """The right code that it gave."""
        self.guessed_wrong = False
        self.closed = asyncio.Event()
        self._has_channel = False
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_seated(self) -> bool:
        """Any other has its time set."""
        return self._timer is None

    def drop(self, reason: str) -> None:
        self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def drop_in(self, seconds: float, reason: str) -> None:
        self.let_stay()
        if not self.closed.is_set():
            self._timer = asyncio.get_running_loop().call_later(seconds, self.drop, reason)

    def let_stay(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address = (conn.get_extra_info("peername") or ("",))[0]
        Wire(conn, lambda: self.drop(str(limits.TooFast())))
        self.drop_in(limits.LOGIN_SECONDS, "Logging in took too long.")
        self._keeper.arrive(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.let_stay()
        self.closed.set()
        self._keeper.depart(self)

    async def begin_auth(self, username: str) -> bool:
        """False lets it in. A connection has one guess."""
        if not self.guessed_wrong:
            if code := self._keeper.recognise(username):
                self.code = code
                self.drop_in(limits.SESSION_SECONDS, "No screen was asked for.")
                return False
            self.guessed_wrong = True
            self.drop_in(self._keeper.delay_for(self.address), WRONG_CODE)
        await self.closed.wait()
        return True

    def session_requested(self) -> asyncssh.SSHServerSession[bytes]:
        if self._has_channel:
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "A connection has one session."
            )
        self._has_channel = True
        return self._keeper.new_visit(self)
