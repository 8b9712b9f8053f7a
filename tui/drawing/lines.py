"""One line of inked text. Widths are in terminal cells, so any script lines up.

A step builds hundreds of these, which with Rich's `Text` took most of the time to repaint. A
`Line` is frozen and knows its width, so it is joined without being measured, and can be cached.
"""

from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size

from engine.records import Record
from tui.drawing.actions import Action

Run = tuple[str, str, Action | None]
"""Text; its ink, or several as "gold+cursor"; and what a click on it does."""


class Line(Record, cache_hash=True):
    runs: tuple[Run, ...] = ()
    width: int = 0

    @property
    def plain(self) -> str:
        return "".join([run[0] for run in self.runs])

    def action_at(self, column: int) -> Action | None:
        """What a click on that cell does."""
        for text, _, action in self.runs:
            if 0 <= column < cell_len(text):
                return action
            column -= cell_len(text)
        return None

    def __bool__(self) -> bool:
        return bool(self.runs)


Part = str | Line | tuple[str, str]
"""Plain text, text that is already drawn, or text and the name of its ink. Never markup."""

BLANK = Line()


def line(*parts: Part) -> Line:
    runs: list[Run] = []
    width = 0
    for part in parts:
        if isinstance(part, Line):
            runs += part.runs
            width += part.width
        elif part:
            text, ink = (part, "") if isinstance(part, str) else part
            if text:
                runs.append((text, ink, None))
                width += len(text) if text.isascii() else cell_len(text)
    return Line(tuple(runs), width)


def cells(part: Part) -> int:
    if isinstance(part, Line):
        return part.width
    return cell_len(part if isinstance(part, str) else part[0])


def joined(parts: Iterable[Part], gap: str = " ") -> Line:
    between = line(gap)
    return line(*[each for part in parts for each in (between, part)][1:])


def clickable(part: Part, action: Action | None) -> Line:
    """Text on which a click performs the action, if there is one."""
    whole = line(part)
    if action is None:
        return whole
    return Line(tuple([(text, ink, action) for text, ink, _ in whole.runs]), whole.width)


def cut(part: Part, width: int, mark: str = "…") -> Line:
    """Cut text to at most `width` cells, with a mark for whatever is left out."""
    whole, width = line(part), max(1, width)
    if whole.width <= width:
        return whole
    runs, room = [], width - len(mark)
    for text, ink, action in whole.runs:
        if cell_len(text) > room:
            runs.append((set_cell_size(text, room) + mark, ink, action))
            break
        runs.append((text, ink, action))
        room -= cell_len(text)
    return Line(tuple(runs), width)


def wrapped(part: Part, width: int) -> list[Line]:
    """Wrap text at spaces. A word that is wider than the room has a line to itself."""
    whole = line(part)
    if whole.width <= width:
        return [whole]
    plain, starts, at, used = whole.plain, [0], 0, 0
    for word in plain.split(" "):
        if used and used + cell_len(word) > width:
            starts.append(at)
            used = 0
        used += cell_len(word) + 1
        at += len(word) + 1
    ends = zip(starts, [*starts[1:], len(plain)], strict=True)
    return [_between(whole, start, start + len(plain[start:end].rstrip())) for start, end in ends]


def _between(whole: Line, start: int, end: int) -> Line:
    """The characters from `start` up to `end`."""
    runs, at = [], 0
    for text, ink, action in whole.runs:
        if kept := text[max(0, start - at) : max(0, end - at)]:
            runs.append((kept, ink, action))
        at += len(text)
    return Line(tuple(runs), sum(cell_len(run[0]) for run in runs))
