"""The command palette."""

from textual.await_complete import AwaitComplete
from textual.command import CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content, Span

from tui.widgets.menu import can_page
from tui.widgets.styles import sheets

_TITLE_WIDTH = 26


class Commands(Provider):
    """The palette's commands, a line each: the screen's own, and then the settings."""

    async def discover(self) -> Hits:
        for title, help, callback, _ in self.app.get_system_commands(self.screen):
            yield DiscoveryHit(_entry(Content(title), help), callback, title)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for title, help, callback, _ in self.app.get_system_commands(self.screen):
            score, places = matcher.fuzzy_search.match(query, title)
            if score > 0:
                marked = Content(title, [Span(at, at + 1, "underline") for at in places])
                yield Hit(score, _entry(marked, help), callback, title)


def _entry(title: Content, help: str) -> Content:
    gap = " " * max(2, _TITLE_WIDTH - title.cell_length)
    return Content.assemble(title, gap, (help, "not bold"))


class PaletteScreen(CommandPalette):
    CSS_PATH = sheets("palette")

    def __init__(self) -> None:
        super().__init__([Commands], placeholder="Type to find a command or a setting")

    def dismiss(self, result: None = None) -> AwaitComplete:
        """Close the palette, once only: a double click would close the screen beneath too."""
        return super().dismiss(result) if self.app.screen is self else AwaitComplete()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        paging = parameters in (("page_up",), ("page_down",))
        return not paging or can_page(self.query_one(CommandList))
