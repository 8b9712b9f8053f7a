"""The commands for a table that cannot be saved where it is."""

from pathlib import Path

from engine.errors import Refused
from engine.hosting.commands import Command
from engine.hosting.roles import Role
from engine.session import Session


class Unsaved(Refused):
    """A command was sound, but could not be saved, and so was not carried out."""


class SaveAgain(Command):
    """Go on saving: to a new file, which gets the whole session, or else to the same one."""

    path: Path | None = None

    def check(self, role: Role, session: Session) -> None:
        if not role.keyboard:
            raise Refused("The save is looked after at the host's keyboard.")
