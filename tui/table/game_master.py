"""The game master's chair, and what everyone is shown while play waits for a ruling."""

from collections.abc import Sequence

from engine.hosting.commands.rulings import answers, names_a_seat
from engine.notation import Verb
from tui.client.table import Wait
from tui.drawing.actions import Action
from tui.drawing.buttons import Button
from tui.drawing.lines import BLANK, Line, clickable, line
from tui.widgets.table_part import TablePart


class ChooseRuling(Action):
    verb: Verb


class Do:
    MENU = Action(key="m", label="game master")
    NOTE = Action(label="note: tell everyone")
    WHISPER = Action(label="whisper: tell one seat or several")
    ROLL = Action(label="roll: a skill roll for the story")
    TAKE_OVER = Action(label="take over or hand back a bot's seat")


_BADGE = clickable((" GAME MASTER ", "shout.gold"), Do.MENU)


class GameMasterPart(TablePart):
    def status(self) -> Line:
        return _BADGE if self.client.update.role.game_master else BLANK

    def actions(self) -> Sequence[Action]:
        game = self.client.game
        if not self.client.update.role.game_master:
            return ()
        verbs = filter(names_a_seat, () if game.outcome else game.about.rulings)
        own = (ChooseRuling(verb, label=f"{verb.word} a seat") for verb in verbs)
        return (Do.MENU, *own, Do.NOTE, Do.WHISPER, Do.ROLL, Do.TAKE_OVER)

    def perform(self, action: Action) -> None:
        _ask(self, action)


class RulingDuePart(TablePart):
    answers_the_table = True

    def status(self) -> Line:
        return line((" RULING DUE ", "shout.bad")) if self._at_issue() else BLANK

    def prompt(self) -> Line:
        if not (issue := self._at_issue()):
            return BLANK
        update = self.client.update
        if update.status.company and update.status.company.game_master is False:
            return line((issue, "bad"), " The game master is not connected.")
        due = update.role.game_master
        return line((issue, "bad"), " Your ruling?" if due else " The game master will rule…")

    def actions(self) -> Sequence[Action]:
        if self.client.wait is not Wait.RULING:
            return ()
        return [
            ChooseRuling(verb, key=verb.word[0], label=verb.word)
            for verb in answers(self.client.update)
        ]

    def buttons(self) -> Sequence[Button]:
        return [Button(each) for each in self.actions()]

    def perform(self, action: Action) -> None:
        _ask(self, action)

    def _at_issue(self) -> str:
        client = self.client
        if client.game.outcome or not client.game.has_game_master:
            return ""
        return client.narrator.wording.at_issue(client.scene.view)


def _ask(part: TablePart, action: Action) -> None:
    # Its widgets are not needed for the table's first frame.
    from tui.table.rulings import RulingQuestions

    asking = RulingQuestions(part.client)
    steps = {
        Do.NOTE: asking.note,
        Do.WHISPER: asking.whisper,
        Do.ROLL: asking.roll,
        Do.TAKE_OVER: asking.take_over,
    }
    if isinstance(action, ChooseRuling):
        question = asking.ruling(action.verb)
    else:
        question = steps.get(action, asking.anything)()
    if question:
        part.screen.app.push_screen(question)
