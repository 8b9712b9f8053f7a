"""A panel laid over a board: a hint, the curtain, the results."""

from typing import NamedTuple

from tui.drawing.border import Border
from tui.drawing.layout import Size
from tui.drawing.panel import Drawing, Panel


class Overlay(NamedTuple):
    title: str
    drawing: Drawing
    width: int = 76
    at_bottom: bool = False
    """At the bottom, leaving the board in view; otherwise in the middle of a dimmed board."""

    def place_in(self, panel: Panel, room: Size) -> None:
        """Put the overlay in a panel that is as tall as its lines."""
        panel.border = Border(
            self.title, style="double", ink="gold", padding=2 if room.width >= 76 else 1
        )
        width = min(self.width, room.width)
        lines = self.drawing(panel.border.room_in(Size(width, room.height)))
        height = min(len(lines) + 2, room.height)
        spare = room.height - height
        panel.drawing = lambda size: lines
        panel.place(
            (room.width - width) // 2, spare if self.at_bottom else spare // 2, Size(width, height)
        )
