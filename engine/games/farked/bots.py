"""Farked's bots, and what their mistakes cost a decision in the chance of winning."""

from math import sqrt
from random import Random

from engine.bots import TurnOf
from engine.games.farked.casual import natural_move
from engine.games.farked.outlook import outlook_at
from engine.games.farked.rules import FarkedRules, State
from engine.games.farked.solution import shipped_for
from engine.moves import Move
from engine.rules import AnyRules
from engine.study.grades import Yardstick

# Most of what a sensible person gets wrong is about steals, but random play is as bad without them.
_WITHOUT_STEALS, _RANDOM_WITHOUT_STEALS = 0.18, 0.02


def casual(turn: TurnOf[FarkedRules, State], rng: Random) -> Move:
    return natural_move(turn.rules, turn.view)


def expert(turn: TurnOf[FarkedRules, State], rng: Random) -> Move:
    """Make the move with the best chance of winning: perfect play, where a solution is shipped.

    It uses no other solution, so that a seed gives the same game on every machine.
    """
    return outlook_at(turn.rules, shipped_for(turn.rules)).best_move(turn.view)


def _swing(rules: AnyRules) -> float:
    """How much more the casual bot's mistakes cost here than with steals and a target of 10,000.

    A lead is worth its size beside the spread of the race, which grows as its length's root.
    """
    by_length = sqrt(10_000 / rules.options.number("target"))
    return by_length if rules.options.on("steals") else by_length * _WITHOUT_STEALS


def _random_at(rules: AnyRules) -> float | None:
    return None if rules.options.on("steals") else _RANDOM_WITHOUT_STEALS / _WITHOUT_STEALS


YARDSTICK = Yardstick(casual=0.0029, random=0.015, swing=_swing, random_at=_random_at)
