"""The rules of Fifteen, with its events, length and feats."""

from collections.abc import Iterator, Sequence

from engine.evening.feats import Feat, PublicGame
from engine.options import ANTE, Options
from engine.records import Event
from engine.rules import About
from engine.tavern import NewRound, Round, TavernRules, Thrown, Total, Won
from engine.text import counted

CUP = (6, 6, 6, 6)
TARGET = 15


class Threw(Thrown, tag="threw"):
    total: Total


class AllMissed(NewRound, tag="all_missed"):
    pass


EVENTS = (Threw, AllMissed, Won)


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


def steps(options: Options, seats: int) -> float:
    # 140 of the 1,296 throws make 15, whoever throws them.
    return 1296 / 140


def feats(table: PublicGame) -> Iterator[Feat]:
    if table.winners and (misses := len(table.saw(Threw)) - 1):
        did = f"threw fifteen after the table's {counted(misses, 'miss', 'misses')}"
        yield table.feat("Longest wait", table.winners, misses, did, table.last_step, told_from=12)
