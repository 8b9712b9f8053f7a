"""The `knockout` command."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from engine.errors import Refused
from engine.options import GM, read_pairs
from saves.sitting import Sitting
from tui.cli import common
from tui.cli.seating import Way, read_seats, sit_down, way_options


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
@common.seat_option
@common.set_option
@common.seed_option
@click.option(
    "--dice",
    type=click.Choice(["seeded", "manual"], case_sensitive=False),
    default="seeded",
    help="With manual, you throw real dice and type their faces.",
)
@common.new_file_option
@way_options
def knockout(
    games: tuple[str, ...],
    seats: tuple[str, ...],
    settings: tuple[str, ...],
    seed: int | None,
    dice: str,
    path: Path | None,
    **way: Any,
) -> None:
    """Play games in turn, at rising antes, until one seat has it all.

    tavern-night stands for the four quick games.
    """
    (players, guests), options, manual = read_seats(seats), read_pairs(settings), dice == "manual"
    if way["headless"] and manual and not GM.read(options.get(GM.key, False)):
        from tui.host.sharing import NOBODY_TO_TYPE

        raise Refused(NOBODY_TO_TYPE)
    begin = partial(
        Sitting.new_knockout, games, players, options, seed=seed, manual_dice=manual, path=path
    )
    sit_down(begin, Way(**way), guests, is_new=True)


COMMANDS = (knockout,)
