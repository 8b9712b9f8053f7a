"""What a connection may see and do."""

from engine.game import Game
from engine.records import Record
from engine.rules import ONLOOKER, REFEREE


class Role(Record, kw_only=True):
    """With nothing set, a spectator."""

    seats: frozenset[str] = frozenset()
    """By name, since numbers change from game to game."""
    owner: bool = False
    """Starts games and changes the seats."""
    keyboard: bool = False
    """At the host's own machine: has the save file, with all that is in it."""
    game_master: bool = False
    """Sees everything, and gives rulings."""

    @property
    def types_dice(self) -> bool:
        return self.keyboard or self.game_master

    def seats_in(self, game: Game) -> tuple[int, ...]:
        return tuple(seat for seat, name in enumerate(game.names) if name in self.seats)

    def viewers_of(self, game: Game) -> tuple[int, ...]:
        """The views that it is sent while the game is played."""
        if self.game_master:
            return (ONLOOKER, REFEREE)
        has_whispers_to_keep = game.has_game_master and len(self.seats) > 1
        is_private = game.about.secrets or has_whispers_to_keep
        return (ONLOOKER, *self.seats_in(game)) if is_private else (ONLOOKER,)

    def listeners(self, game: Game, viewer: int) -> frozenset[str]:
        """Whose whispers go into one of those views. A lone seat's go into its only one."""
        if viewer >= 0:
            return frozenset({game.names[viewer]})
        is_alone = len(self.seats) == 1 and not self.viewers_of(game)[1:]
        return self.seats if is_alone else frozenset()


SPECTATOR = Role()
GAME_MASTER = Role(game_master=True)
KEYBOARD = Role(owner=True, keyboard=True)
"""The host gives this, and the game master, every person's seat that is not a guest's."""
