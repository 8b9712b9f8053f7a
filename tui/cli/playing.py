"""The commands that sit down at a table: the lobby, `play`, `resume` and `replay`."""

from functools import partial
from typing import Any

import click

from engine import games
from engine.log import Guest
from engine.replay import Replay
from saves import library
from saves.sitting import SavedTable
from tui.cli import common
from tui.cli.seating import (
    RunMode,
    new_table_options,
    run_mode_options,
    run_new_session,
    run_session,
)
from tui.cli.terminal import ready_terminal


def lobby() -> None:
    ready_terminal("bones play farked --plain")
    from tui.cli.full_screen import launch

    launch(None)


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


@click.command(epilog="Example: bones replay --game 1")
@common.save_argument
@common.number_option
@common.plain_option
def replay(save: str | None, number: int | None, plain: bool) -> None:
    """Step through a game, forward and back."""
    replaying = Replay(common.read_session(save), number)
    if not plain:
        ready_terminal("--plain")
        from tui.cli.full_screen import launch

        launch(replaying)
        return
    from tui.plain.launch import replay_plainly

    replay_plainly(replaying)
