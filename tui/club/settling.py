"""Settling up in words, and the way from one of the night's best moments to its replay."""

from typing import TYPE_CHECKING

from engine.evening.feats import BestMoment
from engine.evening.ledger import Account, Debt, Ledger, Payment
from engine.rules import ONLOOKER
from engine.study.replay import Replay
from tui.words import evening
from tui.words.phrases import coins

if TYPE_CHECKING:
    # It would bring asyncio into `bones show` and `bones settle`.
    from tui.host.connection import Connection

IN_PLAY = "A game is still being played. Whatever is at stake counts as its owner's."
ALL_SQUARE = "Nobody has anything to pay."


def settlement(ledger: Ledger) -> list[str]:
    lines = [IN_PLAY] if ledger.in_play else []
    lines += accounts(ledger)
    lines += ["To settle up:", *payments(ledger)] if ledger.payments else [ALL_SQUARE]
    lines += map(debt, ledger.debts)
    if ledger.moments:
        lines.append("The best moments:")
    numbered = enumerate(ledger.moments, 1)
    return lines + [f"{n}. {moment(each)}" for n, each in numbered]


def accounts(ledger: Ledger) -> list[str]:
    lines = [_account(each, ledger.currency) for each in ledger.accounts]
    house = f"The house has taken {coins(ledger.house, ledger.currency)}."
    return [*lines, house] if ledger.house else lines


def payments(ledger: Ledger) -> list[str]:
    return [
        f"{each.payer} pays {payee(each)} {coins(each.coins, ledger.currency)}."
        for each in ledger.payments
    ]


def payee(payment: Payment) -> str:
    return payment.payee or "the house"


def debt(debt: Debt) -> str:
    return f"From game {debt.game}, {evening.owed(debt)}"


def moment(moment: BestMoment) -> str:
    place = f"{moment.title}, game {moment.game}, step {moment.feat.step:,}"
    return f"{moment.feat.title}: {moment.feat.sentence} ({place})"


def _account(account: Account, currency: str) -> str:
    text = f"{account.name} brought {coins(account.brought, currency)}"
    if account.gifts:
        text += f", {'was given' if account.gifts > 0 else 'gave away'} {abs(account.gifts):,},"
    text += f" and {'leaves' if account.seated else 'left'} with {account.leaves_with:,}"
    if account.cashed:
        text += f" ({account.cashed:,} of it cashed)"
    return f"{text}: {evening.up_or_down(account.gain)}."


def replay_of(moment: BestMoment, connection: "Connection") -> Replay:
    """A replay at a best moment, in the table's view, by which its step is counted."""
    replay = connection.replay().of_game(moment.game)
    if replay.has_secrets:
        replay.view_as(ONLOOKER)
    replay.seek(moment.feat.step)
    return replay
