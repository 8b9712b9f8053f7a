"""Every throw, grouped by the choices that it offers.

Points are counted here in *steps* of 50, of which every score is a whole number.
"""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from engine.games.farked import scoring
from engine.games.farked.scoring import DICE
from engine.records import Record

STEP = 50


class Take(Record):
    """What setting some dice aside gains, and the dice that it leaves to be thrown."""

    steps: int
    left: int


class Outcome(Record):
    """All the scoring throws that offer the same choices."""

    chance: float
    example: tuple[int, ...]
    bank: Take
    rolls: tuple[Take, ...]


Throws = dict[int, tuple[Outcome, ...]]
"""By the number of dice thrown. The chance that is missing from each is the fark's."""


def banking(faces: tuple[int, ...]) -> Take:
    dice = scoring.scoring_dice(tuple(sorted(faces)))
    return Take(scoring.points(dice) // STEP, len(faces) - len(dice))


def keeping(kept: tuple[int, ...], thrown: int) -> Take:
    return Take(scoring.points(kept) // STEP, thrown - len(kept) or DICE)


@cache
def throws(hot_dice: bool) -> Throws:
    return {dice: _outcomes(dice, hot_dice) for dice in range(1, DICE + 1)}


def _outcomes(dice: int, hot_dice: bool) -> tuple[Outcome, ...]:
    ways: Counter[tuple[int, ...]] = Counter()
    examples = {}
    for faces in combinations_with_replacement(range(1, 7), dice):
        if scorers := scoring.scoring_dice(faces):
            ways[scorers] += factorial(dice) // prod(map(factorial, Counter(faces).values()))
            examples[scorers] = faces
    outcomes = []
    for scorers, faces in examples.items():
        keeps = (kept for kept in scoring.keeps(scorers) if hot_dice or len(kept) < dice)
        rolls = tuple(keeping(kept, dice) for kept in keeps)
        outcomes.append(Outcome(ways[scorers] / 6**dice, faces, banking(faces), rolls))
    return tuple(outcomes)
