"""What a run adds to the table's screen: where it stands, and the way to its own screen."""

from collections.abc import Sequence

from tui.drawing.actions import Action
from tui.drawing.lines import BLANK, Line, line
from tui.road import words
from tui.widgets.actions import AtTable
from tui.widgets.table_part import TablePart

_IN_PLAY = Action(label=AtTable.TO_THE_ROAD.label)


class RoadPart(TablePart):
    answers_the_table = True
    _has_begun = False

    def begin_moment(self) -> None:
        """Show the way at once to whoever sets out, or comes back between games."""
        client, is_first, self._has_begun = self.client, not self._has_begun, True
        run = client.update.evening.run
        if is_first and run and (client.game.outcome or not (run.tries or client.story[1:])):
            self.screen.call_later(self.perform, AtTable.TO_THE_ROAD)

    def actions(self) -> Sequence[Action]:
        return (AtTable.TO_THE_ROAD if self.client.game.outcome else _IN_PLAY,)

    def status(self) -> Line:
        run = self.client.update.evening.run
        if not (run and run.current) or run.current.is_roadside:
            return BLANK
        return line((words.place(run), "gold"))

    def perform(self, action: Action) -> None:
        from tui.road.screen import RoadScreen

        self.screen.app.push_screen(RoadScreen(self.client))
