"""Chances over whole hands: what is dealt, what a change makes of it, and how it then ranks.

A *spread* gives the chance of each hand, and a *ladder* the chance of each of the 252 places in
the order of hands. *Values* say what each hand would be worth.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, combinations, combinations_with_replacement, compress, pairwise
from operator import mul

from engine.games.sabacc.hands import COUNTED, FACES, Dice, joined, strength
from engine.records import Record

Spread = Mapping[Dice, float]
Values = Mapping[Dice, float]
Ladder = tuple[float, ...]
Knack = tuple[float, ...]
"""A seat's chance of changing one die, two, and so on up to its whole hand."""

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
    return tuple(rungs)


def percentiles(rungs: Ladder) -> list[float]:
    """For each place, how much of the ladder it beats, with a tie as half."""
    return [a + b / 2 for a, b in zip(accumulate(rungs, initial=0.0), rungs, strict=False)]


@lru_cache(maxsize=128)
def share(own: Ladder, *rivals: Ladder) -> float:
    """A ladder's mean share of a pot against these."""
    places = list(compress(range(len(own)), own))
    beaten = [list(accumulate(rungs, initial=0.0)) for rungs in rivals]
    total = 0.0
    # A tie among n is worth 1/n, which is the integral of t**(n - 1) from 0 to 1.
    for node, weight in _NODES if len(rivals) > 1 else ((0.5, 1.0),):
        terms = [own[at] for at in places]
        for below, rungs in zip(beaten, rivals, strict=True):
            terms = [
                t * (below[at] + node * rungs[at]) for t, at in zip(terms, places, strict=True)
            ]
        total += weight * sum(terms)
    return min(1.0, total)


def mean(chances: Sequence[float], values: Sequence[float]) -> float:
    return float(sum(map(mul, chances, values)))


@cache
def promise(size: int) -> Values:
    """How good any handful is, by the chance that it ends by beating two hands as dealt."""
    beats = percentiles(ladder(dealt(size)))
    return averaged({hand: beats[place(hand)] ** 2 for hand in dealt(size)}, size)


@lru_cache(maxsize=16)
def plans(knack: Knack) -> Mapping[Dice, Plan]:
    size, success = len(knack), knack[::-1]
    values = promise(size)
    found = {}
    for hand, keeps in _best_keeps(size).items():
        gain, held = max(
            (success[held] * (values[keeps[held]] - values[hand]), held) for held in range(size)
        )
        found[hand] = Plan(keeps[held], success[held]) if gain > 1e-9 else Plan(hand, 0.0)
    return found


def after_changes(spread: Spread, knack: Knack, laps: int) -> Spread:
    """What a spread of whole hands becomes in so many laps of sound, straight changes."""
    for _ in range(laps):
        plan_for = plans(knack)
        parts: dict[Dice, float] = defaultdict(float)
        for hand, chance in spread.items():
            plan = plan_for[hand]
            parts[plan.kept] += chance * plan.success
            parts[hand] += chance * (1 - plan.success)
        spread = filled(parts, len(knack))
    return spread


def before_changes(values: Values, knack: Knack, laps: int) -> Values:
    """What each handful is worth with so many laps of sound, straight changes to come."""
    size = len(knack)
    values = averaged(values, size)
    for _ in range(laps):
        sooner = {
            hand: values[hand] + plan.success * max(0.0, values[plan.kept] - values[hand])
            for hand, plan in plans(knack).items()
        }
        values = averaged(sooner, size)
    return values


def after_seeing(spread: Spread, knack: Knack, changed: int) -> Spread:
    """A seat's hands once it has been seen to change so many dice, each by how well it fits."""
    size = len(knack)
    plan_for, keeps = plans(knack), _best_keeps(size)
    parts: dict[Dice, float] = defaultdict(float)
    for hand, chance in spread.items():
        plan = plan_for[hand]
        if not changed:
            parts[hand] += chance * (_WHIM + 1 - plan.success)
        else:
            as_planned = len(plan.kept) == size - changed
            parts[keeps[hand][size - changed]] += chance * (_WHIM + as_planned)
    return filled(parts, size)


@lru_cache(maxsize=512)
def prospects(dice: Dice, knack: Knack, laps: int) -> Ladder:
    """Where these dice will rank, once the rest are thrown and so many laps of changes are over."""
    return ladder(after_changes(filled({dice: 1.0}, len(knack)), knack, laps))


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
    """Intern a hand, so that every table that holds it shares one tuple."""
    return hand
