"""Panels that are not a board's own: laid over it, or set into it."""

from typing import NamedTuple

from tui.drawing.border import Border
from tui.drawing.layout import Size
from tui.drawing.panel import Drawing, Panel


class Overlay(NamedTuple):
    """A panel in the middle of a dimmed board, such as the curtain or a list."""

    title: str
    drawing: Drawing
    width: int = 76

    def place_in(self, panel: Panel, room: Size) -> None:
        """Put the overlay in a panel that is as tall as its lines."""
        panel.border = Border(
            self.title, style="double", ink="gold", padding=2 if room.width >= 76 else 1
        )
        width = min(self.width, room.width)
        lines = self.drawing(panel.border.room_in(Size(width, room.height)))
        height = min(len(lines) + 2, room.height)
        panel.drawing = lambda size: lines
        panel.place((room.width - width) // 2, (room.height - height) // 2, Size(width, height))


class Inset(NamedTuple):
    """A panel in the log's place, for what speaks of the board and so must not cover it."""

    title: str
    drawing: Drawing
    wide: bool = False
    """Whether it takes Stock's place too."""
    rows: int = 0
    """The rows that it needs. A wide one takes them from Table and Bets, then from the dice."""
    opens_at_end: bool = False

    @property
    def border(self) -> Border:
        return Border(self.title, style="double", ink="gold")
