"""What a guest has missed, in the log's place until their first key."""

from itertools import takewhile

from engine.hosting.story import Happening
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
        self._told = [told for each in _missed(client) for told in client.narrator.tell(each)]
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


def _missed(client: TableClient) -> list[Happening]:
    """Since this guest's own last move. Nothing, if that was the last thing to happen."""
    update = client.update
    if update.role.keyboard or not update.role.seats:
        return []
    seats = [seat for seat, name in enumerate(client.game.names) if name in update.role.seats]

    def is_anothers(step: Happening) -> bool:
        return step.by_stand_in or not (step.by_choice and step.seat in seats)

    missed = [*takewhile(is_anothers, reversed(client.story[-client.recap :]))][::-1]
    if client.game.outcome:
        # The results tell the rest.
        return missed if any(each.by_stand_in and each.seat in seats for each in missed) else []
    has_begun = any(each.by_choice for each in client.story if each.step)
    is_news = any(each.by_stand_in or each.seat not in seats for each in missed)
    return missed if has_begun and is_news else []
