"""Saying that it is your turn: a bell, the window's title, and what is left of the turn clock."""

import asyncio
from math import ceil

from textual.timer import Timer

from engine.hosting.awaiting import NextGame
from engine.hosting.updates import Update
from engine.rules import ONLOOKER
from tui.app.screens.board import BoardScreen
from tui.app.table_parts.part import TablePart
from tui.client.table import TableClient, Wait
from tui.drawing.lines import BLANK, Line, line

_URGENT_SECONDS = 10


class TurnPart(TablePart):
    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        super().__init__(screen, client)
        # Whoever has just sat down is looking already.
        self._rung_for = _turn_in(client.update) if _asks(client.update) else None
        self._tick: Timer | None = None
        client.watchers.append(self._take_note)

    def begin_moment(self) -> None:
        self._announce()

    def status(self) -> Line:
        update = self.client.update
        deadline, scene = update.status.deadline, update.sights[ONLOOKER].scene
        if deadline is None or scene.turn is None or scene.bots[scene.turn]:
            return BLANK
        left = max(0.0, deadline - asyncio.get_running_loop().time())
        if left and not self._tick:
            self._tick = self.screen.set_timer(left % 1 or 1, self._count_down)
        minutes, seconds = divmod(ceil(left), 60)
        return line((f"{minutes}:{seconds:02} left", "bad" if left <= _URGENT_SECONDS else "turn"))

    def _count_down(self) -> None:
        self._tick = None
        self.screen.header.redraw()

    def _take_note(self, update: Update) -> None:
        """Announce a new turn as it arrives, even behind another screen or a held moment."""
        if _turn_in(update) != self._rung_for:
            self._rung_for = None
        if not self.screen.is_active or self.client.wait is not Wait.OTHERS:
            self.screen.call_later(self._announce)

    def _announce(self) -> None:
        app, latest = self.screen.app, self.client.latest
        if self.screen not in app.screen_stack:
            return
        is_catching_up = self.screen.is_active and self.client.wait is Wait.OTHERS
        if self._rung_for is None and _asks(latest) and not is_catching_up:
            self._rung_for = _turn_in(latest)
            app.ring()
        app.set_window_title("" if self._rung_for is None else _title(latest))


def _asks(update: Update) -> bool:
    return not (update.asked is None or isinstance(update.asked, NextGame))


def _turn_in(update: Update) -> tuple[int, int | None, bool]:
    """A key for the current turn, which changes only with the turn or with a stand-in."""
    turn = update.sights[ONLOOKER].scene.turn
    return update.evening.game.number, turn, turn in update.seats


def _title(update: Update) -> str:
    game, turn = update.evening.game, update.sights[ONLOOKER].scene.turn
    is_one_of_several = turn is not None and turn in update.seats and len(update.seats) > 1
    whose = f"{game.names[turn or 0]}'s" if is_one_of_several else "Your"
    return f"{whose} turn - Bones"
