"""Whom a shared table waits for, and a stand-in for a guest who is not there."""

from collections.abc import Sequence

from engine.hosting.commands import StepAway
from tui.app.table_parts.part import TablePart
from tui.app.views.actions import Give
from tui.client.table import Wait
from tui.drawing.actions import Action
from tui.drawing.buttons import Button
from tui.drawing.lines import BLANK, Line, line


class WaitingPart(TablePart):
    def prompt(self) -> Line:
        update = self.client.update
        company = update.status.company
        if company is None or update.status.unsaved or not (name := self._awaited()):
            return BLANK
        if name in update.role.seats:
            is_typed = update.evening.manual_dice and not update.role.types_dice
            return line(("Waiting for your dice to be typed…", "soft")) if is_typed else BLANK
        rest = (", who is not connected.", "bad") if name in company.absent else ("…", "soft")
        return line(("Waiting for ", "soft"), (name, "turn"), rest)

    def actions(self) -> Sequence[Action]:
        update = self.client.update
        company = update.status.company
        if company and update.role.owner and (name := self._awaited()) in company.absent:
            return (Give(StepAway(name), key="x", label=f"call a stand-in for {name}"),)
        return ()

    def buttons(self) -> Sequence[Button]:
        return [Button(each) for each in self.actions()]

    def perform(self, action: Action) -> None:
        if isinstance(action, Give):
            self.client.send(action.command)

    def _awaited(self) -> str:
        """The name of the person elsewhere whom the table waits for; empty if there is none."""
        client = self.client
        if client.wait is not Wait.OTHERS or client.has_more:
            return ""
        scene = client.update.sights[client.viewer].scene
        if client.narrator.wording.at_issue(scene.view):
            return ""
        return "" if scene.turn is None or scene.bots[scene.turn] else client.game.names[scene.turn]
