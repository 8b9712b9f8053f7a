"""The settings, each of which takes effect as it is changed."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Center, HorizontalGroup, VerticalGroup
from textual.widgets import Label

from engine.options import Value
from tui import settings
from tui.board.board import ROOMY
from tui.drawing.actions import Action
from tui.drawing.dice import Die, draw_dice
from tui.drawing.layout import Size
from tui.drawing.lines import BLANK, Line, Part
from tui.drawing.panel import Border
from tui.widgets.base_screen import CLOSE
from tui.widgets.canvas import PanelView
from tui.widgets.fields import Edited, Field
from tui.widgets.form import FormScreen

_SAMPLE = (Die(5, "ivory"), Die(1, "gold"), Die(3, "red"), Die(6, "blue"), Die(2, "green"))


class SettingsScreen(FormScreen):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (70, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (ROOMY, "-tall")]  # noqa: RUF012

    def headline(self) -> tuple[str, Part]:
        return "Settings", ("kept as you change them", "soft")

    def body(self) -> ComposeResult:
        self._typed: dict[str, Value] = dict(self.app.settings)
        yield PanelView(_sample, Border(background="felt"), id="sample")
        with Center(id="settings", classes="box"), VerticalGroup():
            for option in settings.SETTINGS:
                with HorizontalGroup(classes="setting"):
                    yield Field(option, self._typed)
                    yield Label(option.help, classes="help", markup=False)
        yield self.help_line

    def way_back(self) -> Action:
        return CLOSE

    def finish(self) -> None:
        self.app.go_back()

    def on_edited(self, event: Edited) -> None:
        for option in settings.SETTINGS:
            value = option.read(self._typed[option.key])
            if value != self.app.settings[option.key]:
                self.app.change_setting(option.key, value)

    def on_screen_resume(self) -> None:
        """Show the settings again, since the palette may have changed them as it closed."""
        self.call_after_refresh(self._reload)

    def _reload(self) -> None:
        self._typed.update(self.app.settings)
        for field in self.query(Field):
            field.reload()


def _sample(size: Size) -> Sequence[Line]:
    dice = draw_dice(_SAMPLE, Size(size.width, min(size.height, 9))) if size.height > 0 else []
    return [BLANK] * ((size.height - len(dice)) // 2) + list(dice)
