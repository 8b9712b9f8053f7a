"""The odds of High Rolls."""

from collections.abc import Mapping, Sequence

from engine.coach import Figure
from engine.games.high_rolls.rules import BOUTS, HighRollsRules, State
from engine.tavern import TavernCoach, round_chances, total_odds


class HighRollsCoach(TavernCoach[HighRollsRules, State]):
    def figures(self) -> Sequence[Figure]:
        odds, seats = total_odds(self.rules.pool), len(self.rules.seats)
        highest, likeliest = max(odds), max(odds, key=odds.__getitem__)
        figures = [
            Figure("mean", "Mean total", sum(total * p for total, p in odds.items()), "number"),
            Figure("likeliest", f"A throw makes {likeliest:,}, the likeliest", odds[likeliest]),
            Figure("highest", f"A throw makes {highest:,}, the highest", odds[highest]),
            Figure("tie", "Two throws tie", sum(p * p for p in odds.values())),
            Figure("win", f"Each of {seats} seats wins", self.worth(self.rules.start())[0]),
        ]
        if self.rules.best_of_three:
            ahead = _between_bouts(seats, 1, took_one=True)
            figures.append(Figure("after_bout", "The winner of the first bout wins", ahead))
        return figures

    def prospects(self, state: State) -> Mapping[int, float]:
        rules = self.rules
        bout = round_chances(rules.standings(state), state.waiting, total_odds(rules.pool))
        if not rules.best_of_three:
            return bout
        return {
            seat: sum(p * self._after(state.bouts, taker, seat) for taker, p in bout.items())
            for seat in rules.seats
        }

    def _after(self, bouts: tuple[int, ...], taker: int, seat: int) -> float:
        """A seat's chance once `taker` has taken the bout in play."""
        if taker in bouts:
            return float(seat == taker)
        took_one = seat == taker or seat in bouts
        return _between_bouts(len(self.rules.seats), len(bouts) + 1, took_one=took_one)


def _between_bouts(seats: int, played: int, *, took_one: bool) -> float:
    """A seat's chance when each bout so far has had a different winner."""
    if played >= BOUTS:
        return took_one / BOUTS
    if_it_wins = 1.0 if took_one else _between_bouts(seats, played + 1, took_one=True)
    newcomers = seats - played - (not took_one)
    return (if_it_wins + newcomers * _between_bouts(seats, played + 1, took_one=took_one)) / seats
