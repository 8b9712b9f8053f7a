"""Where bots and the coach do their thinking."""

import asyncio
from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Think(Protocol):
    async def __call__(self, thought: Callable[[], T], /) -> T: ...


async def in_a_thread(thought: Callable[[], T], /) -> T:
    return await asyncio.to_thread(thought)


async def in_this_thread(thought: Callable[[], T], /) -> T:
    """Run a job at once, in this thread: for a table with no screen to keep alive."""
    return thought()
