"""Commands for asking for a seat, and for answering. The host keeps the knocks, out of the log."""

from collections.abc import Iterable

from engine.errors import Refused
from engine.hosting.commands.base import (
    Command,
    Giver,
    Offer,
    Typed,
    check_no_knockout,
    check_owner_or_steward,
)
from engine.hosting.commands.guests import Invite
from engine.hosting.commands.seats import Join
from engine.hosting.updates import Update
from engine.names import same_name, seat_name, typed_seat
from engine.records import MOST_SEATS
from engine.session.log import Guest
from engine.session.players import DEFAULT_PURSE, NPC
from engine.session.roster import Roster
from engine.session.table import Table
from engine.text import listed, quoted

NAME_IS_TAKEN = "The club has that name. If it is yours, join with your own line; else try another."


class Knock(Command):
    word, label, key, help = "knock", "knock", "j", "Ask for a seat, under a name that is new here."
    has_shortcuts = True

    name: str

    @classmethod
    def read(cls, typed: Typed) -> Command:
        return cls(typed.text)

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        question = "Under what name do you ask for a seat?"
        return (Offer(cls("NAME"), "NAME", "knock for a seat", question, True, cls.key),)

    def check(self, update: Update) -> None:
        status = update.status
        if update.role.takes_part or not status.company:
            raise Refused("Only a spectator can knock.")
        if status.knocked_as:
            raise Refused(f"You have knocked already, as {status.knocked_as}.")
        if not self.name:
            raise Refused("knock needs the name that you would play under, as in: knock Di")
        if same_name(self.name, status.company.knocks) is not None:
            raise Refused("Somebody is knocking under that name already.")
        if Roster(update.evening.players).place(seat_name(self.name)) is not None:
            raise Refused(NAME_IS_TAKEN)

    def answered(self, typed: Typed) -> Command:
        return Knock(typed.text)


class Answer(Command):
    """An answer to a knock."""

    needs_text = True
    has_shortcuts = True

    name: str

    @classmethod
    def read(cls, typed: Typed) -> Command:
        knocks = _knocks(typed.update)
        at = typed_seat(typed.text, knocks)
        return cls(typed.text if at is None else knocks[at])

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        for at, name in enumerate(_knocks(update)):
            if cls.key and not at:
                yield Offer(cls(name), name, f"{cls.word} {name}", key=cls.key)
            else:
                yield Offer(cls(name), name, name)

    def check(self, update: Update) -> None:
        check_owner_or_steward(update, "answer a knock")
        if self.name not in (knocks := _knocks(update)):
            others = f" Knocking: {listed(knocks)}." if knocks else ""
            raise Refused(f"Nobody is knocking as {quoted(self.name)}.{others}")


class Admit(Answer):
    word, label, key = "admit", "admit", "j"
    help = "Give a seat to somebody who has knocked, from the next game on."

    def check(self, update: Update) -> None:
        super().check(update)
        evening = update.evening
        player = next((each for each in evening.seated if each.name == self.name), None)
        if player is None:
            check_no_knockout(update)
            if len(evening.seated) == MOST_SEATS:
                raise Refused(f"A table has at most {MOST_SEATS} seats.")
        elif player.bot or (evening.game.has_game_master and player.traits.get(NPC.key)):
            raise Refused(f"The seat called {self.name} here is not played by a person of its own.")

    def carry_out(self, table: Table, giver: Giver) -> None:
        session, guest = table.session, Guest("seat", self.name)
        at = session.roster.place(self.name)
        if at is None or not session.roster.players[at].seated:
            # Somebody who has sat here before still has the coins that they left with.
            Join(self.name, DEFAULT_PURSE if at is None else 0).carry_out(table, giver)
        if guest not in session.guests:
            Invite(guest).carry_out(table, giver)


class Decline(Answer):
    word, label, help = "decline", "decline", "Turn down a knock. Their line is not replaced."


def _knocks(update: Update) -> tuple[str, ...]:
    return update.status.company.knocks if update.status.company else ()
