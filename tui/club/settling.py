"""Settling up in words, and the way from one of the night's best moments to its replay."""

from engine.evening.feats import BestMoment
from engine.evening.gains import Debt
from engine.evening.ledger import Account, Ledger
from engine.evening.recap import Recap
from engine.study.replay import Replay
from engine.text import listed
from tui.club import words
from tui.words import evening
from tui.words.phrases import coins

IN_PLAY = "A game is still being played. Whatever is at stake counts as its owner's."


def settlement(ledger: Ledger, recap: Recap | None = None) -> list[str]:
    """Settling up in full. With a recap, what has gone on the tab is not asked for again."""
    lines = [IN_PLAY] if ledger.in_play else []
    lines += accounts(ledger)
    to_pay = payments(ledger, recap)
    lines += [f"{heading(recap)}:", *to_pay] if to_pay else [words.ALL_SQUARE]
    lines += map(debt, ledger.debts)
    if ledger.moments:
        lines.append("The best moments:")
    numbered = enumerate(ledger.moments, 1)
    return lines + [f"{n}. {moment(each)}" for n, each in numbered]


def accounts(ledger: Ledger) -> list[str]:
    lines = [_account(each, ledger) for each in ledger.accounts]
    taken = [coins(each[None], currency) for currency, each in ledger.gains.items() if each[None]]
    return [*lines, f"The house has taken {listed(taken)}."] if taken else lines


def heading(recap: Recap | None) -> str:
    """What the payments are."""
    if not (recap and recap.was_closed_before):
        return "To settle up"
    if recap.closing:
        return f"On the tab{words.at_rate(recap.closing.rate)}"
    return "To settle up since the last closing"


def payments(ledger: Ledger, recap: Recap | None = None) -> list[str]:
    if recap and recap.was_closed_before:
        return [*map(words.payment, recap.payments)]
    return [
        f"{words.party(each.payer)} pays {words.party(each.payee)} "
        f"{coins(each.coins, each.currency)}."
        for each in ledger.payments
    ]


def debt(debt: Debt) -> str:
    return f"From game {debt.game}, {evening.owed(debt)}"


def moment(moment: BestMoment) -> str:
    place = f"{moment.title}, game {moment.game}, step {moment.feat.step:,}"
    return f"{moment.feat.title}: {moment.feat.sentence} ({place})"


def _account(account: Account, ledger: Ledger) -> str:
    gains = {currency: each[account.name] for currency, each in ledger.gains.items()}
    brought = f"{account.brought:,}" if len(gains) > 1 else coins(account.brought, ledger.currency)
    text = f"{account.name} brought {brought}"
    if account.gifts:
        text += f", {'was given' if account.gifts > 0 else 'gave away'} {abs(account.gifts):,},"
    text += f" and {'leaves' if account.seated else 'left'} with {account.leaves_with:,}"
    if account.cashed:
        text += f" ({account.cashed:,} of it cashed)"
    return f"{text}: {evening.up_or_down(gains)}."


def replay_of(moment: BestMoment, session: Replay) -> Replay:
    """A replay from just before a best moment, in the table's view."""
    replay = session.of_game(moment.game)
    replay.lead_up_to(moment.feat.step)
    return replay
