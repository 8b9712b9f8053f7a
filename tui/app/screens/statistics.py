"""Who has won what, over every saved evening."""

import asyncio
from collections.abc import Sequence
from itertools import groupby

from rich.text import Text
from textual.app import ComposeResult

from engine import games
from engine.standings import Career
from engine.text import counted, folded, percent
from tui.app.screens.base import CLOSE, BaseScreen
from tui.app.styles import sheets
from tui.app.widgets.jobs import start_job
from tui.app.widgets.menu import Rows
from tui.drawing.actions import Action, Common, Legend
from tui.drawing.lines import Part
from tui.host.opening import all_careers
from tui.words.phrases import signed

_SCROLL = Legend(shown_as="↑↓", label="scroll")
_FIGURES = ("Played", "Won", "Share", "Coins")


class StatisticsScreen(BaseScreen):
    CSS_PATH = sheets("boxes")

    def __init__(self) -> None:
        super().__init__()
        self._rows = Rows(id="careers")
        self._status = "counting…"

    def headline(self) -> tuple[str, Part]:
        return "Statistics", (self._status, "soft")

    def body(self) -> ComposeResult:
        yield self._rows

    def on_mount(self) -> None:
        start_job(self, "count", self._count)

    def actions(self) -> Sequence[Action]:
        return (_SCROLL, Common.RULES, CLOSE)

    def perform(self, action: Action) -> None:
        if action == Common.RULES:
            self.app.open_rules(None)
        else:
            super().perform(action)

    async def _count(self) -> None:
        careers = await asyncio.to_thread(all_careers)
        players = [list(rows) for _, rows in groupby(careers, lambda row: folded(row.name))]
        self._status = counted(len(players), "player")
        self.redraw_bars()
        if not players:
            self._rows.add_column("No game has been finished yet.")
            return
        self._rows.add_columns("Player", "Game", *(Text(h, justify="right") for h in _FIGURES))
        for rows in sorted(players, key=lambda rows: -sum(row.gain for row in rows)):
            name = Text(rows[0].name, "bold")
            if len(rows) > 1:
                self._rows.add_row(name, Text("All games", "bold"), *_figures(rows, "bold"))
                name = Text()
            for row in rows:
                self._rows.add_row(name, Text(games.find(row.game).about.title), *_figures([row]))


def _figures(rows: Sequence[Career], style: str = "") -> list[Text]:
    played, wins = sum(row.played for row in rows), sum(row.wins for row in rows)
    gain = signed(sum(row.gain for row in rows))
    figures = (f"{played:,}", f"{wins:,}", percent(wins / played), gain)
    return [Text(figure, style, justify="right") for figure in figures]
