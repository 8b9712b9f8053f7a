"""A board's four panels, its log and any overlay, for the table and the replay."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.timer import Timer

from engine.hosting.scenes import Scene
from engine.records import replace
from tui.board.board import AnyBoard
from tui.board.framing import BoardLayout, Foot, draw_foot, draw_tray, is_compact
from tui.board.stacking import money_line
from tui.drawing.actions import Action
from tui.drawing.bars import SMALLEST_WINDOW
from tui.drawing.buttons import Button
from tui.drawing.layout import Size
from tui.drawing.lines import BLANK, Line, Part, wrapped
from tui.drawing.panel import Border, Drawing, Inset, Overlay, Panel
from tui.widgets.canvas import Canvas
from tui.words.wording import Shout

_TUMBLE_FRAMES, _FRAME_SECONDS = 6, 0.05
_FEWEST_ROWS = 12
"""In fewer there is no board at all. A phone whose keyboard is up may have little more."""
_NOTHING_LOST = "Nothing is lost. Make the window larger, or use plain mode."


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
        self.own_seat: int | None = None
        """Whose purse is shown where there is room for only one, in a game without secrets."""
        self.in_place_of_bets: Inset | None = None
        """For a position in which no money is at stake."""
        self.panels = BoardLayout(
            table=Panel(self._draw_table),
            bets=Panel(self._draw_bets),
            tray=Panel(self._draw_tray),
            stock=Panel(lambda size: self.board.stock(size)),
            log=Panel(log),
        )
        self._log = log
        self._prompt, self._buttons, self._landed = prompt, buttons, landed
        self._overlay_panel = Panel(lambda size: ())
        self._room = Size(0, 0)
        self._foot = Foot([], [], 0)
        self._layout: object = None
        self._shout: Shout | None = None
        self._tumbling: Timer | None = None

    @property
    def overflows(self) -> bool:
        """Whether lines are out of sight where no border has room to name the keys for that."""
        return is_compact(self._room) and any(panel.overflows for panel in self.panels)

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
        """Scroll the overlay; or else the panels with more, or the one `at` a place."""
        panels = [p for p in self.panels if at is None or p.holds(*at)]
        for panel in [self._overlay_panel] if self.overlay else panels:
            panel.scroll_within_a_page(rows)
        self.redraw()

    def draw(self, size: Size) -> Iterable[Region]:
        panels, tray = self.panels, self.panels.tray
        in_the_air = self.tumbling and size == self._room
        self._room = size
        self._foot = draw_foot(BLANK if self.tumbling else self._prompt(), self._buttons(), size)
        if not in_the_air:
            self._lay_out()
        changed = [
            Region(panel.left, panel.top + y, panel.size.width, 1)
            for panel in ([tray] if in_the_air else panels)
            if panel.size.height
            for y in panel.draw()
        ]
        over = self._overlay_panel
        if self.overlay:
            self.overlay.place_in(over, size)
            changed += [Region(over.left, over.top + y, over.size.width, 1) for y in over.draw()]
        places = [(panel.left, panel.top, panel.size) for panel in (*panels, over)]
        layout = (places, bool(self.overlay))
        was, self._layout = self._layout, layout
        whole = Region(0, 0, *size)
        return [whole] if was != self._layout else filter(whole.overlaps, changed)

    def row(self, y: int) -> Strip:
        ink_console, width, over = self.app.ink_console, self._room.width, self._overlay_panel
        dimmed = bool(self.overlay)
        panels = [panel for panel in self.panels if panel.holds(panel.left, y)]
        segments = [s for p in panels for s in p.segments(y - p.top, ink_console, dimmed=dimmed)]
        strip = Strip(segments, width if panels else 0)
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

    def _lay_out(self) -> None:
        panels, board, room, inset = self.panels, self.board, self._room, self.inset
        # A shout would give away how the dice will fall.
        shout = None if self.tumbling else board.final_shout() or self._shout
        panels.arrange(board, room, self._foot, inset)
        panels.frame(board, room, shout, inset, self._draw_money)
        if self.in_place_of_bets:
            panels.bets.border = Border(self.in_place_of_bets.title)
        if room.width >= SMALLEST_WINDOW.width and room.height >= _FEWEST_ROWS:
            panels.log.drawing = inset.drawing if inset else self._log
            return
        for panel in panels:
            panel.place(0, 0, room if panel is panels.log else Size(0, 0))
        panels.log.border = None
        panels.log.drawing = lambda size: wrapped(_NOTHING_LOST, size.width)

    def _draw_bets(self, size: Size) -> Sequence[Line]:
        return (self.in_place_of_bets.drawing if self.in_place_of_bets else self.board.bets)(size)

    def _draw_money(self, width: int) -> Line:
        if self.in_place_of_bets:
            return BLANK
        scene = self.board.scene
        seat = scene.turn if self.own_seat is None else self.own_seat
        is_private = scene.viewer >= 0 and self.board.rules.about.secrets
        return money_line(self.board, scene.viewer if is_private else seat, width)

    def _draw_table(self, size: Size) -> Sequence[Line]:
        return (self.board.table_alone if is_compact(self._room) else self.board.table)(size)

    def _draw_tray(self, size: Size) -> Sequence[Line]:
        if self.overlay:
            return ()
        hides_dice = self.inset and self.inset.hides("tray")
        return draw_tray(None if hides_dice else self.board, self._foot, size)


def coach_inset(title: str, notes: Sequence[Part], view: BoardView, extra: Part = "") -> Inset:
    """The inset for the coach's notes, with `extra` too if there is room.

    It takes Stock's place only if the notes need it.
    """

    def lines_of(parts: Sequence[Part], width: int) -> list[Line]:
        return [each for part in parts for each in wrapped(part, width) if each.plain]

    def draw(size: Size) -> list[Line]:
        everything = lines_of([*notes, extra], size.width)
        return everything if len(everything) <= size.height else lines_of(notes, size.width)

    narrow, room = Inset(title, draw), Size(*view.size)
    if is_compact(room):
        return narrow
    shape = view.board.shape(room)
    log = Size(room.width - shape.stock, room.height - shape.top - shape.tray)
    inside = narrow.border.room_in(log)
    return narrow._replace(wide=len(lines_of(notes, inside.width)) > inside.height)
