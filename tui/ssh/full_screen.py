"""A guest's full screen: the table and what opens from it, and nothing else of the host's."""

import asyncio
from typing import Any, cast

from textual import work
from textual.driver import Driver

from engine.errors import Refused
from engine.study.replay import Replay
from tui.client.table import TableClient
from tui.guests.invitations_screen import InvitationsScreen
from tui.host.host import Host
from tui.replay.screen import ReplayScreen
from tui.ssh.channel import Admission, Channel
from tui.ssh.driver import GIVE_BACK, TAKE_OVER, GuestDriver, GuestInput
from tui.ssh.pacing import Pacer
from tui.table.screen import TableScreen
from tui.widgets.base_app import BaseApp
from tui.widgets.pages import RulesScreen
from tui.widgets.terminal import Terminal
from tui.widgets.textual_internals import leave_printing_alone

_ADVICE = "If the line drops and leaves this terminal in a muddle, type: reset\n"
_LOCALE = ("LC_ALL", "LC_CTYPE", "LANG")
VARIABLES = ("COLORTERM", "NO_COLOR", *_LOCALE)
"""Those that a guest may send. TERM comes with the request for a terminal."""


class GuestApp(BaseApp):
    def __init__(self, channel: Channel, admission: Admission) -> None:
        super().__init__(_terminal(channel), admission.settings, admission.keep_settings)
        self._channel, self._connection = channel, admission.connection
        self.driver_class = cast(type[Driver], self._new_driver)
        self.input = GuestInput(channel.meter)
        self._pacer = Pacer(channel.write, channel.login.ask_for_receipt, self._on_room)
        self._guest_driver: GuestDriver | None = None
        self._is_stopped = False

    @property
    def tumbles_dice(self) -> bool:
        return super().tumbles_dice and not self._pacer.is_slow

    @property
    def skips_frames(self) -> bool:
        return self._pacer.is_full

    def on_mount(self) -> None:
        # Sitting down would take the seat from whoever has replaced this guest meanwhile.
        if self._is_stopped:
            self.exit()
        else:
            self.push_screen(TableScreen(self, self._connection))

    def on_ready(self) -> None:
        self._take_input()

    @work
    async def _take_input(self) -> None:
        assert self._guest_driver
        await self.input.pass_on(self._guest_driver.process_message, self._painted)

    def stop(self) -> None:
        """Write whatever is unsent and exit, since the channel is about to close."""
        self._is_stopped = True
        self.set_window_title("")
        if self._guest_driver:
            self._guest_driver.flush()
        if self.is_running:
            self.call_later(self.exit)

    def open_table(self, host: Host) -> None:
        raise Refused("Only the host can open another table.")

    def play_on_from(self, replay: Replay) -> None:
        raise Refused("Only the host can branch a session.")

    def leave_table(self) -> None:
        self.exit()

    def open_replay(self, replay: Replay, *, review: bool = False) -> None:
        self.push_screen(ReplayScreen(replay, review=review))

    def open_invitations(self, client: TableClient) -> None:
        self.push_screen(InvitationsScreen(client))

    def open_rules(self, game: str | None) -> None:
        self.push_screen(RulesScreen(game))

    async def _painted(self) -> None:
        """Wait until the app has dealt with its messages, and drawn what came of them."""
        is_busy = True
        while is_busy:
            done = asyncio.Event()
            self.call_after_refresh(done.set)
            await done.wait()
            is_busy = any(each.message_queue_size for each in (self, *self.screen_stack))

    def _on_room(self) -> None:
        self.call_later(self.paint_skipped)

    def _new_driver(self, app: BaseApp, **usual: Any) -> Driver:
        self._guest_driver = GuestDriver(app, send=self._pacer.send, **usual)
        return self._guest_driver


class FullScreen:
    def __init__(self, channel: Channel, admission: Admission) -> None:
        self._channel = channel
        self.app = GuestApp(channel, admission)
        channel.write(_ADVICE + TAKE_OVER)

    async def run(self) -> None:
        leave_printing_alone()
        await self.app.run_async(size=self._channel.size)
        if self.app.fault:
            raise self.app.fault

    def feed(self, data: bytes) -> None:
        self.app.input.feed(data)

    def end_input(self) -> None:
        """Do nothing: somebody who can no longer type may still watch."""

    def resize(self, width: int, height: int) -> None:
        self.app.input.resize(width, height)

    def stop(self) -> None:
        self.app.stop()
        self._channel.write(GIVE_BACK)


def _terminal(channel: Channel) -> Terminal:
    """Describe the guest's terminal. With no locale, as from most clients, it has Unicode."""
    variables = channel.variables
    locale = next(filter(None, map(variables.get, _LOCALE)), "UTF-8")
    return Terminal.described_by(variables, unicode="utf" in locale.lower())
