"""The host's interface to guests' codes and invitations."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from engine.records import Record
from engine.session.log import Guest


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


class GuestAccess(Protocol):
    """Keeps the codes. Who is a guest is for the session to say."""

    def invitations(self, guests: Iterable[Guest]) -> Invitations:
        """Give these guests' codes, storing a new one for any who has none. Raises Refused."""

    def replace_code(self, guest: Guest) -> None:
        """Store a new code in place of the guest's old one. Raises Refused."""
