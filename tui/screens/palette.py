"""The command palette."""

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette


class Palette(CommandPalette):
    def dismiss(self, result: None = None) -> AwaitComplete:
        """A double click outside dismisses it twice, which would close the screen beneath too."""
        return super().dismiss(result) if self.app.screen is self else AwaitComplete()
