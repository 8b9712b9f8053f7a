"""The odds of Fifteen."""

from collections.abc import Mapping, Sequence

from engine.coach import Figure
from engine.games.fifteen.rules import CUP, TARGET, FifteenRules, State
from engine.tavern import TavernCoach, total_odds

_HIT = total_odds(CUP)[TARGET]


class FifteenCoach(TavernCoach[FifteenRules, State]):
    def figures(self) -> Sequence[Figure]:
        return [
            Figure("throw_wins", f"A throw makes {TARGET}", _HIT),
            Figure("mean_throws", "Mean throws in a game", 1 / _HIT, "number"),
            *self.first_seat(lambda seats: _chance(seats, 0)),
        ]

    def prospects(self, state: State) -> Mapping[int, float]:
        seats = len(self.rules.seats)
        return {seat: _chance(seats, (seat - state.waiting[0]) % seats) for seat in range(seats)}


def _chance(seats: int, ahead: int) -> float:
    """The chance of a seat that has so many others to throw before it."""
    return _HIT * (1 - _HIT) ** ahead / (1 - (1 - _HIT) ** seats)
