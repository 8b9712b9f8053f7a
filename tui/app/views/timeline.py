"""The timeline of a replay. After a review it is a chart, with the mistakes marked."""

from engine.replay import Replay
from engine.review import Review
from tui.app.views.actions import GoToStep
from tui.drawing.charts import chart
from tui.drawing.layout import Size
from tui.drawing.lines import Line, clickable, line


def _step_at(replay: Replay, column: int, width: int) -> int:
    return round(column * replay.last / max(1, width - 1))


def timeline(replay: Replay, review: Review | None, seat: int, size: Size) -> list[Line]:
    """A click on a column goes to its step. The chart is of one seat's fortunes."""
    width = size.width

    def column_of(step: int) -> int:
        return round(step * (width - 1) / max(1, replay.last))

    here = column_of(replay.step)
    track = ["━" if at < here else "─" for at in range(width)]
    if review:
        worth = [review.worth[_step_at(replay, at, width)][seat] for at in range(width)]
        # Given the height, the marks get a track of their own beneath the chart.
        rows = [list(row) for row in chart(worth, *review.bounds, width, max(1, size.height - 1))]
        if size.height > 1:
            rows.append(track)
        slips = {column_of(m.position) for m in review.worst(width // 6)}
    else:
        rows = [track]
        slips = set()
    for at in slips:
        rows[-1][at] = "✗"
    rows[-1][here] = "●"

    def ink(at: int) -> str:
        return (
            "strong" if at == here else "bad" if at in slips else "gold" if at < here else "faint"
        )

    return [
        line(
            *(
                clickable((glyph, ink(at)), GoToStep(_step_at(replay, at, width)))
                for at, glyph in enumerate(row)
            )
        )
        for row in rows
    ]
