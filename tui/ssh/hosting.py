"""Running a shared table from the command line: full screen, plain, or with no screen at all."""

import asyncio
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

from tui.app import job_control
from tui.app.launch import launch
from tui.guests.words import lines_to_send
from tui.host.host import Host
from tui.plain.standard import StandardLines
from tui.ssh.access import SshGuestAccess, SshTableOpener
from tui.table.plain import PlainTable

Opening = Callable[[], Awaitable[SshGuestAccess]]
"""`open_to_guests`, with its arguments."""


def host_on_the_full_screen(host: Host, opening: Opening) -> None:
    launch(host, _sharing(host, opening), opener=SshTableOpener)


def host_plainly(host: Host, opening: Opening) -> None:
    async def play() -> None:
        with StandardLines() as lines:
            await PlainTable(host.connect(), lines).run()

    _run(host, opening, play)


def host_headless(host: Host, opening: Opening) -> None:
    """Run a table with no screen, until it is signalled or the host fails."""

    async def deal() -> None:
        faults: asyncio.Queue[Exception] = asyncio.Queue()
        host.on_fault, host.on_unsaved = faults.put_nowait, _tell_of_the_disk
        print("The table is open until you press ctrl+c.", flush=True)
        host.start()
        raise await faults.get()

    _run(host, opening, deal)


def _tell_of_the_disk(problem: str) -> None:
    waits = f"{problem} The table waits, and tries again."
    print(waits if problem else "Saving works again, and play goes on.", file=sys.stderr)


@asynccontextmanager
async def _sharing(host: Host, opening: Opening) -> AsyncIterator[None]:
    access = await opening()
    try:
        lines = filter(None, lines_to_send(host.invitations()))
        print(f"Listening on {access.place}.", *lines, sep="\n", flush=True)
        yield
    finally:
        host.close()
        await access.wait_closed()


def _run(host: Host, opening: Opening, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Do the work at an open table. A signal ends it, and exits once the guests are told."""
    signals: list[int] = []

    async def main() -> None:
        loop, stopping = asyncio.get_running_loop(), asyncio.Event()

        def stop(number: int, frame: object) -> None:
            signals.append(number)
            loop.call_soon_threadsafe(stopping.set)

        with job_control.handling(dict.fromkeys(_endings(), stop)):
            async with _sharing(host, opening):
                working = asyncio.create_task(work())
                waiting = asyncio.create_task(stopping.wait())
                await asyncio.wait((working, waiting), return_when=asyncio.FIRST_COMPLETED)
                waiting.cancel()
                if not working.cancel():
                    working.result()

    if host.notice:
        print(host.notice, file=sys.stderr)
    asyncio.run(main())
    with suppress(OSError):  # The terminal may have gone.
        print(host.farewell, flush=True)
    if signals:
        sys.exit(128 + signals[0])


def _endings() -> list[str]:
    """Name the signals that close the table. Under `nohup` a hang-up is not one of them."""
    nohup = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    return [name for name in job_control.ENDINGS if not (nohup and name == "SIGHUP")]
