"""A guest's one session, from the request for a screen to the last line that they are sent."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import Context
from typing import Protocol

import asyncssh

from engine.errors import Refused
from tui.host.guests import Dismissed
from tui.ssh import limits
from tui.ssh.channel import Admission, Channel, Client, Leaving, noticing_loss
from tui.ssh.full_screen import FullScreen
from tui.ssh.login import Login
from tui.ssh.plain import PlainMode

LEFT, DROPPED, WRONG_CALL, FAULT = 0, 1, 2, 70
"""The exit statuses of the guest's ssh."""

_LAST_WORDS_SECONDS = 0.25
_GOODBYE = "You have left the table. The same line brings you back."
_NO_COMMANDS = "This is a Bones table, which runs no commands. Give none, or the word plain."


class Admitter(Protocol):
    """What the server asks of the table, which imports it and so cannot be imported."""

    def recognise(self, typed: str) -> str | None:
        """Return the right code that this is, if any."""

    def admit(self, guest_session: "GuestSession") -> Admission:
        """Give a guest their place. Raises Refused."""

    def remove_session(self, guest_session: "GuestSession") -> None: ...

    def keep(self, task: asyncio.Task[None]) -> None: ...


class GuestSession(Channel):
    """Whatever goes wrong in here ends this visit, and nothing else."""

    def __init__(self, table: Admitter, login: Login) -> None:
        super().__init__(login)
        self._table = table
        self.client: Client | None = None
        self._admission: Admission | None = None
        self._typing = limits.Allowance(limits.TYPING)
        self._ended = False

    def end(self, reason: str, status: int = DROPPED) -> None:
        if self._ended:
            return
        self._ended = True
        self.meter.stop()
        if self.client:
            self.client.stop()
        if reason:
            self.write(f"{reason}\n", is_error=True)
        self._channel.exit(status)
        self.login.drop_in(limits.PARTING_SECONDS, reason)
        self._table.remove_session(self)
        if self._admission:
            self._admission.connection.leave()
        # asyncssh's own objects may outlast the visit, and must not keep its app.
        self.client = self._admission = None

    # What asyncssh calls. By default it refuses subsystems, such as SFTP, and ignores signals.

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        if not self.client:
            self.size, self.has_terminal = term_size[:2], True
        return not self.client

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Any but `plain` is refused once the session has started, where a reason can be given."""
        return True

    def session_started(self) -> None:
        command = (self._channel.get_command() or "").strip().lower()
        if command not in ("", "plain", "--plain"):
            self.end(_NO_COMMANDS, WRONG_CALL)
            return
        can_draw = self.has_terminal and self._channel.get_terminal_type() != "dumb"
        with self._guarded():
            self._start(FullScreen if can_draw and not command else PlainMode)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        with self._guarded():
            if self.has_terminal and self._typing.spend(len(data)):
                raise limits.TooFast
            if self.client:
                self.client.feed(data)

    def eof_received(self) -> bool:
        if self.client:
            self.client.end_input()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        with self._guarded():
            self.size = limits.checked_size(width, height)
            if self.client:
                self.client.resize(*self.size)

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("")

    def _start(self, kind: Callable[[Channel, Admission], Client]) -> None:
        self.size = limits.checked_size(*self.size)
        admission = self._table.admit(self)
        connection = noticing_loss(admission.connection, self._lose)
        self._admission = admission._replace(connection=connection)
        self.login.take_seat()
        # Textual finds the active app by the context.
        context = Context()
        self.client = context.run(kind, self, self._admission)
        self._table.keep(asyncio.create_task(self._run(self.client), context=context))

    def _lose(self, reason: Exception) -> None:
        """A client that is following the table tells its last steps, and then ends by itself."""
        asyncio.get_running_loop().call_later(_LAST_WORDS_SECONDS, self.end, str(reason))

    async def _run(self, client: Client) -> None:
        with self._guarded():
            await client.run()
            raise Leaving

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Leaving:
            self.end(_GOODBYE if self.has_terminal else "", LEFT)
        except (limits.PastALimit, Dismissed, Refused) as reason:
            self.end(str(reason))
        except Exception as fault:
            # Its message could hold hidden dice, or a path.
            kind = type(fault).__name__
            self.end(f"Your screen stopped on a fault ({kind}). Join again to go on.", FAULT)
