"""Farked's bots, and what their mistakes cost a decision in the chance of winning."""

from functools import lru_cache
from math import sqrt
from random import Random

from engine.bots import TurnOf
from engine.games.farked import outlook
from engine.games.farked.rules import BANK, FRESH, STEAL, FarkedRules, State
from engine.games.farked.scoring import DICE, Dice, Scoring, in_order
from engine.moves import Move
from engine.rules import AnyRules
from engine.study.grades import Yardstick

# By the number of dice to throw: the points at which a sensible person stops, or tries a steal.
_ENOUGH = {1: 250, 2: 250, 3: 400, 4: 1000, 5: 2000, 6: 10_000}
_WORTH_STEALING = {1: 600, 2: 350, 3: 250, 4: 200, 5: 150}
_POINTS_A_DIE_IS_WORTH = 110


def casual(turn: TurnOf[FarkedRules, State], rng: Random) -> Move:
    """Keep triples and few singles, and stop sooner the fewer dice are left or the more is at risk.

    In the last round, throw on until in the lead.
    """
    rules, state, seat = turn.rules, turn.view, turn.seat
    if state.loot:
        return STEAL if state.loot.points >= _WORTH_STEALING[state.loot.dice] else FRESH
    roll, left = _favourite(rules.scoring, in_order(state.faces), rules.hot_dice)
    if not roll.dice:
        return BANK
    if not rules.may_bank(state):
        return roll
    banked = rules.bankable(state)
    score = state.scores[seat] + banked
    if state.closer is not None:
        best_rival = max(each for rival, each in enumerate(state.scores) if rival != seat)
        return BANK if score > best_rival else roll
    at_risk = banked + rules.penalty(state, seat)
    return BANK if score >= rules.target or at_risk >= _ENOUGH[left] else roll


def expert(turn: TurnOf[FarkedRules, State], rng: Random) -> Move:
    """Make the move with the best chance of winning: perfect play, where the game is solved."""
    return outlook.best_move(turn.rules, turn.view)


@lru_cache(maxsize=2048)
def _favourite(scoring: Scoring, throw: Dice, hot_dice: bool) -> tuple[Move, int]:
    """The way to throw on that looks best, with the dice that it leaves. It may keep none."""

    def left(kept: Dice) -> int:
        return len(throw) - len(kept) or DICE

    keeps = scoring.keeps_to_throw_on(throw, hot_dice)
    best = max(
        keeps, key=lambda k: scoring.points(k) + _POINTS_A_DIE_IS_WORTH * left(k), default=()
    )
    return Move("roll", dice=best), left(best)


def _swing(rules: AnyRules) -> float:
    """How much more a mistake costs with this target than with 10,000.

    A lead is worth its size beside the spread of the race, which grows as its length's root.
    """
    return sqrt(10_000 / rules.options.number("target"))


YARDSTICK = Yardstick(casual=0.0042, random=0.014, swing=_swing)
