"""The table's commands as keys, buttons and entries of the palette, and the box to type one in."""

from collections.abc import Iterator, Sequence

from engine.hosting.commands import TYPED, Offer, offers_of
from engine.hosting.updates import Update
from tui.app.table_parts.part import TablePart
from tui.client.table import Wait
from tui.drawing.actions import Action
from tui.drawing.buttons import Button

TYPE_A_COMMAND = Action(key=":", label="command")


class CommandsPart(TablePart):
    _listed_for: object = None
    _offers: dict[Action, list[Offer]]

    def actions(self) -> Sequence[Action]:
        update = self.client.update
        if update is not self._listed_for:
            self._listed_for, self._offers = update, dict(_on_offer(update))
        return (*self._offers, TYPE_A_COMMAND)

    def buttons(self) -> Sequence[Button]:
        """Show the way on, while the table waits for somebody who is not there."""
        if self.client.wait is not Wait.OTHERS or self.client.has_more:
            return ()
        return [Button(each) for each in self.actions()[:-1] if self._offers[each][0].is_way_on]

    def perform(self, action: Action) -> None:
        # Its widgets are not needed for the table's first frame.
        from tui.app.screens import asking

        client = self.client
        if action == TYPE_A_COMMAND:
            self.screen.app.push_screen(asking.for_a_command(client))
        elif question := asking.before_giving(client, self._offers[action]):
            self.screen.app.push_screen(question)


def _on_offer(update: Update) -> Iterator[tuple[Action, list[Offer]]]:
    """Give an action for each offer that has a key, and one for the rest of a command's."""
    for kind in TYPED:
        offers = offers_of(kind, update)
        for offer in (each for each in offers if each.key):
            yield Action(key=offer.key, label=offer.label), [offer]
        if kind.label and (rest := [each for each in offers if not each.key]):
            yield Action(label=kind.label if rest[1:] else f"{kind.label} {rest[0].label}"), rest
