"""The border around a panel."""

from functools import lru_cache
from typing import Literal

from engine.records import Record
from tui.drawing.layout import Size, fit
from tui.drawing.lines import Line, line

_GLYPHS = {"round": "╭─╮│╰╯", "heavy": "┏━┓┃┗┛", "double": "╔═╗║╚╝"}


class Border(Record):
    title: str = ""
    background: Literal["panel", "felt"] = "panel"
    style: Literal["round", "heavy", "double"] = "round"
    ink: str = "rail"
    highlighted: bool = False
    """The title stands out, in the middle. The ink is then a tone."""
    padding: int = 1

    def room_in(self, size: Size) -> Size:
        return Size(max(1, size.width - 2 - 2 * self.padding), max(1, size.height - 2))

    def top(self, width: int) -> Line:
        return _top(self, width)

    def bottom(self, width: int, more: str) -> Line:
        """`more` points to lines that are out of sight."""
        _, edge, _, _, left, right = tuple(_GLYPHS[self.style])
        note = more and f" {more} PgUp PgDn "
        before = left + edge * (width - 3 - len(note))
        return line((before, self.ink), (note, "gold"), (edge + right, self.ink))

    def sides(self) -> tuple[str, str]:
        edge, gap = _GLYPHS[self.style][3], " " * self.padding
        return edge + gap, gap + edge


@lru_cache(maxsize=64)
def _top(border: Border, width: int) -> Line:
    left, edge, right = tuple(_GLYPHS[border.style][:3])
    if border.highlighted:
        title = line((f"   {border.title}   ", f"shout.{border.ink}"))
    else:
        title = line((border.title and f" {border.title} ", "strong"))
    title = fit(title, max(1, width - 4)) if title.width > width - 4 else title
    spare = width - 2 - title.width
    before = spare // 2 if border.highlighted else 1
    return line(
        (left + edge * before, border.ink), title, (edge * (spare - before) + right, border.ink)
    )
