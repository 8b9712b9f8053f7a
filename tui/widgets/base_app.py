"""What a screen may ask of its app: settings, inks, warnings, and the way to other screens.

This module imports no screen that depends on it, so any app built on it can show any of them.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from rich.console import Console
from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter, Monochrome, NoColor
from textual.message import Message
from textual.screen import Screen
from textual.theme import Theme

from engine.errors import Refused
from engine.options import Options, Value, spell
from engine.text import capitalised, escape_controls
from tui import settings
from tui.drawing.actions import Action, ActionHandler, Legend
from tui.drawing.inks import PALETTES, inks
from tui.widgets.terminal import AsciiFilter, FewerColours, Terminal, theme_of
from tui.widgets.textual_internals import AdaptedApp, keep_colours_as_given, write_to_terminal
from tui.widgets.typeahead import Typeahead

if TYPE_CHECKING:
    from engine.study.replay import Replay
    from tui.client.table import TableClient
    from tui.host.host import Host
    from tui.host.opener import TableOpener

_KEEP_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"


class ActionChosen(Message):
    """An action was clicked, or taken from the command palette."""

    def __init__(self, action: Action) -> None:
        super().__init__()
        self.action = action


class BaseApp(AdaptedApp):
    TITLE = "Bones"
    CSS_PATH = Path(__file__).parent / "styles" / "bones.tcss"
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    host: "Host | None" = None
    """The host of the table that this app runs. A guest's app runs none."""
    turn_notice = ""
    """Says, on the top line of whatever covers the table, that a turn has come meanwhile."""
    has_files = False
    """Whether this is the host's own screen, which may read the Bones folder."""

    def __init__(
        self, terminal: Terminal, chosen: Options, keep_settings: Callable[[Options], bool]
    ) -> None:
        """Set up the app. `keep_settings` stores changed settings, and says if it could."""
        self.terminal = terminal
        self.settings = chosen
        self._keep_settings = keep_settings
        self._ascii = AsciiFilter()
        self._colour_filters = _colour_filters(terminal)
        self.window_title = ""
        # With the terminal's own colours, Textual drops colour where it would turn it to greys.
        super().__init__(ansi_color=terminal.no_colour or None)
        self.no_color = terminal.no_colour
        keep_colours_as_given(self)
        self._has_warnings = False
        self.typeahead = Typeahead(self, super().on_event)
        for name in PALETTES:
            self.register_theme(theme_of(name, terminal.colours))
        # Setting the theme in the usual way would parse every style sheet a second time.
        self.set_reactive(App.theme, self.settings.text(settings.THEME.key))
        self._apply_settings()

    @property
    def current_theme(self) -> Theme:
        """The theme in the settings, even while Textual is set up and has none registered."""
        return theme_of(self.settings.text(settings.THEME.key), self.terminal.colours)

    @property
    def opener(self) -> "TableOpener":
        raise Refused("A table cannot be opened to guests from here.")

    def open_table(self, host: "Host") -> None:
        """Go to a table, leaving any other."""
        raise NotImplementedError

    def leave_table(self) -> None:
        raise NotImplementedError

    def play_on_from(self, replay: "Replay") -> None:
        raise NotImplementedError

    def open_replay(self, replay: "Replay", *, review: bool = False) -> None:
        raise NotImplementedError

    def open_rules(self, game: str | None) -> None:
        raise NotImplementedError

    def open_invitations(self, client: "TableClient") -> None:
        raise NotImplementedError

    def go_back(self) -> None:
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.exit()

    def warn(self, message: object) -> None:
        self.notify(str(message), severity="warning", timeout=10, markup=False)
        self._has_warnings = True

    def clear_warnings(self) -> None:
        if self._has_warnings:
            self._has_warnings = False
            self.clear_notifications()

    def ring(self) -> None:
        if self.settings.on(settings.BELL.key):
            self.bell()

    def set_window_title(self, title: str) -> None:
        """Set the terminal window's title. An empty one restores the window's own."""
        title = escape_controls(title) if self.settings.on(settings.BELL.key) else ""
        if title != self.window_title:
            keep = "" if self.window_title else _KEEP_TITLE
            # A terminal that cannot restore a title is left with none, and not with a stale one.
            restore = "" if title else _RESTORE_TITLE
            write_to_terminal(self, f"{keep}\x1b]2;{title}\a{restore}")
            self.window_title = title

    def on_unmount(self) -> None:
        self.set_window_title("")

    @property
    def ascii_only(self) -> bool:
        return self._ascii.enabled

    @property
    def tumbles_dice(self) -> bool:
        return self.settings.on(settings.ANIMATION.key)

    def change_setting(self, key: str, value: Value) -> None:
        self.settings[key] = value
        self._apply_settings()
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                widget.notify_style_update()
                widget.refresh()
            screen.refresh(layout=True)
        self.set_window_title(self.window_title)
        if not self._keep_settings(self.settings):
            self.warn("The settings cannot be stored, so they last only until you leave.")

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            await self.typeahead.take(event)
        else:
            await super().on_event(event)

    def action_command_palette(self) -> None:
        from tui.widgets.palette import PaletteScreen

        if not isinstance(self.screen, PaletteScreen):
            self.push_screen(PaletteScreen())

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual adds these two for the process's NO_COLOR, which may be another client's.
        usual = [f for f in super().get_line_filters() if not isinstance(f, NoColor | Monochrome)]
        glyphs = [self._ascii] if self._ascii.enabled else []
        return [*usual, *self._colour_filters, *glyphs]

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for action in screen.palette_actions() if isinstance(screen, ActionHandler) else ():
            if not isinstance(action, Legend):
                choose = partial(self.call_later, screen.post_message, ActionChosen(action))
                key = f"Key: {action.keys[0]}" if action.keys else ""
                yield SystemCommand(capitalised(action.label), key, choose)
        for option in settings.SETTINGS:
            for value in option.few_values():
                if value != self.settings[option.key]:
                    change = partial(self.change_setting, option.key, value)
                    title = f"{option.label}: set to {spell(value)}"
                    yield SystemCommand(title, option.help, change)
        yield SystemCommand("Quit Bones", "Everything is saved.", self.action_quit)

    def _apply_settings(self) -> None:
        name = self.settings.text(settings.THEME.key)
        self.theme = name
        self._ascii.enabled = self.settings.on(settings.ASCII.key) or self.terminal.ascii_only
        self.ink_console = _ink_console(name, self.terminal, self._ascii.enabled)
        """Turns the names of inks into styles. There is another whenever the looks change."""
        self.animation_level = "full" if self.settings.on(settings.ANIMATION.key) else "none"


@cache
def _ink_console(theme: str, terminal: Terminal, ascii_only: bool) -> Console:
    """The console that colours lines, shared by apps that look alike to share its cache."""
    palette = None if terminal.no_colour else PALETTES[theme].within(terminal.colours)
    return Console(theme=inks(palette))


def _colour_filters(terminal: Terminal) -> list[LineFilter]:
    if terminal.no_colour:
        return [NoColor()]
    return [] if terminal.colours == "truecolor" else [FewerColours(terminal.colours)]
