"""The turn clock, and the limit on how often a player may talk."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from contextvars import Context

from engine.errors import Refused
from engine.game import Game
from engine.hosting.awaiting import ChoiceDue, ForcedMove, SeededThrow, awaited
from engine.options import CLOCK
from engine.rules import ONLOOKER
from engine.session import Session

LINES_AT_ONCE, TALK_SECONDS = 3, 10


class TurnClock:
    """Times a person's turn. Only a step that the table sees restarts it, not a secret one."""

    def __init__(self, session: Session, run_out: Callable[[str], object]) -> None:
        """Set up the clock. `run_out` is given the name of whoever has taken too long."""
        self._session, self._run_out = session, run_out
        self._turn: object = None
        self._due = 0.0
        self.deadline: float | None = None
        """When the turn runs out. It is kept through a forced move, which may be a secret."""
        self._timer: asyncio.TimerHandle | None = None

    def watch(self, *, is_attended: bool) -> None:
        """Run the clock for the current turn, if there is a limit.

        With no player connected it stands still, or stand-ins would finish the game alone.
        """
        self.stop()
        game, loop = self._session.game, asyncio.get_running_loop()
        seconds = game.options.number(CLOCK.key)
        self.deadline = None
        if not (seconds and is_attended):
            self._turn = None
            return
        turn = (game.number, game.last_seen(game.position, ONLOOKER), game.stand_ins)
        if turn != self._turn:
            self._turn, self._due = turn, loop.time() + seconds
        due = awaited(game, manual_dice=self._session.opened.manual_dice)
        if isinstance(due, ChoiceDue | ForcedMove | SeededThrow):
            self.deadline = self._due
        if name := self._awaited_person(game):
            self._timer = loop.call_at(self._due, self._run_out, name, context=Context())

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _awaited_person(self, game: Game) -> str:
        match awaited(game, manual_dice=self._session.opened.manual_dice):
            case ChoiceDue(seat, bot=None) | SeededThrow(seat, by_hand=True) if seat in game.people:
                return game.names[seat]
        return ""


class TalkLimit:
    def __init__(self) -> None:
        self._times: dict[Hashable, deque[float]] = defaultdict(lambda: deque(maxlen=LINES_AT_ONCE))

    def check(self, speaker: Hashable) -> None:
        """Refuse another line of talk, if it would be one too many."""
        times, now = self._times[speaker], asyncio.get_running_loop().time()
        if len(times) == LINES_AT_ONCE and now - times[0] < TALK_SECONDS:
            raise Refused(f"Talk is limited to {LINES_AT_ONCE} lines in {TALK_SECONDS} seconds.")

    def count(self, speaker: Hashable) -> None:
        """Note a line that was said. One that was refused costs nothing."""
        self._times[speaker].append(asyncio.get_running_loop().time())
