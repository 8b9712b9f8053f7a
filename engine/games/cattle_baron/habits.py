"""The habits that rivals have at Cattle Baron."""

from collections.abc import Iterator, Sequence
from random import Random

from engine.bots import Habit, TurnOf
from engine.games.cattle_baron.cows import face_of
from engine.games.cattle_baron.events import (
    Kept,
    Passed,
    RoundedUp,
    Sheltered,
    Switched,
    Threw,
    Took,
)
from engine.games.cattle_baron.rules import CattleBaronRules, after, legal_moves
from engine.games.cattle_baron.search import greedy_move
from engine.games.cattle_baron.state import State
from engine.moves import Move
from engine.records import Event

Turn = TurnOf[CattleBaronRules, State]


def _restless(turn: Turn, rng: Random) -> Move | None:
    switch = Move("switch", (turn.seat + 1) % len(turn.rules.seats))
    return switch if switch in turn.moves else None


def _fond(turn: Turn, rng: Random) -> Move | None:
    state = turn.view
    if state.phase != "act" or not 0 < len(state.herd) <= 2:
        return None
    sparing = [move for move in legal_moves(state) if after(state, move).herd]
    return None if after(state, greedy_move(state)).herd else sparing[0]


def _switched(events: Sequence[Event], seat: int) -> Iterator[bool]:
    face = 0
    for event in events:
        if isinstance(event, Threw) and event.seat == seat:
            face = face_of(event.stud)
        elif face == 3 and isinstance(event, Switched | Sheltered | Passed) and event.seat == seat:
            yield isinstance(event, Switched)


def _left_the_last_cow(events: Sequence[Event], seat: int) -> Iterator[bool]:
    """For each game, whether somebody else emptied the herd, or nobody did."""
    taker = None
    for event in events:
        if isinstance(event, Took) or (isinstance(event, Kept) and event.new):
            taker = event.seat
        elif isinstance(event, RoundedUp):
            yield event.stalled or taker != seat


HABITS = {
    "restless": Habit(
        _restless,
        "Switches with the next seat on every 3, even for a poorer stock.",
        "If you are that seat, take nothing while the 3 is coming. If not, it is no threat.",
        _switched,
        "Switched on {} of {} 3s.",
    ),
    "fond": Habit(
        _fond,
        "Never takes the last cow.",
        "You choose when the game ends: leave the last cow until you lead.",
        _left_the_last_cow,
        "Left the last cow to others in {} of {} games.",
    ),
}
