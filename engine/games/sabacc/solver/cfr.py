"""CFR+ for one lap of betting between two seats, which is the shape of Kuhn poker too.

The first seat *opens* with a raise, of which 0 is a check. The second *replies* with a raise on
top, of which 0 is a check or a call, or folds. The first then *closes* by calling or folding.
Arrays run over hands, then over the sizes of the opening and of the reply.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# A rival is taken to make every move at least this often, so that the answers to moves which the
# equilibrium never makes are sensible too.
TREMBLE = 1e-4
# Stands in for no regret at all, so that a choice without any is an even one.
SLIGHT = 1e-20


class Play(NamedTuple):
    """The chance of each move. The last reply, and the last way to close, is to fold."""

    opens: Array
    replies: Array
    closes: Array


class Habit(NamedTuple):
    """A seat that, unknown to the other, keeps to a given play in this share of hands."""

    seat: int
    share: float
    play: Play


class Choices:
    """Regret matching+ along the last axis of an array, and the average of its play."""

    def __init__(self, allowed: Array) -> None:
        self.allowed = allowed.astype(np.float32)
        self.regrets = np.zeros_like(self.allowed)
        self.played = np.zeros_like(self.allowed)
        self.now = self.even = shares(self.allowed)

    def learn(self, values: Array, weight: float | Array) -> Array:
        """Take the counterfactual value of each move, and give that of the present mix."""
        value: Array = (self.now * values).sum(-1)
        self.played += self.now * np.expand_dims(weight, -1)
        self.regrets = np.maximum(self.regrets + values - value[..., None], 0) * self.allowed
        self.now = shares(self.regrets + SLIGHT * self.allowed)
        return value

    @property
    def trembling(self) -> Array:
        return (1 - TREMBLE) * self.now + TREMBLE * self.even


def shares(weights: Array) -> Array:
    whole: Array = weights.sum(-1, keepdims=True)
    return weights / whole


class Lap:
    """The betting, and the two seats' strategies for it.

    `deals[first, second]` is the chance of each pair of hands. `showdown(seat, own, rival, weight)`
    plays out a hand that nobody folded: given how often each seat gets there with each hand, it
    says what each of the seat's hands wins for a coin staked, times the chance of the deal and of
    the rival's play. `weight` is what this round counts for in the average. Hands that are played
    by `habit` are left out of `rival`, since the showdown may know more of how they go on.
    """

    def __init__(
        self,
        ante: int,
        sizes: Sequence[int],
        deals: Array,
        showdown: Callable[[int, Array, Array, float], Array],
        *,
        reraises: bool = True,
        habit: Habit | None = None,
    ) -> None:
        hands, count = len(deals), len(sizes)
        self.ante, self.deals, self.showdown, self.habit = ante, deals, showdown, habit
        self.rounds = 0
        self.opened = ante + np.array(sizes, np.float32)[:, None]
        self.staked = self.opened + np.array(sizes, np.float32)
        replies, closes = np.ones((hands, count, count + 1)), np.ones((hands, count, count, 2))
        replies[:, 0, -1] = closes[:, :, 0, -1] = 0
        replies[:, 1:, 1:-1] = reraises
        self.opens = Choices(np.ones((hands, count)))
        self.replies, self.closes = Choices(replies), Choices(closes)

    def improve(self) -> None:
        """Learn for one round in each seat."""
        self.rounds += 1
        self._improve_first(self.rounds**2)
        self._improve_second(self.rounds**2)

    def average(self) -> Play:
        return Play(*(shares(each.played) for each in (self.opens, self.replies, self.closes)))

    def _improve_first(self, weight: float) -> None:
        free, replies = self._as_met(1, lambda play: play.replies)
        opens = self.opens.trembling[..., None]
        own = opens * self.closes.trembling[..., 0]
        called = self.staked * self.showdown(0, own, free[..., :-1], weight)
        met = np.tensordot(self.deals, replies, 1)
        folded = -self.opened * met[..., :-1]
        closed = self.closes.learn(np.stack([called, folded], -1), weight * opens)
        self.opens.learn(closed.sum(-1) + self.ante * met[..., -1], weight)

    def _improve_second(self, weight: float) -> None:
        free, closes = self._as_met(0, lambda play: play.opens[..., None, None] * play.closes)
        own = self.replies.trembling[..., :-1]
        called = self.staked * self.showdown(1, own, free[..., 0], weight)
        met = np.tensordot(self.deals.T, closes, 1)
        stolen, folded = self.opened * met[..., 1], -self.ante * met[:, :, :1, 0]
        self.replies.learn(np.concatenate([called + stolen, folded], -1), weight)

    def _as_met(self, seat: int, reach: Callable[[Play], Array]) -> tuple[Array, Array]:
        """How often a seat makes each sequence of moves: of its free will, and in all."""
        free = reach(Play(self.opens.trembling, self.replies.trembling, self.closes.trembling))
        if self.habit is None or self.habit.seat != seat:
            return free, free
        free = (1 - self.habit.share) * free
        return free, free + self.habit.share * reach(self.habit.play)
