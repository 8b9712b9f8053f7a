"""The `knockout` command."""

from functools import partial
from typing import Any

import click

from saves.sitting import SavedTable
from tui.cli.seating import new_table_options, run_new_session


def _game_names(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    from engine.games import PLAYABLE
    from engine.knockout import READY_MADE

    return [name for name in (READY_MADE, *PLAYABLE) if name.startswith(typed)]


@click.command(
    epilog="""\b
Examples:
  bones knockout tavern-night --seat Ann --seat Bo --seat Cy
  bones knockout farked barbudi --set ante=100 --set target=2500
"""
)
@click.argument("games", nargs=-1, required=True, metavar="GAME...", shell_complete=_game_names)
@new_table_options
def knockout(games: tuple[str, ...], **given: Any) -> None:
    """Play games in turn, at rising antes, until one seat is left.

    tavern-night stands for the four quick games.
    """
    run_new_session(partial(SavedTable.new_knockout, games), **given)
