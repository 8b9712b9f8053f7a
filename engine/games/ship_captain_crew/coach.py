"""The odds of Ship, Captain and Crew."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from engine.coach import Figure
from engine.games.ship_captain_crew.rules import (
    FULL_CREW,
    WATCHES,
    Hand,
    ShipRules,
    State,
    day_odds,
)
from engine.tavern import TavernCoach, round_chances


class ShipCoach(TavernCoach[ShipRules, State]):
    def figures(self) -> Sequence[Figure]:
        day, morning = self._odds(len(WATCHES)), self._odds(1)
        mean = sum(hand.crew * p for hand, p in day.items())
        return [
            Figure("crew", "A day ends with a crew", _crewed(day)),
            Figure("mean_crew", "Mean crew, counting none as 0", mean, "number"),
            Figure("morning_crew", "The morning throw has a crew", _crewed(morning)),
            Figure("full_crew", f"A crew of {FULL_CREW}", day[Hand(True, True, FULL_CREW)]),
            Figure("ship_only", "A ship with no captain", day[Hand(ship=True)]),
            Figure("no_ship", "No ship", sum(p for hand, p in day.items() if not hand.ship)),
            Figure("tie", "Two days tie", sum(p * p for p in day.values())),
        ]

    def prospects(self, state: State) -> Mapping[int, float]:
        seat, *later = state.waiting
        made, day = self.rules.standings(state), self._odds(len(WATCHES))
        chances: dict[int, float] = defaultdict(float)
        for hand, chance in self.rules.outlook(state).items():
            for each, wins in round_chances(made | {seat: hand}, later, day).items():
                chances[each] += chance * wins
        return chances

    def _odds(self, throws: int) -> Mapping[Hand, float]:
        return day_odds(Hand(), throws, ship_first=self.rules.ship_first)


def _crewed(odds: Mapping[Hand, float]) -> float:
    return sum(chance for hand, chance in odds.items() if hand.crew)
