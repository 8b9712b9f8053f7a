"""Typing the faces of real dice."""

from rich.text import Text

from engine.notation import read_faces
from tui.drawing.layout import joined, line, pressable

_LONGEST = 100


class FacesEntry:
    def __init__(self) -> None:
        self.typed = ""

    def press(self, key: str, sides: tuple[int, ...]) -> tuple[int, ...] | None:
        """The faces, once they are entered. Raises IllegalMove if they do not fit the dice."""
        if key == "enter":
            faces = read_faces(self.typed, sides)
            self.typed = ""
            return faces
        if key == "backspace":
            self.typed = self.typed.rstrip()[:-1]
        elif key == "escape":
            self.typed = ""
        elif key in ("space", ",", "-"):
            self.typed = f"{self.typed.rstrip()} ".lstrip()
        elif key.isdigit():
            self.typed = (self.typed + key + " " * (max(sides) < 10))[:_LONGEST]
        return None

    def draw(self, question: str, sides: tuple[int, ...]) -> Text:
        """With a row of digits for the mouse."""
        digits = range(1, max(sides) + 1) if max(sides) < 10 else range(10)
        pad = [pressable((str(digit), "key"), str(digit)) for digit in digits]
        return line(f"{question}: ", (f" {self.typed}_ ", "shout.gold"), "   ", joined(pad))
