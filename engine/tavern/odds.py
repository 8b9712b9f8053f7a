"""Exact chances: of throws, of totals, and of holding the best score at the end of a round."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from math import comb, factorial, prod

from engine.tavern.rules import Score, best_of


@lru_cache(maxsize=8)
def throw_odds(dice: int) -> Mapping[tuple[int, ...], float]:
    """The chance of each throw of six-sided dice, with its faces in ascending order."""
    return {
        faces: factorial(dice) / prod(map(factorial, Counter(faces).values())) / 6**dice
        for faces in combinations_with_replacement(range(1, 7), dice)
    }


@lru_cache(maxsize=8)
def total_odds(pool: tuple[int, ...]) -> Mapping[int, float]:
    """The chance of each sum of dice with these sides, lowest first."""
    ways = [1]
    for sides in pool:
        # Each new count is the sum of a window of the old ones.
        sums = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    every = prod(pool)
    return {total: count / every for total, count in enumerate(ways, len(pool))}


def chance_above(odds: Mapping[Score, float], score: Score) -> float:
    return sum(chance for each, chance in odds.items() if score < each)


def round_chances(
    made: Mapping[int, Score], waiting: Sequence[int], odds: Mapping[Score, float]
) -> dict[int, float]:
    """Each seat's chance of taking a round in which the `waiting` will score by `odds`.

    A tie-break favours nobody, so each of the tied has an equal share of it.
    """
    leaders, rivals = best_of(made), len(waiting)
    chances = dict.fromkeys(made, 0.0)
    if leaders:
        best = made[leaders[0]]
        level = odds.get(best, 0.0)
        below = sum(chance for score, chance in odds.items() if score < best)
        holds = sum(
            comb(rivals, tied) * level**tied * below ** (rivals - tied) / (len(leaders) + tied)
            for tied in range(rivals + 1)
        )
        chances |= dict.fromkeys(leaders, min(1.0, holds))
    rest = max(0.0, 1 - sum(chances.values()))
    return chances | dict.fromkeys(waiting, rest / max(1, rivals))
