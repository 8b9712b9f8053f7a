"""How much `undo` takes back, and what `redo` repeats."""

from engine.errors import Refused
from engine.notation import check_faces
from engine.rules import ONLOOKER, Choose, Over, Throw
from engine.session.game import Game
from engine.session.log import Entry
from engine.session.session import Session

_CLOSED = "Seats or purses have changed since that game, so it stands."


def steps_to_undo(session: Session) -> int:
    """The entries back to just before the last thing that a person typed or chose.

    Real dice are on the table for all to see, so a slip can always be mended. Seeded dice allow
    it only while nobody can have learned anything from the move.
    """
    if session.reseated:
        raise Refused(_CLOSED)
    game, manual = session.game, session.game.manual_dice
    if game.about.secrets and (len(game.people) > 1 or game.has_game_master) and not manual:
        # Whether the last move could be taken back would tell the next person what it was.
        raise Refused("With hidden hands among several people, a move stands once it is made.")
    for position in range(game.position, 0, -1):
        if not manual and game.entries[position].interjection:
            raise Refused("With the table's own dice, buying in and abandoning are final.")
        if not manual and _passed_unseen(game, position):
            continue
        if not manual and _cannot_be_unseen(game, position):
            break
        if game.typed(position):
            return game.position - position + 1
    if manual or not game.last_seen(game.position, ONLOOKER):
        raise Refused("There is nothing to take back in this game.")
    # One reason for every case: a more exact one could tell of a secret throw.
    raise Refused("A move can be taken back only until something is thrown, shown or answered.")


def entry_to_redo(session: Session) -> Entry:
    """The next throw, move or interjection that was taken back, if it is still legal."""
    if not (session.game if session.games else session).manual_dice:
        raise Refused("Redo is for real dice. With the table's own, make the move again.")
    if session.games and session.reseated:
        raise Refused(_CLOSED)
    entry = session.undone.next_typed(session.game) if session.games else None
    if entry is None:
        raise Refused("There is nothing to redo.")
    try:
        _check(session.game, entry)
    except Refused as error:
        raise Refused(f"What was taken back no longer fits. {error}") from error
    return entry


def _check(game: Game, entry: Entry) -> None:
    pending = game.pending
    if isinstance(pending, Over):
        raise game.not_due()
    if asked := entry.interjection:
        game.answer(asked)
    elif pending.seat != entry.seat:
        raise Refused(f"It is {game.names[pending.seat]}'s turn.")
    elif isinstance(pending, Choose) and entry.move is not None:
        game.rules.decide(game.state, entry.move)
    elif (turn := entry.whole_turn) and game.rules.takes_whole_turn(game.state):
        game.rules.whole_turn(game.state, turn.points)
    elif isinstance(pending, Throw) and entry.faces:
        check_faces(entry.faces, pending.sides)
    else:
        raise game.not_due()


def _passed_unseen(game: Game, position: int) -> bool:
    """Whether no person saw a step. It must not stop `undo`, or the refusal would tell of it."""
    viewers = game.people or (ONLOOKER,)
    return (
        game.about.secrets
        and game.entries[position].seat not in game.people
        and not any(game.seen(position, viewer) for viewer in viewers)
    )


def _cannot_be_unseen(game: Game, position: int) -> bool:
    entry = game.entries[position]
    return (
        entry.faces is not None
        # Where there are secrets, whether a bot's move was forced may be one of them.
        or (not game.typed(position) and (game.about.secrets or not game.forced_move(position - 1)))
        or any(isinstance(event, game.rules.revealing) for event in entry.events)
    )
