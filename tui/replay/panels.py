"""What a replay draws around its board: the timeline, the list of games, and the review."""

from engine.study.replay import Replay
from engine.study.review import Review
from tui.client.narration import Narrator
from tui.drawing.charts import Series, plot
from tui.drawing.layout import Size, beside, columns, fit, hanging, width_of
from tui.drawing.lines import BLANK, Line, Part, clickable, line, wrapped
from tui.learning import words
from tui.learning.verdicts import verdicts
from tui.replay.chart import chart_title, review_chart, review_series
from tui.widgets.actions import GoToGame, GoToStep
from tui.words import evening

_CHART_FROM_ROWS, _CHART_ROWS = 38, 3
_COUNTER_WIDTH = 15
_NARROW = 60

_NARROWEST_CHART = 24
_FEWEST_ROWS, _MOST_ROWS = 6, 16
_HIDDEN = ("hidden", "faint")


def heading_rows(terminal_rows: int) -> int:
    return 1 + _CHART_ROWS if terminal_rows >= _CHART_FROM_ROWS else 1


def draw_heading(replay: Replay, review: Review | None, size: Size) -> list[Line]:
    game, title_width = replay.summary, size.width * 2 // 5
    charted = "chances" if review and review.unit == "chance" else "gain"
    subject = f"{game.names[replay.followed_seat]}'s {charted}" if review else game.title
    title = line((f" Replay {game.number}", "turn"), (" · ", "faint"), (subject, "strong"))
    counter = fit((f"{replay.step:,}/{replay.last:,} ", "soft"), _COUNTER_WIDTH, "right")
    if size.width < _NARROW:
        title = line((f" Replay {game.number}", "turn"))
        title_width, widest = title.width + 1, len(f" {replay.last:,}/{replay.last:,} ")
        counter = fit((f"{replay.step:,}/{replay.last:,} ", "soft"), widest, "right")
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


def draw_games(replay: Replay, typed: str, size: Size) -> list[Line]:
    field = (f" {typed}_ ", "shout.gold")
    lines = wrapped(line("Click a game, or type its number and press enter: ", field), size.width)
    for game in replay.games():
        label = f"{Narrator(game).title()}, {evening.outcome(game)}"
        ink = "turn" if game.number == replay.summary.number else "strong"
        lines.append(clickable(fit((label, ink), size.width), GoToGame(game.number)))
    return lines


def draw_review(replay: Replay, review: Review, size: Size) -> list[Line]:
    """Draw a review: the viewer's own mistakes, the chart with a table as its legend, and more."""
    game = replay.summary
    series = review_series(game.names, review)
    headings = ("", "Luck", "Mistakes", "The rest", "Result")
    cells: list[list[Part]] = [[(heading, "soft") for heading in headings]]
    for seat, (name, each) in enumerate(zip(game.names, series, strict=True)):
        luck, cost = review.all_luck(seat), review.cost[seat]
        rest, result = review.as_shown(seat)
        cells.append(
            [
                line(each.key, " ", (name, "strong")),
                _HIDDEN if luck is None else (words.change(luck, review), _tone(luck)),
                _HIDDEN if cost is None else words.change(-cost, review),
                words.change(rest, review),
                (words.change(result, review), "strong"),
            ]
        )
    is_narrow = size.width < _NARROW
    if is_narrow:
        # Luck and mistakes are what a player can learn from, and the rest follows from them.
        lines = columns([[*row[:3], row[4]] for row in cells], "<>>>", size.width)
    else:
        lines = columns(cells, "<>>>>", size.width - _NARROWEST_CHART, gap=2)
    own, others = (
        _steps(heading, [(m.position, words.mistake(replay, review, m)) for m in slips], size.width)
        for heading, slips in words.mistake_lists(replay, review)
    )
    told = verdicts(replay, review) if review.done == 1 else []
    said = [row for each in told for row in wrapped((each.text, each.tone or "strong"), size.width)]
    above = [each for block in (own, said) if block for each in (*block, BLANK)]
    swings = [(p.position, words.swing(replay, review, p)) for p in review.turning_points()]
    below = wrapped((words.review_footnote(review, game.options), "soft"), size.width)
    for block in filter(None, (_steps("Turning points", swings, size.width), others)):
        below += [BLANK, *block]
    rows = max(_FEWEST_ROWS, len(series), min(_MOST_ROWS, size.height - len(above + below) - 1))
    room = Size(size.width - width_of(lines) - 2, rows)
    if is_narrow:
        chart = review_chart(series, review, Size(size.width, _FEWEST_ROWS))
        lines += [BLANK, fit((chart_title(review, game.options), "soft"), size.width), *chart]
    elif room.width >= _NARROWEST_CHART // 2:
        title = fit((chart_title(review, game.options), "soft"), room.width, "right")
        lines = beside([lines, [title, *review_chart(series, review, room)]], 2)
    return above + lines + below


def _steps(heading: str, items: list[tuple[int, str]], width: int) -> list[Line]:
    """Draw steps that can be clicked, under a heading; nothing if there are none."""
    digits = max((len(str(position)) for position, _ in items), default=0)
    rows = [
        clickable(each, GoToStep(position - 1))
        for position, text in items
        for each in hanging(
            (f"Step {position}.".ljust(digits + len("Step . ")), "soft"), text, width
        )
    ]
    return [line((heading, "turn")), *rows] if rows else []


def _tone(luck: float) -> str:
    return "good" if luck >= 0 else "bad"
