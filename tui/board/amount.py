"""Choosing an amount, by the same keys in every game."""

from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.moves import Amounts, Move
from engine.notation import read_amount
from engine.records import replace
from engine.text import escape_controls
from tui.board.actions import Pasted, TakesText, Typing
from tui.drawing.actions import (
    DIGITS,
    Action,
    ActionHandler,
    Common,
    Digit,
    NextOrPrevious,
    Unbound,
)
from tui.drawing.lines import Line, clickable, joined, line

_LONGEST = 16


class SetAmount:
    TYPE = TakesText(shown_as="0-9 ↑↓", label="amount")
    MORE = NextOrPrevious(1, key="up")
    LESS = NextOrPrevious(-1, key="down")
    LEAST = Action(key="[", label="min")
    MOST = Action(key="]", label="max")
    ALL_IN = Action(key="a")


class AmountPicker(ActionHandler[None]):
    """An amount that is typed, nudged, or set to its least or most.

    Every character is kept, even one that makes no amount, so that `1e3` is never taken for 13.
    """

    def __init__(self, amounts: Amounts, suggested: int) -> None:
        self.amounts = amounts
        self._set(suggested)

    @property
    def value(self) -> int:
        """The amount that is typed; 0 while the text is no amount."""
        try:
            return self._read()
        except IllegalMove:
            return 0

    def move(self) -> Move:
        """The move for the typed amount. Raises IllegalMove, giving the range, if it is outside."""
        amount = self.amounts.checked(self._read())
        return replace(self.amounts.move, amount=amount)

    def submit(self) -> Move:
        """As `move`, for the key that stakes it. If it is refused, new digits replace it."""
        self._typing = False
        return self.move()

    def actions(self) -> Sequence[Action]:
        return (
            SetAmount.TYPE,
            *DIGITS,
            Common.ERASE,
            SetAmount.MORE,
            SetAmount.LESS,
            SetAmount.LEAST,
            SetAmount.MOST,
            SetAmount.ALL_IN,
            *([Typing()] if self._typing and self._text else []),
        )

    def perform(self, action: Action) -> None:
        match action:
            case SetAmount.ALL_IN | Digit() if self._says_all():
                self._type(action.key)
            case SetAmount.ALL_IN | Digit() | Unbound() if len(action.key) == 1:
                self._type(self._text + action.key if self._typing else action.key)
            case Unbound(key="space") if self._typing:
                self._type(f"{self._text} ")
            case Pasted(text):
                self._type(escape_controls(" ".join(text.split())))
            case Common.ERASE:
                self._type(self._text[:-1])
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

    def _says_all(self) -> bool:
        return bool(self._text) and "all in".startswith(self._text)

    def _read(self) -> int:
        return self.amounts.high if self._says_all() else read_amount(self._text, self.amounts)

    def _set(self, value: int) -> None:
        self._text, self._typing = str(self.amounts.of(value).amount), False

    def _type(self, text: str) -> None:
        self._text, self._typing = text, True
        if len(text) > _LONGEST:
            # The dots keep what is left from being read as an amount.
            self._text = f"{text[: _LONGEST - 1]}…"
            raise IllegalMove(f"An amount has at most {_LONGEST} characters.")

    def _shown(self) -> str:
        text, value = self._text, self.value
        if self._says_all():
            return f"all = {value:,}"
        if text.isdecimal():
            return f"{value:,}"
        return f"{text} = {value:,}" if value and text != f"{value:,}" else text or "_"

    def draw(self) -> Line:
        """Draw the amount, between buttons for the mouse."""
        low, high = self.amounts.low, self.amounts.high
        ink = "shout.gold" if low <= self.value <= high else "shout.bad"
        return joined(
            (
                clickable((f"min {low:,}", "soft"), SetAmount.LEAST),
                clickable((" - ", "key"), SetAmount.LESS),
                line((f" {self._shown()} ", ink)),
                clickable((" + ", "key"), SetAmount.MORE),
                clickable((f"max {high:,}", "soft"), SetAmount.MOST),
            )
        )


def _nudge(value: int) -> int:
    """How much an arrow changes an amount: 1 below 10, 5 below 100, 50 below 1,000."""
    return 1 if value < 10 else int(5 * 10 ** (len(str(value)) - 2))
