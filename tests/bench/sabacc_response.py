"""The most that an honest player can gain from the expert at the solved table, exactly.

    python -m tests.bench.sabacc_response

The response knows the expert's strategy. It may raise any amount, change any dice and use each
extra throw as it likes, and it hears accusations, which the expert does not. The expert's side
comes from the functions that it plays by, so rounding and unsolved sizes are counted.
"""

import numpy as np

from engine.games.sabacc import equilibrium
from engine.games.sabacc.equilibrium import SIZES, Spot, raised
from engine.games.sabacc.offers import CALL, CHECK, FOLD
from engine.options import ANTE
from engine.records import without
from tests.bench import sabacc_model as model
from tests.bench.sabacc_model import (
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

AMOUNTS = range(SIZES[-1] + 1)
_PAIR = {pair: number for number, pair in enumerate(PAIRS)}


class Expert:
    """The expert's play as arrays, read from a module such as `equilibrium`."""

    def __init__(self, strategy=equilibrium):
        self.strategy, self._changes = strategy, {}

    def bets(self, spot, moves):
        """How often it makes each of the moves, by hand. They must be all that it makes."""
        mixes = [self.strategy.bets(spot, hand) for hand in HANDS]
        chances = np.array([[mix.get(move, 0) for move in moves] for mix in mixes])
        assert np.allclose(chances.sum(1), 1)
        return chances

    def changes(self, spot):
        """For each pair, whether the expert tries it, and the chance of landing on it."""
        table = self.strategy.changes(spot)
        if table not in self._changes:
            tries = np.zeros(len(PAIRS))
            tries[[_PAIR[hand, without(hand, table.to_change(hand))] for hand in HANDS]] = 1
            content = [kept == hand or table.is_enough(kept, hand) for hand, kept in PAIRS]
            self._changes[table] = tries, model.landings(np.array(content, float))
        return self._changes[table]

    def tried(self, spots, reach):
        """`changes` with a column for each spot, for hands that get there so often."""
        tries, lands = (np.stack(each, -1) for each in zip(*map(self.changes, spots), strict=True))
        return tries * (DEALT[:, None] * reach)[HAND_OF], lands


def best_changes(edges):
    """What each hand makes of its best change. `edges` run over dice changed, then hands."""
    ends = edges[COUNT_OF, HAND_OF]
    worked, throwing = 0, model.thrown(ends)
    for extras in range(model.MOST_EXTRAS + 1):
        worked += down(model.EARNED[model.COUNT_OF_KEPT, extras], ends) * throwing
        throwing = model.thrown(np.maximum(ends, throwing[KEPT_OF]))
    values = worked[KEPT_OF] + down(1 - model.SUCCESS[COUNT_OF], ends) * edges[0, HAND_OF]
    return np.stack([values[pairs].max(0) for pairs in OF_HAND])


def sights(tried, lands):
    """The first seat's final hands, by all that can be seen and heard of its change."""
    accused = model.by_count(summed(tried, model.OF_KEPT)[KEPT_OF] * down(model.THROWN, tried))
    accused *= down(model.ACCUSED_SUCCESS, accused)
    accused[0] = summed(tried * down(model.ACCUSED_FAILURE[COUNT_OF], tried), OF_HAND)
    return np.concatenate([model.finals(tried, lands) - accused, accused])


def as_first(expert):
    """What each hand gains by each opening, if it plays on as well as it can."""
    gains = []
    for opening in AMOUNTS:
        moves = [*(raised(size, CALL if opening else CHECK) for size in SIZES), FOLD]
        replies = expert.bets(Spot(True, opening), moves)
        edges = []
        for seen in range(DICE + 1):
            spots = [Spot(True, opening, size, seen) for size in SIZES]
            edges.append(model.edges(model.finals(*expert.tried(spots, replies[:, :-1])).sum(0)))
        called = (ANTE.default + opening + np.array(SIZES)) * best_changes(np.stack(edges))
        *replied, folded = DEALT @ replies
        closed = np.maximum(called, -(ANTE.default + opening) * np.array(replied))
        gains.append(called[:, 0] + closed[:, 1:].sum(1) + ANTE.default * folded)
    return np.stack(gains, -1)


def as_second(expert):
    """For each opening, what each hand gains by each reply, the last of which is to fold."""
    opens = expert.bets(Spot(False), [raised(size, CHECK) for size in SIZES])
    for opening, opened in zip(SIZES, opens.T, strict=True):
        spots = [Spot(False, opening, reply) for reply in AMOUNTS]
        calls = [np.ones(len(HANDS)), *(expert.bets(at, [CALL, FOLD])[:, 0] for at in spots[1:])]
        stays = opened[:, None] * np.stack(calls, -1)
        edges = model.edges(sights(*expert.tried(spots, stays)).swapaxes(0, 1))
        edge = best_changes(np.broadcast_to(edges, (DICE + 1, *edges.shape))).sum(1)
        stake = ANTE.default + opening
        gains = (stake + np.array(AMOUNTS)) * edge + stake * (DEALT @ (opened[:, None] - stays))
        folded = -ANTE.default * (DEALT @ opened) if opening else -np.inf
        yield np.column_stack([gains, np.full(len(HANDS), folded)])


def best_gains(strategy=equilibrium):
    """The coins a hand that the best response gains as the first seat, and as the second."""
    expert = Expert(strategy)
    return DEALT @ as_first(expert).max(1), sum(DEALT @ each.max(1) for each in as_second(expert))


def main():
    first, second = best_gains()
    print(
        f"A best response gains {first:+.4f} coins a hand going first, {second:+.4f} going second,"
    )
    print(f"and {(first + second) / 2:.4f} over both seats.")


if __name__ == "__main__":
    main()
