"""The full-screen app at this keyboard: where it opens, and the way from screen to screen."""

import asyncio
import gc
import locale
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.driver import Driver

from engine.replay import Replay
from tui.app import job_control
from tui.app.base import BaseApp
from tui.app.doorway import Doorway
from tui.app.terminal import Terminal
from tui.app.textual_internals import LocalDriver
from tui.client import settings
from tui.host.host import Host

# At Python's usual 700, the collector would run several times in every repaint.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def local_terminal() -> Terminal:
    if sys.platform == "win32":
        return Terminal(no_colour=bool(os.environ.get("NO_COLOR")))
    encodings = (locale.getencoding(), getattr(sys.__stdout__, "encoding", None) or "utf-8")
    unicode = all(encoding.lower().startswith("utf") for encoding in encodings)
    return Terminal.described_by(os.environ, unicode=unicode)


class BonesApp(BaseApp):
    """Each screen is imported when it is first opened, to keep the start quick."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+z", "suspend_process", priority=True, show=False)
    ]
    has_files = True

    def __init__(
        self, opening: Host | Replay | None = None, new_doorway: Callable[[], Doorway] | None = None
    ) -> None:
        """`new_doorway` is called when a table is first opened to guests."""
        chosen, self._settings_notice = settings.load_settings()
        super().__init__(local_terminal(), chosen, settings.keep_settings)
        self._opening = opening
        self._running_loop: asyncio.AbstractEventLoop | None = None
        self._early_status: int | None = None
        self._new_doorway = new_doorway
        self._doorway: Doorway | None = None

    @property
    def doorway(self) -> Doorway:
        if self._doorway is None:
            self._doorway = self._new_doorway() if self._new_doorway else super().doorway
        return self._doorway

    async def see_guests_out(self) -> None:
        if self._doorway:
            await self._doorway.wait_closed()

    def get_driver_class(self) -> type[Driver]:
        return LocalDriver

    def on_mount(self) -> None:
        self._running_loop = asyncio.get_running_loop()
        if self._early_status:
            self.stop_soon(self._early_status)
        if isinstance(self._opening, Host):
            self.open_table(self._opening)
        elif isinstance(self._opening, Replay):
            self.open_replay(self._opening)
        else:
            from tui.app.screens.lobby import LobbyScreen

            self.push_screen(LobbyScreen())
        if self._settings_notice:
            self.warn(self._settings_notice)

    def on_ready(self) -> None:
        if not gc.isenabled():
            gc.freeze()
            gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
            gc.enable()

    def on_unmount(self) -> None:
        if self.host:
            self.host.close()

    def open_table(self, host: Host) -> None:
        from tui.app.screens.table import TableScreen

        while len(self.screen_stack) > (2 if self._opening is None else 1):
            self.pop_screen()
        if self.host:
            self.host.close()
        self.host = host
        host.leave_time_to_paint()
        self.push_screen(TableScreen(self, host.connect()))
        if host.notice:
            self.warn(host.notice)

    def leave_table(self) -> None:
        if self.host:
            self.host.close()
        self.go_back()

    def play_on_from(self, replay: Replay) -> None:
        from tui.host.opening import branched_table

        self.open_table(branched_table(replay))

    def open_replay(self, replay: Replay, *, review: bool = False) -> None:
        from tui.app.screens.replay import ReplayScreen

        self.push_screen(ReplayScreen(replay, review=review))

    def open_rules(self, game: str | None) -> None:
        from tui.app.screens.pages import RulesScreen

        self.push_screen(RulesScreen(game))

    def soon(self, work: Callable[[], None]) -> None:
        """For a signal handler, which may interrupt anything."""
        if self._running_loop and self.return_code is None:
            self._running_loop.call_soon_threadsafe(self.call_later, work)

    def stop_soon(self, status: int) -> None:
        self._early_status = status
        if self._running_loop and self.return_code is None:
            self._running_loop.call_soon_threadsafe(partial(self.exit, return_code=status))

    def action_suspend_process(self) -> None:
        if self.host and self.host.is_shared:
            self.warn("Suspending would stop the table for your guests too.")
        elif sys.platform != "win32" and not self.is_headless:
            with self._terminal_given_back():
                job_control.stop_until_foreground(whole_job=True)

    def suspend_alone(self) -> None:
        """When told to by a signal, which the rest of the job is sent or spared by its sender."""
        if self.return_code is None:
            with self._terminal_given_back():
                job_control.stop_until_foreground(whole_job=False)

    def retake_terminal(self) -> None:
        if self.return_code is None:
            job_control.wait_for_foreground()
            with self._terminal_given_back():
                pass

    @contextmanager
    def _terminal_given_back(self) -> Iterator[None]:
        title = self.window_title
        self.set_window_title("")
        with self.suspend():
            yield
        self.set_window_title(title)
