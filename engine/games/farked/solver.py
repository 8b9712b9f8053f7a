"""Solves Farked for two seats. This is the only part of the game that imports NumPy.

A position is the steps that each seat needs at a fresh turn, counting only points that can no
longer be stolen. Safe points never fall, so a position leads only to itself, its mirror image and
positions with a smaller sum of needs. Those with one sum are therefore settled together, smallest
sum first: each pair of mirror images is a fixed point, which Broyden's method finds.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from engine.coach import Progress
from engine.games.farked.scoring import DICE
from engine.games.farked.solution import LONGEST, SCALE, SHIPPED, Solution
from engine.games.farked.terms import Terms
from engine.games.farked.throws import STEP, throws

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

_SETTLED = 1e-7
# Rounding can mislead Broyden's method, so a pair that is slow to settle is begun again with no
# memory, and allowed a little more error each time.
_SWEEPS_A_TRY, _MOST_TRIES = 10, 30
_NEVER = -4.0
"""The worth of a move that is not allowed: less than that of any other."""

# What is kept for each number of steps in hand: the worth of throwing 1 to 6 dice, of banking with
# 0 to 5 left over, and of ending the turn with no choice, which is a bank if that is allowed.
_THROW, _BANK, _FORCED, _SLOTS = -1, DICE, 2 * DICE, 2 * DICE + 1


def shipped_files() -> Iterator[tuple[str, bytes]]:
    for terms, file in SHIPPED.items():
        yield file, solve(terms, LONGEST).packed()


def solve(terms: Terms, longest: int, progress: Progress = lambda done: None) -> Solution:
    """Solve every target of up to `longest` steps."""
    layers = 2 if terms.opening else 1
    wins = np.full((layers, longest + 1, longest + 1), 0.5)
    search = _Search(terms, longest)
    # By layer and the larger need: the inverse Jacobian that the last such pair was settled with.
    inverses = np.tile(np.eye(2), (layers, longest + 1, 1, 1))
    for total in range(2, 2 * longest + 1):
        larger = np.arange((total + 1) // 2, min(longest, total - 1) + 1)
        layer, larger = np.repeat(np.arange(layers), len(larger)), np.tile(larger, layers)
        mine = np.stack([larger, total - larger])
        theirs = mine[::-1]
        wins[layer, mine, theirs] = _guess(wins, layer, mine, theirs)
        inverse = inverses[layer, larger - 1]
        _settle(search, wins, layer, mine, inverse)
        inverses[layer, larger] = inverse
        unsolved = (2 * longest - total) ** 2 if total > longest else 2 * longest**2 - total**2
        progress(1 - unsolved / (2 * longest**2))
    return Solution(terms, longest, np.rint(wins[:, 1:, 1:] * SCALE).astype(int).ravel().tolist())


def _guess(wins: Floats, layer: Ints, mine: Ints, theirs: Ints) -> Floats:
    """Guess chances by extrapolating from where both seats need one and two steps fewer."""

    def nearer(by: int) -> Floats:
        return wins[layer, np.maximum(mine - by, 1), np.maximum(theirs - by, 1)]

    line = np.where(np.minimum(mine, theirs) > 2, 2 * nearer(1) - nearer(2), nearer(1))
    return line.clip(0, 1)


def _settle(search: "_Search", wins: Floats, layer: Ints, mine: Ints, inverse: Floats) -> None:
    """Move each pair of mirror images to the chances that a search of their turns gives back."""
    pairs = np.arange(len(layer))
    error = search.errors(wins, layer, mine)
    for sweep in range(_SWEEPS_A_TRY * _MOST_TRIES):
        tries, into_try = divmod(sweep, _SWEEPS_A_TRY)
        if tries and not into_try:
            inverse[pairs] = np.eye(2)
        at = layer[pairs], mine[:, pairs], mine[::-1, pairs]
        step = (wins[at] + np.einsum("pij,jp->ip", inverse[pairs], error)).clip(0, 1) - wins[at]
        wins[at] += step
        unsettled = np.maximum(abs(step), abs(error)).max(axis=0) > _SETTLED * (1 + tries)
        if not unsettled.any():
            return
        pairs, step, before = pairs[unsettled], step[:, unsettled], error[:, unsettled]
        error = search.errors(wins, layer[pairs], mine[:, pairs])
        inverse[pairs] = _improved(inverse[pairs], step, before - error)
    raise ArithmeticError(f"The positions that need {mine[:, 0].sum()} steps in all do not settle.")


def _improved(inverse: Floats, step: Floats, fall: Floats) -> Floats:
    """Broyden's update of inverse Jacobians, given how far the errors fell over a step."""
    miss = step - np.einsum("pij,jp->ip", inverse, fall)
    size = (fall**2).sum(axis=0)
    improved: Floats = inverse + np.einsum("ip,jp->pij", miss, fall / np.maximum(size, 1e-30))
    improved[size < 1e-30] = np.eye(2)
    return improved


class _Search:
    """One turn's search, for many positions at once.

    Worths are kept as gains over a fark. Those are small, so single precision is enough.
    """

    def __init__(self, terms: Terms, longest: int) -> None:
        self._terms = terms
        scoring = terms.scoring
        # Without hot dice, whatever is in hand at a throw came from five dice or fewer.
        five = scoring.most_points(DICE - 1) // STEP
        self._most_in_hand = np.inf if terms.hot_dice else five
        self._fark = np.array([scoring.fark_chance(dice) for dice in range(1, DICE)])
        # With no last round, it makes no difference how far a throw goes past the target.
        enough = np.inf if terms.last_round else max(longest, terms.least(unopened=True))
        offers = []
        for dice, outcomes in throws(scoring, terms.hot_dice).items():
            for each in outcomes:
                bank = each.bank.steps, _BANK + each.bank.left if each.rolls else _FORCED
                choices = [bank, *((roll.steps, _THROW + roll.left) for roll in each.rolls)]
                places = [min(gain, enough) * _SLOTS + slot for gain, slot in choices]
                offers.append((places, dice, each.chance))
        offers.sort(key=lambda offer: -len(offer[0]))
        # The first choice of every outcome, then the second of those that have one, and so on.
        self._choices = [
            np.array([places[rank] for places, _, _ in offers if rank < len(places)])
            for rank in range(len(offers[0][0]))
        ]
        self._most_gain = max(map(max, self._choices)) // _SLOTS
        self._chances = np.zeros((DICE, len(offers)), np.float32)
        for outcome, (_, dice, chance) in enumerate(offers):
            self._chances[dice - 1, outcome] = chance
        gaps = range(
            self._horizon(longest) + self._most_gain + longest + 1 if terms.last_round else 1
        )
        self._holds = 1 - np.array([[terms.overtakes(g, u) for g in gaps] for u in (False, True)])

    def errors(self, wins: Floats, layer: Ints, mine: Ints) -> Floats:
        """How far each position's turn is worth more than `wins` says.

        `mine` has a column for each pair of mirror images, and in it each seat's need.
        """
        terms, theirs = self._terms, mine[::-1]
        farked = 1 - wins[layer, theirs, mine]
        horizon = self._horizon(mine.max())
        steps = np.arange(horizon + self._most_gain + 1)[:, None, None]
        # In the second layer, the seat that needs more has yet to open; if they are level, both.
        rival_unopened = layer * (theirs >= mine)
        allowed = steps >= np.where(layer * (mine >= theirs), terms.opening, terms.min_bank)
        left = np.maximum(mine - steps, 1)
        lead = (steps - mine + theirs).clip(0, self._holds.shape[1] - 1)
        home = self._holds[rival_unopened, lead] if terms.last_round else 1.0
        bank = np.where(steps >= mine, home, 1 - wins[rival_unopened, theirs, left]) - farked

        worths = np.empty((len(steps), _SLOTS, *mine.shape), np.float32)
        worths[horizon + 1 :, :_BANK] = _NEVER
        worths[:, _BANK:_FORCED] = np.where(allowed, bank, _NEVER).astype(np.float32)[:, None]
        worths[:, _FORCED] = np.where(allowed, bank, 0)
        if terms.steals:
            fark, missed = self._fark[:, None, None], wins[layer, left, theirs] - farked
            robbed = fark * missed[:, None] + (1 - fark) * (1 - farked[::-1] - farked)
            robbed = np.where((steps >= mine)[:, None], -_NEVER, robbed)
        rows = worths.reshape(-1, mine.size)
        for held in range(horizon, -1, -1):
            ahead = rows[held * _SLOTS :]
            best = ahead.take(self._choices[0], axis=0)
            for places in self._choices[1:]:
                offered = best[: len(places)]
                np.maximum(offered, ahead.take(places, axis=0), out=offered)
            np.matmul(self._chances, best, out=ahead[:DICE])
            if terms.steals:
                # The thief's turn is the mirror image's, with the same steps in hand.
                banks, thiefs = worths[held, _BANK + 1 : _FORCED], worths[held, : DICE - 1, ::-1]
                np.minimum(banks, robbed[held] - thiefs, out=banks)
        error: Floats = farked + worths[0, DICE - 1] - wins[layer, mine, theirs]
        return error

    def _horizon(self, need: int) -> int:
        terms = self._terms
        return int(min(self._most_in_hand, max(terms.horizon(need), terms.least(unopened=True))))
