"""The habits that rivals have at Cattle Baron."""

from collections.abc import Iterator, Sequence
from random import Random

from engine.bots import Habit, TurnOf
from engine.games.cattle_baron.cows import colour_of, coloured, face_of, pips
from engine.games.cattle_baron.events import Kept, Passed, Sheltered, Switched, Threw, Took
from engine.games.cattle_baron.rules import CattleBaronRules
from engine.games.cattle_baron.state import State
from engine.moves import Move
from engine.records import Event

Turn = TurnOf[CattleBaronRules, State]


def _restless(turn: Turn, rng: Random) -> Move | None:
    switches = [move for move in turn.rules.moves(turn.view) if move.verb == "switch"]
    return max(switches, key=lambda move: pips(turn.view.stocks[move.seat or 0]), default=None)


def _loyal(turn: Turn, rng: Random) -> Move | None:
    state = turn.view
    if state.phase != "act":
        return None
    face, own = face_of(state.stud), coloured(state.herd, colour_of(state.stud))
    if face == 4:
        return Move("pass")
    if face == 5 and own:
        return Move("take", words=own[:1])
    return Move("keep", words=own[-1:]) if face == 6 and own else None


def _switched(events: Sequence[Event], seat: int) -> Iterator[bool]:
    face = 0
    for event in events:
        if isinstance(event, Threw) and event.seat == seat:
            face = face_of(event.stud)
        elif face == 3 and isinstance(event, Switched | Sheltered | Passed) and event.seat == seat:
            yield isinstance(event, Switched)


def _stayed(events: Sequence[Event], seat: int) -> Iterator[bool]:
    stud = ""
    for event in events:
        match event:
            case Threw() if event.seat == seat:
                stud = event.stud
            case Took(cows=(cow,)) if event.seat == seat and face_of(stud) == 5:
                yield colour_of(cow) == colour_of(stud)
            case Kept(new=str(cow)) if event.seat == seat:
                yield colour_of(cow) == colour_of(stud)


HABITS = {
    "restless": Habit(
        _restless,
        "Switches on every 3, even for a poorer stock.",
        "Spend your own 3s on the Swiss stock: the rest will change hands anyway.",
        _switched,
        "Switched on {} of {} 3s.",
    ),
    "loyal": Habit(
        _loyal,
        "Keeps to one colour while any of it is left, and never swaps a stud.",
        "Raid that colour first. Yours will wait for you.",
        _stayed,
        "Kept to the colour on {} of {} 5s and 6s.",
    ),
}
