"""The ways from a table to learning: its game's lesson, and afterwards one's own mistakes."""

from collections.abc import Sequence

from tui.app.screens.board import BoardScreen
from tui.app.table_parts.part import TablePart
from tui.app.views.actions import AtTable
from tui.app.widgets.jobs import start_job
from tui.client import settings
from tui.client.lesson_offer import LessonOffer
from tui.client.table import TableClient, Wait
from tui.drawing.actions import Action
from tui.drawing.lines import BLANK, Line, clickable, line, wrapped
from tui.games import has_lesson

TAKE_THE_LESSON = Action(key="k", label="lesson")
LESSON = Action(label="a lesson in this game")


class LearningPart(TablePart):
    _has_been_asked = False
    _share_done: float | None = None
    """How much of the game has been reviewed, while its mistakes are being looked for."""

    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        super().__init__(screen, client)
        self._offer = LessonOffer(client)

    @property
    def _is_offering(self) -> bool:
        return self.screen.app.settings.on(settings.LESSONS.key) and self._offer.is_due

    def begin_moment(self) -> None:
        """Withdraw the lesson's offer once a first choice has been made without it."""
        if self._has_been_asked and self._is_offering:
            self._offer.withdraw()
        self._has_been_asked = self.client.wait is Wait.CHOICE
        self._stop_looking()

    def before_action(self, action: Action) -> None:
        self._stop_looking()

    def takes_any_key(self) -> bool:
        return self._share_done is not None

    def actions(self) -> Sequence[Action]:
        game, update = self.client.game, self.client.update
        lesson = (TAKE_THE_LESSON if self._is_offering else LESSON,)
        is_reviewable = game.outcome and not (game.outcome.abandoned or game.about.is_pure_luck)
        learn = (AtTable.LEARN,) if is_reviewable and update.role.seats & set(game.names) else ()
        return (*learn, *lesson) if has_lesson(game.about.name) else learn

    def notices(self, width: int) -> Sequence[Line]:
        if not (self._is_offering and TAKE_THE_LESSON in self.screen.keyed_actions()):
            return ()
        key = (TAKE_THE_LESSON.key, "key")
        offer = line(("New here? Press ", "gold"), key, (" for a short lesson.", "gold"))
        return [clickable(each, TAKE_THE_LESSON) for each in wrapped(offer, width)]

    def prompt(self) -> Line:
        if self._share_done is None:
            return BLANK
        return line(f"Looking for mistakes: {self._share_done:.0%}. ", ("Any key stops.", "soft"))

    def perform(self, action: Action) -> None:
        if action == AtTable.LEARN:
            self._share_done = 0.0
            start_job(self.screen, "mistakes", self._learn)
            return
        from tui.app.screens.drill import DrillScreen
        from tui.client.lessons import GuidedTurn

        self._offer.withdraw()
        self.screen.app.push_screen(DrillScreen(GuidedTurn(self.client.game.about.name)))

    async def _learn(self) -> None:
        from tui.app.screens.drill import open_mistakes

        app, connection = self.screen.app, self.client.connection
        await open_mistakes(
            app,
            connection.replay(),
            connection.think,
            lambda so_far: self._show_progress(so_far.done),
        )
        self._show_progress(None)

    def _show_progress(self, share: float | None) -> None:
        self._share_done = share
        self.screen.redraw()

    def _stop_looking(self) -> None:
        if self._share_done is not None:
            self._share_done = None
            self.screen.workers.cancel_group(self.screen, "mistakes")
