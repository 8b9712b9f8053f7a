"""The commands that explain: `rules`, `odds` and `review`."""

import sys
from typing import TYPE_CHECKING

import click

from engine import games
from engine.errors import Refused
from engine.notation import spell_move
from engine.options import MOST_COINS, read_pairs
from engine.players import Player, read_player
from engine.records import MOST_SEATS
from engine.replay import Replay
from engine.simulation import Simulation
from engine.text import quoted, whole_number
from tui.cli import common

if TYPE_CHECKING:
    from engine.hosting.summaries import GameSummary
    from engine.review import Review


@click.command(epilog="Example: bones rules sabacc")
@common.optional_game_argument
def rules(game: str | None) -> None:
    """Print a game's rules, options and typed moves; or list the games."""
    from tui.client import pages

    page = pages.rules_page(game, files=True) if game else pages.overview()
    if sys.stdout.isatty():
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
def odds(
    game: str,
    settings: tuple[str, ...],
    seats: tuple[str, ...],
    number: int | None,
    scores: str | None,
    as_json: bool,
) -> None:
    """Print the odds that matter under the given options."""
    from engine.coach import find_coach
    from tui.client.coaching import figure
    from tui.games import wording_for

    points = None if scores is None else _read_scores(scores)
    number = len(points) if points else number or games.find(game).about.fewest
    players = [read_player(seat) for seat in seats] or [
        Player(f"Seat {seat + 1}", MOST_COINS) for seat in range(number)
    ]
    played = Simulation(game, tuple(players), read_pairs(settings), 0).table(0).game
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
    table = common.rich_table(title, ("Figure",), ("Value",))
    for each in figures:
        table.add_row(each.label, figure(each))
    common.console().print(table)
    exact = all(each.exact for each in figures)
    print("Every figure is exact." if exact else 'A figure marked "about" is an estimate.')


@click.command(epilog="Example: bones review --game 2")
@common.save_argument
@common.number_option
@common.json_option
@click.option("--plain", is_flag=True, help="Sentences only, without the chart.")
@common.view_option
def review(
    save: str | None, number: int | None, as_json: bool, plain: bool, view: str | None
) -> None:
    """Weigh the luck and the mistakes in a finished game."""
    import asyncio

    from tui.client.coaching import review_lines
    from tui.host.reviews import compute_review

    replay = Replay(common.read_session(save), number)
    game, chosen = replay.summary, replay.viewpoint if view is None else replay.view_named(view)
    if game.about.secrets and game.outcome:
        replay.view_as(*chosen)
    work, shown = replay.reviewing(), 0
    with common.progress("Reviewing", 100) as advance:

        def show(so_far: "Review") -> None:
            nonlocal shown
            shown, before = round(100 * so_far.done), shown
            advance(shown - before)

        verdict = asyncio.run(compute_review(work, show))
    if as_json:
        common.print_json(_review_json(game, verdict))
        return
    print(*review_lines(replay, verdict), sep="\n")
    if not plain and sys.stdout.encoding.lower().startswith("utf"):
        _print_chart(game, verdict)


def _read_scores(text: str) -> list[int]:
    scores = [whole_number(part) for part in text.split(",")]
    if None in scores or not 2 <= len(scores) <= MOST_SEATS:
        raise Refused(
            f"--scores takes one score for each seat, like 5000,7000, not {quoted(text)}."
        )
    return [score or 0 for score in scores]


def _print_chart(game: "GameSummary", verdict: "Review") -> None:
    from tui.client.review_chart import print_chart

    print_chart(common.console(), game, verdict)


def _review_json(game: "GameSummary", verdict: "Review") -> dict[str, object]:
    names = game.names
    return {
        "game": game.about.name,
        "unit": verdict.unit,
        "exact": verdict.exact,
        "seats": {
            name: {
                "start": verdict.worth[0][seat],
                "luck": verdict.luck[seat],
                "mistakes": verdict.cost[seat],
                "rest": verdict.rest(seat),
                "decisions": verdict.decisions[seat],
                "result": verdict.worth[-1][seat],
                "chart": [worth[seat] for worth in verdict.worth],
            }
            for seat, name in enumerate(names)
        },
        "turning_points": [
            {"step": point.position, "seat": names[point.seat], "gain": point.gain}
            for point in verdict.turning_points()
        ],
        "mistakes": [
            {
                "step": slip.position,
                "seat": names[slip.seat],
                "move": spell_move(slip.move, names),
                "better": spell_move(slip.better, names),
                "cost": slip.cost,
                "margin": slip.margin,
            }
            for slip in verdict.worst(len(verdict.mistakes))
        ],
    }
