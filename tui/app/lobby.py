"""The lobby: the first thing that anybody sees."""

import asyncio
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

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
from tui.road.saved import Travellers
from tui.road.words import waiting
from tui.sessions.opening import open_save
from tui.sessions.saved import evening_to_continue, to_continue
from tui.widgets.base_screen import BaseScreen
from tui.widgets.canvas import PanelView
from tui.widgets.jobs import start_job
from tui.widgets.menu import Menu, menu_width, with_detail
from tui.widgets.saves_reader import SavesReader
from tui.widgets.styles import sheets
from tui.words import evening

_BANNER = (
    "█▀▀▄  ▄▀▀▄  █▄  █  █▀▀▀  ▄▀▀▀",
    "█▀▀▄  █  █  █ ▀▄█  █▀▀    ▀▀▄",
    "▀▀▀    ▀▀   ▀   ▀  ▀▀▀▀  ▀▀▀ ",
)
_MOTTO = "An evening of dice, for friends or against bots."
_UNOPENED = "This save cannot be opened."
_DETAIL_BESIDE, _DETAIL_BENEATH = 20, 4
_WIDTH_FOR_ONE_ROW, _HEIGHT_FOR_TWO = 60, 29
"""In a narrow window a detail has a row of its own. If it is short too, only the first has one."""
_ROWS_FOR_PIPS = 5
"""The rows that dice need to show pips. The motto is dropped if that makes the room."""


class Do:
    CHOOSE = Legend(shown_as="↑↓", label="choose")
    OPEN = Action(key="enter", label="open")
    CONTINUE = Action(key="c")
    ROAD = Action(key="r")
    NEW_TABLE = Action(key="n")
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


def _todays_five(warn: Callable[[str], None]) -> str:
    from saves.training import TrainingFile
    from tui.learning.daily import Streaks

    return Streaks(TrainingFile(warn), ()).in_brief(date.today())


class LobbyScreen(BaseScreen):
    CSS_PATH = sheets("boxes")

    def __init__(self) -> None:
        super().__init__()
        self._left_out: Sequence[Action] = ()
        self._menu = Menu(id="menu")
        self._reading = SavesReader(self, partial(self._describe, Do.ROAD, "Reading the saves…"))
        self._details: dict[Action, str] = {}
        """What is waiting, in place of an entry's usual detail."""
        self._entries: dict[Action, tuple[str, str, Callable[[], None]]] = {
            Do.CONTINUE: ("Continue", "", self._continue),
            Do.ROAD: ("The road", "Seven houses, on one purse.", self._road),
            Do.NEW_TABLE: ("New table", "A game or knockout, with anyone.", self._new_table),
            Do.SESSIONS: ("Saved sessions", "Find one, to resume or replay.", self._sessions),
            Do.REPLAY: ("Replay", "Watch the latest game again.", self._replay),
            Common.RULES: (
                "Rules",
                "Every game, with an example.",
                lambda: self.app.open_rules(None),
            ),
            Do.LEARN: ("Learn", "Lessons, and the day's five.", self._learn),
            Do.CLUB: ("Club", "People, their tab, the season.", self._club),
            Do.SETTINGS: ("Settings", "Theme, bots' pace, animation.", self._settings),
            Common.LEAVE: ("Leave", "Everything is saved.", lambda: self.app.exit()),
        }

    def headline(self) -> tuple[str, Part]:
        return "Lobby", ""

    def body(self) -> ComposeResult:
        self._fill_menu()
        yield PanelView(self._banner, Border(background="felt"), id="banner")
        yield Center(self._menu, classes="box")

    def on_resize(self) -> None:
        if self._laid_out_for != self.app.size:
            highlighted = self._menu.highlighted
            self._fill_menu()
            self._menu.highlighted = highlighted

    def on_screen_resume(self) -> None:
        if self._left_out != _left_out():
            self._fill_menu()
        self._menu.focus()
        start_job(self, "latest", self._describe_what_waits)

    def on_screen_suspend(self) -> None:
        """Stop reading the saves, which would slow whatever has been opened."""
        self.workers.cancel_node(self)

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

    @property
    def _is_narrow(self) -> bool:
        return self.app.size.width < _WIDTH_FOR_ONE_ROW

    def _fill_menu(self) -> None:
        self._left_out, self._laid_out_for = _left_out(), self.app.size
        options = [Option(self._entry(action), action.key) for action in self._in_menu()]
        self._menu.set_options(options if self._is_narrow else self.with_separators(options))
        self._menu.highlighted = 0

    def _entry(self, action: Action) -> Content:
        label, usual, _ = self._entries[action]
        width, height = self.app.size
        entry = Content.assemble(f" {action.key}  ", (label, "bold"))
        if self._is_narrow and height < _HEIGHT_FOR_TWO and action != self._in_menu()[0]:
            return entry
        column = _DETAIL_BENEATH if self._is_narrow else _DETAIL_BESIDE
        return with_detail(entry, self._details.get(action) or usual, column, menu_width(width))

    def _describe(self, action: Action, detail: str) -> None:
        self._details[action] = detail
        self._menu.replace_option_prompt(action.key, self._entry(action))

    async def _describe_what_waits(self) -> None:
        has_saves = Do.CONTINUE not in self._left_out
        if has_saves:
            brief = await asyncio.to_thread(evening_to_continue)
            self._describe(Do.CONTINUE, evening.where(brief) if brief else _UNOPENED)
        tab = await asyncio.to_thread(lambda: tab_in_brief(book_or_blank()[0].tab))
        self._describe(Do.CLUB, tab)
        if has_saves:
            self._describe(Do.LEARN, await asyncio.to_thread(_todays_five, self.app.warn))
            self._reading.start(Travellers, self._describe_runs)
        else:
            self._describe(Do.ROAD, "")

    def _describe_runs(self, travellers: Travellers) -> None:
        self._describe(Do.ROAD, waiting(travellers.waiting[0].result) if travellers.waiting else "")

    def _banner(self, size: Size) -> Sequence[Line]:
        name = [line((row, "turn")) for row in _BANNER]
        if self.app.ascii_only or size.height <= len(name):
            name = [line(("B  O  N  E  S", "turn"))]
        words = [*name, *wrapped((_MOTTO, "soft"), size.width)]
        if size.height == len(name) + _ROWS_FOR_PIPS or size.height < len(words):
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

    def _road(self) -> None:
        from tui.road.opening import ask_who_travels

        self.workers.cancel_group(self, "latest")
        self._reading.start(Travellers, partial(ask_who_travels, self.app))

    def _new_table(self) -> None:
        from tui.setup.screen import SetupScreen

        self.app.push_screen(SetupScreen())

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
