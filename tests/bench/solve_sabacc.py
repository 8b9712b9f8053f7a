"""Solve two-seat Sabacc by CFR+, write the table that the expert reads, and measure it.

    python -m tests.bench.solve_sabacc [ROUNDS]

It needs the `solve` extra. Bets and changes are learned together. Whether to use an extra throw is
no part of the regrets: it is the best answer to the rival's average play.
"""

import sys
import zlib
from pathlib import Path

import numpy as np
from msgspec import msgpack

from engine.games.sabacc import equilibrium
from engine.games.sabacc.equilibrium import HANDFULS, SIZES, WHOLE, Changes, Line, Opening
from engine.options import ANTE
from engine.records import without
from tests.bench import sabacc_model as model
from tests.bench import sabacc_response
from tests.bench.sabacc_cfr import Lap, shares
from tests.bench.sabacc_model import COUNT_OF, DEALT, DICE, HAND_OF, KEPT_OF, OF_HAND, down, summed

ROUNDS = 600
# Extra throws are thought over again after so many rounds.
RETHINK = 25
# A bet that is made less often than this is what is left of the early rounds.
RARE = 0.01


class Changer:
    """One seat's changes. Its columns are what it saw changed, the opening and the reply."""

    def __init__(self, sights):
        shape = (len(model.PAIRS), sights, len(SIZES), len(SIZES))
        self.regrets, self.played = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        self.now = self._shares(self.regrets)
        self.lands = model.landings(np.ones(shape, np.float32))
        self.faced = 0
        """The sum of the `edges` that it has met."""

    def finals(self, reach):
        dealt = down(DEALT, reach) * reach
        return model.finals(self.now * dealt[HAND_OF, None], self.lands)

    def values(self, edges):
        """What each pair is worth. `edges` run over the number of dice changed, then hands."""
        worked = summed(self.lands * edges[COUNT_OF, HAND_OF], model.OF_KEPT)[KEPT_OF]
        return worked + down(1 - model.SUCCESS[COUNT_OF], worked) * edges[0, HAND_OF]

    def learn(self, edges, reach, weight):
        values = self.values(edges)
        value = summed(self.now * values, OF_HAND)
        self.faced += weight * edges
        self.played += self.now * (weight * reach)[HAND_OF, None]
        self.regrets = np.maximum(self.regrets + values - value[HAND_OF], 0)
        self.now = self._shares(self.regrets)
        return value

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
            np.put_along_axis(self.now, pairs[self.played[pairs].argmax(0)][None], 1, 0)

    def tables(self):
        """For each column, the bytes of `Changes`."""
        bits = np.array([_bits(hand, without(hand, kept)) for hand, kept in model.PAIRS])
        thrown = summed(self.now * down(bits, self.now), OF_HAND)
        stops = np.where(self.content(), down(HAND_OF, self.now), WHOLE)
        return thrown, np.stack([stops[of].min(0) for of in model.OF_KEPT[: len(HANDFULS)]])

    @staticmethod
    def _best(values):
        return np.stack([values[pairs].max(0) for pairs in model.OF_KEPT])

    @staticmethod
    def _shares(regrets):
        regrets = regrets + 1e-25
        return regrets / summed(regrets, OF_HAND)[HAND_OF]


class Showdown:
    def __init__(self):
        self.seats = Changer(1), Changer(DICE + 1)

    def __call__(self, seat, own, rival, weight):
        value = self.seats[seat].learn(self._edges(seat, rival), own, weight).sum(1)
        return down(DEALT, value) * value

    def equities(self, seat, rival):
        """Each hand's share of the pot, if it then changes as well as it can."""
        values = self.seats[seat].values(self._edges(seat, rival))
        edge = sum(np.stack([values[pairs].max(0) for pairs in OF_HAND]).swapaxes(0, 1))
        return (1 + edge / np.tensordot(DEALT, rival, 1)) / 2

    def _edges(self, seat, rival):
        """By the dice that the seat changes, its final hand, and its columns."""
        finals = self.seats[1 - seat].finals(rival)
        if seat == 0:
            return model.edges(finals.sum(0)).swapaxes(0, 1)[:, :, None]
        edges = model.edges(finals[:, :, 0].swapaxes(0, 1))
        return np.broadcast_to(edges, (DICE + 1, *edges.shape))


def solve(rounds):
    showdown = Showdown()
    lap = Lap(ANTE.default, SIZES, np.outer(DEALT, DEALT).astype(np.float32), showdown)
    for done in range(rounds):
        lap.improve()
        if done % RETHINK == 0:
            for seat in showdown.seats:
                seat.rethink()
    for seat in showdown.seats:
        seat.settle()
    return _solution(lap, showdown)


def _solution(lap, showdown):
    # No range may be empty, even that of a raise which is never made.
    opens, replies = lap.opens.average + 1e-7, lap.replies.average + 1e-7
    stays = opens[..., None] * lap.closes.average[..., 0] + 1e-12
    replied = np.tensordot(DEALT, replies, 1)
    called = np.tensordot(DEALT, stays, 1) / (DEALT @ opens)[:, None]
    equities = showdown.equities(0, replies[..., :-1]), showdown.equities(1, stays)
    opens, replies, closes = (_rounded(each) for each in (lap.opens, lap.replies, lap.closes))
    first, second = (seat.tables() for seat in showdown.seats)

    def changes(tables, *column):
        return Changes(*(_bytes(table[:, *column]) for table in tables))

    def line(a, b):
        return Line(
            _bytes(replies[:, a, b]),
            _bytes(closes[:, a, b, 0]),
            float(replied[a, b]),
            float(called[a, b]),
            tuple(_bytes(WHOLE * each[:, a, b]) for each in equities),
            changes(first, 0, a, b),
            tuple(changes(second, seen, a, b) for seen in range(DICE + 1)),
        )

    sizes = range(len(SIZES))
    return tuple(
        Opening(_bytes(opens[:, a]), _bytes(replies[:, a, -1]), tuple(line(a, b) for b in sizes))
        for a in sizes
    )


def _rounded(choices):
    return WHOLE * shares(np.where(choices.average < RARE, 0, choices.average))


def _bytes(numbers):
    return numbers.round().clip(0, WHOLE).astype(np.uint8).tobytes()


def _bits(hand, dice):
    return sum(1 << hand.index(face) + dice[:at].count(face) for at, face in enumerate(dice))


def main():
    solved = solve(int(sys.argv[1]) if sys.argv[1:] else ROUNDS)
    path = Path(equilibrium.__file__).with_name(equilibrium.TABLE)
    path.write_bytes(zlib.compress(msgpack.encode(solved), 9))
    print(f"Wrote {path}, of {path.stat().st_size:,} bytes.")
    sabacc_response.main()


if __name__ == "__main__":
    main()
