"""A board's four panels, its log and any overlay, for the table and the replay."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.timer import Timer

from engine.hosting.scenes import Scene
from engine.records import replace
from tui.app.widgets.canvas import Canvas
from tui.board.arrangement import BoardLayout
from tui.board.board import AnyBoard, button_rows
from tui.drawing.actions import Action
from tui.drawing.border import Border
from tui.drawing.buttons import Button, draw_buttons
from tui.drawing.layout import Size, centred
from tui.drawing.lines import BLANK, Line, wrapped
from tui.drawing.overlay import Overlay
from tui.drawing.panel import Drawing, Panel
from tui.words.wording import Shout

_TUMBLE_FRAMES, _FRAME_SECONDS = 6, 0.05
_TRAY = Border("Dice tray", "felt")


class BoardView(Canvas):
    """One widget, so that no step needs a new layout, and no edge under an overlay cuts a name."""

    def __init__(
        self,
        board: AnyBoard,
        log: Drawing,
        prompt: Callable[[], Line],
        buttons: Callable[[], Sequence[Button]],
        landed: Callable[[], None],
    ) -> None:
        super().__init__()
        self.board = board
        self.overlay: Overlay | None = None
        self.panels = BoardLayout(
            table=Panel(lambda size: self.board.table(size), Border("Table", "felt")),
            bets=Panel(lambda size: self.board.bets(size), Border("Bets")),
            tray=Panel(self._draw_tray, _TRAY),
            stock=Panel(lambda size: self.board.stock(size), Border("Stock")),
            log=Panel(log, Border("Log")),
        )
        self._prompt, self._buttons, self._landed = prompt, buttons, landed
        self._overlay_panel = Panel(lambda size: ())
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
        self.board.show(replace(scene, tumble=1 if tumble else 0))
        self._shout = shout
        if tumble:
            self._tumbling = self.set_interval(_FRAME_SECONDS, self._next_frame)

    def end_tumble(self) -> None:
        if self._tumbling:
            self._tumbling.stop()
            self._tumbling = None
            self.board.show(replace(self.board.scene, tumble=0))
            self._landed()

    def update_scene(self, **changes: object) -> None:
        self.board.show(replace(self.board.scene, **changes))
        self.redraw()

    def scroll_rows(self, rows: int, at: tuple[int, int] | None = None) -> None:
        """Scroll the overlay; or the panels with more, or the one `at` a place; or the whole."""
        panels = [p for p in self.panels if at is None or p.holds(at[0], at[1] + self._scrolled)]
        moved = [
            panel.scroll(rows) for panel in ([self._overlay_panel] if self.overlay else panels)
        ]
        if not any(moved) and not self.overlay:
            self._scrolled += rows
        self.redraw()

    def draw(self, size: Size) -> Iterable[Region]:
        panels, tray, resized = self.panels, self.panels.tray, size != self._room
        in_the_air = self.tumbling and not resized
        shout = None if self._tumbling else self._shout
        titles = self.board.titles()
        panels.table.border = Border(_titled("Table", titles.table), "felt")
        panels.bets.border = Border(_titled("Bets", titles.bets))
        panels.stock.border = Border(_titled("Stock", titles.stock))
        tray.border = Border(_titled("Dice tray", titles.tray), "felt")
        if shout:
            tray.border = Border(shout.words, "felt", "heavy", shout.tone, True)
        if not in_the_air:
            self._room, self._whole = size, panels.arrange(self.board, size)
        wanted = tray.top + tray.size.height - size.height if resized else self._scrolled
        self._scrolled = max(0, min(self._whole.height - size.height, wanted))
        changed = [
            Region(panel.left, panel.top + y - self._scrolled, panel.size.width, 1)
            for panel in ([tray] if in_the_air else panels)
            for y in panel.draw()
        ]
        over = self._overlay_panel
        if self.overlay:
            self.overlay.place_in(over, size)
            changed += [Region(over.left, over.top + y, over.size.width, 1) for y in over.draw()]
        places = [(panel.left, panel.top, panel.size) for panel in (*panels, over)]
        layout = (places, self._scrolled, self.overlay and self.overlay.at_bottom)
        was, self._layout = self._layout, layout
        whole = Region(0, 0, *size)
        return [whole] if was != self._layout else filter(whole.overlaps, changed)

    def row(self, y: int) -> Strip:
        ink_console, width, over = self.app.ink_console, self._room.width, self._overlay_panel
        dimmed, at = bool(self.overlay and not self.overlay.at_bottom), y + self._scrolled
        panels = [panel for panel in self.panels if panel.holds(panel.left, at)]
        segments = [s for p in panels for s in p.segments(at - p.top, ink_console, dimmed=dimmed)]
        strip = Strip(segments, self._whole.width if panels else 0)
        strip = strip.adjust_cell_length(width, ink_console.get_style("background.room"))
        if not (self.overlay and over.holds(over.left, y)):
            return strip
        overlay = Strip(over.segments(y - over.top, ink_console), over.size.width)
        return Strip.join(
            [strip.crop(0, over.left), overlay, strip.crop(over.left + over.size.width)]
        )

    def action_under(self, x: int, y: int) -> Action | None:
        """A dimmed board takes no clicks."""
        if self.overlay and (self._overlay_panel.holds(x, y) or not self.overlay.at_bottom):
            return self._overlay_panel.action_at(x, y)
        y += self._scrolled
        return next((panel.action_at(x, y) for panel in self.panels if panel.holds(x, y)), None)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.scroll_rows(1, event.offset)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_rows(-1, event.offset)

    def _next_frame(self) -> None:
        frame = self.board.scene.tumble + 1
        if self._tumbling and frame <= _TUMBLE_FRAMES:
            self.update_scene(tumble=frame)
        else:
            self.end_tumble()

    def _draw_tray(self, size: Size) -> Sequence[Line]:
        buttons = tuple(self._buttons())
        rows = button_rows(self._room) if buttons else 0
        prompt = [BLANK] if self._tumbling else wrapped(self._prompt(), size.width)
        foot = centred(prompt, Size(size.width, 0))
        if buttons:
            foot += draw_buttons(buttons, Size(size.width, rows))
        lines = [*self.board.tray(Size(size.width, size.height - 1 - rows)), *[BLANK] * size.height]
        return lines[: max(0, size.height - len(foot))] + foot


def _titled(panel: str, addition: str) -> str:
    return f"{panel}: {addition}" if addition else panel
