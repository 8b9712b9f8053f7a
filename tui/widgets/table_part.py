"""What a part of the table screen may do. It overrides only the methods that it needs."""

from collections.abc import Sequence
from typing import ClassVar

from tui.client.table import TableClient
from tui.drawing.actions import Action, ActionHandler
from tui.drawing.buttons import Button
from tui.drawing.lines import BLANK, Line
from tui.drawing.panel import Inset, Overlay
from tui.widgets.board_screen import BoardScreen


class TablePart(ActionHandler[None]):
    """One feature of the table screen.

    Its `actions` join the keys, the footer and the palette, and come back to its `perform`.

    The screen is drawn again after every action and every update, which asks each part for
    everything below: keep that cheap, and import what draws only when there is something to draw.
    """

    answers_the_table: ClassVar[bool] = False
    """Whether to ignore its keys if they were pressed while another seat was playing."""

    is_urgent: ClassVar[bool] = False
    """Whether its notices may take the row of the log's latest step."""

    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        self.screen, self.client = screen, client

    def begin_moment(self) -> None:
        """Called when the table moves on, waits for something else, or changes its viewer."""

    def before_action(self, action: Action) -> None:
        """Called before every key and click except scrolling, whichever part it is for."""

    def takes_any_key(self) -> bool:
        """Whether a key without an action does something now, and so is not refused."""
        return False

    def status(self) -> Line:
        """A few words for the right of the top line."""
        return BLANK

    def notices(self, width: int) -> Sequence[Line]:
        """Lines that stay at the top of the log."""
        return ()

    def prompt(self) -> Line:
        """A prompt to show in place of the tray's own, if any."""
        return BLANK

    def buttons(self) -> Sequence[Button]:
        """Buttons to show in place of the board's, if any."""
        return ()

    def inset(self) -> Inset | None:
        return None

    def overlay(self) -> Overlay | None:
        return None
