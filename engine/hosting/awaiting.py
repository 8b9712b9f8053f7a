"""What the table is waiting for. The host and simulation both go by this, and by nothing else."""

from engine.moves import Legal, Move, only_move
from engine.records import Record
from engine.rules import ONLOOKER, AwaitRuling, Choose, Throw
from engine.session.game import Game
from engine.session.table import Table

# In beats, of which a bot's step takes one.
_SHAKING, _DEALING = 0.15, 0.4


class ChoiceDue(Record):
    seat: int
    moves: Legal
    bot: str | None
    """None if a person chooses."""


class ForcedMove(Record):
    seat: int
    move: Move


class SeededThrow(Record):
    seat: int
    dice: int
    by_hand: bool
    """Whether the throw waits for the person's key."""


class TypedThrow(Record):
    seat: int
    throw: Throw
    or_score: bool = False
    """Whether the whole turn's score may be typed in its place."""


class RulingDue(Record):
    moves: Legal


class NextGame(Record):
    pass


Awaited = ChoiceDue | ForcedMove | SeededThrow | TypedThrow | RulingDue | NextGame


def awaited(game: Game) -> Awaited:
    pending = game.pending
    if isinstance(pending, Throw):
        seat = pending.seat
        if game.manual_dice:
            return TypedThrow(seat, pending, game.rules.takes_whole_turn(game.state))
        by_hand = not (game.played_by(seat) or pending.dealt or _follows_own_move(game, seat))
        return SeededThrow(seat, len(pending.sides), by_hand)
    if isinstance(pending, Choose):
        moves = game.rules.moves(game.state)
        if not pending.always_ask and (move := only_move(moves)):
            return ForcedMove(pending.seat, move)
        return ChoiceDue(pending.seat, moves, game.played_by(pending.seat))
    return (
        RulingDue(game.rules.rulings(game.state))
        if isinstance(pending, AwaitRuling)
        else NextGame()
    )


def beats_to_rest(game: Game) -> float:
    """How long the latest step should lie on the table before the next is shown."""
    pending = game.pending
    # An interjection may fall in the middle of somebody's secret throws.
    if not isinstance(pending, Throw) or game.entries[-1].interjection:
        return 1.0
    if not game.played_by(pending.seat) and _follows_own_move(game, pending.seat):
        return _SHAKING
    return _DEALING if pending.dealt and pending.seat != game.entries[-1].seat else 1.0


def would_be_secret(table: Table, move: Move | None) -> bool:
    """Whether the table would see nothing of this move, or else of the pending throw."""
    game = table.game
    rules, state = game.rules, game.state
    if not game.about.secrets:
        return False
    events = rules.decide(state, move) if move else rules.thrown(state, table.coming_faces())
    happened, _, _ = game.follow(state, events)
    return all(
        type(event) in rules.events and rules.redact(event, ONLOOKER) is None for event in happened
    )


def _follows_own_move(game: Game, seat: int) -> bool:
    last = game.entries[-1]
    return last.move is not None and last.seat == seat
