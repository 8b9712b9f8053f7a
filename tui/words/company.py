"""Who is at a shared table, in words."""

from engine.hosting.commands import MakeRuling, PlayAgain, StepAway, allows, offers_of
from engine.hosting.updates import Attendance, Update
from engine.rules import ONLOOKER
from engine.text import counted, listed


def who_is_here(company: Attendance) -> str:
    present, absent = _names(company, connected=True), _names(company, connected=False)
    parts = [
        f"Connected: {listed(present)}." if present else "",
        f"Not connected: {listed(absent)}." if absent else "",
        f"{counted(company.spectators, 'spectator')}." if company.spectators else "",
        f"{company.steward} is the steward." if company.steward else "",
        "" if company.is_open else "The table is not open to guests.",
    ]
    return " ".join(filter(None, parts)) or "No guest is invited yet."


def awaiting(update: Update, *, for_a_ruling: bool) -> str:
    """Which person elsewhere the table is waiting for; empty if it is a bot, or this client."""
    here, game, scene = update.status.company, update.evening.game, update.sights[ONLOOKER].scene
    if here is None:
        return ""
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
    if now.steward and now.steward != was.steward:
        lines.append(f"{now.steward} is the steward, and starts games while no owner is here.")
    return lines


_GAME_MASTER = "the game master"


def _names(company: Attendance, *, connected: bool) -> list[str]:
    seats = sorted(company.present if connected else company.absent)
    return [*seats, _GAME_MASTER] if company.game_master is connected else seats


def _capital(name: str) -> str:
    return name.capitalize() if name == _GAME_MASTER else name
