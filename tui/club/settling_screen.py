"""The end of the evening: who is up, who pays whom, and the moments to watch again."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal

from engine.evening.feats import BestMoment
from engine.evening.ledger import Account, Ledger
from engine.text import counted
from tui.client.table import TableClient
from tui.club import settling
from tui.club.settling import replay_of
from tui.drawing.actions import Action, Common, Legend
from tui.drawing.layout import Size, beside, centred, columns, double_spaced, hanging, width_of
from tui.drawing.lines import BLANK, Line, Part, clickable, line, wrapped
from tui.drawing.panel import Border
from tui.widgets.actions import Scroll
from tui.widgets.base_screen import BaseScreen
from tui.widgets.canvas import PanelView
from tui.widgets.styles import sheets
from tui.words import knockout
from tui.words.phrases import signed

_SHORTEST_BAR, _LONGEST_BAR = 5, 20

_PLAY_ON = Action(key="escape", label="back to the table", shown_as="esc")
_SCROLLING = (
    *(Scroll(-1, key="up"), Scroll(1, key="down")),
    *(Scroll(-5, key="pageup"), Scroll(5, key="pagedown")),
)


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


class SettlingScreen(BaseScreen):
    CSS_PATH = sheets(Path(__file__).with_name("settling.tcss"))

    def __init__(self, client: TableClient) -> None:
        super().__init__()
        self._client, self._ledger = client, client.connection.ledger()
        accounts = Border("The evening", "felt", footnote=f"in {self._ledger.currency}")
        self._panels = [
            PanelView(partial(draw, self._ledger), border, id=name)
            for name, draw, border in (
                ("accounts", draw_accounts, accounts),
                ("payments", draw_payments, Border("Who pays whom")),
                ("moments", draw_moments, Border("Best moments")),
            )
        ]

    def headline(self) -> tuple[str, Part]:
        if self._ledger.in_play:
            return "Settling up", ("as if this game were abandoned", "soft")
        if verdict := knockout.verdict(self._client.update.evening):
            return "Settling up", (verdict, "turn")
        return "Settling up", (f"after {counted(self._client.game.number, 'game')}", "soft")

    def body(self) -> ComposeResult:
        accounts, payments, moments = self._panels
        yield Horizontal(accounts, payments, id="books")
        if count := len(self._ledger.moments):
            moments.styles.height = 2 * count + 1 if self.roomy else count + 2
            yield moments

    def actions(self) -> Sequence[Action]:
        moments = replay_moment_actions(self._ledger)
        keys = f"1-{len(moments)}" if moments[1:] else "1"
        legend = [Legend(shown_as=keys, label="replay a moment")] if moments else []
        return (*legend, *moments, *_SCROLLING, _PLAY_ON, Common.LEAVE, Common.RULES)

    def perform(self, action: Action) -> None:
        match action:
            case ReplayMoment(moment):
                self.app.open_replay(replay_of(moment, self._client.connection))
            case Scroll(rows):
                for panel in self._panels:
                    panel.scroll_rows(rows)
            case Common.RULES:
                self.app.open_rules(None)
            case Common.LEAVE:
                self.app.go_back()
                self.app.leave_table()
            case _ if action == _PLAY_ON:
                self.app.go_back()
