"""The coach's words, set into a board."""

from collections.abc import Sequence

from tui.app.widgets.board_view import BoardView
from tui.board.arrangement import SMALLEST_ROOM
from tui.drawing.layout import Size
from tui.drawing.lines import Line, Part, wrapped
from tui.drawing.overlay import Inset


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
