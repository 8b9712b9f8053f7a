"""The rules of Fifteen."""

from collections.abc import Sequence

from engine.games.fifteen.events import EVENTS, AllMissed, Threw
from engine.options import ANTE
from engine.records import Event
from engine.rules import About
from engine.tavern.events import Won
from engine.tavern.rules import Round, TavernRules

CUP = (6, 6, 6, 6)
TARGET = 15


class State(Round[Threw]):
    """How a game of Fifteen stands. A round is once round the table."""


class FifteenRules(TavernRules[State, int]):
    about = About(
        name="fifteen",
        title="Fifteen",
        summary="Four dice go round the table until somebody throws exactly 15.",
        length="1 min",
        most=12,
        options=(ANTE,),
        chapter="round",
    )
    events = EVENTS
    state_type = State

    def cup(self, state: State) -> tuple[int, ...]:
        return CUP

    def score(self, state: State, seat: int) -> int:
        return sum(throw.total for throw in state.turns[seat])

    def thrown(self, state: State, faces: tuple[int, ...]) -> Sequence[Event]:
        threw = Threw(state.waiting[0], faces, sum(faces))
        return (threw, Won(threw.seat)) if threw.total == TARGET else (threw,)

    def settle(self, state: State) -> Sequence[Event]:
        return (AllMissed(state.playing),)
