"""Widgets that show panes, and repaint only the rows that have changed."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from textual import events, getters
from textual.filter import ANSIToTruecolor
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.drawing.frame import Frame
from tui.drawing.layout import Size
from tui.drawing.pane import Drawing, Pane

if TYPE_CHECKING:
    from tui.app.app import BonesApp

_WHEEL = 3


class Pressed(Message):
    """A click that stands for a key."""

    def __init__(self, key: str) -> None:
        super().__init__()
        self.key = key


class Canvas(Widget):
    """Paints its own rows, frames and all. Textual's borders cost more than all the drawing."""

    if TYPE_CHECKING:
        app = getters.app(BonesApp)

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._drawn_for = Size(0, 0)
        self._strips: dict[int, Strip] = {}

    def draw(self, size: Size) -> Iterable[Region]:
        """Draw again, and say what has changed."""
        raise NotImplementedError

    def row(self, y: int) -> Strip:
        raise NotImplementedError

    def redraw(self) -> None:
        size = Size(*self.outer_size)
        if size != self._drawn_for or not size.height:
            self.repaint()
        elif changed := list(self.draw(size)):
            for region in changed:
                for y in region.line_range:
                    self._strips.pop(y, None)
            self.refresh(*changed)

    def repaint(self) -> None:
        self._drawn_for = Size(0, 0)
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        size = Size(*self.outer_size)
        if size != self._drawn_for:
            self._drawn_for = size
            self._strips.clear()
            self.draw(size)
        self._dirty_regions.clear()
        return [self._strip(y).crop(crop.x, crop.right) for y in crop.line_range]

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("press"):
            event.stop()
            self.post_message(Pressed(key))

    def _strip(self, y: int) -> Strip:
        if y not in self._strips:
            strip = self.row(y) if y < self._drawn_for.height else Strip([])
            for line_filter in self.get_line_filters():
                # Inks are true colours already, and looking at every segment is slow.
                if not isinstance(line_filter, ANSIToTruecolor):
                    strip = strip.apply_filter(line_filter, self.styles.background)
            self._strips[y] = strip
        return self._strips[y]


class Panel(Canvas):
    """One pane, filling the widget."""

    def __init__(
        self, drawing: Drawing, frame: Frame | None = None, *, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self.pane = Pane(drawing, frame)

    def draw(self, size: Size) -> Iterable[Region]:
        self.pane.place(0, 0, size)
        return [Region(0, y, size.width, 1) for y in self.pane.draw()]

    def row(self, y: int) -> Strip:
        return Strip(self.pane.segments(y, self.app.inkwell), self.pane.size.width)

    def move(self, rows: int) -> None:
        if self.pane.scroll(rows):
            self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.move(_WHEEL)

    def on_mouse_scroll_up(self) -> None:
        self.move(-_WHEEL)
