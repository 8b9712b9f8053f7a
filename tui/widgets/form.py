"""What the screens with fields share: moving among them, and a line that explains each."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from textual import events, on
from textual.widget import Widget
from textual.widgets import Button, Collapsible, Input, Label, OptionList
from textual.widgets.collapsible import CollapsibleTitle

from engine.records import replace
from tui.drawing.actions import Action, Common, Legend, NextOrPrevious
from tui.widgets.base_screen import BaseScreen
from tui.widgets.buttons import FormButton
from tui.widgets.fields import Cycler, Field, PresetField
from tui.widgets.styles import sheets


class Enter(Action, kw_only=True):
    """The Enter key's action, labelled with what it does where the focus is."""

    key: str = "enter"


class Do:
    MOVE = Legend(shown_as="↑↓", label="move")
    CHANGE = Legend(shown_as="←→", label="change")
    ACROSS = Legend(shown_as="tab", label="across")
    UP = NextOrPrevious(-1, key="up", other_keys=("k",))
    DOWN = NextOrPrevious(1, key="down", other_keys=("j",))
    RULES = replace(Common.RULES, other_keys=("f1",))
    RULES_WHILE_TYPING = Action(key="f1", label="rules")


class FormScreen(BaseScreen):
    """A screen of fields.

    Controls inside a widget of the class `line` are side by side. All others are stacked.
    """

    CSS_PATH = sheets("boxes", "forms")
    FINISHING = "done"
    """What the footer calls `finish`."""
    news = ""
    """A message that replaces the help line until the next key or click."""

    @cached_property
    def help_line(self) -> Label:
        """The label that explains the focused field, for `body` to place."""
        return Label(id="help-line", markup=False)

    @property
    def focus_chain(self) -> list[Widget]:
        """The focusable widgets, in the order in which they were built.

        Textual sorts them by position, which new fields do not yet have.
        """
        focusable = set(super().focus_chain)
        return [each for each in self.walk_children(Widget) if each in focusable]

    def finish(self) -> None:
        """Submit the form, as Enter does in a field."""
        raise NotImplementedError

    def open_rules(self) -> None:
        self.app.open_rules(None)

    def actions(self) -> Sequence[Action]:
        focused = self.focused
        change = (Do.CHANGE,) if isinstance(focused, Cycler) else ()
        across = (Do.ACROSS,) if focused and _line_of(focused) is not focused else ()
        rules = Do.RULES_WHILE_TYPING if isinstance(focused, Input) else Do.RULES
        enter = Enter(label=self.meaning_of_enter())
        return (enter, Do.MOVE, Do.UP, Do.DOWN, *change, *across, rules, self.way_back())

    def way_back(self) -> Action:
        return Common.BACK

    def meaning_of_enter(self) -> str:
        match self.focused:
            case FormButton() as button:
                return button.deed
            case CollapsibleTitle() as title:
                return "unfold" if title.collapsed else "fold"
        return self.FINISHING

    def perform(self, action: Action) -> None:
        match action, self.focused:
            case Enter(), FormButton() as button:
                self.push_button(button)
            case Enter(), CollapsibleTitle(parent=Collapsible() as fold):
                fold.collapsed = not fold.collapsed
            case Enter(), _:
                self.finish()
            case NextOrPrevious(), OptionList():
                pass
            case NextOrPrevious(by), _:
                self._move(by)
            case Do.RULES | Do.RULES_WHILE_TYPING, _:
                self.open_rules()
            case _ if action == self.way_back():
                self.app.go_back()
            case _:
                super().perform(action)

    def push_button(self, button: FormButton) -> None:
        button.callback()

    def is_sound(self) -> bool:
        """Whether every field is valid. If not, focus the first wrong one to show its problem."""
        wrong = next(
            (field for field in self.query(Field) if field.problem and field.visible), None
        )
        if wrong:
            for fold in wrong.ancestors:
                if isinstance(fold, Collapsible):
                    fold.collapsed = False
            self.set_focus(wrong.control)
        return wrong is None

    def explain(self) -> None:
        """Say what the focused control is for, or what is wrong with it."""
        help = problem = ""
        for each in self.focused.ancestors_with_self if self.focused else ():
            if isinstance(each, Field | PresetField | FormButton):
                help, problem = each.help, each.problem if isinstance(each, Field) else ""
        text = problem or self.news or help or self.general_help()
        self.help_line.update(text, layout=self.has_class("-narrow"))
        self.help_line.set_class(bool(problem), "error")
        self.redraw_bars()

    def general_help(self) -> str:
        return ""

    @on(events.Key)
    @on(events.MouseDown)
    def _forget_news(self) -> None:
        if self.news:
            self.news = ""
            self.explain()

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            # It has done what the footer says, and no widget's own binding may add to that.
            event.stop()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.prevent_default()  # A form in a box would otherwise hear of it twice.
        if isinstance(button := event.button, FormButton) and self.app.screen is self:
            self.attempt(lambda: self.push_button(button))

    def on_descendant_focus(self) -> None:
        self.explain()

    def on_collapsible_expanded(self, event: Collapsible.Toggled) -> None:
        self.explain()

    on_collapsible_collapsed = on_collapsible_expanded

    def _move(self, by: int) -> None:
        """Move the focus a line up or down, keeping to the same column if there is one."""
        focused = self.focused
        controls = [each for each in self.focus_chain if not isinstance(each, OptionList)]
        lines = [list(line) for _, line in groupby(controls, _line_of)]
        at = next((at for at, line in enumerate(lines) if focused in line), -by) + by
        if 0 <= at < len(lines):
            below = (each for each in lines[at] if focused and each.name == focused.name)
            self.set_focus(next(below, lines[at][0]))


def _line_of(control: Widget) -> object:
    return next((each for each in control.ancestors if each.has_class("line")), control)
