"""Typing the faces of real dice."""

from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.notation import check_faces
from tui.drawing.actions import DIGITS, Action, ActionHandler, Digit, Legend
from tui.drawing.lines import Line, clickable, joined, line


class Do:
    TYPE = Legend(shown_as="0-9", label="faces")
    ERASE = Action(key="backspace", label="erase", shown_as="bksp")
    DONE = Action(key="enter", label="done")
    CLEAR = Action(key="escape")
    NEXT_DIE = Action(key="space", other_keys=(",", "-"))


class FacesEntry(ActionHandler[tuple[int, ...] | None]):
    def __init__(self, sides: tuple[int, ...]) -> None:
        self.sides = sides
        self.typed = ""

    def actions(self) -> Sequence[Action]:
        return (Do.TYPE, *DIGITS, Do.ERASE, Do.DONE, Do.CLEAR, Do.NEXT_DIE)

    def perform(self, action: Action) -> tuple[int, ...] | None:
        """The faces, once they are entered. Raises IllegalMove if they do not fit the dice."""
        match action:
            case Do.DONE:
                return self._entered()
            case Do.ERASE:
                self.typed = self.typed.rstrip()[:-1]
            case Do.CLEAR:
                self.typed = ""
            case Do.NEXT_DIE:
                self.typed = f"{self.typed.rstrip()} ".lstrip()
            case Digit(digit):
                self._add(digit)
        return None

    def draw(self, question: str) -> Line:
        """With a row of digits for the mouse."""
        most = max(self.sides)
        digits = DIGITS[1 : most + 1] if most < 10 else DIGITS
        pad = [clickable((digit.key, "key"), digit) for digit in digits]
        if most >= 10:
            pad.append(clickable(("next", "key"), Do.NEXT_DIE))
        return line(f"{question}: ", (f" {self.typed}_ ", "shout.gold"), "   ", joined(pad))

    def _add(self, digit: int) -> None:
        """A digit that cannot be right is refused as it is typed."""
        typed = f"{self.typed}{digit}"
        faces = [int(each) for each in typed.split()]
        if len(faces) > len(self.sides):
            raise IllegalMove("That is every die. Press enter, or backspace to mend one.")
        check_faces(faces, self.sides[: len(faces)])
        is_complete = faces[-1] * 10 > self.sides[len(faces) - 1]
        self.typed = f"{typed} " if is_complete else typed

    def _entered(self) -> tuple[int, ...]:
        faces = tuple(int(each) for each in self.typed.split())
        check_faces(faces, self.sides)
        self.typed = ""
        return faces
