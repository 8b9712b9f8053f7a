"""The casual bot's play at the solved table, found by asking it."""

from collections.abc import Sequence
from functools import reduce
from itertools import product
from random import Random

import numpy as np

from engine.bots import TurnOf
from engine.games.sabacc import strategy
from engine.games.sabacc.bots import casual
from engine.games.sabacc.hands import Dice
from engine.games.sabacc.offers import CHECK, FOLD, KEEP
from engine.games.sabacc.solver import model
from engine.games.sabacc.solver.cfr import Array, Play
from engine.games.sabacc.solver.model import RULES
from engine.games.sabacc.state import Attempt, Screen, Stage, State
from engine.games.sabacc.strategy import SIZES, Turn
from engine.records import Event, replace, without

# It is asked so often with each hand, where its bet is a matter of chance.
SAMPLES = 100
GOLDEN = (5**0.5 - 1) / 2


class Lattice(Random):
    """A generator for one sample, such that the samples cover the first two draws evenly."""

    def __init__(self, sample: int) -> None:
        self._draws = iter(((sample + 0.5) / SAMPLES, sample * GOLDEN % 1))

    def random(self) -> float:
        return next(self._draws)


def bets() -> Play:
    count = len(SIZES)
    closes = np.zeros((len(model.HANDS), count, count, 2), np.float32)
    closes[:, :, 0, 0] = 1
    for a, b in product(range(count), range(1, count)):
        closes[:, a, b] = _bets((SIZES[a], SIZES[b]), 1)[:, [0, -1]]
    replies = np.stack([_bets((size,), SAMPLES) for size in SIZES], 1)
    return Play(_bets((), SAMPLES)[:, :-1], replies, closes)


def changes() -> tuple[Array, Array]:
    """For each pair, whether it is tried, and whether it is enough. Bets matter to neither."""
    state = _after((0, 0))
    tries = {
        hand: without(hand, casual(_turn(state, Screen(hand)), Lattice(0)).dice)
        for hand in model.HANDS
    }

    def stops(hand: Dice, kept: Dice) -> bool:
        dice = without(hand, kept)
        attempt = Attempt("change", 0, 0, dice, throws=(dice,), throws_left=1)
        return casual(_turn(state, Screen(hand, attempt=attempt), "choose"), Lattice(0)) == KEEP

    tried = np.array([tries[hand] == kept for hand, kept in model.PAIRS], np.float32)
    return tried, np.array([stops(*pair) for pair in model.PAIRS], np.float32)


def _bets(raises: Sequence[int], samples: int) -> Array:
    """By hand, the chance of each size and of a fold, after these raises."""
    state, made = _after(raises), np.zeros((len(model.HANDS), len(SIZES) + 1), np.float32)
    for hand, row in zip(model.HANDS, made, strict=True):
        turn = _turn(state, Screen(hand))
        for move in (casual(turn, Lattice(sample)) for sample in range(samples)):
            for at, weight in [(-1, 1)] if move == FOLD else strategy.neighbours(move.amount or 0):
                row[at] += weight / samples
    return made


def _after(raises: Sequence[int]) -> State:
    """Deal a hand, and make these raises, of which 0 is a check."""
    state = _followed(RULES.start(), RULES.consequences(RULES.start()))
    for _ in RULES.seats:
        state = _followed(state, RULES.thrown(state, (1,) * model.DICE))
    for size in raises:
        state = _followed(state, RULES.decide(state, strategy.raised(size, CHECK)))
    return state


def _followed(state: State, events: Sequence[Event]) -> State:
    while events:
        state = reduce(RULES.apply, events, state)
        events = RULES.consequences(state)
    return state


def _turn(state: State, screen: Screen, stage: Stage = "") -> Turn:
    state = replace(state, screens=(screen, screen), stage=stage)
    return TurnOf.at(RULES, state, state.felt.seat)
