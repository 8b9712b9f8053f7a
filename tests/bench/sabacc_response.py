"""The most that an honest player can gain from the expert at the solved table, exactly.

    python -m tests.bench.sabacc_response

The response knows the expert's strategy. It may raise any amount, change any dice and use each
extra throw as it likes, and it hears accusations, which the expert does not. The expert's side
comes from the files and functions that it plays by, so rounding and unsolved sizes are counted.
"""

from functools import cached_property, lru_cache

import numpy as np

from engine.games.sabacc.offers import CALL, CHECK, FOLD
from engine.games.sabacc.solver import casual, model
from engine.games.sabacc.solver.cfr import Play
from engine.games.sabacc.solver.model import (
    COUNT_OF,
    DEALT,
    DICE,
    HAND_OF,
    HANDS,
    KEPT_OF,
    OF_HAND,
    PAIRS,
    down,
    summed,
)
from engine.games.sabacc.strategy import EQUILIBRIUM, EXPERT, SIZES, Spot, load, raised
from engine.options import ANTE
from engine.records import without

AMOUNTS = range(SIZES[-1] + 1)
_PAIR = {(hand, without(hand, kept)): number for number, (hand, kept) in enumerate(PAIRS)}


class Player:
    """A `Strategy` as arrays."""

    def __init__(self, strategy):
        self.strategy = strategy

    def changes(self, spot):
        """For each pair, whether it is tried, and whether it is enough with a throw to spare."""
        return _changes(self.strategy.changes(spot))

    @cached_property
    def play(self):
        """Its bets against a rival who keeps to the solved sizes."""
        closes = [[self.closes(opening, reply) for reply in SIZES] for opening in SIZES]
        replies = np.stack([self.replies(opening) for opening in SIZES], 1)
        return Play(self.opens(), replies, np.array(closes).transpose(2, 0, 1, 3))

    def opens(self):
        return self._bets(Spot(False), [raised(size, CHECK) for size in SIZES])

    def replies(self, opening):
        stays = [raised(size, CALL if opening else CHECK) for size in SIZES]
        return self._bets(Spot(True, opening), [*stays, FOLD])

    def closes(self, opening, reply):
        if not reply:
            return np.tile([1.0, 0.0], (len(HANDS), 1))
        return self._bets(Spot(False, opening, reply), [CALL, FOLD])

    def _bets(self, spot, moves):
        """How often it makes each of the moves, by hand. They must be all that it makes."""
        mixes = [self.strategy.bets(spot, hand) for hand in HANDS]
        chances = np.array([[mix.get(move, 0) for move in moves] for mix in mixes])
        assert np.allclose(chances.sum(1), 1)
        return chances


class Casual:
    def __init__(self):
        changes = casual.changes()
        self.play, self.changes = casual.bets(), lambda spot: changes


@lru_cache(maxsize=512)
def _changes(table):
    tries = np.zeros(len(PAIRS), bool)
    tries[[_PAIR[hand, table.to_change(hand)] for hand in HANDS]] = True
    enough = np.frombuffer(table.enough + bytes(len(HANDS)), np.uint8)
    return tries, enough[KEPT_OF] <= HAND_OF


def tried(player, spots, reach):
    """How often each pair is tried and is landed on, with a column for each spot."""
    tries, stops = (np.stack(each, -1) for each in zip(*map(player.changes, spots), strict=True))
    return tries * (DEALT[:, None] * reach)[HAND_OF], model.landings(stops.astype(float))


def against_second(player, opening, replies):
    """The `edges` over the second seat, by how many dice it has seen changed."""
    spots = [Spot(True, opening, size, seen) for seen in range(DICE + 1) for size in SIZES]
    finals = model.finals(*tried(player, spots, np.tile(replies[:, :-1], DICE + 1))).sum(0)
    return np.stack(np.hsplit(model.edges(finals), DICE + 1))


def duel(first, second):
    """The coins a hand that the first of two players gains."""
    (opens, _, closes), replies, gain = first.play, second.play.replies, 0.0
    for at, opening in enumerate(SIZES):
        closed = opens[:, at, None, None] * closes[:, at]
        spots = [Spot(False, opening, size) for size in SIZES]
        finals = model.finals(*tried(first, spots, closed[..., 0]))
        edges = (finals * against_second(second, opening, replies[:, at])).sum((0, 1))
        stake, replied = ANTE.default + opening, DEALT @ replies[:, at]
        gain += edges @ (stake + np.array(SIZES)) - stake * (DEALT @ closed[..., 1]) @ replied[:-1]
        gain += ANTE.default * (DEALT @ opens[:, at]) * replied[-1]
    return gain


def best_changes(edges):
    """What each hand makes of its best change. `edges` run over dice changed, then hands."""
    columns = edges.reshape(DICE + 1, len(HANDS), -1)
    best = columns[0].copy()
    for count, pairs in zip(model.COUNT_OF_KEPT, model.OF_KEPT, strict=True):
        if count:
            hands, chances = HAND_OF[pairs], model.THROWN[pairs]
            ends = columns[count, hands]
            value, throwing = (1 - model.SUCCESS[count]) * columns[0, hands], chances @ ends
            worked = 0
            for earned in model.EARNED[count]:
                worked += earned * throwing
                throwing = chances @ np.maximum(ends, throwing)
            best[hands] = np.maximum(best[hands], value + worked)
    return best.reshape(edges.shape[1:])


def sights(tried, lands):
    """The first seat's final hands, by all that can be seen and heard of its change."""
    # A wild 1 earns no extra throw.
    accused = model.finals(tried, down(model.THROWN * model.ACCUSED_SUCCESS[COUNT_OF], tried))
    accused[0] = summed(tried * down(model.ACCUSED_FAILURE[COUNT_OF], tried), OF_HAND)
    return np.concatenate([model.finals(tried, lands) - accused, accused])


def as_first(expert, openings=AMOUNTS):
    """What each hand gains by each opening, if it plays on as well as it can."""
    gains = []
    for opening in openings:
        replies = expert.replies(opening)
        edge = best_changes(against_second(expert, opening, replies))
        called = (ANTE.default + opening + np.array(SIZES)) * edge
        *replied, folded = DEALT @ replies
        closed = np.maximum(called, -(ANTE.default + opening) * np.array(replied))
        gains.append(called[:, 0] + closed[:, 1:].sum(1) + ANTE.default * folded)
    return np.stack(gains, -1)


def as_second(expert):
    """For each opening, what each hand gains by each reply, the last of which is to fold."""
    for opening, opened in zip(SIZES, expert.opens().T, strict=True):
        spots = [Spot(False, opening, reply) for reply in AMOUNTS]
        calls = [expert.closes(opening, reply)[:, 0] for reply in AMOUNTS]
        stays = opened[:, None] * np.stack(calls, -1)
        edges = model.edges(sights(*tried(expert, spots, stays)).swapaxes(0, 1))
        edge = best_changes(np.broadcast_to(edges, (DICE + 1, *edges.shape))).sum(1)
        stake = ANTE.default + opening
        gains = (stake + np.array(AMOUNTS)) * edge + stake * (DEALT @ (opened[:, None] - stays))
        folded = -ANTE.default * (DEALT @ opened) if opening else -np.inf
        yield np.column_stack([gains, np.full(len(HANDS), folded)])


def best_gains(strategy):
    """The coins a hand that the best response gains as the first seat, and as the second."""
    expert = Player(strategy)
    return DEALT @ as_first(expert).max(1), sum(DEALT @ each.max(1) for each in as_second(expert))


def main():
    rival = Casual()
    for name in EQUILIBRIUM, EXPERT:
        player, (first, second) = Player(load(name)), best_gains(load(name))
        print(f"{name}, in coins a hand:")
        print(f"  a best response gains {first:+.3f} going first and {second:+.3f} going second,")
        print(f"  which is {(first + second) / 2:.3f} over both seats;")
        print(f"  against itself, the first seat gains {duel(player, player):+.3f};")
        print(f"  it gains {(duel(player, rival) - duel(rival, player)) / 2:+.3f} from casual.")


if __name__ == "__main__":
    main()
