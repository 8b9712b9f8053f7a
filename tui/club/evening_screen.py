"""One evening: who is up, who pays whom, the moments to watch again, and closing it."""

from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import Protocol

from textual.app import ComposeResult
from textual.containers import Horizontal

from engine.evening.feats import BestMoment
from engine.evening.ledger import Account, Ledger
from engine.evening.money import Rate
from engine.evening.recap import Recap
from engine.hosting.commands import CloseEvening, Reopen, allows
from engine.study.replay import Replay
from tui.client.table import TableClient
from tui.club import settling, words
from tui.club.closing_screen import ClosingScreen
from tui.drawing.actions import Action, Common, Legend
from tui.drawing.bars import footer_line
from tui.drawing.buttons import Button, draw_buttons
from tui.drawing.layout import Size, beside, centred, columns, double_spaced, hanging, width_of
from tui.drawing.lines import BLANK, Line, Part, cells, clickable, line, wrapped
from tui.drawing.panel import Border
from tui.widgets.actions import Scroll
from tui.widgets.base_screen import CLOSE, COPIED, BaseScreen
from tui.widgets.canvas import PanelView
from tui.widgets.pages import PageScreen
from tui.widgets.styles import sheets
from tui.words.phrases import signed

_SHORTEST_BAR, _LONGEST_BAR = 5, 20
_TITLE_WIDTH = 24
_SIDE_BY_SIDE = 80
"""The columns needed for three panels. With fewer there is one, which scrolls."""

_SCROLLING = (
    *(Scroll(-1, key="up"), Scroll(1, key="down")),
    *(Scroll(-5, key="pageup"), Scroll(5, key="pagedown")),
)


class Do:
    CLOSE = Action(key="enter", label="close the evening")
    REOPEN = Action(key="u", label="undo closing")
    COPY = Action(key="c", label="copy recap")
    PLAY_ON = Action(key="escape", label="table", shown_as="esc")


class Evening(Protocol):
    """A session, at a running table or in its save."""

    @property
    def is_at_table(self) -> bool: ...

    @property
    def may_close(self) -> bool: ...

    def ledger(self) -> Ledger: ...

    def recap(self) -> Recap: ...

    def replay(self) -> Replay: ...

    def close(self, rate: Rate | None) -> None: ...

    def reopen(self) -> None: ...


class EveningAtTable:
    """The evening of a running table, for its screen."""

    is_at_table = True

    def __init__(self, client: TableClient) -> None:
        self._client = client

    @property
    def may_close(self) -> bool:
        return allows(self._client.latest, CloseEvening())

    def ledger(self) -> Ledger:
        return self._client.connection.ledger()

    def recap(self) -> Recap:
        return self._client.connection.recap()

    def replay(self) -> Replay:
        return self._client.connection.replay()

    def close(self, rate: Rate | None) -> None:
        self._client.send(CloseEvening(rate))

    def reopen(self) -> None:
        self._client.send(Reopen())


class ReplayMoment(Action):
    moment: BestMoment


def replay_moment_actions(ledger: Ledger) -> list[ReplayMoment]:
    return [
        ReplayMoment(moment, key=str(number))
        for number, moment in enumerate(ledger.moments, start=1)
    ]


def draw_accounts(ledger: Ledger, size: Size) -> list[Line]:
    rows = [_account(each, ledger) for each in ledger.accounts]
    takings = [gains[None] for gains in ledger.gains.values()]
    if any(takings):
        rows.append([("The house", "soft"), "", "", "", *map(_gain, takings)])
    gifts = "Gifts" if any(each.gifts for each in ledger.accounts) else ""
    currencies = [*ledger.gains] if takings[1:] else ["Gain"]
    headings: list[Part] = [(each, "soft") for each in ("", "Brought", gifts, "Takes", *currencies)]
    table = _table([headings, *rows], size.width)
    half = min(_LONGEST_BAR, (size.width - width_of(table)) // 2 - 3)
    if half >= _SHORTEST_BAR and not takings[1:]:
        gains = [each.gain for each in ledger.accounts] + ([ledger.house] if ledger.house else [])
        table = beside([table, [BLANK, *_bars(gains, half)]], gap=3)
    return double_spaced(table, size.height)


def draw_payments(ledger: Ledger, recap: Recap, size: Size) -> list[Line]:
    payments = settling.payments(ledger, recap)
    lines = [each for text in payments for each in hanging(("· ", "gold"), text, size.width)]
    notes = [(settling.debt(debt), "bad") for debt in ledger.debts]
    if recap.was_closed_before:
        notes.insert(0, (f"{settling.heading(recap)}.", "good" if recap.closing else "soft"))
    below = [each for note in notes for each in wrapped(note, size.width)]
    below = [BLANK, *below] if below else []
    if len(lines) == len(payments):
        lines = double_spaced(lines, size.height - len(below))
    return [*(lines or wrapped((words.ALL_SQUARE, "soft"), size.width)), *below]


def draw_moments(ledger: Ledger, size: Size) -> list[Line]:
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
    for kept in ((0, 1, 2, 3), (0, 1, 2)):
        lines = columns([[row[at] for at in kept] for row in rows], "<<<<", 1000, gap=2)
        if width_of(lines) <= size.width:
            return double_spaced([*map(clickable, lines, actions)], size.height)
    return [
        clickable(each, action)
        for action in actions
        for each in hanging((f"{action.key} ", "key"), action.moment.feat.sentence, size.width)
    ]


def _account(account: Account, ledger: Ledger) -> list[Part]:
    return [
        account.name if account.seated else (f"{account.name} (left)", "soft"),
        f"{account.brought:,}",
        signed(account.gifts) if account.gifts else "",
        (f"{account.leaves_with:,}", "gold"),
        *(_gain(gains[account.name]) for gains in ledger.gains.values()),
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


def _table(rows: Sequence[Sequence[Part]], width: int) -> list[Line]:
    """Lay out the accounts as roomily as fits. If need be, only the gains are kept."""
    aligns = "<" + ">" * len(rows[0])
    for gap in (4, 2, 1):
        if width_of(lines := columns(rows, aligns, 1000, gap=gap)) <= width:
            return lines
    return columns([[row[0], *row[4:]] for row in rows], aligns, width, gap=2)


def _placed(lines: Sequence[Line], size: Size) -> Sequence[Line]:
    """Centre the lines as one block, so that their columns stay aligned."""
    width = width_of(lines)
    padded = [line(each, " " * (width - each.width)) for each in lines]
    return centred(padded, size)


class EveningScreen(BaseScreen):
    CSS_PATH = sheets(Path(__file__).with_name("club.tcss"))

    def __init__(self, evening: Evening) -> None:
        super().__init__()
        self._evening, self._ledger, self._recap = evening, evening.ledger(), evening.recap()
        money = f"in {self._ledger.currency}" if len(self._ledger.gains) == 1 else ""
        title = "Purses" if self._recap.is_whole_session else "The whole session"
        accounts = Border(title, "felt", footnote=money)
        self._accounts = PanelView(self._draw_accounts, accounts, id="accounts")
        self._payments = PanelView(self._draw_payments, Border("Who pays whom"), id="payments")
        self._books = Horizontal(self._accounts, self._payments, id="books")
        self._moments = PanelView(self._draw_moments, Border("Best moments"), id="moments")
        self._whole = PanelView(self._draw_whole, Border(footnote=money), id="whole")
        self._deeds = PanelView(self._draw_deeds, id="deeds")
        self.footer.panel.drawing = self._draw_footer

    def headline(self) -> tuple[str, Part]:
        verdict, width = self._verdict(), self.app.size.width
        has_room = width >= max(_SIDE_BY_SIDE, cells(verdict) + _TITLE_WIDTH)
        return "The evening", (verdict if has_room else "", "turn")

    def body(self) -> ComposeResult:
        self.on_resize()
        yield from (self._books, self._moments, self._whole, self._deeds)

    def on_resize(self) -> None:
        is_wide, count = self.app.size.width >= _SIDE_BY_SIDE, len(self._ledger.moments)
        self._books.display, self._whole.display = is_wide, not is_wide
        self._moments.display = is_wide and bool(count)
        self._moments.styles.height = 2 * count + 1 if self.roomy else count + 2

    def on_screen_resume(self) -> None:
        self.read_again()

    def read_again(self) -> None:
        """Show what the book now says of the evening."""
        self._ledger, self._recap = self._evening.ledger(), self._evening.recap()
        for panel in self.query(PanelView):
            panel.redraw()

    def actions(self) -> Sequence[Action]:
        moments = replay_moment_actions(self._ledger)
        keys = f"1-{len(moments)}" if moments[1:] else "1"
        legend = [Legend(shown_as=keys, label="replay")] if moments else []
        ways_out = (Do.PLAY_ON, Common.LEAVE) if self._evening.is_at_table else (CLOSE,)
        return (*ways_out, *legend, *moments, *self._doable(), *_SCROLLING, Common.RULES)

    def perform(self, action: Action) -> None:
        match action:
            case ReplayMoment(moment):
                self.app.open_replay(settling.replay_of(moment, self._evening.replay()))
            case Scroll(rows):
                for panel in (self._accounts, self._payments, self._moments, self._whole):
                    panel.scroll_rows(rows)
            case Do.CLOSE:
                self.app.push_screen(ClosingScreen(self._recap, self._evening.close))
            case Do.REOPEN:
                self._evening.reopen()
                self.read_again()
            case Do.COPY:
                self.app.push_screen(RecapScreen(words.recap(self._recap)))
            case Common.RULES:
                self.app.open_rules(None)
            case Common.LEAVE:
                self.app.go_back()
                self.app.leave_table()
            case Do.PLAY_ON:
                self.app.go_back()
            case _:
                super().perform(action)

    def _verdict(self) -> str:
        in_play = self._ledger.in_play
        return "As if this game were abandoned." if in_play else words.who_won(self._recap)

    def _doable(self) -> tuple[Action, ...]:
        if self._evening.may_close and self._recap.unclosed:
            return Do.CLOSE, Do.COPY
        return (
            (Do.REOPEN, Do.COPY) if self._evening.may_close and self._recap.closing else (Do.COPY,)
        )

    def _draw_deeds(self, size: Size) -> Sequence[Line]:
        captions = {Do.CLOSE: "close evening"} if size.width < _SIDE_BY_SIDE else {}
        return draw_buttons(tuple(Button(e, captions.get(e, "")) for e in self._doable()), size)

    def _draw_footer(self, size: Size) -> Sequence[Line]:
        rest = tuple(each for each in self.offered_actions() if each not in self._doable())
        return [footer_line(rest, size.width)]

    def _draw_accounts(self, size: Size) -> Sequence[Line]:
        return _placed(draw_accounts(self._ledger, size), size)

    def _draw_payments(self, size: Size) -> Sequence[Line]:
        return _placed(draw_payments(self._ledger, self._recap, size), size)

    def _draw_moments(self, size: Size) -> Sequence[Line]:
        return draw_moments(self._ledger, size)

    def _draw_whole(self, size: Size) -> Sequence[Line]:
        tight = Size(size.width, 0)
        lines = wrapped((self._verdict(), "turn"), size.width)
        for block in (
            draw_payments(self._ledger, self._recap, tight),
            draw_accounts(self._ledger, tight),
            draw_moments(self._ledger, tight),
        ):
            lines = [*lines, BLANK, *block] if block else lines
        return lines


class RecapScreen(PageScreen):
    """Copies a recap, and shows it too, since not every terminal lets a program copy."""

    def __init__(self, recap: Sequence[str]) -> None:
        super().__init__("Recap")
        self._recap = recap
        # A border would be selected along with the text.
        self.page_view.panel.border = None

    def on_mount(self) -> None:
        self.app.copy_to_clipboard("\n".join(self._recap))

    def draw(self, width: int) -> Sequence[Line]:
        lines = (each for text in self._recap for each in wrapped(text, width))
        return [*wrapped((COPIED, "soft"), width), BLANK, *lines]
