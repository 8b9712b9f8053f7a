"""The saved sessions: resume, replay, rename, delete."""

import asyncio
from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content

from engine.text import counted, quoted
from saves import library
from tui.app.screens.base import CLOSE, BaseScreen
from tui.app.screens.opening import open_save
from tui.app.screens.question import QuestionScreen
from tui.app.widgets.jobs import start_job
from tui.app.widgets.menu import Menu
from tui.drawing.actions import Action
from tui.drawing.lines import Part
from tui.host.opening import Listing, listing
from tui.words import evening

_AT_A_TIME = 15


class Do:
    RESUME = Action(key="enter", label="resume")
    REPLAY = Action(key="w", label="replay")
    RENAME = Action(key="e", label="rename")
    DELETE = Action(key="d", label="delete")


class SessionsScreen(BaseScreen):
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

    def actions(self) -> Sequence[Action]:
        return (Do.RESUME, Do.REPLAY, Do.RENAME, Do.DELETE, CLOSE) if self._paths else (CLOSE,)

    def perform(self, action: Action) -> None:
        if action == CLOSE or self._list.highlighted is None:
            super().perform(action)
            return
        path = self._paths[self._list.highlighted]
        name = quoted(library.name_of(path), 60)
        match action:
            case Do.RESUME | Do.REPLAY:
                open_save(self.app, path, replay=action == Do.REPLAY)
            case Do.RENAME:
                rename = partial(library.rename, path)
                self.app.push_screen(
                    QuestionScreen("Rename", f"A new name for {name}:", rename, "")
                )
            case Do.DELETE:
                question = f"Delete {name} for good?"
                self.app.push_screen(
                    QuestionScreen("Delete", question, lambda _: library.delete(path))
                )

    async def _fill(self) -> None:
        """A few at a time, so that the first show at once however many there are."""
        entries = (_entry(listing(path)) for path in self._paths)
        while batch := await asyncio.to_thread(lambda: list(islice(entries, _AT_A_TIME))):
            self._list.add_options(each for entry in batch for each in (entry, None))
            if self._list.highlighted is None:
                self._list.highlighted = 0


def _entry(summary: Listing) -> Content:
    brief = summary.evening
    lines = (
        [evening.where(brief), evening.purses(brief)]
        if brief
        else ["Cannot be opened. Press enter to see why.", ""]
    )
    when = f"  {summary.played:%d %b %Y, %H:%M}"
    return Content.assemble((summary.name, "bold"), when, *(f"\n  {each}" for each in lines))
