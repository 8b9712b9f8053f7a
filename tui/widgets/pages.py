"""Screens that are only read: the rules and the whole log."""

import re
from collections.abc import Sequence

from rich.console import Console
from rich.markdown import Markdown
from textual.app import ComposeResult

from engine import games
from engine.hosting.story import Happening
from engine.options import Options
from tui.client.narration import Narrator
from tui.drawing.actions import Action, Common, Legend, NextOrPrevious
from tui.drawing.layout import Size
from tui.drawing.lines import Line, Part, line, wrapped
from tui.drawing.panel import Border
from tui.games import pages
from tui.widgets.base_screen import CLOSE, BaseScreen
from tui.widgets.canvas import PanelView

_WIDEST_PAGE, _NARROWEST_TABLE = 96, 70
_TABLE = re.compile(r"(?m)(^\|.*\|\n?){3,}")


class Do:
    SCROLL = Legend(shown_as="↑↓", label="scroll")
    UP = Action(key="up", other_keys=("k",))
    DOWN = Action(key="down", other_keys=("j",))
    PAGE_UP = Action(key="pageup")
    PAGE_DOWN = Action(key="pagedown", other_keys=("space",))
    TOP = Action(key="home")
    BOTTOM = Action(key="end")
    PREVIOUS_GAME = NextOrPrevious(-1, key="left", label="previous", shown_as="←")
    NEXT_GAME = NextOrPrevious(1, key="right", label="next game", shown_as="→")
    CLOSE_LOG = Action(key=Common.LOG.key)
    CLOSE_RULES = Action(key="?", other_keys=("f1",))


_SCROLLING = (Do.SCROLL, Do.UP, Do.DOWN, Do.PAGE_UP, Do.PAGE_DOWN, Do.TOP, Do.BOTTOM)


def page_lines(page: str, width: int, ink_console: Console) -> list[Line]:
    """Render a Markdown page as lines, with Rich.

    Textual's Markdown makes a widget of every cell, and is slow to open.
    """
    if width < _NARROWEST_TABLE:
        page = _TABLE.sub(lambda table: _listed(table[0], width), page)
    options = ink_console.options.update(width=min(max(1, width - 2), _WIDEST_PAGE), height=None)
    margin = " " * ((width - options.max_width) // 2)
    return [
        line(margin, *((segment.text, str(segment.style or "")) for segment in row))
        for row in ink_console.render_lines(Markdown(page), options)
    ]


def _listed(table: str, width: int) -> str:
    """Turn a Markdown table into a list, if it is too wide to be read as it is."""
    headings, _, *rows = (
        [cell.strip() for cell in row.strip("|").split("|")] for row in table.splitlines()
    )
    if sum(max(map(len, column)) + 3 for column in zip(headings, *rows, strict=False)) < width - 2:
        return table
    items = []
    for first, *cells in rows:
        named = zip(headings[1:], cells, strict=False)
        facts = (cell if cell.endswith(".") else f"{name}: {cell}" for name, cell in named if cell)
        items.append(f"- **{first.strip('*')}**  \n  " + "  \n  ".join(facts))
    return "\n".join(items) + "\n"


class PageScreen(BaseScreen):
    """A screen with one panel of lines that scroll."""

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
    def __init__(self, game: str | None, options: Options | None = None) -> None:
        """Open at one game's page, with `options` in force for that game."""
        super().__init__("Rules")
        self._options = {game: options}
        self._pages = [None, *(about.name for about in pages.choices_first())]
        self._at = self._pages.index(game)

    def headline(self) -> tuple[str, Part]:
        game = self._pages[self._at]
        title = f"Rules of {games.find(game).about.title}" if game else "Rules"
        return title, (f"page {self._at + 1} of {len(self._pages)}", "soft")

    def actions(self) -> Sequence[Action]:
        return (Do.NEXT_GAME, Do.PREVIOUS_GAME, *_SCROLLING, CLOSE, Do.CLOSE_RULES)

    def perform(self, action: Action) -> None:
        match action:
            case NextOrPrevious(by):
                self._at = (self._at + by) % len(self._pages)
                super().perform(Do.TOP)
                self.draw_again()
                self.redraw_bars()
            case Do.CLOSE_RULES:
                self.app.go_back()
            case _:
                super().perform(action)

    def draw(self, width: int) -> Sequence[Line]:
        game = self._pages[self._at]
        page = (
            pages.rules_page(game, self._options.get(game), labelled=True, files=self.app.has_files)
            if game
            else pages.overview(labelled=True)
        )
        page += pages.common_keys()
        return page_lines(page, width, self.app.ink_console)


class LogScreen(PageScreen):
    def __init__(self, narrator: Narrator, story: Sequence[Happening]) -> None:
        super().__init__(f"Log of game {narrator.game.number}")
        self._game = narrator.game
        self._told = [told for happening in story for told in narrator.tell(happening)]

    def on_mount(self) -> None:
        self.call_after_refresh(self.perform, Do.BOTTOM)

    def actions(self) -> Sequence[Action]:
        return (*_SCROLLING, Common.RULES, CLOSE, Do.CLOSE_LOG)

    def perform(self, action: Action) -> None:
        match action:
            case Common.RULES:
                self.app.push_screen(RulesScreen(self._game.about.name, self._game.options))
            case Do.CLOSE_LOG:
                self.app.go_back()
            case _:
                super().perform(action)

    def draw(self, width: int) -> Sequence[Line]:
        inked = ((told.text, told.tone or "") for told in self._told)
        return [each for text in inked for each in wrapped(text, width)]
