"""Choosing an amount, by the same keys in every game."""

from engine.moves import Amounts, Move
from engine.records import replace
from tui.board.board import Key
from tui.drawing.lines import Line, joined, line, pressable

_LONGEST = 13


class AmountPicker:
    """An amount that is typed, nudged, or set to its least or most."""

    KEYS = (Key("", "amount", "0-9 ↑↓"), Key("[", "min"), Key("]", "max"))

    def __init__(self, amounts: Amounts, suggested: int) -> None:
        self.amounts = amounts
        self.value = amounts.of(suggested).amount or 0
        self._typing = False

    def move(self) -> Move:
        """Raises IllegalMove, with the range, if what was typed is outside it."""
        return replace(self.amounts.move, amount=self.amounts.checked(self.value))

    def press(self, key: str) -> bool:
        """Whether the key was one of the picker's."""
        low, high = self.amounts.low, self.amounts.high
        if key.isascii() and key.isdigit():
            self.value = int((str(self.value) * self._typing + key)[:_LONGEST])
            self._typing = True
            return True
        if key == "backspace":
            self.value, self._typing = self.value // 10, True
            return True
        up, down = _step(self.value), _step(self.value - 1)
        wanted = {
            "up": (self.value // up + 1) * up,
            "down": (self.value - 1) // down * down,
            "[": low,
            "]": high,
        }
        if key not in wanted:
            return False
        self.value, self._typing = max(low, min(high, wanted[key])), False
        return True

    def draw(self) -> Line:
        """The amount between buttons for the mouse."""
        low, high = self.amounts.low, self.amounts.high
        ink = "shout.gold" if low <= self.value <= high else "shout.bad"
        return joined(
            (
                pressable((f"min {low:,}", "soft"), "["),
                pressable((" - ", "key"), "down"),
                line((f" {self.value:,} ", ink)),
                pressable((" + ", "key"), "up"),
                pressable((f"max {high:,}", "soft"), "]"),
            )
        )


def _step(value: int) -> int:
    """A nudge grows with the amount: ones below 10, fives below 100, fifties below 1,000."""
    return 1 if value < 10 else int(5 * 10 ** (len(str(value)) - 2))
