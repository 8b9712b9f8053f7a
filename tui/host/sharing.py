"""A table with guests: the role of each connection, who is here, and keeping their codes."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from engine.errors import Refused
from engine.hosting.commands import Decline, Giver, Knock
from engine.hosting.commands.guests import hand_over
from engine.hosting.commands.knocks import NAME_IS_TAKEN
from engine.hosting.roles import Role, code_holders, role_of, seats_at
from engine.hosting.updates import Attendance
from engine.names import seat_name
from engine.options import WAIT
from engine.records import replace
from engine.session.log import (
    GUEST_GAME_MASTER,
    OWNER,
    SPECTATORS,
    Ejected,
    Entry,
    Guest,
    GuestChange,
    Invited,
    Recoded,
    Uninvited,
)
from engine.session.table import Table
from tui.host.guests import GuestAccess, Invitations
from tui.host.knocks import Knocks


class ConnectedClient(Protocol):
    role: Role
    """The role with which it connected, before the host added ownership or seats."""
    own_code: str

    def dismiss(self, reason: str) -> None: ...


class Sharing:
    """Works out each connection's role from the session, and from who is connected."""

    def __init__(self, table: Table, visitors: Sequence[ConnectedClient]) -> None:
        """Start closed to guests. `visitors` is the host's own list of its connections."""
        self._table, self._session, self._visitors = table, table.session, visitors
        self.access: GuestAccess | None = None
        self.headless = False
        self.knocks = Knocks()
        self._unused: set[Guest] = set()
        """Those whose code has been made since the table opened, and has let nobody in yet."""

    @property
    def has_company(self) -> bool:
        """Whether the table is open to guests, or has some for whom it could be."""
        return self.access is not None or self._code_holders() != [SPECTATORS]

    def role_now(self, role: Role) -> Role:
        session, game = self._session, self._session.game
        has_chair = role.game_master or (role.keyboard and GUEST_GAME_MASTER not in session.guests)
        game_master = has_chair and game.has_game_master
        seats = role.seats | seats_at(session, keyboard=role.keyboard, game_master=game_master)
        # Even the question for a throw can tell of a secret, so only one person is asked.
        types_alone = game.has_game_master and game.about.secrets
        return replace(
            role,
            seats=seats,
            steward=self._steward() in role.seats,
            game_master=game_master,
            types_dice=game_master or (role.keyboard and not types_alone),
        )

    def giver(self, role: Role) -> Giver:
        """Say how the log names a role as it is now."""
        if role.keyboard:
            name = "the host"
        else:
            name = "the game master" if role.game_master else min(role.seats, default="the owner")
        speaker = min(role.seats) if len(role.seats) == 1 else name.capitalize()
        return Giver(
            name=name if self.has_company else "",
            seats=role.seats,
            is_game_master=role.game_master,
            speaker="The game master" if role.game_master else speaker,
            connected=frozenset(seat for each in self._visitors for seat in each.role.seats),
        )

    def company(self) -> Attendance | None:
        if not self.has_company:
            return None
        guests = self._code_holders()
        seats = frozenset(guest.name for guest in guests if guest.name)
        present = frozenset(name for name in seats if self._holding(Guest("seat", name)))
        is_afar = GUEST_GAME_MASTER in guests or (
            self.headless and self._session.game.has_game_master
        )
        return Attendance(
            present=present,
            absent=seats - present,
            spectators=len(self._holding(SPECTATORS)),
            game_master=bool(self._holding(GUEST_GAME_MASTER)) if is_afar else None,
            steward=self._steward(),
            guests=frozenset(guests) | self._session.guests,
            is_open=self.access is not None,
            is_headless=self.headless,
            knocks=self.knocks.names,
            awaited=self.awaited(),
        )

    def awaited(self) -> tuple[str, ...]:
        """Name the guests who are not here yet, if the game is to wait for them."""
        game = self._session.game
        if game.position or not game.options.on(WAIT.key):
            return ()
        absent = {guest.name for guest in self._code_holders() if not self._holding(guest)}
        return tuple(n for at, n in enumerate(game.names) if n in absent and not game.played_by(at))

    def refusal_of(self, role: Role) -> str:
        """Say why a role has no place at the table now; empty if it has."""
        if role.keyboard or self.access is None:
            return ""
        guests = self._code_holders()
        if gone := sorted(name for name in role.seats if Guest("seat", name) not in guests):
            return f"{gone[0]} no longer has a guest's seat at this table."
        if role.game_master and GUEST_GAME_MASTER not in guests:
            return "This table has no chair for a guest as its game master."
        if role == role_of(OWNER) and not self.headless:
            return "This table is owned by the host's keyboard."
        return ""

    def admit(self, visitor: ConnectedClient) -> None:
        """Give a connection its place, which it takes from any older one."""
        role = visitor.role
        self._unused -= {guest for guest in self._unused if role_of(guest) == role}
        if role.takes_part and not role.keyboard:
            for other in [v for v in self._visitors if v.role == role and v is not visitor]:
                other.dismiss("Your place has been taken by a newer connection with your code.")

    def invite(self, guests: Iterable[Guest]) -> None:
        """Give these places to guests for the host; with no keyboard, every person's place."""
        session, game = self._session, self._session.game
        wanted = list(guests)
        if self.headless:
            if game.has_game_master and (game.over or not game.position):
                wanted.append(GUEST_GAME_MASTER)
            unplayed = seats_at(session, keyboard=True, game_master=False)
            wanted += [Guest("seat", p.name) for p in session.roster.seated if p.name in unplayed]
        by = "the host" if game.position or game.number > 1 else ""
        for guest in dict.fromkeys(wanted):
            if guest not in session.guests:
                hand_over(self._table, guest.name)
                self._table.aside(Invited(guest.kind, guest.name, by))

    def follow(self, entries: Iterable[Entry]) -> None:
        """Bring the connections and the codes into line with new entries. Raises Refused."""
        for event in (each for entry in entries for each in entry.events):
            if not isinstance(event, GuestChange):
                continue
            guest = event.guest
            if isinstance(event, Uninvited):
                self._send_away(guest, "Your place is now played at the host's keyboard.")
            elif isinstance(event, Ejected):
                self._send_away(guest, "The table's owner has sent you away.")
            elif isinstance(event, Recoded) and guest == GUEST_GAME_MASTER:
                # Or else the new code could take the chair in the middle of a game.
                self._send_away(guest, "The game master's chair has a new code.")
            if self.access:
                self._change_codes(event, self.access)

    def change_knocks(self, command: Knock | Decline, visitor: ConnectedClient) -> None:
        if isinstance(command, Decline):
            self.knocks.turn_down(command.name, "The table has no seat for you just now.")
        elif self._open_access().club_has(command.name):
            raise Refused(NAME_IS_TAKEN)
        else:
            self.knocks.add_spectator(visitor, seat_name(command.name))

    def update_knocks(self) -> None:
        """Let in whoever has been given a seat, and end knocks under a name that is now taken."""
        if self.knocks.names:
            self.knocks.let_in({guest.name for guest in self._code_holders()})
            for name in filter(None, map(self.knocks.name_of, self._visitors)):
                if self._session.roster.place(name) is not None:
                    self.knocks.turn_down(name, "")

    def spectator_to_admit(self, name: str) -> ConnectedClient | None:
        """Find the spectator who knocked under a name, if it is not somebody else's by now."""
        spectator = next((v for v in self._visitors if self.knocks.name_of(v) == name), None)
        if spectator and self._open_access().club_has(name):
            self.knocks.withdraw(spectator)
            raise Refused(f"The club has gained somebody called {name} since that knock.")
        return spectator

    def seat(self, spectator: ConnectedClient) -> None:
        """Give an admitted spectator their seat and their code, on the same connection."""
        guest = Guest("seat", self.knocks.name_of(spectator))
        spectator.own_code = self._open_access().invitations([guest]).codes[guest]
        spectator.role = role_of(guest)
        self.knocks.withdraw(spectator)
        self.admit(spectator)

    def invitations(self, role: Role) -> Invitations:
        """Give the invitations that a role may see.

        An owner who is a guest could sit in any seat whose code they had, and read its dice. So
        they see a place's code only from when it is made until it is first used, and never a
        person's line, which would open other tables too.
        """
        if not role.owner:
            raise Refused("Only the table's owner can see the invitations.")
        access, guests = self._open_access(), self._code_holders()
        if role.keyboard:
            return access.invitations(guests)
        return access.passes(each for each in guests if each in {*self._unused, SPECTATORS, OWNER})

    def _open_access(self) -> GuestAccess:
        if self.access is None:
            raise Refused("This table is not open to guests.")
        return self.access

    def _change_codes(self, event: GuestChange, access: GuestAccess) -> None:
        guest = event.guest
        if isinstance(event, Uninvited):
            access.withdraw_codes(guest)
            return
        if not isinstance(event, Invited):
            access.replace_code(guest)
        if not (isinstance(event, Invited) and guest.name and access.has_line(guest.name)):
            self._unused.add(guest)
        access.invitations([guest])  # Stores a code, if there is none.

    def _send_away(self, guest: Guest, reason: str) -> None:
        for visitor in self._holding(guest):
            visitor.dismiss(reason)

    def _code_holders(self) -> list[Guest]:
        return code_holders(self._session, headless=self.headless)

    def _holding(self, guest: Guest) -> list[ConnectedClient]:
        role = role_of(guest)
        return [visitor for visitor in self._visitors if visitor.role == role]

    def _steward(self) -> str:
        """Name the first seat that is connected, unless an owner is."""
        if not self.headless or any(visitor.role.owner for visitor in self._visitors):
            return ""
        connected = {name for visitor in self._visitors for name in visitor.role.seats}
        return next((p.name for p in self._session.roster.seated if p.name in connected), "")
