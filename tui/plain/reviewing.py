"""Waiting for a review in plain mode."""

import time

from engine.errors import Refused
from engine.replay import Replay
from engine.review import Review
from tui.plain.lines import Lines

_FIRST_WORD, _BETWEEN_WORDS = 1.0, 5.0
"""In seconds. A screen reader must have time to speak each line."""


async def reviewed(replay: Replay, lines: Lines) -> Review:
    """A long review says how far it has got. ctrl+c gives it up, and leaves Bones running."""
    due = time.monotonic() + _FIRST_WORD

    def progress(done: float) -> None:
        nonlocal due
        if lines.is_terminal and time.monotonic() >= due:
            lines.say(f"Reviewing: {done:.0%}. Press ctrl+c to cancel.")
            due = time.monotonic() + _BETWEEN_WORDS

    try:
        return replay.reviewing()(progress)
    except KeyboardInterrupt:
        raise Refused("The review is cancelled.") from None
