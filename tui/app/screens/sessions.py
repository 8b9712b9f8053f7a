"""The saved sessions: resume, replay, rename, delete."""

import asyncio
from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import DataTable, Label

from engine.text import counted, quoted
from saves import library
from tui.app.screens.base import CLOSE, BaseScreen
from tui.app.screens.opening import open_save
from tui.app.screens.question import QuestionScreen
from tui.app.styles import sheets
from tui.app.widgets.jobs import start_job
from tui.app.widgets.menu import Rows
from tui.drawing.actions import Action, Common
from tui.drawing.lines import Part
from tui.host.opening import Listing, listing
from tui.words import evening

_AT_A_TIME = 15
_COLUMNS_FOR_PLAYERS = 120


class Do:
    RESUME = Action(key="enter", label="resume")
    REPLAY = Action(key="w", label="replay")
    RENAME = Action(key="e", label="rename")
    DELETE = Action(key="d", label="delete")


_NEED_A_SAVE = (Do.RESUME, Do.REPLAY, Do.RENAME, Do.DELETE)


class SessionsScreen(BaseScreen):
    CSS_PATH = sheets("boxes", "lists")

    def __init__(self) -> None:
        super().__init__()
        self._rows = Rows(id="sessions")
        self._details = Label(id="details", classes="box", markup=False)
        self._paths: list[Path] = []
        self._listings: list[Listing] = []
        self._laid_out_for = 0

    def headline(self) -> tuple[str, Part]:
        return "Saved sessions", (counted(len(self._paths), "session"), "soft")

    def body(self) -> ComposeResult:
        yield self._rows
        yield self._details

    def on_screen_resume(self) -> None:
        self._rows.focus()
        paths = library.sessions()
        if paths != self._paths or not paths:
            at = min(self._rows.cursor_row, len(paths) - 1)
            self._paths, self._listings = paths, []
            self._lay_out()
            start_job(self, "list", partial(self._fill, at))
            self.redraw_bars()

    def on_resize(self) -> None:
        if self._laid_out_for != self.app.size.width:
            at = self._rows.cursor_row
            self._lay_out()
            self._rows.move_cursor(row=at)

    def actions(self) -> Sequence[Action]:
        return (*(_NEED_A_SAVE if self._paths else ()), Common.RULES, CLOSE)

    def perform(self, action: Action) -> None:
        if action == Common.RULES:
            self.app.open_rules(None)
        elif action in _NEED_A_SAVE:
            self._act_on(self._paths[min(self._rows.cursor_row, len(self._paths) - 1)], action)
        else:
            super().perform(action)

    def on_key(self, event: events.Key) -> None:
        if event.key == Do.RESUME.key:
            # The table's own binding would resume a second time.
            event.stop()

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        self._describe()

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        """A click on the row that is already chosen."""
        if self.app.screen is self:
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

    def _lay_out(self) -> None:
        """Columns are cut to the screen. The details have the rest."""
        width = self._laid_out_for = self.app.size.width
        widths = {"Session": 24, "Played": 12, "Latest game": max(10, width - 47)}
        if width >= _COLUMNS_FOR_PLAYERS:
            widths = {"Session": 30, "Played": 18, "Latest game": 42, "Players": width - 103}
        self._rows.clear(columns=True)
        for heading, cells in widths.items():
            self._rows.add_column(heading, width=cells)
        self._add(self._listings)
        self._describe()

    def _add(self, listings: Sequence[Listing]) -> None:
        wide = self._laid_out_for >= _COLUMNS_FOR_PLAYERS
        for each in listings:
            brief = each.evening
            cells = [
                each.name,
                f"{each.played:%d %b %Y, %H:%M}" if wide else f"{each.played:%d %b %Y}",
                evening.where(brief) if brief else "Cannot be opened",
                *([", ".join(p.name for p in brief.seated) if brief else ""] if wide else []),
            ]
            self._rows.add_row(*(Text(cell, no_wrap=True, overflow="ellipsis") for cell in cells))

    def _describe(self) -> None:
        if not self._listings:
            self._details.border_title = ""
            self._details.update("" if self._paths else "No session has been saved yet.")
            return
        chosen = self._listings[min(self._rows.cursor_row, len(self._listings) - 1)]
        brief = chosen.evening
        self._details.border_title = Content(f"{chosen.name}, {chosen.played:%d %b %Y, %H:%M}")
        self._details.update(
            f"{evening.where(brief)}.\n{evening.purses(brief)}"
            if brief
            else "This save cannot be opened. Press enter to see why."
        )

    async def _fill(self, at: int) -> None:
        """A few at a time, so that the first show at once however many there are."""
        listings = map(listing, self._paths)
        while batch := await asyncio.to_thread(lambda: list(islice(listings, _AT_A_TIME))):
            self._listings += batch
            self._add(batch)
            if 0 < at < len(self._listings):
                self._rows.move_cursor(row=at)
                at = 0
            self._describe()
