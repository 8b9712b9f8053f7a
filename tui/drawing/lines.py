"""One line of inked text. Widths are in terminal cells, so any script lines up.

A step builds hundreds of these, which with Rich's `Text` took most of the time to repaint. A
`Line` is frozen and knows its width, so it is joined without being measured, and can be cached.
"""

import re
from collections.abc import Iterable

from rich.cells import cell_len, chop_cells, set_cell_size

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

BREAK = "   "
"""A part that separates two things on a line, and is where it is wrapped first."""
_NUMBER = r"(?<!\w)[+~-]?\d[\d,.:/]*[%kMB]?"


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


def cut(part: Part, width: int) -> Line:
    """Cut text to at most `width` cells, with an ellipsis. A number is kept whole or left out."""
    whole, width = line(part), max(1, width)
    if whole.width <= width:
        return whole
    plain = whole.plain
    if cell_len(plain.rstrip()) <= width:
        return _between(whole, 0, len(set_cell_size(plain, width)))
    end = len(set_cell_size(plain, width - 1).rstrip())
    # Next to the ellipsis, even a whole number would look like part of one.
    numbers = re.finditer(_NUMBER, plain)
    end = next((each.start() for each in numbers if each.start() < end <= each.end()), end)
    kept = _between(whole, 0, end)
    _, ink, action = kept.runs[-1] if kept else whole.runs[0]
    return Line((*kept.runs, ("…", ink, action)), kept.width + 1)


def wrapped(part: Part, width: int) -> list[Line]:
    """Wrap text at spaces. A word that is wider than the room is broken."""
    whole = line(part)
    if whole.width <= width:
        return [whole]
    if (BREAK, "", None) in whole.runs[1:]:
        at = whole.runs.index((BREAK, "", None), 1)
        end = sum(len(run[0]) for run in whole.runs[:at])
        halves = _between(whole, 0, end), _between(whole, end + len(BREAK), len(whole.plain))
        return [each for half in halves for each in wrapped(half, width)]
    plain, starts, at, used = whole.plain, [0], 0, 0
    for word in plain.split(" "):
        if used and used + cell_len(word) > width:
            starts.append(at)
            used = 0
        *full, rest = chop_cells(word, max(2, width)) if cell_len(word) > width else [word]
        for piece in full:
            starts.append(starts[-1] + len(piece))
        used += cell_len(rest) + 1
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
