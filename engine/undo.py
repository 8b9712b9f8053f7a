"""How much `undo` takes back."""

from engine.errors import Refused
from engine.game import Game
from engine.session import Session


def steps_to_undo(session: Session) -> int:
    """The steps back to just before the last thing that a person typed or chose.

    Real dice are on the table for all to see, so a slip can always be mended. Seeded dice allow
    it only while nobody can have learned anything from the move.
    """
    if session.reseated:
        raise Refused("The seats have changed since that game, so it stands.")
    game, manual = session.game, session.opened.manual_dice
    if game.about.secrets and len(game.people) > 1 and not manual:
        # Whether the last move could be taken back would tell the next person what it was.
        raise Refused("With hidden hands at one keyboard, a move stands once it is made.")
    for position in range(game.position, 0, -1):
        entry = game.entries[position]
        asked = entry.faces is not None or game.forced_move(position - 1) is None
        if not manual and _cannot_be_unseen(game, position, asked):
            break
        if asked and (entry.faces is not None or entry.seat in game.people):
            return game.position - position + 1
    if manual or not game.position:
        raise Refused("There is nothing to take back in this game.")
    # One reason for every case: a more exact one could tell of a secret throw.
    raise Refused("A move can be taken back only until something is thrown, shown or answered.")


def can_undo(session: Session) -> bool:
    try:
        return steps_to_undo(session) > 0
    except Refused:
        return False


def _cannot_be_unseen(game: Game, position: int, asked: bool) -> bool:
    entry = game.entries[position]
    return (
        entry.faces is not None
        or (asked and entry.seat not in game.people)
        or any(isinstance(event, game.rules.revealing) for event in entry.events)
    )
