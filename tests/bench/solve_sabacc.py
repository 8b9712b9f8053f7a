"""Solve two-seat Sabacc by CFR+, write the coach's table and the expert's, and measure them.

    python -m tests.bench.solve_sabacc

It needs the `solve` extra. Bets and changes are learned together. Whether to use an extra throw is
no part of the regrets: it is the best answer to the rival's average play.

An equilibrium cannot be beaten, but takes little from a weak player. So the expert's table is a
restricted Nash response: for each seat, the equilibrium of a game in which the rival must play as
the casual bot does in a share of hands, and may do its worst in the others.
"""

import zlib
from pathlib import Path

import numpy as np
from msgspec import msgpack

from engine.games.sabacc import strategy
from engine.games.sabacc.strategy import (
    HANDFULS,
    SIZES,
    WHOLE,
    Changes,
    Line,
    Odds,
    Opening,
    Strategy,
)
from engine.options import ANTE
from engine.records import without
from tests.bench import sabacc_casual, sabacc_response
from tests.bench import sabacc_model as model
from tests.bench.sabacc_cfr import SLIGHT, Habit, Lap, shares
from tests.bench.sabacc_model import COUNT_OF, DEALT, DICE, HAND_OF, KEPT_OF, OF_HAND, down, summed

ROUNDS = 1000
# The most that keeps a best response under a quarter of a coin a hand.
CASUAL_SHARE = 0.446
# Extra throws are thought over again after so many rounds.
RETHINK = 25
# A bet that is made less often than this is what is left of the early rounds.
RARE = 0.01
# A better hand counts for a little more, even where the rival never holds one in between.
PRIDE = np.linspace(-3e-4, 3e-4, len(model.HANDS))


class Changer:
    """One seat's changes. Its columns are what it saw changed, the opening and the reply."""

    def __init__(self, sights):
        shape = (len(model.PAIRS), sights, len(SIZES), len(SIZES))
        self.regrets, self.played = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        self.now = np.ones(shape, np.float32)
        self.now /= summed(self.now, OF_HAND)[HAND_OF]
        self.lands = model.landings(np.ones(shape, np.float32))
        self.faced = 0
        """The sum of the `edges` that it has met."""

    def finals(self, reach):
        dealt = down(DEALT, reach) * reach
        return model.finals(self.now * dealt[HAND_OF, None], self.lands)

    def values(self, edges):
        """For each hand, what its pairs are worth. `edges` run over dice changed, then hands."""
        kept = zip(model.COUNT_OF_KEPT, model.OF_KEPT, strict=True)
        worked = np.stack([(self.lands[of] * edges[n, HAND_OF[of]]).sum(0) for n, of in kept])
        fails = down(1 - model.SUCCESS[COUNT_OF], worked)
        for pairs, unchanged in zip(OF_HAND, edges[0], strict=True):
            yield worked[KEPT_OF[pairs]] + fails[pairs] * unchanged

    def learn(self, edges, reach, weight):
        """A hand at a time, since that much stays in the processor's cache."""
        self.faced += weight * edges
        worths = []
        for pairs, values, reached in zip(OF_HAND, self.values(edges), reach, strict=True):
            now, regrets = self.now[pairs], self.regrets[pairs]
            worths.append((now * values).sum(0))
            self.played[pairs] += now * (weight * reached)
            np.maximum(regrets + values - worths[-1], SLIGHT, out=regrets)
            np.divide(regrets, regrets.sum(0), out=now)
        return np.stack(worths)

    def content(self):
        """The pairs that are no worse than another throw."""
        faced = self.faced[COUNT_OF, HAND_OF]
        return faced >= np.minimum(model.thrown(faced)[KEPT_OF], self._best(faced)[KEPT_OF])

    def rethink(self):
        self.lands = model.landings(self.content().astype(np.float32))

    def settle(self):
        """From now on, each hand tries only the change that it has tried most."""
        self.now = np.zeros_like(self.now)
        for pairs in OF_HAND:
            np.put_along_axis(self.now[pairs], self.played[pairs].argmax(0)[None], 1, 0)

    def tables(self):
        """For each column, the bytes of `Changes`."""
        bits = np.array([_bits(hand, without(hand, kept)) for hand, kept in model.PAIRS])
        thrown = summed(self.now * down(bits, self.now), OF_HAND)
        stops = np.where(self.content(), down(HAND_OF, self.now), WHOLE)
        return thrown, np.stack([stops[of].min(0) for of in model.OF_KEPT[: len(HANDFULS)]])

    @staticmethod
    def _best(values):
        return np.stack([values[pairs].max(0) for pairs in model.OF_KEPT])


class Showdown:
    def __init__(self, habit):
        self.seats = Changer(1), Changer(DICE + 1)
        self.habitual = [0, 0]
        """The final hands of those that each seat plays as the casual bot does."""
        if habit:
            opens, replies, closes = habit.play
            reach = replies[..., :-1] if habit.seat else opens[..., None] * closes[..., 0]
            dealt = (habit.share * down(DEALT, reach) * reach)[HAND_OF, None]
            tries, stops = (down(each, dealt) for each in sabacc_casual.changes())
            self.habitual[habit.seat] = model.finals(tries * dealt, model.landings(stops))

    def __call__(self, seat, own, rival, weight):
        value = self.seats[seat].learn(self._facing(seat, rival), own, weight).sum(1)
        return down(DEALT, value) * value

    def equities(self, seat, rival):
        """Each hand's share of the pot, if it then changes as well as it can."""
        values = self.seats[seat].values(self._facing(seat, rival))
        edge = np.stack([each.max(0).sum(0) for each in values])
        return (1 + edge / np.tensordot(DEALT, rival, 1)) / 2

    def _facing(self, seat, rival):
        """By the dice that the seat changes, its final hand, and its columns."""
        finals = self.seats[1 - seat].finals(rival) + self.habitual[1 - seat]
        if seat == 0:
            return _edges(finals.sum(0)).swapaxes(0, 1)[:, :, None]
        edges = _edges(finals[:, :, 0].swapaxes(0, 1))
        return np.broadcast_to(edges, (DICE + 1, *edges.shape))


def _edges(rival):
    return model.edges(rival) + down(PRIDE, rival) * rival.sum(0)


def solve(rounds, habit=None):
    showdown = Showdown(habit)
    deals = np.outer(DEALT, DEALT).astype(np.float32)
    lap = Lap(ANTE.default, SIZES, deals, showdown, habit=habit)
    for done in range(rounds):
        lap.improve()
        if done % RETHINK == 0:
            for seat in showdown.seats:
                seat.rethink()
    for seat in showdown.seats:
        seat.settle()
    return _strategy(lap.average(), showdown)


def lean(rounds, share, play):
    """Each seat's part of the solution in which the other has the habit."""
    first, second = (solve(rounds, Habit(rival, share, play)) for rival in (1, 0))

    def line(a, b):
        return Line(b.replies, a.calls, a.first, b.second)

    return Strategy(
        tuple(
            Opening(a.opens, b.folds, tuple(map(line, a.lines, b.lines)))
            for a, b in zip(first.by_size, second.by_size, strict=True)
        )
    )


def _strategy(play, showdown):
    # No range may be empty, even that of a raise which is never made.
    opens, replies = play.opens + 1e-7, play.replies + 1e-7
    stays = opens[..., None] * play.closes[..., 0] + 1e-12
    replied = np.tensordot(DEALT, replies, 1)
    called = np.tensordot(DEALT, stays, 1) / (DEALT @ opens)[:, None]
    equities = showdown.equities(0, replies[..., :-1]), showdown.equities(1, stays)
    opens, replies, closes = (WHOLE * shares(np.where(each < RARE, 0, each)) for each in play)
    first, second = (seat.tables() for seat in showdown.seats)

    def changes(tables, *column):
        return Changes(*(_bytes(table[:, *column]) for table in tables))

    def line(a, b):
        return Line(
            _bytes(replies[:, a, b]),
            _bytes(closes[:, a, b, 0]),
            changes(first, 0, a, b),
            tuple(changes(second, seen, a, b) for seen in range(DICE + 1)),
            Odds(
                float(replied[a, b]),
                float(called[a, b]),
                tuple(_bytes(WHOLE * each[:, a, b]) for each in equities),
            ),
        )

    def opening(a):
        lines = tuple(line(a, b) for b in range(len(SIZES)))
        return Opening(_bytes(opens[:, a]), _bytes(replies[:, a, -1]), lines)

    return Strategy(tuple(map(opening, range(len(SIZES)))))


def _bytes(numbers):
    return numbers.round().clip(0, WHOLE).astype(np.uint8).tobytes()


def _bits(hand, dice):
    return sum(1 << hand.index(face) + dice[:at].count(face) for at, face in enumerate(dice))


def write(name, solved):
    path = Path(strategy.__file__).with_name(name)
    path.write_bytes(zlib.compress(msgpack.encode(solved), 9))
    print(f"Wrote {path}, of {path.stat().st_size:,} bytes.")


def main():
    write(strategy.EQUILIBRIUM, solve(ROUNDS))
    write(strategy.EXPERT, lean(ROUNDS, CASUAL_SHARE, sabacc_casual.bets()))
    sabacc_response.main()


if __name__ == "__main__":
    main()
