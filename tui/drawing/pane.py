"""A framed rectangle of drawn lines, which remembers what it last showed."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Span, Text

from tui.drawing.frame import Frame
from tui.drawing.layout import Size

Drawing = Callable[[Size], Sequence[Text]]

_BLANK = Text()


class Pane:
    """Lines beyond its height scroll, and its frame says so."""

    def __init__(self, drawing: Drawing, frame: Frame | None = None) -> None:
        self.drawing = drawing
        self.frame = frame
        self.left = self.top = 0
        self.size = Size(0, 0)
        self.lines: Sequence[Text] = ()
        self._first = self._hidden = 0
        self._rows: list[Text] = []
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
        rows = [*self.lines[first : first + room.height], *[_BLANK] * room.height][: room.height]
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
        row, edge = self._rows[y], y in (0, self.size.height - 1)
        spans = () if dimmed else tuple(row.spans)
        return _inked(row.plain, spans, self.size.width, self.frame, edge, dimmed, inkwell)


@lru_cache(maxsize=512)
def _inked(
    plain: str,
    spans: tuple[Span, ...],
    width: int,
    frame: Frame | None,
    edge: bool,
    dimmed: bool,
    inkwell: Console,
) -> list[Segment]:
    ground = inkwell.get_style(f"ground.{frame.ground if frame else 'room'}")
    if dimmed:
        ground += inkwell.get_style("faint")
    segments = _segments(plain, spans, ground, inkwell)
    if frame and not edge:
        rail = ground if dimmed else ground + inkwell.get_style(frame.ink)
        left, right = frame.sides()
        inner = Segment.adjust_line_length(segments, frame.room_in(Size(width, 0)).width, ground)
        segments = [Segment(left, rail), *inner, Segment(right, rail)]
    return Segment.adjust_line_length(segments, width, ground)


def _segments(
    plain: str, spans: tuple[Span, ...], ground: Style, inkwell: Console
) -> list[Segment]:
    """Most rows have no spans that overlap, and need none of the work that Rich does for those."""
    segments, done = [], 0
    for start, end, ink in spans:
        if start < done:
            return list(Segment.apply_style(Text(plain, spans=[*spans]).render(inkwell), ground))
        if start > done:
            segments.append(Segment(plain[done:start], ground))
        segments.append(Segment(plain[start:end], ground + inkwell.get_style(ink or "none")))
        done = end
    return [*segments, Segment(plain[done:], ground)] if done < len(plain) else segments
