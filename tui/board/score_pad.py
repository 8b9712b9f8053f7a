"""Typing a whole turn's score in place of its first throw of real dice."""

from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.notation import read_faces
from engine.text import quoted, whole_number
from tui.board.actions import Pasted, TakesText, Typing
from tui.board.faces import Do
from tui.drawing.actions import DIGITS, Action, ActionHandler, Digit, Unbound
from tui.drawing.buttons import Button
from tui.drawing.lines import BREAK, Line, Part, clickable, joined, line

_SCORE_OR_FACES = TakesText(shown_as="0-9", label="score or faces")


def read_faces_or_score(text: str, sides: tuple[int, ...]) -> tuple[int, ...] | int:
    """Parse a throw's faces, or a turn's score: one number too short to be the faces."""
    score = whole_number(text)
    could_be_faces = " " in text.strip() or sum(map(str.isdigit, text)) >= len(sides)
    if score is None or could_be_faces or set(str(score)) <= set("123456"):
        return read_faces(text, sides)
    return score


class PadEntry(ActionHandler[tuple[int, ...] | int | None]):
    """Takes a turn's first throw, or the score of the whole turn in its place."""

    def __init__(self, sides: tuple[int, ...], no_score: str) -> None:
        self.sides, self.typed = sides, ""
        self._nothing = Action(key=no_score[0], label=no_score)

    def actions(self) -> Sequence[Action]:
        typing = Typing() if self.typed else self._nothing
        return (_SCORE_OR_FACES, *DIGITS, Do.DONE, Do.ERASE, Do.CLEAR, Do.NEXT_DIE, typing)

    def perform(self, action: Action) -> tuple[int, ...] | int | None:
        match action:
            case _ if action == self._nothing and not self.typed:
                return 0
            case Do.DONE if not self.typed:
                raise IllegalMove(f"Type the score or the faces, or {self._nothing.key} for none.")
            case Do.DONE:
                return read_faces_or_score(self.typed, self.sides)
            case Do.ERASE:
                self.typed = self.typed.rstrip()[:-1]
            case Do.CLEAR:
                self.typed = ""
            case Digit(digit) if len(self.typed) < len(self.sides):
                self.typed += str(digit)
            case Digit():
                raise IllegalMove("That is every die. Press enter, or backspace to mend one.")
            case Unbound(key=key) if len(key) == 1:
                raise IllegalMove(f"Type the score or the faces as digits, not {quoted(key)}.")
            case Pasted(text):
                read = read_faces_or_score(text, self.sides)
                self.typed = "".join(map(str, read)) if isinstance(read, tuple) else str(read)
        return None

    def buttons(self) -> Sequence[Button]:
        return (Button(self._nothing, enabled=not self.typed), Button(Do.ERASE), Button(Do.DONE))

    def draw(self, question: Part) -> Line:
        pad = joined((clickable((f" {digit.key} ", "key"), digit) for digit in DIGITS), "")
        field = (f" {self.typed.ljust(len(self.sides), '_')} ", "shout.gold")
        return line(question, " ", field, BREAK, pad)
