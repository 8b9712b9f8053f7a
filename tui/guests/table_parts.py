"""The way to guests from any table: opening it, invitations, knocks and talk."""

from collections.abc import Sequence
from functools import partial

from engine.hosting.commands import Admit, Say, allows, offers_of
from tui.drawing.actions import Action
from tui.drawing.lines import Line, wrapped
from tui.widgets.table_part import TablePart

TALK = Action(key=Say.key, label="talk")
GUESTS = Action(key="o", label="guests")
OPEN = Action(label="open the table to guests", other_keys=("o",))
"""In the palette, but not in every table's footer."""


class GuestsPart(TablePart):
    def actions(self) -> Sequence[Action]:
        company = self.client.update.status.company
        return (TALK, GUESTS) if company and company.is_open else (OPEN,)

    def notices(self, width: int) -> Sequence[Line]:
        """Keep a knock in view of whoever made it, and of those who can answer it."""
        update = self.client.update
        if name := update.status.knocked_as:
            return wrapped((f"You have knocked as {name}.", "turn"), width)
        if offer := next((each for each in offers_of(Admit, update) if each.key), None):
            return wrapped((f"A knock: press {offer.key} to {offer.label}.", "turn"), width)
        return ()

    def is_offered(self, action: Action) -> bool:
        return action != TALK or allows(self.client.update, Say())

    def perform(self, action: Action) -> None:
        client, app = self.client, self.screen.app
        if action == TALK:
            from tui.guests.talk import TalkLine

            Say().check(client.update)
            TalkLine(lambda text: client.send(Say(text))).stand_in_for(self.screen.footer)
        elif action == GUESTS:
            app.open_invitations(client)
        else:
            from tui.guests.inviting import open_in_play

            open_in_play(app, partial(app.open_invitations, client))
