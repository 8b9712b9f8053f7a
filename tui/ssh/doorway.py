"""Opening tables to SSH from within the full-screen app."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from contextvars import Context

from engine.log import Guest
from tui.app.doorway import Reach
from tui.host.host import Host
from tui.ssh.addresses import Place, listen_at
from tui.ssh.door import SshDoor, open_door
from tui.ssh.guest_book import GuestBook


class SshDoorway:
    def __init__(self) -> None:
        self._closing: set[asyncio.Task[None]] = set()

    def last_reach(self, host: Host | None) -> Reach:
        book = host and GuestBook.find(host.identity, host.path)
        place = book.entries.place if book else Place()
        return Reach(place.is_everywhere, place.port)

    async def open_new(
        self, reach: Reach, new_table: Callable[[], Host], guests: Sequence[Guest]
    ) -> Host:
        with ExitStack() as on_failure:
            listener = on_failure.enter_context(listen_at(_place(reach)))
            host = new_table()
            on_failure.callback(host.close)
            door = await open_door(host, listener, guests, is_new=True)
            self._see_out(host, door)
            on_failure.pop_all()
        return host

    async def open(self, reach: Reach, host: Host) -> None:
        with ExitStack() as on_failure:
            listener = on_failure.enter_context(listen_at(_place(reach)))
            self._see_out(host, await open_door(host, listener))
            on_failure.pop_all()

    async def wait_closed(self) -> None:
        await asyncio.gather(*self._closing)

    def _see_out(self, host: Host, door: SshDoor) -> None:
        def start() -> None:
            task = asyncio.create_task(door.wait_closed(), context=Context())
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)

        host.on_closing.callback(start)


def _place(reach: Reach) -> Place:
    return Place("" if reach.everywhere else "127.0.0.1", reach.port)
