"""The rules of Triples."""

from collections.abc import Sequence

from engine.games.triples.events import EVENTS, NoTriple, Threw, WentOut
from engine.games.triples.scoring import DICE, OUT, THROWS, WINS, is_run, triple
from engine.options import ANTE
from engine.records import Event, replace, without
from engine.rules import About
from engine.tavern.events import Won
from engine.tavern.rules import Round, TavernRules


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
