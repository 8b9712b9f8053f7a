"""What beats what. Every function takes its dice in ascending order."""

from collections import Counter
from functools import cache
from itertools import combinations

Dice = tuple[int, ...]

FACES = (1, 2, 3, 4, 5, 6)
COUNTED = 5
"""How many dice make a hand."""

KINDS = (
    "high die",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "full house",
    "four of a kind",
    "five of a kind",
)
"""The kinds of hand, worst first."""

_STRAIGHTS = (FACES[:-1], FACES[1:])
_BY_GROUPS = {
    (): "high die",
    (2,): "pair",
    (2, 2): "two pair",
    (3,): "three of a kind",
    (3, 2): "full house",
    (4,): "four of a kind",
    (5,): "five of a kind",
}


@cache
def best_five(dice: Dice) -> Dice:
    """The dice that count, in the order in which they are compared: 3 3 3 6 6, or 4 4 6 2 1."""
    if len(dice) > COUNTED:
        return best_five(max(set(combinations(dice, COUNTED)), key=strength))
    return tuple(sorted(dice, key=lambda face: (dice.count(face), face), reverse=True))


@cache
def kind(dice: Dice) -> str:
    """Which of `KINDS` a hand is. Fewer than five dice are what they have made so far."""
    five = best_five(dice)
    if five[::-1] in _STRAIGHTS:
        return "straight"
    return _BY_GROUPS[tuple(size for size in Counter(five).values() if size > 1)]


@cache
def strength(dice: Dice) -> tuple[int, Dice]:
    """A hand's sort key: greater for the better hand, and equal for hands that split a pot."""
    return KINDS.index(kind(dice)), best_five(dice)


def handfuls(dice: Dice) -> list[Dice]:
    """Every different choice of one or more of the dice, smallest first."""
    return [some for size in range(len(dice)) for some in sorted(set(combinations(dice, size + 1)))]


def joined(dice: Dice, more: Dice) -> Dice:
    """Two sets of dice as one sorted hand; `more` may be in any order."""
    return tuple(sorted(dice + more))
