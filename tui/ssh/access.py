"""Opening a table to SSH: whose code is whose, and who is let in."""

import asyncio
import gc
import socket
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from contextvars import Context

from engine.errors import Refused
from engine.hosting.roles import role_of
from engine.session.log import SPECTATORS, Guest
from tui.host.guests import CLOSED
from tui.host.host import Host
from tui.host.opener import ListenChoice
from tui.ssh import limits
from tui.ssh.addresses import ListenAddress, listen_at
from tui.ssh.channel import Admission
from tui.ssh.club_lines import changing_lines, read_lines
from tui.ssh.guest_session import GuestSession
from tui.ssh.invitation_store import InvitationStore
from tui.ssh.login import WRONG_CODE
from tui.ssh.server import SshServer, host_key
from tui.ssh.table_codes import TableCodes
from tui.widgets.textual_internals import forget_closed_widgets

_CLOSING_SECONDS = 1.0
_SESSIONS_BETWEEN_COLLECTIONS = 10


async def open_to_guests(
    host: Host,
    listener: socket.socket | None = None,
    guests: Iterable[Guest] = (),
    *,
    headless: bool = False,
    is_new: bool = False,
) -> "SshGuestAccess":
    """Open a running table to SSH, until the host is closed. Raises Refused or SaveError.

    With no `listener`, from `listen_at`, it listens where it last did, or else where the club
    does. `guests` are added to those that the session has. A table that `is_new` takes over no
    other's codes.
    """
    store = InvitationStore.for_opening(host.identity, host.path, is_new=is_new)
    entries, key, usual = store.entries, host_key(), read_lines().place
    is_first_opening = not entries.fingerprint
    with ExitStack() as on_failure:
        listener = on_failure.enter_context(listener or listen_at(entries.place))
        entries.place, entries.fingerprint = ListenAddress.of(listener), key.get_fingerprint()
        entries.is_headless = headless
        access = SshGuestAccess(host, TableCodes(store))
        on_failure.callback(access.close)
        store.store()
        # In a context of its own, so that nothing takes the host's app for a guest's.
        await asyncio.create_task(access.ssh_server.open(listener, key), context=Context())
        host.share(access.codes, guests, headless=headless)
        host.leave_time_to_paint()
        # A second table on another port must not move everybody's line.
        if is_first_opening and entries.place != usual and not InvitationStore.of_open_tables():
            with changing_lines() as club:
                club.place = entries.place
        # Last, so that whoever finds the table open finds every code.
        store.hold_open()
        on_failure.pop_all()
    host.on_closing.callback(access.close)
    return access


class SshGuestAccess:
    def __init__(self, host: Host, codes: TableCodes) -> None:
        self._host, self.codes = host, codes
        self.ssh_server = SshServer(self)
        self.guest_sessions: dict[GuestSession, Guest] = {}
        """Those that have a place at the table."""
        self._tasks: set[asyncio.Task[None]] = set()
        self._finished = 0
        self._is_closed = False

    @property
    def place(self) -> ListenAddress:
        return self.codes.store.entries.place

    def close(self) -> None:
        self._is_closed = True
        self.ssh_server.stop_listening()
        self.codes.store.close()
        for guest_session in self.guest_sessions:
            guest_session.see_off()

    async def wait_closed(self) -> None:
        """Wait, for a second or so, until the guests of a closed host have been told."""
        await self.ssh_server.clear(_CLOSING_SECONDS)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_CLOSING_SECONDS)

    def recognise(self, typed: str) -> str | None:
        return self.codes.recognise(typed)

    def admit(self, guest_session: GuestSession) -> Admission | str:
        if self._is_closed:
            raise Refused(CLOSED)
        host, codes, code = self._host, self.codes, guest_session.login.code
        # Looked up again, since it may have been replaced since the login.
        if (guest := self._holder_of(code)) is None:
            raise Refused(WRONG_CODE)
        if guest.name and not host.has_place_for(guest):
            host.knock(guest_session, guest.name)
            return guest.name
        if guest == SPECTATORS:
            if [*self.guest_sessions.values()].count(SPECTATORS) >= limits.MOST_SPECTATORS:
                raise Refused(f"The table has its {limits.MOST_SPECTATORS} spectators. Try later.")
            guest_session.meter.limit_also(limits.SPECTATOR_PROCESSOR)
        connection = host.connect(role_of(guest), has_new_code=codes.is_new_to(guest, code))
        codes.note_use(guest, code)
        self.guest_sessions[guest_session] = guest
        return Admission(
            connection,
            codes.settings_of(code),
            lambda chosen: codes.keep_settings(guest_session.login.code, chosen),
        )

    def seat_spectator(self, guest_session: GuestSession) -> None:
        self.guest_sessions[guest_session] = self._holder_of(guest_session.login.code) or SPECTATORS

    def remove_session(self, guest_session: GuestSession) -> None:
        if self.guest_sessions.pop(guest_session, None) is None and not self._is_closed:
            self._host.stop_knocking(guest_session)

    def _holder_of(self, code: str) -> Guest | None:
        players = sorted(self._host.evening.players, key=lambda player: not player.seated)
        return self.codes.holder_of(code, [player.name for player in players])

    def keep(self, task: asyncio.Task[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._forget_task)

    def _forget_task(self, task: asyncio.Task[None]) -> None:
        """Forget a visit, and now and then collect garbage: closed apps would pile up."""
        self._tasks.discard(task)
        self._finished += 1
        if self._finished % _SESSIONS_BETWEEN_COLLECTIONS == 0:
            forget_closed_widgets()
            gc.collect()


class SshTableOpener:
    def __init__(self) -> None:
        self._closing: set[asyncio.Task[None]] = set()

    def last_reach(self, host: Host | None) -> ListenChoice:
        store = host and InvitationStore.find(host.identity, host.path)
        place = (store.entries if store else read_lines()).place
        return ListenChoice(place.is_everywhere, place.port)

    async def open_new(
        self, reach: ListenChoice, new_table: Callable[[], Host], guests: Sequence[Guest]
    ) -> Host:
        with ExitStack() as on_failure:
            listener = on_failure.enter_context(listen_at(_place(reach)))
            host = new_table()
            on_failure.callback(host.close)
            access = await open_to_guests(host, listener, guests, is_new=True)
            self._close_with_host(host, access)
            on_failure.pop_all()
        return host

    async def open(self, reach: ListenChoice, host: Host) -> None:
        with ExitStack() as on_failure:
            listener = on_failure.enter_context(listen_at(_place(reach)))
            self._close_with_host(host, await open_to_guests(host, listener))
            on_failure.pop_all()

    async def wait_closed(self) -> None:
        await asyncio.gather(*self._closing)

    def _close_with_host(self, host: Host, access: SshGuestAccess) -> None:
        def start() -> None:
            task = asyncio.create_task(access.wait_closed(), context=Context())
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)

        host.on_closing.callback(start)


def _place(reach: ListenChoice) -> ListenAddress:
    return ListenAddress("" if reach.everywhere else "127.0.0.1", reach.port)
