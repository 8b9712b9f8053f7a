"""The interface through which the app opens a table to guests, knowing nothing of SSH."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from engine.session.log import Guest
from tui.host.host import Host


class ListenChoice(NamedTuple):
    everywhere: bool
    """Whether to listen on every interface, or else to this machine only."""
    port: int


class TableOpener(Protocol):
    def last_reach(self, host: Host | None) -> ListenChoice:
        """Where that table last listened, or else the usual place."""

    async def open_new(
        self, reach: ListenChoice, new_table: Callable[[], Host], guests: Sequence[Guest]
    ) -> Host:
        """Take the port, then make a table and open it to guests. Raises Refused or SaveError."""

    async def open(self, reach: ListenChoice, host: Host) -> None:
        """Open a running table to guests. Its earlier guests keep their seats and codes."""

    async def wait_closed(self) -> None:
        """Wait until the guests of every closed table have been told that it is closed."""
