"""The saved sessions: search, resume, replay, rename, delete and bring back."""

import asyncio
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Input, Label

from engine.text import counted, quoted
from saves import library
from saves.cache import Progress
from tui.drawing.actions import Action, Common, NextOrPrevious
from tui.drawing.lines import Part
from tui.drawing.panel import Border
from tui.sessions.opening import open_save
from tui.sessions.saved import Listing, arranged, deleted_listings, listings
from tui.sessions.words import described, games_played, played, players
from tui.widgets.base_screen import CLOSE, BaseScreen
from tui.widgets.canvas import PanelView
from tui.widgets.jobs import start_job
from tui.widgets.menu import RowTable
from tui.widgets.question import QuestionScreen
from tui.widgets.saves_reader import SavesReader
from tui.widgets.styles import sheets

_AT_A_TIME = 60
_COLUMNS_FOR_GAMES, _COLUMNS_FOR_TIMES = 60, 120
_FRAME = 13
"""The cells that the list's border, padding and scroll bar take."""
_LONGEST_SEARCH = 100
_IN_FULL = "%d %b %Y, %H:%M"


class Do:
    RESUME = Action(key="enter", label="resume")
    SEARCH = Action(key="/", label="find")
    REPLAY = Action(key="w", label="replay")
    RENAME = Action(key="e", label="rename")
    DELETE = Action(key="d", label="delete")
    DELETED = Action(key="u", label="undelete")
    RESTORE = Action(key="enter", label="bring back")
    ERASE = Action(key="d", label="erase")
    FOUND = Action(key="enter", label="done")
    CLEAR = Action(key="escape", label="show all", shown_as="esc")
    CLOSE_BY_Q = Action(key="q")
    UP = NextOrPrevious(-1, key="up")
    DOWN = NextOrPrevious(1, key="down")
    RULES_WHILE_TYPING = Action(key="f1", label="rules")


class SessionsScreen(BaseScreen):
    CSS_PATH = sheets("boxes", "lists")
    AUTO_FOCUS = ""
    HEADING, EMPTY = "Saved sessions", "No session has been saved yet."
    ON_A_SAVE: ClassVar[tuple[Action, ...]] = (Do.RESUME, Do.REPLAY, Do.RENAME, Do.DELETE)

    def __init__(self) -> None:
        super().__init__()
        self._reading = SavesReader(self, lambda: self._progress.redraw())
        self._progress: PanelView = PanelView(self._reading.draw, Border(), id="progress")
        hint = "players, games, a name or a date"
        self._input = Input(placeholder=hint, max_length=_LONGEST_SEARCH, compact=True)
        self._search = HorizontalGroup(Label("Find: "), self._input, id="search")
        self._rows = RowTable(id="sessions")
        self._details = Label(id="details", classes="box", markup=False)
        self._search.display = self._rows.display = False
        self._saves: list[library.SaveFile] | None = None
        self._every: list[Listing] = []
        self._shown: list[Listing] = []
        self._laid_out_for = 0
        self._widths: dict[str, int] = {}
        self._has_deleted = False

    def headline(self) -> tuple[str, Part]:
        some = f"{len(self._shown):,} of " if self._input.value else ""
        return self.HEADING, (some + counted(len(self._saves or ()), "session"), "soft")

    def body(self) -> ComposeResult:
        yield from (self._search, self._progress, self._rows, self._details)

    def on_screen_resume(self) -> None:
        self._look_again()

    def _look_again(self) -> None:
        self._has_deleted = library.has_deleted()
        self._list(library.found(), listings)

    def _list(
        self, saves: list[library.SaveFile], read: Callable[[Progress], list[Listing]]
    ) -> None:
        self.redraw_bars()
        if saves != self._saves:
            self._saves = saves
            self._reading.start(read, self._show)

    def on_resize(self) -> None:
        if self._rows.display and self._laid_out_for != self.app.size.width:
            self._lay_out(self._rows.cursor_row)

    def actions(self) -> Sequence[Action]:
        if self.focused is self._input:
            return (Do.FOUND, Do.CLEAR, Do.UP, Do.DOWN, Do.RULES_WHILE_TYPING)
        return (
            *(self.ON_A_SAVE if self._shown else ()),
            *([Do.DELETED] if self._has_deleted else []),
            *([Do.SEARCH] if self._saves else []),
            # Escape ends a search before it leaves the screen.
            *((Do.CLEAR, Do.CLOSE_BY_Q) if self._search.display else (CLOSE,)),
            Common.RULES,
        )

    def perform(self, action: Action) -> None:
        match action:
            case Common.RULES | Do.RULES_WHILE_TYPING:
                self.app.open_rules(None)
            case Do.SEARCH:
                self._search.display = True
                self.set_focus(self._input)
            case Do.FOUND | Do.CLEAR:
                if action == Do.CLEAR:
                    self._input.clear()
                self._search.display = bool(self._input.value)
                self.set_focus(self._rows)
            case Do.DELETED:
                self.app.push_screen(DeletedScreen())
            case Do.CLOSE_BY_Q:
                self.app.go_back()
            case NextOrPrevious(by):
                self._rows.move_cursor(row=max(0, self._rows.cursor_row + by))
            case _ if action in self.ON_A_SAVE:
                self._act_on(self._shown[self._rows.cursor_row].save.path, action)
            case _:
                super().perform(action)

    def on_key(self, event: events.Key) -> None:
        if event.key == Do.RESUME.key:
            # The table's own binding would resume a second time.
            event.stop()

    def on_descendant_focus(self) -> None:
        self.redraw_bars()

    def on_input_changed(self) -> None:
        if self._rows.display:
            self._lay_out(0)

    def on_data_table_row_highlighted(self) -> None:
        self._describe()

    def on_data_table_row_selected(self) -> None:
        """Do as enter does, on a click on the row that is already chosen."""
        if self.app.screen is self and self._shown:
            self.attempt(partial(self.perform, self.ON_A_SAVE[0]))

    def _act_on(self, path: Path, action: Action) -> None:
        name = quoted(library.name_of(path), 60)
        ask = partial(QuestionScreen, see_through=True)
        match action:
            case Do.RENAME:
                rename = partial(library.rename, path)
                self.app.push_screen(ask("Rename", f"A new name for {name}:", rename, ""))
            case Do.DELETE:
                question = f"Delete {name}? It can be brought back from this list."
                self.app.push_screen(ask("Delete", question, lambda _: library.delete(path)))
            case _:
                open_save(self.app, path, replay=action == Do.REPLAY)

    def _show(self, every: list[Listing]) -> None:
        self._every = every
        self._progress.display, self._rows.display = False, True
        self._lay_out(self._rows.cursor_row)
        if self.focused is None:
            self.set_focus(self._rows)

    def _lay_out(self, at: int) -> None:
        """Fill the list, with its columns cut to the screen's width."""
        width = self._laid_out_for = self.app.size.width
        self._shown = arranged(self._every, self._input.value)
        when = 18 if width >= _COLUMNS_FOR_TIMES else 6
        has_games = width >= _COLUMNS_FOR_GAMES
        room = max(16, width - _FRAME - when + (0 if has_games else 2))
        longest = max((cell_len(_name(each)) for each in self._shown), default=0)
        name = max(len("Session"), min(longest, room // 3 if has_games else room * 3 // 5))
        games = (room - name) * 4 // 9 if has_games else 0
        widths = {"Session": name, "Played": when, "Games": games, "Players": room - name - games}
        self._widths = {heading: cells for heading, cells in widths.items() if cells}
        self._rows.clear(columns=True)
        for heading, cells in self._widths.items():
            self._rows.add_column(heading, width=cells)
        self._add(at + _AT_A_TIME)
        self._rows.move_cursor(row=at)
        start_job(self, "rows", self._add_the_rest)
        self._describe()
        self.redraw_bars()

    def _add(self, count: int) -> None:
        wide = self._laid_out_for >= _COLUMNS_FOR_TIMES
        for each in self._shown[self._rows.row_count :][:count]:
            digest = each.digest
            texts = {
                "Session": _name(each, self._widths["Session"]),
                "Played": played(each.save, _IN_FULL if wide else "%d %b"),
                "Games": games_played(digest) if digest else "",
                "Players": players(digest) if digest else "Unreadable",
            }
            cells = (_whole_words(texts[heading], width) for heading, width in self._widths.items())
            self._rows.add_row(*(Text(cell, no_wrap=True, overflow="ellipsis") for cell in cells))

    async def _add_the_rest(self) -> None:
        """Add the remaining rows a few at a time, so that keys are still answered."""
        while self._rows.row_count < len(self._shown):
            await asyncio.sleep(0.05)
            self._add(_AT_A_TIME)

    def _describe(self) -> None:
        if not self._shown:
            self._details.border_title = self._details.border_subtitle = ""
            self._details.update(
                "No session has all of those words." if self._every else self.EMPTY
            )
            return
        chosen = self._shown[self._rows.cursor_row]
        self._details.border_title = Content(chosen.name)
        self._details.border_subtitle = played(chosen.save, _IN_FULL)
        self._details.update(
            "\n".join(described(chosen.digest))
            if chosen.digest
            else "This save cannot be opened. Press enter to see why."
        )


class DeletedScreen(SessionsScreen):
    HEADING, EMPTY = "Deleted sessions", "No session is left to bring back."
    ON_A_SAVE = (Do.RESTORE, Do.ERASE)

    def _look_again(self) -> None:
        self._list(library.deleted(), deleted_listings)

    def _act_on(self, path: Path, action: Action) -> None:
        if action == Do.RESTORE:
            library.restore(path)
            self.app.go_back()
            return
        question = f"Erase {quoted(library.name_of(path), 60)} for good?"
        self.app.push_screen(
            QuestionScreen("Erase", question, lambda _: library.erase(path), see_through=True)
        )


def _whole_words(text: str, width: int) -> str:
    """The text less any last words that do not fit, so that no number is cut short."""
    kept = text
    while cell_len(text) > width and " " in kept:
        kept = kept.rpartition(" ")[0]
        text = f"{kept} …"
    return text


def _name(listing: Listing, width: int | None = None) -> str:
    """A session's name, cut to fit. It loses its year and month first, which tell least."""
    mark = "└ " if listing.is_nested else ""
    if width is not None and cell_len(mark + listing.name) > width:
        return mark + re.sub(r"^\d{4}-\d\d-", "…", listing.name)
    return mark + listing.name
