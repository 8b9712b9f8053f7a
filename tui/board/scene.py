"""One moment of a game as one viewer may see it: all that a board is ever given."""

from typing import Any, Generic

from engine.coach import Chances
from engine.game import Game
from engine.moves import Legal
from engine.records import Event, Record
from engine.rules import Choose, Coins, Over, View


class Scene(Record, Generic[View]):
    view: View
    viewer: int
    """A seat, ONLOOKER or REFEREE."""
    turn: int | None
    """The seat that is to throw or choose; None once the game is over."""
    moves: Legal
    """Empty unless the person at the keyboard is to choose now."""
    events: tuple[Event, ...]
    """Those of the latest step that the viewer saw."""
    coins: Coins
    bots: tuple[str | None, ...]
    winners: tuple[int, ...]
    chances: Chances | None = None
    """Live odds. They arrive a moment after the rest, and never at a table that has them off."""
    tumble: int = 0
    """Counts frames while the latest throw is in the air. Only the tray is drawn then."""


def scene_at(game: Game, position: int, viewer: int, *, playing: bool = False) -> Scene[Any]:
    """With `playing`, a viewer whose turn it is to choose is offered the moves."""
    rules, state = game.rules, game.states[position]
    pending = rules.pending(state)
    asked = playing and isinstance(pending, Choose) and pending.seat == viewer
    return Scene(
        view=rules.view(state, viewer),
        viewer=viewer,
        turn=None if isinstance(pending, Over) else pending.seat,
        moves=rules.moves(state) if asked else (),
        events=game.seen(game.last_seen(position, viewer), viewer),
        coins=game.coins(position),
        bots=game.bots,
        winners=pending.winners if isinstance(pending, Over) else (),
    )
