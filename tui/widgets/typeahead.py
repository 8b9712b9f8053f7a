"""Keys that are typed faster than the screen can take them."""

import asyncio
import re
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.events import Key, Paste
from textual.message_pump import MessagePump

# How often to look whether a widget has been removed, in which case it never answers.
_GLANCE_SECONDS = 0.02
# The kitty protocol reports Shift and its like when they are pressed alone.
_NO_KEYSTROKE = (
    r"(\w+\+)*((left|right)_(shift|control|alt|super|hyper|meta)|\w+_lock|iso_level\d_shift)"
)


class Typeahead:
    """Holds each key back until the one before has had its effect.

    Textual hands every key straight to whatever has the focus, and runs bindings last. In a
    burst, Enter would overtake an arrow, and keys meant for the next screen would reach this one.
    """

    def __init__(self, app: App[Any], deliver: Callable[[Key | Paste], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._held: deque[Key | Paste] = deque()
        self._task: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    @property
    def has_more(self) -> bool:
        return bool(self._held)

    async def take(self, key: Key | Paste) -> None:
        if isinstance(key, Key) and re.fullmatch(_NO_KEYSTROKE, key.key):
            return
        if self.busy:
            self._held.append(key)
            return
        await self._deliver(key)
        self._task = asyncio.create_task(self._release())

    async def _release(self) -> None:
        while await self._settled() and self._held:
            self._app.call_later(self._deliver, self._held.popleft())
            await _turn_of(self._app)

    async def _settled(self) -> bool:
        """Follow a key up from the focus to the app, and again if it moved the focus or screen."""
        app, before = self._app, None
        while app.is_running and app.screen_stack:
            now = (app.screen, app.focused)
            if now == before:
                return True
            before = now
            for node in (app.focused or app.screen).ancestors_with_self:
                await _turn_of(node)
        return False


async def _turn_of(node: MessagePump) -> None:
    """Wait until a node has dealt with all that it has been sent."""
    done = asyncio.Event()
    node.call_later(done.set)
    while node.app.is_running and node.is_attached and not done.is_set():
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), _GLANCE_SECONDS)
