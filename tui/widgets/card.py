"""A card laid over the board: a hint, the curtain, the results."""

from tui.drawing.frame import Frame
from tui.drawing.layout import Size
from tui.widgets.panel import Drawing, Panel


class Card(Panel):
    def __init__(self) -> None:
        super().__init__(lambda size: ())
        self.display = False
        self.covers = False
        """Whether the board beneath should step back."""

    def lay(self, title: str, drawing: Drawing, width: int, *, low: bool = False) -> None:
        """As tall as its lines; in the middle of the screen, or `low` to leave the dice in view."""
        screen = self.app.size
        self.frame = Frame(title, rails="double", ink="gold", padding=2)
        most = Size(min(width, screen.width), screen.height - 2)
        lines = drawing(self.frame.room_in(most))
        height = min(len(lines) + 2, most.height)
        spare = most.height - height
        self.drawing = lambda size: lines
        self.styles.width, self.styles.height = most.width, height
        self.styles.offset = ((screen.width - most.width) // 2, 1 + (spare if low else spare // 2))
        self.display, self.covers = True, not low
        self._drawn_for = None
        self.redraw()

    def lift(self) -> None:
        if self.display:
            self.display = self.covers = False
            self.drawing, self.lines = lambda size: (), ()
