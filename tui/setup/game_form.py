"""The list of what a table can play, and the box of the chosen game's options."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Collapsible, Label

from engine.options import FORFEIT, GM, ChoiceOption, Option, spell
from saves.presets import Variants
from tui.board.board import ROOMY
from tui.games import pages
from tui.setup import menu
from tui.setup.draft import REAL_DICE, Draft
from tui.widgets.buttons import FormButton
from tui.widgets.fields import Field, PresetField
from tui.widgets.menu import Menu

COLUMNS_FOR_SUMMARIES = 150
_ROWS_FOR_SEPARATORS = 48
_LUCK = "*"
_FOLDED_UNTIL_USED = (FORFEIT, GM, REAL_DICE)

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

    def on_resize(self) -> None:
        self.scroll_to_highlight()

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


class Fold(Collapsible, inherit_css=False):
    """A Collapsible without Textual's styles, which restyle all its fields as focus moves."""


class OptionsForm(VerticalGroup):
    """The form of a game's options.

    Fields are slow to build, so the folded ones and the hints are built only once they are seen.
    """

    BORDER_TITLE = "Options"

    def __init__(
        self, draft: Draft, open_wagers: Callable[[], None], save_variant: Callable[[], None]
    ) -> None:
        super().__init__(id="options", classes="box")
        self._draft, self._open_wagers, self._save_variant = draft, open_wagers, save_variant
        self._is_newcomers = draft.is_newcomers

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
        self._in_sight = [option for option in self._options() if self._starts_in_sight(option)]
        yield from map(self._field, self._in_sight)
        self._rare = VerticalGroup()
        self._fold = Fold(self._rare, title=self._fold_title())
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
        rare = [option for option in self._options() if option not in self._in_sight]
        if not self._fold.collapsed and rare != self._folded:
            self._folded = rare
            await self._rare.remove_children()
            await self._rare.mount_all([*map(self._field, rare), *self._buttons()])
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

    def _options(self) -> list[Option]:
        """List every option, the usual ones first."""
        return sorted((*self._draft.about.all_options, REAL_DICE), key=lambda option: option.rare)

    def _starts_in_sight(self, option: Option) -> bool:
        """Show the game's usual options, except to a newcomer; and the table's once in use."""
        if option in _FOLDED_UNTIL_USED:
            return self._is_changed(option)
        return not option.rare and (self._draft.game == menu.KNOCKOUT or not self._is_newcomers)

    def _is_changed(self, option: Option) -> bool:
        if option is REAL_DICE:
            return spell(self._draft.dice.get(option.key, False)) != spell(False)
        return option.key in self._draft.changed_options()

    def _field(self, option: Option) -> Field:
        draft = self._draft
        if option is GM:
            return GameMasterField(draft)
        return Field(option, draft.dice if option is REAL_DICE else draft.chosen)

    def _buttons(self) -> list[FormButton]:
        help = "Stake a ship or a hat on this game, besides the money."
        wagers = FormButton("Wagers…", "wagers", self._open_wagers, help, classes="save")
        if self._draft.game == menu.KNOCKOUT or not self._draft.at_keyboard:
            return [wagers]
        help = "Keep these options under a name, in a file that you can edit and send."
        save = FormButton("Save as a variant…", "save", self._save_variant, help, classes="save")
        return [wagers, save]

    def _fold_title(self) -> str:
        """The title of the folded options, with a count of those that have been changed."""
        folded = (option for option in self._options() if option not in self._in_sight)
        count = sum(self._is_changed(o) for o in folded if o.rare or o in _FOLDED_UNTIL_USED)
        return f"More options ({count} changed)" if count else "More options"
