"""The commands that check and mend a save: `verify` and `recover`."""

from pathlib import Path

import click

from engine.text import counted, percent
from saves.errors import Damaged
from saves.sitting import SavedTable
from tui.cli import common


@click.command()
@common.save_argument
@common.json_option
def verify(save: str | None, as_json: bool) -> None:
    """Check a save's checksums, its steps and its dice."""
    from engine.verify import face_counts, throw_count

    session = common.read_session(save)
    common.check_rules(session)
    throws, faces = throw_count(session), face_counts(session)
    if as_json:
        common.print_json(
            {
                "steps": session.steps(),
                "throws": {"seeded": throws.seeded, "fresh": throws.fresh, "typed": throws.typed},
                "faces": {sides: count.counts for sides, count in faces.items()},
            }
        )
        return
    checksums = "Sound: the checksums are right"
    rules = f"the rules give all {counted(session.steps(), 'step')}"
    if session.opened.manual_dice:
        print(f"{checksums}, {rules}, and the dice were typed in.")
    elif session.has_fresh_dice or throws.fresh:
        print(f"{checksums}, and {rules}.")
        print(f"Checked against the seed: {counted(throws.seeded, 'throw')}.")
        print(f"Drawn fresh at a shared table, so not checked: {counted(throws.fresh, 'throw')}.")
    else:
        print(f"{checksums}, {rules}, and the dice are the seed's.")
    if session.in_play and session.game.about.secrets:
        print("The game in play has secrets, so its throws are left out of the counts.")
    for sides, count in faces.items():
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
    with SavedTable.recovered(session, path) as copy:
        print(f"Copied {counted(session.steps(), 'step')} to the session {copy.name}.")
