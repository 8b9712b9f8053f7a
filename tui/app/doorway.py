"""The app's way to open a table to guests. It is handed one, and so knows nothing of SSH."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from tui.host.door import Guest
from tui.host.host import Host


class Reach(NamedTuple):
    everywhere: bool
    """On every interface, or else to this machine only."""
    port: int


class Doorway(Protocol):
    def last_reach(self, host: Host | None) -> Reach:
        """Where that table last listened, or else the usual place."""

    async def open_new(
        self, reach: Reach, new_table: Callable[[], Host], guests: Sequence[Guest]
    ) -> Host:
        """The table is made only once the port is had. Raises Refused or SaveError."""

    async def open(self, reach: Reach, host: Host) -> None:
        """Until the host is closed. Its earlier guests keep their seats and their codes."""

    async def wait_closed(self) -> None:
        """Until the guests of every closed table have been told so."""
