"""Whom a shared table waits for."""

from tui.app.table_parts.part import TablePart
from tui.client.table import Wait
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

    def _awaited(self) -> str:
        """The name of the person elsewhere whom the table waits for; empty if there is none."""
        client = self.client
        if client.wait is not Wait.OTHERS or client.has_more:
            return ""
        scene = client.update.sights[client.viewer].scene
        if client.narrator.wording.at_issue(scene.view):
            return ""
        return "" if scene.turn is None or scene.bots[scene.turn] else client.game.names[scene.turn]
