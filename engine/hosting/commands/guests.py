"""Commands for a table with guests: talk, revealing a game, and who holds which code."""

from collections.abc import Iterable
from typing import ClassVar

from engine.errors import Refused
from engine.hosting.commands.base import (
    Command,
    Giver,
    Offer,
    Typed,
    check_between_games,
    check_owner,
)
from engine.hosting.updates import Attendance, Update
from engine.names import seat_name, to_type
from engine.records import replace
from engine.session.log import (
    GUEST_GAME_MASTER,
    LONGEST_TALK,
    OWNER,
    SPECTATORS,
    Ejected,
    Guest,
    HandedOver,
    Invited,
    Recoded,
    Revealed,
    Talked,
    Uninvited,
)
from engine.session.roster import Roster
from engine.session.table import Table
from engine.text import checked_name, folded

_NOT_SEATS = {
    "watch": SPECTATORS,
    "spectators": SPECTATORS,
    "gm": GUEST_GAME_MASTER,
    "owner": OWNER,
}


class Say(Command):
    word, key, help = "say", "t", "Talk to the table."
    needs_text = free_text = True

    text: str = ""

    @classmethod
    def read(cls, typed: Typed) -> Command:
        return cls(typed.text)

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        return (Offer(cls("good luck"), "good luck"),) if update.status.company else ()

    def check(self, update: Update) -> None:
        if not update.role.takes_part:
            raise Refused("Only those who play can talk at the table.")

    def carry_out(self, table: Table, giver: Giver) -> None:
        text = checked_name(self.text, "A line of talk", LONGEST_TALK)
        table.aside(Talked(giver.speaker, text))


class Reveal(Command):
    word, help = "reveal", "Open this game's hidden dice to every guest's replay."
    has_shortcuts = True

    number: int

    @classmethod
    def read(cls, typed: Typed) -> Command:
        if typed.text:
            raise Refused(f"{cls.word} takes nothing after it.")
        return cls(typed.update.evening.game.number)

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        game = update.evening.game
        if not (update.status.company and game.about.secrets):
            return ()
        question = "Show this game's hidden dice to every guest and spectator, in its replay?"
        return (Offer(cls(game.number), label="reveal to all", question=question, key="a"),)

    def check(self, update: Update) -> None:
        check_owner(update, "reveal a game")
        evening = update.evening
        if self.number == evening.game.number and not evening.game.outcome:
            raise Refused("A game's secrets are kept until it is over.")
        if self.number in evening.revealed:
            raise Refused(f"Game {self.number} has been revealed already.")

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.aside(Revealed(table.session.numbered(self.number).number))


class GuestCommand(Command):
    """Changes who holds a place. The host then brings the codes into line with the log."""

    needs_text = True
    short_label: ClassVar[str]
    question: ClassVar[str] = ""
    """These two are for the screen of invitations."""

    guest: Guest

    @classmethod
    def read(cls, typed: Typed) -> Command:
        return cls(_NOT_SEATS.get(folded(typed.text)) or Guest("seat", typed.name()))

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        people = (Guest("seat", p.name) for p in update.evening.seated if not p.bot)
        chair = (GUEST_GAME_MASTER,) if update.evening.game.has_game_master else ()
        return (
            Offer(cls(each), to_type(each.name) or each.kind)
            for each in (*people, *chair, SPECTATORS)
        )

    def check(self, update: Update) -> None:
        check_owner(update, "invite guests, or send them away")
        if (company := update.status.company) is None:
            raise Refused("This table is not open to guests.")
        self.check_place(self._as_spelled(Roster(update.evening.players)), company)
        if self.guest == GUEST_GAME_MASTER:
            check_between_games(update, f"{self.word} gm")

    def check_place(self, guest: Guest, company: Attendance) -> None:
        if guest not in company.guests:
            raise Refused(f"{guest.title} is not a guest.")
        if not company.is_open:
            raise Refused("This table is not open to guests.")

    def carry_out(self, table: Table, giver: Giver) -> None:
        guest = self._as_spelled(table.session.roster)
        hand_over(table, guest.name)
        table.aside(self.event(guest, giver))

    def event(self, guest: Guest, giver: Giver) -> Invited | Uninvited | Recoded | Ejected:
        raise NotImplementedError

    def _as_spelled(self, roster: Roster) -> Guest:
        """Spell the name as the roster does. Somebody who is about to be seated may be invited."""
        if self.guest.kind != "seat":
            return self.guest
        at = roster.place(self.guest.name)
        name = seat_name(self.guest.name) if at is None else roster.players[at].name
        return replace(self.guest, name=name)


class Invite(GuestCommand):
    word, key, help = "invite", "i", "Make that seat, or gm, a guest's."
    short_label = "invite"

    def check_place(self, guest: Guest, company: Attendance) -> None:
        if guest in company.guests:
            raise Refused(f"{guest.title}: there is a code already.")
        if guest == OWNER:
            raise Refused("The host's keyboard owns this table.")
        if not company.is_open:
            raise Refused("This table is not open to guests.")

    def event(self, guest: Guest, giver: Giver) -> Invited:
        return Invited(guest.kind, guest.name, giver.name)


class Uninvite(GuestCommand):
    word, key, help = "uninvite", "p", "Play that seat at the host's keyboard."
    short_label = "play here"
    question = "Take this place back to the keyboard? Their line then only knocks here."

    def check_place(self, guest: Guest, company: Attendance) -> None:
        if guest not in company.guests:
            raise Refused(f"{guest.title} is not a guest.")
        if company.is_headless or guest == SPECTATORS:
            raise Refused("There is no keyboard here for that place to go back to.")

    def event(self, guest: Guest, giver: Giver) -> Uninvited:
        return Uninvited(guest.kind, guest.name, giver.name)


class Recode(GuestCommand):
    word, key, help = "recode", "n", "Replace the code of a seat, of watch or of gm."
    short_label = "new code"
    question = "Replace the code? The old line stops working."

    def event(self, guest: Guest, giver: Giver) -> Recoded:
        return Recoded(guest.kind, guest.name, giver.name, guest.name in giver.connected)


class Eject(GuestCommand):
    word, key, help = "eject", "x", "Send a guest away, and replace their code."
    short_label = "send away"
    question = "Send them away? Their line stops working, and a new one is made."

    def check_place(self, guest: Guest, company: Attendance) -> None:
        super().check_place(guest, company)
        if guest == OWNER:
            raise Refused("The owner cannot be sent away. For a new code: recode owner")

    def event(self, guest: Guest, giver: Giver) -> Ejected:
        return Ejected(guest.kind, guest.name, giver.name)


def hand_over(table: Table, name: str) -> None:
    """Log that a seat changes hands, unless it has no secret yet for anybody new to see."""
    session, game = table.session, table.game
    if name in session.unused_codes or any(each.holds_secrets_of(name) for each in session.games):
        in_hand = game.about.secrets and name in game.names and game.position > 0 and not game.over
        table.aside(HandedOver(name, in_hand))
