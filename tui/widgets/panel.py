"""The widget that shows drawn lines, and repaints only those that have changed."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rich.segment import Segment
from rich.text import Text
from textual import events, getters
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.drawing.frame import Frame
from tui.drawing.layout import Size

if TYPE_CHECKING:
    from tui.app import BonesApp

Drawing = Callable[[Size], Sequence[Text]]


class Panel(Widget):
    """Lines beyond its height scroll, and its frame says so.

    It draws its own frame. With Textual's borders, a key took twice as long to show, and a
    shout restyled the screen.
    """

    if TYPE_CHECKING:
        app = getters.app(BonesApp)

    class Pressed(Message):
        """A click that stands for a key."""

        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    def __init__(
        self, drawing: Drawing, frame: Frame | None = None, *, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self.drawing = drawing
        self.frame = frame
        self.lines: Sequence[Text] = ()
        self._drawn_for: tuple[Size, Frame | None] | None = None
        self._first = 0
        self._rows: list[Text] = []
        self._strips: dict[int, Strip] = {}

    def redraw(self) -> None:
        size, was, drawn_for = Size(*self.outer_size), self._rows, self._drawn_for
        if not size.width:
            self._drawn_for = None
            return
        self._draw(size)
        if drawn_for != self._drawn_for:
            self.repaint()
            return
        changed = [y for y, row in enumerate(self._rows) if row != was[y]]
        for y in changed:
            self._strips.pop(y, None)
        if changed:
            self.refresh(*(Region(0, y, size.width, 1) for y in changed))

    def repaint(self) -> None:
        self._strips.clear()
        self.refresh()

    def move(self, rows: int) -> None:
        self._first += rows
        self.redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        size = Size(*self.outer_size)
        if (size, self.frame) != self._drawn_for:
            self._strips.clear()
            self._draw(size)
        self._dirty_regions.clear()
        return [self._strip(y, size).crop(crop.x, crop.right) for y in crop.line_range]

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("press"):
            event.stop()
            self.post_message(self.Pressed(key))

    def on_mouse_scroll_down(self) -> None:
        self.move(1)

    def on_mouse_scroll_up(self) -> None:
        self.move(-1)

    def _draw(self, size: Size) -> None:
        frame = self.frame
        room = frame.room_in(size) if frame else size
        self.lines, self._drawn_for = list(self.drawing(room)), (size, frame)
        hidden = max(0, len(self.lines) - room.height)
        first = self._first = max(0, min(hidden, self._first))
        rows = [*self.lines[first : first + room.height], *[_BLANK] * room.height][: room.height]
        more = "↑" * (first > 0) + "↓" * (first < hidden)
        self._rows = (
            [frame.top(size.width), *rows, frame.bottom(size.width, more)] if frame else rows
        )

    def _strip(self, y: int, size: Size) -> Strip:
        if y in self._strips:
            return self._strips[y]
        frame, inkwell = self.frame, self.app.inkwell
        ground = inkwell.get_style(f"ground.{frame.ground if frame else 'room'}")
        row = self._rows[y] if y < len(self._rows) else _BLANK
        if frame and frame.dimmed:
            ground, row = ground + inkwell.get_style("faint"), Text(row.plain)
        segments = list(Segment.apply_style(row.render(inkwell), ground))
        if frame and 0 < y < size.height - 1:
            rail = ground if frame.dimmed else ground + inkwell.get_style(frame.ink)
            left, right = frame.sides()
            inner = Segment.adjust_line_length(segments, frame.room_in(size).width, ground)
            segments = [Segment(left, rail), *inner, Segment(right, rail)]
        strip = Strip(segments).adjust_cell_length(size.width, ground)
        for line_filter in self.get_line_filters():
            strip = strip.apply_filter(line_filter, self.styles.background)
        self._strips[y] = strip
        return strip


_BLANK = Text()
