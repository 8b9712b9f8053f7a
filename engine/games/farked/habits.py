"""The habits that rivals have at Farked."""

from collections.abc import Iterator, Sequence
from random import Random

from engine.bots import Habit, TurnOf
from engine.games.farked.events import Banked, TriedSteal, WentFresh
from engine.games.farked.rules import BANK, FRESH, STEAL, FarkedRules, State
from engine.games.farked.scoring import DICE
from engine.moves import Move
from engine.records import Event

Turn = TurnOf[FarkedRules, State]

_PLENTY = 200
_SMALL_CHANGE = 400


def _timid(turn: Turn, rng: Random) -> Move | None:
    state = turn.view
    if state.loot:
        return FRESH if state.scores[turn.seat] == max(state.scores) else None
    # In the last round a bank that loses is no safer than a fark.
    is_content = state.closer is None and turn.rules.bankable(state) >= _PLENTY
    return BANK if is_content and BANK in turn.moves else None


def _thieving(turn: Turn, rng: Random) -> Move | None:
    state = turn.view
    if state.loot:
        return STEAL
    has_just_stolen = state.points and not state.aside and state.cup < DICE
    return BANK if has_just_stolen and state.closer is None and BANK in turn.moves else None


def _fussy(turn: Turn, rng: Random) -> Move | None:
    loot = turn.view.loot
    return FRESH if loot and loot.points <= _SMALL_CHANGE else None


def _offers(events: Sequence[Event], seat: int) -> Iterator[tuple[int, bool]]:
    """Each steal that the seat was offered: its points, and whether the seat tried it."""
    points = 0
    for event in events:
        if isinstance(event, Banked):
            points = event.points
        elif isinstance(event, TriedSteal | WentFresh) and event.seat == seat:
            yield points, isinstance(event, TriedSteal)


def _stopped_early(events: Sequence[Event], seat: int) -> Iterator[bool]:
    return (e.left >= 3 for e in events if isinstance(e, Banked) and e.seat == seat)


def _stole(events: Sequence[Event], seat: int) -> Iterator[bool]:
    return (tried for _, tried in _offers(events, seat))


def _scorned(events: Sequence[Event], seat: int) -> Iterator[bool]:
    return (not tried for points, tried in _offers(events, seat) if points <= _SMALL_CHANGE)


HABITS = {
    "timid": Habit(
        _timid,
        f"Banks as soon as there are {_PLENTY}, and dares no steal while in the lead.",
        "Steal those banks, which leave you dice. While you trail, yours are safe.",
        _stopped_early,
        "Left three dice or more at {} of {} banks.",
    ),
    "thieving": Habit(
        _thieving,
        "Cannot leave a steal alone, and banks the loot at once.",
        "Bank small, as bait. It costs the thief a turn, and you may steal it back.",
        _stole,
        "Tried {} of {} steals.",
    ),
    "fussy": Habit(
        _fussy,
        f"Never stoops to steal {_SMALL_CHANGE} or less.",
        "Bank small sums freely, however many dice you leave.",
        _scorned,
        "Let {} of {} such steals go.",
    ),
}
