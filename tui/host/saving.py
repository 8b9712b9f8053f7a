"""The commands for a table that cannot be saved where it is."""

from pathlib import Path

from engine.errors import Refused
from engine.hosting.commands import Command
from engine.hosting.updates import Update


class Unsaved(Refused):
    """A command was sound, but could not be saved, and so was not carried out."""


class SaveAgain(Command):
    """Go on saving: to a new file, which gets the whole session, or else to the same one."""

    why_not_in_a_run = ""

    path: Path | None = None

    def check(self, update: Update) -> None:
        if not update.role.keyboard:
            raise Refused("Only the host's keyboard looks after the save.")
