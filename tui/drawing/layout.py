"""Arranging lines of text in a panel. Widths are in terminal cells, so any script lines up.

Drawn lines are cached and shared, so none is ever changed in place.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Literal, NamedTuple

from rich.cells import cell_len
from rich.style import Style
from rich.text import Span, Text

Part = str | Text | tuple[str, str]
"""Plain text, text that is already drawn, or text and the name of its ink. Never markup."""
Align = Literal["left", "center", "right"]

_ALIGNS: dict[str, Align] = {"<": "left", "^": "center", ">": "right"}
_NARROWEST_NAME = 4


class Size(NamedTuple):
    width: int
    height: int


def line(*parts: Part) -> Text:
    """As `Text.assemble`, which a board would call too often to bear the cost of."""
    plain = ""
    spans: list[Span] = []
    for part in parts:
        at = len(plain)
        if isinstance(part, str):
            plain += part
        elif isinstance(part, tuple):
            plain += part[0]
            if part[0] and part[1]:
                spans.append(Span(at, len(plain), part[1]))
        else:
            plain += part.plain
            if part.style:
                spans.append(Span(at, len(plain), part.style))
            spans += [Span(s + at, e + at, ink) for s, e, ink in part.spans] if at else part.spans
    return Text(plain, spans=spans)


def joined(parts: Iterable[Part], gap: str = " ") -> Text:
    return line(*[each for part in parts for each in (gap, part)][1:])


def pressable(part: Part, key: str) -> Text:
    """Text on which a click is the same as pressing `key`, which need not be on a keyboard."""
    text = line(part)
    text.stylize(_pressing(key))
    return text


def fit(part: Part, width: int, align: Align = "left") -> Text:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    return line(*_fitted(part, width, align))


def width_of(lines: Iterable[Text]) -> int:
    return max((each.cell_len for each in lines), default=0)


def columns(
    rows: Sequence[Sequence[Part]], aligns: str, width: int, *, shrink: int = 0, gap: int = 1
) -> list[Text]:
    """Line up cells, with one of `<^>` for each column. Column `shrink` gives way if need be."""
    widths = [max(map(_cells, column)) for column in zip(*rows, strict=True)]
    excess = sum(each + gap for each in widths if each) - gap - width
    if widths and excess > 0:
        widths[shrink] = max(min(widths[shrink], _NARROWEST_NAME), widths[shrink] - excess)
    shown = [(at, room, _ALIGNS[aligns[at]]) for at, room in enumerate(widths) if room]
    return [_across([(row[at], room, align) for at, room, align in shown], gap) for row in rows]


def grid(rows: Sequence[Sequence[Part]], aligns: str, size: Size, *, shrink: int = 0) -> list[Text]:
    """`columns`, carried on side by side when there are more rows than the height allows."""
    blocks = -(-len(rows) // max(1, size.height)) or 1
    height = -(-len(rows) // blocks) or 1
    width = (size.width + 2) // blocks - 2
    lines = columns(rows, aligns, width, shrink=shrink)
    if blocks > 1 and width_of(lines) > width:
        # Better to scroll than to cut off figures.
        return columns(rows, aligns, size.width, shrink=shrink)
    return beside([lines[top : top + height] for top in range(0, len(lines), height)], gap=2)


def beside(blocks: Sequence[Sequence[Text]], gap: int = 1) -> list[Text]:
    widths = [width_of(block) for block in blocks]
    return [
        _across([(cell, room, "left") for cell, room in zip(row, widths, strict=True)], gap)
        for row in zip_longest(*blocks, fillvalue=Text())
    ]


def centred(lines: Sequence[Text], size: Size) -> list[Text]:
    """Each line in the middle of the width, and the block in the middle of the height."""
    above = max(0, size.height - len(lines)) // 2
    indented = [line(" " * (max(0, size.width - each.cell_len) // 2), each) for each in lines]
    return [Text()] * above + indented


def aired(lines: Sequence[Text], height: int) -> list[Text]:
    """With a blank line between each two, if there is room for that."""
    if 2 * len(lines) - 1 > height:
        return list(lines)
    return [each for text in lines for each in (Text(), text)][1:]


def wrapped(part: Part, width: int) -> list[Text]:
    text = line(part)
    if text.cell_len <= width:
        return [text]
    breaks, start, used = [], 0, 0
    for word in text.plain.split(" "):
        if used and used + cell_len(word) > width:
            breaks.append(start)
            used = 0
        used += cell_len(word) + 1
        start += len(word) + 1
    lines = list(text.divide(breaks))
    for each in lines:
        each.rstrip()
    return lines


def bar(fraction: float, width: int, ink: str = "gold") -> Text:
    full = round(max(0.0, min(1.0, fraction)) * width)
    return line(("█" * full, ink), ("░" * (width - full), "faint"))


def _across(cells: Iterable[tuple[Part, int, Align]], gap: int) -> Text:
    parts: list[Part] = []
    for cell in cells:
        parts += (" " * gap, *_fitted(*cell))
    return line(*parts[1:])


def _fitted(part: Part, width: int, align: Align) -> tuple[Part, ...]:
    spare = width - _cells(part)
    if spare < 0:
        text = line(part)
        text.truncate(max(width, 1), overflow="ellipsis", pad=True)
        return (text,)
    before = 0 if align == "left" else spare if align == "right" else spare // 2
    return (" " * before, part, " " * (spare - before))


def _cells(part: Part) -> int:
    return cell_len(
        part if isinstance(part, str) else part[0] if isinstance(part, tuple) else part.plain
    )


@lru_cache(maxsize=512)
def _pressing(key: str) -> Style:
    return Style(meta={"press": key})
