"""A guest's one session, from the request for a screen to the last line that they are sent."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import Context
from functools import cached_property, partial
from typing import Protocol

import asyncssh

from engine.errors import Refused
from engine.hosting.updates import Update
from tui.club.words import parting
from tui.guests.words import own_code
from tui.host.guests import CLOSED, Dismissed
from tui.ssh import limits
from tui.ssh.channel import Admission, Channel, Client, Leaving, watched
from tui.ssh.full_screen import FullScreen
from tui.ssh.login import Login
from tui.ssh.plain import GuestLines, PlainMode
from tui.ssh.waiting import wait_to_be_admitted
from tui.table.plain import PlainTable

LEFT, DROPPED, WRONG_CALL, FAULT = 0, 1, 2, 70
"""The exit statuses of the guest's ssh."""

_LAST_WORDS_SECONDS = 0.25
_NO_COMMANDS = "This is a Bones table, which runs no commands. Give none, or the word plain."


class Admitter(Protocol):
    """Recognises codes and admits guests. It is a protocol to avoid a cycle of imports."""

    def recognise(self, typed: str) -> str | None:
        """Return the right code that this is, if any."""

    def admit(self, guest_session: "GuestSession") -> Admission | str:
        """Give a guest their place, or knock for them and give their name. Raises Refused."""

    def seat_spectator(self, guest_session: "GuestSession") -> None: ...

    def remove_session(self, guest_session: "GuestSession") -> None: ...

    def keep(self, task: asyncio.Task[None]) -> None: ...


class GuestSession(Channel):
    """One guest's visit. Whatever goes wrong in here ends it, and nothing else."""

    def __init__(self, table: Admitter, login: Login) -> None:
        super().__init__(login)
        self._table = table
        self.client: Client | None = None
        self._admission: Admission | None = None
        self._typing = limits.Allowance(limits.TYPING)
        self._ended = self._has_new_code = False
        self._parting: list[str] = []

    def see_off(self) -> None:
        """End the visit as the table closes, leaving the recap and this guest's own debts."""
        if self._admission:
            connection, tab = self._admission.connection, []
            with suppress(Refused):  # The book is damaged, which is the host's affair.
                tab = connection.tab()
            self._parting = parting(connection.recap(), tab)
        # The host tells only those who have sat down, and a screen may still be opening.
        self._lose(Dismissed(CLOSED))

    def let_in(self) -> None:
        """Bring in a guest who has been waiting, once the host has finished admitting them."""
        asyncio.get_running_loop().call_soon(self._enter_unless_gone)

    def dismiss(self, reason: str) -> None:
        asyncio.get_running_loop().call_soon(self.end, reason)

    def end(self, reason: str, status: int = DROPPED) -> None:
        if self._ended:
            return
        self._ended = True
        self.meter.stop()
        if self.client:
            self.client.stop()
        self.write("".join(f"{line}\n" for line in self._parting))
        if self._has_new_code and self._table.recognise(self.login.code):
            self.write(f"{own_code(self.login.code)}\n")
        if reason:
            self.write(f"{reason}\n", is_error=True)
        self._channel.exit(status)
        self.login.part()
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
        """Accept for now. `session_started` refuses any but `plain`, and can say why."""
        return True

    def session_started(self) -> None:
        command = (self._channel.get_command() or "").strip().lower()
        if command not in ("", "plain", "--plain"):
            self.end(_NO_COMMANDS, WRONG_CALL)
            return
        self._enter_unless_gone()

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

    @cached_property
    def _lines(self) -> GuestLines:
        return GuestLines(self)

    def _enter_unless_gone(self) -> None:
        if not self._ended:
            with self._guarded():
                self._enter()

    def _enter(self) -> None:
        """Take the place that the code is good for, or else wait for one."""
        self.size = limits.checked_size(*self.size)
        place = self._table.admit(self)
        self.login.take_seat()
        if self.client:
            self.client.stop()
        # Textual finds the active app by the context.
        context = Context()
        self.client = context.run(self._client_for, place)
        self._table.keep(asyncio.create_task(self._run(self.client), context=context))

    def _client_for(self, place: Admission | str) -> Client:
        if isinstance(place, str):
            return PlainMode(self, self._lines, partial(wait_to_be_admitted, place))
        connection = watched(place.connection, self._take_note, self._lose)
        self._admission = place._replace(connection=connection)
        can_draw = self.has_terminal and self._channel.get_terminal_type() != "dumb"
        if can_draw and not (self._channel.get_command() or "").strip():
            return FullScreen(self, self._admission)
        return PlainMode(self, self._lines, lambda lines: PlainTable(connection, lines).run())

    def _take_note(self, update: Update) -> None:
        """Notice that a spectator has been admitted, and so holds a code of their own."""
        if update.status.own_code and not self._has_new_code:
            self._has_new_code, self.login.code = True, update.status.own_code
            self.meter.charge_only(self.login.allowances.processor)
            self._table.seat_spectator(self)

    def _lose(self, reason: Exception) -> None:
        """End the visit, once a client that follows the table has had time for its last steps."""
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
            way_back = "" if self._has_new_code else " The same line brings you back."
            self.end(f"You have left the table.{way_back}" if self.has_terminal else "", LEFT)
        except (limits.PastALimit, Dismissed, Refused) as reason:
            self.end(str(reason))
        except Exception as fault:
            # Its message could hold hidden dice, or a path.
            kind = type(fault).__name__
            self.end(f"Your screen stopped on a fault ({kind}). Join again to go on.", FAULT)
