"""The commands that teach: `rules`, `odds`, `solve` and `train`."""

import sys
from contextlib import suppress
from datetime import date
from functools import partial

import click

from engine import games
from engine.coach import find_coach
from engine.errors import Refused
from engine.options import MOST_COINS, read_pairs
from engine.records import MOST_SEATS
from engine.session.game import Game
from engine.session.players import Player, read_player
from engine.study.simulation import Simulation
from engine.text import quoted, whole_number
from tui.cli import common
from tui.cli.full_screen import ready_terminal
from tui.games import pages, wording_for


@click.command(epilog="Example: bones rules sabacc")
@common.optional_game_argument
@common.lists_option
def rules(game: str | None) -> None:
    """Print a game's rules, options and typed moves. With no game, list the games."""
    page = pages.rules_page(game, files=True) if game else pages.overview()
    if common.wants_lists():
        from tui.plain.markdown import spoken_lines

        print(*spoken_lines(page), sep="\n")
    elif sys.stdout.isatty():
        from rich.markdown import Markdown

        common.console().print(Markdown(page))
    else:
        print(page, end="")


@click.command(
    epilog="""\b
Examples:
  bones odds fifteen --seats 8
  bones odds farked --scores 5000,7000 --json
"""
)
@common.game_argument
@common.set_option
@common.variant_option
@common.seat_option
@click.option("--seats", "number", type=click.IntRange(1, MOST_SEATS), help="How many play.")
@click.option("--scores", metavar="A,B", help="Each seat's score, the first about to throw.")
@common.json_option
@common.lists_option
def odds(
    game: str,
    settings: tuple[str, ...],
    seats: tuple[str, ...],
    number: int | None,
    scores: str | None,
    as_json: bool,
) -> None:
    """Print the odds that matter under the given options."""
    from tui.learning.words import figure

    points = None if scores is None else _read_scores(scores)
    number = len(points) if points else number or games.find(game).about.fewest
    played = _game_under(game, settings, [read_player(seat) for seat in seats] or _unnamed(number))
    coach = find_coach(played.rules)
    if coach is None:
        raise Refused(f"{played.about.title} has no odds to print.")
    figures = coach.figures_at(points) if points else coach.figures()
    if as_json:
        estimates = [each.key for each in figures if not each.exact]
        known = {"game": played.about.name, "seats": len(played.names), "estimates": estimates}
        common.print_json(known | {each.key: each.value for each in figures})
        return
    title = f"{wording_for(played.rules).headline()}, {len(played.names)} seats"
    common.print_table(title, ("Figure", "Value"), [(each.label, figure(each)) for each in figures])
    exact = all(each.exact for each in figures)
    print("Every figure is exact." if exact else 'A figure marked "about" is an estimate.')
    if not coach.exact:
        with suppress(Refused):
            coach.problem()
            print("`bones solve`, with the same options, would make the chances exact.")


@click.command(
    epilog="""\b
Examples:
  bones solve farked --set hot_dice=on
  bones solve farked --variant Friday
"""
)
@common.game_argument
@common.set_option
@common.variant_option
@click.option("--seats", "number", type=click.IntRange(1, MOST_SEATS), help="How many play.")
def solve(game: str, settings: tuple[str, ...], number: int | None) -> None:
    """Solve two-seat play under the given options. Its odds and hints are then exact."""
    from tui.learning import solving

    rules = _game_under(game, settings, _unnamed(number or games.find(game).about.fewest)).rules
    coach, title = find_coach(rules), wording_for(rules).headline()
    if coach is None:
        raise Refused(f"{rules.about.title} has no odds to solve.")
    if coach.exact:
        print(f"{title} is solved already: its odds, hints and reviews are exact.")
        return
    problem, shown = coach.problem(), 0
    with common.progress(f"Solving {title}", 100) as advance:

        def show(done: float) -> None:
            nonlocal shown
            shown, before = round(100 * done), shown
            advance(shown - before)

        solving.solve(rules, problem, show)
    print(solving.SOLVED)


def _game_under(game: str, settings: tuple[str, ...], players: list[Player]) -> Game:
    return Simulation(game, tuple(players), read_pairs(settings), 0).table(0).game


def _unnamed(seats: int) -> list[Player]:
    return [Player(f"Seat {seat + 1}", MOST_COINS) for seat in range(seats)]


def _read_scores(text: str) -> list[int]:
    scores = [whole_number(part) for part in text.split(",")]
    if None in scores or not 2 <= len(scores) <= MOST_SEATS:
        raise Refused(
            f"--scores takes one score for each seat, like 5000,7000, not {quoted(text)}."
        )
    return [score or 0 for score in scores]


@click.command(
    epilog="""\b
Examples:
  bones train
  bones train --daily --player Ann
  bones train --daily 2026-03-14 --plain
"""
)
@click.option(
    "--daily",
    is_flag=False,
    flag_value="today",
    metavar="[DATE]",
    help="The five positions of today, or of a date such as 2026-03-14.",
)
@click.option(
    "--player",
    metavar="NAME",
    help="Whose mistakes or streak. By default, those of whoever has played most.",
)
@common.plain_option
def train(daily: str | None, player: str | None, plain: bool) -> None:
    """Solve positions: your own mistakes, or the day's five."""
    from saves.training import TrainingFile
    from tui.learning.daily import Streaks, read_date
    from tui.learning.saved import Gradebook, people, person

    today = date.today()
    day = None if daily is None else read_date(daily, today)
    if not plain:
        ready_terminal("--plain")
    book, file = Gradebook(), TrainingFile(partial(print, file=sys.stderr))
    streaks = Streaks(file, people(book))
    name = streaks.named(player) if day else person(book, player) or ""
    if plain:
        from tui.learning.plain_drill import train_plainly

        train_plainly(file, streaks, day, name)
        return
    from tui.app.launch import launch
    from tui.learning.screen import LearningScreen

    launch(partial(LearningScreen, day, trains=day is None, name=name))
    # Here it can be selected and copied, as it cannot on the full screen.
    if day and (result := Streaks(TrainingFile(print), people(book)).result_line(name, day, today)):
        print(result)
