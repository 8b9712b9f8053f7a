"""How likely each total is, as bars."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from tui.drawing.layout import Size, fit
from tui.drawing.lines import BLANK, Line, line

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR = 3
_FEWEST_ROWS, _MOST_ROWS = 4, 8


def with_histogram(
    above: Sequence[Line],
    odds: Mapping[int, float],
    wanted: Callable[[int], bool],
    mark: int,
    size: Size,
) -> list[Line]:
    """The lines, and under them, if there is room, bars with the `wanted` totals lit."""
    rows = min(_MOST_ROWS, size.height - len(above) - 1)
    if rows < _FEWEST_ROWS:
        return list(above)
    return [*above, BLANK, *_histogram(odds, wanted, mark, Size(size.width, rows))]


def _histogram(
    odds: Mapping[int, float], wanted: Callable[[int], bool], mark: int, size: Size
) -> list[Line]:
    """Draw the bars, over a line that points at `mark`, or else gives the range."""
    totals, height = list(odds), size.height - 1
    each = -(-len(totals) // size.width)
    bars = [totals[first : first + each] for first in range(0, len(totals), each)]
    width = min(_WIDEST_BAR, size.width // len(bars))
    means = [sum(odds[total] for total in bar) / len(bar) for bar in bars]
    eighths = [max(1, round(8 * height * mean / max(means))) for mean in means]
    inks = ["good" if wanted(bar[-1]) else "faint" for bar in bars]
    lines = list(_bars(tuple(zip(eighths, inks, strict=True)), width, height))
    span = len(bars) * width
    if mark not in odds:
        low = str(totals[0])
        return [
            *lines,
            line((low, "soft"), fit((str(totals[-1]), "soft"), span - len(low), "right")),
        ]
    at = (mark - totals[0]) // each * width + width // 2
    arrow = " " * at + f"↑ {mark}" if 2 * at < span else f"{mark} ↑".rjust(at + 1)
    return [*lines, fit((arrow, "turn"), max(span, len(arrow)))]


@lru_cache(maxsize=8)
def _bars(bars: tuple[tuple[int, str], ...], width: int, height: int) -> list[Line]:
    return [
        line(*((_EIGHTHS[max(0, min(8, top - 8 * row))] * width, ink) for top, ink in bars))
        for row in reversed(range(height))
    ]
