"""CFR+ for one lap of betting between two seats, which is the shape of Kuhn poker too.

The first seat *opens* with a raise, of which 0 is a check. The second *replies* with a raise on
top, of which 0 is a check or a call, or folds. The first then *closes* by calling or folding.
Arrays run over hands, then over the sizes of the opening and of the reply.
"""

import numpy as np

# A rival is taken to make every move at least this often, so that the answers to moves which the
# equilibrium never makes are sensible too.
TREMBLE = 1e-4


class Choices:
    """Regret matching+ among the last axis of an array, and the average of its play."""

    def __init__(self, allowed):
        self.allowed = allowed.astype(np.float32)
        self.regrets = np.zeros_like(self.allowed)
        self.played = np.zeros_like(self.allowed)
        self.now = self.even = shares(self.allowed)

    def learn(self, values, weight):
        """Takes the counterfactual value of each move, and gives that of the present mix."""
        value = (self.now * values).sum(-1)
        self.played += self.now * weight[..., None]
        self.regrets = np.maximum(self.regrets + values - value[..., None], 0) * self.allowed
        self.now = shares(self.regrets + 1e-25 * self.allowed)
        return value

    @property
    def trembling(self):
        return (1 - TREMBLE) * self.now + TREMBLE * self.even

    @property
    def average(self):
        return shares(self.played)


def shares(weights):
    return weights / weights.sum(-1, keepdims=True)


class Lap:
    """The betting, and the two seats' strategies for it.

    `deals[mine, theirs]` is the chance of each pair of hands. `showdown(seat, own, rival, weight)`
    plays out a hand that nobody folded: given how often each seat gets there with each hand, it
    says what each of the seat's hands wins for a coin staked, times the chance of the deal and of
    the rival's play. `weight` is what this round counts for in the average.
    """

    def __init__(self, ante, sizes, deals, showdown, *, reraises=True):
        hands, count = len(deals), len(sizes)
        self.deals, self.showdown, self.rounds = deals, showdown, 0
        self.opened = ante + np.array(sizes, np.float32)
        self.staked = self.opened[:, None] + np.array(sizes, np.float32)
        self.ante = ante
        # The last reply, and the last way to close, is to fold.
        replies, closes = np.ones((hands, count, count + 1)), np.ones((hands, count, count, 2))
        replies[:, 0, -1] = closes[:, :, 0, -1] = 0
        replies[:, 1:, 1:-1] = reraises
        self.opens = Choices(np.ones((hands, count)))
        self.replies, self.closes = Choices(replies), Choices(closes)

    def improve(self):
        """One round for each seat. Gives what the first seat gained by its play in this one."""
        self.rounds += 1
        weight = float(self.rounds) ** 2
        gained = self._improve_first(weight)
        self._improve_second(weight)
        return float(gained.sum())

    def _improve_first(self, weight):
        replies, opens = self.replies.trembling, self.opens.trembling[..., None]
        own = opens * self.closes.trembling[..., 0]
        called = self.staked * self.showdown(0, own, replies[..., :-1], weight)
        met = np.tensordot(self.deals, replies, 1)
        folded = -self.opened[:, None] * met[..., :-1]
        closed = self.closes.learn(np.stack([called, folded], -1), weight * opens)
        return self.opens.learn(closed.sum(-1) + self.ante * met[..., -1], np.array(weight))

    def _improve_second(self, weight):
        opens = self.opens.trembling
        closes = opens[..., None, None] * self.closes.trembling
        own = self.replies.trembling[..., :-1]
        called = self.staked * self.showdown(1, own, closes[..., 0], weight)
        stolen = self.opened[:, None] * np.tensordot(self.deals.T, closes[..., 1], 1)
        folded = -self.ante * (self.deals.T @ opens)[..., None]
        self.replies.learn(np.concatenate([called + stolen, folded], -1), np.array(weight))

    def value(self, edges):
        """What the first seat gains when both play their averages.

        `edges(replies)` stands for `showdown`, for the first seat and with nothing learned.
        """
        replies, closes = self.replies.average, self.closes.average
        met = np.tensordot(self.deals, replies, 1)
        closed = closes[..., 0] * self.staked * edges(replies[..., :-1])
        closed -= closes[..., 1] * self.opened[:, None] * met[..., :-1]
        return float((self.opens.average * (closed.sum(-1) + self.ante * met[..., -1])).sum())
