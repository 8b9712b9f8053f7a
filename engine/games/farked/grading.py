"""What the bots' mistakes cost a decision in Farked, in the chance of winning."""

from math import sqrt

from engine.grades import Yardstick
from engine.rules import AnyRules


def _swing(rules: AnyRules) -> float:
    """How much more a mistake costs with this target than with 10,000.

    A lead is worth its size beside the spread of the race, which grows as its length's root.
    """
    return sqrt(10_000 / rules.options.number("target"))


YARDSTICK = Yardstick(casual=0.0042, random=0.014, swing=_swing)
