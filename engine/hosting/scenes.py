"""What one viewer is given of one moment of a game: the scene for a board, and hints."""

from typing import Any, Generic

from engine.bots import Turn
from engine.coach import Advice, Chances, Unit, find_coach
from engine.errors import Refused
from engine.moves import Legal
from engine.options import HINTS, ODDS
from engine.records import Event, Record
from engine.rivals import RIVALS
from engine.rules import AnyRules, Choose, Coins, Over, View
from engine.session.game import Game

AWAY = "away"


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
    """By seat: its bot, or "away" while a stand-in plays."""
    winners: tuple[int, ...]
    chances: Chances | None = None
    """Live odds. They arrive a moment after the rest, and never at a table that has them off."""
    tumble: int = 0
    """Counts frames while the latest throw is in the air. Only the tray is drawn then."""

    def is_away(self, seat: int) -> bool:
        return self.bots[seat] == AWAY


def scene_at(game: Game, position: int, viewer: int, *, playing: bool = False) -> Scene[Any]:
    """One viewer's scene at a position. With `playing`, it offers the moves on their turn."""
    rules, state, latest = game.rules, game.states[position], position == game.position
    pending = game.pending_at(position)
    asked = playing and isinstance(pending, Choose) and pending.seat == viewer
    away = game.stand_ins if latest else (None,) * len(game.names)
    return Scene(
        view=rules.view(state, viewer),
        viewer=viewer,
        turn=None if isinstance(pending, Over) else pending.seat,
        moves=rules.moves(state) if asked else (),
        events=game.seen(game.last_seen(position, viewer), viewer),
        coins=game.coins(position),
        bots=tuple(map(_played_by, game.names, game.bots, away)),
        winners=pending.winners if isinstance(pending, Over) else (),
    )


def _played_by(name: str, bot: str | None, stand_in: str | None) -> str | None:
    if stand_in:
        return AWAY
    return "rival" if bot in RIVALS and RIVALS[bot].name == name else bot


class Hint(Record):
    advice: Advice
    unit: Unit


def hint_for(turn: Turn) -> Hint:
    """Work out the hint for a turn, which may take a moment. Raises Refused if hints are off."""
    if not turn.rules.options.on(HINTS.key):
        raise Refused("Hints are off at this table.")
    coach = find_coach(turn.rules)
    if coach is None:
        raise Refused("This game has no coach.")
    return Hint(coach.advise(turn), coach.unit)


def live_chances(rules: AnyRules, view: Any) -> Chances | None:
    """The live odds for a view; None if they are off, or the viewer cannot tell."""
    coach = find_coach(rules) if rules.options.on(ODDS.key) else None
    return coach.chances(view) if coach else None
