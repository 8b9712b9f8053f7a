"""The command palette."""

from textual.await_complete import AwaitComplete
from textual.command import CommandList, CommandPalette

from tui.app.widgets.menu import can_page


class PaletteScreen(CommandPalette):
    def dismiss(self, result: None = None) -> AwaitComplete:
        """A double click outside dismisses it twice, which would close the screen beneath too."""
        return super().dismiss(result) if self.app.screen is self else AwaitComplete()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        paging = parameters in (("page_up",), ("page_down",))
        return not paging or can_page(self.query_one(CommandList))
