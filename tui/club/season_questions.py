"""The questions of the season's screen: which days, game and currency, and where to export."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from engine.evening.fame import HallOfFame, careers_of
from engine.evening.season import KNOCKOUT, Season
from engine.records import replace
from saves.errors import shown
from saves.library import typed_path
from tui.club import seasons
from tui.club.saved import Fame
from tui.widgets.base_screen import BaseScreen
from tui.widgets.choosing import Step, numbered
from tui.widgets.question import QuestionScreen

Choose = Callable[[Season], None]

_WHICH_DAYS = "A year, a month or a day, or from one to another: 2026-03, or 2026-01-15 to 2026-06."


def ask_period(season: Season, choose: Choose) -> BaseScreen:
    def typed(text: str) -> None:
        since, _, until = text.lower().partition(" to ")
        choose(seasons.typed_season(since, until or since, season.game, season.currency))

    choices: list[tuple[str, Step]] = [
        (label, partial(choose, seasons.between(*days, season.game, season.currency)))
        for label, days in seasons.usual_periods(date.today()).items()
    ]
    other = partial(QuestionScreen, "Other dates", _WHICH_DAYS, typed, "", see_through=True)
    return numbered("Period", "Which games count?", [*choices, ("Other dates…", other)])


def ask_game(fame: Fame, season: Season, choose: Choose) -> BaseScreen:
    labels = {"": "All games"}
    for game, titles in fame.history.titles.items():
        if game == KNOCKOUT:
            labels[game] = "Knockouts"
            continue
        if len(titles) > 1:
            labels[game] = seasons.game_title(game)
        labels |= {title: title for title in titles}
    choices = ((text, partial(choose, replace(season, game=name))) for name, text in labels.items())
    return numbered("Game", "Which games count?", choices)


def ask_currency(fame: Fame, season: Season, choose: Choose) -> BaseScreen:
    names = fame.history.currencies
    choices = ((name, partial(choose, replace(season, currency=name))) for name in names)
    return numbered("Currency", "Each has a ranking of its own.", choices)


def ask_export(hall: HallOfFame, tell: Callable[[str], None]) -> BaseScreen:
    def export(typed: str) -> None:
        path = typed_path(typed)
        seasons.export(careers_of(hall.players, by_variant=True), path)
        tell(f"Exported to {shown(path)}.")

    question = "This season goes to a CSV file, with a row for each player and game. The new file:"
    suggestion = str(Path.home() / f"bones-season-{date.today()}.csv")
    return QuestionScreen("Export", question, export, suggestion, see_through=True)
