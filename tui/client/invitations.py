"""The lines that a host sends to guests, in words."""

from engine.hosting.updates import Company
from engine.text import listed
from tui.host.door import GUEST_GAME_MASTER, Guest, Invitations


def whose(guest: Guest) -> str:
    return {"watch": "Spectators", "gm": "The game master"}.get(guest.kind, guest.name)


def guests_of(company: Company) -> list[Guest]:
    seats = [Guest("seat", name) for name in sorted(company.present | company.absent)]
    return seats if company.game_master is None else [*seats, GUEST_GAME_MASTER]


def in_order(invitations: Invitations) -> list[Guest]:
    """The seats, then a game master, then spectators."""
    return sorted(invitations.codes, key=lambda guest: ("seat", "gm", "watch").index(guest.kind))


def lines_to_send(invitations: Invitations) -> list[str]:
    address, *others = invitations.addresses
    return [
        *(f"{whose(each)}: {invitations.line(each, address)}" for each in in_order(invitations)),
        f"This machine is also at {listed(others)}." if others else "",
        f"The key's fingerprint is {invitations.fingerprint}",
    ]
