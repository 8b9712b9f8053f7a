"""The turn clock."""

import asyncio
from collections.abc import Callable
from contextvars import Context

from engine.hosting.awaiting import ChoiceDue, SeededThrow, awaited
from engine.hosting.missed import lost_last_turn
from engine.hosting.updates import ClockState
from engine.options import CLOCK
from engine.rules import ONLOOKER, Choose, Throw
from engine.session.log import RanOut
from engine.session.session import Session

_LEAST_WARNING = 10


class TurnClock:
    """Times a person's turn. Only a step that the table sees restarts it, not a secret one."""

    def __init__(
        self, session: Session, warn: Callable[[], object], run_out: Callable[[RanOut], object]
    ) -> None:
        """Set up the clock. `warn` is called once a turn, as its `state` becomes late."""
        self._session, self._warn, self._run_out = session, warn, run_out
        self._turn: object = None
        self._deadline: float | None = None
        self._is_late = False
        self._timers: list[asyncio.TimerHandle] = []

    @property
    def state(self) -> ClockState:
        game = self._session.game
        return ClockState(
            deadline=self._deadline,
            is_late=self._is_late,
            is_paused=self._session.is_paused,
            timed_out=game.timed_out,
            awaits_a_return=game.awaits_a_return,
        )

    def watch(self, *, is_attended: bool) -> None:
        """Run the clock for the current turn, if there is a limit.

        With no player connected it stands still, since nobody would hear its warning.
        """
        self.stop()
        session, game, loop = self._session, self._session.game, asyncio.get_running_loop()
        seconds = game.options.number(CLOCK.key)
        turn = self._timed_turn() if seconds and is_attended and not session.is_paused else None
        if turn != self._turn:
            self._turn, self._is_late = turn, False
            self._deadline = loop.time() + seconds if turn else None
        if self._deadline is None:
            return
        if not self._is_late:
            warning = max(seconds // 4, min(_LEAST_WARNING, seconds / 2))
            self._call_at(self._deadline - warning, self._grow_late)
        match awaited(game):
            case ChoiceDue(seat) | SeededThrow(seat, by_hand=True):
                name = game.names[seat]
                self._call_at(
                    self._deadline,
                    lambda: self._run_out(RanOut(name, away=lost_last_turn(session, name))),
                )

    def stop(self) -> None:
        while self._timers:
            self._timers.pop().cancel()

    def _timed_turn(self) -> tuple[int, int] | None:
        """Identify a person's turn by the last step that the table saw; None if it is nobody's."""
        game = self._session.game
        position = game.last_seen(game.position, ONLOOKER)
        pending = game.pending_at(position)
        is_typed = isinstance(pending, Throw) and self._session.game.manual_dice
        if is_typed or not isinstance(pending, Choose | Throw):
            return None
        is_a_persons = pending.seat in game.people and not game.played_by(pending.seat)
        return (game.number, position) if is_a_persons else None

    def _call_at(self, time: float, callback: Callable[[], object]) -> None:
        self._timers.append(asyncio.get_running_loop().call_at(time, callback, context=Context()))

    def _grow_late(self) -> None:
        self._is_late = True
        self._warn()
