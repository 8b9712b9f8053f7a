"""Luck and mistakes in a finished game."""

from collections.abc import Callable, Sequence

from engine.bots import TurnOf
from engine.coach import AnyCoach, Unit, find_coach
from engine.errors import Refused
from engine.game import Game
from engine.moves import Move
from engine.records import Record

_ROUNDING = 1e-12
# Smaller costs count in a seat's total, but are not worth pointing at.
_NOTABLE: dict[Unit, float] = {"chance": 0.001, "coins": 0.1, "number": 0.1}


class Mistake(Record):
    position: int
    """Of the step in which the move was made."""
    seat: int
    move: Move
    better: Move
    cost: float


class Swing(Record):
    position: int
    seat: int
    """Who gained most by the step."""
    gain: float


class Review(Record):
    unit: Unit
    exact: bool
    worth: tuple[tuple[float, ...], ...]
    """By position, then by seat."""
    luck: tuple[float, ...]
    """What a seat's own throws brought it, beyond the mean; where it bets, everyone's throws."""
    cost: tuple[float, ...]
    mistakes: tuple[Mistake, ...]
    """The notable ones, in order of play."""

    def worst(self, most: int = 5) -> list[Mistake]:
        return sorted(self.mistakes, key=lambda mistake: -mistake.cost)[:most]

    def turning_points(self, most: int = 3) -> list[Swing]:
        swings = []
        for position in range(1, len(self.worth)):
            pairs = zip(self.worth[position - 1], self.worth[position], strict=True)
            gain, seat = max((now - then, seat) for seat, (then, now) in enumerate(pairs))
            if gain >= _NOTABLE[self.unit]:
                swings.append(Swing(position, seat, gain))
        return sorted(sorted(swings, key=lambda swing: -swing.gain)[:most], key=_position)


def reviewer(game: Game) -> AnyCoach:
    """The coach who can review this game, or the reason why none can."""
    if not game.ended:
        raise Refused(f"Game {game.number} is not finished. Resume it, or review another.")
    coach = find_coach(game.rules)
    if coach is None:
        raise Refused(f"{game.about.title} has no coach to review it.")
    return coach


def review(game: Game, progress: Callable[[int], None] = lambda position: None) -> Review:
    """`progress` is told of each position as it is done, and cancels the review by raising."""
    coach = reviewer(game)
    luck, cost = [0.0] * len(game.names), [0.0] * len(game.names)
    worth: list[Sequence[float]] = [coach.worth(game.states[0])]
    mistakes = []
    for position, entry in enumerate(game.entries[1:], 1):
        seat, before = entry.seat or 0, game.states[position - 1]
        worth.append(coach.worth(game.states[position]))
        if entry.move is None:
            mean = coach.mean_worth(before)
            for lucky in game.rules.seats if coach.unit == "coins" else (seat,):
                luck[lucky] += worth[-1][lucky] - mean[lucky]
        elif mistake := _judged(game, coach, position, seat, entry.move):
            cost[seat] += mistake.cost
            if mistake.cost >= _NOTABLE[coach.unit]:
                mistakes.append(mistake)
        progress(position)
    values = tuple(map(tuple, worth))
    return Review(coach.unit, coach.exact, values, tuple(luck), tuple(cost), tuple(mistakes))


def _judged(game: Game, coach: AnyCoach, position: int, seat: int, move: Move) -> Mistake | None:
    """The coach gets the seat's view alone, so a move is judged on what the seat knew."""
    if game.forced_move(position - 1):
        return None
    ranked = coach.advise(TurnOf.at(game.rules, game.states[position - 1], seat), move).ranked
    played = next((rated for rated in ranked if rated.move == move), None)
    if played is None or ranked[0].value - played.value <= _ROUNDING:
        return None
    return Mistake(position, seat, move, ranked[0].move, ranked[0].value - played.value)


def _position(swing: Swing) -> int:
    return swing.position
