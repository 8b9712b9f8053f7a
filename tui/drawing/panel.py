"""A bordered rectangle of drawn lines: a board's own, laid over it, or set into it."""

import sys
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

from rich.console import Console
from rich.segment import Segment
from rich.style import Style

from engine.records import Record
from engine.text import capitalised
from tui.drawing.actions import Action
from tui.drawing.layout import Size
from tui.drawing.lines import BLANK, Line, cut, line

_GLYPHS = {"round": "╭─╮│╰╯", "heavy": "┏━┓┃┗┛", "double": "╔═╗║╚╝"}

Drawing = Callable[[Size], Sequence[Line]]

_INK = itemgetter(1)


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
    is_open: bool = False
    """Whether it is only a rule above the lines, which leaves a small window more room."""

    @property
    def margin(self) -> int:
        """The cells on either side of the lines."""
        return 1 if self.is_open else 1 + self.padding

    def room_in(self, size: Size) -> Size:
        if self.is_open:
            return Size(max(1, size.width - 2), size.height - 1)
        return Size(max(1, size.width - 2 - 2 * self.padding), max(1, size.height - 2))

    def around(self, rows: list[Line], width: int, more: str) -> list[Line]:
        """Put the top and bottom edges to rows. `more` points to lines that are out of sight."""
        if self.is_open:
            return [_rule(self, width, more), *rows]
        return [_top(self, width), *rows, _bottom(self, width, more)]

    def sides(self) -> tuple[str, str]:
        if self.is_open:
            return " ", " "
        edge, gap = _GLYPHS[self.style][3], " " * self.padding
        return edge + gap, gap + edge


@lru_cache(maxsize=64)
def _rule(border: Border, width: int, more: str) -> Line:
    """Draw an open border. Short of room, it has a part of its title, or none."""
    edge = _GLYPHS[border.style][1]
    middle, last = cut(border.middle, width - 2), line(border.right, (more, "turn"))
    last = last if middle.width + last.width <= width - 2 else BLANK
    room = width - 2 - middle.width - last.width
    name, _, addition = border.title.partition(": ")
    forms = (border.title, addition, addition.partition(", ")[0], name)
    titles = (line((f" {capitalised(each)} ", "strong")) for each in forms if each)
    title = next((each for each in titles if each.width <= room), BLANK)
    spare = room - title.width
    before = max(0, min(spare, (width - middle.width) // 2 - 1 - title.width))
    return line(
        *((edge, border.ink), title, (edge * before, border.ink), middle),
        *((edge * (spare - before), border.ink), last, (edge, border.ink)),
    )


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


class Panel:
    """A rectangle of drawn lines. Those beyond its height scroll, and its border says so."""

    def __init__(self, drawing: Drawing, border: Border | None = None) -> None:
        self.drawing = drawing
        self.border = border
        self.left = self.top = 0
        self.size = Size(0, 0)
        self.lines: Sequence[Line] = ()
        self._first = self._hidden = 0
        self._rows: list[Line] = []
        self._drawn_as: object = None

    @property
    def overflows(self) -> bool:
        return bool(self.size.height and self._hidden)

    def place(self, left: int, top: int, size: Size) -> None:
        self.left, self.top, self.size = left, top, size

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.left < self.size.width and 0 <= y - self.top < self.size.height

    def action_at(self, x: int, y: int) -> Action | None:
        """What a click does, at a place in the same terms as `left` and `top`."""
        column, row = x - self.left, y - self.top
        if not self.holds(x, y) or row >= len(self._rows):
            return None
        inset = self.border.margin if self.border else 0
        return (
            self._rows[row].action_at(column - inset) if column < self.size.width - inset else None
        )

    def scroll(self, rows: int) -> bool:
        """Scroll by so many rows, and say whether there was any further to go."""
        was, self._first = self._first, max(0, min(self._hidden, self._first + rows))
        return self._first != was

    def scroll_within_a_page(self, rows: int) -> bool:
        """As `scroll`, but never so far that a line goes by unseen."""
        page = max(1, (self.border.room_in(self.size) if self.border else self.size).height)
        return self.scroll(max(-page, min(page, rows)))

    def start_over(self, *, at_end: bool) -> None:
        """Scroll to the start, or the end, of a new drawing whose length is not known yet."""
        self._first = sys.maxsize if at_end else 0

    def draw(self) -> Sequence[int]:
        """Draw again, and say which rows have changed."""
        border, size, was = self.border, self.size, self._rows
        room = border.room_in(size) if border else size
        self.lines = self.drawing(room) if room.height > 0 else ()
        self._hidden = max(0, len(self.lines) - room.height)
        first = self._first = min(self._hidden, self._first)
        rows = [*self.lines[first : first + room.height], *[BLANK] * room.height][: room.height]
        if border:
            more = ("↑" if first else "") + ("↓" if first < self._hidden else "")
            rows = border.around(rows, size.width, more)
        self._rows, drawn_as = rows, self._drawn_as
        self._drawn_as = (size, border)
        if drawn_as != self._drawn_as:
            return range(size.height)
        return [y for y, row in enumerate(rows) if row != was[y]]

    def segments(self, y: int, ink_console: Console, *, dimmed: bool = False) -> list[Segment]:
        """One row in its colours, exactly as wide as the panel."""
        is_closed = self.border is not None and not self.border.is_open
        edge = y == 0 or (is_closed and y == self.size.height - 1)
        return _inked(self._rows[y], self.size.width, self.border, edge, dimmed, ink_console)


@lru_cache(maxsize=512)
def _inked(
    row: Line, width: int, border: Border | None, edge: bool, dimmed: bool, ink_console: Console
) -> list[Segment]:
    background = f"background.{border.background if border else 'room'}"
    if border and not edge:
        left, right = border.sides()
        row = line((left, border.ink), _sized(row, width - len(left + right)), (right, border.ink))
    row = _sized(row, width)
    if dimmed:
        return [Segment(row.plain, _style(background, "faint", ink_console))]
    return [
        Segment("".join([run[0] for run in alike]), _style(background, ink, ink_console))
        for ink, alike in groupby(row.runs, _INK)
    ]


def _sized(row: Line, width: int) -> Line:
    row = cut(row, width)
    return line(row, " " * (width - row.width))


@lru_cache(maxsize=2048)
def _style(background: str, ink: str, ink_console: Console) -> Style:
    styles = [ink_console.get_style(name) for name in (background, *ink.split("+")) if name]
    return Style.chain(*styles)


class Overlay(NamedTuple):
    """A panel in the middle of a dimmed board, such as the curtain or a list."""

    title: str
    drawing: Drawing
    width: int = 76

    def place_in(self, panel: Panel, room: Size) -> None:
        """Put the overlay in a panel that is as tall as its lines."""
        panel.border = Border(
            self.title, style="double", ink="gold", padding=2 if room.width >= 76 else 1
        )
        width = min(self.width, room.width)
        lines = self.drawing(panel.border.room_in(Size(width, room.height)))
        height = min(len(lines) + 2, room.height)
        panel.drawing = lambda size: lines
        panel.place((room.width - width) // 2, (room.height - height) // 2, Size(width, height))


class Inset(NamedTuple):
    """A panel in the log's place, for what speaks of the board and so must not cover it."""

    title: str
    drawing: Drawing
    wide: bool = False
    """Whether it takes Stock's place too."""
    rows: int = 0
    """The rows that it needs. A wide one takes them from the dice, or else Table and Bets."""
    opens_at_end: bool = False
    keeps_only: str | None = None
    """For a game's results: the one panel that stays, if any. The prompt and buttons always do."""

    def hides(self, panel: str) -> bool:
        return self.keeps_only not in (None, panel)

    @property
    def border(self) -> Border:
        return Border(self.title, style="double", ink="gold")
