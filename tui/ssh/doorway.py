"""Opening tables to SSH from within the full-screen app."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from contextvars import Context

from engine.log import Guest
from tui.app.doorway import ListenChoice
from tui.host.host import Host
from tui.ssh.addresses import ListenAddress, listen_at
from tui.ssh.door import SshGuestAccess, open_to_guests
from tui.ssh.guest_book import InvitationStore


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
