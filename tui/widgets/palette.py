"""The command palette."""

from textual.await_complete import AwaitComplete
from textual.command import CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content, Span

from tui.widgets.menu import can_page
from tui.widgets.styles import sheets

_TITLE_WIDTH = 26
_WIDEST, _FRAME = 84, 6
"""The box's greatest width and what its edges take, as in the style sheet."""


class Commands(Provider):
    """The palette's commands, a line each: the screen's own, and then the settings."""

    async def discover(self) -> Hits:
        for title, help, callback, _ in self.app.get_system_commands(self.screen):
            yield DiscoveryHit(self._entry(Content(title), help), callback, title)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for title, help, callback, _ in self.app.get_system_commands(self.screen):
            score, places = matcher.fuzzy_search.match(query, title)
            if score > 0:
                marked = Content(title, [Span(at, at + 1, "underline") for at in places])
                yield Hit(score, self._entry(marked, help), callback, title)

    def _entry(self, title: Content, help: str) -> Content:
        """A command's line, with its help only if that fits whole."""
        gap = " " * max(2, _TITLE_WIDTH - title.cell_length)
        whole = Content.assemble(title, gap, (help, "not bold"))
        return whole if whole.cell_length <= min(self.app.size.width, _WIDEST) - _FRAME else title


class PaletteScreen(CommandPalette):
    CSS_PATH = sheets("palette")

    def __init__(self) -> None:
        super().__init__([Commands], placeholder="Find a command or a setting")

    def dismiss(self, result: None = None) -> AwaitComplete:
        """Close the palette, once only: a double click would close the screen beneath too."""
        return super().dismiss(result) if self.app.screen is self else AwaitComplete()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        paging = parameters in (("page_up",), ("page_down",))
        return not paging or can_page(self.query_one(CommandList))
