"""The habits that rivals have at Farked."""

from collections.abc import Iterator, Sequence
from random import Random

from engine.bots import Habit, TurnOf
from engine.games.farked.events import Banked, Kept, TriedSteal, WentFresh
from engine.games.farked.rules import BANK, FRESH, STEAL, FarkedRules, State
from engine.games.farked.scoring import DICE
from engine.moves import Move
from engine.records import Event

Turn = TurnOf[FarkedRules, State]

_PLENTY = 200
_A_HANDFUL = 3


def _timid(turn: Turn, rng: Random) -> Move | None:
    state = turn.view
    if state.loot:
        return FRESH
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
    return FRESH if loot and loot.dice < _A_HANDFUL else None


def _offers(events: Sequence[Event], seat: int) -> Iterator[tuple[int, bool]]:
    """Each steal that the seat was offered: the dice left for it, and whether it tried."""
    left = 0
    for event in events:
        if isinstance(event, Banked):
            left = event.left
        elif isinstance(event, TriedSteal | WentFresh) and event.seat == seat:
            yield left, isinstance(event, TriedSteal)


def _played_safe(events: Sequence[Event], seat: int) -> Iterator[bool]:
    yield from (not tried for _, tried in _offers(events, seat))
    for event in events:
        if isinstance(event, Banked | Kept) and event.seat == seat and event.points >= _PLENTY:
            yield isinstance(event, Banked)


def _stole(events: Sequence[Event], seat: int) -> Iterator[bool]:
    return (tried for _, tried in _offers(events, seat))


def _scorned(events: Sequence[Event], seat: int) -> Iterator[bool]:
    return (not tried for left, tried in _offers(events, seat) if left < _A_HANDFUL)


HABITS = {
    "timid": Habit(
        _timid,
        f"Banks as soon as there are {_PLENTY}, and dares no steal.",
        "Your banks are safe however many dice you leave. Theirs are not.",
        _played_safe,
        "Played safe {} times in {}.",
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
        "Never steals with one die or two.",
        "Bank with two dice left or fewer, and any sum is safe.",
        _scorned,
        "Let {} of {} such steals go.",
    ),
}
