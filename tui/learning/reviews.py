"""Working out a review: from what was kept, or else on every core, a part at a time."""

import asyncio
import os
import time
from collections import deque
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, closing
from functools import partial
from weakref import WeakKeyDictionary

from engine.study.review import Appraisal, Batch, Review, ReviewJob, appraise
from saves import reviews
from tui.host.thinking import Think, in_a_thread
from tui.host.workers import Workers

_MOST_WORKERS = 8
_WORTH_SPREADING = 0.4
"""In seconds of work left. Starting the workers takes about a third of this."""
_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


async def compute_review(
    work: ReviewJob,
    show: Callable[[Review], object] = lambda so_far: None,
    think: Think = in_a_thread,
) -> Review:
    """Work out a review, or recall it. `show` is given the part so far, as it grows."""
    subject = work.subject
    if (kept := reviews.recall(subject)) is None:
        # One at a time, so that many guests cannot take the whole machine, or work twice.
        async with _turns.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
            kept = reviews.recall(subject) or await _appraised(work, show, think)
    return work.so_far(kept)


async def _appraised(
    work: ReviewJob, show: Callable[[Review], object], think: Think
) -> list[Appraisal]:
    found: list[Appraisal] = []
    async with aclosing(_in_order(deque(work.batches()), think)) as parts:
        async for part in parts:
            found += part
            show(work.so_far(found))
    reviews.keep(work.subject, found)
    return found


async def _in_order(batches: deque[Batch], think: Think) -> AsyncGenerator[list[Appraisal], None]:
    """Appraise batches in order: by `think`, until other processes would be quicker."""
    # The first batch also pays for imports and tables, so it says little about the pace.
    if batches:
        yield await think(partial(appraise, batches.popleft()))
    while batches:
        started = time.monotonic()
        part = await think(partial(appraise, batches.popleft()))
        seconds_left = (time.monotonic() - started) * len(batches)
        yield part
        if seconds_left >= _WORTH_SPREADING:
            break
    with closing(Workers(min(_MOST_WORKERS, os.cpu_count() or 1))) as workers:
        jobs = [asyncio.ensure_future(workers(partial(appraise, each))) for each in batches]
        try:
            for job in jobs:
                yield await job
        finally:
            for job in jobs:
                job.cancel()
