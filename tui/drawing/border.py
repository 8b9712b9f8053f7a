"""The border around a panel."""

from functools import lru_cache
from typing import Literal

from engine.records import Record
from tui.drawing.layout import Size
from tui.drawing.lines import BLANK, Line, cut, line

_GLYPHS = {"round": "╭─╮│╰╯", "heavy": "┏━┓┃┗┛", "double": "╔═╗║╚╝"}


class Border(Record):
    title: str = ""
    background: Literal["panel", "felt"] = "panel"
    style: Literal["round", "heavy", "double"] = "round"
    ink: str = "rail"
    padding: int = 1
    middle: Line = BLANK
    right: Line = BLANK
    """These two are set in the top edge, and the title gives way to them."""
    footnote: str = ""
    """Set in the bottom edge."""

    def room_in(self, size: Size) -> Size:
        return Size(max(1, size.width - 2 - 2 * self.padding), max(1, size.height - 2))

    def top(self, width: int) -> Line:
        return _top(self, width)

    def bottom(self, width: int, more: str) -> Line:
        """Draw the bottom edge. `more` points to lines that are out of sight."""
        return _bottom(self, width, more)

    def sides(self) -> tuple[str, str]:
        edge, gap = _GLYPHS[self.style][3], " " * self.padding
        return edge + gap, gap + edge


@lru_cache(maxsize=64)
def _top(border: Border, width: int) -> Line:
    left, edge, right = tuple(_GLYPHS[border.style][:3])
    middle = cut(border.middle, width - 4)
    last = border.right if middle.width + border.right.width <= width - 4 else BLANK
    room = width - 4 - middle.width - last.width
    title = line((border.title and f" {border.title} ", "strong"))
    title = BLANK if middle and title.width > room else cut(title, room)
    spare = max(0, room - title.width)
    before = max(0, min(spare, (width - middle.width) // 2 - 2 - title.width))
    return line(
        *((left + edge, border.ink), title, (edge * before, border.ink), middle),
        *((edge * (spare - before), border.ink), last, (edge + right, border.ink)),
    )


@lru_cache(maxsize=64)
def _bottom(border: Border, width: int, more: str) -> Line:
    _, edge, _, _, left, right = tuple(_GLYPHS[border.style])
    note = line((more and f" {more} PgUp PgDn ", "gold"))
    if border.footnote and not more and len(border.footnote) <= width - 6:
        note = line((f" {border.footnote} ", "soft"))
    return line(
        (left + edge * (width - 3 - note.width), border.ink), note, (edge + right, border.ink)
    )
