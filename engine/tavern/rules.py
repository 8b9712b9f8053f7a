"""Rounds in which each seat takes a turn of throws, until one of them has won."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from engine.pots import AnteRules
from engine.records import Event, Record, replace, swapped
from engine.rules import Over, Pending, Throw
from engine.tavern.events import NewRound, Thrown, Tied, Won


class Ranked(Protocol):
    def __lt__(self, other: Self, /) -> bool: ...


AnyThrown = TypeVar("AnyThrown", bound=Thrown)
Score = TypeVar("Score", bound=Ranked)


class Round(Record, Generic[AnyThrown]):
    playing: tuple[int, ...]
    """The seats that are in this round."""
    waiting: tuple[int, ...]
    """Those of them that have throws to come. The first throws next."""
    turns: tuple[tuple[AnyThrown, ...], ...]
    """Each seat's throws in this round."""
    number: int = 1
    finished: Self | None = None
    """The round before, which lies on the table until the first throw of this one."""
    winner: int | None = None

    @property
    def latest(self) -> AnyThrown | None:
        """The latest throw of this round."""
        return next((turn[-1] for turn in reversed(self.turns) if turn), None)


State = TypeVar("State", bound=Round[Any])


def best_of(scores: Mapping[int, Score]) -> tuple[int, ...]:
    """The seats that hold the best score."""
    best = max(scores.values(), default=None)
    return tuple(seat for seat, score in scores.items() if score == best)


class TavernRules(AnteRules[State], Generic[State, Score]):
    """A tavern game's rules.

    By default the best score wins, and tied leaders play another round.
    """

    state_type: type[State]
    throws_a_turn: ClassVar[int] = 1

    @abstractmethod
    def cup(self, state: State) -> tuple[int, ...]:
        """The sides of the dice that are to be thrown next."""

    @abstractmethod
    def score(self, state: State, seat: int) -> Score:
        """What a seat has made so far in this round."""

    def standings(self, state: State) -> dict[int, Score]:
        """The scores of the seats in the round that have thrown."""
        return {seat: self.score(state, seat) for seat in state.playing if state.turns[seat]}

    def leaders(self, state: State) -> tuple[int, ...]:
        return best_of(self.standings(state))

    def settle(self, state: State) -> Sequence[Event]:
        """What comes of a round in which everyone has thrown."""
        leaders = self.leaders(state)
        return (Tied(leaders),) if len(leaders) > 1 else (Won(leaders[0]),)

    def start(self) -> State:
        seats = tuple(self.seats)
        return self.state_type(seats, seats, ((),) * len(seats))

    def pending(self, state: State) -> Pending:
        if state.winner is not None:
            return Over((state.winner,))
        return Throw(state.waiting[0], self.cup(state))

    def consequences(self, state: State) -> Sequence[Event]:
        return () if state.waiting or state.winner is not None else self.settle(state)

    def apply(self, state: State, event: Event) -> State:
        match event:
            case Thrown():
                return self._booked(state, event)
            case NewRound():
                seats = tuple(seat for seat in self.seats if seat in event.seats)
                return replace(
                    state,
                    playing=seats,
                    waiting=seats,
                    turns=((),) * len(self.seats),
                    number=state.number + 1,
                    finished=replace(state, finished=None),
                )
            case Won():
                return replace(state, waiting=(), winner=event.seat)
        raise ValueError(f"{self.about.title} has no such event")

    def chapter(self, state: State) -> int:
        return state.number

    def _booked(self, state: State, throw: Thrown) -> State:
        if throw.seat != state.waiting[0] or len(throw.faces) != len(self.cup(state)):
            raise ValueError("not the throw that was due")
        turn = (*state.turns[throw.seat], throw)
        return replace(
            state,
            waiting=state.waiting[1:] if len(turn) == self.throws_a_turn else state.waiting,
            turns=swapped(state.turns, throw.seat, turn),
            finished=None,
        )


GameRules = TypeVar("GameRules", bound=TavernRules[Any, Any])
