"""The lap of changes at the solved table, as arrays.

A *hand* is a place in the order of hands. A *pair* is a hand with some of its dice kept: it stands
both for a change that may be tried from the hand, and for a throw that makes the hand from what
was kept. Keeping all five is standing. Arrays run over hands, handfuls kept or pairs; their other
axes, the *columns*, hold as many separate showdowns as the caller likes.
"""

from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np

from engine.games.sabacc import skills, spreads, strategy
from engine.games.sabacc.about import ABOUT, ORDINARY
from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.solver.cfr import Array
from engine.options import resolve
from engine.rules import Setup
from engine.session.players import DEFAULT_PURSE

RULES = SabaccRules(
    Setup(
        ("First", "Second"),
        (DEFAULT_PURSE,) * 2,
        (resolve(ABOUT.traits, {}, "A seat"),) * 2,
        resolve(ABOUT.all_options, {}, ABOUT.title),
    )
)
DICE = RULES.size
HANDS = spreads.ORDER
KEPT = strategy.HANDFULS + HANDS
DEALT = np.array(spreads.ladder(spreads.dealt(DICE)))
# More extra throws than this are earned once in 6**15 rolls.
MOST_EXTRAS = 14

PAIRS = [
    (hand, kept)
    for hand in HANDS
    for held in range(DICE, -1, -1)
    for kept in sorted(set(combinations(hand, held)))
]
_NUMBERS = {kept: number for number, kept in enumerate(KEPT)}
_THROWS = {kept: spreads.filled({kept: 1.0}, DICE) for kept in KEPT}
HAND_OF = np.array([spreads.place(hand) for hand, _ in PAIRS])
KEPT_OF = np.array([_NUMBERS[kept] for _, kept in PAIRS])
COUNT_OF_KEPT = np.array([DICE - len(kept) for kept in KEPT])
COUNT_OF = COUNT_OF_KEPT[KEPT_OF]
THROWN = np.array([_THROWS[kept][hand] for hand, kept in PAIRS])
"""The chance that one throw makes the pair's hand from its kept dice."""

OF_HAND = [slice(*ends) for ends in pairwise(np.searchsorted(HAND_OF, range(len(HANDS) + 1)))]
OF_KEPT = [np.flatnonzero(kept == KEPT_OF) for kept in range(len(KEPT))]


def _rolls(count: int) -> tuple[list[float], float]:
    """The chance of success with no extra throw, with one, and so on; and with a wild 1."""
    if not count:
        return [0.0] * (MOST_EXTRAS + 1), 0.0
    gambling, difficulty = ORDINARY.gambling, RULES.change_difficulty(count)
    return [
        sum(skills.meets_with(gambling, difficulty - 6 * sixes, wild) for wild in range(1, 6))
        / 6**sixes
        for sixes in range(MOST_EXTRAS + 1)
    ], skills.meets_with(gambling, difficulty, wild=1)


EARNED, ACCUSED_SUCCESS = map(np.array, zip(*map(_rolls, range(DICE + 1)), strict=True))
"""By the number of dice changed; `EARNED` then by the number of extra throws."""
SUCCESS = EARNED.sum(1)
ACCUSED_FAILURE = np.where(np.arange(DICE + 1) > 0, 1 / 6 - ACCUSED_SUCCESS, 0)


def down(vector: Array, like: Array) -> Array:
    """The vector, shaped to run down the first axis of another array."""
    return vector.astype(like.dtype).reshape(-1, *[1] * (like.ndim - 1))


def summed(pairs: Array, groups: Sequence[slice | Array]) -> Array:
    return np.stack([pairs[group].sum(0) for group in groups])


def edges(rival: Array) -> Array:
    """For each hand, how much of the rival's it beats, less how much of it beats the hand."""
    below = rival.cumsum(0)
    margins: Array = 2 * below - rival - below[-1]
    return margins


def thrown(values: Array) -> Array:
    """For each handful kept, the mean over one throw of the values of its pairs."""
    return summed(down(THROWN, values) * values, OF_KEPT)


def landings(content: Array) -> Array:
    """For each pair, the chance that its change succeeds and ends on its hand.

    `content` is 1 for the pairs on which a seat with a throw to spare stops, and otherwise 0.
    """
    again = 1 - thrown(content)
    early, last, reached = (np.zeros_like(again) for _ in range(3))
    reached += 1
    for extras in range(MOST_EXTRAS + 1):
        last += down(EARNED[COUNT_OF_KEPT, extras], again) * reached
        early += down(EARNED[COUNT_OF_KEPT, extras + 1 :].sum(1), again) * reached
        reached *= again
    lands: Array = down(THROWN, content) * (early[KEPT_OF] * content + last[KEPT_OF])
    return lands


def finals(tried: Array, lands: Array) -> Array:
    """The hands that come of trying each pair so often, by the number of dice seen to change."""
    ends = np.zeros((DICE + 1, len(HANDS), *tried.shape[1:]), tried.dtype)
    for count, pairs in zip(COUNT_OF_KEPT, OF_KEPT, strict=True):
        tries, hands = tried[pairs], HAND_OF[pairs]
        ends[count, hands] += tries.sum(0) * lands[pairs]
        ends[0, hands] += tries * float(1 - SUCCESS[count])
    return ends
