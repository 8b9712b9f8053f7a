"""Simple players to measure Sabacc's expert against. All change dice as the casual bot does."""

from itertools import product
from typing import NamedTuple

from engine.games.sabacc import reading
from engine.games.sabacc.bots import casual
from engine.games.sabacc.offers import CALL, CHECK, FOLD
from engine.moves import Amounts


def always_call(turn, rng):
    return next((move for move in (CALL, CHECK) if move in turn.moves), None) or casual(turn, rng)


def always_raise(turn, rng):
    offer = _raises(turn)
    return offer.of(offer.high) if offer else always_call(turn, rng)


class Threshold(NamedTuple):
    """Raises the limit with the best of its hands, and calls when its hand is worth the price."""

    best: float
    """The share of its hands that it raises with."""
    bluffs: float
    """How often it raises the limit with any other hand, when it owes nothing."""
    small: int
    """What it bets where it would otherwise check."""

    def __call__(self, turn, rng):
        if turn.view.felt.phase not in ("bet", "close"):
            return casual(turn, rng)
        felt, offer = turn.view.felt, _raises(turn)
        chance = reading.best_hand_chance(turn.rules, turn.view, turn.seat)
        beats, owed = chance ** (1 / (len(felt.live) - 1)), felt.owed(turn.seat)
        if offer and (beats > 1 - self.best or (not owed and rng.random() < self.bluffs)):
            return offer.of(offer.high)
        if owed:
            return CALL if chance**1.5 >= owed / (felt.pot + owed) else FOLD
        return offer.of(self.small) if offer and self.small else CHECK


def _raises(turn):
    return next((offer for offer in turn.moves if isinstance(offer, Amounts)), None)


THRESHOLDS = {
    f"{style}{bluffing}{betting}": Threshold(best, bluffs, small)
    for (style, best), (bluffing, bluffs), (betting, small) in product(
        [("tight", 0.25), ("loose", 0.5)],
        [("", 0.0), ("-bluffs", 0.15)],
        [("", 0), ("-1", 1), ("-10", 10)],
    )
}
RIVALS = {"casual": casual, "always-call": always_call, "always-raise": always_raise, **THRESHOLDS}
