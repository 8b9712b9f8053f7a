"""How long a screen shows a step, and how far it may trail the table."""

from engine.hosting.story import Happening
from engine.hosting.updates import Update
from engine.options import CLOCK
from tui.client.narration import Narrator

FURTHEST_BEHIND = 200
"""With more updates than this in the queue, pauses are dropped."""

_SHOUTING = 1.8
"""How long a shout stays up, in beats."""
_READING = 5
"""In beats, how long a moment such as a showdown stays up where no key is waited for."""
_LONGEST_LAG = 6.0
"""In seconds, how far a screen may trail a table that waits for it, or that it only watches."""


def is_for_everyone(step: Happening | None, narrator: Narrator) -> bool:
    """Whether a step is a moment for the whole table to read, such as a showdown or the end."""
    if step is None:
        return False
    shout = narrator.shout(step.public)
    return bool(step.outcome or (shout and shout.hold))


def beats_to_show(update: Update, *, has_shout: bool, is_worth_reading: bool) -> float:
    if is_worth_reading and not update.seats:
        return _READING
    return _SHOUTING if has_shout else update.rest


def longest_lag(latest: Update, *, is_worth_reading: bool) -> float | None:
    """The seconds after which the step that is shown gives way. None if that is up to the viewer.

    A seat catches up once its turn has come, if other people or a clock are waiting.
    A spectator does so between the moments that are worth reading.
    """
    clock = latest.evening.game.options.number(CLOCK.key)
    may_linger = latest.asked is None if latest.role.takes_part else is_worth_reading
    if may_linger or not (latest.status.company or clock):
        return None
    return min(_LONGEST_LAG, clock / 3) if clock else _LONGEST_LAG
