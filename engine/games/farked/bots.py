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


def casual(turn: TurnOf[FarkedRules, State], rng: Random) -> Move:
    return natural_move(turn.rules, turn.view)


def expert(turn: TurnOf[FarkedRules, State], rng: Random) -> Move:
    """Make the move with the best chance of winning: perfect play, where a solution is shipped.

    It uses no other solution, so that a seed gives the same game on every machine.
    """
    return outlook_at(turn.rules, shipped_for(turn.rules)).best_move(turn.view)


def _swing(rules: AnyRules) -> float:
    """How much more a mistake costs with this target than with 10,000.

    A lead is worth its size beside the spread of the race, which grows as its length's root.
    """
    return sqrt(10_000 / rules.options.number("target"))


YARDSTICK = Yardstick(casual=0.0042, random=0.014, swing=_swing)
