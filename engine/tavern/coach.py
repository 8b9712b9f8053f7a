"""A coach for games of pure chance, in which every figure is exact."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence

from engine.coach import Chances, Coach, Figure
from engine.tavern.rules import GameRules, State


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
