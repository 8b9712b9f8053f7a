"""One player of the hall of fame, drawn: coins over time, head to head, and each game."""

from collections.abc import Sequence

from engine.fame import Lifetime
from engine.text import counted
from tui.drawing.charts import Series, line_chart
from tui.drawing.layout import Size, beside, columns, fit, width_of
from tui.drawing.lines import BLANK, Line, Part, line
from tui.words import fame as words
from tui.words.phrases import signed

_NARROWEST_CHART = 34
_GAP = 4


def glance(player: Lifetime, size: Size) -> list[Line]:
    """The chart, and beside it as many of the tables as there is room for."""
    blocks: list[Sequence[Line]] = []
    room = size.width
    for heading, rows in (
        (words.HEAD_TO_HEAD, words.head_to_head(player)),
        (words.BY_GAME, words.by_game(player)),
    ):
        block = table(heading, rows, size)
        if room - width_of(block) - _GAP >= _NARROWEST_CHART * (len(blocks) + 1):
            blocks.append(block)
            room -= width_of(block) + _GAP
    return beside([coins_chart(player, Size(room, size.height)), *blocks], _GAP)


def coins_chart(player: Lifetime, size: Size) -> list[Line]:
    caption = fit((f"Coins over {counted(player.played, 'game')}", "soft"), size.width, "right")
    bounds = min(player.gains), max(player.gains)
    plot = Size(size.width, max(2, size.height - 1))
    return [caption, *line_chart((Series(player.gains, "edge.gold"),), bounds, plot, _coins)]


def table(heading: Sequence[str], rows: Sequence[Sequence[str]], size: Size) -> list[Line]:
    """Rows beyond the height are only counted."""
    shown = rows if len(rows) < size.height else rows[: max(0, size.height - 2)]
    cells: list[Sequence[Part]] = [[(each, "soft") for each in heading], *shown]
    lines = columns(cells, "<>>>", size.width, gap=2)
    more = len(rows) - len(shown)
    return [*lines, line((f"and {more:,} more", "soft"))] if more else lines


def section(title: str, lines: Sequence[Line]) -> list[Line]:
    return [BLANK, line((title, "turn")), *lines] if lines else []


def _coins(value: float) -> str:
    return signed(round(value))
