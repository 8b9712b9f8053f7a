"""After a game: when its results are shown, the coach's verdicts, and what may follow."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from textual.timer import Timer

from engine.errors import Refused
from engine.hosting.commands import PlayAgain, allows
from tui import settings
from tui.client.narration import Sentence
from tui.client.table import Wait
from tui.drawing.actions import Action
from tui.drawing.buttons import Button
from tui.drawing.lines import BLANK, Line, line
from tui.drawing.panel import Inset
from tui.learning.tutor import verdict_subject
from tui.widgets.actions import AtTable
from tui.widgets.jobs import start_job
from tui.widgets.table_part import TablePart

if TYPE_CHECKING:
    from engine.study.replay import Replay

_GO_ON = Action(key=AtTable.PLAY_AGAIN.key, label="go on")
"""Goes on to a knockout's next game."""
_BEATS_BEFORE_RESULTS = 2.5
_WIDE = 100


class EndingPart(TablePart):
    answers_the_table = True
    _shows_results = True
    """True at first, so that a table opened after its game has ended shows the results."""
    _timer: Timer | None = None
    _verdicts: Sequence[Sentence] = ()
    _verdicts_on: object = None

    @property
    def _is_over(self) -> bool:
        return self.client.wait is Wait.NEXT_GAME

    def begin_moment(self) -> None:
        self._ask_for_verdicts()
        if not self._is_over:
            self._show_results(shown=False)
        elif self._shows_results or not (beat := settings.beat(self.screen.app.settings)):
            self._show_results(shown=True)
        elif not self._timer:
            self._timer = self.screen.set_timer(beat * _BEATS_BEFORE_RESULTS, self._time_is_up)

    def actions(self) -> Sequence[Action]:
        if not self._is_over:
            return ()
        return (*self._choices(), self._toggle())

    def is_offered(self, action: Action) -> bool:
        if action in (AtTable.PLAY_AGAIN, AtTable.NEXT_GAME, _GO_ON):
            return allows(self.client.update, PlayAgain())
        outcome = self.client.game.outcome
        return action != AtTable.REVIEW or bool(outcome and not outcome.abandoned)

    def prompt(self) -> Line:
        outcome = self.client.game.outcome
        if not (outcome and self._is_over):
            return BLANK
        return line((self.client.narrator.verdict(outcome), "turn"))

    def buttons(self) -> Sequence[Button]:
        if not self._is_over:
            return ()
        choices, is_crowded = self._choices(), self.screen.size.width < _WIDE
        if self.client.update.evening.run:
            return [Button(each) for each in (AtTable.TO_THE_ROAD, *choices, self._toggle())]
        return [
            *(Button(each) for each in choices if self.is_offered(each)),
            Button(AtTable.END_THE_EVENING, "end" if is_crowded else ""),
            Button(self._toggle(), width=len(AtTable.SHOW_RESULTS.label)),
        ]

    def inset(self) -> Inset | None:
        if not (self._shows_results and self._is_over):
            return None
        from tui.table.results import results

        self._ask_for_verdicts()  # A reveal changes them, and is no new moment.
        inset = results(self.client.update, self.screen.size.width, self._verdicts)
        return inset._replace(keeps_only=self.screen.board_view.board.beside_results())

    def perform(self, action: Action) -> None:
        client, app = self.client, self.screen.app
        match action:
            case _ if action == _GO_ON:
                client.send(PlayAgain())
            case AtTable.PLAY_AGAIN if not self._someone_is_broke():
                client.send(PlayAgain())
            case AtTable.PLAY_AGAIN | AtTable.NEXT_GAME:
                PlayAgain().check(client.update)
                from tui.setup.screen import SetupScreen

                app.push_screen(SetupScreen(client))
            case AtTable.REPLAY | AtTable.REVIEW:
                app.open_replay(client.connection.replay(), review=action == AtTable.REVIEW)
            case AtTable.SHOW_RESULTS | AtTable.SHOW_BOARD:
                self._show_results(shown=action == AtTable.SHOW_RESULTS)

    def _choices(self) -> tuple[Action, ...]:
        standing = self.client.update.evening.knockout
        review = () if self.client.game.about.is_pure_luck else (AtTable.REVIEW,)
        looking_back = (AtTable.REPLAY, *review)
        if self.client.update.evening.run:
            return looking_back
        if standing is None:
            return (AtTable.PLAY_AGAIN, AtTable.NEXT_GAME, *looking_back)
        return (_GO_ON if standing.coming else AtTable.NEXT_GAME, *looking_back)

    def _toggle(self) -> Action:
        return AtTable.SHOW_BOARD if self._shows_results else AtTable.SHOW_RESULTS

    def _someone_is_broke(self) -> bool:
        """Whether a player cannot afford another game, and so is to be offered a buy-in."""
        game, seated = self.client.game, self.client.update.evening.seated
        price = game.rules.price(game.options)
        return any(each.name in game.names and each.purse < price for each in seated)

    def _ask_for_verdicts(self) -> None:
        if (subject := verdict_subject(self.client)) != self._verdicts_on:
            self._verdicts_on, self._verdicts = subject, ()
            self.screen.workers.cancel_group(self.screen, "verdicts")
            if subject:
                replay = self.client.connection.replay()
                start_job(self.screen, "verdicts", partial(self._work_out_verdicts, replay))

    async def _work_out_verdicts(self, replay: "Replay") -> None:
        # The coach is not needed for a table's first frame.
        from tui.learning.reviews import compute_review
        from tui.learning.verdicts import verdicts

        if replay.people:
            with suppress(Refused):  # The game may have no coach.
                think = self.client.connection.think
                review = await compute_review(replay.reviewing(), think=think)
                self._verdicts = verdicts(replay, review)
                self.screen.redraw()

    def _show_results(self, *, shown: bool) -> None:
        if self._timer:
            self._timer.stop()
        self._shows_results, self._timer = shown, None

    def _time_is_up(self) -> None:
        self._shows_results, self._timer = True, None
        self.screen.redraw()
