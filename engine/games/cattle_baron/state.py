"""Where every die is, and how each event moves them."""

from typing import Literal

from engine.games.cattle_baron.cows import Cow, Cows, colour_of, coloured, face_of, penned, pips
from engine.games.cattle_baron.events import (
    ChoseStud,
    Claimed,
    HerdThrown,
    Kept,
    LinedUp,
    Passed,
    RoundedUp,
    Sheltered,
    Swapped,
    Switched,
    Threw,
    ThrewLast,
    Took,
)
from engine.records import Event, Record, replace, swapped, without

Phase = Literal["colour", "herd", "stud", "throw", "act", "last", "over"]
Action = Passed | Took | Switched | Sheltered | Swapped | Kept

PATIENCE = 20
"""How many turns running the herd may fail to shrink before the game ends."""


class State(Record):
    """How a game of Cattle Baron stands.

    Cows are always `penned`. The plural fields but `waiting` and `order` go by seat.
    """

    phase: Phase
    waiting: tuple[int, ...]
    """The seats yet to go in this phase, in order."""
    studs: tuple[Cow | None, ...]
    stocks: tuple[Cows, ...]
    swiss: tuple[Cows, ...]
    throws: tuple[Cow | None, ...]
    """Each stud as it fell this turn, whatever has become of it since."""
    unthrown: tuple[str, ...]
    """The colours that are not in the herd yet."""
    claims: tuple[str, ...] = ()
    """The colours picked at the start. Later a seat's colour is its stud's."""
    herd: Cows = ()
    order: tuple[int, ...] = ()
    """This turn's order of acting, once every stud is thrown."""
    turn: int = 1
    shrank: int = 0
    """The latest turn in which the herd shrank."""

    @property
    def seat(self) -> int:
        return self.waiting[0]

    @property
    def stud(self) -> Cow:
        """The stud of the seat to go."""
        stud = self.studs[self.seat]
        if stud is None:
            raise LookupError("the seat has no stud")
        return stud

    @property
    def unclaimed(self) -> tuple[str, ...]:
        return tuple(colour for colour in self.unthrown if colour not in self.claims)

    @property
    def faces(self) -> dict[int, int]:
        """What each seat has thrown this turn."""
        return {seat: face_of(throw) for seat, throw in enumerate(self.throws) if throw}

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(pips(a + b) for a, b in zip(self.stocks, self.swiss, strict=True))

    @property
    def turns_left(self) -> int:
        """How many turns there can be, counting this one, unless the herd shrinks again."""
        return self.shrank + PATIENCE + 1 - self.turn


def opening(seats: int, colours: tuple[str, ...]) -> State:
    nothing, empty = (None,) * seats, ((),) * seats
    return State("colour", tuple(range(seats)), nothing, empty, empty, nothing, colours)


def booked(state: State, event: Event) -> State:
    """The state after an event. Raises ValueError or LookupError if it has no place here."""
    everyone = tuple(range(len(state.studs)))
    match state.phase, event:
        case "colour", Claimed(seat, colour) if seat == state.seat and colour in state.unclaimed:
            state = replace(state, claims=(*state.claims, colour), waiting=state.waiting[1:])
            return state if state.waiting else replace(state, phase="herd", waiting=everyone)
        case "herd", HerdThrown(cows) if coloured(cows, state.unthrown[0]) == cows:
            state = replace(state, herd=penned(state.herd + cows), unthrown=state.unthrown[1:])
            return state if state.unthrown else replace(state, phase="stud")
        case "stud", ChoseStud(seat, cow) if (
            seat == state.seat and colour_of(cow) == state.claims[seat]
        ):
            herd, studs = without(state.herd, [cow]), swapped(state.studs, seat, cow)
            state = replace(state, herd=herd, studs=studs, waiting=state.waiting[1:])
            return state if state.waiting else replace(state, phase="throw", waiting=everyone)
        case "throw", Threw(seat, stud) if seat == state.seat and stud[0] == state.stud[0]:
            return _landed(state, stud, stud)
        case "throw", LinedUp(order) if not state.waiting and sorted(order) == list(everyone):
            return replace(state, phase="act", waiting=order, order=order)
        case "act", _ if isinstance(event, Action) and event.seat == state.seat:
            return _moved_on(_acted(state, event), everyone)
        case "throw", RoundedUp() if state.waiting == everyone:
            waiting = tuple(seat for seat in everyone if state.studs[seat])
            return replace(state, phase="last", waiting=waiting)
        case "last", ThrewLast(seat, stud) if seat == state.seat and stud[0] == state.stud[0]:
            state = _landed(_stocked(state, (stud,)), stud, None)
            return state if state.waiting else replace(state, phase="over")
    raise ValueError("the event is out of turn")


def _acted(state: State, event: Action) -> State:
    seat, stock = event.seat, state.stocks[event.seat]
    match event:
        case Took(_, cows):
            return _stocked(_culled(state, cows), cows)
        case Switched(_, other):
            stocks = swapped(swapped(state.stocks, seat, state.stocks[other]), other, stock)
            return replace(state, stocks=stocks)
        case Sheltered(_, cows):
            swiss = swapped(state.swiss, seat, penned(state.swiss[seat] + cows))
            stocks = swapped(state.stocks, seat, without(stock, cows))
            return replace(state, stocks=stocks, swiss=swiss)
        case Swapped(_, "herd", _, new):
            herd = penned((*without(state.herd, [new]), state.stud))
            return replace(state, herd=herd, studs=swapped(state.studs, seat, new))
        case Swapped(new=new):
            stocks = swapped(state.stocks, seat, penned((*without(stock, [new]), state.stud)))
            return replace(state, stocks=stocks, studs=swapped(state.studs, seat, new))
        case Kept(new=None) if state.herd:
            raise ValueError("the herd has a stud to give")
        case Kept(new=stud):
            state = _stocked(_culled(state, (stud,)) if stud else state, (state.stud,))
            return replace(state, studs=swapped(state.studs, seat, stud))
    return state


def _moved_on(state: State, everyone: tuple[int, ...]) -> State:
    if len(state.waiting) > 1:
        return replace(state, waiting=state.waiting[1:])
    throws = (None,) * len(everyone)
    return replace(
        state, phase="throw", waiting=everyone, throws=throws, order=(), turn=state.turn + 1
    )


def _landed(state: State, throw: Cow, stud: Cow | None) -> State:
    studs, throws = swapped(state.studs, state.seat, stud), swapped(state.throws, state.seat, throw)
    return replace(state, studs=studs, throws=throws, waiting=state.waiting[1:])


def _culled(state: State, cows: Cows) -> State:
    return replace(state, herd=without(state.herd, cows), shrank=state.turn)


def _stocked(state: State, cows: Cows) -> State:
    stock = penned(state.stocks[state.seat] + cows)
    return replace(state, stocks=swapped(state.stocks, state.seat, stock))
