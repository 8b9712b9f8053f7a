"""The local full-screen app: its first screen, and moving from screen to screen."""

import asyncio
import locale
import os
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.screen import Screen

from tui import settings
from tui.app import job_control
from tui.host.host import Host
from tui.widgets.base_app import BaseApp
from tui.widgets.terminal import Terminal
from tui.widgets.textual_internals import LocalDriver

if TYPE_CHECKING:
    from engine.study.replay import Replay
    from tui.client.table import TableClient
    from tui.host.opener import TableOpener

Opening: TypeAlias = "Host | Replay | Callable[[], Screen[None]] | None"
"""A table, a replay, some other screen, or the lobby."""


def local_terminal() -> Terminal:
    if sys.platform == "win32":
        return Terminal(no_colour=bool(os.environ.get("NO_COLOR")))
    encodings = (locale.getencoding(), getattr(sys.__stdout__, "encoding", None) or "utf-8")
    unicode = all(encoding.lower().startswith("utf") for encoding in encodings)
    return Terminal.described_by(os.environ, unicode=unicode)


class BonesApp(BaseApp):
    """The full-screen app at the host's own keyboard.

    Each screen is imported when it is first opened, to keep the start quick.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+z", "suspend_process", priority=True, show=False)
    ]
    has_files = True

    def __init__(
        self, opening: Opening = None, new_opener: "Callable[[], TableOpener] | None" = None
    ) -> None:
        """Load the settings. `new_opener` is called when a table first opens to guests."""
        chosen, self._settings_notice = settings.load_settings()
        super().__init__(local_terminal(), chosen, settings.keep_settings)
        self._opening = opening
        self._running_loop: asyncio.AbstractEventLoop | None = None
        self._early_status: int | None = None
        self._new_opener = new_opener
        self._opener: TableOpener | None = None
        self._is_at_table = False
        self._leaving: object = None

    @property
    def opener(self) -> "TableOpener":
        if self._opener is None:
            self._opener = self._new_opener() if self._new_opener else super().opener
        return self._opener

    @property
    def _has_guests(self) -> bool:
        return bool(self._is_at_table and self.host and self.host.is_shared)

    async def see_guests_out(self) -> None:
        if self._opener:
            await self._opener.wait_closed()

    def get_driver_class(self) -> type[Driver]:
        return LocalDriver

    @contextmanager
    def batch_update(self) -> Generator[None, None, None]:
        """Hold back nothing at the start, where Textual would draw a frame only to discard it."""
        with super().batch_update() if self._running_loop else nullcontext():
            yield

    def on_mount(self) -> None:
        self._running_loop = asyncio.get_running_loop()
        if self._early_status:
            self.stop_soon(self._early_status)
        if isinstance(self._opening, Host):
            self.open_table(self._opening)
        elif callable(self._opening):
            self.push_screen(self._opening())
        elif self._opening is not None:
            self.open_replay(self._opening)
        else:
            from tui.app.lobby import LobbyScreen

            self.push_screen(LobbyScreen())
        if self._settings_notice:
            self.warn(self._settings_notice)

    def on_unmount(self) -> None:
        if self.host:
            self.host.close()

    def open_table(self, host: Host) -> None:
        from tui.table.screen import TableScreen

        self._close_table()
        self.host, self._is_at_table = host, True
        host.leave_time_to_paint()
        table = TableScreen(self, host.connect())
        self.push_screen(table)
        if host.is_shared:
            self.open_invitations(table.client)
        elif host.awaits_reopening:
            from tui.guests.inviting import open_in_play

            open_in_play(self, partial(self.open_invitations, table.client))
        if host.notice:
            self.warn(host.notice)

    def leave_table(self) -> None:
        def leave() -> None:
            if self._opening is None:
                self._close_table()
            elif self.host:
                self.host.close()
                self.exit()

        self._unless_guests_mind(leave)

    def play_on_from(self, replay: "Replay") -> None:
        from tui.host.opening import branched_table

        self._unless_guests_mind(lambda: self.open_table(branched_table(replay)))

    async def action_quit(self) -> None:
        """Quit, asking first if guests are connected. A second ctrl+c quits without asking."""
        if self.screen is self._leaving:
            self.exit()
        else:
            self._unless_guests_mind(self.exit)

    def open_invitations(self, client: "TableClient") -> None:
        from tui.guests.invitations_screen import InvitationsScreen

        self.push_screen(InvitationsScreen(client))

    def open_replay(self, replay: "Replay", *, review: bool = False) -> None:
        from tui.replay.screen import ReplayScreen

        self.push_screen(ReplayScreen(replay, review=review))

    def open_rules(self, game: str | None) -> None:
        from tui.widgets.pages import RulesScreen

        self.push_screen(RulesScreen(game))

    def soon(self, work: Callable[[], None]) -> None:
        """Schedule work on the event loop. Safe to call from a signal handler."""
        if self._running_loop and self.return_code is None:
            self._running_loop.call_soon_threadsafe(self.call_later, work)

    def stop_soon(self, status: int) -> None:
        self._early_status = status
        if self._running_loop and self.return_code is None:
            self._running_loop.call_soon_threadsafe(partial(self.exit, return_code=status))

    def action_suspend_process(self) -> None:
        if self._has_guests:
            self.warn("Suspending would stop the table for your guests too.")
        elif sys.platform != "win32" and not self.is_headless:
            with self._terminal_given_back():
                job_control.stop_until_foreground(whole_job=True)

    def suspend_alone(self) -> None:
        """Suspend this process only, since a signal's sender decides for the rest of the job."""
        if self.return_code is None:
            with self._terminal_given_back():
                job_control.stop_until_foreground(whole_job=False)

    def retake_terminal(self) -> None:
        if self.return_code is None:
            job_control.wait_for_foreground()
            with self._terminal_given_back():
                pass

    def _close_table(self) -> None:
        while len(self.screen_stack) > (2 if self._opening is None else 1):
            self.pop_screen()
        self.set_window_title("")
        self._is_at_table = False
        if self.host:
            self.host.close()

    def _unless_guests_mind(self, leave: Callable[[], None]) -> None:
        if not self._has_guests:
            leave()
            return
        from tui.widgets.question import QuestionScreen

        question = (
            "Leaving closes the table for every guest. It is saved, and their lines work again "
            "when you next open it to guests. Leave?"
        )
        self._leaving = QuestionScreen("Close the table", question, lambda yes: leave())
        self.push_screen(self._leaving)

    @contextmanager
    def _terminal_given_back(self) -> Iterator[None]:
        title = self.window_title
        self.set_window_title("")
        with self.suspend():
            yield
        self.set_window_title(title)
