"""Line charts, drawn in braille dots: two across and four down to a cell."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise, product
from operator import itemgetter
from string import ascii_uppercase
from typing import NamedTuple

from tui.drawing.layout import Size, fit
from tui.drawing.lines import Line, Part, line

_BRAILLE = 0x2800
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_INKS = ("gold", "cyan", "red", "green", "purple", "orange", "blue", "ivory", "slate", "yellow")
_BETWEEN_MARKS = 7
"""In cells for each series, so that the marks of many do not bury their lines."""


class Series(NamedTuple):
    values: tuple[float, ...]
    ink: str = "gold"
    mark: str = ""
    """A letter set along the line, which tells it from the others without colour."""

    @property
    def key(self) -> Part:
        """Its entry in a legend, to go before its name."""
        return (f"─{self.mark}", self.ink)


def named_series(names: Sequence[str], values: Sequence[Sequence[float]]) -> tuple[Series, ...]:
    """A series for each name, with an ink and a letter that do not depend on the order."""
    initials = {name[:1].upper() for name in names}
    free, looks = set(ascii_uppercase), {}
    for at, name in enumerate(sorted(names)):
        others = [each for each in name.upper() + ascii_uppercase if each not in initials]
        mark = next((each for each in (name[:1].upper(), *others) if each in free), "*")
        free.discard(mark)
        looks[name] = f"edge.{_INKS[at % len(_INKS)]}", mark
    pairs = zip(names, values, strict=True)
    return tuple(Series(tuple(each), *looks[name]) for name, each in pairs)


@lru_cache(maxsize=8)
def line_chart(
    series: tuple[Series, ...],
    bounds: tuple[float, float],
    size: Size,
    label: Callable[[float], str],
) -> list[Line]:
    """A plot with its scale on the left. The scale is widened to take in zero."""
    low, high = min(bounds[0], 0), max(bounds[1], 0)
    labels = {0: label(high), size.height - 1: label(low)}
    zero = _zero_row(low, high, size.height)
    labels[zero] = label(0)
    margin = max(map(len, labels.values()))
    rows = plot(series, (low, high), Size(max(2, size.width - margin - 1), size.height))
    return [
        line(
            fit((labels.get(y, ""), "soft"), margin, "right"),
            ("┼" if y == zero else "┤" if y in labels else "│", "faint"),
            *(("".join(map(itemgetter(0), run)), ink) for ink, run in groupby(row, itemgetter(1))),
        )
        for y, row in enumerate(rows)
    ]


@lru_cache(maxsize=8)
def plot(
    series: tuple[Series, ...], bounds: tuple[float, float], size: Size
) -> list[list[tuple[str, str]]]:
    """The glyph and ink of each cell, over a zero line. Earlier series are drawn on top."""
    low, high = min(bounds[0], 0), max(bounds[1], 0)
    zero = _zero_row(low, high, size.height)
    cells = [[("─" if y == zero else " ", "faint")] * size.width for y in range(size.height)]
    # Zero lies mid-row, on its line, and one scale serves both sides of it.
    level, lowest = 4 * zero + 1.5, 4 * size.height - 1
    scale = min(level / high if high else float("inf"), (level - lowest) / low if low else 1e18)
    dots = [[0] * size.width for _ in cells]
    inks = [[""] * size.width for _ in cells]
    marks = []
    for order, each in reversed(list(enumerate(series))):
        ys = [round(level - value * scale) for value in _stretched(each.values, 2 * size.width)]
        for x, (before, y) in enumerate(pairwise([ys[0], *ys])):
            for dot in range(before + 1, y + 1) or range(y, before) or (y,):
                dots[dot // 4][x // 2] |= _DOTS[dot % 4][x % 2]
                inks[dot // 4][x // 2] = each.ink
        if each.mark:
            # Staggered, so that lines which run together are all named.
            places = range(size.width - 1 - order, 2, -_BETWEEN_MARKS * len(series))
            marks += [(ys[2 * x + 1] // 4, x, each) for x in places]
    for row, column in product(range(size.height), range(size.width)):
        if pattern := dots[row][column]:
            cells[row][column] = (chr(_BRAILLE + pattern), inks[row][column])
    for row, column, each in marks:
        cells[row][column] = (each.mark, each.ink)
    return cells


def _zero_row(low: float, high: float, height: int) -> int:
    if low == high:
        return height // 2
    row = round((height - 1) * high / (high - low))
    return max(1, min(height - 2, row)) if low < 0 < high and height > 2 else row


def _stretched(values: Sequence[float], count: int) -> list[float]:
    """Resample values to `count` evenly spaced points, by linear interpolation."""
    return [
        values[at] + (values[at + 1] - values[at]) * part / (count - 1) if part else values[at]
        for at, part in _places(len(values), count)
    ]


@lru_cache(maxsize=8)
def _places(values: int, count: int) -> list[tuple[int, int]]:
    """For each resampled point, the value that it follows and how far along it is."""
    return [divmod(at * (values - 1), count - 1) for at in range(count)]
