"""Asking one thing: a line of text, or yes or no."""

from collections.abc import Callable, Sequence
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import CenterMiddle, VerticalGroup
from textual.widgets import Input, Label

from saves.library import typed_path
from tui.app.screens.base import BaseScreen
from tui.drawing.actions import Action, Common
from tui.drawing.lines import Part


class Do:
    DONE = Action(key="enter", label="done")
    YES = Action(key="y", label="yes")
    NO = Action(key="n", label="no", other_keys=("escape",))


class QuestionScreen(BaseScreen):
    def __init__(
        self, title: str, question: str, answer: Callable[[str], object], typed: str | None = None
    ) -> None:
        """With `typed` it asks for text. `answer` raises a refusal to have it asked again."""
        super().__init__()
        self._title, self._question, self._answer = title, question, answer
        self._input = None if typed is None else Input(typed, max_length=500)
        self._error = Label(classes="error", markup=False)

    def headline(self) -> tuple[str, Part]:
        return self._title, ""

    def body(self) -> ComposeResult:
        with CenterMiddle(), VerticalGroup(id="question", classes="box"):
            yield Label(self._question, markup=False)
            yield self._input or Label("Press y for yes, or n for no.", classes="help")
            yield self._error

    def actions(self) -> Sequence[Action]:
        return (Do.DONE, Common.BACK) if self._input else (Do.YES, Do.NO)

    def perform(self, action: Action) -> None:
        if action in (Do.DONE, Do.YES):
            self._answer(self._input.value if self._input else "")
        elif action not in (Common.BACK, Do.NO):
            return
        if self.app.screen is self:
            self.app.go_back()

    def refuse(self, reason: Exception) -> None:
        self._error.update(str(reason))


def ask_where_to_save(problem: str, save_to: Callable[[Path], None], name: str) -> QuestionScreen:
    """Asks for another file, when a session cannot be saved where it is."""
    question, suggestion = f"{problem}\n\nThe new file:", str(Path.home() / name)
    return QuestionScreen(
        "Save elsewhere", question, lambda typed: save_to(typed_path(typed)), suggestion
    )
