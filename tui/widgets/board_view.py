"""A board's four panels and the log, as the table and the replay both show them."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, ScrollableContainer
from textual.timer import Timer

from engine.records import replace
from tui.drawing.board import AnyBoard, Shape
from tui.drawing.frame import Frame
from tui.drawing.layout import Size, centred, wrapped
from tui.drawing.scene import Scene
from tui.widgets.panel import Drawing, Panel
from tui.words.wording import Shout

SMALLEST_ROOM = Size(80, 22)
"""In less, the board keeps this size and scrolls."""

_TUMBLE_FRAMES, _FRAME_SECONDS = 6, 0.05
_TRAY = Frame("Dice tray", "felt")


class BoardView(ScrollableContainer, can_focus=False, inherit_bindings=False):
    def __init__(self, board: AnyBoard, log: Drawing, prompt: Callable[[], Text]) -> None:
        super().__init__()
        self.board = board
        self._prompt = prompt
        self._table = Panel(lambda size: self.board.table(size), Frame("Table", "felt"), id="table")
        self._bets = Panel(lambda size: self.board.bets(size), Frame("Bets"), id="bets")
        self._tray = Panel(self._draw_tray, _TRAY, id="tray")
        self._stock = Panel(lambda size: self.board.stock(size), Frame("Stock"), id="stock")
        self._story = Panel(log, Frame("Log"), id="log")
        self._panels = (self._table, self._bets, self._tray, self._stock, self._story)
        self.dimmed = False
        self._room = SMALLEST_ROOM
        self._shaped: tuple[Size, Shape] | None = None
        self._shout: Shout | None = None
        self._tumbling: Timer | None = None

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(self._table, self._bets)
        yield self._tray
        yield HorizontalGroup(self._stock, self._story)

    def fit(self, room: Size) -> None:
        self._room = Size(*map(max, room, SMALLEST_ROOM))
        self._shape()
        if room != self._room:
            self.call_after_refresh(self.scroll_to_center, self._tray, animate=False)

    def show(self, scene: Scene[Any], shout: Shout | None, *, tumble: bool = False) -> None:
        """Take a scene to draw. With `tumble`, only the tray moves until the dice have landed."""
        self.board.show(replace(scene, tumble=int(tumble)))
        self._shout = shout
        if tumble:
            self._tumbling = self.set_interval(_FRAME_SECONDS, self._next_frame)

    def land(self) -> None:
        """End the tumble, if there is one."""
        if self._tumbling:
            self._tumbling.stop()
            self._tumbling = None
            self.amend(tumble=0)

    def amend(self, **changes: object) -> None:
        self.board.show(replace(self.board.scene, **changes))
        self.redraw()

    def redraw(self) -> None:
        shout = None if self._tumbling else self._shout
        self._tray.frame = Frame(shout.words, "felt", "heavy", shout.tone, True) if shout else _TRAY
        for panel in self._panels:
            if panel.frame and panel.frame.dimmed != self.dimmed:
                panel.frame = replace(panel.frame, dimmed=self.dimmed)
        if self._tumbling:
            self._tray.redraw()
            return
        self._shape()
        for panel in self._panels:
            panel.redraw()

    def page(self, key: str) -> bool:
        """Scroll whatever does not fit. Whether the key was one for that."""
        if key in ("pageup", "pagedown"):
            rows = 3 if key == "pagedown" else -3
            self.scroll_relative(y=rows, animate=False)
            for panel in self._panels:
                panel.move(rows)
        elif key in ("shift+left", "shift+right"):
            self.scroll_relative(x=10 if key == "shift+right" else -10, animate=False)
        else:
            return False
        return True

    def _next_frame(self) -> None:
        frame = self.board.scene.tumble + 1
        if self._tumbling and frame <= _TUMBLE_FRAMES:
            self.amend(tumble=frame)
        else:
            self.land()

    def _draw_tray(self, size: Size) -> Sequence[Text]:
        room = Size(size.width, size.height - 1)
        prompt = [Text()] if self._tumbling else wrapped(self._prompt(), size.width)
        lines = [*self.board.tray(room), *[Text()] * size.height]
        return lines[: max(0, size.height - len(prompt))] + centred(prompt, Size(size.width, 0))

    def _shape(self) -> None:
        room, shape = self._room, self.board.shape(self._room)
        if self._shaped == (room, shape):
            return
        self._shaped = (room, shape)
        bottom = room.height - shape.top - shape.tray
        sizes = (
            (room.width - shape.bets, shape.top),
            (shape.bets, shape.top),
            (room.width, shape.tray),
            (shape.stock, bottom),
            (room.width - shape.stock, bottom),
        )
        for panel, (width, height) in zip(self._panels, sizes, strict=True):
            panel.styles.width, panel.styles.height = width, height
