"""What a connection may see and do."""

from collections.abc import Sequence

from engine.errors import Refused
from engine.game import Game
from engine.records import Record
from engine.rules import ONLOOKER, REFEREE
from engine.text import folded, listed


class Role(Record, kw_only=True):
    """With nothing set, a spectator."""

    seats: frozenset[str] = frozenset()
    """By name, since numbers change from game to game."""
    owner: bool = False
    """Starts games and changes the seats."""
    keyboard: bool = False
    """At the host's own machine: types real dice, and has the save file with all that is in it."""

    def seats_in(self, game: Game) -> tuple[int, ...]:
        return tuple(seat for seat in game.people if game.names[seat] in self.seats)

    def viewers_of(self, game: Game) -> tuple[int, ...]:
        """The views that it is sent while the game is played."""
        return (ONLOOKER, *self.seats_in(game)) if game.about.secrets else (ONLOOKER,)


SPECTATOR = Role()
KEYBOARD = Role(owner=True, keyboard=True)
"""The host gives it every person's seat that is not a guest's."""


def viewer_named(word: str, names: Sequence[str]) -> int:
    """The viewer that was typed: `all`, `table`, or one of a game's seats."""
    viewers = {"all": REFEREE, "table": ONLOOKER} | {folded(n): s for s, n in enumerate(names)}
    if folded(word) not in viewers:
        raise Refused(f"A view is {listed(('all', 'table', *names), 'or')}.")
    return viewers[folded(word)]
