"""What has passed a seat by since its player last acted: whispers, and a turn lost to the clock."""

from collections.abc import Iterator

from engine.hosting.roles import Role
from engine.records import Event
from engine.rules import ONLOOKER
from engine.session.game import Game
from engine.session.log import CameBack, Confided, HandedOver, Noted, RanOut, Speech, Whispered
from engine.session.session import Session


def unread_whispers(session: Session, role: Role) -> tuple[Speech, ...]:
    """List the whispers that somebody who has just sat down may not have read."""
    if role.game_master:
        return tuple(_unanswered(session))[::-1]
    found: dict[int, Speech] = {}
    for name in sorted(role.seats):
        for event in reversed([*_since_own_step(session, name)]):
            if isinstance(event, Whispered) and name in event.names:
                found[id(event)] = event
    return tuple(found.values())


def lost_last_turn(session: Session, name: str) -> bool:
    """Say whether a person's time ran out, and they have done nothing since."""
    for event in _since_own_step(session, name):
        if isinstance(event, RanOut | CameBack) and event.name == name:
            return isinstance(event, RanOut)
    return False


def _unanswered(session: Session) -> Iterator[Speech]:
    """Give what has been whispered to the game master since they last spoke, latest first."""
    for game in reversed(session.games[-2:]):
        for _, event in reversed(game.asides):
            if isinstance(event, Noted | Whispered):
                return
            if isinstance(event, Confided):
                yield event


def _since_own_step(session: Session, name: str) -> Iterator[Event]:
    """Give the asides since whoever now holds a seat last acted in it, latest first."""
    for game in reversed(session.games):
        acted = _last_own_step(game, game.names.index(name)) if name in game.names else 0
        for after, event in reversed(game.asides):
            if after < acted or (isinstance(event, HandedOver) and event.name == name):
                return
            yield event
        if acted:
            return


def _last_own_step(game: Game, seat: int) -> int:
    """Find the position of a person's last choice, or throw in a game of luck; 0 for none.

    Other throws show nobody to be there, since plain mode makes them unasked. A secret choice
    counts only once a public step has followed, or the clock would tell of it.
    """
    is_known = False
    for position in range(game.position, 0, -1):
        if game.entries[position].seat != seat or game.stood_in(position):
            continue
        is_known = is_known or bool(game.seen(position, ONLOOKER))
        is_choice = game.entries[position].move and not game.forced_move(position - 1)
        if is_known and (is_choice or game.about.is_pure_luck):
            return position
    return 0
