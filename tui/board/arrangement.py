"""Where a board's panels go, in a room of any size."""

from typing import NamedTuple

from tui.board.board import AnyBoard, button_rows
from tui.drawing.layout import Size
from tui.drawing.overlay import Inset
from tui.drawing.panel import Panel

SMALLEST_ROOM = Size(80, 22)
"""What a board is designed for. In less height it scrolls; in less width its panels stack."""
NARROWEST = 40
_BARE_TRAY = 4
"""The border and two lines of prompt."""


class BoardLayout(NamedTuple):
    table: Panel
    bets: Panel
    tray: Panel
    stock: Panel
    log: Panel
    """The log, or the inset that is in its place."""

    def arrange(self, board: AnyBoard, room: Size, inset: Inset | None = None) -> Size:
        """Place every panel, and give the size of the whole. One that gives way has no height."""
        width, height = map(max, room, SMALLEST_ROOM)
        top, tray, bets, stock = board.shape(Size(width, height))
        low, wanted = height - top - tray, inset.rows + 2 if inset else 0
        if room.width < SMALLEST_ROOM.width:
            stack = [(self.table, top), (self.tray, tray), (self.stock, low), (self.bets, top)]
            stack.insert(2 if inset else len(stack), (self.log, max(low, wanted)))
            return _stacked(stack, max(room.width, NARROWEST))
        if inset and inset.wide:
            stock = 0
            top = 0 if low < wanted else top
            tray = _BARE_TRAY + button_rows(room) if height - tray < wanted else tray
            low = height - top - tray
        self.table.place(0, 0, Size(width - bets, top))
        self.bets.place(width - bets, 0, Size(bets, top))
        self.tray.place(0, top, Size(width, tray))
        self.stock.place(0, height - low, Size(stock, low if stock else 0))
        self.log.place(stock, height - low, Size(width - stock, low))
        return Size(width, height)


def _stacked(stack: list[tuple[Panel, int]], width: int) -> Size:
    top = 0
    for panel, rows in stack:
        panel.place(0, top, Size(width, rows))
        top += rows
    return Size(width, top)
