"""Commands that stop and start the turn clock."""

from collections.abc import Iterable
from typing import ClassVar

from engine.errors import Refused
from engine.hosting.commands.base import Command, Giver, Offer, check_owner_or_steward
from engine.hosting.updates import Update
from engine.options import CLOCK
from engine.session.log import Paused
from engine.session.table import Table


class Pause(Command):
    word, label, help = "pause", "pause", "Stop the turn clock."
    stops: ClassVar[bool] = True

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        return (Offer(cls(), label="the turn clock"),)

    def check(self, update: Update) -> None:
        check_owner_or_steward(update, f"{self.word} the turn clock")
        if not update.evening.game.options.number(CLOCK.key):
            raise Refused("This game has no turn clock. For the next, set one such as clock=60.")
        if update.status.clock.is_paused == self.stops:
            raise Refused(f"The turn clock is {'already' if self.stops else 'not'} paused.")

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.aside(Paused(self.stops, giver.name))


class Unpause(Pause):
    word, label, help = "unpause", "unpause", "Start the turn clock again, with its full time."
    stops = False
