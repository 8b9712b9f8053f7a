"""The commands that read saves: `saves`, `verify`, `recover` and `stats`."""

from pathlib import Path

import click

from engine import games
from engine.hosting.summaries import evening_of
from engine.standings import careers
from engine.text import counted, percent
from saves import library
from saves.errors import Damaged
from saves.sitting import Sitting
from saves.summaries import Summary, sound_sessions, summaries
from tui.cli import common
from tui.cli.showing import session_json
from tui.words import evening
from tui.words.phrases import signed


@click.command("saves")
@common.json_option
def list_saves(as_json: bool) -> None:
    """List the sessions, latest first."""
    if not library.latest():
        library.home()  # Says so, if there is no folder to look in.
    if as_json:
        common.print_json([_summary_json(summary) for summary in summaries()])
        return
    if not library.latest():
        print("There are no saved sessions yet. Start one with `bones play farked`.")
    for summary in summaries():
        print(f"{summary.name}  ({summary.played:%Y-%m-%d %H:%M})")
        if summary.session:
            brief = evening_of(summary.session)
            print(f"  {evening.where(brief)}. {evening.purses(brief)}")
        else:
            print(f"  {' '.join(str(summary.error).splitlines())}")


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


@click.command()
@common.json_option
def stats(as_json: bool) -> None:
    """Print lifetime statistics by player and game."""
    rows = careers(sound_sessions())
    if as_json:
        common.print_json(
            [
                {
                    "name": r.name,
                    "game": r.game,
                    "played": r.played,
                    "wins": r.wins,
                    "coins": r.gain,
                }
                for r in rows
            ]
        )
        return
    table = common.rich_table("Finished games", ("Player", "Game"), ("Played", "Won", "Coins"))
    for row in rows:
        title = games.find(row.game).about.title
        table.add_row(row.name, title, f"{row.played:,}", f"{row.wins:,}", signed(row.gain))
    common.console().print(table if rows else "No game has been finished yet.")


def _summary_json(summary: Summary) -> dict[str, object]:
    known = {
        "name": summary.name,
        "path": str(summary.path),
        "played": summary.played.isoformat(timespec="minutes"),
    }
    return {
        **known,
        **(session_json(summary.session) if summary.session else {"error": str(summary.error)}),
    }


COMMANDS = (list_saves, verify, recover, stats)
