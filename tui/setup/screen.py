"""Setting up a table: the first game of a session, or the next."""

import asyncio
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.widgets import Label, OptionList

from engine.text import counted
from saves.errors import NotSaved
from saves.library import SUFFIX
from saves.presets import Variants
from tui.board.board import ROOMY
from tui.client.table import TableClient
from tui.drawing.actions import Action, Common, Legend
from tui.drawing.layout import Size
from tui.drawing.lines import Line, Part, line
from tui.drawing.panel import Border
from tui.games import pages
from tui.guests.inviting import go_on_with_guests, start_with_guests
from tui.setup import menu
from tui.setup.dialogs import CharacterScreen, WagersScreen, ask_to_save
from tui.setup.draft import Draft, SeatDraft
from tui.setup.game_form import COLUMNS_FOR_SUMMARIES, GamesList, OptionsForm
from tui.setup.next_draft import NextDraft
from tui.setup.regulars import RegularsScreen
from tui.setup.seats_form import SeatsForm
from tui.widgets import form
from tui.widgets.buttons import FormButton
from tui.widgets.canvas import PanelView
from tui.widgets.fields import Edited, PresetField
from tui.widgets.form import Enter, FormScreen
from tui.widgets.jobs import start_job
from tui.widgets.pages import RulesScreen, page_lines
from tui.widgets.question import ask_where_to_save
from tui.widgets.styles import sheets

# Building the form takes long enough to feel, so it waits until the arrows rest.
_BROWSING_SECONDS = 0.2
_WIDTHS = [(0, "-narrow"), (76, "-wide"), (110, "-wider"), (COLUMNS_FOR_SUMMARIES, "-grand")]
_HEIGHTS = [(0, "-short"), (ROOMY, "-tall")]


class Do:
    CHOOSE = Legend(shown_as="↑↓", label="game")
    INTO_THE_FORM = Action(key="right", label="seats and options", shown_as="→")
    TO_THE_GAMES = Action(key="escape", label="games", shown_as="esc")
    NEXT_NAME = Enter(label="next name")


class FormScroll(VerticalScroll, can_focus=False, inherit_bindings=False):
    """The form's scrolling area, which follows only the focus and the wheel."""


class SetupScreen(FormScreen):
    CSS_PATH = sheets("boxes", "forms", Path(__file__).with_name("setup.tcss"))
    FINISHING = "start"
    AUTO_FOCUS = "#games"
    HORIZONTAL_BREAKPOINTS = _WIDTHS
    VERTICAL_BREAKPOINTS = _HEIGHTS

    def __init__(self, table: TableClient | None = None) -> None:
        """Set up a first game, or the next at `table`."""
        super().__init__()
        self.table = table
        self.draft = _following(table) if table else Draft.remembered()
        self._built_for = self.draft.game
        self._has_been_left = False
        self._games = GamesList(self.draft)
        self._about = Label(id="about", classes="box", markup=False)
        self._previewed = (self.draft.game, self.draft.sound_options())
        self._preview = PanelView(self._draw_rules, Border("How it is played"), id="preview")
        self._seats = SeatsForm(self.draft, self._open_character, self._seat_buttons)
        self._options = OptionsForm(self.draft, self._open_wagers, self._save_variant)
        self._start = FormButton(
            "▶ Start the game", "start", self.finish, "Sit down and play.", classes="start"
        )

    def headline(self) -> tuple[str, Part]:
        draft = self.draft
        size = filter(None, (counted(len(draft.taken), "seat"), self._games.length(draft.game)))
        return "The next game" if self.table else "A new table", (", ".join(size), "soft")

    def body(self) -> ComposeResult:
        # Left to the first resize, these would have every widget styled once more.
        for size, breakpoints in zip(self.app.size, (_WIDTHS, _HEIGHTS), strict=True):
            self.add_class(max(each for each in breakpoints if each[0] <= size)[1], update=False)
        with Container(id="columns"):
            yield self._games
            yield FormScroll(self._seats, self._options, id="form")
            yield self._about
            yield self._preview
            yield self._start
        yield self.help_line

    def on_mount(self) -> None:
        self._list_games()

    async def on_resize(self) -> None:
        self._list_games()
        await self._options.catch_up()
        self._show_the_focus()

    async def on_screen_resume(self) -> None:
        """Show the draft again, since a box over the form may have changed it."""
        if self._has_been_left:
            await self._catch_up()
            self._show_the_focus()

    def on_screen_suspend(self) -> None:
        self._has_been_left = True

    def open_rules(self) -> None:
        draft = self.draft
        if draft.game == menu.KNOCKOUT:
            self.app.open_rules(None)
        else:
            self.app.push_screen(RulesScreen(draft.about.name, draft.sound_options()))

    def general_help(self) -> str:
        if self.focused is self._games and self.has_class("-narrow"):
            return self.draft.about.summary
        if self.focused is self._games:
            return "Enter starts at once. To name the players first, press → and type."
        return "A game master, real dice, wagers, the turn clock, and rarer rules."

    def actions(self) -> Sequence[Action]:
        if self.focused is not self._games:
            return super().actions()
        moving = (Do.CHOOSE, form.Do.UP, form.Do.DOWN, Do.INTO_THE_FORM)
        return (Enter(label=self.FINISHING), *moving, form.Do.RULES, Common.BACK)

    def way_back(self) -> Action:
        """What Escape does: go to the list of games first, and only from there leave.

        One Escape too many would otherwise lose every name.
        """
        return Common.BACK if self.focused is self._games else Do.TO_THE_GAMES

    def meaning_of_enter(self) -> str:
        row = self._seats.row_named_in(self.focused)
        if row and self._seats.name_after(row):
            return Do.NEXT_NAME.label
        return "done" if row and row.seat.name else super().meaning_of_enter()

    def perform(self, action: Action) -> None:
        row = self._seats.row_named_in(self.focused)
        match action:
            case Do.INTO_THE_FORM:
                self.focus_next()
            case Do.TO_THE_GAMES:
                self.set_focus(self._games)
            case Enter() if row and action.label != self.FINISHING:
                if not row.name_field.problem:
                    self.set_focus(self._seats.name_after(row) or self._start)
            case _:
                super().perform(action)

    def push_button(self, button: FormButton) -> None:
        super().push_button(button)
        self.call_next(self._catch_up)

    def finish(self) -> None:
        if self._built_for == self.draft.game and not self.is_sound():
            return
        guests = self.draft.guests()
        if self.table and isinstance(self.draft, NextDraft):
            self.table.catch_up()
            if guests or self.table.update.status.company:
                go_on_with_guests(self.app, self.table, self.draft.next_game(), guests)
            else:
                self.table.send(self.draft.next_game())
                self.app.go_back()
            return
        if guests:
            self.draft.check_seats()
            start_with_guests(self.app, self.draft.open_table, guests)
            return
        try:
            self._open(None)
        except NotSaved as error:
            name = f"{self.draft.game}{SUFFIX}"
            self.app.push_screen(ask_where_to_save(str(error), self._open, name))

    @on(events.Key)
    async def _build_first(self, event: events.Key) -> None:
        if event.key not in ("up", "down", "j", "k"):
            await self._build()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        async def rest() -> None:
            await asyncio.sleep(_BROWSING_SECONDS)
            self.call_later(self._build)

        game = self._games.entry
        if self.draft.game != game:
            self.draft.change_game(game)
            self._describe()
            start_job(self, "form", rest)

    async def on_edited(self, event: Edited) -> None:
        await self._catch_up()

    async def _build(self) -> None:
        """Build the form again, if it is another game's."""
        if self._built_for != self.draft.game:
            self._built_for = self.draft.game
            with self.app.batch_update():
                await self._seats.change_game()
                await self._options.change_game()
                self._preview_again()

    def _show_the_focus(self) -> None:
        """Scroll to the focus. Under a box the form lies still, and catches up when that closes."""
        if self.focused and self.is_active:
            self.call_after_refresh(self.focused.scroll_visible, animate=False)

    def _preview_again(self) -> None:
        now = (self.draft.game, self.draft.sound_options())
        if now != self._previewed:
            self._previewed = now
            self._preview.repaint()

    async def _catch_up(self) -> None:
        if self.is_attached and self in self.app.screen_stack:
            await self._build()
            await self._seats.catch_up()
            await self._options.catch_up()
            self._preview_again()
            self._list_games()
            self.explain()

    def _list_games(self) -> None:
        self._games.catch_up()
        self._describe()

    def _describe(self) -> None:
        about = self.draft.about
        facts = self._games.facts(self.draft.game)
        text = "\n".join([about.summary, "", *facts] if self.roomy else [about.summary, facts[0]])
        if text != self._about.content:
            self._about.update(text)
        self._about.border_title = about.title
        self.explain()

    def _draw_rules(self, size: Size) -> Sequence[Line]:
        if self._previewed[0] == menu.KNOCKOUT:
            rules = pages.knockout_rules()
        else:
            page = pages.rules_page(*self._previewed, labelled=True)
            _title, _seats, rules = page.split("\n\n", 2)
        lines = page_lines(rules, size.width, self.app.ink_console)
        more = line((" … The rules page has the rest.", "soft"))
        return lines if len(lines) <= size.height else [*lines[: size.height - 1], more]

    def _seat_buttons(self) -> list[FormButton]:
        help = "Seat those who have played here before, with their character or their last purse."
        regulars = FormButton("From the club", "the club's people", self._open_regulars, help)
        return [regulars] if self.draft.at_keyboard and not self.draft.is_newcomers else []

    # The boxes are imported when they are first opened, to keep the form quick.

    def _open_character(self, seat: SeatDraft) -> None:
        self.app.push_screen(CharacterScreen(self.draft, seat))

    def _open_regulars(self) -> None:
        self.app.push_screen(RegularsScreen(self.draft))

    def _open_wagers(self) -> None:
        self.app.push_screen(WagersScreen(self.draft))

    def _save_variant(self) -> None:
        if self.is_sound():
            preset_store = Variants(self.draft.game, files=self.draft.at_keyboard)
            show = partial(self.call_later, self._show_variants)
            ask_to_save(self.app, preset_store, self.draft.changed_options(), show)

    async def _show_variants(self, news: str) -> None:
        self.news = news
        await self._options.change_game()
        self.set_focus(self._options.query_one(PresetField).control)

    def _open(self, path: Path | None) -> None:
        self.app.open_table(self.draft.open_table(path))


def _following(table: TableClient) -> NextDraft:
    update = table.update
    return NextDraft.following(update.evening, update.status.company, role=update.role)
