"""What has been said to the people at one terminal, kept until it is shown to the right one."""

from collections.abc import Container
from typing import NamedTuple

from engine.hosting.roles import Role
from engine.hosting.updates import Update
from engine.session.log import Confided, Speech, Whispered


class Heard(NamedTuple):
    event: Speech
    reader: str = ""
    """The one person at a shared keyboard who may see it; empty if it is for whoever looks."""


class Inbox:
    """Holds unread speech by name, so that a whisper outlasts its game and needs no seat."""

    def __init__(self) -> None:
        self._open: list[Speech] = []
        self.whispers: dict[str, list[Speech]] = {}
        """By name, those that must wait until that person has the keyboard to themselves."""

    def hear(self, event: Speech) -> None:
        self._open.append(event)

    def hear_openly(self, update: Update) -> None:
        """Take what anybody at this terminal may read."""
        is_shared = _is_shared(update.role)
        self._open += [each for each in update.said if each.known_to(None) or not is_shared]

    def keep_whispers(self, update: Update) -> None:
        """Take what is for only some of those at this terminal."""
        for event in update.said if _is_shared(update.role) else ():
            for name in event.names if isinstance(event, Whispered) else ():
                if name in update.role.seats:
                    self.whispers.setdefault(name, []).append(event)

    def next_reader(self, latest: Update, but_not: Container[str]) -> str:
        """Name somebody here for whom a whisper waits; empty if there is none."""
        here = latest.role.seats & {p.name for p in latest.evening.seated if not p.stand_in}
        return next((name for name in self.whispers if name in here and name not in but_not), "")

    def take(self, reader: str) -> list[Heard]:
        """Hand over all that is open, and the reader's own whispers."""
        said, self._open = self._open, []
        return [*map(Heard, said), *(Heard(each, reader) for each in self.whispers.pop(reader, ()))]


def is_whispered_to(role: Role, event: Speech) -> bool:
    """Say whether it is a whisper to somebody in this role, and not one of their own."""
    return isinstance(event, Confided if role.game_master else Whispered)


def _is_shared(role: Role) -> bool:
    return len(role.seats) > 1 and not role.game_master
