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

from tui.drawing.layout import Size

if TYPE_CHECKING:
    from tui.app import BonesApp

Drawing = Callable[[Size], Sequence[Text]]


class Panel(Widget):
    """Lines beyond its height scroll, and its border says so."""

    if TYPE_CHECKING:
        app = getters.app(BonesApp)

    class Pressed(Message):
        """A click that stands for a key."""

        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    def __init__(self, drawing: Drawing, title: str = "", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.drawing = drawing
        self.border_title = title
        self.lines: Sequence[Text] = ()
        self._drawn_for: Size | None = None
        self._first = 0
        self._strips: dict[int, Strip] = {}

    def redraw(self) -> None:
        size = Size(*self.size)
        if not size.width:
            self._drawn_for = None
            return
        was, first = self.lines, self._first
        resized = size != self._drawn_for
        self._draw(size)
        if resized or first != self._first:
            self.repaint()
            return
        for row in range(first, first + size.height):
            if was[row : row + 1] != self.lines[row : row + 1]:
                self._strips.pop(row - first, None)
                self.refresh(Region(0, row - first, size.width, 1))

    def repaint(self) -> None:
        self._strips.clear()
        self.refresh()

    def move(self, rows: int) -> None:
        self._first += rows
        self.redraw()
        self.repaint()

    def render_line(self, y: int) -> Strip:
        size = Size(*self.size)
        if size != self._drawn_for:
            self._strips.clear()
            self._draw(size)
        if y not in self._strips:
            row, style = self._first + y, self.rich_style
            text = self.lines[row] if row < len(self.lines) else Text()
            segments = Segment.apply_style(text.render(self.app.inkwell), style)
            self._strips[y] = Strip(segments).adjust_cell_length(size.width, style)
        return self._strips[y]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips.clear()

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("press"):
            event.stop()
            self.post_message(self.Pressed(key))

    def on_mouse_scroll_down(self) -> None:
        self.move(1)

    def on_mouse_scroll_up(self) -> None:
        self.move(-1)

    def _draw(self, size: Size) -> None:
        self.lines, self._drawn_for = list(self.drawing(size)), size
        hidden = max(0, len(self.lines) - size.height)
        self._first = max(0, min(hidden, self._first))
        more = "↑" * (self._first > 0) + "↓" * (self._first < hidden)
        subtitle = more and f"{more} PgUp PgDn"
        if subtitle != (self.border_subtitle or ""):
            # This may be the middle of a repaint, which would lose the change.
            self.call_later(setattr, self, "border_subtitle", subtitle)
