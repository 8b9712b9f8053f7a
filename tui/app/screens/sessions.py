"""The saved sessions: resume, replay, rename, delete."""

import asyncio
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content

from engine.text import counted, quoted
from saves import library
from saves.summaries import Summary, summarise
from tui.app.screens.base import KeyedScreen
from tui.app.screens.opening import open_save
from tui.app.screens.question import Question
from tui.app.widgets.jobs import start_job
from tui.app.widgets.menu import Menu
from tui.board.board import BACK, Key
from tui.drawing.lines import Part
from tui.words import evening

_AT_A_TIME = 15


class SessionsScreen(KeyedScreen):
    def __init__(self) -> None:
        super().__init__()
        self._list = Menu(id="sessions", classes="box")
        self._paths: list[Path] = []

    def headline(self) -> tuple[str, Part]:
        return "Saved sessions", (counted(len(self._paths), "session"), "soft")

    def body(self) -> ComposeResult:
        yield self._list

    def on_screen_resume(self) -> None:
        self._list.focus()
        paths = library.sessions()
        if paths != self._paths:
            self._paths = paths
            self._list.clear_options()
            start_job(self, "list", self._fill)
            self.redraw_bars()

    def keys(self) -> Sequence[Key]:
        if not self._paths:
            return (BACK,)
        return (
            Key("enter", "resume"),
            Key("w", "replay"),
            Key("e", "rename"),
            Key("d", "delete"),
            BACK,
        )

    def press(self, key: str) -> None:
        at = self._list.highlighted
        if at is None or key not in ("enter", "w", "e", "d"):
            super().press(key)
            return
        path = self._paths[at]
        name = library.name_of(path)
        if key in ("enter", "w"):
            open_save(self.app, path, replay=key == "w")
        elif key == "e":
            question = f"A new name for {quoted(name, 60)}:"
            self.app.push_screen(
                Question("Rename", question, lambda to: library.rename(path, to), "")
            )
        else:
            question = f"Delete {quoted(name, 60)} for good?"
            self.app.push_screen(Question("Delete", question, lambda yes: library.delete(path)))

    async def _fill(self) -> None:
        """A few at a time, so that the first show at once however many there are."""
        entries = (_entry(summarise(path)) for path in self._paths)
        while batch := await asyncio.to_thread(lambda: list(islice(entries, _AT_A_TIME))):
            self._list.add_options(each for entry in batch for each in (entry, None))
            if self._list.highlighted is None:
                self._list.highlighted = 0


def _entry(summary: Summary) -> Content:
    session = summary.session
    lines = (
        [evening.where(session), evening.purses(session)]
        if session
        else ["Cannot be opened. Press enter to see why.", ""]
    )
    when = f"  {summary.played:%d %b %Y, %H:%M}"
    return Content.assemble((summary.name, "bold"), when, *(f"\n  {each}" for each in lines))
