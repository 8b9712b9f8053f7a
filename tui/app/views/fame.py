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
_SHORTEST_BLOCK = 8


def draw_player_summary(player: Lifetime, size: Size) -> list[Line]:
    """Draw a player's chart, and beside it as many of the tables as there is room for."""
    blocks: list[Sequence[Line]] = []
    room = size.width
    for heading, rows in ((words.HEAD_TO_HEAD, words.head_to_head), (words.BY_GAME, words.by_game)):
        spare = room - _GAP - _NARROWEST_CHART * (len(blocks) + 1)
        if spare >= len("  ".join(heading)):
            block = table(heading, rows(player), Size(spare, size.height))
            blocks.append(block)
            room -= width_of(block) + _GAP
    return beside([coins_chart(player, Size(room, size.height)), *blocks], _GAP)


def coins_chart(player: Lifetime, size: Size) -> list[Line]:
    caption = fit((f"Coins over {counted(player.played, 'game')}", "soft"), size.width, "right")
    bounds = min(player.gains), max(player.gains)
    plot = Size(size.width, max(2, size.height - 1))
    return [caption, *line_chart((Series(player.gains, "edge.gold"),), bounds, plot, _coins)]


def grade_chart(scores: tuple[float, ...], size: Size) -> list[Line]:
    caption = fit((f"Grade over {counted(len(scores), 'game')}", "soft"), size.width, "right")
    plot = Size(size.width, max(2, size.height - 1))
    return [caption, *line_chart((Series(scores, "edge.cyan"),), (0, 100), plot, "{:.0f}".format)]


def long_table(heading: Sequence[str], rows: Sequence[Sequence[str]], width: int) -> list[Line]:
    """Draw a table with every row, carried on side by side when there are many."""
    head, *lines = table(heading, rows, Size(width, len(rows) + 1))
    blocks = max(1, (width + _GAP) // (head.width + _GAP))
    height = max(_SHORTEST_BLOCK, -(-len(lines) // blocks))
    return beside([[head, *lines[at : at + height]] for at in range(0, len(lines), height)], _GAP)


def table(heading: Sequence[str], rows: Sequence[Sequence[str]], size: Size) -> list[Line]:
    """Draw a table. Rows beyond the height are replaced by their count."""
    shown = rows if len(rows) < size.height else rows[: max(0, size.height - 2)]
    cells: list[Sequence[Part]] = [[(each, "soft") for each in heading], *shown]
    lines = columns(cells, "<>>>", size.width, gap=2)
    more = len(rows) - len(shown)
    return [*lines, line((f"and {more:,} more", "soft"))] if more else lines


def section(title: str, lines: Sequence[Line]) -> list[Line]:
    return [BLANK, line((title, "turn")), *lines] if lines else []


def _coins(value: float) -> str:
    return signed(round(value))
