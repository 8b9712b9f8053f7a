"""Typing the faces of real dice."""

from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.notation import check_faces, read_faces, read_first_faces
from engine.text import quoted, spaced
from tui.board.actions import Pasted, TakesText, Typing
from tui.drawing.actions import DIGITS, Action, ActionHandler, Digit, Unbound
from tui.drawing.buttons import Button
from tui.drawing.lines import BREAK, Line, Part, clickable, line


class Do:
    TYPE = TakesText(shown_as="0-9", label="faces")
    ERASE = Action(key="backspace", label="erase", shown_as="bksp")
    DONE = Action(key="enter", label="done")
    CLEAR = Action(key="escape")
    NEXT_DIE = Action(key="space", other_keys=(",", "-", ";"))


class FacesEntry(ActionHandler[tuple[int, ...] | None]):
    def __init__(self, sides: tuple[int, ...]) -> None:
        self.sides = sides
        self.typed = ""

    def actions(self) -> Sequence[Action]:
        typing = [Typing()] if self.typed else []
        return (Do.TYPE, *DIGITS, Do.DONE, Do.ERASE, Do.CLEAR, Do.NEXT_DIE, *typing)

    def perform(self, action: Action) -> tuple[int, ...] | None:
        """Take a key, and return the faces once entered. Raises IllegalMove if they do not fit."""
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
            case Unbound(key=key) if len(key) == 1:
                raise IllegalMove(f"Type the faces as digits, not {quoted(key)}.")
            case Pasted(text):
                self._paste(text)
        return None

    def buttons(self) -> Sequence[Button]:
        return (Button(Do.ERASE), Button(Do.DONE))

    def draw(self, question: Part) -> Line:
        """Draw the question, a place for each face, and digits to tap, which never move."""
        most = max(self.sides)
        digits = DIGITS[1 : most + 1] if most < 10 else DIGITS
        pad = [clickable((f" {digit.key} ", "key"), digit) for digit in digits]
        if most >= 10:
            pad.append(clickable((" next", "key"), Do.NEXT_DIE))
        *done, typing = self.typed.split(" ")
        width, to_come = len(str(most)), [typing, *[""] * len(self.sides)]
        faces = [each.rjust(width) for each in done] + [each.ljust(width, "_") for each in to_come]
        field = (f" {' '.join(faces[: len(self.sides)])} ", "shout.gold")
        return line(question, BREAK, field, BREAK, *pad)

    def _add(self, digit: int) -> None:
        """Add a typed digit, or refuse it at once if it cannot be right."""
        typed = f"{self.typed}{digit}"
        *earlier, last = typed.split()
        if len(earlier) >= len(self.sides):
            raise IllegalMove("That is every die. Press enter, or backspace to mend one.")
        most = self.sides[len(earlier)]
        if last == "0" and most > 10:
            # The start of 07, or of a d100's 00.
            self.typed = typed
            return
        faces = read_first_faces(typed, self.sides)
        is_complete = faces[-1] * 10 > most or last.startswith("0")
        self.typed = spaced(faces) + (" " if is_complete else "")

    def _paste(self, text: str) -> None:
        """Take pasted faces. A whole throw replaces what was typed; a part of one follows it."""
        try:
            faces = read_faces(text, self.sides)
        except IllegalMove:
            faces = read_first_faces(f"{self.typed} {text}".strip(), self.sides)
        self.typed = f"{spaced(faces)} "

    def _entered(self) -> tuple[int, ...]:
        faces = tuple(map(int, self.typed.split()))
        check_faces(faces, self.sides)
        self.typed = ""
        return faces
