"""Luck and mistakes in a finished game."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.bots import TurnOf
from engine.coach import AnyCoach, Unit, find_coach
from engine.errors import Refused
from engine.game import Game
from engine.log import Rebought
from engine.moves import Move
from engine.records import Record, added
from engine.rules import REFEREE

_ROUNDING = 1e-12
# Smaller costs count in a seat's total, but are not worth pointing at.
_NOTABLE: dict[Unit, float] = {"chance": 0.001, "coins": 0.1, "number": 0.1}


class Mistake(Record):
    position: int
    """Of the step in which the move was made, as the review's viewer counts them."""
    seat: int
    move: Move
    better: Move
    cost: float
    view: Any
    """The seat's own, as it chose."""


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
    luck: tuple[float | None, ...]
    """What a seat's own throws brought it, beyond the mean; where it bets, everyone's throws.
    None, here and in `cost`, where the figure would tell the viewer a secret."""
    cost: tuple[float | None, ...]
    mistakes: tuple[Mistake, ...]
    """The notable ones, in order of play."""

    @property
    def bounds(self) -> tuple[float, float]:
        """The one scale on which every seat is charted."""
        if self.unit == "chance":
            return 0.0, 1.0
        return min(map(min, self.worth)), max(map(max, self.worth))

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
    if game.abandoned:
        raise Refused(f"Game {game.number} was abandoned, so it has no result to review.")
    if not game.ended:
        raise Refused(f"Game {game.number} is not finished. Resume it, or review another.")
    coach = find_coach(game.rules)
    if coach is None:
        raise Refused(f"{game.about.title} has no coach to review it.")
    return coach


def review(
    game: Game, progress: Callable[[float], None] = lambda done: None, viewer: int = REFEREE
) -> Review:
    """`progress` is told what share is done, and cancels the review by raising.

    Any viewer but the referee gets only what follows from what they saw.
    """
    coach = reviewer(game)
    if viewer != REFEREE and game.about.secrets:
        return _as_seen(game, coach, viewer, progress)
    luck, slips = [0.0] * len(game.names), []
    worth: list[Sequence[float]] = [coach.worth(game.states[0])]
    for position, entry in enumerate(game.entries[1:], 1):
        worth.append(coach.worth(game.states[position]))
        if entry.faces is not None:
            mean = coach.mean_worth(game.states[position - 1])
            for lucky in game.rules.seats if coach.unit == "coins" else (entry.seat or 0,):
                luck[lucky] += worth[-1][lucky] - mean[lucky]
        elif slip := _judged(game, coach, position, position):
            slips.append(slip)
        progress(position / game.position)
    cost = tuple(_cost(slips, seat) for seat in game.rules.seats)
    values = tuple(map(tuple, worth))
    return Review(coach.unit, coach.exact, values, tuple(luck), cost, _notable(slips, coach))


def _as_seen(game: Game, coach: AnyCoach, viewer: int, progress: Callable[[float], None]) -> Review:
    """Luck and prospects rest on hidden dice. What is left is the coins, and one's own moves."""
    rules, positions = game.rules, game.positions(viewer)
    brought, worth, slips = rules.setup.purses, [], []
    for step, position in enumerate(positions):
        entry = game.entries[position]
        if isinstance(bought := entry.interjection, Rebought):
            brought = added(brought, bought.seat, bought.coins)
        purses = rules.refunded(game.states[position]).purses
        worth.append(tuple(float(now - then) for now, then in zip(purses, brought, strict=True)))
        if entry.seat == viewer and (slip := _judged(game, coach, position, step)):
            slips.append(slip)
        progress((step + 1) / len(positions))
    cost = tuple(_cost(slips, seat) if seat == viewer else None for seat in rules.seats)
    unknown = (None,) * len(game.names)
    return Review("coins", coach.exact, tuple(worth), unknown, cost, _notable(slips, coach))


def _judged(game: Game, coach: AnyCoach, position: int, step: int) -> Mistake | None:
    """The coach gets the seat's view alone, so a move is judged on what the seat knew."""
    seat, move = game.entries[position].seat, game.entries[position].move
    if seat is None or move is None or game.stood_in(position) or game.forced_move(position - 1):
        return None
    turn = TurnOf.at(game.rules, game.states[position - 1], seat)
    own_coach = coach if turn.rules is game.rules else type(coach)(turn.rules)
    ranked = own_coach.advise(turn, move).ranked
    played = next((rated for rated in ranked if rated.move == move), None)
    if played is None or ranked[0].value - played.value <= _ROUNDING:
        return None
    return Mistake(step, seat, move, ranked[0].move, ranked[0].value - played.value, turn.view)


def _cost(slips: Sequence[Mistake], seat: int) -> float:
    return sum((slip.cost for slip in slips if slip.seat == seat), 0.0)


def _notable(slips: Sequence[Mistake], coach: AnyCoach) -> tuple[Mistake, ...]:
    return tuple(slip for slip in slips if slip.cost >= _NOTABLE[coach.unit])


def _position(swing: Swing) -> int:
    return swing.position
