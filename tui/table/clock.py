"""The turn clock on the table's screen: what is left, its warning, and why the table waits."""

from collections.abc import Sequence
from math import ceil

from textual.timer import Timer

from engine.hosting.updates import Update
from engine.text import listed
from tui.client.table import TableClient, Wait
from tui.drawing.actions import Action
from tui.drawing.lines import BLANK, Line, cells, line, wrapped
from tui.widgets.board_screen import BoardScreen
from tui.widgets.table_part import TablePart
from tui.words import clock

_DAY, _HOUR = 86_400, 3600


class ClockPart(TablePart):
    is_urgent = True

    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        super().__init__(screen, client)
        self._tick: Timer | None = None
        self._warned_of: float | None = None
        self._overtaken: set[str] = set()
        """The seats here that have lost a turn since the last key."""
        client.watchers.append(self._take_note)

    def status(self) -> Line:
        update = self.client.latest
        if (left := clock.seconds_left(update)) is None:
            return line(("clock paused", "turn")) if clock.time_left(update) else BLANK
        if left and not self._tick:
            self._tick = self.screen.set_timer(left % 1 or 1, self._count_down)
        ink = "shout.bad" if update.status.clock.is_late else "turn"
        return line((f"{_on_a_dial(ceil(left))} left", ink))

    def notices(self, width: int) -> Sequence[Line]:
        """Say it in one row, which is all that a crowded phone has, without names if need be."""
        update = self.client.latest
        own = (each for each in update.evening.seated if each.name in update.role.seats)
        if clock.is_warned(update):
            full = brief = "Time is short. Then a stand-in plays."
        elif away := [each.name for each in own if each.stand_in and each.timed_out]:
            full = f"Time ran out twice. Press i when {away[0]} is back."
            brief = "Time ran out twice. Press i to return."
        elif self._overtaken:
            brief = "Time ran out, so a stand-in moved."
            full = f"{brief[:-1]} for {listed(sorted(self._overtaken))}."
        else:
            return ()
        return wrapped((full if cells(full) <= width else brief, "bad"), width)

    def before_action(self, action: Action) -> None:
        self._overtaken.clear()

    def prompt(self) -> Line:
        is_waiting = self.client.wait is Wait.OTHERS
        return line((clock.deserted(self.client.update), "bad")) if is_waiting else BLANK

    def _count_down(self) -> None:
        self._tick = None
        self.screen.header.redraw()

    def _take_note(self, update: Update) -> None:
        deadline, names = update.status.clock.deadline, update.evening.game.names
        self._overtaken |= update.role.seats & {names[at] for at in update.status.clock.timed_out}
        if clock.is_warned(update) and deadline != self._warned_of:
            self._warned_of = deadline
            self.screen.call_later(self._warn, clock.warning(update))

    def _warn(self, warning: str) -> None:
        self.screen.app.ring()
        if not self.screen.is_active:
            self.screen.app.warn(warning)


def _on_a_dial(seconds: int) -> str:
    if seconds >= _DAY:
        return f"{seconds // _DAY}d {seconds % _DAY // _HOUR}h"
    if seconds >= _HOUR:
        return f"{seconds // _HOUR}h {seconds % _HOUR // 60}m"
    return f"{seconds // 60}:{seconds % 60:02}"
