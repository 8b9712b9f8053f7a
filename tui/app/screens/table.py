"""The table at which a session is played."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.timer import Timer

from engine.errors import Refused
from engine.options import HINTS
from engine.replay import Replay
from engine.rules import Throw
from engine.undo import can_undo
from saves.errors import NotSaved
from saves.sitting import Sitting
from tui.app.driver import Driver, Wait
from tui.app.screens.board import SCROLLING, BoardScreen
from tui.app.views.actions import AtTable, Scroll
from tui.app.views.log import latest_steps
from tui.app.widgets.jobs import start_job
from tui.board.faces import FacesEntry
from tui.board.scene import scene_at
from tui.client import settings
from tui.client.curtain import QUIET_SECONDS, Curtain
from tui.drawing.actions import Action, Common, Unbound, action_for
from tui.drawing.bars import button
from tui.drawing.layout import Size
from tui.drawing.lines import Line, Part, clickable, line
from tui.drawing.overlay import Overlay
from tui.words.phrases import dice
from tui.words.wording import Shout

if TYPE_CHECKING:
    from tui.client.coaching import Hint

_ANSWERS = {
    Wait.READING: (AtTable.GO_ON,),
    Wait.CURTAIN: (AtTable.LIFT_CURTAIN,),
    Wait.THROW: (AtTable.THROW,),
    Wait.DISK: (AtTable.RETRY, AtTable.SAVE_ELSEWHERE),
}
_AFTER_A_GAME = (AtTable.PLAY_AGAIN, AtTable.NEXT_GAME, AtTable.REPLAY, AtTable.REVIEW)
_ALWAYS = (AtTable.UNDO, *SCROLLING, Common.LEAVE, Common.RULES, Common.LOG)
_PAUSES_BEFORE_RESULTS = 2.5


class TableScreen(BoardScreen):
    def __init__(self, sitting: Sitting) -> None:
        game = sitting.table.game
        super().__init__(game, scene_at(game, game.position, Curtain(game).viewer))
        self.sitting, self.table = sitting, sitting.table
        self.driver = Driver(self.table, self, self._pause, self._changed)
        self._faces = FacesEntry(())
        self._hint: Hint | None = None
        self._results = game.ended is not None
        self._quiet = False
        """Whether the keyboard has rested for long enough to lift the curtain."""
        self._timer: Timer | None = None

    def on_screen_resume(self) -> None:
        self.driver.go_on()

    def on_screen_suspend(self) -> None:
        self.driver.stop()

    def headline(self) -> tuple[str, Part]:
        driver = self.driver
        title = f"{driver.narrator.wording.headline()} · game {driver.game.number}"
        branch = " · branch" if self.table.session.is_branch else ""
        return title + branch, ("NOT SAVED", "shout.bad") if driver.unsaved else ("saved ✓", "soft")

    def draw_log(self, size: Size) -> Sequence[Line]:
        return latest_steps(self.driver.narrator, self.driver.curtain.viewer, size)

    def prompt(self) -> Line:
        driver, board = self.driver, self.board_view.board
        pending, turn = driver.game.pending, board.scene.turn
        name = ("" if turn is None else driver.game.names[turn], "turn")
        match driver.wait:
            case Wait.CHOICE if board.scene.moves:
                return board.prompt() or line(name, " to move.")
            case Wait.THROW if isinstance(pending, Throw):
                throw = f" to throw {dice(len(pending.sides))}."
                return clickable(line(name, ", press ", ("space", "key"), throw), AtTable.THROW)
            case Wait.FACES if isinstance(pending, Throw):
                return self._faces.draw(driver.narrator.asking_faces(pending))
            case Wait.READING:
                return button(AtTable.GO_ON, "hide my dice" if driver.curtain.should_fall else "")
            case Wait.NEXT_GAME:
                return line((driver.narrator.verdict(), "turn"))
            case Wait.DISK if driver.unsaved:
                return line((f"That step was not made. {driver.unsaved[0]}", "bad"))
        return line(name, (" is playing…", "soft"))

    def actions(self) -> Sequence[Action]:
        board = self.board_view.board
        match self.driver.wait:
            case Wait.CHOICE if board.scene.moves:
                return (*board.actions(), AtTable.HINT, *_ALWAYS)
            case Wait.FACES:
                return (*self._faces.actions(), *_ALWAYS)
            case Wait.NEXT_GAME:
                other_view = AtTable.SHOW_BOARD if self._results else AtTable.SHOW_RESULTS
                return (*_AFTER_A_GAME, other_view, *_ALWAYS)
        return (*_ANSWERS.get(self.driver.wait, ()), *_ALWAYS)

    def is_offered(self, action: Action) -> bool:
        board = self.board_view.board
        match action:
            case AtTable.HINT:
                return self.driver.game.options.on(HINTS.key)
            case AtTable.UNDO:
                return can_undo(self.table.session)
        if action in _ALWAYS or not board.scene.moves:
            return super().is_offered(action)
        return board.is_offered(action)

    def overlay(self) -> Overlay | None:
        driver = self.driver
        if not (self._hint or self._results or driver.wait is Wait.CURTAIN):
            return None
        from tui.app.views import overlays

        if self._hint:
            return Overlay("Hint", partial(overlays.hint, self._hint), 80, at_bottom=True)
        if self._results:
            results = partial(overlays.results, self.table.session, driver.narrator)
            return Overlay(
                f"Game {driver.game.number} is over", results, max(76, self.size.width * 2 // 3)
            )
        name = driver.game.names[self.board_view.board.scene.turn or 0]
        return Overlay("Curtain", partial(overlays.curtain, name, self._quiet))

    def perform(self, action: Action) -> None:
        if isinstance(action, Scroll):
            self.board_view.scroll_rows(action.rows)
            return
        self.refusal, self._hint = "", None
        self.board_view.end_tumble()
        match action:
            case Common.LEAVE:
                self.sitting.close()
                self.app.go_back()
            case Common.RULES:
                self.app.open_rules(self.driver.game.about.name)
            case Common.LOG:
                self._open_log()
            case AtTable.UNDO:
                self.driver.make(self.table.undo)
            case _ if self.pressed_at >= self.driver.bots_finished:
                self.driver.hurry()
                self.board_view.end_tumble()
                if isinstance(action, Unbound):
                    # The key may be meant for the question that hurrying has led to.
                    action = action_for(action.key, self.actions())
                self._answer(action)

    def _answer(self, action: Action) -> None:
        """Give an action to whatever the table is waiting for."""
        driver, table, stamp = self.driver, self.table, self.table.stamp
        match driver.wait, action:
            case Wait.CHOICE, AtTable.HINT:
                start_job(self, "hint", self._fetch_hint)
            case Wait.CHOICE, _:
                if move := self.board_view.board.perform(action):
                    return driver.make(partial(table.play, driver.curtain.viewer, move, stamp))
            case Wait.THROW, AtTable.THROW:
                return driver.make(table.throw)
            case Wait.FACES, _:
                if faces := self._faces.perform(action):
                    return driver.make(partial(table.throw, faces))
            case Wait.READING, AtTable.GO_ON:
                return driver.done_reading()
            case Wait.CURTAIN, AtTable.LIFT_CURTAIN if self._quiet:
                return driver.lift_curtain()
            case Wait.CURTAIN, _:
                self._wait_for_quiet()
            case Wait.NEXT_GAME, _:
                self._after_the_game(action)
            case Wait.DISK, AtTable.RETRY if driver.unsaved:
                return driver.make(driver.unsaved[1])
            case Wait.DISK, AtTable.SAVE_ELSEWHERE if driver.unsaved:
                self._save_elsewhere(*driver.unsaved)
        return self.redraw()

    def _after_the_game(self, action: Action) -> None:
        self._stop_timer()
        match action:
            case AtTable.PLAY_AGAIN:
                self.driver.make(self.table.again)
            case AtTable.NEXT_GAME:
                from tui.app.screens.setup import SetupScreen

                self.app.push_screen(SetupScreen(self.table))
            case AtTable.REPLAY | AtTable.REVIEW:
                self.app.open_replay(Replay(self.table.session), review=action == AtTable.REVIEW)
            case AtTable.SHOW_RESULTS | AtTable.SHOW_BOARD:
                self._results = action == AtTable.SHOW_RESULTS

    def _changed(self, dice_fell: bool) -> None:
        driver = self.driver
        game, viewer = driver.game, driver.curtain.viewer
        scene = scene_at(game, game.position, viewer, playing=driver.wait is Wait.CHOICE)
        shout = driver.narrator.latest_shout(game.position, viewer)
        self._stop_timer()
        self._hint = None
        if isinstance(game.pending, Throw):
            self._faces = FacesEntry(game.pending.sides)
        if driver.wait is Wait.CURTAIN:
            self._wait_for_quiet()
        if driver.wait is not Wait.NEXT_GAME:
            self._results = False
        elif not self._results:
            shout = shout or Shout("GAME OVER", "gold")
            if delay := self._pause() * _PAUSES_BEFORE_RESULTS:
                self._timer = self.set_timer(delay, self._show_results)
            else:
                self._results = True
        self.show(game, scene, shout, tumble=dice_fell)

    def _pause(self) -> float:
        return settings.PAUSES[self.app.settings.text(settings.PACE.key)]

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.stop()

    def _show_results(self) -> None:
        self._results = self.driver.wait is Wait.NEXT_GAME
        self.redraw()

    def _wait_for_quiet(self) -> None:
        def rested() -> None:
            self._quiet = True
            self.redraw()

        self._stop_timer()
        self._quiet = False
        self._timer = self.set_timer(QUIET_SECONDS, rested)

    async def _fetch_hint(self) -> None:
        from tui.client.coaching import hint

        if self.driver.wait is not Wait.CHOICE:
            return
        stamp = self.table.stamp
        try:
            advice = await asyncio.to_thread(hint, self.table.turn())
        except Refused as reason:
            self.refuse(reason)
            return
        if stamp == self.table.stamp:
            self._hint = advice
            self.redraw()

    def _open_log(self) -> None:
        from tui.app.screens.pages import LogScreen

        self.app.push_screen(LogScreen(self.driver.narrator, self.driver.curtain.viewer))

    def _save_elsewhere(self, error: NotSaved, step: Callable[[], None]) -> None:
        from tui.app.screens.question import ask_where_to_save

        def move(path: Path) -> None:
            self.sitting.move_to(path)
            self.driver.make(step)

        self.app.push_screen(ask_where_to_save(error, move, self.sitting.journal.path.name))
