"""What a guest has missed, in the log's place until their first key."""

from tui.app.screens.board import BoardScreen
from tui.app.table_parts.part import TablePart
from tui.client.table import TableClient
from tui.drawing.actions import Action
from tui.drawing.layout import Size, hanging
from tui.drawing.lines import Line
from tui.drawing.overlay import Inset


class RecapPart(TablePart):
    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        super().__init__(screen, client)
        role, story = client.update.role, client.story
        has_played = any(each.by_choice and each.seat in client.update.seats for each in story)
        is_back = bool(role.seats) and not role.keyboard and has_played
        missed = story[-client.recap :] if is_back and not client.game.outcome else []
        self._told = [told for each in missed for told in client.narrator.tell(each)]
        self._game = client.game.number

    def begin_moment(self) -> None:
        if self.client.game.outcome or self.client.game.number != self._game:
            self._told = []

    def before_action(self, action: Action) -> None:
        self._told = []

    def takes_any_key(self) -> bool:
        return bool(self._told)

    def inset(self) -> Inset | None:
        return Inset("Before you came back", self._draw) if self._told else None

    def _draw(self, size: Size) -> list[Line]:
        return [
            each
            for told in self._told
            for each in hanging(("· ", "soft"), (told.text, told.tone or ""), size.width)
        ]
