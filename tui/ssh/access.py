"""Opening a table to SSH: whose code is whose, and who is let in."""

import asyncio
import gc
import socket
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from contextvars import Context
from copy import deepcopy
from functools import partial

from engine.errors import Refused
from engine.hosting.roles import role_of
from engine.options import Options, resolve
from engine.session.log import SPECTATORS, Guest
from saves.errors import SaveError
from tui import settings
from tui.host.guests import Invitations
from tui.host.host import Host
from tui.host.opener import ListenChoice
from tui.ssh import limits
from tui.ssh.addresses import ListenAddress, listen_at
from tui.ssh.channel import Admission
from tui.ssh.codes import matching
from tui.ssh.guest_session import GuestSession
from tui.ssh.invitation_store import InvitationStore, StoredInvitations
from tui.ssh.login import WRONG_CODE
from tui.ssh.server import SshServer, host_key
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

    With no `listener`, from `listen_at`, it listens where it last did. `guests` are added to
    those that the session has. A table that `is_new` takes over nobody's codes.
    """
    book = (InvitationStore.blank if is_new else InvitationStore.to_reopen)(
        host.identity, host.path
    )
    entries, key = book.entries, host_key()
    with ExitStack() as on_failure:
        listener = on_failure.enter_context(listener or listen_at(entries.place))
        entries.place, entries.fingerprint = ListenAddress.of(listener), key.get_fingerprint()
        entries.is_headless = headless
        access = SshGuestAccess(host, book)
        on_failure.callback(access.close)
        book.store()
        # In a context of its own, so that nothing takes the host's app for a guest's.
        await asyncio.create_task(access.ssh_server.open(listener, key), context=Context())
        host.share(access, guests, headless=headless)
        host.leave_time_to_paint()
        # Last, so that whoever finds the table open finds every code.
        book.hold_open()
        on_failure.pop_all()
    host.on_closing.callback(access.close)
    return access


class SshGuestAccess:
    def __init__(self, host: Host, book: InvitationStore) -> None:
        self._host, self._book = host, book
        self.ssh_server = SshServer(self)
        self.guest_sessions: dict[GuestSession, Guest] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._finished = 0
        self._is_closed = False

    @property
    def place(self) -> ListenAddress:
        return self._book.entries.place

    def close(self) -> None:
        self._is_closed = True
        self.ssh_server.stop_listening()
        self._book.close()

    async def wait_closed(self) -> None:
        """Once the host is closed: until its guests have been told so, or for a second."""
        await self.ssh_server.clear(_CLOSING_SECONDS)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_CLOSING_SECONDS)

    # What the host asks.

    def invitations(self, guests: Iterable[Guest]) -> Invitations:
        guests = list(guests)
        for guest in set(guests).difference(self._book.entries.codes()):
            self.replace_code(guest)
        return self._book.entries.invitations(guests)

    def replace_code(self, guest: Guest) -> None:
        self._change(lambda entries: entries.replace_code(guest))

    # What the server asks.

    def recognise(self, typed: str) -> str | None:
        return matching(typed, self._book.entries.codes().values())

    def admit(self, guest_session: GuestSession) -> Admission:
        if self._is_closed:
            raise Refused("The host has closed the table.")
        # Looked up again, since it may have been replaced since the login.
        holders = {code: guest for guest, code in self._book.entries.codes().items()}
        if (guest := holders.get(guest_session.login.code)) is None:
            raise Refused(WRONG_CODE)
        watching = sum(each == SPECTATORS for each in self.guest_sessions.values())
        if guest == SPECTATORS and watching >= limits.MOST_SPECTATORS:
            raise Refused(f"The table has its {limits.MOST_SPECTATORS} spectators. Try later.")
        connection = self._host.connect(role_of(guest))
        if guest == SPECTATORS:
            guest_session.meter.limit_also(limits.SPECTATOR_PROCESSOR)
        self.guest_sessions[guest_session] = guest
        code = guest_session.login.code
        return Admission(connection, self._settings_of(code), partial(self._keep_settings, code))

    def remove_session(self, guest_session: GuestSession) -> None:
        self.guest_sessions.pop(guest_session, None)

    def keep(self, task: asyncio.Task[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._forget_task)

    def _forget_task(self, task: asyncio.Task[None]) -> None:
        """An app is old, and full of cycles, so Python would let many pile up before it looked."""
        self._tasks.discard(task)
        self._finished += 1
        if self._finished % _SESSIONS_BETWEEN_COLLECTIONS == 0:
            forget_closed_widgets()
            gc.collect()

    def _settings_of(self, code: str) -> Options:
        with suppress(KeyError, Refused):
            return resolve(settings.SETTINGS, self._book.entries.settings[code], "")
        return settings.default_settings()

    def _keep_settings(self, code: str, chosen: Options) -> bool:
        """Spectators share a code, so each one's settings last only for the visit."""
        try:
            if code != self._book.entries.watch:
                self._change(lambda entries: entries.settings.update({code: dict(chosen)}))
        except Refused:
            return False
        return True

    def _change(self, change: Callable[[StoredInvitations], None]) -> None:
        book, before = self._book, deepcopy(self._book.entries)
        change(book.entries)
        try:
            book.store()
        except SaveError as error:
            book.entries = before
            # The cause names a path, and the owner may be a guest.
            raise Refused("The host cannot store the codes, so the old ones still hold.") from error


class SshTableOpener:
    def __init__(self) -> None:
        self._closing: set[asyncio.Task[None]] = set()

    def last_reach(self, host: Host | None) -> ListenChoice:
        book = host and InvitationStore.find(host.identity, host.path)
        place = book.entries.place if book else ListenAddress()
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
