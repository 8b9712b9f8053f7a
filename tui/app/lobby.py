"""The lobby: the first thing that anybody sees."""

import asyncio
from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Center
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from saves import library
from saves.book import book_or_blank
from tui.club.words import tab_in_brief
from tui.drawing.actions import Action, Common, Legend
from tui.drawing.dice import Die, draw_dice
from tui.drawing.layout import Size, centred
from tui.drawing.lines import BLANK, Line, Part, line, wrapped
from tui.drawing.panel import Border
from tui.sessions.opening import open_save
from tui.sessions.saved import evening_to_continue, to_continue
from tui.widgets.base_screen import BaseScreen
from tui.widgets.canvas import PanelView
from tui.widgets.jobs import start_job
from tui.widgets.menu import Menu
from tui.widgets.styles import sheets
from tui.words import evening

_BANNER = (
    "█▀▀▄  ▄▀▀▄  █▄  █  █▀▀▀  ▄▀▀▀",
    "█▀▀▄  █  █  █ ▀▄█  █▀▀    ▀▀▄",
    "▀▀▀    ▀▀   ▀   ▀  ▀▀▀▀  ▀▀▀ ",
)
_MOTTO = "An evening of dice, for friends or against bots."
_LABEL_WIDTH = 18
_ROWS_FOR_PIPS = 5
"""The rows that dice need to show pips. The motto is dropped if that makes the room."""


class Do:
    CHOOSE = Legend(shown_as="↑↓", label="choose")
    OPEN = Action(key="enter", label="open")
    CONTINUE = Action(key="c")
    NEW_TABLE = Action(key="n")
    KNOCKOUT = Action(key="x")
    SESSIONS = Action(key="s")
    REPLAY = Action(key="w")
    LEARN = Action(key="l")
    CLUB = Action(key="h", other_keys=("t",))
    SETTINGS = Action(key="o")


def _left_out() -> Sequence[Action]:
    """The entries that need a save, if there is none. A deleted one can be brought back."""
    if not library.is_empty():
        return ()
    return (Do.CONTINUE, Do.REPLAY, *(() if library.has_deleted() else (Do.SESSIONS,)))


class LobbyScreen(BaseScreen):
    CSS_PATH = sheets("boxes")

    def __init__(self) -> None:
        super().__init__()
        self._left_out: Sequence[Action] = ()
        self._menu = Menu(id="menu")
        self._entries: dict[Action, tuple[str, str, Callable[[], None]]] = {
            Do.CONTINUE: ("Continue", "", self._continue),
            Do.NEW_TABLE: ("New table", "Choose a game, and who plays.", self._new_table),
            Do.KNOCKOUT: (
                "Knockout",
                "Games in turn, until one seat is left.",
                lambda: self._new_table("knockout"),
            ),
            Do.SESSIONS: ("Saved sessions", "Find one, to resume or replay it.", self._sessions),
            Do.REPLAY: ("Replay", "Watch the latest game again.", self._replay),
            Common.RULES: (
                "Rules",
                "Every game, with an example.",
                lambda: self.app.open_rules(None),
            ),
            Do.LEARN: ("Learn", "Lessons, your own mistakes, and the day's five.", self._learn),
            Do.CLUB: ("Club", "Its people, their tab, and the season.", self._club),
            Do.SETTINGS: ("Settings", "Theme, the pace of bots, animation.", self._settings),
            Common.LEAVE: ("Leave", "Everything is saved.", lambda: self.app.exit()),
        }

    def headline(self) -> tuple[str, Part]:
        return "Lobby", ""

    def body(self) -> ComposeResult:
        self._fill_menu()
        yield PanelView(self._banner, Border(background="felt"), id="banner")
        yield Center(self._menu, classes="box")

    def on_resize(self) -> None:
        if self._spaced != self.roomy:
            highlighted = self._menu.highlighted
            self._fill_menu()
            self._menu.highlighted = highlighted
            start_job(self, "latest", self._describe_latest)

    def on_screen_resume(self) -> None:
        if self._left_out != _left_out():
            self._fill_menu()
        self._menu.focus()
        start_job(self, "latest", self._describe_latest)

    def actions(self) -> Sequence[Action]:
        return (Do.CHOOSE, Do.OPEN, *self._in_menu())

    def perform(self, action: Action) -> None:
        if action == Do.OPEN and self._menu.highlighted is not None:
            action = self._in_menu()[self._menu.highlighted]
        if action in self._entries:
            self._entries[action][2]()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.attempt(lambda: self.perform(Do.OPEN))

    def _in_menu(self) -> list[Action]:
        return [action for action in self._entries if action not in self._left_out]

    def _fill_menu(self) -> None:
        self._left_out, self._spaced = _left_out(), self.roomy
        options = [Option(self._entry(action), action.key) for action in self._in_menu()]
        self._menu.set_options(self.with_separators(options))
        self._menu.highlighted = 0

    def _entry(self, action: Action, detail: str = "") -> Content:
        label, usual, _ = self._entries[action]
        return Content.assemble(
            f" {action.key}  ", (label.ljust(_LABEL_WIDTH), "bold"), detail or usual
        )

    async def _describe_latest(self) -> None:
        if Do.CONTINUE not in self._left_out:
            brief = await asyncio.to_thread(evening_to_continue)
            detail = evening.where(brief) if brief else "This save cannot be opened."
            self._menu.replace_option_prompt(Do.CONTINUE.key, self._entry(Do.CONTINUE, detail))
        tab = await asyncio.to_thread(lambda: tab_in_brief(book_or_blank()[0].tab))
        self._menu.replace_option_prompt(Do.CLUB.key, self._entry(Do.CLUB, tab))

    def _banner(self, size: Size) -> Sequence[Line]:
        name = [line((row, "turn")) for row in _BANNER]
        if self.app.ascii_only or size.height <= len(name):
            name = [line(("B  O  N  E  S", "turn"))]
        words = [*name, *wrapped((_MOTTO, "soft"), size.width)]
        if size.height == len(name) + _ROWS_FOR_PIPS:
            words = name
        dice = [Die(face, "gold" if face == 1 else "ivory") for face in (4, 5, 1, 6, 3)]
        spare = min(11, size.height - len(words))
        tray = draw_dice(dice, Size(size.width, spare)) if spare > 0 else []
        above = [BLANK] * ((size.height - len(words) - len(tray)) // 2)
        return above + centred(words, Size(size.width, 0)) + tray

    def _continue(self) -> None:
        open_save(self.app, to_continue(), replay=False)

    def _replay(self) -> None:
        open_save(self.app, library.find(None), replay=True)

    # The other screens are imported when they are first opened, to keep the lobby quick.

    def _new_table(self, game: str = "") -> None:
        from tui.setup.screen import SetupScreen

        self.app.push_screen(SetupScreen(game=game))

    def _sessions(self) -> None:
        from tui.sessions.screen import SessionsScreen

        self.app.push_screen(SessionsScreen())

    def _learn(self) -> None:
        from tui.learning.screen import LearningScreen

        self.app.push_screen(LearningScreen())

    def _club(self) -> None:
        from tui.club.screen import ClubScreen

        self.app.push_screen(ClubScreen())

    def _settings(self) -> None:
        from tui.app.settings_screen import SettingsScreen

        self.app.push_screen(SettingsScreen())
