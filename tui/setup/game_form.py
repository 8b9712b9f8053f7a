"""The list of what a table can play, and the box of the chosen game's options."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Collapsible, Label

from engine.options import GM, ChoiceOption, Option
from saves.presets import Variants
from tui.board.board import ROOMY
from tui.games import pages
from tui.setup import menu
from tui.setup.draft import REAL_DICE, Draft
from tui.setup.next_draft import NextDraft
from tui.widgets.buttons import FormButton
from tui.widgets.fields import Field, PresetField
from tui.widgets.menu import Menu

COLUMNS_FOR_SUMMARIES = 150
_ROWS_FOR_SEPARATORS = 48
_LUCK = "*"

_NOBODY, _HERE, _INVITED = "none", "at this keyboard", "by invitation"


class GamesList(Menu):
    BORDER_TITLE = "Game"

    def __init__(self, draft: Draft) -> None:
        super().__init__(id="games", classes="box")
        self._draft = draft
        self._listed: Sequence[Content | None] = ()

    @property
    def entry(self) -> str:
        return menu.entries()[self.highlighted or 0]

    def catch_up(self) -> None:
        """List the games again, since their lengths follow the seats and the options."""
        choices: list[Content | None] = [self._choice(each) for each in menu.entries()]
        if self.app.size.height >= _ROWS_FOR_SEPARATORS:
            choices = [each for choice in choices for each in (None, choice)][1:]
        if choices != self._listed:
            self._listed = choices
            self.set_options(choices)
            self.highlighted = menu.entries().index(self._draft.game)
            self.border_subtitle = "" if self.app.size.height >= ROOMY else f"{_LUCK} pure luck"

    def facts(self, entry: str) -> list[str]:
        about = self._draft.about_of(entry)
        luck = "pure luck" if about.is_pure_luck else ""
        return [fact for fact in (f"{pages.seats(about)} seats", self.length(entry), luck) if fact]

    def length(self, entry: str) -> str:
        length = self._draft.length(entry)
        return length and f"about {length}"

    def _choice(self, entry: str) -> Content:
        about, (width, height) = self._draft.about_of(entry), self.app.size
        title = (about.title, "bold")
        if height < ROOMY:
            return Content.assemble(title, f" {_LUCK}" if about.is_pure_luck else "")
        if width < COLUMNS_FOR_SUMMARIES:
            luck = ", pure luck" if about.is_pure_luck else ""
            return Content.assemble(title, f"\n{self._draft.length(entry)}{luck}")
        return Content.assemble(title, f"  {', '.join(self.facts(entry))}\n{about.summary}")


class GameMasterField(Field):
    """The field for whether there is a game master (an option) and where they sit (not one)."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        places = (_NOBODY, _HERE, _INVITED) if draft.at_keyboard else (_NOBODY, _INVITED)
        super().__init__(ChoiceOption(GM.key, GM.label, GM.help, _NOBODY, places), draft.chosen)

    @property
    def text(self) -> str:
        if not self._draft.sound_options().on(GM.key):
            return _NOBODY
        return _INVITED if self._draft.invites_game_master else _HERE

    def store(self, text: str) -> None:
        self.values[GM.key] = text != _NOBODY
        self._draft.invites_game_master = text == _INVITED or not self._draft.at_keyboard


class OptionsForm(VerticalGroup):
    """The form of a game's options.

    Fields are slow to build, so the folded ones and the hints are built only once they are seen.
    """

    BORDER_TITLE = "Options"

    def __init__(self, draft: Draft, save_variant: Callable[[], None]) -> None:
        super().__init__(id="options", classes="box")
        self._draft, self._save_variant = draft, save_variant

    def compose(self) -> ComposeResult:
        draft, about = self._draft, self._draft.about
        self._hinted: set[Field] = set()
        self._folded: list[Option] = []
        self._faults: list[str] = []
        presets = list(about.presets)
        if draft.game != menu.KNOCKOUT:
            preset_store = Variants(draft.game, files=draft.at_keyboard)
            presets = preset_store.presets if preset_store.presets[1:] else []
            self._faults = preset_store.faults
        if presets:
            yield PresetField("Variant", presets, about.options, draft.chosen)
        for option in about.all_options:
            if not option.rare:
                yield GameMasterField(draft) if option is GM else Field(option, draft.chosen)
        if not isinstance(draft, NextDraft):
            yield Field(REAL_DICE, draft.dice)
        self._rare = VerticalGroup()
        self._fold = Collapsible(self._rare, title=self._fold_title())
        yield self._fold
        if self._faults:
            yield Label(f"Left out: {self._faults[0]}", classes="fault", markup=False)

    async def on_mount(self) -> None:
        await self.catch_up()

    async def on_collapsible_expanded(self) -> None:
        await self.catch_up()
        self.call_after_refresh(self._fold.scroll_visible, animate=False)

    async def change_game(self) -> None:
        await self.recompose()
        await self.catch_up()

    async def catch_up(self) -> None:
        """Show the draft as it is now."""
        draft = self._draft
        rare = [option for option in draft.about.all_options if option.rare]
        if not self._fold.collapsed and rare != self._folded:
            self._folded = rare
            await self._rare.remove_children()
            await self._rare.mount_all([*(Field(o, draft.chosen) for o in rare), *self._saving()])
        spare = menu.spare_game_options(draft.chosen) if draft.game == menu.KNOCKOUT else []
        for field in (*self.query(Field), *self.query(PresetField)):
            if not field.has_focus_within:
                field.reload()
                field.display = not (isinstance(field, Field) and field.option in spare)
        self._fold.title = self._fold_title()
        if self.app.size.height >= ROOMY:
            self._add_hints()

    def _add_hints(self) -> None:
        """Put each field's help beneath it, on a screen that is tall enough."""
        for field in self.query(Field):
            is_new = field not in self._hinted and not isinstance(
                field.option, menu.KnockoutGameOption
            )
            if is_new and isinstance(field.parent, Widget):
                self._hinted.add(field)
                hint = Label(field.option.help, classes="hint", markup=False)
                field.parent.mount(hint, after=field)

    def _saving(self) -> list[FormButton]:
        if self._draft.game == menu.KNOCKOUT or not self._draft.at_keyboard:
            return []
        help = "Keep these options under a name, in a file that you can edit and send."
        return [FormButton("Save as a variant…", "save", self._save_variant, help, classes="save")]

    def _fold_title(self) -> str:
        """The title of the folded options, with a count of those that have been changed."""
        changed = self._draft.changed_options()
        count = sum(
            option.key in changed for option in self._draft.about.all_options if option.rare
        )
        return f"More options ({count} changed)" if count else "More options"
