"""The lines that a host sends to guests, in words."""

from typing import NamedTuple

from engine.hosting.updates import Update
from engine.log import GUEST_GAME_MASTER, SPECTATORS, Guest
from engine.players import NPC
from engine.text import listed
from tui.host.door import Invitations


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
            "the steward" if player.name == company.steward else "",
            "a stand-in plays" if player.stand_in else "",
        )
        for player in evening.seated
        if not (player.bot or (player.traits.get(NPC.key) and evening.game.has_game_master))
    ]
    if evening.game.has_game_master:
        found.append(attendee(GUEST_GAME_MASTER, company.game_master))
    watching = f"{company.spectators or 'nobody'} watching"
    return [*found, Attendee(SPECTATORS, watching, True, bool(company.spectators))]


def lines_to_send(invitations: Invitations) -> list[str]:
    address, *others = invitations.addresses
    return [
        *(f"{each.title}: {invitations.line(each, address)}" for each in invitations.codes),
        f"This machine is also at {listed(others)}." if others else "",
        f"The key's fingerprint is {invitations.fingerprint}",
    ]
