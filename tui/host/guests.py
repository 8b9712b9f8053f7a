"""The host's interface to guests' codes and invitations."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from engine.records import Record
from engine.session.log import Guest

CLOSED = "The host has closed the table."


class Invitations(Record, kw_only=True):
    addresses: tuple[str, ...]
    """This machine's addresses, the likeliest first."""
    port: int
    fingerprint: str
    codes: Mapping[Guest, str]

    def line(self, guest: Guest, address: str) -> str:
        return f"ssh -p {self.port} {self.codes[guest]}@{address}"


class Dismissed(Exception):
    """The host has ended a connection. The message is for the guest."""


class Knocker(Protocol):
    """Somebody with a line but no seat, who waits outside. Each method only takes note."""

    def let_in(self) -> None:
        """Called when they have a seat to connect to."""

    def dismiss(self, reason: str) -> None: ...


class GuestAccess(Protocol):
    """Keeps the codes. Who is a guest is for the session to say. Any of these may refuse."""

    def invitations(self, guests: Iterable[Guest]) -> Invitations:
        """Give these guests' codes, storing a new one for any who has none."""

    def passes(self, guests: Iterable[Guest]) -> Invitations:
        """Give these guests invitations whose codes open this table and no other."""

    def has_line(self, name: str) -> bool: ...

    def club_has(self, name: str) -> bool:
        """Say whether the name is that of somebody who has a line, or has played here before."""

    def replace_code(self, guest: Guest) -> None:
        """Store a new code in place of the guest's old ones: for a person, at every table."""

    def withdraw_codes(self, guest: Guest) -> None:
        """Stop a place's codes for this table from working. A person keeps their line."""
