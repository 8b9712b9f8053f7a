"""The casual bot's play at the solved table, found by asking it."""

from itertools import product
from random import Random

import numpy as np

from engine.bots import TurnOf
from engine.games.sabacc import strategy
from engine.games.sabacc.bots import casual
from engine.games.sabacc.offers import FOLD, KEEP
from engine.games.sabacc.state import Attempt, Screen
from engine.games.sabacc.strategy import SIZES
from engine.records import replace, without
from tests.bench import sabacc_model as model
from tests.bench.sabacc_cfr import Play
from tests.support import enter, open_table

# It is asked so often with each hand, where its bet is a matter of chance.
SAMPLES = 100
GOLDEN = (5**0.5 - 1) / 2


class Lattice:
    """Stands in for a generator, so that the samples cover its first two draws evenly."""

    uniform = Random.uniform

    def __init__(self, sample):
        self.random = iter(((sample + 0.5) / SAMPLES, sample * GOLDEN % 1)).__next__


def bets():
    count = len(SIZES)
    closes = np.zeros((len(model.HANDS), count, count, 2), np.float32)
    closes[:, :, 0, 0] = 1
    for a, b in product(range(count), range(1, count)):
        closes[:, a, b] = _bets((SIZES[a], SIZES[b]), 1)[:, [0, -1]]
    replies = np.stack([_bets((size,), SAMPLES) for size in SIZES], 1)
    return Play(_bets((), SAMPLES)[:, :-1], replies, closes)


def changes():
    """For each pair, whether it is tried, and whether it is enough. Bets matter to neither."""
    game = _after((0, 0))
    tries = {
        hand: without(hand, casual(_turn(game, Screen(hand)), None).dice) for hand in model.HANDS
    }

    def stops(hand, kept):
        dice = without(hand, kept)
        attempt = Attempt("change", 0, 0, dice, throws=(dice,), throws_left=1)
        return casual(_turn(game, Screen(hand, attempt=attempt), "choose"), None) == KEEP

    tried = np.array([tries[hand] == kept for hand, kept in model.PAIRS], np.float32)
    return tried, np.array([stops(*pair) for pair in model.PAIRS], np.float32)


def _bets(raises, samples):
    """By hand, the chance of each size and of a fold, after these raises."""
    game, made = _after(raises), np.zeros((len(model.HANDS), len(SIZES) + 1), np.float32)
    for hand, row in zip(model.HANDS, made, strict=True):
        turn = _turn(game, Screen(hand))
        for move in (casual(turn, Lattice(sample)) for sample in range(samples)):
            for at, weight in [(-1, 1)] if move == FOLD else strategy.neighbours(move.amount or 0):
                row[at] += weight / samples
    return made


def _after(raises):
    lines = [f"raise {size}" if size else "check" for size in raises]
    return enter(open_table("sabacc"), "1 1 1 1 1", "1 1 1 1 1", *lines).game


def _turn(game, screen, stage=""):
    state = replace(game.state, screens=(screen, screen), stage=stage)
    return TurnOf.at(game.rules, state, state.felt.seat)
