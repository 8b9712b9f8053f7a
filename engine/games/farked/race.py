"""Who wins from the start of a fresh turn, by the steps that each seat still needs.

`duels.bin` is the solved two-seat game without hot dice: `REACH` x `REACH` little-endian doubles,
a row for each need of the seat about to throw. `python -m tests.bench.solve_farked` writes it.
"""

import sys
from array import array
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import combinations
from math import cbrt, sqrt

from engine.games import read_shipped_file

REACH = 200
"""The most steps that a seat can need and be in the table: 10,000 points."""
TABLE = "duels.bin"

# What throwing first is worth, in steps.
_HALF_A_TURN = 4
# Stands in for no chance at all, so that odds stay finite.
_SLIM = 1e-15


@cache
def _table() -> Sequence[float]:
    table = array("d", read_shipped_file(__package__, TABLE))
    if sys.byteorder == "big":
        table.byteswap()
    return table


def duel(mine: int, theirs: int) -> float:
    """The chance of the seat about to throw, against one other. Exact within the table."""
    if mine <= REACH and theirs <= REACH:
        return _table()[(mine - 1) * REACH + theirs - 1]
    # Luck grows as the root of the distance, so a longer race is like the one at the edge of the
    # table in which the roots of the two needs are as far apart.
    lead = sqrt(theirs) - sqrt(max(0, mine - _HALF_A_TURN))
    edge = sqrt(REACH - _HALF_A_TURN)
    if edge + lead < sqrt(REACH):
        return _between(max(1, edge + lead) ** 2, lambda need: duel(REACH, need))
    like_mine = max(0, sqrt(REACH) - lead) ** 2 + _HALF_A_TURN
    return _between(like_mine, lambda need: duel(need, REACH))


def _between(need: float, chance: Callable[[int], float]) -> float:
    below = min(int(need), REACH - 1)
    return chance(below) + (chance(below + 1) - chance(below)) * (need - below)


@lru_cache(maxsize=4096)
def _odds(mine: int, theirs: int) -> float:
    chance = duel(mine, theirs)
    return (chance + _SLIM) / (1 - chance + _SLIM)


def race(needs: Sequence[int], first: int) -> list[float]:
    """Each seat's chance when `first` is about to throw.

    With more than two seats this is an estimate: the odds against a seat are taken to be the sum
    of the odds against it in a duel with each of the others.
    """
    seats = len(needs)
    if seats == 2:
        chance = duel(needs[first], needs[1 - first])
        return [1 - chance, chance] if first else [chance, 1 - chance]
    against = [0.0] * seats
    for sooner, later in combinations([*range(first, seats), *range(first)], 2):
        odds = _odds(needs[sooner], needs[later])
        against[later] += odds
        against[sooner] += 1 / odds
    chances = _whole([1 / (1 + odds) for odds in against])
    # That undervalues a lead over a crowd. The cube root is fitted to games between experts.
    contenders = 1 / sum(chance * chance for chance in chances)
    boldness = cbrt(max(1, contenders / 2))
    return _whole([chance**boldness for chance in chances])


def shares(chances: Sequence[float], without: int) -> list[float]:
    """How the other seats divide the games that one seat does not win."""
    return _whole([0 if seat == without else max(each, _SLIM) for seat, each in enumerate(chances)])


def _whole(parts: Sequence[float]) -> list[float]:
    total = sum(parts)
    return [part / total for part in parts]
