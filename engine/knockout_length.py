"""How long a knockout takes, from the lengths of its games."""

from collections.abc import Mapping, Sequence

from engine import games
from engine.length import expected_minutes
from engine.options import Value, resolve

_ANTES_A_SEAT = 4
"""The antes' worth of coins at a table that keep one seat in, fitted to games between bots."""


def knockout_minutes(
    names: Sequence[str], given: Mapping[str, Value], ante: int, purses: Sequence[int]
) -> float:
    """Estimate how many minutes a knockout takes, at an ante of at least 1.

    Each option goes to those of the games that have it.
    """
    paying = [purse for purse in purses if purse >= ante]
    minutes, seats = 0.0, float(len(paying))
    while seats > 1:
        # With fewer than two seats expected, the knockout may or may not get this far.
        likely = min(1.0, seats - 1)
        minutes += likely * sum(_minutes(name, given, max(2, round(seats))) for name in names)
        ante *= 2
        seats = min(seats, sum(paying) / (_ANTES_A_SEAT * ante))
    return minutes


def _minutes(name: str, given: Mapping[str, Value], seats: int) -> float:
    about = games.find(name).about
    own = {each.key: given[each.key] for each in about.options if each.key in given}
    options = resolve(about.all_options, {**games.implied(name), **own}, about.title)
    return (expected_minutes(about.name, options, seats) or 0) if seats >= about.fewest else 0
