"""What a guest has missed, in the log's place until their first key."""

from tui.app.screens.board import BoardScreen
from tui.app.table_parts.part import TablePart
from tui.client.catching_up import missed_by_guest
from tui.client.table import TableClient
from tui.drawing.actions import Action
from tui.drawing.layout import Size, hanging
from tui.drawing.lines import Line
from tui.drawing.overlay import Inset


class RecapPart(TablePart):
    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        super().__init__(screen, client)
        missed = missed_by_guest(client.update, client.story, client.recap)
        self._told = [told for each in missed for told in client.narrator.tell(each)]
        self._joined = client.game.number, client.game.outcome

    def begin_moment(self) -> None:
        if (self.client.game.number, self.client.game.outcome) != self._joined:
            self._told = []

    def before_action(self, action: Action) -> None:
        self._told = []

    def takes_any_key(self) -> bool:
        return bool(self._told)

    def inset(self) -> Inset | None:
        return Inset("What you missed", self._draw, opens_at_end=True) if self._told else None

    def _draw(self, size: Size) -> list[Line]:
        return [
            each
            for told in self._told
            for each in hanging(("· ", "soft"), (told.text, told.tone or ""), size.width)
        ]
