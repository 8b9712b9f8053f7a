"""Where a board's panels go, and what every board has around them: borders, prompt, buttons."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tui.board.board import AnyBoard, Titles, button_rows
from tui.drawing.actions import Action
from tui.drawing.buttons import Button, draw_buttons
from tui.drawing.layout import Size, centred
from tui.drawing.lines import BLANK, Line, line, wrapped
from tui.drawing.panel import Border, Inset, Panel
from tui.words.wording import Shout

SMALLEST_ROOM = Size(80, 22)
"""What a board is designed for. In less height it scrolls; in less width its panels stack."""
NARROWEST = 40
_BARE_TRAY = 4
"""The border and two lines of prompt."""

_FEWEST_ROWS = 2
"""The least that a board can draw in: a name over a row of dice."""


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


def borders(board: AnyBoard) -> tuple[Border, Border, Border]:
    """The borders of Table, Bets and Stock."""
    return _borders(board.titles(), board.odds_legend())


@lru_cache(maxsize=8)
def _borders(titles: Titles, legend: str) -> tuple[Border, Border, Border]:
    table = Border(_titled("Table", titles.table), "felt", footnote=legend)
    return table, Border(_titled("Bets", titles.bets)), Border(_titled("Stock", titles.stock))


def tray_border(board: AnyBoard, shout: Shout | None) -> Border:
    """The tray's border, with any shout and whose turn it is. A person's turn is lit."""
    scene, title = board.scene, _titled("Dice tray", board.titles().tray)
    turn, is_a_persons = BLANK, False
    if scene.turn is not None:
        is_a_persons = not scene.bots[scene.turn]
        whose = " (stand-in)" if scene.is_away(scene.turn) else ""
        words = f"  ▶ {board.names[scene.turn]}{whose} to play  "
        turn = line((words, "shout.gold" if is_a_persons else "turn"))
    if shout:
        words = f"   {shout.words}   "
        middle = line((words, f"shout.{shout.tone}"))
        return Border(title, "felt", "heavy", shout.tone, middle=middle, right=turn)
    if is_a_persons:
        return Border(title, "felt", "heavy", "gold", middle=turn)
    return Border(title, "felt", middle=turn)


def draw_tray(
    board: AnyBoard, prompt: Line, buttons: Sequence[Button], button_rows: int, size: Size
) -> list[Line]:
    """Draw the tray: the board's own lines if there is room, the prompt and the buttons."""
    rows = button_rows if buttons else 0
    foot = centred(wrapped(prompt, size.width), Size(size.width, 0))
    if buttons:
        foot += draw_buttons(tuple(buttons), Size(size.width, rows))
    room = Size(size.width, size.height - 1 - rows)
    lines = [*(board.tray(room) if room.height >= _FEWEST_ROWS else ()), *[BLANK] * size.height]
    return lines[: max(0, size.height - len(foot))] + foot


def with_answer(buttons: Sequence[Button], answer: Action) -> list[Button]:
    """The buttons, with the answer in place of the one that has its key, or else of all."""
    if not any(each.action.key == answer.key for each in buttons):
        return [Button(answer)]
    return [
        Button(answer, width=max(each.caption_width, len(answer.label)))
        if each.action.key == answer.key
        else each
        for each in buttons
    ]


def _titled(panel: str, addition: str) -> str:
    return f"{panel}: {addition}" if addition else panel
