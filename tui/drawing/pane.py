"""A framed rectangle of drawn lines, which remembers what it last showed."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.console import Console
from rich.segment import Segment
from rich.style import Style

from tui.drawing.frame import Frame
from tui.drawing.layout import Size
from tui.drawing.lines import BLANK, Line, cut, line

Drawing = Callable[[Size], Sequence[Line]]

_LOOK = itemgetter(1, 2)


class Pane:
    """Lines beyond its height scroll, and its frame says so."""

    def __init__(self, drawing: Drawing, frame: Frame | None = None) -> None:
        self.drawing = drawing
        self.frame = frame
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

    def scroll(self, rows: int) -> bool:
        """Whether there was any further to go."""
        was, self._first = self._first, max(0, min(self._hidden, self._first + rows))
        return self._first != was

    def draw(self) -> Sequence[int]:
        """Draw again, and say which rows have changed."""
        frame, size, was = self.frame, self.size, self._rows
        room = frame.room_in(size) if frame else size
        self.lines = self.drawing(room)
        self._hidden = max(0, len(self.lines) - room.height)
        first = self._first = min(self._hidden, self._first)
        rows = [*self.lines[first : first + room.height], *[BLANK] * room.height][: room.height]
        if frame:
            more = "↑" * (first > 0) + "↓" * (first < self._hidden)
            rows = [frame.top(size.width), *rows, frame.bottom(size.width, more)]
        self._rows, drawn_as = rows, self._drawn_as
        self._drawn_as = (size, frame)
        if drawn_as != self._drawn_as:
            return range(size.height)
        return [y for y, row in enumerate(rows) if row != was[y]]

    def segments(self, y: int, inkwell: Console, *, dimmed: bool = False) -> list[Segment]:
        """One row in its colours, exactly as wide as the pane."""
        edge = y in (0, self.size.height - 1)
        return _inked(self._rows[y], self.size.width, self.frame, edge, dimmed, inkwell)


@lru_cache(maxsize=512)
def _inked(
    row: Line, width: int, frame: Frame | None, edge: bool, dimmed: bool, inkwell: Console
) -> list[Segment]:
    ground = f"ground.{frame.ground if frame else 'room'}"
    if frame and not edge:
        left, right = frame.sides()
        row = line((left, frame.ink), _sized(row, width - len(left + right)), (right, frame.ink))
    row = _sized(row, width)
    if dimmed:
        return [Segment(row.plain, _style(ground, "faint", "", inkwell))]
    return [
        Segment("".join([run[0] for run in alike]), _style(ground, ink, key, inkwell))
        for (ink, key), alike in groupby(row.runs, _LOOK)
    ]


def _sized(row: Line, width: int) -> Line:
    return line(row, " " * (width - row.width)) if row.width <= width else cut(row, width, "")


@lru_cache(maxsize=2048)
def _style(ground: str, ink: str, key: str, inkwell: Console) -> Style:
    styles = [inkwell.get_style(name) for name in (ground, *ink.split("+")) if name]
    return Style.chain(*styles, Style(meta={"press": key} if key else None))
