"""What the bots' mistakes cost a decision in Sabacc, in coins."""

from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.strategy import is_solved
from engine.grades import Yardstick
from engine.rules import AnyRules

# Against a perfect rival many moves are equally good, so mistakes cost this share of the usual.
_WHERE_SOLVED = 0.29


def _swing(rules: AnyRules) -> float:
    """The stakes as a multiple of the usual table's, which has an ante of 10 and a limit of 50."""
    assert isinstance(rules, SabaccRules)
    stakes = (rules.ante + min(rules.limit, max(rules.setup.purses))) / 60
    return stakes * (_WHERE_SOLVED if is_solved(rules, rules.seats) else 1)


YARDSTICK = Yardstick(casual=0.44, random=14.6, swing=_swing)
