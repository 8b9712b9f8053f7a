"""What the screens with fields share, and the simplest of them: the settings."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import CenterMiddle, VerticalGroup
from textual.widgets import Label, OptionList

from engine.options import Value
from engine.records import replace
from tui.app.screens.base import BaseScreen
from tui.app.widgets.form import Edited, Field, FormButton, PresetField
from tui.client import settings
from tui.drawing.actions import Action, Common, Legend
from tui.drawing.lines import Part

MOVING = (Legend(shown_as="tab ↑↓", label="field"), Legend(shown_as="←→", label="change"))
_DONE = replace(Common.BACK, other_keys=("enter", "q"))


class FormScreen(BaseScreen):
    """The line above the footer explains whichever field has the focus."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "arrow(1)", priority=True),
        Binding("up", "arrow(-1)", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.help_line = Label(id="help-line", classes="help", markup=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A list has its own use for the arrows."""
        return action != "arrow" or not isinstance(self.focused, OptionList)

    def action_arrow(self, by: int) -> None:
        (self.focus_next if by > 0 else self.focus_previous)()

    def on_descendant_focus(self) -> None:
        self.show_help()

    def show_help(self) -> None:
        around = self.focused.ancestors_with_self if self.focused else ()
        helps = (each.help for each in around if isinstance(each, Field | PresetField | FormButton))
        self.help_line.update(next(helps, ""))


class SettingsScreen(FormScreen):
    def headline(self) -> tuple[str, Part]:
        return "Settings", ""

    def body(self) -> ComposeResult:
        self._typed: dict[str, Value] = dict(self.app.settings)
        with CenterMiddle(), VerticalGroup(id="question", classes="box"):
            for option in settings.SETTINGS:
                yield Field(option, self._typed)
        yield self.help_line

    def actions(self) -> Sequence[Action]:
        return (*MOVING, _DONE)

    def perform(self, action: Action) -> None:
        if action == _DONE:
            self.app.go_back()

    def on_edited(self, event: Edited) -> None:
        for option in settings.SETTINGS:
            value = option.read(self._typed[option.key])
            if value != self.app.settings[option.key]:
                self.app.change_setting(option.key, value)
