"""What the bots' mistakes cost a decision in Sabacc, in coins."""

from engine.grades import Yardstick
from engine.rules import AnyRules


def _swing(rules: AnyRules) -> float:
    """By the stakes: the usual table has an ante of 10 and a limit of 50."""
    limit = min(rules.options.number("limit"), max(rules.setup.purses))
    return (rules.options.number("ante") + limit) / 60


YARDSTICK = Yardstick(casual=0.44, random=14.6, swing=_swing)
