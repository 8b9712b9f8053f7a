"""Typed commands for a table with guests."""

from collections.abc import Callable

from engine.hosting.commands import Command, Reveal, Say
from engine.hosting.updates import Update
from engine.text import folded
from tui.client.orders.order import Order, Reader, roster_of
from tui.host.door import GUEST_GAME_MASTER, SPECTATORS, Guest
from tui.host.sharing import Invite, PlayHere, ReplaceCode, SendAway

_NOT_SEATS = {"watch": SPECTATORS, "spectators": SPECTATORS, "gm": GUEST_GAME_MASTER}


def _for_a_guest(command: Callable[[Guest], Command]) -> Reader:
    def read(text: str, update: Update) -> Command:
        roster = roster_of(update)
        if roster.place(text) is None and folded(text) in _NOT_SEATS:
            return command(_NOT_SEATS[folded(text)])
        return command(Guest("seat", roster.named(text).name))

    return read


def _can_talk(update: Update) -> bool:
    role = update.role
    return bool(update.status.company and (role.seats or role.keyboard or role.game_master))


def _owns_the_door(update: Update) -> bool:
    return bool(update.status.company and update.role.owner)


def _at_the_door(example: str, help: str, command: Callable[[Guest], Command]) -> Order:
    return Order(example, help, _for_a_guest(command), suits=_owns_the_door)


ORDERS = (
    Order(
        "say good luck",
        "Talk to the table.",
        lambda text, update: Say(text),
        suits=_can_talk,
        free_text=True,
    ),
    Order(
        "reveal",
        "Open this game's secrets to every guest's replay.",
        lambda text, update: Reveal(update.evening.game.number),
        "between games",
        _owns_the_door,
    ),
    _at_the_door("invite Di", "Make that seat, or gm, a guest's.", Invite),
    _at_the_door("recode Di", "Replace the code of a seat, of watch or of gm.", ReplaceCode),
    _at_the_door("eject Di", "Send a guest away, and replace their code.", SendAway),
    _at_the_door("uninvite Di", "Play that seat at the host's keyboard.", PlayHere),
)
