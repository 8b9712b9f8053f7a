"""A card laid over a board: a hint, the curtain, the results."""

from typing import NamedTuple

from tui.drawing.frame import Frame
from tui.drawing.layout import Size
from tui.drawing.pane import Drawing, Pane


class Card(NamedTuple):
    title: str
    drawing: Drawing
    width: int = 76
    low: bool = False
    """At the bottom, leaving the board in view; otherwise in the middle of a dimmed board."""

    def lay(self, pane: Pane, room: Size) -> None:
        """Put the card in a pane that is as tall as its lines."""
        pane.frame = Frame(self.title, rails="double", ink="gold", padding=1 + (room.width >= 76))
        width = min(self.width, room.width)
        lines = self.drawing(pane.frame.room_in(Size(width, room.height)))
        height = min(len(lines) + 2, room.height)
        spare = room.height - height
        pane.drawing = lambda size: lines
        pane.place(
            (room.width - width) // 2, spare if self.low else spare // 2, Size(width, height)
        )
