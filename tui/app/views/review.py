"""A game's review, as the replay shows it."""

from engine.replay import Replay
from engine.review import Review
from tui.app.views.actions import GoToStep
from tui.client import coaching
from tui.client.review_chart import chart_title, review_chart, review_series
from tui.drawing.layout import Size, beside, columns, fit, hanging, width_of
from tui.drawing.lines import BLANK, Line, Part, clickable, line, wrapped

_NARROWEST_CHART = 24
_FEWEST_ROWS, _MOST_ROWS = 6, 16
_HIDDEN = ("hidden", "faint")


def draw_review(replay: Replay, review: Review, size: Size) -> list[Line]:
    """Draw a review: its chart, a table as the legend, and steps that can be clicked."""
    game, unit = replay.summary, review.unit
    series = review_series(game.names, review)
    headings = ("", "Luck", "Mistakes", "The rest", "Result")
    cells: list[list[Part]] = [[(heading, "soft") for heading in headings]]
    for seat, (name, each) in enumerate(zip(game.names, series, strict=True)):
        luck, cost = review.luck[seat], review.cost[seat]
        rest, result = review.as_shown(seat)
        cells.append(
            [
                line(each.key, " ", (name, "strong")),
                _HIDDEN if luck is None else (coaching.change(luck, unit), _tone(luck)),
                _HIDDEN if cost is None else coaching.change(-cost, unit),
                coaching.change(rest, unit),
                (coaching.change(result, unit), "strong"),
            ]
        )
    if not game.about.verbs:
        cells = [[*row[:2], *row[3:]] for row in cells]
    lines = columns(cells, "<>>>>", size.width - _NARROWEST_CHART, gap=2)
    below = wrapped((coaching.review_footnote(review, game.options), "soft"), size.width)
    swings = [(p.position, coaching.swing(replay, review, p)) for p in review.turning_points()]
    worst = [(m.position, coaching.mistake(replay, review, m)) for m in review.worst()]
    for heading, items in (("Turning points", swings), ("Worst mistakes", worst))[
        : 2 if game.about.verbs else 1
    ]:
        none = "  none worth naming" if review.done == 1 else "  none so far"
        none = "  none in this view" if None in review.cost else none
        below += [BLANK, line((heading, "turn"), ("" if items else none, "soft"))]
        for position, text in items:
            told = hanging((f"Step {position}. ", "soft"), text, size.width)
            below += [clickable(each, GoToStep(position - 1)) for each in told]
    rows = max(_FEWEST_ROWS, len(series), min(_MOST_ROWS, size.height - len(below) - 1))
    room = Size(size.width - width_of(lines) - 2, rows)
    if room.width >= _NARROWEST_CHART // 2:
        title = fit((chart_title(review, game.options), "soft"), room.width, "right")
        lines = beside([lines, [title, *review_chart(series, review, room)]], 2)
    return lines + below


def _tone(luck: float) -> str:
    return "good" if luck >= 0 else "bad"
