"""Each game at its fullest."""

from engine import games
from tests.support import NAMES, open_table

# The most dice, and the longest game, so that a long session is as few games as can be.
FULLEST = {
    "farked": {"target": 100_000},
    "high-rolls": {"dice": "20d6", "best_of_three": True},
    "barbudi": {"rounds": 1000, "fee": 5},
    "cattle-baron": {"colours": 8, "per_colour": 12},
    "sabacc": {"corellian": True, "hands": 10000},
}


def most_seats(game):
    """All people; but one against bots where there are secrets, as the curtain takes a second."""
    about = games.find(game).about
    bot = ",bot=casual" if about.secrets else ""
    first, *others = (f"{name},purse=100000" for name in NAMES[: about.most])
    return [first, *(seat + bot for seat in others)]


def fullest_flags(game):
    """The arguments of `bones play` for the game's fullest table."""
    seats = [f"--seat={seat}" for seat in most_seats(game)]
    return [game, *seats, *(f"--set={key}={value}" for key, value in FULLEST.get(game, {}).items())]


def fullest_table(game, coach=True):
    options = FULLEST.get(game, {}) | {"hints": coach, "odds": coach}
    return open_table(game, most_seats(game), seed=1, **options)
