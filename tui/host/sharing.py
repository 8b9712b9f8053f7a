"""A table with guests: the role of each connection, who is here, and the owner's say in that."""

from collections.abc import Sequence
from typing import Protocol

from engine.errors import Refused
from engine.hosting.commands import Command, StartGame
from engine.hosting.roles import Role
from engine.hosting.updates import Company
from engine.options import GM
from engine.records import replace
from engine.session import Session
from engine.text import checked_name
from tui.host.door import GUEST_GAME_MASTER, SPECTATORS, Door, Guest, Invitations

NOBODY_TO_TYPE = "With no keyboard, real dice need a game master to type them: set gm=on."


class Visitor(Protocol):
    role: Role
    """As it connected, before the host added what comes and goes."""

    def dismiss(self, reason: str) -> None: ...


class Sharing:
    """Tracks a table's guests and roles. Until it has a door, the keyboard plays everyone."""

    def __init__(self, session: Session, visitors: Sequence[Visitor]) -> None:
        """Start with no guests. `visitors` is the host's own list of its connections."""
        self._session, self._visitors = session, visitors
        self.door: Door | None = None
        self.headless = False
        self._issued: dict[Guest, Role] = {}
        """Who asked for each code that is new since the table opened."""

    def role_now(self, role: Role) -> Role:
        guests, session = self._guests(), self._session
        runs_it = role.game_master or (role.keyboard and GUEST_GAME_MASTER not in guests)
        game_master = runs_it and session.game.has_game_master
        seats = role.seats
        if role.keyboard or game_master:
            seats = frozenset(
                player.name
                for player in session.roster.seated
                if (game_master and player.taken_over)
                or not (player.bot or Guest("seat", player.name) in guests)
            )
        owner = role.owner or (self.headless and bool(role.seats) and self._owner() in role.seats)
        return replace(role, seats=seats, owner=owner, game_master=game_master)

    def company(self) -> Company | None:
        if self.door is None:
            return None
        guests, seats = self._guests(), self._guest_seats()
        present = frozenset(name for name in seats if self._holding(Guest("seat", name)))
        invited = self._session.game.has_game_master and GUEST_GAME_MASTER in guests
        return Company(
            present=present,
            absent=frozenset(seats) - present,
            spectators=len(self._holding(SPECTATORS)),
            game_master=bool(self._holding(GUEST_GAME_MASTER)) if invited else None,
            owner=self._owner() if self.headless else "",
        )

    def admit(self, visitor: Visitor) -> None:
        """Admit a connection, which replaces any older one for that seat or game master."""
        role = visitor.role
        if role.game_master and self.door and GUEST_GAME_MASTER not in self._guests():
            self.door.invite(GUEST_GAME_MASTER)
        for other in [each for each in self._visitors if each.role == role]:
            if (role.seats or role.game_master) and not role.keyboard:
                other.dismiss("Your place has been taken by a newer connection with your code.")

    def refusal_of(self, role: Role) -> str:
        """Why that role has no place at the table now; empty if it has."""
        people = {player.name for player in self._session.roster.seated if not player.bot}
        if gone := sorted(role.seats - people):
            return f"{gone[0]} no longer has a person's seat at this table."
        if role.game_master and not self._session.game.has_game_master:
            return "This table has no game master."
        return ""

    def check(self, command: Command) -> None:
        """Refuses a game that nobody at this table could go on with."""
        session = self._session
        if not (self.headless and session.opened.manual_dice and isinstance(command, StartGame)):
            return
        if not GM.read(command.options.get(GM.key, True)):
            raise Refused(NOBODY_TO_TYPE)

    def invite_newcomers(self) -> None:
        """Invite every person who is not yet a guest, if the table is headless."""
        if self.door and self.headless:
            for player in self._session.roster.seated:
                if not player.bot and Guest("seat", player.name) not in self._guests():
                    self.invite(Guest("seat", player.name), Role(seats=frozenset({self._owner()})))

    def invitations(self, role: Role) -> Invitations:
        """The invitations that a role may see.

        An owner who is a guest could sit in any seat whose code they had, and read its dice. So
        they get only a code that they asked for themselves, until it has been used.
        """
        if not self.role_now(role).owner:
            raise Refused("Only the table's owner can see the invitations.")
        every, seats = self._open_door().invitations(), self._guest_seats()

        def is_shown(guest: Guest) -> bool:
            wanted = guest.name in seats if guest.name else self._session.game.has_game_master
            asked_for = self._issued.get(guest) == role and not self._holding(guest)
            return guest == SPECTATORS or (wanted and (role.keyboard or asked_for))

        return replace(every, codes={g: code for g, code in every.codes.items() if is_shown(g)})

    def invite(self, guest: Guest, by: Role) -> None:
        if guest not in self._guests():
            self._open_door().invite(guest)
            self._issued[guest] = by

    def replace_code(self, guest: Guest, by: Role) -> None:
        self._check_invited(guest)
        self._open_door().replace_code(guest)
        self._issued[guest] = by

    def withdraw(self, guest: Guest) -> None:
        self._check_invited(guest)
        if self.headless or guest == SPECTATORS:
            raise Refused("There is no keyboard here for that place to go back to.")
        self._open_door().withdraw(guest)
        self.send_away(guest, "Your place is now played at the host's keyboard.")

    def send_away(self, guest: Guest, reason: str) -> None:
        for visitor in self._holding(guest):
            visitor.dismiss(reason)

    def spelled(self, guest: Guest) -> Guest:
        """The guest, named as the roster spells it. One who is not yet seated is allowed."""
        if guest.kind != "seat":
            return guest
        roster = self._session.roster
        at = roster.place(guest.name)
        return Guest("seat", checked_name(guest.name) if at is None else roster.players[at].name)

    def _check_invited(self, guest: Guest) -> None:
        if guest.kind == "seat" and guest not in self._open_door().guests():
            raise Refused(f"{guest.name} is not a guest.")

    def _open_door(self) -> Door:
        if self.door is None:
            raise Refused("This table is not open to guests.")
        return self.door

    def _guests(self) -> frozenset[Guest]:
        return self.door.guests() if self.door else frozenset()

    def _guest_seats(self) -> list[str]:
        guests, seated = self._guests(), self._session.roster.seated
        return [p.name for p in seated if not p.bot and Guest("seat", p.name) in guests]

    def _holding(self, guest: Guest) -> list[Visitor]:
        role = guest.role
        return [visitor for visitor in self._visitors if visitor.role == role]

    def _owner(self) -> str:
        """The owner of a headless table: the first guest's seat that is connected."""
        connected = {name for visitor in self._visitors for name in visitor.role.seats}
        return next((name for name in self._guest_seats() if name in connected), "")


class DoorCommand(Command):
    deed = "invite guests, or send them away"

    guest: Guest

    def at_the_door(self, sharing: Sharing, by: Role) -> None:
        raise NotImplementedError


class Invite(DoorCommand):
    def at_the_door(self, sharing: Sharing, by: Role) -> None:
        sharing.invite(sharing.spelled(self.guest), by)


class ReplaceCode(DoorCommand):
    """Gives a guest a new code. Whoever is connected stays."""

    def at_the_door(self, sharing: Sharing, by: Role) -> None:
        sharing.replace_code(sharing.spelled(self.guest), by)


class SendAway(DoorCommand):
    """Disconnects a guest and replaces their code, so that they cannot come straight back."""

    def at_the_door(self, sharing: Sharing, by: Role) -> None:
        guest = sharing.spelled(self.guest)
        sharing.replace_code(guest, by)
        sharing.send_away(guest, "The table's owner has sent you away.")


class PlayHere(DoorCommand):
    """Gives a guest's place back to the host's keyboard."""

    def at_the_door(self, sharing: Sharing, by: Role) -> None:
        sharing.withdraw(sharing.spelled(self.guest))
