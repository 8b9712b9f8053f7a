"""Setting up a table: the first game of a session, or the next."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Label, OptionList

from engine import games
from engine.text import counted, folded
from saves.errors import NotSaved
from saves.library import SUFFIX
from tui.app.screens.form import MOVING, FormScreen
from tui.app.screens.question import ask_where_to_save
from tui.app.widgets.form import Edited, Field, FormButton, PresetField
from tui.app.widgets.jobs import start_job
from tui.app.widgets.menu import Menu
from tui.app.widgets.table_form import TableForm
from tui.client import pages
from tui.client.draft import NAME, Draft
from tui.client.table import TableClient
from tui.drawing.actions import Action, Common
from tui.drawing.lines import Part

# Building the form takes long enough to feel, so it waits until the arrows rest.
_BROWSING_SECONDS = 0.25
_COLUMNS_FOR_SUMMARIES = 132


class Do:
    START = Action(key="enter", label="start")
    INTO_THE_FORM = Action(key="right")


class SetupScreen(FormScreen):
    AUTO_FOCUS = "#games"
    HORIZONTAL_BREAKPOINTS = [  # noqa: RUF012 - Textual's own type
        (0, "-narrow"),
        (76, "-wide"),
        (_COLUMNS_FOR_SUMMARIES, "-grand"),
    ]

    def __init__(self, table: TableClient | None = None) -> None:
        """With a table, this sets up its next game."""
        super().__init__()
        self.table = table
        self.draft = Draft.following(table.update.evening) if table else Draft.remembered()
        self._form = TableForm(self.draft, under_way=table is not None)
        self._games = Menu(id="games", classes="box")
        self._games.border_title = "Game"
        self._about = Label(id="about", classes="box", markup=False)

    def headline(self) -> tuple[str, Part]:
        seats = (counted(len(self.draft.seats), "seat"), "soft")
        return "The next game" if self.table else "A new table", seats

    def body(self) -> ComposeResult:
        self._list_games(games.NAMES.index(self.draft.game))
        with Horizontal(id="columns"):
            with Vertical(id="choosing"):
                yield self._games
                yield self._about
                yield FormButton("▶ Start the game", "Sit down and play.", self._start, "start")
            yield self._form
        yield self.help_line

    def on_resize(self) -> None:
        self._list_games(self._games.highlighted)

    def actions(self) -> Sequence[Action]:
        return (Do.START, *MOVING, Do.INTO_THE_FORM, Common.RULES, Common.BACK)

    def perform(self, action: Action) -> None:
        match action:
            case Do.START:
                self._start()
            case Common.RULES:
                self.app.open_rules(self.draft.game)
            case Do.INTO_THE_FORM if isinstance(self.focused, OptionList):
                self.focus_next("#form *")
            case _:
                super().perform(action)

    @on(events.Key)
    async def _catch_up_first(self, event: events.Key) -> None:
        if event.key not in ("up", "down"):
            await self._form.catch_up()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        async def rest() -> None:
            await asyncio.sleep(_BROWSING_SECONDS)
            self.call_later(self._form.catch_up)

        if self.draft.game != games.NAMES[event.option_index]:
            self.draft.game = games.NAMES[event.option_index]
            self._describe()
            start_job(self, "form", rest)

    async def on_form_button_pressed(self, event: FormButton.Pressed) -> None:
        await self._form.catch_up()
        self.attempt(event.callback)
        await self._form.catch_up()
        self.redraw_bars()

    def on_edited(self, event: Edited) -> None:
        for widget in self.query("Field, PresetField"):
            if isinstance(widget, Field | PresetField) and not widget.has_focus_within:
                widget.reload()
        self._check()
        self.show_help()

    @property
    def _summaries_listed(self) -> bool:
        return self.roomy and self.app.size.width >= _COLUMNS_FOR_SUMMARIES

    def _list_games(self, highlighted: int | None) -> None:
        self._games.set_options(self.with_separators([self._choice(name) for name in games.NAMES]))
        self._games.highlighted = highlighted
        self._describe()

    def _choice(self, name: str) -> Content:
        about = games.find(name).about
        title, size = (about.title, "bold"), f"{pages.seats(about)} seats, {about.length}"
        if self._summaries_listed:
            return Content.assemble(title, f"  {size}\n{about.summary}")
        return Content.assemble(title, f"\n  {size}" if self.roomy else "")

    def _describe(self) -> None:
        about = self.draft.about
        size = f"{pages.seats(about)} seats, {about.length}."
        summary = "" if self._summaries_listed else f"{about.summary}\n\n"
        self._about.update(summary + (pages.opening(about) if self.roomy else size))

    def _check(self) -> list[Field]:
        """The fields that are wrong, each of which now says why."""
        wrong, names = [], set()
        for field in self.query(Field):
            if not field.check():
                wrong.append(field)
            elif field.option is NAME and folded(field.text) in names:
                field.explain("That name is taken.")
                wrong.append(field)
            if field.option is NAME:
                names.add(folded(field.text))
        return wrong

    def _start(self) -> None:
        if wrong := self._check():
            wrong[0].control.focus()
        elif self.table:
            self.table.catch_up()
            self.table.send(self.draft.next_game(self.table.update.evening))
            self.app.go_back()
        else:
            try:
                self._open(None)
            except NotSaved as error:
                self.app.push_screen(
                    ask_where_to_save(str(error), self._open, f"{self.draft.game}{SUFFIX}")
                )

    def _open(self, path: Path | None) -> None:
        self.app.open_table(self.draft.open_table(path))
