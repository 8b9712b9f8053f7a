"""Story, whispers and talk: held in sight, whole, for as long as they take to read."""

import asyncio
from collections.abc import Sequence
from functools import partial

from engine.hosting.story import Happening
from engine.records import Record
from engine.session.log import Speech
from tui.client.inbox import is_whispered_to
from tui.client.table import TableClient
from tui.drawing.actions import Action
from tui.drawing.layout import Size
from tui.drawing.lines import Line, wrapped
from tui.drawing.panel import Inset
from tui.widgets.board_screen import BoardScreen
from tui.widgets.table_part import TablePart

_LEAST_SECONDS, _LETTERS_A_SECOND = 8, 12
_GLANCE = 2.0
"""In seconds. A key that comes sooner was not pressed by somebody who had read it."""
_MOST_ROWS_BENEATH = 5
_MOST_STEPS_IN_SIGHT = 100


class _Pinned(Record):
    event: Speech
    text: str
    reader: str
    """The one person at a shared keyboard who may see it; empty if it is for whoever looks."""
    since: float


class SpeechPart(TablePart):
    """Pins what is said at the top of the log, or in an inset where the log has too little room."""

    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        super().__init__(screen, client)
        self._pinned: list[_Pinned] = []
        self._called = ""
        self._is_above_an_inset = False
        # At once, even behind another screen or while the board is at an earlier step.
        client.watchers.append(lambda update: update.said and screen.call_later(self._hear))

    def take_news(self) -> None:
        """Pin whatever has been said, and drop what was for the last person at the keyboard."""
        client, app = self.client, self.screen.app
        self._pinned = [each for each in self._pinned if each.reader in ("", client.reader)]
        for event, reader in client.take_said():
            pinned = _Pinned(event, client.narrator.tell_speech(event), reader, _now())
            self._pinned.append(pinned)
            if not (self.screen.is_active or reader):
                app.warn(pinned.text)
            if not is_whispered_to(client.latest.role, event):
                self._time(pinned)
            elif not client.reads_whispers:
                app.ring()
        was, self._called = self._called, client.whispered_to
        if self._called and self._called != was:
            app.ring()

    def before_action(self, action: Action) -> None:
        if not self.client.reads_whispers:
            self._pinned = [each for each in self._pinned if _now() - each.since < _GLANCE]

    def takes_any_key(self) -> bool:
        return bool(self._pinned)

    def in_the_log(self, width: int) -> list[Line]:
        """Draw the log's first lines: none if they stand above an inset, which may hold the log."""
        return [] if self._is_above_an_inset else self._lines(width)

    def _lines(self, width: int) -> list[Line]:
        return [row for each in self._pinned for row in wrapped((each.text, "turn"), width)]

    def without_pinned(self, story: Sequence[Happening]) -> Sequence[Happening]:
        if not (pinned := {id(each.event) for each in self._pinned}):
            return story
        latest = story[-_MOST_STEPS_IN_SIGHT:]
        return [each for each in latest if pinned.isdisjoint(map(id, each.events))]

    def above(self, inset: Inset | None, log: Size) -> Inset | None:
        """Put what is pinned above another part's inset; or in one, if the log cannot hold it."""
        self._is_above_an_inset = inset is not None
        if not self._pinned or (inset is None and len(self._lines(log.width)) <= log.height):
            return inset
        width = self.screen.app.size.width - 4
        rows = len(self._lines(width))
        if inset is None:
            return Inset("Log", self.screen.draw_log, wide=True, rows=rows)

        def draw(size: Size) -> list[Line]:
            said = self._lines(size.width)
            room = max(1, size.height - len(said))
            rest = inset.drawing(Size(size.width, room))
            return [*said, *(rest[-room:] if inset.opens_at_end else rest)]

        beneath = inset.rows or min(len(inset.drawing(Size(width, 1))), _MOST_ROWS_BENEATH)
        return inset._replace(drawing=draw, wide=True, rows=rows + beneath, opens_at_end=False)

    def _hear(self) -> None:
        self.take_news()
        if self.screen.is_active:
            self.screen.redraw()

    def _time(self, pinned: _Pinned) -> None:
        seconds = _LEAST_SECONDS + len(pinned.text) / _LETTERS_A_SECOND
        self.screen.set_timer(seconds, partial(self._unpin, pinned))

    def _unpin(self, pinned: _Pinned) -> None:
        if not self.screen.is_active:
            self._time(pinned)
            return
        self._pinned = [each for each in self._pinned if each is not pinned]
        self.screen.redraw()


def _now() -> float:
    return asyncio.get_running_loop().time()
