"""What the tavern games share: rounds of throws with no choices, their exact odds and a coach."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from math import comb, factorial, prod
from typing import Annotated, Any, ClassVar, Generic, Protocol, Self, TypeVar

from msgspec import Meta

from engine.coach import Chances, Coach, Figure
from engine.pots import AnteRules
from engine.records import Event, Faces, Record, Seat, Seats, replace, swapped
from engine.rules import Over, Pending, Throw

Total = Annotated[int, Meta(ge=0, le=2000)]


class Thrown(Event):
    seat: Seat
    faces: Faces


class NewRound(Event):
    """The round is over, and these seats play another."""

    seats: Seats


class Tied(NewRound, tag="tied"):
    pass


class Won(Event, tag="won"):
    seat: Seat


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


@lru_cache(maxsize=8)
def throw_odds(dice: int) -> Mapping[tuple[int, ...], float]:
    """The chance of each throw of six-sided dice, with its faces in ascending order."""
    return {
        faces: factorial(dice) / prod(map(factorial, Counter(faces).values())) / 6**dice
        for faces in combinations_with_replacement(range(1, 7), dice)
    }


@lru_cache(maxsize=8)
def total_odds(pool: tuple[int, ...]) -> Mapping[int, float]:
    """The chance of each sum of dice with these sides, lowest first."""
    ways = [1]
    for sides in pool:
        # Each new count is the sum of a window of the old ones.
        sums = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    every = prod(pool)
    return {total: count / every for total, count in enumerate(ways, len(pool))}


def chance_above(odds: Mapping[Score, float], score: Score) -> float:
    return sum(chance for each, chance in odds.items() if score < each)


def round_chances(
    made: Mapping[int, Score], waiting: Sequence[int], odds: Mapping[Score, float]
) -> dict[int, float]:
    """Each seat's chance of taking a round in which the `waiting` will score by `odds`.

    A tie-break favours nobody, so each of the tied has an equal share of it.
    """
    leaders, rivals = best_of(made), len(waiting)
    chances = dict.fromkeys(made, 0.0)
    if leaders:
        best = made[leaders[0]]
        level = odds.get(best, 0.0)
        below = sum(chance for score, chance in odds.items() if score < best)
        holds = sum(
            comb(rivals, tied) * level**tied * below ** (rivals - tied) / (len(leaders) + tied)
            for tied in range(rivals + 1)
        )
        chances |= dict.fromkeys(leaders, min(1.0, holds))
    rest = max(0.0, 1 - sum(chances.values()))
    return chances | dict.fromkeys(waiting, rest / max(1, rivals))


class TavernCoach(Coach[GameRules, State, State]):
    @property
    def exact(self) -> bool:
        return True

    @abstractmethod
    def prospects(self, state: State) -> Mapping[int, float]:
        """The chances of winning a game that is not over. A seat that has none may be left out."""

    def worth(self, state: State) -> tuple[float, ...]:
        prospects = self.prospects(state) if state.winner is None else {state.winner: 1.0}
        return tuple(prospects.get(seat, 0.0) for seat in self.rules.seats)

    def chances(self, view: State) -> Chances:
        return Chances(self.worth(view), exact=True)

    def first_seat(self, chance: Callable[[int], float]) -> Sequence[Figure]:
        """What throwing first is worth, given its `chance` by the number of seats."""
        about = self.rules.about
        return [
            Figure(f"first_of_{seats}", f"The first of {seats} seats wins", chance(seats))
            for seats in range(about.fewest, about.most + 1)
        ]
