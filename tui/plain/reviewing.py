"""Waiting for a review in plain mode."""

import asyncio
import time

from engine.errors import Refused
from engine.replay import Replay
from engine.review import Review, ReviewJob
from tui.host.reviews import compute_review
from tui.plain.lines import LineIO

_FIRST_WORD, _BETWEEN_WORDS = 1.0, 5.0
"""In seconds. A screen reader must have time to speak each line."""


async def reviewed(replay: Replay, lines: LineIO) -> Review:
    return await compute_review_with_progress(replay.reviewing(), lines)


async def compute_review_with_progress(reviewing: ReviewJob, lines: LineIO) -> Review:
    """Work out a review, reporting progress. Cancelling it leaves Bones running."""
    due = time.monotonic() + _FIRST_WORD

    def progress(so_far: Review) -> None:
        nonlocal due
        if lines.is_terminal and time.monotonic() >= due:
            lines.say(f"Reviewing: {so_far.done:.0%}.{lines.how_to_cancel}")
            due = time.monotonic() + _BETWEEN_WORDS

    work = asyncio.ensure_future(compute_review(reviewing, progress))
    with lines.interrupts(work.cancel):
        try:
            await asyncio.wait([work])
        finally:
            work.cancel()
    if work.cancelled():
        raise Refused("The review is cancelled.")
    return work.result()
