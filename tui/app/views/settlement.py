"""The three panels of settling up: the accounts, the payments, and the best moments."""

from collections.abc import Sequence
from math import ceil

from engine.ledger import Account, Ledger
from engine.moments import BestMoment
from tui.drawing.actions import Action
from tui.drawing.layout import Size, beside, centred, columns, double_spaced, hanging, width_of
from tui.drawing.lines import BLANK, Line, Part, clickable, line, wrapped
from tui.words import settling
from tui.words.phrases import signed

_SHORTEST_BAR, _LONGEST_BAR = 5, 20


class ReplayMoment(Action):
    moment: BestMoment


def replay_moment_actions(ledger: Ledger) -> list[ReplayMoment]:
    return [
        ReplayMoment(moment, key=str(number))
        for number, moment in enumerate(ledger.moments, start=1)
    ]


def draw_accounts(ledger: Ledger, size: Size) -> Sequence[Line]:
    rows = [_account(each) for each in ledger.accounts]
    if ledger.house:
        rows.append([("The house", "soft"), "", "", "", _gain(ledger.house)])
    gifts = "Gifts" if any(each.gifts for each in ledger.accounts) else ""
    headings: list[Part] = [(each, "soft") for each in ("", "Brought", gifts, "Takes", "Gain")]
    table = _table([headings, *rows], "<>>>>", size)
    if (half := min(_LONGEST_BAR, (size.width - width_of(table)) // 2 - 3)) >= _SHORTEST_BAR:
        gains = [each.gain for each in ledger.accounts] + ([ledger.house] if ledger.house else [])
        table = beside([table, [BLANK, *_bars(gains, half)]], gap=3)
    return _placed(double_spaced(table, size.height), size)


def draw_payments(ledger: Ledger, size: Size) -> Sequence[Line]:
    rows: list[list[Part]] = [
        [each.payer, ("pays", "soft"), settling.payee(each), (f"{each.coins:,}", "gold")]
        for each in ledger.payments
    ]
    lines = columns(rows, "<<<>", 1000, gap=2 if size.width > 50 else 1)
    if width_of(lines) > size.width:
        # A payment is no use with a name cut short.
        sentences = (line(payer, " ", pays, " ", to, " ", sum_) for payer, pays, to, sum_ in rows)
        lines = [each for text in sentences for each in hanging("· ", text, size.width)]
    elif not rows:
        lines = wrapped((settling.ALL_SQUARE, "soft"), size.width)
    owed = [
        each
        for debt in ledger.debts
        for each in hanging(("· ", "soft"), (settling.debt(debt), "bad"), size.width)
    ]
    owed = [BLANK, *owed] if owed else []
    return _placed([*double_spaced(lines, size.height - len(owed)), *owed], size)


def draw_moments(ledger: Ledger, size: Size) -> Sequence[Line]:
    actions = replay_moment_actions(ledger)
    rows: list[list[Part]] = [
        [
            (each.key, "key"),
            (each.moment.feat.title, "strong"),
            each.moment.feat.sentence,
            (f"game {each.moment.game}, {each.moment.title}", "soft"),
        ]
        for each in actions
    ]
    if width_of(columns(rows, "<<<<", 1000, gap=2)) > size.width:
        for row, each in zip(rows, actions, strict=True):
            row[-1] = (f"game {each.moment.game}", "soft")
    if width_of(columns(rows, "<<<<", 1000, gap=2)) > size.width:
        for row in rows:
            row[1] = ""
    lines = columns(rows, "<<<<", size.width, shrink=2, gap=2)
    return double_spaced([*map(clickable, lines, actions)], size.height)


def _account(account: Account) -> list[Part]:
    return [
        account.name if account.seated else (f"{account.name} (left)", "soft"),
        f"{account.brought:,}",
        signed(account.gifts) if account.gifts else "",
        (f"{account.leaves_with:,}", "gold"),
        _gain(account.gain),
    ]


def _gain(gain: int) -> Part:
    return signed(gain), "good" if gain > 0 else "bad" if gain else "soft"


def _bars(gains: Sequence[int], half: int) -> list[Line]:
    """Draw a bar for each gain: losses to the left of a line, and gains to the right."""
    most = max(map(abs, gains)) or 1
    lengths = [ceil(abs(gain) * half / most) for gain in gains]
    left = max((n for n, gain in zip(lengths, gains, strict=True) if gain < 0), default=0)
    return [
        line(" " * (left - length), ("█" * length, "bad"), ("│", "soft"))
        if gain < 0
        else line(" " * left, ("│", "soft"), ("█" * length, "good"))
        for length, gain in zip(lengths, gains, strict=True)
    ]


def _table(rows: Sequence[Sequence[Part]], aligns: str, size: Size) -> list[Line]:
    gap = next((g for g in (4, 2) if width_of(columns(rows, aligns, 1000, gap=g)) <= size.width), 1)
    return columns(rows, aligns, size.width, gap=gap)


def _placed(lines: Sequence[Line], size: Size) -> Sequence[Line]:
    """Centre the lines as one block, so that their columns stay aligned."""
    width = width_of(lines)
    padded = [line(each, " " * (width - each.width)) for each in lines]
    return centred(padded, size)
