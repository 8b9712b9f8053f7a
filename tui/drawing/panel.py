"""A bordered rectangle of drawn lines, which remembers what it last showed."""

import sys
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.console import Console
from rich.segment import Segment
from rich.style import Style

from tui.drawing.actions import Action
from tui.drawing.border import Border
from tui.drawing.layout import Size
from tui.drawing.lines import BLANK, Line, cut, line

Drawing = Callable[[Size], Sequence[Line]]

_INK = itemgetter(1)


class Panel:
    """A rectangle of drawn lines. Those beyond its height scroll, and its border says so."""

    def __init__(self, drawing: Drawing, border: Border | None = None) -> None:
        self.drawing = drawing
        self.border = border
        self.left = self.top = 0
        self.size = Size(0, 0)
        self.lines: Sequence[Line] = ()
        self._first = self._hidden = 0
        self._rows: list[Line] = []
        self._drawn_as: object = None

    def place(self, left: int, top: int, size: Size) -> None:
        self.left, self.top, self.size = left, top, size

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.left < self.size.width and 0 <= y - self.top < self.size.height

    def action_at(self, x: int, y: int) -> Action | None:
        """What a click does, at a place in the same terms as `left` and `top`."""
        column, row = x - self.left, y - self.top
        if not self.holds(x, y) or row >= len(self._rows):
            return None
        inset = 1 + self.border.padding if self.border else 0
        return (
            self._rows[row].action_at(column - inset) if column < self.size.width - inset else None
        )

    def scroll(self, rows: int) -> bool:
        """Scroll by so many rows, and say whether there was any further to go."""
        was, self._first = self._first, max(0, min(self._hidden, self._first + rows))
        return self._first != was

    def scroll_within_a_page(self, rows: int) -> bool:
        """As `scroll`, but never so far that a line goes by unseen."""
        page = max(1, (self.border.room_in(self.size) if self.border else self.size).height)
        return self.scroll(max(-page, min(page, rows)))

    def start_over(self, *, at_end: bool) -> None:
        """Scroll to the start, or the end, of a new drawing whose length is not known yet."""
        self._first = sys.maxsize if at_end else 0

    def draw(self) -> Sequence[int]:
        """Draw again, and say which rows have changed."""
        border, size, was = self.border, self.size, self._rows
        room = border.room_in(size) if border else size
        self.lines = self.drawing(room)
        self._hidden = max(0, len(self.lines) - room.height)
        first = self._first = min(self._hidden, self._first)
        rows = [*self.lines[first : first + room.height], *[BLANK] * room.height][: room.height]
        if border:
            more = ("↑" if first else "") + ("↓" if first < self._hidden else "")
            rows = [border.top(size.width), *rows, border.bottom(size.width, more)]
        self._rows, drawn_as = rows, self._drawn_as
        self._drawn_as = (size, border)
        if drawn_as != self._drawn_as:
            return range(size.height)
        return [y for y, row in enumerate(rows) if row != was[y]]

    def segments(self, y: int, ink_console: Console, *, dimmed: bool = False) -> list[Segment]:
        """One row in its colours, exactly as wide as the panel."""
        edge = y in (0, self.size.height - 1)
        return _inked(self._rows[y], self.size.width, self.border, edge, dimmed, ink_console)


@lru_cache(maxsize=512)
def _inked(
    row: Line, width: int, border: Border | None, edge: bool, dimmed: bool, ink_console: Console
) -> list[Segment]:
    background = f"background.{border.background if border else 'room'}"
    if border and not edge:
        left, right = border.sides()
        row = line((left, border.ink), _sized(row, width - len(left + right)), (right, border.ink))
    row = _sized(row, width)
    if dimmed:
        return [Segment(row.plain, _style(background, "faint", ink_console))]
    return [
        Segment("".join([run[0] for run in alike]), _style(background, ink, ink_console))
        for ink, alike in groupby(row.runs, _INK)
    ]


def _sized(row: Line, width: int) -> Line:
    return line(row, " " * (width - row.width)) if row.width <= width else cut(row, width, "")


@lru_cache(maxsize=2048)
def _style(background: str, ink: str, ink_console: Console) -> Style:
    styles = [ink_console.get_style(name) for name in (background, *ink.split("+")) if name]
    return Style.chain(*styles)
