"""The saved sessions: search, resume, replay, rename, delete."""

import asyncio
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Input, Label

from engine.text import counted, quoted
from saves import library
from tui.drawing.actions import Action, Common, NextOrPrevious
from tui.drawing.lines import Part
from tui.drawing.panel import Border
from tui.sessions.opening import open_save
from tui.sessions.saved import Listing, arranged, listings
from tui.sessions.words import described, games_played, players
from tui.widgets.base_screen import CLOSE, BaseScreen
from tui.widgets.canvas import PanelView
from tui.widgets.jobs import start_job
from tui.widgets.menu import RowTable
from tui.widgets.question import QuestionScreen
from tui.widgets.saves_reader import SavesReader
from tui.widgets.styles import sheets

_AT_A_TIME = 60
_COLUMNS_FOR_TIMES = 120
_FRAME = 13
"""The cells that the list's border, padding and scroll bar take."""
_LONGEST_SEARCH = 100


class Do:
    RESUME = Action(key="enter", label="resume")
    SEARCH = Action(key="/", label="find")
    REPLAY = Action(key="w", label="replay")
    RENAME = Action(key="e", label="rename")
    DELETE = Action(key="d", label="delete")
    FOUND = Action(key="enter", label="done")
    CLEAR = Action(key="escape", label="show all", shown_as="esc")
    CLOSE_BY_Q = Action(key="q")
    UP = NextOrPrevious(-1, key="up")
    DOWN = NextOrPrevious(1, key="down")
    RULES_WHILE_TYPING = Action(key="f1", label="rules")


_NEED_A_SAVE = (Do.RESUME, Do.REPLAY, Do.RENAME, Do.DELETE)


class SessionsScreen(BaseScreen):
    CSS_PATH = sheets("boxes", "lists")
    AUTO_FOCUS = ""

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

    def headline(self) -> tuple[str, Part]:
        some = f"{len(self._shown):,} of " if self._input.value else ""
        return "Saved sessions", (some + counted(len(self._saves or ()), "session"), "soft")

    def body(self) -> ComposeResult:
        yield from (self._search, self._progress, self._rows, self._details)

    def on_screen_resume(self) -> None:
        if (saves := library.found()) != self._saves:
            self._saves = saves
            self._reading.start(listings, self._show)

    def on_resize(self) -> None:
        if self._rows.display and self._laid_out_for != self.app.size.width:
            self._lay_out(self._rows.cursor_row)

    def actions(self) -> Sequence[Action]:
        if self.focused is self._input:
            return (Do.FOUND, Do.CLEAR, Do.UP, Do.DOWN, Do.RULES_WHILE_TYPING)
        return (
            *(_NEED_A_SAVE if self._shown else ()),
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
            case Do.CLOSE_BY_Q:
                self.app.go_back()
            case NextOrPrevious(by):
                self._rows.move_cursor(row=max(0, self._rows.cursor_row + by))
            case _ if action in _NEED_A_SAVE:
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
        """Resume the session, on a click on the row that is already chosen."""
        if self.app.screen is self and self._shown:
            self.attempt(partial(self.perform, Do.RESUME))

    def _act_on(self, path: Path, action: Action) -> None:
        name = quoted(library.name_of(path), 60)
        ask = partial(QuestionScreen, see_through=True)
        match action:
            case Do.RENAME:
                rename = partial(library.rename, path)
                self.app.push_screen(ask("Rename", f"A new name for {name}:", rename, ""))
            case Do.DELETE:
                question = f"Delete {name} for good?"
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
        played = 18 if width >= _COLUMNS_FOR_TIMES else 6
        room = max(24, width - _FRAME - played)
        name = min(room // 3, max((cell_len(_name(each)) for each in self._shown), default=0))
        name = max(name, len("Session"))
        games = (room - name) * 4 // 9
        widths = {"Session": name, "Played": played, "Games": games, "Players": room - name - games}
        self._rows.clear(columns=True)
        for heading, cells in widths.items():
            self._rows.add_column(heading, width=cells)
        self._add(at + _AT_A_TIME)
        self._rows.move_cursor(row=at)
        start_job(self, "rows", self._add_the_rest)
        self._describe()
        self.redraw_bars()

    def _add(self, count: int) -> None:
        wide = self._laid_out_for >= _COLUMNS_FOR_TIMES
        for each in self._shown[self._rows.row_count :][:count]:
            digest, played = each.digest, each.save.played
            cells = (
                _name(each, self._rows.ordered_columns[0].width),
                f"{played:%d %b %Y, %H:%M}" if wide else f"{played:%d %b}",
                games_played(digest) if digest else "",
                players(digest) if digest else "Cannot be opened",
            )
            self._rows.add_row(*(Text(cell, no_wrap=True, overflow="ellipsis") for cell in cells))

    async def _add_the_rest(self) -> None:
        """Add the remaining rows a few at a time, so that keys are still answered."""
        while self._rows.row_count < len(self._shown):
            await asyncio.sleep(0.05)
            self._add(_AT_A_TIME)

    def _describe(self) -> None:
        if not self._shown:
            self._details.border_title = ""
            self._details.update(
                "No session has all of those words."
                if self._every
                else "No session has been saved yet."
            )
            return
        chosen = self._shown[self._rows.cursor_row]
        self._details.border_title = Content(f"{chosen.name}, {chosen.save.played:%d %b %Y, %H:%M}")
        self._details.update(
            "\n".join(described(chosen.digest))
            if chosen.digest
            else "This save cannot be opened. Press enter to see why."
        )


def _name(listing: Listing, width: int | None = None) -> str:
    """A session's name, cut to fit. It loses its year and month first, which tell least."""
    mark = "└ " if listing.is_nested else ""
    if width is not None and cell_len(mark + listing.name) > width:
        return mark + re.sub(r"^\d{4}-\d\d-", "…", listing.name)
    return mark + listing.name
