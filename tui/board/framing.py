"""Where a board's panels go, and what every board has around them: borders, prompt, buttons."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.records import Record, replace
from tui.board.board import AnyBoard, Titles, Want, button_rows
from tui.board.stacking import share_rows
from tui.drawing.actions import Action
from tui.drawing.buttons import Button, draw_buttons
from tui.drawing.dice import SMALL
from tui.drawing.layout import Size, centred
from tui.drawing.lines import BLANK, Line, line, wrapped
from tui.drawing.panel import Border, Inset, Panel
from tui.words.wording import Shout

SMALLEST_ROOM = Size(80, 22)
"""The least that holds panels side by side. In less, they stand in one column."""

_PROMPT_ROWS = 2
"""Kept for the prompt in one column, so that one that wraps moves nothing."""
_INSET_ROWS = 4
"""What an inset may take in one column before the board has had its own."""
_LOG = Border("Log")


def is_compact(room: Size) -> bool:
    return room.width < SMALLEST_ROOM.width or room.height < SMALLEST_ROOM.height


class Foot(Record):
    """The foot of the tray."""

    prompt: list[Line]
    buttons: list[Line]
    rows: int
    """The rows that are kept for the two, which a long prompt exceeds."""

    @property
    def height(self) -> int:
        return max(self.rows, len(self.prompt) + len(self.buttons))


def draw_foot(prompt: Line, buttons: Sequence[Button], room: Size) -> Foot:
    compact = is_compact(room)
    width = Border(is_open=compact).room_in(room).width
    drawn = draw_buttons(tuple(buttons), Size(width, 1 if compact else button_rows(room)))
    rows = _PROMPT_ROWS + len(drawn) if compact else 1 + max(len(drawn), button_rows(room))
    return Foot(centred(wrapped(prompt, width), Size(width, 0)), drawn, rows)


def draw_tray(board: AnyBoard | None, foot: Foot, size: Size) -> list[Line]:
    """Draw the board's dice over the foot. They shrink rather than lose a row to a long prompt."""
    rows = max(0, size.height - len(foot.prompt) - len(foot.buttons))
    lines: Sequence[Line] = ()
    if board and rows:
        lines = board.tray(Size(size.width, max(1, size.height - foot.rows)))
        if any(each.plain.strip() for each in lines[rows:]):
            lines = board.tray(Size(size.width, rows))
    return [*lines, *[BLANK] * rows][:rows] + foot.prompt + foot.buttons


class BoardLayout(NamedTuple):
    table: Panel
    bets: Panel
    tray: Panel
    stock: Panel
    log: Panel
    """The log, or the inset that is in its place."""

    def frame(
        self,
        board: AnyBoard,
        room: Size,
        shout: Shout | None,
        inset: Inset | None,
        draw_money: Callable[[int], Line],
    ) -> None:
        """Border the arranged panels. With no Bets, another's top edge has the money."""
        compact, has_money = is_compact(room), not (inset and inset.hides("bets"))
        table, bets, stock = _borders(board.titles(), board.odds_legend(), compact=compact)
        tray, log = _tray_border(board, shout), inset.border if inset else _LOG
        if has_money and compact:
            table = replace(table, right=draw_money(room.width - 3))
        elif has_money and not self.bets.size.height:
            log = replace(log, right=draw_money(room.width // 2))
        if compact:
            tray, log = replace(tray, title="", is_open=True), replace(log, is_open=True)
        if log != self.log.border:
            self.log.start_over(at_end=bool(inset and inset.opens_at_end))
        for panel, border in zip(self, (table, bets, tray, stock, log), strict=True):
            panel.border = border
        if compact and self.log.size.height < 3 and not inset:
            # Another line of talk is worth more than the log's title.
            self.log.border = None

    def arrange(self, board: AnyBoard, room: Size, foot: Foot, inset: Inset | None) -> None:
        """Place every panel. One that gives way has no height."""
        if is_compact(room):
            self._stack(board, room, foot, inset)
            return
        width, height = room
        top, tray, bets, stock = board.shape(room)
        if inset and inset.wide:
            bare, left, stock = foot.height + 3, height - inset.rows - 2, 0
            tray = bare if inset.hides("tray") else tray
            bets = 0 if inset.hides("bets") else bets
            if inset.hides("table") or left - top < min(tray, foot.height + 2 + SMALL.height):
                top = 0
            tray = min(tray, max(bare, left - top))
        low = height - top - tray
        self.table.place(0, 0, Size(width - bets, top))
        self.bets.place(width - bets, 0, Size(bets, top if bets else 0))
        self.tray.place(0, top, Size(width, tray))
        self.stock.place(0, height - low, Size(stock, low if stock else 0))
        self.log.place(stock, height - low, Size(width - stock, low))

    def _stack(self, board: AnyBoard, room: Size, foot: Foot, inset: Inset | None) -> None:
        """Place the panels in one column. The tray is last, so the buttons are under the thumb."""
        wants, given = list(board.wants(room.width - 2)), {"table": 0, "tray": 1, "log": 0}
        if inset and (kept := inset.keeps_only) is not None:
            wants = [Want(each.panel, each.rows) for each in wants if each.panel == kept]
            given = {"tray": int(kept == "tray"), "log": 0}
        if inset and inset.rows:
            # More than its own, by the rows that a long prompt borrows below.
            wants.insert(0, Want("log", inset.rows + foot.height - foot.rows, 1))
        elif inset:
            needs = len(inset.drawing(Size(room.width - 2, 1)))
            wants[:0] = [Want("log", min(needs, _INSET_ROWS), 1)]
            wants.insert(3, Want("log", needs, 1))
        shares = share_rows(room.height - foot.rows, given, wants)
        borrowed = min(foot.height - foot.rows, max(0, shares["log"] - bool(inset)))
        shares["log"] -= borrowed
        shares["tray"] += foot.rows + borrowed
        top = 0
        for name in ("table", "stock", "bets", "log", "tray"):
            rows = shares.get(name, -1) + 1
            getattr(self, name).place(0, top, Size(room.width, rows))
            top += rows


@lru_cache(maxsize=8)
def _borders(titles: Titles, legend: str, *, compact: bool) -> tuple[Border, Border, Border]:
    """The borders of Table, Bets and Stock."""
    return (
        Border(_titled("Table", titles.table), "felt", footnote=legend, is_open=compact),
        Border(_titled("Bets", titles.bets), is_open=compact),
        Border(_titled("Stock", titles.stock), is_open=compact),
    )


def _tray_border(board: AnyBoard, shout: Shout | None) -> Border:
    """The tray's border, with any shout and whose turn it is. A person's turn is lit."""
    scene, title = board.scene, _titled("Dice tray", board.titles().tray)
    turn, is_a_persons = BLANK, False
    if scene.turn is not None and not (shout and shout.hold):
        is_a_persons = not scene.bots[scene.turn]
        whose = " (stand-in)" if scene.is_away(scene.turn) else ""
        words = f"  ▶ {board.names[scene.turn]}{whose} to play  "
        turn = line((words, "shout.gold" if is_a_persons else "turn"))
    if shout:
        words = f"   {shout.words}   "
        middle = line((words, f"shout.{shout.tone}"))
        apart = turn and line(("━", shout.tone), turn)
        return Border(title, "felt", "heavy", shout.tone, middle=middle, right=apart)
    if is_a_persons:
        return Border(title, "felt", "heavy", "gold", middle=turn)
    return Border(title, "felt", middle=turn)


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
