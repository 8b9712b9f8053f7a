"""The way to the invitations, and talking to the table."""

from collections.abc import Sequence
from functools import partial

from engine.hosting.commands import Say, allows
from tui.app.table_parts.part import TablePart
from tui.drawing.actions import Action

TALK = Action(key=Say.key, label="talk")
GUESTS = Action(key="o", label="guests")
OPEN = Action(label="open the table to guests (o)", other_keys=("o",))
"""In the palette, but not in every table's footer."""


class GuestsPart(TablePart):
    def actions(self) -> Sequence[Action]:
        company = self.client.update.status.company
        return (TALK, GUESTS) if company and company.is_open else (OPEN,)

    def is_offered(self, action: Action) -> bool:
        return action != TALK or allows(self.client.update, Say())

    def perform(self, action: Action) -> None:
        client, app = self.client, self.screen.app
        if action == TALK:
            from tui.app.widgets.talk import TalkLine

            Say().check(client.update)
            TalkLine(lambda text: client.send(Say(text))).stand_in_for(self.screen.footer)
        elif action == GUESTS:
            app.open_invitations(client)
        else:
            from tui.app.screens.inviting import open_in_play

            open_in_play(app, partial(app.open_invitations, client))
