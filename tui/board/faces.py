"""Typing the faces of real dice."""

from engine.errors import IllegalMove
from engine.notation import check_faces
from tui.drawing.lines import Line, joined, line, pressable


class FacesEntry:
    def __init__(self) -> None:
        self.typed = ""

    def press(self, key: str, sides: tuple[int, ...]) -> tuple[int, ...] | None:
        """The faces, once they are entered. Raises IllegalMove if they do not fit the dice."""
        if key == "enter":
            return self._entered(sides)
        if key == "backspace":
            self.typed = self.typed.rstrip()[:-1]
        elif key == "escape":
            self.typed = ""
        elif key in ("space", ",", "-"):
            self.typed = f"{self.typed.rstrip()} ".lstrip()
        elif key.isascii() and key.isdigit():
            self._add(key, sides)
        return None

    def _add(self, digit: str, sides: tuple[int, ...]) -> None:
        """A digit that cannot be right is refused as it is typed."""
        faces = [int(each) for each in (self.typed + digit).split()]
        if len(faces) > len(sides):
            raise IllegalMove("That is every die. Press enter, or backspace to mend one.")
        check_faces(faces, sides[: len(faces)])
        complete = faces[-1] * 10 > sides[len(faces) - 1]
        self.typed += digit + " " * complete

    def _entered(self, sides: tuple[int, ...]) -> tuple[int, ...]:
        faces = tuple(int(each) for each in self.typed.split())
        check_faces(faces, sides)
        self.typed = ""
        return faces

    def draw(self, question: str, sides: tuple[int, ...]) -> Line:
        """With a row of digits for the mouse."""
        digits = range(1, max(sides) + 1) if max(sides) < 10 else range(10)
        pad = [pressable((str(digit), "key"), str(digit)) for digit in digits]
        pad += [pressable(("next", "key"), "space")] * (max(sides) >= 10)
        return line(f"{question}: ", (f" {self.typed}_ ", "shout.gold"), "   ", joined(pad))
