"""The box of a game's options, with the rare ones folded away."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Collapsible, Label

from engine.options import Option
from tui.app.widgets.form import Field, PresetField, Values
from tui.client.draft import REAL_DICE, Draft, NextDraft


class OptionsForm(VerticalGroup):
    BORDER_TITLE = "Options"

    def __init__(self, draft: Draft) -> None:
        super().__init__(id="options", classes="box")
        self._draft = draft

    def compose(self) -> ComposeResult:
        draft, about = self._draft, self._draft.about
        if about.presets:
            yield PresetField("Variant", about.presets, about.options, draft.chosen)
        yield from _fields((each for each in about.all_options if not each.rare), draft.chosen)
        if not isinstance(draft, NextDraft):
            yield from _fields([REAL_DICE], draft.dice)
        if rare := list(_fields((each for each in about.all_options if each.rare), draft.chosen)):
            yield Collapsible(*rare, title=self._fold_title())

    def reload(self) -> None:
        for field in (*self.query(Field), *self.query(PresetField)):
            if not field.has_focus_within:
                field.reload()
        for fold in self.query(Collapsible):
            fold.title = self._fold_title()

    def _fold_title(self) -> str:
        """A rule that is in force is never folded out of mind."""
        about = self._draft.about
        options = self._draft.sound_options(about)
        changed = sum(options[o.key] != o.default for o in about.all_options if o.rare)
        return f"More options ({changed} changed)" if changed else "More options"


def _fields(options: Iterable[Option], values: Values) -> ComposeResult:
    """Each with its help beneath it, for a screen that is tall enough."""
    for option in options:
        yield Field(option, values)
        yield Label(option.help, classes="hint", markup=False)
