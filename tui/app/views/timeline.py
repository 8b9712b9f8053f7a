"""The top of a replay: its title and timeline. After a review, a chart with mistakes marked."""

from engine.replay import Replay
from engine.review import Review
from tui.app.views.actions import GoToStep
from tui.drawing.charts import Series, plot
from tui.drawing.layout import Size, fit
from tui.drawing.lines import BLANK, Line, clickable, line

_CHART_FROM_ROWS, _CHART_ROWS = 38, 3
_COUNTER_WIDTH = 15


def heading_rows(terminal_rows: int) -> int:
    return 1 + _CHART_ROWS if terminal_rows >= _CHART_FROM_ROWS else 1


def draw_heading(replay: Replay, review: Review | None, size: Size) -> list[Line]:
    game, title_width = replay.summary, size.width * 2 // 5
    subject = f"chart: {game.names[replay.followed_seat]}" if review else game.about.title
    title = line((f" Replay {game.number}", "turn"), (" · ", "faint"), (subject, "strong"))
    counter = fit((f"{replay.step:,}/{replay.last:,} ", "soft"), _COUNTER_WIDTH, "right")
    if size.height == 1:
        (row,) = _timeline(
            replay, review, Size(max(2, size.width - title_width - counter.width), 1)
        )
        return [line(fit(title, title_width - 1), " ", row, counter)]
    rows = _timeline(replay, review, Size(max(2, size.width - 2), size.height - 1))
    margin = [BLANK] if len(rows) == 1 else []
    below = [line(" ", row) for row in rows]
    return [line(fit(title, size.width - counter.width), counter), *margin, *below]


def _timeline(replay: Replay, review: Review | None, size: Size) -> list[Line]:
    """Draw the timeline, or after a review one seat's chart. A click goes to that step."""
    width = size.width

    def column_of(step: int) -> int:
        return round(step * (width - 1) / max(1, replay.last))

    here, slips = column_of(replay.step), set()
    rows = [["━" if at < here else "─" for at in range(width)]]
    if review:
        worth = Series(tuple(each[replay.followed_seat] for each in review.worth))
        cells = plot((worth,), review.bounds, Size(width, max(1, size.height - 1)))
        chart = [[glyph for glyph, _ in row] for row in cells]
        # Given the height, the marks keep a track of their own beneath the chart.
        rows = chart + rows if size.height > 1 else chart
        slips = {column_of(each.position) for each in review.worst(width // 6)}
    for at in slips:
        rows[-1][at] = "✗"
    rows[-1][here] = "●"

    def cell(at: int, glyph: str) -> Line:
        ink = "strong" if at == here else "bad" if at in slips else "gold" if at < here else "faint"
        return clickable((glyph, ink), GoToStep(round(at * replay.last / (width - 1))))

    return [line(*(cell(at, glyph) for at, glyph in enumerate(row))) for row in rows]
