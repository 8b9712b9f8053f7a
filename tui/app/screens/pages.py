"""Screens that are only read: the rules, the whole log, the statistics."""

import asyncio
from collections.abc import Sequence

from rich.markdown import Markdown
from textual.app import ComposeResult

from engine import games
from engine.hosting.story import Happening
from engine.standings import Career
from engine.text import percent
from tui.app.screens.base import CLOSE, BaseScreen
from tui.app.widgets.canvas import PanelView
from tui.app.widgets.jobs import start_job
from tui.client import pages
from tui.client.narration import Narrator
from tui.drawing.actions import Action, Legend, Step
from tui.drawing.border import Border
from tui.drawing.layout import Size, columns
from tui.drawing.lines import Line, Part, line, wrapped
from tui.host.opening import all_careers
from tui.words.phrases import signed

_WIDEST_PAGE = 96


class Do:
    SCROLL = Legend(shown_as="↑↓", label="scroll")
    UP = Action(key="up")
    DOWN = Action(key="down")
    PAGE_UP = Action(key="pageup")
    PAGE_DOWN = Action(key="pagedown", other_keys=("space",))
    TOP = Action(key="home")
    BOTTOM = Action(key="end")
    PREVIOUS_GAME = Step(-1, key="left", label="previous game", shown_as="←")
    NEXT_GAME = Step(1, key="right", label="next game", shown_as="→")
    CLOSE_RULES = Action(key="?")


_SCROLLING = (Do.SCROLL, Do.UP, Do.DOWN, Do.PAGE_UP, Do.PAGE_DOWN, Do.TOP, Do.BOTTOM)


class PageScreen(BaseScreen):
    """One panel of lines that scroll."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title
        self._width = 0
        self._lines: Sequence[Line] = ()
        self.page_view = PanelView(self._cached, Border(), id="page")

    def draw(self, width: int) -> Sequence[Line]:
        raise NotImplementedError

    def headline(self) -> tuple[str, Part]:
        return self._title, ""

    def body(self) -> ComposeResult:
        yield self.page_view

    def actions(self) -> Sequence[Action]:
        return (*_SCROLLING, CLOSE)

    def perform(self, action: Action) -> None:
        page, all_of_it = self.page_view.size.height - 2, len(self._lines)
        rows = {Do.DOWN: 1, Do.PAGE_DOWN: page, Do.BOTTOM: all_of_it}
        rows |= {Do.UP: -1, Do.PAGE_UP: -page, Do.TOP: -all_of_it}
        if action in rows:
            self.page_view.scroll_rows(rows[action])
        else:
            super().perform(action)

    def draw_again(self) -> None:
        self._width = 0
        self.page_view.redraw()

    def _cached(self, size: Size) -> Sequence[Line]:
        if size.width != self._width:
            self._width, self._lines = size.width, self.draw(size.width)
        return self._lines


class RulesScreen(PageScreen):
    """Drawn by Rich: Textual's Markdown makes a widget of every cell, and is slow to open."""

    def __init__(self, game: str | None) -> None:
        super().__init__("Rules")
        self._pages = [None, *games.NAMES]
        self._at = self._pages.index(game)

    def headline(self) -> tuple[str, Part]:
        return "Rules", (f"page {self._at + 1} of {len(self._pages)}", "soft")

    def actions(self) -> Sequence[Action]:
        return (*_SCROLLING, Do.PREVIOUS_GAME, Do.NEXT_GAME, CLOSE, Do.CLOSE_RULES)

    def perform(self, action: Action) -> None:
        match action:
            case Step(by):
                self._at = (self._at + by) % len(self._pages)
                super().perform(Do.TOP)
                self.draw_again()
                self.redraw_bars()
            case Do.CLOSE_RULES:
                self.app.go_back()
            case _:
                super().perform(action)

    def draw(self, width: int) -> Sequence[Line]:
        game, ink_console = self._pages[self._at], self.app.ink_console
        page = (pages.rules_page(game) if game else pages.overview()) + pages.common_keys()
        options = ink_console.options.update(width=min(width - 2, _WIDEST_PAGE), height=None)
        margin = " " * ((width - options.max_width) // 2)
        return [
            line(margin, *((segment.text, str(segment.style or "")) for segment in row))
            for row in ink_console.render_lines(Markdown(page), options)
        ]


class LogScreen(PageScreen):
    def __init__(self, narrator: Narrator, story: Sequence[Happening]) -> None:
        super().__init__(f"Log of game {narrator.game.number}")
        self._told = [told for happening in story for told in narrator.tell(happening)]

    def on_mount(self) -> None:
        self.call_after_refresh(self.perform, Do.BOTTOM)

    def draw(self, width: int) -> Sequence[Line]:
        return [each for text, tone, _ in self._told for each in wrapped((text, tone or ""), width)]


class StatisticsScreen(PageScreen):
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
        self._careers = await asyncio.to_thread(all_careers)
        self.draw_again()
