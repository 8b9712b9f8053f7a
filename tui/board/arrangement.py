"""Where a board's panels go, in a room of any size."""

from typing import NamedTuple

from tui.board.board import AnyBoard
from tui.drawing.layout import Size
from tui.drawing.panel import Panel

SMALLEST_ROOM = Size(80, 22)
"""What a board is designed for. In less height it scrolls; in less width its panels stack."""
NARROWEST = 40


class BoardLayout(NamedTuple):
    table: Panel
    bets: Panel
    tray: Panel
    stock: Panel
    log: Panel

    def arrange(self, board: AnyBoard, room: Size) -> Size:
        """Place every panel, and give the size of the whole."""
        width, height = map(max, room, SMALLEST_ROOM)
        shape = board.shape(Size(width, height))
        low = height - shape.top - shape.tray
        if room.width < SMALLEST_ROOM.width:
            width, top = max(room.width, NARROWEST), 0
            stack = (self.table, self.tray, self.stock, self.bets, self.log)
            for panel, rows in zip(
                stack, (shape.top, shape.tray, low, shape.top, low), strict=True
            ):
                panel.place(0, top, Size(width, rows))
                top += rows
            return Size(width, top)
        self.table.place(0, 0, Size(width - shape.bets, shape.top))
        self.bets.place(width - shape.bets, 0, Size(shape.bets, shape.top))
        self.tray.place(0, shape.top, Size(width, shape.tray))
        self.stock.place(0, height - low, Size(shape.stock, low))
        self.log.place(shape.stock, height - low, Size(width - shape.stock, low))
        return Size(width, height)
