"""Chances over whole hands: what is dealt, what a change makes of it, and how it then ranks.

A *spread* gives the chance of each hand, and a *ladder* the chance of each of the 252 places in
the order of hands. *Values* say what each hand would be worth.
"""

from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, combinations, combinations_with_replacement, pairwise
from operator import mul

from engine.games.sabacc import skills
from engine.games.sabacc.attempts import change_difficulty
from engine.games.sabacc.hands import COUNTED, FACES, Dice, joined, strength
from engine.games.sabacc.skills import Code
from engine.records import Record

Spread = Mapping[Dice, float]
Values = Mapping[Dice, float]
Ladder = Sequence[float]

ORDER = sorted(combinations_with_replacement(FACES, COUNTED), key=strength)
"""Every different hand, worst first."""
_PLACES = {strength(hand): place for place, hand in enumerate(ORDER)}

# How likely a seat is to make any one change that the plan would not.
_WHIM = 0.08
# Gauss's three points on 0 to 1, which are exact for a product of up to five linear terms.
_NODES = ((0.5 - 0.15**0.5, 5 / 18), (0.5, 8 / 18), (0.5 + 0.15**0.5, 5 / 18))


class Plan(Record):
    """The straight change that a sound player tries. Keeping every die is standing."""

    kept: Dice
    success: float


@cache
def place(hand: Dice) -> int:
    return _PLACES[strength(hand)]


def filled(spread: Spread, size: int) -> Spread:
    """The spread once every hand in it has been thrown up to `size` dice."""
    levels: list[dict[Dice, float]] = [defaultdict(float) for _ in range(size + 1)]
    for hand, chance in spread.items():
        levels[len(hand)][hand] += chance
    for level, following in pairwise(levels):
        for hand, chance in level.items():
            sixth = chance / 6
            for grown in _grown(hand):
                following[grown] += sixth
    return levels[size]


@cache
def dealt(size: int) -> Spread:
    return dict(filled({(): 1.0}, size))


def averaged(values: Values, size: int) -> Values:
    """The values, and with them the mean value of every smaller handful thrown up to `size`."""
    means = dict(values)
    for held in range(size - 1, -1, -1):
        for hand in dealt(held):
            means[hand] = sum(map(means.__getitem__, _grown(hand))) / 6
    return means


def ladder(spread: Spread) -> Ladder:
    rungs = [0.0] * len(ORDER)
    for hand, chance in spread.items():
        rungs[place(hand)] += chance
    return array("d", rungs)


def percentiles(rungs: Ladder, below: float = 0.0) -> list[float]:
    """For each place, how much of the ladder it beats, with a tie as half."""
    return [a + b / 2 for a, b in zip(accumulate(rungs, initial=below), rungs, strict=False)]


def shares(rivals: Sequence[Ladder]) -> list[float]:
    """For each place, its mean share of a pot against these. What a ladder lacks has folded."""
    if len(rivals) < 2:
        return percentiles(rivals[0], 1 - sum(rivals[0])) if rivals else [1.0] * len(ORDER)
    # A tie among n is worth 1/n, which is the integral of t**(n - 1) from 0 to 1.
    total = [0.0] * len(ORDER)
    beaten = [list(accumulate(rungs, initial=1 - sum(rungs))) for rungs in rivals]
    for node, weight in _NODES:
        terms = [weight] * len(ORDER)
        for below, rungs in zip(beaten, rivals, strict=True):
            terms = [t * (b + node * r) for t, b, r in zip(terms, below, rungs, strict=False)]
        total = [a + b for a, b in zip(total, terms, strict=True)]
    return total


def mean(rungs: Ladder, by_place: Sequence[float]) -> float:
    return float(sum(map(mul, rungs, by_place)))


@cache
def promise(size: int) -> Values:
    """How good any handful is, by the chance that it ends by beating two hands as dealt."""
    beats = percentiles(ladder(dealt(size)))
    return averaged({hand: beats[place(hand)] ** 2 for hand in dealt(size)}, size)


@lru_cache(maxsize=16)
def plans(size: int, gambling: Code) -> Mapping[Dice, Plan]:
    values = promise(size)
    success = [skills.meets(gambling, change_difficulty(size - held)) for held in range(size)]
    found = {}
    for hand, keeps in _best_keeps(size).items():
        gain, held = max(
            (success[held] * (values[keeps[held]] - values[hand]), held) for held in range(size)
        )
        found[hand] = Plan(keeps[held], success[held]) if gain > 1e-9 else Plan(hand, 0.0)
    return found


def after_changes(spread: Spread, size: int, gambling: Code, laps: int) -> Spread:
    """What a spread of whole hands becomes in so many laps of sound, straight changes."""
    for _ in range(laps):
        plan_for = plans(size, gambling)
        parts: dict[Dice, float] = defaultdict(float)
        for hand, chance in spread.items():
            plan = plan_for[hand]
            parts[plan.kept] += chance * plan.success
            parts[hand] += chance * (1 - plan.success)
        spread = filled(parts, size)
    return spread


def before_changes(values: Values, size: int, gambling: Code, laps: int) -> Values:
    """What each handful is worth with so many laps of sound, straight changes to come."""
    values = averaged(values, size)
    for _ in range(laps):
        sooner = {
            hand: values[hand] + plan.success * max(0.0, values[plan.kept] - values[hand])
            for hand, plan in plans(size, gambling).items()
        }
        values = averaged(sooner, size)
    return values


def after_seeing(spread: Spread, size: int, gambling: Code, changed: int) -> Spread:
    """What to think of a seat's hand once it has been seen to change so many dice, or none."""
    plan_for, keeps = plans(size, gambling), _best_keeps(size)
    parts: dict[Dice, float] = defaultdict(float)
    for hand, chance in spread.items():
        plan = plan_for[hand]
        if not changed:
            parts[hand] += chance * (_WHIM + 1 - plan.success)
        else:
            as_planned = len(plan.kept) == size - changed
            parts[keeps[hand][size - changed]] += chance * (_WHIM + as_planned)
    whole = sum(parts.values())
    return filled({hand: part / whole for hand, part in parts.items()}, size)


@lru_cache(maxsize=1024)
def prospects(dice: Dice, size: int, gambling: Code, laps: int) -> Ladder:
    """Where these dice will rank, once the rest are thrown and so many laps of changes are over."""
    return ladder(after_changes(filled({dice: 1.0}, size), size, gambling, laps))


@cache
def _grown(hand: Dice) -> tuple[Dice, ...]:
    return tuple(_shared(joined(hand, (face,))) for face in FACES)


@cache
def _best_keeps(size: int) -> Mapping[Dice, tuple[Dice, ...]]:
    """For each hand, the most promising none, one, two and so on of its dice."""
    value = promise(size).__getitem__
    return {
        hand: tuple(_shared(max(combinations(hand, held), key=value)) for held in range(size))
        for hand in dealt(size)
    }


@cache
def _shared(hand: Dice) -> Dice:
    """One tuple for each hand, however many tables hold it."""
    return hand
