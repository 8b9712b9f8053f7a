"""The commands that read every save: `saves` and `stats`."""

import sys
from collections.abc import Iterable, Sequence

import click

from engine import games
from engine.errors import Refused
from engine.fame import Lifetime, RecordHeld
from engine.text import counted, folded, quoted
from saves import library
from saves.summaries import Summary, summarise
from tui.cli import common
from tui.cli.showing import session_json
from tui.host.fame import Fame, read_fame
from tui.host.shelf import arranged, listings
from tui.words import fame as words
from tui.words import saved
from tui.words.phrases import signed

_TOLD_EVERY = 200
_MOST_MILESTONES = 10


@click.command("saves", epilog="Example: bones saves ann sabacc")
@click.argument("search", nargs=-1, metavar="[WORD]...")
@common.json_option
def list_saves(search: Sequence[str], as_json: bool) -> None:
    """List the sessions, latest first. Words find players, games, names and dates."""
    if library.is_empty():
        library.home()  # Says so, if there is no folder to look in.
    wanted = " ".join(search)
    if as_json:
        paths = library.sessions()
        if wanted:
            matching = {each.save.path for each in arranged(listings(), wanted)}
            paths = [path for path in paths if path in matching]
        common.print_json([_summary_json(summarise(path)) for path in paths])
        return
    every = listings(_progress)
    found = arranged(every, wanted)
    if not every:
        print("There are no saved sessions yet. Start one with `bones play farked`.")
    elif not found:
        print(f"No session matches {quoted(wanted)}.")
    for each in found:
        indent = "    " if each.is_nested else ""
        print(f"{indent}{each.name}  ({each.save.played:%Y-%m-%d %H:%M})")
        for text in saved.described(each.digest) if each.digest else [each.problem]:
            print(f"{indent}  {text}")


@click.command(epilog="Example: bones stats Ann")
@click.argument("player", required=False)
@click.option(
    "--sort",
    "order",
    type=click.Choice(words.ORDERS, case_sensitive=False),
    default=words.USUAL_ORDER,
    help="The order of the ranking; coins if not given.",
)
@click.option("--grade", is_flag=True, help="First review the player's games that have no grade.")
@common.json_option
def stats(player: str | None, order: str, grade: bool, as_json: bool) -> None:
    """Print the hall of fame, or one player's page of it."""
    if grade and (player is None or as_json):
        raise Refused("--grade is for one player's page, as in `bones stats Ann --grade`.")
    fame = read_fame(_progress)
    if fame.left_out:
        notice = words.left_out([save.name for save in fame.left_out])
        print(f"{notice} `bones saves damaged` says why.", file=sys.stderr)
    chosen = None if player is None else _named(fame, player)
    if as_json:
        common.print_json(
            [
                {
                    "name": c.name,
                    "game": c.game,
                    "played": c.played,
                    "wins": c.wins,
                    "coins": c.gain,
                }
                for c in (chosen or fame.hall).careers
            ]
        )
    elif chosen:
        _print_player(fame, chosen)
        _print_grades(chosen, work_out=grade)
    elif fame.hall.players:
        _print_hall(fame, order)
    else:
        print(words.NOTHING_YET)


def _progress(done: int, total: int) -> None:
    if done and not done % _TOLD_EVERY and sys.stderr.isatty():
        print(f"Read {done:,} of {total:,} saves.", file=sys.stderr)


def _named(fame: Fame, name: str) -> Lifetime:
    for player in fame.hall.players:
        if folded(player.name) == folded(name):
            return player
    raise Refused(f"Nobody called {quoted(name)} has finished a game. `bones stats` lists who has.")


def _print_hall(fame: Fame, order: str) -> None:
    rows = [
        (each.name, *(column.text(each) for column in words.COLUMNS))
        for each in words.ranked(fame.hall, order)
    ]
    _print_table(f"Hall of fame: {words.totals(fame.hall)}", words.ORDERS, rows)
    _print_records(fame, fame.hall.records)
    print("\n`bones stats NAME` has a player's games, head to head, and coins over time.")


def _print_player(fame: Fame, player: Lifetime) -> None:
    print(words.lifetime(player), end="\n\n")
    _print_table("By game", words.BY_GAME, words.by_game(player))
    _print_table("Head to head", words.HEAD_TO_HEAD, words.head_to_head(player))
    rows = [(f"{game:,}", signed(player.gains[game])) for game in _milestones(player.played)]
    _print_table("Coins over time", ("After game", "Coins"), rows)
    _print_records(fame, fame.hall.records_of(player))


def _print_grades(player: Lifetime, *, work_out: bool) -> None:
    import asyncio

    from tui.host.grades import Gradebook

    book = Gradebook()
    if work_out and (wanted := [each for each in book.ungraded if each.mark in player.marks]):
        print(f"Reviewing {counted(len(wanted), 'game')}.", file=sys.stderr)
        asyncio.run(book.grade(games=wanted))
    if cards := book.by_player().get(folded(player.name)):
        scores = words.grades(cards)
        print(f"\nGrade: {words.grade(cards)}\n")
        rows = [(f"{game:,}", f"{scores[game - 1]:.0f}") for game in _milestones(len(scores))]
        _print_table("Grade over time", ("After graded game", "Grade"), rows)
    if left := sum(each.mark in player.marks for each in book.ungraded):
        print(f"\n{counted(left, 'game has', 'games have')} no grade yet. Add --grade for that.")


def _milestones(games: int) -> range:
    """A few evenly spaced game numbers, ending with the last."""
    return range(games, 0, games // -_MOST_MILESTONES)[::-1]


def _print_table(title: str, headings: tuple[str, ...], rows: Iterable[Sequence[str]]) -> None:
    table = common.rich_table(title, headings[:1], headings[1:])
    for row in rows:
        table.add_row(*row)
    common.console().print(table)


def _print_records(fame: Fame, records: Sequence[RecordHeld]) -> None:
    if records:
        print("Records")
    for best in records:
        save = library.argument_for(fame.saves[best.source].path.absolute())
        print(f"  {words.title(best.game)}, {best.feat.title.lower()}: {best.feat.sentence}")
        view = "`view table` and " if games.find(best.game).about.secrets else ""
        print(f"    bones replay {save} --game {best.number}, then {view}step {best.feat.step}")


def _summary_json(summary: Summary) -> dict[str, object]:
    played = summary.played.isoformat(timespec="minutes")
    known = {"name": summary.name, "path": str(summary.path), "played": played}
    if summary.session:
        return {**known, **session_json(summary.session)}
    return {**known, "error": str(summary.error)}
