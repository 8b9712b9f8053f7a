"""Arranging lines in a panel."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from tui.drawing.lines import BLANK, Line, Part, cells, cut, joined, line, wrapped

Align = Literal["left", "center", "right"]

_ALIGNS: dict[str, Align] = {"<": "left", "^": "center", ">": "right"}
_NARROWEST_NAME = 4


class Size(NamedTuple):
    width: int
    height: int


def fit(part: Part, width: int, align: Align = "left") -> Line:
    """Pad or cut text to exactly `width` cells, with an ellipsis if it is cut."""
    return line(*_fitted(part, width, align))


def width_of(lines: Iterable[Line]) -> int:
    return max((each.width for each in lines), default=0)


def columns(
    rows: Sequence[Sequence[Part]], aligns: str, width: int, *, shrink: int = 0, gap: int = 1
) -> list[Line]:
    """Line up cells, with one of `<^>` for each column. Column `shrink` gives way if need be."""
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    excess = sum(each + gap for each in widths if each) - gap - width
    if widths and excess > 0:
        widths[shrink] = max(min(widths[shrink], _NARROWEST_NAME), widths[shrink] - excess)
    shown = [(at, room, _ALIGNS[aligns[at]]) for at, room in enumerate(widths) if room]
    return [_across([(row[at], room, align) for at, room, align in shown], gap) for row in rows]


def grid(rows: Sequence[Sequence[Part]], aligns: str, size: Size, *, shrink: int = 0) -> list[Line]:
    """Line up cells as `columns` does, side by side when the rows exceed the height."""
    blocks = -(-len(rows) // max(1, size.height)) or 1
    height = -(-len(rows) // blocks) or 1
    width = (size.width + 2) // blocks - 2
    lines = columns(rows, aligns, width, shrink=shrink)
    if blocks > 1 and width_of(lines) > width:
        # Better to scroll than to cut off figures.
        return columns(rows, aligns, size.width, shrink=shrink)
    return beside([lines[top : top + height] for top in range(0, len(lines), height)], gap=2)


def beside(blocks: Sequence[Sequence[Line]], gap: int = 1) -> list[Line]:
    widths = [width_of(block) for block in blocks]
    return [
        _across([(cell, room, "left") for cell, room in zip(row, widths, strict=True)], gap)
        for row in zip_longest(*blocks, fillvalue=BLANK)
    ]


def centred(lines: Sequence[Line], size: Size) -> list[Line]:
    """Centre each line in the width, and the whole block in the height."""
    above = max(0, size.height - len(lines)) // 2
    indented = [line(" " * (max(0, size.width - each.width) // 2), each) for each in lines]
    return [BLANK] * above + indented


def double_spaced(lines: Sequence[Line], height: int) -> list[Line]:
    """Put a blank line between each two lines, if there is room for that."""
    if 2 * len(lines) - 1 > height:
        return list(lines)
    return [each for text in lines for each in (BLANK, text)][1:]


def clipped(lines: Sequence[Line], size: Size) -> list[Line]:
    """As much of wrapped text as fits, ending in an ellipsis if that is not all."""
    if len(lines) <= size.height:
        return list(lines)
    last = size.height - 1
    return [*lines[:last], cut(joined(lines[last:]), size.width)] if last >= 0 else []


def hanging(mark: Part, text: Part, width: int) -> list[Line]:
    """Wrap text after a mark, with the later lines indented past the mark."""
    indent = cells(mark)
    first, *rest = wrapped(text, width - indent)
    return [line(mark, first), *(line(" " * indent, each) for each in rest)]


def bar(fraction: float, width: int) -> Line:
    """Draw a bar, less than a line high so that it stays apart from the next."""
    full = round(max(0.0, min(1.0, fraction)) * width)
    return line(("▆" * full, "gold"), ("·" * (width - full), "faint"))


def _across(row: Iterable[tuple[Part, int, Align]], gap: int) -> Line:
    parts: list[Part] = []
    for cell in row:
        parts += (" " * gap, *_fitted(*cell))
    return line(*parts[1:])


def _fitted(part: Part, width: int, align: Align) -> tuple[Part, ...]:
    spare = width - cells(part)
    if spare < 0:
        part = cut(part, width)
        spare = width - part.width
    if spare <= 0:
        return (part,)
    before = 0 if align == "left" else spare if align == "right" else spare // 2
    return (" " * before, part, " " * (spare - before))
