"""The tutor's warning. It stays until the next key, and the move can still be played."""

from collections.abc import Sequence
from functools import partial

from engine.errors import Refused
from engine.moves import Move
from tui.app.screens.board import BoardScreen
from tui.app.table_parts.part import TablePart
from tui.app.widgets.jobs import start_job
from tui.client import settings
from tui.client.table import TableClient
from tui.client.tutor import Tutor
from tui.drawing.actions import Action
from tui.drawing.lines import BLANK, Line, clickable, line
from tui.drawing.overlay import Inset

PLAY_ANYWAY = Action(key="!", label="play it anyway")


class TutorPart(TablePart):
    answers_the_table = True
    _warning = ""
    _is_weighing = False

    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        super().__init__(screen, client)
        self._tutor = Tutor(client)
        client.holds_back = self._holds_back

    def begin_moment(self) -> None:
        self._warning = ""

    def before_action(self, action: Action) -> None:
        self._warning = ""

    def takes_any_key(self) -> bool:
        return bool(self._warning)

    def actions(self) -> Sequence[Action]:
        return (PLAY_ANYWAY,) if self._tutor.stopped else ()

    def perform(self, action: Action) -> None:
        if move := self._tutor.stopped:
            self.client.play(move)

    def prompt(self) -> Line:
        if not self._warning:
            return BLANK
        anyway = clickable(line((PLAY_ANYWAY.key, "key"), " to play it anyway"), PLAY_ANYWAY)
        return line(("Not played yet.", "bad"), " Choose again, or press ", anyway, ".")

    def inset(self) -> Inset | None:
        if not self._warning:
            return None
        from tui.app.views.coach import coach_inset

        return coach_inset("Tutor", [(self._warning, "strong")], self.screen.board_view)

    def _holds_back(self, move: Move) -> bool:
        """Whether to keep a move from the table while the tutor weighs it.

        A move that is made while another is being weighed is dropped, as a doubled key.
        """
        if self._is_weighing:
            return True
        if self.screen.app.settings.on(settings.TUTOR.key) and self._tutor.must_weigh(move):
            self._is_weighing = True
            start_job(self.screen, "tutor", partial(self._weigh, move))
        return self._is_weighing

    async def _weigh(self, move: Move) -> None:
        try:
            self._warning = await self._tutor.weigh(move)
        except Refused as reason:
            self.screen.refuse(reason)
        finally:
            self._is_weighing = False
        if self._warning:
            self.screen.redraw()
