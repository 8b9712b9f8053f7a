"""A box that offers a few things, each by its key, by the arrows or by a click."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Label, OptionList

from tui.drawing.actions import Action, Legend
from tui.widgets.base_screen import BaseScreen
from tui.widgets.menu import Menu
from tui.widgets.question import BoxScreen, Do
from tui.widgets.styles import sheets

Step = Callable[[], BaseScreen | None]
"""Gives the next question, or else has done what was chosen. Raises Refused."""

_CHOOSE = (Legend(shown_as="↑↓", label="choose"), Legend(shown_as="enter", label="go ahead"))


class MenuItem(NamedTuple):
    key: str
    label: str
    take: Callable[[], BaseScreen | None]
    """Gives the next question, if there is one. A refusal leaves this one open."""
    help: str = ""


class ChooseItem(Action):
    place: int


class BeginAmount(Action):
    pass


class ChoiceScreen(BoxScreen):
    CSS_PATH = sheets("boxes", "forms", "choosing")
    AUTO_FOCUS = "Menu"

    def __init__(
        self,
        title: str,
        question: str,
        choices: Sequence[MenuItem],
        ask_amount: Callable[[str], BaseScreen] | None = None,
    ) -> None:
        """Set up the box. With `ask_amount`, a digit or a sign starts a typed amount."""
        super().__init__(title, see_through=True)
        self._question, self._choices, self._ask_amount = question, choices, ask_amount
        self._error = Label(classes="error", markup=False)
        self._help = Label(id="help-line", markup=False)
        self._error.display, self._help.display = False, any(each.help for each in choices)

    def contents(self) -> ComposeResult:
        yield Label(self._question, classes="lead", markup=False)
        yield Menu(*(_row(each) for each in self._choices), id="choices")
        yield self._help
        yield self._error

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._help.update(self._choices[event.option_index].help)

    def actions(self) -> Sequence[Action]:
        keyed = (ChooseItem(place, key=each.key) for place, each in enumerate(self._choices))
        typed = [BeginAmount(key=key) for key in "+-0123456789"] if self._ask_amount else []
        return (*_CHOOSE, *(each for each in keyed if each.key), *typed, Do.CANCEL)

    def perform(self, action: Action) -> None:
        if isinstance(action, ChooseItem):
            self._take(action.place)
        elif isinstance(action, BeginAmount) and self._ask_amount:
            self.app.switch_screen(self._ask_amount(action.key))
        elif action == Do.CANCEL:
            self.app.go_back()

    def refuse(self, reason: Exception) -> None:
        self._error.update(str(reason))
        self._error.display = True

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.app.screen is self:
            self.attempt(partial(self._take, event.option_index))

    def _take(self, place: int) -> None:
        if following := self._choices[place].take():
            self.app.switch_screen(following)
        else:
            self.app.go_back()


def numbered(title: str, question: str, choices: Iterable[tuple[str, Step]]) -> BaseScreen:
    """Offer labelled steps, the first ten with a digit each."""
    keyed = zip(chain("1234567890", repeat("")), choices, strict=False)
    return ChoiceScreen(title, question, [MenuItem(key, *choice) for key, choice in keyed])


def _row(choice: MenuItem) -> Content:
    return Content.assemble((f" {choice.key:1}  ", "bold"), choice.label)
