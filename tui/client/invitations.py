"""The lines that a host sends to guests, in words."""

from typing import NamedTuple

from engine.hosting.updates import Company, Update
from engine.options import GM
from engine.text import listed
from tui.host.door import GUEST_GAME_MASTER, SPECTATORS, Guest, Invitations


class Attendee(NamedTuple):
    """A place that a guest has, or could be given."""

    guest: Guest
    state: str
    is_guest: bool
    is_connected: bool

    @property
    def is_awaited(self) -> bool:
        return self.is_guest and not self.is_connected and self.guest != SPECTATORS


def attendees(update: Update) -> list[Attendee]:
    """Every place that a guest could have: people's seats, a game master, then spectators."""
    company, evening = update.status.company, update.evening
    if company is None:
        return []

    def attendee(guest: Guest, connected: bool | None, *remarks: str) -> Attendee:
        keyboard = "at this keyboard" if update.role.keyboard else "at the host's keyboard"
        state = {None: keyboard, True: "connected", False: "not connected"}[connected]
        state = ", ".join(filter(None, (state, *remarks)))
        return Attendee(guest, state, connected is not None, bool(connected))

    connected = dict.fromkeys(company.present, True) | dict.fromkeys(company.absent, False)
    found = [
        attendee(
            Guest("seat", player.name),
            connected.get(player.name),
            "owns the table" if player.name == company.owner else "",
            "a stand-in plays" if player.stand_in else "",
        )
        for player in evening.seated
        if not player.bot
    ]
    if evening.game.options.get(GM.key) is True:
        found.append(attendee(GUEST_GAME_MASTER, company.game_master))
    watching = f"{company.spectators or 'nobody'} watching"
    return [*found, Attendee(SPECTATORS, watching, True, bool(company.spectators))]


def whose(guest: Guest) -> str:
    return {"watch": "Spectators", "gm": "The game master"}.get(guest.kind, guest.name)


def guests_of(company: Company) -> list[Guest]:
    seats = [Guest("seat", name) for name in sorted(company.present | company.absent)]
    return seats if company.game_master is None else [*seats, GUEST_GAME_MASTER]


def in_order(invitations: Invitations) -> list[Guest]:
    """The invited guests, sorted: the seats, then a game master, then spectators."""
    return sorted(invitations.codes, key=lambda guest: ("seat", "gm", "watch").index(guest.kind))


def lines_to_send(invitations: Invitations) -> list[str]:
    address, *others = invitations.addresses
    return [
        *(f"{whose(each)}: {invitations.line(each, address)}" for each in in_order(invitations)),
        f"This machine is also at {listed(others)}." if others else "",
        f"The key's fingerprint is {invitations.fingerprint}",
    ]
