"""A card laid over the board: a hint, the curtain, the results."""

from collections.abc import Sequence

from rich.text import Text
from textual.content import Content

from tui.drawing.layout import Size
from tui.widgets.panel import Drawing, Panel

_FRAME = Size(6, 2)


class Card(Panel):
    def __init__(self) -> None:
        super().__init__(self._nothing)
        self.display = False

    def lay(self, title: str, drawing: Drawing, width: int, *, low: bool = False) -> None:
        """As tall as its lines; in the middle of the screen, or `low` to leave the dice in view."""
        screen = self.app.size
        most = Size(min(width, screen.width) - _FRAME.width, screen.height - 2 - _FRAME.height)
        lines = drawing(most)
        height = min(len(lines), most.height) + _FRAME.height
        spare = screen.height - 2 - height
        self.drawing = lambda size: lines
        self.border_title = Content(title)
        self.styles.width, self.styles.height = most.width + _FRAME.width, height
        across = (screen.width - most.width - _FRAME.width) // 2
        self.styles.offset = (across, 1 + (spare if low else spare // 2))
        self.display = True
        self.screen.set_class(not low, "dimmed")
        self.redraw()

    def lift(self) -> None:
        if self.display:
            self.display, self.drawing = False, self._nothing
            self.lines, self._drawn_for = (), None
            self.screen.remove_class("dimmed")

    @staticmethod
    def _nothing(size: Size) -> Sequence[Text]:
        return ()
