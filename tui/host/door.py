"""The host's interface to guests' codes and invitations."""

from collections.abc import Mapping
from typing import Literal, Protocol

from engine.hosting.roles import GAME_MASTER, SPECTATOR, Role
from engine.records import Record


class Guest(Record, order=True):
    """Whoever holds one code."""

    kind: Literal["seat", "watch", "gm"]
    name: str = ""
    """Of the seat, as the roster spells it."""

    @property
    def role(self) -> Role:
        if self.kind == "seat":
            return Role(seats=frozenset({self.name}))
        return SPECTATOR if self.kind == "watch" else GAME_MASTER


SPECTATORS, GUEST_GAME_MASTER = Guest("watch"), Guest("gm")


class Invitations(Record, kw_only=True):
    addresses: tuple[str, ...]
    """This machine's, the likeliest first."""
    port: int
    fingerprint: str
    codes: Mapping[Guest, str]

    def line(self, guest: Guest, address: str) -> str:
        return f"ssh -p {self.port} {self.codes[guest]}@{address}"


class Dismissed(Exception):
    """The host has ended a connection. The message is for the guest."""


class Door(Protocol):
    """Keeps the guests' codes. A change is stored before it returns, or raises Refused."""

    def invitations(self) -> Invitations:
        """A code for each of the `guests`, and always for spectators and a game master."""

    def guests(self) -> frozenset[Guest]:
        """The seats that guests play, and the game master if that is a guest."""

    def invite(self, guest: Guest) -> None: ...

    def withdraw(self, guest: Guest) -> None:
        """Withdraw a guest's invitation, so that their code lets nobody in."""

    def replace_code(self, guest: Guest) -> None: ...
