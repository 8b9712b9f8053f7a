"""A knockout: the ante to come and who is out stay in view, and then who has won."""

from collections.abc import Sequence

from engine.hosting.commands import Abandon
from tui.app.table_parts.part import TablePart
from tui.client.table import Wait
from tui.drawing.actions import Action
from tui.drawing.lines import BLANK, Line, line, wrapped
from tui.words import knockout

_GIVE_UP = Action(label="abandon the knockout")


class KnockoutPart(TablePart):
    def status(self) -> Line:
        evening = self.client.update.evening
        if not evening.knockout or evening.knockout.winners:
            return BLANK
        slot = evening.knockout.coming
        to_come = f"next ante {slot.ante:,}" if slot else "last game"
        return line(("knockout: " if self.screen.roomy else "", "soft"), (to_come, "gold"))

    def notices(self, width: int) -> Sequence[Line]:
        out = knockout.who_is_out(self.client.update.evening)
        return wrapped((out, "bad"), width) if out else ()

    def prompt(self) -> Line:
        verdict = knockout.verdict(self.client.update.evening)
        return line((verdict, "turn")) if self.client.wait is Wait.NEXT_GAME else BLANK

    def actions(self) -> Sequence[Action]:
        update = self.client.update
        between_games = update.evening.game.outcome and knockout.coming(update.evening)
        return (_GIVE_UP,) if between_games and update.role.owner else ()

    def perform(self, action: Action) -> None:
        from tui.app.screens.question import QuestionScreen

        client = self.client
        question = "Abandon the knockout? Everyone keeps their purse, and nobody wins it."
        self.screen.app.push_screen(
            QuestionScreen(
                "Abandon", question, lambda yes: client.send(Abandon()), see_through=True
            )
        )
