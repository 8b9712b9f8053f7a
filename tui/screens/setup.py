"""Setting up a table: the first game of a session, or the next."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Label, OptionList

from engine import games
from engine.players import BOT, PURSE
from engine.table import Table
from engine.text import counted, folded
from saves.errors import NotSaved
from saves.library import SUFFIX
from tui.draft import BUY_IN, NAME, REAL_DICE, Draft, SeatDraft
from tui.drawing.board import BACK, Key
from tui.drawing.lines import Part
from tui.screens.form import MOVING, FormScreen
from tui.screens.question import elsewhere
from tui.widgets.form import Action, Edited, Field, PresetField
from tui.widgets.menu import Menu
from tui.words import pages


class _Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    """The seats and the options, built again whenever the game or the number of seats changes."""

    def __init__(self, draft: Draft, table: Table | None) -> None:
        super().__init__(id="form")
        self.draft, self.table = draft, table
        self._next_focus = ""

    def compose(self) -> ComposeResult:
        draft, about = self.draft, self.draft.about
        with VerticalGroup(classes="box") as seats:
            seats.border_title = f"Seats: {about.title} takes {pages.seats(about)}"
            with HorizontalGroup(classes="seat help"):
                yield Label("Name", classes="name")
                yield Label("Played by", classes="who")
                yield Label("Purse + buy-in" if self.table else "Purse", classes="coins")
            for at, seat in enumerate(draft.seats):
                yield from self._seat(at, seat)
            if not about.fewest <= len(draft.seats) <= about.most:
                wrong = f"{about.title} takes {pages.seats(about)} seats, not {len(draft.seats)}."
                yield Label(wrong, classes="error")
            for trait in () if about.characters else about.traits:
                yield Label(f"{trait.label}: {trait.help}", classes="help wrapping", markup=False)
            with HorizontalGroup():
                yield Action(
                    "+ Add a seat", "Seat a person or a bot.", self._then(draft.add_seat), "add"
                )
                if not self.table:
                    lots = self._then(partial(random.shuffle, draft.seats), "lots")
                    yield Action("Draw lots", "Put the seats in a random order.", lots, "lots")
        with VerticalGroup(classes="box") as options:
            options.border_title = "Options"
            if about.presets:
                yield PresetField("Variant", about.presets, about.options, draft.chosen)
            fields = [Field(option, draft.chosen) for option in about.all_options]
            for field in fields if self.table else [*fields, Field(REAL_DICE, draft.dice)]:
                yield from (field, field.error)

    def _seat(self, at: int, seat: SeatDraft) -> ComposeResult:
        about, values, seats = self.draft.about, seat.values, self.draft.seats
        name = Field(NAME, values, captioned=False, classes="name")
        coins = Field(BUY_IN if seat.staying else PURSE, values, captioned=False)
        traits = [Field(trait, values) for trait in about.traits]
        with HorizontalGroup(classes="seat"):
            yield Label(seat.name, classes="name", markup=False) if seat.staying else name
            yield Field(BOT, values, captioned=False, classes="who")
            with HorizontalGroup(classes="coins"):
                if seat.staying:
                    yield Label(f"{values[PURSE.key]:,} + ")
                yield coins
            if not self.table:
                up = self._then(partial(self.draft.move_up, seat), f"up-{(at - 1) % len(seats)}")
                yield Action("↑", "Move this seat up.", up, f"up-{at}")
            yield Action(
                "✗",
                "This seat leaves the table.",
                self._then(partial(self.draft.remove_seat, seat)),
            )
        yield from (name.error, coins.error)
        if traits:
            with VerticalGroup(classes="traits"):
                if about.characters:
                    yield PresetField("Character", about.characters, about.traits, values)
                yield from traits
            yield from (trait.error for trait in traits)

    def _then(self, change: Callable[[], object], focus: str = "add") -> Callable[[], None]:
        """An action after which the form is built again, with the focus on that button."""

        def act() -> None:
            change()
            self._next_focus = focus

        return act

    async def catch_up(self) -> None:
        if focus := self._next_focus:
            self._next_focus = ""
            await self.recompose()
            self.query(f"#{focus}").focus()


class SetupScreen(FormScreen):
    AUTO_FOCUS = "#games"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-wide")]  # noqa: RUF012 - Textual's own type

    def __init__(self, table: Table | None = None) -> None:
        """With a table, this sets up its next game."""
        super().__init__()
        self.table = table
        self.draft = Draft.following(table.session) if table else Draft.remembered()
        self._form = _Form(self.draft, table)
        self._about = Label(id="about", classes="box", markup=False)

    def headline(self) -> tuple[str, Part]:
        seats = (counted(len(self.draft.seats), "seat"), "soft")
        return "The next game" if self.table else "A new table", seats

    def body(self) -> ComposeResult:
        titles = [_choice(name, self.roomy) for name in games.NAMES]
        choices = Menu(*self.ruled(titles), id="games", classes="box")
        choices.border_title = "Game"
        choices.highlighted = games.NAMES.index(self.draft.game)
        self._describe()
        with Horizontal(id="columns"):
            with Vertical(id="choosing"):
                yield choices
                yield self._about
                yield Action("▶ Start the game", "Sit down and play.", self._start, "start")
            yield self._form
        yield self.advice

    def keys(self) -> Sequence[Key]:
        return (Key("enter", "start"), *MOVING, Key("?", "rules"), BACK)

    def press(self, key: str) -> None:
        if key == "enter":
            self._start()
        elif key == "?":
            self.app.open_rules(self.draft.game)
        elif key == "right" and isinstance(self.focused, OptionList):
            self.focus_next("#form *")
        else:
            super().press(key)

    async def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if self.draft.game != games.NAMES[event.option_index]:
            self.draft.game = games.NAMES[event.option_index]
            self._describe()
            await self._form.recompose()

    async def on_action_pressed(self, event: Action.Pressed) -> None:
        self.attempt(event.action)
        await self._form.catch_up()
        self.redraw_bars()

    def on_edited(self, event: Edited) -> None:
        for widget in self.query("Field, PresetField"):
            if isinstance(widget, Field | PresetField) and not widget.has_focus_within:
                widget.reload()
        self._check()
        self.advise()

    def _describe(self) -> None:
        about = self.draft.about
        more = (
            pages.opening(about) if self.roomy else f"{pages.seats(about)} seats, {about.length}."
        )
        self._about.update(f"{about.summary}\n\n{more}")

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
            self.draft.go_on_at(self.table)
            self.app.go_back()
        else:
            try:
                self._open(None)
            except NotSaved as error:
                self.app.push_screen(elsewhere(error, self._open, f"{self.draft.game}{SUFFIX}"))

    def _open(self, path: Path | None) -> None:
        self.app.sit(self.draft.open_table(path))


def _choice(name: str, roomy: bool) -> Content:
    about = games.find(name).about
    detail = f"\n  {pages.seats(about)} seats, {about.length}" if roomy else ""
    return Content.assemble((about.title, "bold"), detail)
