"""Estimates how long a game takes, from the `steps` that it declares in its `PARTS`."""

from pkgutil import resolve_name

from engine import games
from engine.options import Options


def expected_steps(game: str, options: Options, seats: int) -> float | None:
    """The throws and moves of a game between casual bots; None if the game gives no estimate."""
    declared = games.parts_of(game).steps
    return float(resolve_name(declared)(options, seats)) if declared else None


def expected_minutes(game: str, options: Options, seats: int) -> float | None:
    steps = expected_steps(game, options, seats)
    return None if steps is None else steps * games.parts_of(game).seconds_a_step / 60
