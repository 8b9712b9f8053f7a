"""Screens that are only read: the rules, the whole log, the statistics."""

import asyncio
from collections.abc import Sequence

from rich.markdown import Markdown
from textual.app import ComposeResult

from engine import games
from engine.standings import Career, careers
from engine.text import percent
from saves.summaries import sound_sessions
from tui.app.screens.base import KeyedScreen
from tui.app.widgets.jobs import start_job
from tui.app.widgets.panel import Panel
from tui.board.board import BACK, Key
from tui.client import pages
from tui.client.narration import Narrator
from tui.drawing.frame import Frame
from tui.drawing.layout import Size, columns
from tui.drawing.lines import Line, Part, line, wrapped
from tui.words.phrases import signed

_WIDEST_PAGE = 96
_SCROLL = Key("", "scroll", "↑↓")


class _Sheet(KeyedScreen):
    """One panel of lines that scroll."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title
        self._width = 0
        self._lines: Sequence[Line] = ()
        self.sheet = Panel(self._cached, Frame(), id="sheet")

    def draw(self, width: int) -> Sequence[Line]:
        raise NotImplementedError

    def headline(self) -> tuple[str, Part]:
        return self._title, ""

    def body(self) -> ComposeResult:
        yield self.sheet

    def keys(self) -> Sequence[Key]:
        return (_SCROLL, BACK)

    def press(self, key: str) -> None:
        page, all_of_it = self.sheet.size.height - 2, len(self._lines)
        rows = {"down": 1, "pagedown": page, "space": page, "end": all_of_it}
        rows |= {"up": -1, "pageup": -page, "home": -all_of_it}
        if key in rows:
            self.sheet.move(rows[key])
        else:
            super().press(key)

    def draw_again(self) -> None:
        self._width = 0
        self.sheet.redraw()

    def _cached(self, size: Size) -> Sequence[Line]:
        if size.width != self._width:
            self._width, self._lines = size.width, self.draw(size.width)
        return self._lines


class RulesScreen(_Sheet):
    """Drawn by Rich: Textual's Markdown makes a widget of every cell, and is slow to open."""

    def __init__(self, game: str | None) -> None:
        super().__init__("Rules")
        self._pages = [None, *games.NAMES]
        self._at = self._pages.index(game)

    def headline(self) -> tuple[str, Part]:
        return "Rules", (f"page {self._at + 1} of {len(self._pages)}", "soft")

    def keys(self) -> Sequence[Key]:
        return (_SCROLL, Key("left", "previous game", "←"), Key("right", "next game", "→"), BACK)

    def press(self, key: str) -> None:
        if key in ("left", "right"):
            self._at = (self._at + (1 if key == "right" else -1)) % len(self._pages)
            super().press("home")
            self.draw_again()
            self.redraw_bars()
        else:
            super().press("escape" if key == "?" else key)

    def draw(self, width: int) -> Sequence[Line]:
        game, inkwell = self._pages[self._at], self.app.inkwell
        page = (pages.rules_page(game) if game else pages.overview()) + pages.common_keys()
        options = inkwell.options.update(width=min(width - 2, _WIDEST_PAGE), height=None)
        margin = " " * ((width - options.max_width) // 2)
        return [
            line(margin, *((segment.text, str(segment.style or "")) for segment in row))
            for row in inkwell.render_lines(Markdown(page), options)
        ]


class LogScreen(_Sheet):
    def __init__(self, narrator: Narrator, viewer: int) -> None:
        super().__init__(f"Log of game {narrator.game.number}")
        positions = narrator.game.positions(viewer)
        self._told = [told for at in positions for told in narrator.step(at, viewer)]

    def on_mount(self) -> None:
        self.call_after_refresh(self.press, "end")

    def draw(self, width: int) -> Sequence[Line]:
        return [each for text, tone in self._told for each in wrapped((text, tone or ""), width)]


class StatisticsScreen(_Sheet):
    def __init__(self) -> None:
        super().__init__("Statistics")
        self._careers: list[Career] | None = None

    def on_mount(self) -> None:
        start_job(self, "count", self._count)

    def draw(self, width: int) -> Sequence[Line]:
        if not self._careers:
            return [
                line("Counting…" if self._careers is None else "No game has been finished yet.")
            ]
        headings = ("Player", "Game", "Played", "Won", "Share", "Coins")
        rows: list[Sequence[Part]] = [[(heading, "soft") for heading in headings]]
        for row in self._careers:
            figures = (f"{row.played:,}", f"{row.wins:,}", percent(row.wins / row.played))
            gain = (signed(row.gain), "bad" if row.gain < 0 else "good")
            rows.append(((row.name, "strong"), games.find(row.game).about.title, *figures, gain))
        return columns(rows, "<<>>>>", width, gap=2)

    async def _count(self) -> None:
        self._careers = await asyncio.to_thread(lambda: careers(sound_sessions()))
        self.draw_again()
