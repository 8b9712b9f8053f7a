"""The rules of Cattle Baron."""

from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.games.cattle_baron.about import ABOUT
from engine.games.cattle_baron.brands import colours_in_play
from engine.games.cattle_baron.choices import legal_moves, objection
from engine.games.cattle_baron.cows import colour_of, coloured, cow_of, pips
from engine.games.cattle_baron.events import (
    EVENTS,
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
from engine.games.cattle_baron.state import State, booked, opening
from engine.moves import Move
from engine.pots import AnteRules, leaders
from engine.records import Event
from engine.rules import Choose, Over, Pending, Setup, Throw


class CattleBaronRules(AnteRules[State]):
    about = ABOUT
    events = EVENTS

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        options = setup.options
        self.colours = colours_in_play(options, len(self.seats))
        self.per_colour = options.number("per_colour")
        self.ages = tuple(traits.number("age") for traits in setup.traits)
        self.youngest_first = tuple(sorted(self.seats, key=self.ages.__getitem__))

    def start(self) -> State:
        return opening(len(self.seats), self.colours)

    def pending(self, state: State) -> Pending:
        match state.phase:
            case "over":
                return Over(leaders(state.scores))
            case "herd":
                colour = state.unthrown[0]
                thrower = state.claims.index(colour) if colour in state.claims else state.seat
                return Throw(thrower, (6,) * self.per_colour, f"the {colour} herd", dealt=True)
            case "throw" | "last":
                stud = f"{self.names[state.seat]}'s {colour_of(state.stud)} stud"
                return Throw(state.seat, (6,), stud + ", one last time" * (state.phase == "last"))
        return Choose(state.seat)

    def moves(self, state: State) -> tuple[Move, ...]:
        return legal_moves(state)

    def decide(self, state: State, move: Move) -> Sequence[Event]:
        if move not in legal_moves(state):
            reason = objection(state, move)
            raise IllegalMove(reason) if reason else self.not_now(state, move)
        return (outcome(state, move),)

    def thrown(self, state: State, faces: tuple[int, ...]) -> Sequence[Event]:
        if state.phase == "herd":
            return (HerdThrown(tuple(cow_of(state.unthrown[0], face) for face in faces)),)
        seat, stud = state.seat, cow_of(colour_of(state.stud), faces[0])
        if state.phase == "last":
            return (ThrewLast(seat, stud, state.scores[seat] + faces[0]),)
        return (Threw(seat, stud),)

    def consequences(self, state: State) -> Sequence[Event]:
        if state.phase != "throw":
            return ()
        if not state.herd or state.turns_left <= 0:
            return (RoundedUp(stalled=bool(state.herd)),)
        if state.waiting:
            return ()
        return (LinedUp(tuple(sorted(self.youngest_first, key=state.faces.__getitem__))),)

    def apply(self, state: State, event: Event) -> State:
        return booked(state, event)

    def chapter(self, state: State) -> int:
        return state.turn

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores


def outcome(state: State, move: Move) -> Event:
    """What a legal move does."""
    seat, words = state.seat, move.words
    stock = state.stocks[seat]
    match move.verb:
        case "colour":
            return Claimed(seat, words[0])
        case "stud":
            return ChoseStud(seat, words[0])
        case "take":
            return Took(seat, words)
        case "switch" if move.seat is not None:
            return Switched(seat, move.seat, pips(stock), pips(state.stocks[move.seat]))
        case "swiss":
            return Sheltered(seat, coloured(stock, words[0]))
        case "swap":
            return Swapped(seat, "herd" if words[0] == "herd" else "stock", state.stud, words[1])
        case "keep":
            return Kept(seat, state.stud, words[0] if words else None)
    return Passed(seat)


def after(state: State, move: Move) -> State:
    """Where a legal move leaves the dice."""
    return booked(state, outcome(state, move))
