"""Whether the table is saved, and the ways on when it cannot be."""

from collections.abc import Sequence

from tui.app.table_parts.part import TablePart
from tui.app.views.actions import AtTable
from tui.client.table import Wait
from tui.drawing.actions import Action
from tui.drawing.buttons import Button
from tui.drawing.lines import BLANK, Line, line

_SAVED, _UNSAVED = line(("saved ✓", "soft")), line(("NOT SAVED", "shout.bad"))


class SavingPart(TablePart):
    answers_the_table = True

    def status(self) -> Line:
        return _UNSAVED if self.client.update.status.unsaved else _SAVED

    def prompt(self) -> Line:
        unsaved = self.client.update.status.unsaved
        if unsaved and self.client.wait in (Wait.DISK, Wait.OTHERS):
            return line((f"That step was not made. {unsaved}", "bad"))
        return BLANK

    def actions(self) -> Sequence[Action]:
        return (AtTable.RETRY, AtTable.SAVE_ELSEWHERE) if self.client.wait is Wait.DISK else ()

    def buttons(self) -> Sequence[Button]:
        return [Button(each) for each in self.actions()]

    def perform(self, action: Action) -> None:
        if action == AtTable.RETRY:
            self.client.save_again(resend=True)
        else:
            from tui.app.screens.asking import where_to_save

            self.screen.app.push_screen(where_to_save(self.client))
