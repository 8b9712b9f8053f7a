"""The form for a table's seats and options."""

import random
from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.widgets import Label

from engine.players import BOT, PURSE
from tui.app.widgets.form import Field, FormButton, PresetField
from tui.client import pages
from tui.client.draft import BUY_IN, NAME, REAL_DICE, Draft, SeatDraft


class TableForm(VerticalScroll, can_focus=False, inherit_bindings=False):
    """The seats and the options, built again whenever the game or the number of seats changes."""

    def __init__(self, draft: Draft, *, under_way: bool) -> None:
        super().__init__(id="form")
        self.draft, self._under_way = draft, under_way
        self._next_focus = self._built_for = ""

    def compose(self) -> ComposeResult:
        self._built_for = self.draft.game
        draft, about = self.draft, self.draft.about
        with VerticalGroup(classes="box") as seats:
            seats.border_title = f"Seats: {about.title} takes {pages.seats(about)}"
            with HorizontalGroup(classes="seat help"):
                yield Label("Name", classes="name")
                yield Label("Played by", classes="who")
                yield Label("Purse + buy-in" if self._under_way else "Purse", classes="coins")
            for at, seat in enumerate(draft.seats):
                yield from self._seat(at, seat)
            if not about.fewest <= len(draft.seats) <= about.most:
                wrong = f"{about.title} takes {pages.seats(about)} seats, not {len(draft.seats)}."
                yield Label(wrong, classes="error")
            for trait in () if about.characters else about.traits:
                yield Label(f"{trait.label}: {trait.help}", classes="help wrapping", markup=False)
            with HorizontalGroup():
                yield FormButton(
                    "+ Add a seat", "Seat a person or a bot.", self._then(draft.add_seat), "add"
                )
                if not self._under_way:
                    lots = self._then(partial(random.shuffle, draft.seats), "lots")
                    yield FormButton("Draw lots", "Put the seats in a random order.", lots, "lots")
        with VerticalGroup(classes="box") as options:
            options.border_title = "Options"
            if about.presets:
                yield PresetField("Variant", about.presets, about.options, draft.chosen)
            fields = [Field(option, draft.chosen) for option in about.all_options]
            for field in fields if self._under_way else [*fields, Field(REAL_DICE, draft.dice)]:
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
            if not self._under_way:
                up = self._then(partial(self.draft.move_up, seat), f"up-{(at - 1) % len(seats)}")
                yield FormButton("↑", "Move this seat up.", up, f"up-{at}")
            yield FormButton(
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
        """Build the form again, if the draft has moved on."""
        focus, self._next_focus = self._next_focus, ""
        if focus or self._built_for != self.draft.game:
            await self.recompose()
        if focus:
            self.query(f"#{focus}").focus()
