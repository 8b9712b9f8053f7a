"""The box of a table's seats: a row each, and an empty one for the next name."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widget import Widget
from textual.widgets import Input, Label

from engine.errors import Refused
from engine.names import seat_name
from engine.options import MOST_COINS
from tui.games import pages
from tui.setup.draft import NAME, Draft, SeatDraft
from tui.setup.next_draft import NextDraft
from tui.widgets.buttons import FormButton
from tui.widgets.fields import Cycler, Edited, Field

_WIDEST_AMOUNT = len(f"{MOST_COINS:,} ")
_LEAST_WIDTH, _TRAITS_WIDTH = 28, 8
"""The cells for a short name, who plays, the buttons and the frame; and those for traits."""


class SeatRow(HorizontalGroup):
    """One seat's row. It can show any seat, so that moving a seat builds no widget."""

    def __init__(self, form: "SeatsForm", seat: SeatDraft) -> None:
        super().__init__(classes="seat line")
        self._form, self._draft, self.seat = form, form.draft, seat
        about, values = form.draft.about, form.draft.values_of(seat)
        self.name_field = Field(
            NAME, values, captioned=False, objection=self._objection, classes="name"
        )
        if isinstance(self.name_field.control, Input):
            # Beside what the seats have, the names' column is narrow.
            self.name_field.control.placeholder = "a name" if form.held_width else "type a name"
        self._fixed_name = Label(classes="name", markup=False)
        self._who = Field(form.draft.played_by, values, captioned=False, classes="who")
        self._held = Label(classes="held")
        self._coins = Field(form.draft.coins_of(seat), values, captioned=False, classes="coins")
        inline = () if about.secret_traits else about.traits
        self._traits = [Field(trait, values, captioned=False, classes="trait") for trait in inline]
        self.up = self._button("↑", "move up", form.move_up, "Move this seat up.")
        self.up.add_class("up")
        leave = self._button("✗", "remove", form.remove_seat, "This seat leaves.")
        buttons = [self.up, leave]
        if about.secret_traits:
            help = "Choose a character or its skills, while the others look away."
            buttons.insert(0, self._button("choose", "character", form.open_character, help))
            buttons[0].add_class("character")
        self._details: list[Widget] = [self._who, self._held, self._coins, *self._traits, *buttons]
        self._arrange()

    def compose(self) -> ComposeResult:
        yield self.name_field
        if self._form.held_width:
            yield from (self._fixed_name, *self._details)
        else:
            # At a new table nobody is seated yet, or has anything.
            yield from (each for each in self._details if each is not self._held)

    def show(self, seat: SeatDraft) -> None:
        draft, moved = self._draft, seat is not self.seat
        self.seat = seat
        self._coins.option = draft.coins_of(seat)
        self._who.option = played_by = draft.played_by
        if isinstance(self._who.control, Cycler):
            self._who.control.offer(played_by.choices)
        for field in (self.name_field, self._who, self._coins, *self._traits):
            field.values = draft.values_of(seat)
            if moved or not field.has_focus_within:
                field.reload()
        self._arrange()

    def _arrange(self) -> None:
        seat, known = self.seat, self._draft.known(self.seat.name)
        self._coins.styles.width = self._form.coins_width
        self.name_field.display, self._fixed_name.display = not seat.staying, seat.staying
        _say(self._fixed_name, seat.name if seat.staying else "")
        _say(self._held, f"{known.purse:,} +" if known else "")
        self._held.styles.width = self._form.held_width
        for widget in self._details:
            widget.visible = bool(seat.name)

    def on_edited(self, event: Edited) -> None:
        if event.field is self.name_field:
            self._draft.renamed(self.seat)
        elif event.field is self._who:
            self._draft.recast(self.seat)
            self.name_field.reload()

    def _objection(self) -> str:
        name = self.seat.name
        if name and not self._draft.known(name):
            try:
                seat_name(name)
            except Refused as reason:
                return str(reason)
        return "That name is taken." if self._draft.is_namesake(self.seat) else ""

    def _button(
        self, label: str, deed: str, change: Callable[[SeatDraft], None], help: str
    ) -> FormButton:
        return FormButton(label, deed, lambda: change(self.seat), help, name=deed)


class SeatsForm(VerticalGroup):
    def __init__(
        self,
        draft: Draft,
        open_character: Callable[[SeatDraft], None],
        more: Callable[[], list[FormButton]],
    ) -> None:
        """Set up the box. `more` makes any extra buttons, which go beside its own."""
        super().__init__(id="seats", classes="box")
        self.draft, self.open_character, self._more = draft, open_character, more
        players = draft.evening.players if isinstance(draft, NextDraft) else ()
        self.held_width = max((len(f"{player.purse:3,} + ") for player in players), default=0)
        self.rows: list[SeatRow] = []
        self._traits = draft.about.traits
        self._wanted: Callable[[], Widget] | None = None
        """Finds what is to have the focus, once the rows have caught up."""

    @property
    def coins_width(self) -> int:
        """The width of the coins column: enough that no amount is ever cut short."""
        draft = self.draft
        typed = (str(seat.values.get(draft.coins_of(seat).key, "")) for seat in draft.taken)
        return min(max([len("Buy-in"), *(len(each) + 1 for each in typed)]), _WIDEST_AMOUNT)

    def compose(self) -> ComposeResult:
        draft, about = self.draft, self.draft.about
        self._take_up_game()
        draft.seats = draft.taken
        draft.keep_a_seat_free()
        self.rows = [SeatRow(self, seat) for seat in draft.seats]
        with HorizontalGroup(classes="seat headings"):
            yield Label("Name", classes="name")
            yield Label("Played by", classes="who")
            if self.held_width:
                held = Label("Has", classes="held")
                held.styles.width = self.held_width
                yield held
            self._coins = Label("Buy-in" if self.held_width else "Purse", classes="coins")
            self._coins.styles.width = self.coins_width
            yield self._coins
            if about.secret_traits:
                yield Label("Skills", classes="character")
            else:
                yield from (Label(trait.label, classes="trait") for trait in about.traits)
        yield from self.rows
        self._warnings = Label(id="warnings", markup=False)
        self._notes = Label(id="notes", markup=False)
        self._add = FormButton(
            "+ Add a seat", "add a seat", self._add_seat, "A bot, unless you type a name for it."
        )
        lots = FormButton(
            "Draw lots",
            "draw lots",
            draft.draw_lots,
            "Put the seats in a random order. The top one goes first.",
        )
        self._buttons = HorizontalGroup(self._add, lots, *self._more(), classes="line buttons")
        yield from (self._buttons, self._notes, self._warnings)
        self._warn()

    def _take_up_game(self) -> None:
        about = self.draft.about
        title = f"Seats: {about.title} takes {pages.seats(about)}"
        if title != self.border_title:
            self.border_title = title
        self._traits = about.traits
        self.on_resize()

    def on_resize(self) -> None:
        """Give the names rows of their own, if the other columns leave them too little."""
        others = self.held_width + self.coins_width + (_TRAITS_WIDTH if self._traits else 0)
        self.set_class(self.app.size.width < _LEAST_WIDTH + others, "-crowded")

    async def change_game(self) -> None:
        self.draft.seats = self.draft.taken
        await self.catch_up()

    async def catch_up(self) -> None:
        """Show the draft as it is now. Rows are slow to build, and most games' are alike."""
        if self._traits != self.draft.about.traits:
            await self.recompose()
            return
        self._take_up_game()
        self.draft.offer_buy_ins()
        self.draft.keep_a_seat_free()
        seats = self.draft.seats
        self._coins.styles.width = self.coins_width
        for row, seat in zip(self.rows, seats, strict=False):
            row.show(seat)
        new, gone = [SeatRow(self, s) for s in seats[len(self.rows) :]], self.rows[len(seats) :]
        self.rows = [*self.rows[: len(seats)], *new]
        if new:
            await self.mount_all(new, before=self._buttons)
        wanted, self._wanted = self._wanted, None
        if wanted:
            self.screen.set_focus(wanted())
            if isinstance(entry := self.screen.focused, Input):
                entry.select_all()
        if gone:
            await self.remove_children(gone)
        self._warn()

    def row_named_in(self, widget: Widget | None) -> SeatRow | None:
        """The row whose name that widget edits."""
        return next((row for row in self.rows if row.name_field.control is widget), None)

    def name_after(self, row: SeatRow) -> Widget | None:
        later = self.rows[self.rows.index(row) + 1 :]
        return next((each.name_field.control for each in later if not each.seat.staying), None)

    def move_up(self, seat: SeatDraft) -> None:
        self.draft.move_up(seat)
        if seat in self.draft.seats:
            self._wanted = lambda: self._row_of(seat).up

    def remove_seat(self, seat: SeatDraft) -> None:
        """Remove a seat, and focus a name, where one more Enter adds and removes nothing."""
        if seat in self.draft.taken:
            at = self.draft.taken.index(seat)
            self.draft.remove_seat(seat)
            self._wanted = partial(self._first_field, at)

    def _add_seat(self) -> None:
        seat = self.draft.add_seat()
        self._wanted = lambda: self._row_of(seat).name_field.control

    def _row_of(self, seat: SeatDraft) -> SeatRow:
        return self.rows[self.draft.seats.index(seat)]

    def _first_field(self, at: int) -> Widget:
        row = self.rows[min(at, len(self.rows) - 1)]
        return next(field.control for field in row.query(Field) if field.display)

    def _warn(self) -> None:
        notes, warnings = " ".join(self.draft.notes()), "\n".join(self.draft.warnings())
        for label, text in ((self._notes, notes), (self._warnings, warnings)):
            _say(label, text)
            label.display = bool(text)


def _say(label: Label, text: str) -> None:
    """Set a label's text only if it differs, since any update lays the screen out again."""
    if label.content != text:
        label.update(text)
