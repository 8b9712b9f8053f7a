"""A game master's commands."""

from engine.errors import Refused
from engine.hosting.commands import Command
from engine.hosting.roles import Role
from engine.log import LONGEST_STORY, Noted, TookOver, Whispered
from engine.moves import Move
from engine.session import Session
from engine.table import Table
from engine.text import checked_name


class Ruling(Command):
    def check(self, role: Role, session: Session) -> None:
        if not session.game.has_game_master:
            raise Refused("Only a game master can do that, and this table has none: set gm=on.")
        if not role.game_master:
            raise Refused("Only the game master can do that.")


class Rule(Ruling):
    """One of the game's own rulings. It names its seat, so it does not go stale as bots play."""

    ruling: Move

    def carry_out(self, table: Table) -> None:
        table.rule(self.ruling)


class Note(Ruling):
    text: str

    def carry_out(self, table: Table) -> None:
        table.aside(Noted(checked_name(self.text, "A note", LONGEST_STORY)))


class Whisper(Ruling):
    name: str
    text: str

    def carry_out(self, table: Table) -> None:
        name = table.session.roster.named(self.name).name
        table.aside(Whispered(name, checked_name(self.text, "A whisper", LONGEST_STORY)))


class TakeOver(Ruling):
    """Plays a bot's seat, or with `playing` off hands it back."""

    name: str
    playing: bool = True

    def carry_out(self, table: Table) -> None:
        table.aside(TookOver(table.session.roster.named(self.name).name, self.playing))
