"""The command `road`."""

import sys
from functools import partial

import click

from saves.saved_table import SavedTable
from tui.cli import common
from tui.cli.seating import RunMode, run_session


@click.command(epilog="Example: bones road --name Ann")
@click.option("--name", metavar="NAME", help="Whose run; by default, the latest in progress.")
@common.seed_option
@common.plain_option
def road(name: str | None, seed: int | None, plain: bool) -> None:
    """Take the road: seven houses on one purse. A run in progress goes on."""
    from tui.road.saved import Travellers

    travellers = Travellers(common.reading_progress)
    name = travellers.likeliest if name is None else travellers.named(name)
    path = travellers.run_of(name)
    if path and seed is not None:
        print(
            f"{name} has a run in progress, which keeps its own seed. To end it, type retire.",
            file=sys.stderr,
        )
    opening = (
        partial(SavedTable.resumed, path) if path else partial(SavedTable.new_run, name, seed=seed)
    )
    run_session(opening, RunMode(plain, None, False), [], is_new=path is None)
