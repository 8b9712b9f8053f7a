"""The box that closes an evening, showing the payments as the rate is typed."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Input, Label

from engine.errors import Refused
from engine.evening.book import payments_at
from engine.evening.money import Rate, read_money, read_rate, spell_number
from engine.evening.recap import Recap
from engine.text import folded
from tui.club import words
from tui.drawing.actions import Action, Legend, NextOrPrevious
from tui.widgets.buttons import FormButton
from tui.widgets.fields import TextInput
from tui.widgets.question import BoxScreen
from tui.widgets.styles import sheets

_LEAD = "This puts the evening on the club's tab. It can be undone, and play can go on."


class Do:
    CLOSE = Action(key="enter", label="close the evening")
    CANCEL = Action(key="escape", label="cancel", shown_as="esc")
    MOVE = Legend(shown_as="↑↓", label="move")
    UP = NextOrPrevious(-1, key="up")
    DOWN = NextOrPrevious(1, key="down")
    RULES = Action(key="f1", label="rules")


class ClosingScreen(BoxScreen):
    CSS_PATH = sheets("boxes", "forms", Path(__file__).with_name("club.tcss"))
    AUTO_FOCUS = "Input"

    def __init__(self, recap: Recap, close: Callable[[Rate | None], None]) -> None:
        super().__init__("Close the evening", see_through=True)
        self._unclosed, self._close = recap.unclosed, close
        self._currency = [*recap.unclosed][-1]
        usual = recap.usual_rate
        usual = usual if usual and folded(usual.currency or "") == folded(self._currency) else None
        coins, money = (spell_number(1 / usual.worth), usual.money) if usual else ("", "")
        self._coins = TextInput(coins, placeholder="such as 100", compact=True)
        self._money = TextInput(money, placeholder="such as EUR", compact=True)
        self._payments = Label(id="to-pay", markup=False)

    def contents(self) -> ComposeResult:
        yield Label(_LEAD, classes="lead")
        yield Label(
            f"For real money, give a rate. Left empty, it stays in {self._currency}.", markup=False
        )
        for caption, field in (
            (f"So many {self._currency}", self._coins),
            ("make one", self._money),
        ):
            yield HorizontalGroup(Label(caption, classes="caption", markup=False), field)
        yield self._payments
        with HorizontalGroup(classes="answers"):
            for label, action in (("Put on the tab", Do.CLOSE), ("Cancel", Do.CANCEL)):
                button = FormButton(label, action.label, partial(self.perform, action))
                button.can_focus = False
                yield button

    def on_mount(self) -> None:
        self.on_input_changed()

    def actions(self) -> Sequence[Action]:
        return (Do.CLOSE, Do.CANCEL, Do.MOVE, Do.UP, Do.DOWN, Do.RULES)

    def perform(self, action: Action) -> None:
        match action:
            case Do.CLOSE if self._coins.value.strip() and not self._money.value.strip():
                self.set_focus(self._money)
            case Do.CLOSE:
                self._close(self._rate())
                self.app.go_back()
            case Do.CANCEL:
                self.app.go_back()
            case NextOrPrevious():
                self.set_focus(self._coins if self.focused is self._money else self._money)
            case Do.RULES:
                self.app.open_rules(None)

    def refuse(self, reason: Exception) -> None:
        self._payments.update(str(reason))
        self._payments.add_class("error")

    def on_input_changed(self, event: Input.Changed | None = None) -> None:
        self.attempt(self._preview)

    def _preview(self) -> None:
        self._payments.remove_class("error")
        if self._coins.value.strip() and not self._money.value.strip():
            self._payments.update("Now name the money, such as EUR.")
            return
        payments = payments_at(self._unclosed, self._rate())
        self._payments.update("\n".join(map(words.payment, payments)) or words.ALL_SQUARE)

    def _rate(self) -> Rate | None:
        coins, money = self._coins.value.strip(), self._money.value.strip()
        if coins:
            return Rate(1 / read_rate(coins), read_money(money), self._currency)
        if money:
            raise Refused(f"Say how many {self._currency} make one, or clear both fields.")
        return None
