"""Asking one thing in a box: a line of text, or yes or no."""

from collections.abc import Callable, Sequence
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Label

from saves.library import typed_path
from tui.drawing.actions import Action, Common, Legend, NextOrPrevious
from tui.drawing.lines import Part
from tui.widgets.base_screen import BaseScreen
from tui.widgets.buttons import FormButton
from tui.widgets.styles import sheets


class Do:
    DONE = Action(key="enter", label="done")
    CANCEL = Action(key="escape", label="cancel", shown_as="esc")
    YES = Action(key="y", label="yes")
    NO = Action(key="n", label="no", other_keys=("escape",))
    CHOOSE = Legend(shown_as="←→", label="choose")
    PRESS = Action(key="enter")
    RULES_WHILE_TYPING = Action(key="f1", label="rules")
    SCROLLING = (
        Legend(shown_as="↑↓", label="scroll"),
        NextOrPrevious(-3, key="up"),
        NextOrPrevious(3, key="down"),
    )


class Box(VerticalScroll, can_focus=False):
    def __init__(self, title: str) -> None:
        super().__init__(classes="box dialog")
        self.border_title = Content(title)


class BoxScreen(BaseScreen, ModalScreen[None]):
    """A dialog box. It hides the screen beneath, unless that is said to hold no secret."""

    CSS_PATH = sheets("boxes", "forms")
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-wide")]  # noqa: RUF012

    def __init__(self, title: str, *, see_through: bool = False) -> None:
        super().__init__()
        self._title = title
        self.add_class("-see-through" if see_through else "-covering")

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def headline(self) -> tuple[str, Part]:
        return self._title, ""

    def body(self) -> ComposeResult:
        # Where the top line shows, it has the title.
        with Box(self._title if self.has_class("-see-through") else ""):
            yield from self.contents()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if isinstance(button := event.button, FormButton) and self.app.screen is self:
            self.attempt(button.callback)


class QuestionScreen(BoxScreen):
    AUTO_FOCUS = "Input, .no"

    def __init__(
        self,
        title: str,
        question: str,
        answer: Callable[[str], object],
        typed: str | None = None,
        *,
        see_through: bool = False,
        is_begun: bool = False,
        reference: Content | None = None,
    ) -> None:
        """Ask for text if `typed` is given, and otherwise for yes or no.

        The first key replaces `typed`, unless the answer `is_begun`. `answer` raises a refusal to
        have it asked again. A `reference` goes below, and may scroll.
        """
        super().__init__(title, see_through=see_through)
        self._question, self._answer, self._reference = question, answer, reference
        self._input = (
            None if typed is None else Input(typed, compact=True, select_on_focus=not is_begun)
        )
        self._error = Label(classes="error", markup=False)
        self._error.display = False

    def contents(self) -> ComposeResult:
        yield Label(self._question, markup=False)
        if self._input:
            yield self._input
        yield self._error
        if self._reference:
            with VerticalScroll(classes="reference", can_focus=False):
                yield Label(self._reference)
        yes, no = ("Done", "Cancel") if self._input else ("Yes", "No")
        with HorizontalGroup(classes="answers"):
            yield FormButton(yes, yes.lower(), self._accept)
            yield FormButton(no, no.lower(), self._close, classes="no")

    def actions(self) -> Sequence[Action]:
        if not self._input:
            return (Do.YES, Do.NO, Do.CHOOSE, Do.PRESS, Common.RULES)
        if isinstance(self.focused, FormButton):
            return (Action(key="enter", label=self.focused.deed), Do.CANCEL, Common.RULES)
        scrolling = Do.SCROLLING if self._reference else ()
        return (Do.DONE, Do.CANCEL, *scrolling, Do.RULES_WHILE_TYPING)

    def perform(self, action: Action) -> None:
        match action:
            case Action(key="enter") if isinstance(self.focused, FormButton):
                self.focused.callback()
            case NextOrPrevious(rows):
                self.query_one(".reference").scroll_relative(y=rows, animate=False)
            case Do.DONE | Do.YES:
                self._accept()
            case Do.CANCEL | Do.NO:
                self._close()
            case Common.RULES | Do.RULES_WHILE_TYPING:
                self.app.open_rules(None)
            case _:
                super().perform(action)

    def refuse(self, reason: Exception) -> None:
        self._error.update(str(reason))
        self._error.display = True
        if self._input:
            self.set_focus(self._input)
        self._error.scroll_visible(animate=False)

    def on_descendant_focus(self) -> None:
        self.redraw_bars()

    def _accept(self) -> None:
        self._answer(self._input.value if self._input else "")
        self._close()

    def _close(self) -> None:
        """Close the box, unless the answer has already led to another screen."""
        if self.app.screen is self:
            self.app.go_back()


def ask_where_to_save(problem: str, save_to: Callable[[Path], None], name: str) -> QuestionScreen:
    """Asks for another file, when a session cannot be saved where it is."""
    question, suggestion = f"{problem}\n\nThe new file:", str(Path.home() / name)
    return QuestionScreen(
        "Save elsewhere", question, lambda typed: save_to(typed_path(typed)), suggestion
    )
