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
from tui.app.screens.board import BoardScreen
from tui.app.views.story import latest_steps
from tui.app.widgets.jobs import start_job
from tui.board.board import Key
from tui.board.faces import FacesEntry
from tui.board.scene import scene_at
from tui.client import settings
from tui.client.curtain import QUIET_SECONDS, Curtain
from tui.drawing.bars import button
from tui.drawing.card import Card
from tui.drawing.layout import Size
from tui.drawing.lines import Line, Part, line, pressable
from tui.words.phrases import dice
from tui.words.wording import Shout

if TYPE_CHECKING:
    from tui.client.coaching import Hint

_KEYS = {
    Wait.READING: (Key("space", "go on"),),
    Wait.CURTAIN: (Key("enter", "show my dice"),),
    Wait.THROW: (Key("space", "throw"),),
    Wait.FACES: (Key("", "faces", "0-9"), Key("backspace", "erase", "bksp"), Key("enter", "done")),
    Wait.DISK: (Key("enter", "retry"), Key("e", "save elsewhere")),
}
_AFTER_A_GAME = (Key("y", "again"), Key("g", "next"), Key("w", "replay"), Key("v", "review"))
_PAUSES_BEFORE_RESULTS = 2.5


class TableScreen(BoardScreen):
    def __init__(self, sitting: Sitting) -> None:
        game = sitting.table.game
        super().__init__(game, scene_at(game, game.position, Curtain(game).viewer))
        self.sitting, self.table = sitting, sitting.table
        self.driver = Driver(self.table, self, self._pause, self._changed)
        self._faces = FacesEntry()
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

    def story(self, size: Size) -> Sequence[Line]:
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
                return pressable(line(name, ", press ", ("space", "key"), throw), "space")
            case Wait.FACES if isinstance(pending, Throw):
                return self._faces.draw(driver.narrator.asking_faces(pending), pending.sides)
            case Wait.READING:
                return button("space", "hide my dice" if driver.curtain.should_fall else "go on")
            case Wait.NEXT_GAME:
                return line((driver.narrator.verdict(), "turn"))
            case Wait.DISK if driver.unsaved:
                return line((f"That step was not made. {driver.unsaved[0]}", "bad"))
        return line(name, (" is playing…", "soft"))

    def keys(self) -> Sequence[Key]:
        wait, game, board = self.driver.wait, self.driver.game, self.board_view.board
        keys = list(_KEYS.get(wait, ()))
        if wait is Wait.CHOICE and board.scene.moves:
            keys += [*board.keys(), *[Key("h", "hint")] * game.options.on(HINTS.key)]
        elif wait is Wait.NEXT_GAME:
            keys += [*_AFTER_A_GAME, Key("space", "board" if self._results else "results")]
        undo = [Key("u", "undo")] if can_undo(self.table.session) else []
        return [
            *keys,
            *undo,
            *self.scroll_keys(),
            Key("q", "leave"),
            Key("?", "rules"),
            Key("l", "log"),
        ]

    def card(self) -> Card | None:
        driver = self.driver
        if not (self._hint or self._results or driver.wait is Wait.CURTAIN):
            return None
        from tui.app.views import notices

        if self._hint:
            return Card("Hint", partial(notices.hint, self._hint), 80, low=True)
        if self._results:
            results = partial(notices.results, self.table.session, driver.narrator)
            return Card(
                f"Game {driver.game.number} is over", results, max(76, self.size.width * 2 // 3)
            )
        name = driver.game.names[self.board_view.board.scene.turn or 0]
        return Card("Curtain", partial(notices.curtain, name, self._quiet))

    def press(self, key: str) -> None:
        if self.scrolled(key):
            return
        self.refusal, self._hint = "", None
        self.board_view.land()
        if key == "q":
            self.sitting.close()
            self.app.go_back()
        elif key == "?":
            self.app.open_rules(self.driver.game.about.name)
        elif key == "l":
            self._open_log()
        elif key == "u":
            self.driver.make(self.table.undo)
        elif self.pressed_at >= self.driver.bots_finished:
            self.driver.hurry()
            self.board_view.land()
            self._answer(key)

    def _answer(self, key: str) -> None:
        """Give a key to whatever the table is waiting for."""
        driver, table, pending = self.driver, self.table, self.driver.game.pending
        stamp, go_on = table.stamp, key in ("space", "enter")
        match driver.wait:
            case Wait.CHOICE if key == "h":
                start_job(self, "hint", self._fetch_hint)
            case Wait.CHOICE:
                if move := self.board_view.board.press(key):
                    return driver.make(partial(table.play, driver.curtain.viewer, move, stamp))
            case Wait.THROW if go_on:
                return driver.make(table.throw)
            case Wait.FACES if isinstance(pending, Throw):
                if faces := self._faces.press(key, pending.sides):
                    return driver.make(partial(table.throw, faces))
            case Wait.READING if go_on:
                return driver.done_reading()
            case Wait.CURTAIN if key == "enter" and self._quiet:
                return driver.lift_curtain()
            case Wait.CURTAIN:
                self._wait_for_quiet()
            case Wait.NEXT_GAME:
                self._after_the_game(key)
            case Wait.DISK if driver.unsaved and key == "enter":
                return driver.make(driver.unsaved[1])
            case Wait.DISK if driver.unsaved and key == "e":
                self._save_elsewhere(*driver.unsaved)
        return self.redraw()

    def _after_the_game(self, key: str) -> None:
        self._stop_timer()
        if key == "y":
            self.driver.make(self.table.again)
        elif key == "g":
            from tui.app.screens.setup import SetupScreen

            self.app.push_screen(SetupScreen(self.table))
        elif key in ("w", "v"):
            self.app.open_replay(Replay(self.table.session), review=key == "v")
        elif key in ("space", "enter", "escape"):
            self._results = key != "escape" and not self._results

    def _changed(self, dice_fell: bool) -> None:
        driver = self.driver
        game, viewer = driver.game, driver.curtain.viewer
        scene = scene_at(game, game.position, viewer, playing=driver.wait is Wait.CHOICE)
        shout = driver.narrator.latest_shout(game.position, viewer)
        self._stop_timer()
        self._hint, self._faces = None, FacesEntry()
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
        from tui.app.screens.question import elsewhere

        def move(path: Path) -> None:
            self.sitting.move_to(path)
            self.driver.make(step)

        self.app.push_screen(elsewhere(error, move, self.sitting.journal.path.name))
