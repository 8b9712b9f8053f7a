"""The command `settle`."""

import click

from engine.evening.feats import BestMoment
from engine.evening.ledger import Ledger, ledger
from tui.cli import common
from tui.club import settling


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
        "moments": [_moment_json(moment) for moment in books.moments],
        "currency": books.currency,
        "in_play": books.in_play,
    }


def _moment_json(moment: BestMoment) -> dict[str, object]:
    keys = ("title", "who", "value", "sentence", "step")
    return {"game": moment.game, **{key: getattr(moment.feat, key) for key in keys}}
