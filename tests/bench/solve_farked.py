"""Solve two-seat Farked, steals included, and write the table that the coach reads.

    python -m tests.bench.solve_farked

It needs the `solve` extra. A position is the steps of 50 points that each seat needs, counting
only points that can no longer be stolen. Safe points never fall, so a position leads only to
itself, its mirror image and positions with a smaller sum of needs. Those with one sum are
therefore iterated together to a fixed point, smallest sum first.
"""

from functools import reduce
from pathlib import Path

import numpy as np

from engine.games.farked import race
from engine.games.farked.scoring import DICE, Scoring
from engine.games.farked.throws import throws
from engine.records import replace

USUAL = Scoring("off", three_pairs=0, two_triples=0)
SETTLED = 2e-15
MOST_SWEEPS = 500
# By the dice still to throw, the most steps that the others can have scored: 1 1 1 is 20.
MOST_IN_HAND = {0: 40, 1: 24, 2: 22, 3: 20, 4: 4, 5: 2, 6: 0}


def sweep(outcomes, wins, mine, theirs):
    """The chance at a fresh turn, by one search of the turn and the steals that follow it.

    Arrays have a row for each number of steps in hand and a column for each position. The columns
    in reverse are the same positions as the other seat sees them.
    """
    steps = np.arange(MOST_IN_HAND[0] + 1)[:, None]
    won, still_needed = steps >= mine, np.maximum(mine - steps, 1)
    let_go, missed = 1 - wins[theirs, still_needed], wins[still_needed, theirs]
    farked = 1 - wins[theirs, mine]
    bank, throw = {0: np.where(won, 1, let_go)}, {}
    for dice in range(1, DICE + 1):
        rows, fark = MOST_IN_HAND[dice] + 1, USUAL.fark_chance(dice)
        scored = 0
        for outcome in outcomes[dice]:
            choices = [(bank, outcome.bank), *((throw, roll) for roll in outcome.rolls)]
            worths = (worth[take.left][take.steps :][:rows] for worth, take in choices)
            scored = scored + outcome.chance * reduce(np.maximum, worths)
        robbed = fark * missed[:rows] + (1 - fark) - scored[:, ::-1]
        bank[dice] = padded(np.where(won[:rows], 1, np.minimum(let_go[:rows], robbed)))
        throw[dice] = padded(scored + fark * farked)
    return throw[DICE][0]


def padded(worths):
    """With rows of zeros for the steps that cannot be in hand."""
    full = np.zeros((2 * MOST_IN_HAND[0], worths.shape[1]))
    full[: len(worths)] = worths
    return full


def solve(reach, outcomes=None, settled=SETTLED):
    """The chance of the seat about to throw, by its need and the other's, each from 1."""
    outcomes = outcomes or throws(USUAL, hot_dice=False)
    wins = np.full((reach + 1, reach + 1), 0.5)
    for total in range(2, 2 * reach + 1):
        mine = np.arange(max(1, total - reach), min(reach, total - 1) + 1)
        theirs = total - mine
        wins[mine, theirs] = (wins[mine - 1, theirs] + wins[mine, theirs - 1]) / 2
        for _ in range(MOST_SWEEPS):
            before = wins[mine, theirs]
            wins[mine, theirs] = sweep(outcomes, wins, mine, theirs)
            if np.abs(wins[mine, theirs] - before).max() < settled:
                break
        else:
            raise ArithmeticError(f"The positions that need {total} steps in all do not settle.")
    return wins[1:, 1:].clip(0, 1)


def greedy_throws():
    """The throws without any keep that scores less than another of as many dice."""

    def greedy(outcome):
        best = {roll.left: roll for roll in sorted(outcome.rolls, key=lambda roll: roll.steps)}
        return replace(outcome, rolls=tuple(best.values()))

    return {dice: tuple(map(greedy, each)) for dice, each in throws(USUAL, hot_dice=False).items()}


def main():
    wins = solve(race.REACH)
    path = Path(race.__file__).with_name(race.TABLE)
    path.write_bytes(wins.astype("<f8").tobytes())
    print(f"Wrote {path}. The first seat wins {wins[-1, -1]:.6f} of games to 10,000.")
    greedy = solve(race.REACH, greedy_throws(), settled=1e-10)[-1, -1]
    print(f"If neither ever keeps a 5 where a 1 would do, or the like, it wins {greedy:.6f}.")


if __name__ == "__main__":
    main()
