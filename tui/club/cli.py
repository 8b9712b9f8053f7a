"""The commands `stats` and `settle`."""

import sys
from collections.abc import Sequence

import click
from msgspec.structs import asdict

from engine import games
from engine.errors import Refused
from engine.evening.fame import Lifetime, RecordHeld
from engine.evening.ledger import Ledger, ledger
from engine.text import counted, folded, quoted
from saves import library
from tui.cli import common
from tui.club import settling
from tui.club.fame import (
    BY_GAME,
    COLUMNS,
    HEAD_TO_HEAD,
    NOTHING_YET,
    ORDERS,
    USUAL_ORDER,
    by_game,
    grade,
    grades,
    head_to_head,
    left_out,
    lifetime,
    ranked,
    title,
    totals,
)
from tui.club.saved import Fame, read_fame
from tui.words.phrases import signed

_TOLD_EVERY = 200
_MOST_MILESTONES = 10


@click.command(epilog="Example: bones stats Ann")
@click.argument("player", required=False)
@click.option(
    "--sort",
    "order",
    type=click.Choice(ORDERS, case_sensitive=False),
    default=USUAL_ORDER,
    help="The order of the ranking; coins if not given.",
)
@click.option("--grade", is_flag=True, help="First review the player's games that have no grade.")
@common.json_option
@common.lists_option
def stats(player: str | None, order: str, grade: bool, as_json: bool) -> None:
    """Print the hall of fame, or one player's page of it."""
    if grade and (player is None or as_json):
        raise Refused("--grade is for one player's page, as in `bones stats Ann --grade`.")
    fame = read_fame(_progress)
    if fame.left_out:
        notice = left_out([save.name for save in fame.left_out])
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
        print(NOTHING_YET)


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
        (each.name, *(column.text(each) for column in COLUMNS)) for each in ranked(fame.hall, order)
    ]
    common.print_table(f"Hall of fame: {totals(fame.hall)}", ORDERS, rows)
    _print_records(fame, fame.hall.records)
    print("\n`bones stats NAME` has a player's games, head to head, and coins over time.")


def _print_player(fame: Fame, player: Lifetime) -> None:
    print(lifetime(player), end="\n\n")
    common.print_table("By game", BY_GAME, by_game(player))
    common.print_table("Head to head", HEAD_TO_HEAD, head_to_head(player))
    rows = [(f"{game:,}", signed(player.gains[game])) for game in _milestones(player.played)]
    common.print_table("Coins over time", ("After game", "Coins"), rows)
    _print_records(fame, fame.hall.records_of(player))


def _print_grades(player: Lifetime, *, work_out: bool) -> None:
    import asyncio

    from tui.learning.saved import Gradebook

    book = Gradebook()
    if work_out and (wanted := [each for each in book.ungraded if each.mark in player.marks]):
        print(f"Reviewing {counted(len(wanted), 'game')}.", file=sys.stderr)
        asyncio.run(book.grade(games=wanted))
    if cards := book.by_player().get(folded(player.name)):
        scores = grades(cards)
        print(f"\nGrade: {grade(cards)}\n")
        rows = [(f"{game:,}", f"{scores[game - 1]:.0f}") for game in _milestones(len(scores))]
        common.print_table("Grade over time", ("After graded game", "Grade"), rows)
    if left := sum(each.mark in player.marks for each in book.ungraded):
        print(f"\n{counted(left, 'game has', 'games have')} no grade yet. Add --grade for that.")


def _milestones(games: int) -> range:
    """A few evenly spaced game numbers, ending with the last."""
    return range(games, 0, games // -_MOST_MILESTONES)[::-1]


def _print_records(fame: Fame, records: Sequence[RecordHeld]) -> None:
    if records:
        print("Records")
    for best in records:
        save = library.argument_for(fame.saves[best.source].path.absolute())
        print(f"  {title(best.game)}, {best.feat.title.lower()}: {best.feat.sentence}")
        view = "`view table` and " if games.find(best.game).about.secrets else ""
        print(f"    bones replay {save} --game {best.number}, then {view}step {best.feat.step}")


@click.command(epilog="Example: bones settle 2026-03-14-farked --json")
@common.save_argument
@common.json_option
def settle(save: str | None, as_json: bool) -> None:
    """Print who pays whom; by default, for the latest session."""
    books = ledger(common.read_session(save))
    if as_json:
        common.print_json(_ledger_json(books))
    else:
        print(*settling.settlement(books), sep="\n")


def _ledger_json(books: Ledger) -> dict[str, object]:
    accounts = books.accounts
    return {
        "gains": {each.name: each.gain for each in accounts},
        "house": books.house,
        "payments": [{"from": p.payer, "to": p.payee, "coins": p.coins} for p in books.payments],
        "brought": {each.name: each.brought for each in accounts},
        "gifts": {each.name: each.gifts for each in accounts},
        "leaves_with": {each.name: each.leaves_with for each in accounts},
        "owed": [
            {
                "game": d.game,
                "from": d.debtors,
                "to": d.winners,
                "what": d.what,
                "wager": d.is_wager,
            }
            for d in books.debts
        ],
        "moments": [{"game": m.game, **asdict(m.feat)} for m in books.moments],
        "currency": books.currency,
        "in_play": books.in_play,
    }
