"""A review's chart, for the replay and for `bones review`."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from engine.hosting.summaries import GameSummary
from engine.options import Options
from engine.study.review import Review
from tui.drawing.charts import Series, line_chart, named_series
from tui.drawing.inks import PALETTES, inks
from tui.drawing.layout import Size
from tui.drawing.lines import BLANK, Line, joined, line, wrapped
from tui.words.phrases import currency_of, signed

_PRINTED = Size(78, 11)


def review_series(names: Sequence[str], review: Review) -> tuple[Series, ...]:
    return named_series(names, list(zip(*review.worth, strict=True)))


def chart_title(review: Review, options: Options) -> str:
    return "Chance of winning" if review.unit == "chance" else f"Gain in {currency_of(options)}"


def review_chart(series: tuple[Series, ...], review: Review, size: Size) -> list[Line]:
    return line_chart(series, review.bounds, size, _chance if review.unit == "chance" else _coins)


def chart_with_legend(game: GameSummary, review: Review, size: Size) -> list[Line]:
    names = game.names
    series = review_series(names, review)
    keys = (line(each.key, f":{name}") for each, name in zip(series, names, strict=True))
    return [
        line((f"{chart_title(review, game.options)}, from start to end", "strong")),
        *review_chart(series, review, size),
        *wrapped(joined(keys, "  "), size.width),
    ]


def print_chart(console: Console, game: GameSummary, review: Review) -> None:
    size = Size(min(console.width, _PRINTED.width), _PRINTED.height)
    lines = chart_with_legend(game, review, size)
    with console.use_theme(inks(PALETTES["tavern"])):
        for each in (BLANK, *lines):
            console.print(Text.assemble(*((text, ink) for text, ink, _ in each.runs)))


def _chance(value: float) -> str:
    return f"{value:.0%}"


def _coins(value: float) -> str:
    return signed(round(value))
