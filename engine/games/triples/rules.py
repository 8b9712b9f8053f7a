"""The rules of Triples, with its scoring, events, length and feats."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Annotated

from msgspec import Meta

from engine.evening.feats import Feat, PublicGame
from engine.options import ANTE, Options
from engine.records import Event, Record, Seat, replace, without
from engine.rules import About
from engine.tavern import NewRound, Round, TavernRules, Thrown, Tied, Won, throw_odds

DICE = 3
THROWS = 3
WINS, OUT = (1, 2, 3), (4, 5, 6)
TRIPLES = range(7)
"""By face; 0 is no triple."""

Triple = Annotated[int, Meta(ge=0, le=6)]
"""The face of three of a kind; 0 for none."""


def triple(faces: tuple[int, ...]) -> int:
    """The face of three of a kind, or 0."""
    return faces[0] if len(set(faces)) == 1 else 0


def is_run(faces: tuple[int, ...], run: tuple[int, ...]) -> bool:
    return tuple(sorted(faces)) == run


class Outlook(Record):
    """The chance of each way in which a turn may end."""

    wins: float
    out: float
    best: tuple[float, ...]
    """The chance of still being in with each of `TRIPLES` as the best."""


@cache
def outlook(best: int, throws: int) -> Outlook:
    """How a turn may end, for a seat that holds this triple and has so many throws to come."""
    if not throws:
        return Outlook(0.0, 0.0, tuple(float(face == best) for face in TRIPLES))
    odds = dict(throw_odds(DICE))
    wins, out, ends = odds.pop(WINS), odds.pop(OUT), [0.0 for _ in TRIPLES]
    for faces, chance in odds.items():
        then = outlook(max(best, triple(faces)), throws - 1)
        wins += chance * then.wins
        out += chance * then.out
        ends = [so_far + chance * more for so_far, more in zip(ends, then.best, strict=True)]
    return Outlook(wins, out, tuple(ends))


class Threw(Thrown, tag="threw"):
    triple: Triple


class WentOut(Event, tag="went_out"):
    seat: Seat
    voided: Triple


class NoTriple(NewRound, tag="no_triple"):
    pass


EVENTS = (Threw, WentOut, NoTriple, Tied, Won)


class State(Round[Threw]):
    """How a game of Triples stands. A seat that goes out is no longer among those playing."""


class TriplesRules(TavernRules[State, int]):
    about = About(
        name="triples",
        title="Triples",
        summary="The highest triple wins, but 1-2-3 wins at once and 4-5-6 is out.",
        length="2 min",
        options=(ANTE,),
        chapter="round",
    )
    events = EVENTS
    state_type = State
    throws_a_turn = THROWS

    def cup(self, state: State) -> tuple[int, ...]:
        return (6,) * DICE

    def score(self, state: State, seat: int) -> int:
        """The face of the seat's best triple, or 0."""
        return max((throw.triple for throw in state.turns[seat]), default=0)

    def standings(self, state: State) -> dict[int, int]:
        return {seat: best for seat, best in super().standings(state).items() if best}

    def thrown(self, state: State, faces: tuple[int, ...]) -> Sequence[Event]:
        seat = state.waiting[0]
        threw = Threw(seat, faces, triple(faces))
        if is_run(faces, WINS):
            return (threw, Won(seat))
        if is_run(faces, OUT):
            out, left = WentOut(seat, self.score(state, seat)), without(state.playing, (seat,))
            return (threw, out, Won(left[0])) if len(left) == 1 else (threw, out)
        return (threw,)

    def settle(self, state: State) -> Sequence[Event]:
        return super().settle(state) if self.leaders(state) else (NoTriple(state.playing),)

    def apply(self, state: State, event: Event) -> State:
        if isinstance(event, WentOut):
            waiting = tuple(seat for seat in state.waiting if seat != event.seat)
            return replace(state, playing=without(state.playing, (event.seat,)), waiting=waiting)
        return super().apply(state, event)


def steps(options: Options, seats: int) -> float:
    return 11 + 1.7 * seats


def feats(table: PublicGame) -> Iterator[Feat]:
    for step, throw in table.saw(Threw):
        did = f"threw three {throw.triple}s"
        yield table.feat("Highest triple", (throw.seat,), throw.triple, did, step, told_from=5)
