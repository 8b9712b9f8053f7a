"""Widgets that show panels, and repaint only the rows that have changed."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from textual import events
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.drawing.actions import Action
from tui.drawing.layout import Size
from tui.drawing.panel import Border, Drawing, Panel
from tui.widgets.base_app import ActionChosen, BaseApp
from tui.widgets.textual_internals import mark_painted

if TYPE_CHECKING:
    from textual import getters

_WHEEL = 3


class Canvas(Widget):
    """A widget that paints its own rows and borders. Textual's would cost a third more."""

    if TYPE_CHECKING:
        app = getters.app(BaseApp)

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._drawn_for = Size(0, 0)
        self._inked_by: object = None
        self._strips: dict[int, Strip] = {}

    def draw(self, size: Size) -> Iterable[Region]:
        """Draw again, and say what has changed."""
        raise NotImplementedError

    def row(self, y: int) -> Strip:
        raise NotImplementedError

    def action_under(self, x: int, y: int) -> Action | None:
        """What a click there does."""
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
        if size != self._drawn_for or self.app.ink_console is not self._inked_by:
            self._drawn_for, self._inked_by = size, self.app.ink_console
            self._strips.clear()
            self.draw(size)
        mark_painted(self)
        # Inks are true colours already, and looking at every segment is slow.
        filters = [f for f in self.get_line_filters() if not isinstance(f, ANSIToTruecolor)]
        return [self._strip(y, filters).crop(crop.x, crop.right) for y in crop.line_range]

    def on_click(self, event: events.Click) -> None:
        if action := self.action_under(*event.offset):
            event.stop()
            self.post_message(ActionChosen(action))

    def _strip(self, y: int, filters: Iterable[LineFilter]) -> Strip:
        if y not in self._strips:
            strip = self.row(y) if y < self._drawn_for.height else Strip([])
            for line_filter in filters:
                strip = strip.apply_filter(line_filter, self.styles.background)
            self._strips[y] = strip
        return self._strips[y]


class PanelView(Canvas):
    """One panel, filling the widget."""

    def __init__(
        self, drawing: Drawing, border: Border | None = None, *, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self.panel = Panel(drawing, border)

    def draw(self, size: Size) -> Iterable[Region]:
        self.panel.place(0, 0, size)
        return [Region(0, y, size.width, 1) for y in self.panel.draw()]

    def row(self, y: int) -> Strip:
        return Strip(self.panel.segments(y, self.app.ink_console), self.panel.size.width)

    def action_under(self, x: int, y: int) -> Action | None:
        return self.panel.action_at(x, y)

    def scroll_rows(self, rows: int) -> None:
        if self.panel.scroll(rows):
            self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.scroll_rows(_WHEEL)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_rows(-_WHEEL)
