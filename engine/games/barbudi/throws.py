"""What a throw of two dice means for its thrower."""

from itertools import product
from typing import Literal

Result = Literal["wins", "loses"]
Pair = tuple[int, int]

EVERY_THROW = tuple(product(range(1, 7), repeat=2))

_DOUBLES: dict[Result, tuple[Pair, ...]] = {
    "wins": ((6, 6), (5, 5), (3, 3)),
    "loses": ((4, 4), (2, 2), (1, 1)),
}
_MIXED: dict[Result, Pair] = {"wins": (6, 5), "loses": (2, 1)}


def deciding(result: Result, mixed: bool) -> tuple[Pair, ...]:
    """The throws with this result, high die first. `mixed` is whether 6-5 and 2-1 count."""
    return (*_DOUBLES[result], _MIXED[result]) if mixed else _DOUBLES[result]


def result_of(faces: tuple[int, ...], mixed: bool) -> Result | None:
    pair = (max(faces), min(faces))
    return next((result for result in _DOUBLES if pair in deciding(result, mixed)), None)


def chance_of(result: Result, mixed: bool) -> float:
    """The chance that one throw has this result."""
    return sum(result_of(faces, mixed) == result for faces in EVERY_THROW) / len(EVERY_THROW)
