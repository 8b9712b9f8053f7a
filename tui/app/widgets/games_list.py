"""The list of what a table can play, with as much about each as there is room for."""

from collections.abc import Sequence

from textual.content import Content

from tui.app.widgets.menu import Menu
from tui.board.board import ROOMY
from tui.client import menu, pages
from tui.client.draft import Draft

COLUMNS_FOR_SUMMARIES = 150
_ROWS_FOR_SEPARATORS = 48
_LUCK = "*"


class GamesList(Menu):
    BORDER_TITLE = "Game"

    def __init__(self, draft: Draft) -> None:
        super().__init__(id="games", classes="box")
        self._draft = draft
        self._listed: Sequence[Content | None] = ()

    @property
    def entry(self) -> str:
        return menu.entries()[self.highlighted or 0]

    def catch_up(self) -> None:
        """List the games again, since their lengths follow the seats and the options."""
        choices: list[Content | None] = [self._choice(each) for each in menu.entries()]
        if self.app.size.height >= _ROWS_FOR_SEPARATORS:
            choices = [each for choice in choices for each in (None, choice)][1:]
        if choices != self._listed:
            self._listed = choices
            self.set_options(choices)
            self.highlighted = menu.entries().index(self._draft.game)
            self.border_subtitle = "" if self.app.size.height >= ROOMY else f"{_LUCK} pure luck"

    def facts(self, entry: str) -> list[str]:
        about = self._draft.about_of(entry)
        luck = "pure luck" if about.is_pure_luck else ""
        return [fact for fact in (f"{pages.seats(about)} seats", self.length(entry), luck) if fact]

    def length(self, entry: str) -> str:
        length = self._draft.length(entry)
        return length and f"about {length}"

    def _choice(self, entry: str) -> Content:
        about, (width, height) = self._draft.about_of(entry), self.app.size
        title = (about.title, "bold")
        if height < ROOMY:
            return Content.assemble(title, f" {_LUCK}" if about.is_pure_luck else "")
        if width < COLUMNS_FOR_SUMMARIES:
            luck = ", pure luck" if about.is_pure_luck else ""
            return Content.assemble(title, f"\n{self._draft.length(entry)}{luck}")
        return Content.assemble(title, f"  {', '.join(self.facts(entry))}\n{about.summary}")
