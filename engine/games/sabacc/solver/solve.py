"""Solves two-seat Sabacc by CFR+, for the coach's table and the expert's.

Bets and changes are learned together. Whether to use an extra throw is no part of the regrets: it
is the best answer to the rival's average play.

An equilibrium cannot be beaten, but takes little from a weak player. So the expert's table is a
restricted Nash response: for each seat, the equilibrium of a game in which the rival must play as
the casual bot does in a share of hands, and may do its worst in the others.
"""

import zlib
from collections.abc import Iterator

import numpy as np
from msgspec import msgpack

from engine.games.sabacc import strategy
from engine.games.sabacc.hands import Dice
from engine.games.sabacc.solver import casual, model
from engine.games.sabacc.solver.cfr import SLIGHT, Array, Habit, Lap, Play, shares
from engine.games.sabacc.solver.model import (
    COUNT_OF,
    DEALT,
    DICE,
    HAND_OF,
    KEPT_OF,
    OF_HAND,
    down,
    summed,
)
from engine.games.sabacc.strategy import (
    HANDFULS,
    SIZES,
    WHOLE,
    BettingLine,
    Changes,
    Odds,
    Opening,
    Strategy,
)
from engine.records import without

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

    def __init__(self, sights: int) -> None:
        shape = (len(model.PAIRS), sights, len(SIZES), len(SIZES))
        self.regrets, self.played = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        self.now = np.ones(shape, np.float32)
        self.now /= summed(self.now, OF_HAND)[HAND_OF]
        self.lands = model.landings(np.ones(shape, np.float32))
        self.faced: Array = np.zeros((), np.float32)
        """The sum of the `edges` that it has met."""

    def finals(self, reach: Array) -> Array:
        dealt = down(DEALT, reach) * reach
        return model.finals(self.now * dealt[HAND_OF, None], self.lands)

    def values(self, edges: Array) -> Iterator[Array]:
        """For each hand, what its pairs are worth. `edges` run over dice changed, then hands."""
        kept = zip(model.COUNT_OF_KEPT, model.OF_KEPT, strict=True)
        worked = np.stack([(self.lands[of] * edges[n, HAND_OF[of]]).sum(0) for n, of in kept])
        fails = down(1 - model.SUCCESS[COUNT_OF], worked)
        for pairs, unchanged in zip(OF_HAND, edges[0], strict=True):
            yield worked[KEPT_OF[pairs]] + fails[pairs] * unchanged

    def learn(self, edges: Array, reach: Array, weight: float) -> Array:
        """Learn a hand at a time, since that much stays in the processor's cache."""
        self.faced = self.faced + weight * edges
        worths = []
        for pairs, values, reached in zip(OF_HAND, self.values(edges), reach, strict=True):
            now, regrets = self.now[pairs], self.regrets[pairs]
            worths.append((now * values).sum(0))
            self.played[pairs] += now * (weight * reached)
            np.maximum(regrets + values - worths[-1], SLIGHT, out=regrets)
            np.divide(regrets, regrets.sum(0), out=now)
        return np.stack(worths)

    def content(self) -> Array:
        """The pairs that are no worse than another throw."""
        faced = self.faced[COUNT_OF, HAND_OF]
        is_enough: Array = faced >= np.minimum(
            model.thrown(faced)[KEPT_OF], self._best(faced)[KEPT_OF]
        )
        return is_enough

    def rethink(self) -> None:
        self.lands = model.landings(self.content().astype(np.float32))

    def settle(self) -> None:
        """From now on, each hand tries only the change that it has tried most."""
        self.now = np.zeros_like(self.now)
        for pairs in OF_HAND:
            np.put_along_axis(self.now[pairs], self.played[pairs].argmax(0)[None], 1, 0)

    def tables(self) -> tuple[Array, Array]:
        """For each column, the bytes of `Changes`."""
        bits = np.array([_bits(hand, without(hand, kept)) for hand, kept in model.PAIRS])
        thrown = summed(self.now * down(bits, self.now), OF_HAND)
        stops = np.where(self.content(), down(HAND_OF, self.now), WHOLE)
        return thrown, np.stack([stops[of].min(0) for of in model.OF_KEPT[: len(HANDFULS)]])

    @staticmethod
    def _best(values: Array) -> Array:
        return np.stack([values[pairs].max(0) for pairs in model.OF_KEPT])


class Showdown:
    def __init__(self, habit: Habit | None) -> None:
        self.seats = Changer(1), Changer(DICE + 1)
        self.habitual: list[Array | int] = [0, 0]
        """The final hands of those that each seat plays as the casual bot does."""
        if habit:
            opens, replies, closes = habit.play
            reach = replies[..., :-1] if habit.seat else opens[..., None] * closes[..., 0]
            dealt = (habit.share * down(DEALT, reach) * reach)[HAND_OF, None]
            tries, stops = (down(each, dealt) for each in casual.changes())
            self.habitual[habit.seat] = model.finals(tries * dealt, model.landings(stops))

    def __call__(self, seat: int, own: Array, rival: Array, weight: float) -> Array:
        value = self.seats[seat].learn(self._facing(seat, rival), own, weight).sum(1)
        weighed: Array = down(DEALT, value) * value
        return weighed

    def equities(self, seat: int, rival: Array) -> Array:
        """Each hand's share of the pot, if it then changes as well as it can."""
        values = self.seats[seat].values(self._facing(seat, rival))
        edge = np.stack([each.max(0).sum(0) for each in values])
        equities: Array = (1 + edge / np.tensordot(DEALT, rival, 1)) / 2
        return equities

    def _facing(self, seat: int, rival: Array) -> Array:
        """By the dice that the seat changes, its final hand, and its columns."""
        finals = self.seats[1 - seat].finals(rival) + self.habitual[1 - seat]
        if seat == 0:
            return _edges(finals.sum(0)).swapaxes(0, 1)[:, :, None]
        edges = _edges(finals[:, :, 0].swapaxes(0, 1))
        return np.broadcast_to(edges, (DICE + 1, *edges.shape))


def _edges(rival: Array) -> Array:
    edges: Array = model.edges(rival) + down(PRIDE, rival) * rival.sum(0)
    return edges


def solve(rounds: int, habit: Habit | None = None) -> Strategy:
    showdown = Showdown(habit)
    deals = np.outer(DEALT, DEALT).astype(np.float32)
    lap = Lap(model.RULES.ante, SIZES, deals, showdown, habit=habit)
    for done in range(rounds):
        lap.improve()
        if done % RETHINK == 0:
            for seat in showdown.seats:
                seat.rethink()
    for seat in showdown.seats:
        seat.settle()
    return _strategy(lap.average(), showdown)


def lean(rounds: int, share: float, play: Play) -> Strategy:
    """Each seat's part of the solution in which the other has the habit."""
    first, second = (solve(rounds, Habit(rival, share, play)) for rival in (1, 0))

    def line(a: BettingLine, b: BettingLine) -> BettingLine:
        return BettingLine(b.replies, a.calls, a.first, b.second)

    return Strategy(
        tuple(
            Opening(a.opens, b.folds, tuple(map(line, a.lines, b.lines)))
            for a, b in zip(first.by_size, second.by_size, strict=True)
        )
    )


def _strategy(play: Play, showdown: Showdown) -> Strategy:
    # No range may be empty, even that of a raise which is never made.
    opens, replies = play.opens + 1e-7, play.replies + 1e-7
    stays = opens[..., None] * play.closes[..., 0] + 1e-12
    replied = np.tensordot(DEALT, replies, 1)
    called = np.tensordot(DEALT, stays, 1) / (DEALT @ opens)[:, None]
    equities = showdown.equities(0, replies[..., :-1]), showdown.equities(1, stays)
    opens, replies, closes = (WHOLE * shares(np.where(each < RARE, 0, each)) for each in play)
    first, second = (seat.tables() for seat in showdown.seats)

    def changes(tables: tuple[Array, Array], seen: int, a: int, b: int) -> Changes:
        return Changes(*(_bytes(table[:, seen, a, b]) for table in tables))

    def line(a: int, b: int) -> BettingLine:
        return BettingLine(
            _bytes(replies[:, a, b]),
            _bytes(closes[:, a, b, 0]),
            changes(first, 0, a, b),
            tuple(changes(second, seen, a, b) for seen in range(DICE + 1)),
            Odds(
                float(replied[a, b]),
                float(called[a, b]),
                (_bytes(WHOLE * equities[0][:, a, b]), _bytes(WHOLE * equities[1][:, a, b])),
            ),
        )

    def opening(a: int) -> Opening:
        lines = tuple(line(a, b) for b in range(len(SIZES)))
        return Opening(_bytes(opens[:, a]), _bytes(replies[:, a, -1]), lines)

    return Strategy(tuple(map(opening, range(len(SIZES)))))


def _bytes(numbers: Array) -> bytes:
    return numbers.round().clip(0, WHOLE).astype(np.uint8).tobytes()


def _bits(hand: Dice, dice: Dice) -> int:
    return sum(1 << hand.index(face) + dice[:at].count(face) for at, face in enumerate(dice))


def files(rounds: int = ROUNDS) -> Iterator[tuple[str, bytes]]:
    """Give the name and the contents of each shipped file."""
    yield strategy.EQUILIBRIUM, _packed(solve(rounds))
    yield strategy.EXPERT, _packed(lean(rounds, CASUAL_SHARE, casual.bets()))


def _packed(solved: Strategy) -> bytes:
    return zlib.compress(msgpack.encode(solved), 9)
