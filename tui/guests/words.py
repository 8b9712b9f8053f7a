"""A shared table in words: who is here, how far to trust the host, and the lines to send guests."""

from typing import NamedTuple

from engine.hosting.commands import MakeRuling, PlayAgain, StepAway, allows, offers_of
from engine.hosting.updates import Attendance, Update
from engine.rules import ONLOOKER
from engine.session.log import GUEST_GAME_MASTER, SPECTATORS, Guest
from engine.session.players import NPC
from engine.text import counted, listed
from tui.host.guests import Invitations

CHOSEN_SEED = "The host chose this table's seed. Whoever knows it can foresee dice and bots."
LIVE_HANDS = "The host's machine holds every hidden hand, even while it is in play."
PLAIN_MODE = "For plain text (screen readers), add -t after ssh and plain at the end."


def own_code(code: str) -> str:
    return f"Your own code is {code}. From now on, join with it in place of the spectators'."


def who_is_here(company: Attendance) -> str:
    present, absent = _names(company, connected=True), _names(company, connected=False)
    parts = [
        f"Connected: {listed(present)}." if present else "",
        f"Not connected: {listed(absent)}." if absent else "",
        f"{counted(company.spectators, 'spectator')}." if company.spectators else "",
        f"Knocking: {listed(company.knocks)}." if company.knocks else "",
        f"{company.steward} is the steward." if company.steward else "",
        "" if company.is_open else "The table is not open to guests.",
    ]
    return " ".join(filter(None, parts)) or "No guest is invited yet."


def deal_waits(company: Attendance) -> str:
    are = "are" if company.awaited[1:] else "is"
    return f"The game is dealt once {listed(company.awaited)} {are} here."


def awaiting(update: Update, *, for_a_ruling: bool) -> str:
    """Say which person elsewhere the table waits for; empty if it is a bot, or this client."""
    here, game, scene = update.status.company, update.evening.game, update.sights[ONLOOKER].scene
    if here is None:
        return ""
    if here.awaited:
        name = here.awaited[0]
        offer = f" For a stand-in: away {name}" if allows(update, StepAway(name)) else ""
        return f"{deal_waits(here)}{offer}"
    if scene.turn is None:
        starter = here.steward or ("the owner" if here.is_headless else "the host")
        return (
            "" if allows(update, PlayAgain()) else f"Waiting for {starter} to start the next game."
        )
    if for_a_ruling:
        absent = ", who is not connected" if here.game_master is False else ""
        way_on = "".join(f" To go on: {offer.line}" for offer in offers_of(MakeRuling, update))
        return "" if update.role.game_master else f"Waiting for the game master{absent}.{way_on}"
    name = game.names[scene.turn]
    if scene.bots[scene.turn] or scene.turn in update.seats:
        return ""
    if name not in here.absent:
        return f"Waiting for {name}."
    offer = f" For a stand-in: away {name}" if allows(update, StepAway(name)) else ""
    reopen = "" if here.is_open else " To let guests in, resume with --listen."
    return f"Waiting for {name}, who is not connected.{reopen}{offer}"


def comings_and_goings(was: Attendance, now: Attendance) -> list[str]:
    before, after = _names(was, connected=True), _names(now, connected=True)
    lines = [f"{_capital(name)} has connected." for name in after if name not in before]
    lines += [f"{_capital(name)} has disconnected." for name in before if name not in after]
    lines += [f"{name} is knocking." for name in now.knocks if name not in was.knocks]
    gone = (name for name in was.knocks if name not in (*now.knocks, *now.present, *now.absent))
    lines += [f"{name} is no longer knocking." for name in gone]
    if now.steward and now.steward != was.steward:
        lines.append(f"{now.steward} is the steward, and starts games while no owner is here.")
    return lines


_GAME_MASTER = "the game master"


def _names(company: Attendance, *, connected: bool) -> list[str]:
    seats = sorted(company.present if connected else company.absent)
    return [*seats, _GAME_MASTER] if company.game_master is connected else seats


def _capital(name: str) -> str:
    return name.capitalize() if name == _GAME_MASTER else name


def cautions(update: Update) -> list[str]:
    """List what a guest should know: how far to trust the host, and any new code of their own."""
    if update.role.keyboard or not update.status.company:
        return []
    evening, code = update.evening, update.status.own_code
    applies = {
        own_code(code): code,
        CHOSEN_SEED: evening.seed_is_chosen,
        LIVE_HANDS: evening.game.about.secrets,
    }
    return [text for text in applies if applies[text]]


class Cautions:
    """Gives each caution once a visit, as soon as it applies."""

    def __init__(self) -> None:
        self._told: set[str] = set()

    def take_new(self, update: Update) -> list[str]:
        new = [text for text in cautions(update) if text not in self._told]
        self._told.update(new)
        return new


class Attendee(NamedTuple):
    """A place that a guest has, or could be given."""

    guest: Guest
    state: str
    is_guest: bool
    is_connected: bool
    is_knocking: bool = False

    @property
    def is_awaited(self) -> bool:
        return self.is_guest and not self.is_connected and self.guest != SPECTATORS


def attendees(update: Update) -> list[Attendee]:
    """List people's seats, any game master, the spectators, and then those who are knocking."""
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
    found.append(Attendee(SPECTATORS, watching, True, bool(company.spectators)))
    knockers = (Guest("seat", name) for name in company.knocks)
    return found + [Attendee(each, "knocking", False, False, is_knocking=True) for each in knockers]


def lines_to_send(invitations: Invitations) -> list[str]:
    address, *others = invitations.addresses
    return [
        *(f"{each.title}: {invitations.line(each, address)}" for each in invitations.codes),
        f"This machine is also at {listed(others)}." if others else "",
        f"The key's fingerprint is {invitations.fingerprint}",
        PLAIN_MODE,
    ]
