"""A board as five Textual widgets on the Line API, with Textual's borders, titles and scrolling.

It is what the canvas is measured against, so it takes every short cut that the canvas does: only
changed lines are refreshed, inked lines are cached, and a step causes no layout. It also does less:
there is no overlay, no tumble and no narrow arrangement.
"""

from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.geometry import Region
from textual.geometry import Size as Area
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from tui.board.board import button_rows
from tui.board.framing import borders, draw_tray, tray_border
from tui.drawing.layout import Size
from tui.drawing.lines import BLANK

_COLOURS = {"rail": "secondary", "gold": "primary", "good": "success", "bad": "error"}


class PanelWidget(ScrollView, can_focus=False):
    DEFAULT_CSS = """
    PanelWidget {
        position: absolute;
        background: $surface;
        border: round $secondary;
        border-title-color: $foreground;
        border-title-style: bold;
        padding-left: 1;
        overflow-x: hidden;
        scrollbar-size-vertical: 1;
        scrollbar-gutter: stable;
        &.felt { background: $panel; }
    }
    """

    def __init__(self, title, drawing, background="panel"):
        super().__init__(classes=background)
        self.border_title = title
        self.auto_links = False
        self._drawing, self._background = drawing, f"background.{background}"
        self._room, self._lines, self._border = Size(0, 0), [], None

    def frame(self, border):
        was, self._border = self._border, border
        if border == was:
            return
        self.border_title = Content(f"{border.title} {border.middle.plain} {border.right.plain}")
        self.border_subtitle = Content(border.footnote)
        if was is None or (was.style, was.ink) != (border.style, border.ink):
            colour = getattr(self.app.current_theme, _COLOURS[border.ink])
            self.styles.border = (border.style, colour)

    def place(self, left, top, width, height):
        self.styles.offset = (left, top)
        self.styles.width, self.styles.height = width, height
        self._room = Size(width - 4, height - 2)

    def redraw(self):
        room, was = self._room, self._lines
        lines = self._drawing(room)
        lines = self._lines = [*lines, *[BLANK] * (room.height - len(lines))]
        if len(lines) != len(was):
            self.virtual_size = Area(room.width, len(lines))
            self.refresh()
            return
        first = self.scroll_offset.y
        shown = range(first, min(first + room.height, len(lines)))
        if changed := [Region(0, y - first, room.width, 1) for y in shown if lines[y] != was[y]]:
            self.refresh(*changed)

    def render_line(self, y):
        y += self.scroll_offset.y
        row = self._lines[y] if y < len(self._lines) else BLANK
        return _inked(row, self._background, self.app.ink_console)

    def get_line_filters(self):
        # The canvas skips the one filter that is on by default.
        return []


class WidgetBoard(Widget):
    """Called as the canvas is."""

    def __init__(self, board, log, prompt, buttons, landed):
        super().__init__()
        self.board, self._prompt, self._buttons = board, prompt, buttons
        self._shout = self._places = None
        self._tray = PanelWidget("Dice tray", self._draw_tray, "felt")
        self._panels = (
            PanelWidget("Table", board.table, "felt"),
            PanelWidget("Bets", board.bets),
            self._tray,
            PanelWidget("Stock", board.stock),
            PanelWidget("Log", log),
        )

    def compose(self):
        yield from self._panels

    def on_resize(self):
        self.redraw()

    def show(self, scene, shout):
        self.board.show(scene)
        self._shout = shout

    def redraw(self):
        width, height = self.size
        framed = (*self._panels[:2], self._panels[3], self._tray)
        edges = (*borders(self.board), tray_border(self.board, self._shout))
        for panel, border in zip(framed, edges, strict=True):
            panel.frame(border)
        top, tray, bets, stock = self.board.shape(Size(width, height))
        low = height - top - tray
        places = (
            (0, 0, width - bets, top),
            (width - bets, 0, bets, top),
            (0, top, width, tray),
            (0, height - low, stock, low),
            (stock, height - low, width - stock, low),
        )
        for panel, place in zip(self._panels, places, strict=True):
            if places != self._places:
                panel.place(*place)
            panel.redraw()
        self._places = places

    def _draw_tray(self, size):
        rows = button_rows(Size(*self.size))
        return draw_tray(self.board, self._prompt(), self._buttons(), rows, size)


@lru_cache(maxsize=512)
def _inked(row, background, ink_console):
    segments = [
        Segment("".join([run[0] for run in alike]), _style(background, ink, ink_console))
        for ink, alike in groupby(row.runs, itemgetter(1))
    ]
    return Strip(segments, row.width)


@lru_cache(maxsize=2048)
def _style(background, ink, ink_console):
    styles = [ink_console.get_style(name) for name in (background, *ink.split("+")) if name]
    return Style.chain(*styles)
