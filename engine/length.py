"""How long a game takes. Its own estimate is the function `steps` in its `length.py`."""

from engine import games
from engine.options import Options

SECONDS_A_STEP = 2.5
"""The usual time for a step, guessed for people and bots. A slower game gives its own."""


def expected_steps(game: str, options: Options, seats: int) -> float | None:
    """The throws and moves of a game between casual bots; None if the game gives no estimate."""
    module = games.part(game, "length")
    return float(module.steps(options, seats)) if module else None


def expected_minutes(game: str, options: Options, seats: int) -> float | None:
    steps = expected_steps(game, options, seats)
    seconds = float(getattr(games.part(game, "length"), "SECONDS_A_STEP", SECONDS_A_STEP))
    return None if steps is None else steps * seconds / 60
