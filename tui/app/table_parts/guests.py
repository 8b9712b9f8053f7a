"""The way to the invitations, revealing a finished game, and talking to the table."""

from collections.abc import Sequence
from functools import partial

from engine.errors import Refused
from engine.hosting.commands import Reveal, Say
from engine.log import Revealed
from tui.app.table_parts.part import TablePart
from tui.board.text_entry import TakesText
from tui.client.table import Wait
from tui.drawing.actions import Action

TALK = Action(key="t", label="talk")
GUESTS = Action(key="o", label="guests")
OPEN = Action(label="open the table to guests (o)", other_keys=("o",))
"""In the palette, but not in every table's footer."""
REVEAL = Action(key="a", label="reveal to all")


class GuestsPart(TablePart):
    def actions(self) -> Sequence[Action]:
        if self._is_typing_a_move():
            return ()
        if self.client.update.status.company is None:
            return (OPEN,)
        return (TALK, REVEAL, GUESTS) if self._can_reveal() else (TALK, GUESTS)

    def is_offered(self, action: Action) -> bool:
        role = self.client.update.role
        return action != TALK or bool(role.seats or role.keyboard or role.game_master)

    def perform(self, action: Action) -> None:
        client, app = self.client, self.screen.app
        if not self.is_offered(action):
            raise Refused("Only those who play can talk at the table.")
        if action == TALK:
            from tui.app.widgets.talk import TalkLine

            TalkLine(self._say).stand_in_for(self.screen.footer)
        elif action == REVEAL:
            from tui.app.screens.question import QuestionScreen

            question = "Show this game's hidden dice to every guest and spectator, in its replay?"
            reveal = Reveal(client.game.number)
            app.push_screen(QuestionScreen("Reveal", question, lambda yes: client.send(reveal)))
        elif action == GUESTS:
            app.open_invitations(client)
        else:
            from tui.app.screens.inviting import open_in_play

            open_in_play(app, partial(app.open_invitations, client))

    def _say(self, text: str) -> None:
        self.client.send(Say(text))

    def _is_typing_a_move(self) -> bool:
        """Whether the board is taking text, as it does for a raise typed as "to 60"."""
        board = self.screen.board_view.board
        is_choosing = self.client.wait is Wait.CHOICE and bool(board.scene.moves)
        offered = board.offered_actions() if is_choosing else ()
        return any(isinstance(each, TakesText) for each in offered)

    def _can_reveal(self) -> bool:
        client, game = self.client, self.client.game
        if not (client.wait is Wait.NEXT_GAME and client.update.role.owner and game.about.secrets):
            return False
        asides = (each.events for each in client.story if each.is_aside)
        return not any(Revealed(game.number) in events for events in asides)
