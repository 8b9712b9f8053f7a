"""One client's line to the host. All that a client learns or does goes through here."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from engine.evening.money import Owing
from engine.hosting.commands import Command
from engine.hosting.scenes import Hint
from engine.hosting.updates import Update
from tui.host.guests import Invitations
from tui.host.thinking import Think

if TYPE_CHECKING:
    from engine.evening.ledger import Ledger
    from engine.evening.recap import Recap
    from engine.study.replay import Replay


class Listener(Protocol):
    """Receives a connection's updates.

    It is called in the middle of somebody else's command, so it must only take note, and return.
    """

    def receive(self, update: Update) -> None: ...

    def lose(self, reason: Exception) -> None:
        """Called when the connection has ended, and no more updates will come."""


class Connection(Protocol):
    @property
    def think(self) -> Think:
        """Works out a client's own figures, such as live odds, without holding up the table."""

    def listen(self, listener: Listener, beat: Callable[[], float]) -> None:
        """Start the updates, the first at once. `beat` is the seconds wanted between steps."""

    def send(self, command: Command, stamp: int) -> None:
        """Give a command, and return once it is saved and its update received.

        If it is Refused, nothing changes.
        """

    def hurry(self) -> None:
        """Make at once the throws and forced moves of this connection's own seats."""

    async def hint(self) -> Hint: ...

    def replay(self) -> "Replay": ...

    def ledger(self) -> "Ledger": ...

    def recap(self) -> "Recap": ...

    def tab(self) -> list[Owing]:
        """The club's tab for the owner, and for anyone else their own part of it."""

    def invitations(self) -> Invitations:
        """The table's invitations. Only the owner of a shared table may ask."""

    def leave(self) -> None: ...
