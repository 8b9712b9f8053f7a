"""The commands that check and mend a save: `verify` and `recover`."""

from pathlib import Path

import click

from engine.text import counted, percent
from saves.errors import Damaged
from saves.sitting import Sitting
from tui.cli import common


@click.command()
@common.save_argument
def verify(save: str | None) -> None:
    """Check a save's checksums, its steps and its dice."""
    from engine.verify import face_counts

    session = common.read_session(save)
    common.check_rules(session)
    source = "were typed in" if session.opened.manual_dice else "are the seed's"
    steps = counted(session.steps(), "step")
    print(f"Sound: the checksums are right, the rules give all {steps}, and the dice {source}.")
    for sides, count in face_counts(session).items():
        table = common.rich_table(f"{sides}-sided dice", (), ("Face", "Came up", "Expected"))
        for face, times in enumerate(count.counts, 1):
            table.add_row(str(face), f"{times:,}", f"{count.expected:,.1f}")
        common.console().print(table)
        chance = count.chance_of_as_uneven()
        print(
            "That is too few throws to judge the dice by."
            if chance is None
            else f"Fair dice are at least this uneven {percent(chance)} of the time."
        )


@click.command(epilog="Example: bones recover damaged.bones --save mended.bones")
@common.save_argument
@common.new_file_option
def recover(save: str | None, path: Path | None) -> None:
    """Copy the good part of a save to a new session."""
    try:
        session = common.read_session(save)
    except Damaged as damage:
        if damage.good is None:
            raise
        session = damage.good
    with Sitting.recovered(session, path) as copy:
        print(f"Copied {counted(session.steps(), 'step')} to the session {copy.name}.")
