"""Every throw, grouped by the choices that it offers.

Points are counted here in *steps* of 50, of which every score is a whole number unless a house
rule sets an odd bonus. That is rounded down.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from engine.games.farked.scoring import DICE, Scoring, every_throw, in_order
from engine.records import Record

STEP = 50


def steps_for(points: int) -> int:
    """The steps that it takes to have so many points."""
    return -(-points // STEP)


class Take(NamedTuple):
    """What setting some dice aside gains, and the dice that it leaves to be thrown."""

    steps: int
    left: int


class ThrowClass(Record):
    """All the scoring throws that offer the same choices."""

    chance: float
    example: tuple[int, ...]
    bank: Take
    rolls: tuple[Take, ...]


Throws = dict[int, tuple[ThrowClass, ...]]
"""The outcomes by the number of dice thrown. The chance that is missing from each is the fark's."""


def banking(scoring: Scoring, faces: tuple[int, ...]) -> Take:
    dice = scoring.scoring_dice(in_order(faces))
    return Take(scoring.points(dice) // STEP, len(faces) - len(dice))


def keeping(scoring: Scoring, kept: tuple[int, ...], thrown: int) -> Take:
    return Take(scoring.kept_points(kept) // STEP, thrown - len(kept) or DICE)


@lru_cache(maxsize=8)
def throws(scoring: Scoring, hot_dice: bool) -> Throws:
    return {dice: _outcomes(scoring, dice, hot_dice) for dice in range(1, DICE + 1)}


def _outcomes(scoring: Scoring, dice: int, hot_dice: bool) -> tuple[ThrowClass, ...]:
    ways: Counter[tuple[Take, tuple[Take, ...]]] = Counter()
    examples = {}
    for faces, count in every_throw(dice).items():
        if scoring.points(faces):
            keeps = scoring.keeps_to_throw_on(faces, hot_dice)
            rolls = sorted({keeping(scoring, kept, dice) for kept in keeps})
            choices = banking(scoring, faces), tuple(rolls)
            ways[choices] += count
            examples[choices] = faces
    return tuple(ThrowClass(ways[each] / 6**dice, faces, *each) for each, faces in examples.items())
