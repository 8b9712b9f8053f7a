"""Waiting for a review in plain mode."""

import asyncio
import time

from engine.errors import Refused
from engine.replay import Replay
from engine.review import Review, Reviewing
from tui.host.reviews import worked_out
from tui.plain.lines import Lines

_FIRST_WORD, _BETWEEN_WORDS = 1.0, 5.0
"""In seconds. A screen reader must have time to speak each line."""


async def reviewed(replay: Replay, lines: Lines) -> Review:
    return await worked_out_aloud(replay.reviewing(), lines)


async def worked_out_aloud(reviewing: Reviewing, lines: Lines) -> Review:
    """Work out a review, reporting progress. Cancelling it leaves Bones running."""
    due = time.monotonic() + _FIRST_WORD

    def progress(so_far: Review) -> None:
        nonlocal due
        if lines.is_terminal and time.monotonic() >= due:
            lines.say(f"Reviewing: {so_far.done:.0%}.{lines.how_to_cancel}")
            due = time.monotonic() + _BETWEEN_WORDS

    work = asyncio.ensure_future(worked_out(reviewing, progress))
    with lines.interrupts(work.cancel):
        try:
            await asyncio.wait([work])
        finally:
            work.cancel()
    if work.cancelled():
        raise Refused("The review is cancelled.")
    return work.result()
