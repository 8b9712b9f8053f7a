"""Stepping away, coming back, buying in, abandoning, and commands that are typed."""

from collections.abc import Sequence

from tui.app.screens import asking
from tui.app.table_parts.part import TablePart
from tui.app.views.actions import AtTable, BuyInFor, Give, seat_actions
from tui.drawing.actions import Action


class SeatsPart(TablePart):
    _listed_for: object = None
    _actions: Sequence[Action] = ()

    def actions(self) -> Sequence[Action]:
        update = self.client.update
        if update is not self._listed_for:
            self._listed_for, self._actions = update, (*seat_actions(update), AtTable.TYPE_ORDER)
        return self._actions

    def perform(self, action: Action) -> None:
        client, app = self.client, self.screen.app
        match action:
            case Give(command):
                client.send(command)
            case BuyInFor(name):
                app.push_screen(asking.how_much_to_buy(client, name))
            case AtTable.ABANDON:
                app.push_screen(asking.whether_to_abandon(client))
            case AtTable.TYPE_ORDER:
                app.push_screen(asking.for_an_order(client))
