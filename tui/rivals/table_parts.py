"""The rivals at the table's screen: their talk, and the way to their cards."""

from collections.abc import Sequence

from tui import settings
from tui.client.table import TableClient
from tui.drawing.actions import Action
from tui.rivals.banter import Banter
from tui.rivals.seats import beaten, people_here, rivals_in
from tui.widgets.board_screen import BoardScreen
from tui.widgets.table_part import TablePart

_CARDS = Action(label="rivals' cards")
_NEW_CARDS = Action(key="h", label="rivals' habits")


class RivalsPart(TablePart):
    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        super().__init__(screen, client)
        self._banter = Banter(client)

    def begin_moment(self) -> None:
        if self.screen.app.settings.on(settings.BANTER.key) and (said := self._banter.remark()):
            self.client.hear(said)

    def actions(self) -> Sequence[Action]:
        if not (self.screen.app.has_files and rivals_in(self.client.update.evening)):
            return ()
        return (_NEW_CARDS if beaten(self.client) else _CARDS,)

    def perform(self, action: Action) -> None:
        from tui.rivals.screen import RivalsScreen

        seated = rivals_in(self.client.update.evening).values()
        self.screen.app.push_screen(RivalsScreen(people_here(self.client), seated))
