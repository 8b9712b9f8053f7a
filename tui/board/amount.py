"""Choosing an amount, by the same keys in every game."""

from collections.abc import Sequence

from engine.moves import Amounts, Move
from engine.records import replace
from tui.drawing.actions import DIGITS, Action, ActionHandler, Common, Digit, Legend, Step
from tui.drawing.lines import Line, clickable, joined, line

_LONGEST = 13


class SetAmount:
    TYPE = Legend(shown_as="0-9 ↑↓", label="amount")
    MORE = Step(1, key="up")
    LESS = Step(-1, key="down")
    LEAST = Action(key="[", label="min")
    MOST = Action(key="]", label="max")


class AmountPicker(ActionHandler[None]):
    """An amount that is typed, nudged, or set to its least or most."""

    def __init__(self, amounts: Amounts, suggested: int) -> None:
        self.amounts = amounts
        self.value = amounts.of(suggested).amount or 0
        self._typing = False

    def move(self) -> Move:
        """Raises IllegalMove, with the range, if what was typed is outside it."""
        return replace(self.amounts.move, amount=self.amounts.checked(self.value))

    def actions(self) -> Sequence[Action]:
        return (
            SetAmount.TYPE,
            *DIGITS,
            Common.ERASE,
            SetAmount.MORE,
            SetAmount.LESS,
            SetAmount.LEAST,
            SetAmount.MOST,
        )

    def perform(self, action: Action) -> None:
        match action:
            case Digit(digit):
                so_far = self.value if self._typing else ""
                self.value, self._typing = int(f"{so_far}{digit}"[:_LONGEST]), True
            case Common.ERASE:
                self.value, self._typing = self.value // 10, True
            case SetAmount.MORE:
                nudge = _nudge(self.value)
                self._set((self.value // nudge + 1) * nudge)
            case SetAmount.LESS:
                nudge = _nudge(self.value - 1)
                self._set((self.value - 1) // nudge * nudge)
            case SetAmount.LEAST:
                self._set(self.amounts.low)
            case SetAmount.MOST:
                self._set(self.amounts.high)

    def _set(self, value: int) -> None:
        self.value, self._typing = max(self.amounts.low, min(self.amounts.high, value)), False

    def draw(self) -> Line:
        """The amount between buttons for the mouse."""
        low, high = self.amounts.low, self.amounts.high
        ink = "shout.gold" if low <= self.value <= high else "shout.bad"
        return joined(
            (
                clickable((f"min {low:,}", "soft"), SetAmount.LEAST),
                clickable((" - ", "key"), SetAmount.LESS),
                line((f" {self.value:,} ", ink)),
                clickable((" + ", "key"), SetAmount.MORE),
                clickable((f"max {high:,}", "soft"), SetAmount.MOST),
            )
        )


def _nudge(value: int) -> int:
    """A nudge grows with the amount: ones below 10, fives below 100, fifties below 1,000."""
    return 1 if value < 10 else int(5 * 10 ** (len(str(value)) - 2))
