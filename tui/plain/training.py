"""`bones train` in plain mode."""

from contextlib import suppress
from datetime import date
from functools import partial

from saves.training import TrainingFile
from tui.client.drill import Drill
from tui.client.training import Daily, TrainingRound
from tui.host.thinking import in_this_thread
from tui.plain.drill import PlainDrill
from tui.plain.launch import run_plainly
from tui.plain.lines import LineIO, Quit


def train_plainly(day: date | None, name: str | None) -> None:
    """Run that day's five, or else a round with that person's mistakes."""
    with suppress(Quit):
        run_plainly(partial(_train, day, name))


async def _train(day: date | None, name: str | None, lines: LineIO) -> None:
    def progress(done: int, total: int) -> None:
        if lines.is_terminal:
            lines.say(f"Looking for mistakes: game {done + 1} of {total}.")

    file = TrainingFile(lines.complain)
    drill: Drill = (
        Daily(file, day, date.today())
        if day
        else await TrainingRound.gathered(file, name, progress)
    )
    await PlainDrill(drill, lines, in_this_thread).run()
