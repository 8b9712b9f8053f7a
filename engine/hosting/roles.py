"""What a connection may see and do."""

from engine.records import Record
from engine.rules import ONLOOKER, REFEREE
from engine.session.game import Game
from engine.session.log import GUEST_GAME_MASTER, OWNER, SPECTATORS, Guest
from engine.session.players import NPC, Player
from engine.session.session import Session


class Role(Record, kw_only=True):
    """With nothing set, a spectator."""

    seats: frozenset[str] = frozenset()
    """By name, since numbers change from game to game."""
    owner: bool = False
    """Starts games and changes the seats."""
    steward: bool = False
    """Keeps the table going while no owner is connected."""
    keyboard: bool = False
    """At the host's own machine: has the save file, with all that is in it."""
    game_master: bool = False
    """Sees everything, and gives rulings."""
    types_dice: bool = False

    @property
    def takes_part(self) -> bool:
        """Whether it is anything but a spectator."""
        return bool(self.seats or self.owner or self.game_master)

    def seats_in(self, game: Game) -> tuple[int, ...]:
        return tuple(seat for seat, name in enumerate(game.names) if name in self.seats)

    def viewers_of(self, game: Game) -> tuple[int, ...]:
        """The views that it is sent while the game is played."""
        if self.game_master:
            return (ONLOOKER, REFEREE)
        return (ONLOOKER, *self.seats_in(game)) if game.about.secrets else (ONLOOKER,)

    def listeners(self, game: Game, viewer: int) -> frozenset[str]:
        """Whose whispers go into one of those views. A lone seat's go into its only one."""
        if viewer >= 0:
            return frozenset({game.names[viewer]})
        is_alone = len(self.seats) == 1 and not self.viewers_of(game)[1:]
        return self.seats if is_alone else frozenset()


SPECTATOR = Role()
GAME_MASTER = Role(game_master=True)
KEYBOARD = Role(owner=True, keyboard=True)
"""To each of these the host adds whatever comes and goes, such as the seats of `seats_at`."""


def role_of(guest: Guest) -> Role:
    """Give the role in which whoever has a code connects."""
    if guest.kind == "seat":
        return Role(seats=frozenset({guest.name}))
    return {"watch": SPECTATOR, "gm": GAME_MASTER, "owner": Role(owner=True)}[guest.kind]


def code_holders(session: Session, *, headless: bool = False) -> list[Guest]:
    """List the places whose codes let somebody in now."""
    people = (p for p in session.roster.seated if not (p.bot or _is_npc(p, session)))
    places = [Guest("seat", player.name) for player in people]
    places += [GUEST_GAME_MASTER] if session.game.has_game_master else []
    guests = [place for place in places if place in session.guests]
    return [*guests, OWNER, SPECTATORS] if headless else [*guests, SPECTATORS]


def seats_at(session: Session, *, keyboard: bool, game_master: bool) -> frozenset[str]:
    """Name the seats that are played at the host's keyboard, from the chair, or at both."""

    def is_played(player: Player) -> bool:
        if player.bot:
            return game_master and player.taken_over
        if _is_npc(player, session):
            return game_master
        return keyboard and Guest("seat", player.name) not in session.guests

    return frozenset(player.name for player in session.roster.seated if is_played(player))


def _is_npc(player: Player, session: Session) -> bool:
    return session.game.has_game_master and player.traits.get(NPC.key) is True
