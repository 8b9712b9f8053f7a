"""One connection, from its first byte until it asks for a screen.

Whatever is not allowed here is refused by asyncssh: passwords, keys, forwarding and tunnels.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable

import asyncssh

from tui.ssh import limits
from tui.ssh.asyncssh_internals import TrafficLimiter, ask_for_receipt
from tui.ssh.codes import WrongGuesses

WRONG_CODE = "That is not a code for this table. Ask its host for your line."
TOO_OFTEN = "That code has been used too often. Try again in a few seconds."
_REFUSAL_SECONDS = 0.5


class Logins:
    """A table's open connections, and what it remembers of earlier ones."""

    def __init__(
        self,
        recognise: Callable[[str], str | None],
        new_session: Callable[["Login"], asyncssh.SSHServerSession[bytes]],
    ) -> None:
        self.recognise, self.new_session = recognise, new_session
        self.open: list[Login] = []
        """Oldest first."""
        self.wrong_guesses = WrongGuesses()
        self.allowances = defaultdict[str, limits.CodeAllowances](limits.CodeAllowances)
        """By right code."""

    def add(self, login: "Login") -> None:
        """Add a connection. To make room, drop a wrong guess, or one of the busiest address."""
        waiting = [each for each in self.open if not each.is_seated]
        self.open.append(login)
        if len(waiting) >= limits.MOST_ARRIVING:
            crowds = Counter(each.address for each in waiting)
            ousted = max(waiting, key=lambda each: (each.was_refused, crowds[each.address]))
            self.remove(ousted)
            ousted.drop("Too many are arriving at once. Try again.")

    def remove(self, login: "Login") -> None:
        if login in self.open:
            self.open.remove(login)


class Login(asyncssh.SSHServer):
    _connection: asyncssh.SSHServerConnection

    def __init__(self, logins: Logins) -> None:
        self._logins = logins
        self.address = ""
        self.code = ""
        """The right code that it gave."""
        self.was_refused = False
        self.closed = asyncio.Event()
        self._has_channel = self._is_parting = False
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_seated(self) -> bool:
        """Whether it has a place at the table. Every other connection has a deadline."""
        return self._timer is None

    @property
    def allowances(self) -> limits.CodeAllowances:
        return self._logins.allowances[self.code]

    def drop(self, reason: str) -> None:
        if self._is_parting:
            # At a disconnect message OpenSSH exits at once, without showing what came before it.
            self._connection.abort()
        else:
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def part(self) -> None:
        """Leave a guest who has been sent their last lines a little time to hang up."""
        self._is_parting = True
        self.drop_in(limits.PARTING_SECONDS, "")

    def drop_in(self, seconds: float, reason: str) -> None:
        self.let_stay()
        if not self.closed.is_set():
            self._timer = asyncio.get_running_loop().call_later(seconds, self.drop, reason)

    def let_stay(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def take_seat(self) -> None:
        """Swap the deadline for keep-alives, which a client at its own prompt may not answer."""
        self.let_stay()
        self._connection.set_keepalive(limits.KEEPALIVE_SECONDS, limits.KEEPALIVES_MISSED)

    def ask_for_receipt(self) -> asyncio.Future[object]:
        return ask_for_receipt(self._connection)

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address = (conn.get_extra_info("peername") or ("",))[0]
        TrafficLimiter(conn, lambda: self.drop(str(limits.TooFast())))
        self.drop_in(limits.LOGIN_SECONDS, "Logging in took too long.")
        self._logins.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.let_stay()
        self.closed.set()
        self._logins.remove(self)

    async def begin_auth(self, username: str) -> bool:
        """Check the one guess that a connection has. To asyncssh, False means let it in."""
        if not self.was_refused:
            code = self._logins.recognise(username)
            if code and self._logins.allowances[code].joins.take():
                self.code = code
                self.drop_in(limits.SESSION_SECONDS, "No screen was asked for.")
                return False
            self.was_refused = True
            if code:
                self.drop_in(_REFUSAL_SECONDS, TOO_OFTEN)
            else:
                self.drop_in(self._logins.wrong_guesses.delay_for(self.address), WRONG_CODE)
        await self.closed.wait()
        return True

    def session_requested(self) -> asyncssh.SSHServerSession[bytes]:
        if self._has_channel:
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "A connection has one session."
            )
        self._has_channel = True
        return self._logins.new_session(self)
