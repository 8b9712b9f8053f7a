"""The table at which a session is played: a client of the host, drawn on a board."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.message import Message
from textual.timer import Timer

from engine.errors import Refused
from engine.hosting.awaiting import SeededThrow, TypedThrow
from engine.hosting.commands import Command, PlayAgain, Redo, ThrowDice, TypeFaces, Undo
from engine.options import HINTS
from engine.records import replace
from tui.app.screens import asking
from tui.app.screens.board import SCROLLING, BoardScreen
from tui.app.views.actions import AtTable, BuyInFor, Give, Scroll, seat_actions
from tui.app.views.log import latest_steps
from tui.app.widgets.jobs import start_job
from tui.board.faces import FacesEntry
from tui.client import settings
from tui.client.curtain import QUIET_SECONDS
from tui.client.table import TableClient, Wait
from tui.drawing.actions import Action, Common, Unbound, action_for
from tui.drawing.bars import button
from tui.drawing.buttons import Button
from tui.drawing.layout import Size
from tui.drawing.lines import Line, Part, clickable, line
from tui.drawing.overlay import Overlay
from tui.host.connection import Connection
from tui.words.phrases import dice
from tui.words.wording import Shout

if TYPE_CHECKING:
    from tui.app.base import BaseApp
    from tui.client.coaching import WordedHint

_ANSWERS = {
    Wait.READING: (AtTable.GO_ON,),
    Wait.HIDING: (AtTable.HIDE,),
    Wait.CURTAIN: (AtTable.LIFT_CURTAIN,),
    Wait.THROW: (AtTable.THROW,),
    Wait.DISK: (AtTable.RETRY, AtTable.SAVE_ELSEWHERE),
}
_AFTER_A_GAME = (AtTable.PLAY_AGAIN, AtTable.NEXT_GAME, AtTable.REPLAY, AtTable.REVIEW)
_ALWAYS = (
    *(AtTable.UNDO, AtTable.REDO, *SCROLLING),
    *(Common.LEAVE, Common.RULES, Common.LOG, AtTable.TYPE_ORDER),
)
_BEATS_BEFORE_RESULTS = 2.5


class TableScreen(BoardScreen):
    def __init__(self, app: "BaseApp", connection: Connection) -> None:
        client = self.client = TableClient(connection, lambda: settings.beat(app.settings))
        super().__init__(client.rules, client.scene, connection.think)
        self._faces = FacesEntry(())
        self._hint: WordedHint | None = None
        self._results = client.game.outcome is not None
        self._quiet = False
        """Whether the keyboard has rested for long enough to lift the curtain."""
        self._timer: Timer | None = None
        self._moment: object = None
        self._unread = 0
        """How many of the log's last entries the viewer has not had before."""
        self._others_played_at = 0.0
        """On the clock by which Textual stamps keys."""

    def on_screen_resume(self) -> None:
        self._refresh()
        start_job(self, "updates", self._follow)

    def on_screen_suspend(self) -> None:
        """The table plays on, and what is missed is shown on the way back."""
        self.workers.cancel_group(self, "updates")

    def on_unmount(self) -> None:
        self.client.connection.leave()

    def headline(self) -> tuple[str, Part]:
        client, update = self.client, self.client.update
        title = f"{client.narrator.wording.headline()} · game {client.game.number}"
        branch = " · branch" if update.evening.is_branch else ""
        saved = ("NOT SAVED", "shout.bad") if update.status.unsaved else ("saved ✓", "soft")
        return title + branch, saved

    def draw_log(self, size: Size) -> Sequence[Line]:
        return latest_steps(self.client.narrator, self.client.story, self._unread, size)

    def prompt(self) -> Line:
        client, board = self.client, self.board_view.board
        asked, turn = client.update.asked, board.scene.turn
        name = ("" if turn is None else client.game.names[turn], "turn")
        match client.wait:
            case Wait.CHOICE if board.scene.moves:
                return board.prompt() or line(name, " to move.")
            case Wait.THROW if isinstance(asked, SeededThrow):
                throw = f" to throw {dice(asked.dice)}."
                return clickable(line(name, ", press ", ("space", "key"), throw), AtTable.THROW)
            case Wait.FACES if isinstance(asked, TypedThrow):
                return self._faces.draw(client.narrator.asking_faces(asked.throw))
            case Wait.READING:
                return button(AtTable.GO_ON)
            case Wait.HIDING:
                return line(*(f"{told.text} " for told in client.parting), button(AtTable.HIDE))
            case _ if unsaved := client.update.status.unsaved:
                return line((f"That step was not made. {unsaved}", "bad"))
            case _ if client.game.outcome:
                return line((client.narrator.verdict(client.game.outcome), "turn"))
        away = turn is not None and board.scene.is_away(turn)
        return line(name, ("'s stand-in is playing…" if away else " is playing…", "soft"))

    def buttons(self) -> Sequence[Button]:
        board, wait, dimmed = self.board_view.board, self.client.wait, super().buttons()
        if self.board_view.tumbling or not dimmed:
            return dimmed
        if wait is Wait.CHOICE and board.scene.moves:
            offered = board.offered_actions()
            return [replace(each, enabled=each.action in offered) for each in dimmed]
        if wait in (Wait.THROW, Wait.READING, Wait.HIDING):
            (answer,) = _ANSWERS[wait]
            row = [
                Button(answer, width=each.width) if each.action.key == answer.key else each
                for each in dimmed
            ]
            return row if any(each.enabled for each in row) else [Button(answer)]
        return dimmed

    def actions(self) -> Sequence[Action]:
        board, wait = self.board_view.board, self.client.wait
        always = (*seat_actions(self.client.update), *_ALWAYS)
        match wait:
            case Wait.CHOICE if board.scene.moves:
                return (*board.actions(), AtTable.HINT, *always)
            case Wait.FACES:
                return (*self._faces.actions(), *always)
            case Wait.NEXT_GAME:
                other_view = AtTable.SHOW_BOARD if self._results else AtTable.SHOW_RESULTS
                return (*_AFTER_A_GAME, other_view, *always)
        return (*_ANSWERS.get(wait, ()), *always)

    def is_offered(self, action: Action) -> bool:
        board, update, game = self.board_view.board, self.client.update, self.client.game
        match action:
            case AtTable.HINT:
                return game.options.on(HINTS.key)
            case AtTable.UNDO:
                return update.can_undo
            case AtTable.REDO:
                return update.can_redo
            case AtTable.PLAY_AGAIN | AtTable.NEXT_GAME:
                return update.role.owner
            case AtTable.REVIEW:
                return bool(game.outcome and not game.outcome.abandoned)
            case Give() | BuyInFor() | AtTable.ABANDON:
                return True
        if action in _ALWAYS or not board.scene.moves:
            return super().is_offered(action)
        return board.is_offered(action)

    def overlay(self) -> Overlay | None:
        client = self.client
        if not (self._hint or self._results or client.wait is Wait.CURTAIN):
            return None
        from tui.app.views import overlays

        if self._hint:
            return Overlay("Hint", partial(overlays.hint, self._hint), 80, at_bottom=True)
        if self._results:
            title, width = f"Game {client.game.number} is over", max(76, self.size.width * 2 // 3)
            return Overlay(title, partial(overlays.results, client.update), width)
        name = client.game.names[client.scene.turn or 0]
        return Overlay("Curtain", partial(overlays.curtain, name, self._quiet))

    def perform(self, action: Action) -> None:
        if isinstance(action, Scroll):
            self.board_view.scroll_rows(action.rows)
            return
        self.refusal, self._hint = "", None
        self.board_view.end_tumble()
        client = self.client
        match action:
            case Common.LEAVE:
                self.app.leave_table()
            case Common.RULES:
                self.app.open_rules(client.game.about.name)
            case Common.LOG:
                from tui.app.screens.pages import LogScreen

                self.app.push_screen(LogScreen(client.narrator, client.story))
            case AtTable.UNDO | AtTable.REDO:
                self._hurry()
                self._send(Undo() if action == AtTable.UNDO else Redo())
            case Give(command):
                self._send(command)
            case BuyInFor(name):
                self.app.push_screen(asking.how_much_to_buy(client, name))
            case AtTable.ABANDON:
                self.app.push_screen(asking.whether_to_abandon(client))
            case AtTable.TYPE_ORDER:
                self.app.push_screen(asking.for_an_order(client))
            case _ if self.pressed_at >= self._others_played_at:
                self._hurry()
                if isinstance(action, Unbound):
                    # The key may be meant for the question that hurrying has led to.
                    action = action_for(action.key, self.actions())
                self._answer(action)
                self._refresh()

    def _answer(self, action: Action) -> None:
        """Give an action to whatever this client is waiting for."""
        client = self.client
        match client.wait, action:
            case Wait.CHOICE, AtTable.HINT:
                start_job(self, "hint", self._fetch_hint)
            case Wait.CHOICE, _:
                if move := self.board_view.board.perform(action):
                    client.play(move)
            case Wait.THROW, AtTable.THROW:
                client.send(ThrowDice())
            case Wait.FACES, _:
                if faces := self._faces.perform(action):
                    client.send(TypeFaces(faces))
            case (Wait.READING, AtTable.GO_ON) | (Wait.HIDING, AtTable.HIDE):
                client.done_reading()
            case Wait.CURTAIN, AtTable.LIFT_CURTAIN if self._quiet:
                client.lift_curtain()
            case Wait.CURTAIN, _:
                self._wait_for_quiet()
            case Wait.NEXT_GAME, _:
                self._after_the_game(action)
            case Wait.DISK, AtTable.RETRY:
                client.save_again(resend=True)
            case Wait.DISK, AtTable.SAVE_ELSEWHERE:
                self.app.push_screen(asking.where_to_save(client))

    def _after_the_game(self, action: Action) -> None:
        self._stop_timer()
        match action:
            case AtTable.PLAY_AGAIN:
                self.client.send(PlayAgain())
            case AtTable.NEXT_GAME if self.client.update.role.owner:
                from tui.app.screens.setup import SetupScreen

                self.app.push_screen(SetupScreen(self.client))
            case AtTable.REPLAY | AtTable.REVIEW:
                replay = self.client.connection.replay()
                self.app.open_replay(replay, review=action == AtTable.REVIEW)
            case AtTable.SHOW_RESULTS | AtTable.SHOW_BOARD:
                self._results = action == AtTable.SHOW_RESULTS

    def _send(self, command: Command) -> None:
        self.client.send(command)
        self._refresh()

    def _hurry(self) -> None:
        if self.client.wait is Wait.OTHERS:
            self.client.hurry()
            self._refresh()
            self.board_view.end_tumble()

    async def _follow(self) -> None:
        while True:
            await self.client.change()
            self._refresh()

    def _refresh(self) -> None:
        """Draw all that is due. An aside leaves what is being typed, picked or read as it is."""
        client = self.client
        client.catch_up()
        steps = client.take_fresh()
        if any(step.seat is not None and step.seat not in client.update.seats for step in steps):
            self._others_played_at = Message().time
        was, self._moment = self._moment, (client.update.stamp, client.wait, client.viewer)
        if news := client.take_news():
            self._unread = len(news) if client.curtain.lifted_for is not None else 1
        if was == self._moment:
            self.board_view.update_scene(bots=client.scene.bots)
            self.redraw()
        else:
            self._begin_moment(tumble=bool(steps) and steps[-1].dice_fell)

    def _begin_moment(self, *, tumble: bool) -> None:
        client, shout = self.client, self.client.shout
        self._stop_timer()
        self._hint = None
        if isinstance(client.update.asked, TypedThrow):
            self._faces = FacesEntry(client.update.asked.throw.sides)
        if client.wait is Wait.CURTAIN:
            self._wait_for_quiet()
        if client.wait is not Wait.NEXT_GAME:
            self._results = False
        elif not self._results:
            shout = shout or Shout("GAME OVER", "gold")
            if delay := settings.beat(self.app.settings) * _BEATS_BEFORE_RESULTS:
                self._timer = self.set_timer(delay, self._show_results)
            else:
                self._results = True
        self.show(client.rules, client.scene, shout, tumble=tumble)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.stop()

    def _show_results(self) -> None:
        self._results = self.client.wait is Wait.NEXT_GAME
        self.redraw()

    def _wait_for_quiet(self) -> None:
        def rested() -> None:
            self._quiet = True
            self.redraw()

        self._stop_timer()
        self._quiet = False
        self._timer = self.set_timer(QUIET_SECONDS, rested)

    async def _fetch_hint(self) -> None:
        from tui.client.coaching import worded

        client, moment = self.client, self._moment
        try:
            hint = await client.connection.hint()
        except Refused as reason:
            self.refuse(reason)
            return
        if moment == self._moment:
            self._hint = worded(hint, client.rules, client.scene.view)
            self.redraw()
