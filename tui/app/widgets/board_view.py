"""A board's four panels, its log and any card over them, as the table and the replay show them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.timer import Timer

from engine.records import replace
from tui.app.widgets.panel import Canvas
from tui.board.arrangement import Panels
from tui.board.board import AnyBoard
from tui.board.scene import Scene
from tui.drawing.card import Card
from tui.drawing.frame import Frame
from tui.drawing.layout import Size, centred
from tui.drawing.lines import BLANK, Line, wrapped
from tui.drawing.pane import Drawing, Pane
from tui.words.wording import Shout

_TUMBLE_FRAMES, _FRAME_SECONDS = 6, 0.05
_TRAY = Frame("Dice tray", "felt")


class BoardView(Canvas):
    """One widget, so that no step needs a new layout, and no edge beneath a card cuts a name."""

    def __init__(
        self, board: AnyBoard, log: Drawing, prompt: Callable[[], Line], landed: Callable[[], None]
    ) -> None:
        super().__init__()
        self.board = board
        self.card: Card | None = None
        self.panels = Panels(
            table=Pane(lambda size: self.board.table(size), Frame("Table", "felt")),
            bets=Pane(lambda size: self.board.bets(size), Frame("Bets")),
            tray=Pane(self._draw_tray, _TRAY),
            stock=Pane(lambda size: self.board.stock(size), Frame("Stock")),
            log=Pane(log, Frame("Log")),
        )
        self._prompt, self._landed = prompt, landed
        self._over = Pane(lambda size: ())
        self._room = self._whole = Size(0, 0)
        self._scrolled = 0
        self._layout: object = None
        self._shout: Shout | None = None
        self._tumbling: Timer | None = None

    @property
    def overflows(self) -> bool:
        return self._whole.height > self._room.height

    @property
    def tumbling(self) -> bool:
        return self._tumbling is not None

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
            self.board.show(replace(self.board.scene, tumble=0))
            self._landed()

    def amend(self, **changes: object) -> None:
        self.board.show(replace(self.board.scene, **changes))
        self.redraw()

    def move(self, rows: int, at: tuple[int, int] | None = None) -> None:
        """Scroll the card; or the panels that have more, or the one `at` a place; or the whole."""
        panes = [p for p in self.panels if at is None or p.holds(at[0], at[1] + self._scrolled)]
        moved = [pane.scroll(rows) for pane in ([self._over] if self.card else panes)]
        if not any(moved) and not self.card:
            self._scrolled += rows
        self.redraw()

    def draw(self, size: Size) -> Iterable[Region]:
        panels, tray, resized = self.panels, self.panels.tray, size != self._room
        in_the_air = self.tumbling and not resized
        shout = None if self._tumbling else self._shout
        tray.frame = Frame(shout.words, "felt", "heavy", shout.tone, True) if shout else _TRAY
        if not in_the_air:
            self._room, self._whole = size, panels.arrange(self.board, size)
        wanted = tray.top + tray.size.height - size.height if resized else self._scrolled
        self._scrolled = max(0, min(self._whole.height - size.height, wanted))
        changed = [
            Region(pane.left, pane.top + y - self._scrolled, pane.size.width, 1)
            for pane in ([tray] if in_the_air else panels)
            for y in pane.draw()
        ]
        over = self._over
        if self.card:
            self.card.lay(over, size)
            changed += [Region(over.left, over.top + y, over.size.width, 1) for y in over.draw()]
        places = [(pane.left, pane.top, pane.size) for pane in (*panels, over)]
        was, self._layout = self._layout, (places, self._scrolled, self.card and self.card.low)
        whole = Region(0, 0, *size)
        return [whole] if was != self._layout else filter(whole.overlaps, changed)

    def row(self, y: int) -> Strip:
        inkwell, width, over = self.app.inkwell, self._room.width, self._over
        dimmed, at = bool(self.card and not self.card.low), y + self._scrolled
        panes = [pane for pane in self.panels if pane.holds(pane.left, at)]
        segments = [s for p in panes for s in p.segments(at - p.top, inkwell, dimmed=dimmed)]
        strip = Strip(segments, self._whole.width if panes else 0)
        strip = strip.adjust_cell_length(width, inkwell.get_style("ground.room"))
        if not (self.card and over.holds(over.left, y)):
            return strip
        card = Strip(over.segments(y - over.top, inkwell), over.size.width)
        return Strip.join([strip.crop(0, over.left), card, strip.crop(over.left + over.size.width)])

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.move(1, event.offset)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.move(-1, event.offset)

    def _next_frame(self) -> None:
        frame = self.board.scene.tumble + 1
        if self._tumbling and frame <= _TUMBLE_FRAMES:
            self.amend(tumble=frame)
        else:
            self.land()

    def _draw_tray(self, size: Size) -> Sequence[Line]:
        room = Size(size.width, size.height - 1)
        prompt = [BLANK] if self._tumbling else wrapped(self._prompt(), size.width)
        lines = [*self.board.tray(room), *[BLANK] * size.height]
        return lines[: max(0, size.height - len(prompt))] + centred(prompt, Size(size.width, 0))
