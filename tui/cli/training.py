"""The command `train`."""

from datetime import date
from functools import partial

import click

from engine.errors import Refused
from tui.cli import common
from tui.cli.terminal import ready_terminal


@click.command(
    epilog="""\b
Examples:
  bones train
  bones train --daily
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
    help="Whose mistakes. By default, those of whoever has played most.",
)
@common.plain_option
def train(daily: str | None, player: str | None, plain: bool) -> None:
    """Solve positions: your own mistakes, or the day's five."""
    from tui.client.training import read_date
    from tui.host.grades import Gradebook
    from tui.host.training import person

    if daily is not None and player is not None:
        raise Refused("The day's five are the same for everybody, so --daily takes no --player.")
    today = date.today()
    day = None if daily is None else read_date(daily, today)
    if not plain:
        ready_terminal("--plain")
    name = None if day else person(Gradebook(), player)
    if plain:
        from tui.plain.training import train_plainly

        train_plainly(day, name)
    else:
        _train_on_the_screen(day, name, today)


def _train_on_the_screen(day: date | None, name: str | None, today: date) -> None:
    from saves.training import TrainingFile
    from tui.app.launch import launch
    from tui.app.screens.learning import LearningScreen
    from tui.client.training import result_line

    launch(partial(LearningScreen, day, trains=day is None, name=name))
    # Here it can be selected and copied, as it cannot on the full screen.
    if day and (result := result_line(TrainingFile(print).training, day, today)):
        print(result)
