"""Pacing a table: what happens by itself, when, and what waits for a person."""

import asyncio
from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from textual.message import Message
from textual.widget import Widget

from engine.rules import Choose, Over, Throw
from engine.table import Table
from saves.errors import NotSaved
from tui.app.widgets.jobs import start_job
from tui.client.curtain import Curtain
from tui.client.narration import Narrator

_SHAKING, _DEALING, _SHOUTING = 0.15, 0.4, 1.8
"""In usual pauses: before a throw that a person chose, between dealt seats, and after a shout."""
_A_FRAME = 0.02


class Wait(Enum):
    """What the table is waiting for."""

    NOBODY = auto()
    READING = auto()
    CURTAIN = auto()
    THROW = auto()
    FACES = auto()
    CHOICE = auto()
    NEXT_GAME = auto()
    DISK = auto()


class Driver:
    """Bots think on another thread, but every step is made on the app's own, one at a time.

    So a person's keys are played in the order typed, however fast they come.
    """

    def __init__(
        self,
        table: Table,
        host: Widget,
        pause: Callable[[], float],
        changed: Callable[[bool], None],
    ) -> None:
        """`changed` is called when there is something new to show, and told if dice just fell."""
        self.table = table
        self._host, self._pause, self._changed = host, pause, changed
        self.wait = Wait.NOBODY
        self.unsaved: tuple[NotSaved, Callable[[], None]] | None = None
        """Why a step could not be made, and the step."""
        self.bots_finished = 0.0
        """When a bot last stepped, on the clock by which Textual stamps keys."""
        self._reading = self._dice_fell = False
        self._sit_down()
        self.wait = self._waiting_for()

    def make(self, step: Callable[[], None]) -> None:
        """Make a person's step, and show it before any other. Raises Refused if the table does."""
        self._attempt(step)
        self.go_on(show_first=self._was_seen())

    def go_on(self, *, show_first: bool = False) -> None:
        """Make the steps that need no pause, and set the next one going."""
        self.stop()
        if self.table.game is not self.game:
            self._sit_down()
        while True:
            self.wait = self._waiting_for()
            if self.wait is not Wait.NOBODY:
                break
            if show_first or self._bot_must_think() or self._delay():
                start_job(self._host, "driver", partial(self._paced, _A_FRAME * show_first))
                break
            self._attempt(self._unasked_step)
        dice_fell, self._dice_fell = self._dice_fell, False
        self._changed(dice_fell)

    def stop(self) -> None:
        self._host.workers.cancel_group(self._host, "driver")

    def hurry(self) -> None:
        """Skip the pauses before people's own unasked steps, so that the next key is not lost."""
        while self.wait is Wait.NOBODY and self.game.to_play in self.game.people:
            self.make(self._unasked_step)

    def done_reading(self) -> None:
        self._reading = False
        self.go_on(show_first=True)

    def lift_curtain(self) -> None:
        self.curtain.lifted_for = self.game.to_play
        self.go_on()

    def _sit_down(self) -> None:
        self.game = self.table.game
        self.narrator, self.curtain = Narrator(self.game), Curtain(self.game)

    def _attempt(self, step: Callable[[], None]) -> None:
        position = self.game.position
        try:
            step()
        except NotSaved as error:
            self.unsaved = (error, step)
            return
        self.unsaved, self._reading = None, False
        if self.game.position < position:
            self.curtain.lifted_for = None
        elif self.game.position > position:
            self._after_step()

    def _after_step(self) -> None:
        game, curtain = self.game, self.curtain
        if not self._was_seen():
            return
        self._dice_fell = game.dice_seen(game.position, curtain.viewer)
        shout = self.narrator.shout(game.position, curtain.viewer)
        held = bool(shout and shout.hold and game.people and not game.ended)
        self._reading = held or (curtain.should_fall and curtain.has_news)

    def _waiting_for(self) -> Wait:
        game, pending = self.game, self.game.pending
        if self.unsaved:
            return Wait.DISK
        if self._reading:
            return Wait.READING
        if self.curtain.should_fall:
            self.curtain.lifted_for = None
        if isinstance(pending, Over):
            return Wait.NEXT_GAME
        if isinstance(pending, Throw) and self.table.session.opened.manual_dice:
            return Wait.FACES
        if game.bots[pending.seat] or game.forced_move():
            return Wait.NOBODY
        if isinstance(pending, Throw):
            return Wait.NOBODY if pending.dealt or self._follows_own_move() else Wait.THROW
        return Wait.CURTAIN if self.curtain.hides(pending.seat) else Wait.CHOICE

    def _was_seen(self) -> bool:
        game = self.game
        return game.last_seen(game.position, self.curtain.viewer) == game.position

    def _follows_own_move(self) -> bool:
        last = self.game.entries[-1]
        return last.move is not None and last.seat == self.game.to_play

    def _bot_must_think(self) -> bool:
        return isinstance(self.game.pending, Choose) and not self.game.forced_move()

    def _delay(self) -> float:
        """A step that the viewer did not see adds no pause, which would give it away."""
        game, viewer = self.game, self.curtain.viewer
        if not self._was_seen():
            return 0
        if shout := self.narrator.shout(game.position, viewer):
            return 0 if shout.hold and game.people else self._pause() * _SHOUTING
        if not isinstance(game.pending, Throw):
            return self._pause()
        if game.pending.seat in game.people and self._follows_own_move():
            return self._pause() * _SHAKING
        dealing = game.pending.dealt and game.pending.seat != game.entries[-1].seat
        return self._pause() * (_DEALING if dealing else 1)

    def _unasked_step(self) -> None:
        pending, forced = self.game.pending, self.game.forced_move()
        if forced and isinstance(pending, Choose):
            self.table.play(pending.seat, forced)
        else:
            self.table.throw()

    async def _paced(self, at_least: float) -> None:
        table, seat, stamp = self.table, self.game.to_play or 0, self.table.stamp
        step, delay = self._unasked_step, max(at_least, self._delay())
        if self._bot_must_think():
            thought = asyncio.to_thread(table.bot_thought())
            move, _ = await asyncio.gather(thought, asyncio.sleep(delay))

            def step() -> None:
                table.play(seat, move, stamp)
        else:
            await asyncio.sleep(delay)
        if self.game.bots[seat]:
            self.bots_finished = Message().time
        self._attempt(step)
        self.go_on()
