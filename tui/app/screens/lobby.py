"""The lobby: the first thing that anybody sees."""

import asyncio
from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from saves import library
from saves.summaries import summarise
from tui.app.screens.base import KeyedScreen
from tui.app.screens.opening import open_save
from tui.app.widgets.jobs import start_job
from tui.app.widgets.menu import Menu
from tui.app.widgets.panel import Panel
from tui.board.board import Key
from tui.drawing.dice import Die, draw_dice
from tui.drawing.frame import Frame
from tui.drawing.layout import Size, centred
from tui.drawing.lines import BLANK, Line, Part, line, wrapped
from tui.words import evening

_SIGN = (
    "█▀▀▄  ▄▀▀▄  █▄  █  █▀▀▀  ▄▀▀▀",
    "█▀▀▄  █  █  █ ▀▄█  █▀▀    ▀▀▄",
    "▀▀▀    ▀▀   ▀   ▀  ▀▀▀▀  ▀▀▀ ",
)
_MOTTO = "An evening of dice, for friends or against bots."
_LABEL_WIDTH = 18


class LobbyScreen(KeyedScreen):
    def __init__(self) -> None:
        super().__init__()
        self._menu = Menu(id="menu", classes="box")
        self._entries: dict[str, tuple[str, str, Callable[[], None]]] = {
            "c": ("Continue", "", self._continue),
            "n": ("New table", "Choose a game, and who plays.", self._new_table),
            "s": ("Saved sessions", "Resume, replay, rename or delete.", self._sessions),
            "w": ("Replay", "Watch the latest game again.", self._replay),
            "?": ("Rules", "Every game, with an example.", lambda: self.app.open_rules(None)),
            "t": ("Statistics", "Who has won what, over every evening.", self._statistics),
            "o": ("Settings", "Theme, the pace of bots, animation.", self._settings),
            "q": ("Leave", "Everything is saved.", lambda: self.app.exit()),
        }

    def headline(self) -> tuple[str, Part]:
        return "Lobby", ""

    def body(self) -> ComposeResult:
        self._fill_menu()
        yield Panel(self._sign, Frame(ground="felt"), id="sign")
        yield self._menu

    def on_screen_resume(self) -> None:
        if library.latest() != self._latest:
            self._fill_menu()
        self._menu.focus()
        if self._latest:
            start_job(self, "latest", self._describe_latest)

    def keys(self) -> Sequence[Key]:
        return (Key("", "choose", "↑↓"), Key("enter", "open"), Key("?", "rules"), Key("q", "leave"))

    def press(self, key: str) -> None:
        if key == "enter" and (option := self._menu.highlighted_option):
            key = option.id or ""
        if key in self._offered():
            self._entries[key][2]()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.attempt(lambda: self.press("enter"))

    def _offered(self) -> list[str]:
        return [key for key in self._entries if self._latest or key not in "csw"]

    def _fill_menu(self) -> None:
        self._latest = library.latest()
        options = [Option(self._entry(key), key) for key in self._offered()]
        self._menu.set_options(self.ruled(options))
        self._menu.highlighted = 0

    def _entry(self, key: str, detail: str = "") -> Content:
        label, usual, _ = self._entries[key]
        return Content.assemble(f" {key}  ", (label.ljust(_LABEL_WIDTH), "bold"), detail or usual)

    async def _describe_latest(self) -> None:
        if self._latest:
            session = (await asyncio.to_thread(summarise, self._latest)).session
            detail = evening.where(session) if session else "This save cannot be opened."
            self._menu.replace_option_prompt("c", self._entry("c", detail))

    def _sign(self, size: Size) -> Sequence[Line]:
        name = [line((row, "turn")) for row in _SIGN]
        if self.app.ascii_only or size.height <= len(name):
            name = [line(("B  O  N  E  S", "turn"))]
        words = [*name, *wrapped((_MOTTO, "soft"), size.width)]
        dice = [Die(face, "gold" if face == 1 else "ivory") for face in (4, 5, 1, 6, 3)]
        spare = min(9, size.height - len(words))
        tray = draw_dice(dice, Size(size.width, spare)) if spare > 0 else []
        above = [BLANK] * ((size.height - len(words) - len(tray)) // 2)
        return above + centred(words, Size(size.width, 0)) + tray

    def _continue(self) -> None:
        open_save(self.app, library.find(None), replay=False)

    def _replay(self) -> None:
        open_save(self.app, library.find(None), replay=True)

    # The other screens are imported when they are first opened, to keep the lobby quick.

    def _new_table(self) -> None:
        from tui.app.screens.setup import SetupScreen

        self.app.push_screen(SetupScreen())

    def _sessions(self) -> None:
        from tui.app.screens.sessions import SessionsScreen

        self.app.push_screen(SessionsScreen())

    def _statistics(self) -> None:
        from tui.app.screens.pages import StatisticsScreen

        self.app.push_screen(StatisticsScreen())

    def _settings(self) -> None:
        from tui.app.screens.form import SettingsScreen

        self.app.push_screen(SettingsScreen())
