"""The commands `replay` and `review`."""

import sys
from typing import TYPE_CHECKING

import click

from engine.notation import spell_move
from engine.study.replay import Replay
from tui.cli import common
from tui.cli.full_screen import launch, ready_terminal

if TYPE_CHECKING:
    from engine.hosting.summaries import GameSummary
    from engine.study.review import Review


@click.command(epilog="Example: bones replay --game 1")
@common.save_argument
@common.number_option
@common.plain_option
def replay(save: str | None, number: int | None, plain: bool) -> None:
    """Step through a game, forward and back."""
    replaying = Replay(common.read_session(save), number)
    if not plain:
        ready_terminal("--plain")
        launch(replaying)
        return
    from tui.cli.plain_mode import replay_plainly

    replay_plainly(replaying)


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

    from tui.learning.reviews import compute_review
    from tui.learning.words import review_lines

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


def _print_chart(game: "GameSummary", verdict: "Review") -> None:
    from tui.replay.chart import print_chart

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
                "rivals_luck": None if verdict.luck[seat] is None else verdict.rivals_luck[seat],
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
