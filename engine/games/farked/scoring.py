"""What dice are worth in Farked. Every function takes its dice in ascending order."""

from functools import cache
from itertools import combinations, product

DICE = 6
STRAIGHT = (1, 2, 3, 4, 5, 6)
STRAIGHT_POINTS = 1500
SINGLE_POINTS = {1: 100, 5: 50}


def triple_points(face: int) -> int:
    return 1000 if face == 1 else face * 100


@cache
def scoring_dice(dice: tuple[int, ...]) -> tuple[int, ...]:
    """Those of the dice that score."""
    if dice == STRAIGHT:
        return dice
    scoring: list[int] = []
    for face in STRAIGHT:
        count = dice.count(face)
        scoring += [face] * (count if face in SINGLE_POINTS else count - count % 3)
    return tuple(scoring)


@cache
def points(dice: tuple[int, ...]) -> int:
    """What the dice score together; those that do not score add nothing."""
    if dice == STRAIGHT:
        return STRAIGHT_POINTS
    total = 0
    for face in set(dice):
        triples, singles = divmod(dice.count(face), 3)
        total += triples * triple_points(face) + singles * SINGLE_POINTS.get(face, 0)
    return total


@cache
def keeps(dice: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """Every different handful of these dice in which each die scores, smallest first."""
    handfuls = {kept for size in range(len(dice)) for kept in combinations(dice, size + 1)}
    scoring = (kept for kept in handfuls if scoring_dice(kept) == kept)
    return tuple(sorted(scoring, key=lambda kept: (len(kept), kept)))


@cache
def fark_chance(dice: int) -> float:
    """The chance that nothing scores in a throw of so many dice."""
    # A fark has no 1 or 5, which leaves few enough throws to count one by one.
    blanks = product((2, 3, 4, 6), repeat=dice)
    farks = sum(all(throw.count(face) < 3 for face in throw) for throw in blanks)
    return float(farks / 6**dice)
