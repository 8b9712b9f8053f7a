"""The command `stats`."""

import sys
from collections.abc import Sequence

import click

from engine import games
from engine.errors import Refused
from engine.evening.fame import HallOfFame, Lifetime, Ranking, RecordHeld, careers_of
from engine.evening.season import Season
from engine.records import replace
from engine.text import counted, folded, listed, quoted
from saves import library
from tui.cli import common
from tui.club import fame as words
from tui.club import seasons
from tui.club.saved import Fame, read_club
from tui.words.phrases import signed

_MOST_MILESTONES = 10


@click.command(
    epilog="""\b
Examples:
  bones stats Ann
  bones stats --since 2026-03 --until 2026-03 --game farkle
  bones stats --csv > season.csv
"""
)
@click.argument("player", required=False)
@click.option("--since", metavar="DATE", help="From this day, month or year: 2026-03-14, 2026-03.")
@click.option("--until", metavar="DATE", help="To the end of this day, month or year.")
@click.option("--game", metavar="GAME", help="Only this game or variant; or knockout.")
@click.option("--currency", metavar="NAME", help="Only the games played for this.")
@click.option(
    "--sort",
    "order",
    type=click.Choice(words.ORDERS, case_sensitive=False),
    default=words.USUAL_ORDER,
    help="The order of the ranking; coins if not given.",
)
@click.option("--grade", is_flag=True, help="First review the player's games that have no grade.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@common.json_option
@common.lists_option
def stats(
    player: str | None,
    since: str | None,
    until: str | None,
    game: str | None,
    currency: str | None,
    order: str,
    grade: bool,
    as_csv: bool,
    as_json: bool,
) -> None:
    """Print the season's rankings and records. With a player, print their page."""
    if as_csv and as_json:
        raise Refused("Choose one of --csv and --json.")
    if grade and (player is None or as_json or as_csv):
        raise Refused("--grade is for one player's page, as in `bones stats Ann --grade`.")
    season = seasons.typed_season(since, until, currency=currency or "")
    club = read_club(common.reading_progress)
    fame = Fame(club)
    season = replace(season, game="" if game is None else seasons.read_game(game, fame.history))
    if fame.notice:
        why = " `bones saves damaged` says why." if club.damaged else ""
        print(fame.notice + why, file=sys.stderr)
    if currency is not None:
        _check_currency(fame, currency)
    hall = fame.hall(season)
    chosen = hall.players if player is None else _named(fame, hall, player)
    if as_json:
        common.print_json(_json(chosen))
    elif as_csv:
        print(seasons.as_csv(careers_of(chosen, by_variant=True)), end="")
    elif not chosen:
        print(words.nothing_in(season))
    elif player is None:
        for ranking in hall.rankings:
            _print_ranking(ranking, season, order)
        _print_records(fame, hall.records)
        print("\n`bones stats NAME` has a player's games, head to head, and coins over time.")
    else:
        for lifetime in chosen:
            _print_player(lifetime)
        _print_records(fame, hall.records_of(chosen[0]))
        _print_grades(hall, chosen[0], work_out=grade)


def _check_currency(fame: Fame, typed: str) -> None:
    known = fame.history.currencies
    if known and folded(typed) not in map(folded, known):
        played = listed(map(quoted, known))
        raise Refused(f"No game has been played for {quoted(typed)}, only for {played}.")


def _named(fame: Fame, hall: HallOfFame, name: str) -> list[Lifetime]:
    """A player's results in each currency; none if all of their games are out of season."""
    if not any(hall.is_player(name, player) for player in fame.hall(Season()).players):
        raise Refused(
            f"Nobody called {quoted(name)} has finished a game. `bones stats` lists who has."
        )
    return [player for player in hall.players if hall.is_player(name, player)]


def _json(players: Sequence[Lifetime]) -> list[dict[str, object]]:
    return [
        {
            "name": each.name,
            "game": each.game,
            "played": each.played,
            "wins": each.wins,
            "coins": each.gain,
            "currency": each.currency,
        }
        for each in careers_of(players, by_variant=False)
    ]


def _print_ranking(ranking: Ranking, season: Season, order: str) -> None:
    columns, places = words.columns_of(ranking), words.ranked(ranking, order)
    rows = [
        (each.name, words.place(place), *(column.text(each) for column in columns))
        for place, each in places
    ]
    which = f"{seasons.period(season)}, {seasons.game_title(season.game)}, in {ranking.currency}"
    headings = ("Player", "Place", *(column.heading for column in columns))
    common.print_table(f"The season, {which}: {words.totals(ranking)}", headings, rows)
    if note := words.unplaced(ranking):
        print(note, end="\n\n")


def _print_player(player: Lifetime) -> None:
    print(words.lifetime(player), end="\n\n")
    common.print_table("By game", words.BY_GAME, words.by_game(player))
    common.print_table("Head to head", words.HEAD_TO_HEAD, words.head_to_head(player))
    rows = [(f"{at:,}", signed(player.gains[at])) for at in _milestones(len(player.gains) - 1)]
    common.print_table("Coins over time", ("After game", "Coins"), rows)


def _print_grades(hall: HallOfFame, player: Lifetime, *, work_out: bool) -> None:
    import asyncio

    from tui.club.grades import PlayerGrades

    own = PlayerGrades(hall, player)
    if work_out and own.ungraded:
        print(f"Reviewing {counted(len(own.ungraded), 'game')}.", file=sys.stderr)
        asyncio.run(own.grade())
    if cards := own.cards:
        print(f"\nGrade: {words.grade(cards)}\n")
    if scores := [(f"{game:,}", f"{score:.0f}") for game, score in words.grades(cards).items()]:
        rows = [scores[at - 1] for at in _milestones(len(scores))]
        common.print_table("Grade over time", ("After graded game", "Grade"), rows)
    if left := len(own.ungraded):
        print(f"\n{counted(left, 'game has', 'games have')} no grade yet. Add --grade for that.")


def _milestones(games: int) -> range:
    """A few evenly spaced game numbers, ending with the last."""
    return range(games, 0, games // -_MOST_MILESTONES)[::-1]


def _print_records(fame: Fame, records: Sequence[RecordHeld]) -> None:
    if records:
        print("Records")
    for best in records:
        save, result = library.argument_for(fame.saves[best.source].path.absolute()), best.result
        print(f"  {words.record(best)}: {best.feat.sentence}")
        view = "`view table` and " if games.find(result.game).about.secrets else ""
        print(f"    bones replay {save} --game {result.number}, then {view}step {best.feat.step}")
