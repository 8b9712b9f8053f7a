"""The commands `settle` and `club`."""

from collections.abc import Callable

import click

from engine.errors import Refused
from engine.evening.book import Book, Change
from engine.evening.feats import BestMoment
from engine.evening.gains import gains_by_game, session_id
from engine.evening.ledger import Ledger, ledger
from engine.evening.money import Rate, read_money, read_rate
from engine.hosting.commands.club import NOTHING_TO_CLOSE
from engine.session.run import NOT_FOR_THE_TAB
from engine.session.session import Session
from engine.text import listed
from saves import library
from saves.book import read_book, write_in_book
from saves.errors import shown
from tui.cli import common
from tui.club import settling, words
from tui.club.people import Club
from tui.club.saved import read_club
from tui.road.words import best_run


@click.command(epilog="Example: bones settle 2026-03-14-farked --json")
@common.save_argument
@common.json_option
def settle(save: str | None, as_json: bool) -> None:
    """Print who pays whom; by default, for the latest session."""
    books = ledger(_evening(save))
    if as_json:
        common.print_json(_ledger_json(books))
    else:
        print(*settling.settlement(books), sep="\n")


def _evening(save: str | None) -> Session:
    session = common.read_session(save)
    if session.run:
        raise Refused(f"{NOT_FOR_THE_TAB} Name another save: bones saves lists them.")
    return session


def _ledger_json(books: Ledger) -> dict[str, object]:
    accounts = books.accounts
    return {
        "gains": {each.name: each.gain for each in accounts},
        "house": books.house,
        "payments": [
            {"from": p.payer, "to": p.payee, "coins": p.coins, "currency": p.currency}
            for p in books.payments
        ],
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
        "moments": [_moment_json(moment) for moment in books.moments],
        "currency": books.currency,
        "in_play": books.in_play,
    }


def _moment_json(moment: BestMoment) -> dict[str, object]:
    keys = ("title", "who", "value", "sentence", "step")
    return {"game": moment.game, **{key: getattr(moment.feat, key) for key in keys}}


@click.group(
    invoke_without_command=True,
    epilog="""\b
Examples:
  bones club close --rate 0.01 --money EUR
  bones club paid Ann Bo 2.50
  bones club rename Bobb Bob
""",
)
@common.json_option
@click.pass_context
def club(context: click.Context, as_json: bool) -> None:
    """Print the club's people and its tab, or write in its book."""
    if context.invoked_subcommand is not None:
        return
    book, home = read_book(), library.home().absolute()
    members = Club(read_club().saves, book)
    people = members.people
    if as_json:
        tab = [
            {"from": each.payer, "to": each.payee, "amount": each.amount, "money": each.money}
            for each in book.tab
        ]
        common.print_json({"home": str(home), "people": people, "tab": tab})
        return
    print(f"People: {listed(people)}." if people else "Nobody has played here yet.")
    print(*words.tab(book.tab), sep="\n")
    for name, runs in members.best_runs.items():
        print(f"{name}'s best on the road: {'; '.join(map(best_run, runs))}.")
    print(f"To back the club up or move it, copy this folder: {shown(home)}")


@club.command(epilog="Example: bones club close --rate 1/100 --money EUR")
@common.save_argument
@click.option("--rate", "worth", metavar="NUMBER", help="What one coin is worth: 0.01 or 1/100.")
@click.option("--money", metavar="NAME", help="What the rate is in, such as EUR.")
@click.option("--currency", metavar="NAME", help="Which the rate is for, if the evening had two.")
def close(save: str | None, worth: str | None, money: str | None, currency: str | None) -> None:
    """Put an evening on the tab; by default, the latest."""
    rate = None
    if worth is not None and money is not None:
        rate = Rate(read_rate(worth), read_money(money), currency)
    elif (worth, money, currency) != (None, None, None):
        raise Refused("A rate needs both --rate and --money, as in --rate 0.01 --money EUR.")
    session, label = _evening(save), library.name_of(library.find(save))
    evening = session_id(session), label, gains_by_game(session)
    closed, book = write_in_book(lambda book: book.closing(*evening, rate))
    if closed is None:
        print(NOTHING_TO_CLOSE)
        return
    payments = [*map(words.payment, book.put_on_the_tab(closed))] or [words.ALL_SQUARE]
    print(words.change(closed), *payments, sep="\n")


@club.command(epilog="Example: bones club paid Ann house 2,50")
@click.argument("payer", metavar="FROM")
@click.argument("payee", metavar="TO")
@click.argument("amount", required=False)
@click.option("--money", metavar="NAME", help="What was paid, if two kinds are owed.")
def paid(payer: str, payee: str, amount: str | None, money: str | None) -> None:
    """Record a payment; by default, all that is owed."""
    saves = read_club().saves

    def decide(book: Book) -> Change:
        people = Club(saves, book).people
        return book.payment(book.party(people, payer), book.party(people, payee), amount, money)

    _write(decide)
    print(*words.tab(read_book().tab), sep="\n")


@club.command()
@click.argument("old")
@click.argument("new")
def rename(old: str, new: str) -> None:
    """Rename a person. If the new name is somebody's, merge the two."""
    saves = read_club().saves
    _write(lambda book: Club(saves, book).renaming(old, new))


@club.command()
@click.argument("save", shell_complete=common.complete_saves)
def skip(save: str) -> None:
    """Leave a session out of the rankings and records."""
    session, label = session_id(common.read_session(save)), library.name_of(library.find(save))
    _write(lambda book: book.skipping(session, label), f"{label} is left out already.")


@club.command()
@click.argument("save", shell_complete=common.complete_saves)
def count(save: str) -> None:
    """Put a skipped session back in the rankings."""
    session, label = session_id(common.read_session(save)), library.name_of(library.find(save))
    _write(lambda book: book.counting(session, label), f"{label} counts already.")


@club.command()
def undo() -> None:
    """Take back the latest entry in the book, and say which."""
    _, book = write_in_book(Book.undoing)
    print(f"Undone: {words.change(book.changes[-1])}")


def _write(decide: Callable[[Book], Change | None], otherwise: str = "") -> None:
    change, _ = write_in_book(decide)
    print(words.change(change) if change else otherwise)
