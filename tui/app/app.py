"""The full-screen app: its looks, its command palette, and the way from screen to screen."""

import asyncio
import gc
import locale
import os
import sys
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, ClassVar

from rich.console import Console
from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from engine.options import Value, spell
from engine.replay import Replay
from saves.sitting import Sitting
from tui.app.screens.base import KeyedScreen
from tui.app.themes import AsciiFilter, theme_of
from tui.app.typeahead import Typeahead
from tui.app.widgets.panel import Canvas, Pressed
from tui.client import settings
from tui.drawing.inks import PALETTES, inks

# At Python's usual 700, the collector would run several times in every repaint.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


class BonesApp(App[None]):
    TITLE = "Bones"
    CSS_PATH = "styles/bones.tcss"
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, opening: Sitting | Replay | None = None) -> None:
        self._ascii = AsciiFilter()
        # With the terminal's own colours, Textual drops colour where it would turn it to greys.
        super().__init__(ansi_color="NO_COLOR" in os.environ or None)
        self._opening = opening
        self._telling = False
        self.typeahead = Typeahead(self, super().on_event)
        self._running_loop: asyncio.AbstractEventLoop | None = None
        self.sitting: Sitting | None = None
        self.fault: Exception | None = None
        self.settings, self._notice = settings.load_settings()
        colours = self.console.color_system
        self._palettes = {name: palette.within(colours) for name, palette in PALETTES.items()}
        for name, palette in self._palettes.items():
            self.register_theme(theme_of(name, palette))
        self._dress()

    def on_mount(self) -> None:
        self._running_loop = asyncio.get_running_loop()
        if isinstance(self._opening, Sitting):
            self.sit(self._opening)
        elif isinstance(self._opening, Replay):
            self.open_replay(self._opening)
        else:
            from tui.app.screens.lobby import LobbyScreen

            self.push_screen(LobbyScreen())
        if self._notice:
            self.tell(self._notice)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            await self.typeahead.take(event)
        else:
            await super().on_event(event)

    def on_ready(self) -> None:
        if not gc.isenabled():
            gc.freeze()
            gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
            gc.enable()

    def on_unmount(self) -> None:
        if self.sitting:
            self.sitting.close()

    @property
    def ascii_only(self) -> bool:
        return self._ascii.enabled

    def sit(self, sitting: Sitting) -> None:
        """Go to a table, leaving any other."""
        from tui.app.screens.table import TableScreen

        while len(self.screen_stack) > (2 if self._opening is None else 1):
            self.pop_screen()
        if self.sitting:
            self.sitting.close()
        self.sitting = sitting
        self.push_screen(TableScreen(sitting))
        if sitting.notice:
            self.tell(sitting.notice)

    def open_replay(self, replay: Replay, *, review: bool = False) -> None:
        from tui.app.screens.replay import ReplayScreen

        self.push_screen(ReplayScreen(replay, review=review))

    def open_rules(self, game: str | None) -> None:
        from tui.app.screens.pages import RulesScreen

        self.push_screen(RulesScreen(game))

    def go_back(self) -> None:
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.exit()

    def tell(self, message: object) -> None:
        self.notify(str(message), severity="warning", timeout=10, markup=False)
        self._telling = True

    def hush(self) -> None:
        """Take away what was told, now that the player has moved on."""
        if self._telling:
            self._telling = False
            self.clear_notifications()

    def stop_soon(self, status: int) -> None:
        """For a signal handler, which may interrupt anything."""
        if self._running_loop is None:
            sys.exit(status)
        self._running_loop.call_soon_threadsafe(partial(self.exit, return_code=status))

    def change_setting(self, key: str, value: Value) -> None:
        self.settings[key] = value
        self._dress()
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                widget.notify_style_update()
                if isinstance(widget, Canvas):
                    widget.repaint()
            screen.refresh(layout=True)
        if not settings.remember("settings", self.settings):
            self.tell("The settings cannot be stored, so they last only until you leave.")

    def action_command_palette(self) -> None:
        from tui.app.screens.palette import Palette

        if not isinstance(self.screen, Palette):
            self.push_screen(Palette())

    def get_line_filters(self) -> Sequence[LineFilter]:
        own = [self._ascii] if self._ascii.enabled else []
        return [*super().get_line_filters(), *own]

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for key in screen.keys() if isinstance(screen, KeyedScreen) else ():
            if key.press:
                press = partial(self.call_later, screen.post_message, Pressed(key.press))
                yield SystemCommand(key.label.capitalize(), f"Key: {key.press}", press)
        for option in settings.SETTINGS:
            for value in option.few_values():
                if value != self.settings[option.key]:
                    change = partial(self.change_setting, option.key, value)
                    yield SystemCommand(f"{option.label}: {spell(value)}", option.help, change)
        yield SystemCommand("Quit Bones", "Everything is saved.", self.exit)

    def _dress(self) -> None:
        name = self.settings.text(settings.THEME.key)
        self.theme = name
        self.inkwell = Console(theme=inks(None if self.no_color else self._palettes[name]))
        """Turns the names of inks into styles."""
        self._ascii.enabled = self.settings.on(settings.ASCII.key) or not _speaks_unicode()
        self.animation_level = "full" if self.settings.on(settings.ANIMATION.key) else "none"

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print every local, hidden dice among them."""
        self.fault = self.fault or getattr(error, "error", error)
        super()._handle_exception(error)
        self._exit_renderables.clear()


def _speaks_unicode() -> bool:
    if sys.platform == "win32":
        return True
    encodings = (locale.getencoding(), getattr(sys.__stderr__, "encoding", None) or "utf-8")
    return all(encoding.lower().startswith("utf") for encoding in encodings)
