"""A board's four panels, its log and any overlay, for the table and the replay."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.timer import Timer

from engine.hosting.scenes import Scene
from engine.records import replace
from tui.board.board import AnyBoard, button_rows
from tui.board.framing import SMALLEST_ROOM, BoardLayout, borders, draw_tray, tray_border
from tui.drawing.actions import Action
from tui.drawing.buttons import Button
from tui.drawing.layout import Size
from tui.drawing.lines import BLANK, Line, Part, wrapped
from tui.drawing.panel import Border, Drawing, Inset, Overlay, Panel
from tui.widgets.canvas import Canvas
from tui.words.wording import Shout

_TUMBLE_FRAMES, _FRAME_SECONDS = 6, 0.05
_LOG = Border("Log")


class BoardView(Canvas):
    """A whole board, drawn in one widget.

    As one widget, no step needs a new layout, and no edge under an overlay cuts a name.
    """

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
        self.inset: Inset | None = None
        self.tray_action: Action | None = None
        """What a click on the tray does, where there is nothing else to click."""
        self.panels = BoardLayout(
            table=Panel(lambda size: self.board.table(size)),
            bets=Panel(lambda size: self.board.bets(size)),
            tray=Panel(self._draw_tray),
            stock=Panel(lambda size: self.board.stock(size)),
            log=Panel(log, _LOG),
        )
        self._log = log
        self._prompt, self._buttons, self._landed = prompt, buttons, landed
        self._overlay_panel = Panel(lambda size: ())
        self._room = self._whole = Size(0, 0)
        self._scrolled = 0
        self._lowest = self.panels.tray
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
            panel.scroll_within_a_page(rows)
            for panel in ([self._overlay_panel] if self.overlay else panels)
        ]
        if not any(moved) and not self.overlay:
            self._scrolled += rows
        self.redraw()

    def draw(self, size: Size) -> Iterable[Region]:
        panels, tray, resized = self.panels, self.panels.tray, size != self._room
        in_the_air = self.tumbling and not resized
        if not in_the_air:
            self._frame_panels()
            self._room, self._whole = size, panels.arrange(self.board, size, self.inset)
        # In a small terminal, keep in sight the tray's foot, or an inset that has just opened.
        lowest = panels.log if self.inset else tray
        moved, self._lowest = resized or lowest is not self._lowest, lowest
        wanted = lowest.top + lowest.size.height - size.height if moved else self._scrolled
        self._scrolled = max(0, min(self._whole.height - size.height, wanted))
        changed = [
            Region(panel.left, panel.top + y - self._scrolled, panel.size.width, 1)
            for panel in ([tray] if in_the_air else panels)
            if panel.size.height
            for y in panel.draw()
        ]
        over = self._overlay_panel
        if self.overlay:
            self.overlay.place_in(over, size)
            changed += [Region(over.left, over.top + y, over.size.width, 1) for y in over.draw()]
        places = [(panel.left, panel.top, panel.size) for panel in (*panels, over)]
        layout = (places, self._scrolled, bool(self.overlay))
        was, self._layout = self._layout, layout
        whole = Region(0, 0, *size)
        return [whole] if was != self._layout else filter(whole.overlaps, changed)

    def row(self, y: int) -> Strip:
        ink_console, width, over = self.app.ink_console, self._room.width, self._overlay_panel
        dimmed, at = bool(self.overlay), y + self._scrolled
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
        """The action that a click there performs. Under an overlay, the board takes none."""
        if self.overlay:
            return self._overlay_panel.action_at(x, y)
        y += self._scrolled
        action = next((panel.action_at(x, y) for panel in self.panels if panel.holds(x, y)), None)
        return action or (self.tray_action if self.panels.tray.holds(x, y) else None)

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

    def _frame_panels(self) -> None:
        """Set the panels' borders.

        While dice tumble there is no shout, since it would give away how they fall.
        """
        panels, inset = self.panels, self.inset
        panels.table.border, panels.bets.border, panels.stock.border = borders(self.board)
        panels.tray.border = tray_border(self.board, None if self.tumbling else self._shout)
        border = inset.border if inset else _LOG
        if border != panels.log.border:
            panels.log.start_over(at_end=bool(inset and inset.opens_at_end))
        panels.log.border, panels.log.drawing = border, inset.drawing if inset else self._log

    def _draw_tray(self, size: Size) -> Sequence[Line]:
        prompt = BLANK if self._tumbling else self._prompt()
        return draw_tray(self.board, prompt, self._buttons(), button_rows(self._room), size)


def coach_inset(title: str, notes: Sequence[Part], view: BoardView, extra: Part = "") -> Inset:
    """The inset for the coach's notes, with `extra` too if there is room.

    It takes Stock's place only if the notes need it.
    """

    def lines_of(parts: Sequence[Part], width: int) -> list[Line]:
        return [each for part in parts for each in wrapped(part, width) if each.plain]

    def draw(size: Size) -> list[Line]:
        everything = lines_of([*notes, extra], size.width)
        return everything if len(everything) <= size.height else lines_of(notes, size.width)

    narrow, room = Inset(title, draw), Size(*map(max, view.size, SMALLEST_ROOM))
    shape = view.board.shape(room)
    log = Size(room.width - shape.stock, room.height - shape.top - shape.tray)
    inside = narrow.border.room_in(log)
    return narrow._replace(wide=len(lines_of(notes, inside.width)) > inside.height)
