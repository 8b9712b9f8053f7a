"""The commands that sit down at a table: `play`, `knockout` and `resume`."""

from functools import partial
from typing import Any

import click

from engine import games
from engine.games import PLAYABLE
from engine.session.knockout import ANTE_PERCENTS
from engine.session.log import Guest
from saves import library
from saves.saved_table import SavedTable
from tui.cli import common
from tui.cli.seating import (
    RunMode,
    new_table_options,
    run_mode_options,
    run_new_session,
    run_session,
)


@click.command(
    epilog="""\b
Examples:
  bones play farked --set target=2500
  bones play barbudi --seat Ann,purse=200 --seat Bo --seat Vex,bot=casual
  bones play farked --seat Ann --seat Bo --dice manual --plain
  bones play sabacc --seat Ann --seat Bo,remote=on --listen 2323
"""
)
@common.game_argument
@common.variant_option
@new_table_options
def play(game: str, **given: Any) -> None:
    """Start a new session; with no seats, you against bots."""
    games.find(game)
    run_new_session(partial(SavedTable.new, game), **given)


@click.command(epilog="Example: bones resume 2026-03-14-farked --plain")
@common.save_argument
@run_mode_options
@click.option(
    "--remote",
    "guests",
    multiple=True,
    metavar="NAME",
    help="With --listen: one more seat for a guest to play.",
)
def resume(save: str | None, guests: tuple[str, ...], **way: Any) -> None:
    """Go on from the exact step; by default, in the latest session."""
    more = [Guest("seat", name) for name in guests]
    run_session(partial(SavedTable.resumed, library.find(save)), RunMode(**way), more, is_new=False)


def _game_names(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    return [name for name in (*ANTE_PERCENTS, *PLAYABLE) if name.startswith(typed)]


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

    tavern-night stands for the four quick games, and short-night for the same in half the time.
    """
    run_new_session(partial(SavedTable.new_knockout, games), **given)
