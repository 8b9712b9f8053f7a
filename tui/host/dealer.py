"""Makes the steps that need no person: bots' moves, forced moves, throws, retries, time-outs."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable, Container, Hashable
from contextvars import Context
from functools import partial
from math import ceil, log2
from typing import Protocol

from engine.errors import Refused
from engine.hosting.awaiting import (
    Awaited,
    ChoiceDue,
    ForcedMove,
    NextGame,
    SeededThrow,
    awaited,
    beats_to_rest,
    would_be_secret,
)
from engine.moves import Move
from engine.rules import ONLOOKER
from engine.session.knockout import needs_nobody
from engine.session.table import Table
from tui.host.thinking import Think

RETRY_SECONDS = 3.0
_BEATS_BETWEEN_GAMES = 8
_THOUGHTS_COVERED = 8
"""How many a bot may have between two public steps without being late."""
_THOUGHTS_TIMED = 9
_LEAST_COVER_FROM_GUESTS = 0.1
"""In seconds. A guest's program can time what no eye could, such as the syncs of secret steps."""

LINES_AT_ONCE, TALK_SECONDS = 3, 10


class DealerHost(Protocol):
    """What the dealer needs of the host."""

    think: Think

    @property
    def is_shared(self) -> bool: ...

    @property
    def waits_for_guests(self) -> bool: ...

    def beat(self) -> float: ...

    def make(self, change: Callable[[], None]) -> bool: ...

    def fail(self, fault: Exception) -> None: ...


class Dealer:
    """Makes every step that needs no person, at the table's pace.

    Only what the whole table sees is paced.

    Secret steps, and the thought that they take, fall within the pause before the next public one,
    so that the clock tells nobody of them. Where the pace leaves too little time for that,
    every pause is made longer, whether or not it hides anything.
    """

    def __init__(self, table: Table, house: DealerHost) -> None:
        self._table, self._house = table, house
        self._task: asyncio.Task[None] | None = None
        self._dealing_for: object = None
        self._played_by: object = None
        self._rested_at = self._pause = 0.0
        """When the pause before the next public step began, and how long the pace makes it."""
        self._may_hide_steps = False
        self._has_thought = False
        """Whether a bot has thought within this pause."""
        self._first_thoughts: deque[float] = deque(maxlen=_THOUGHTS_TIMED)
        """The seconds that the latest pauses' first thoughts took. No secret step comes before."""
        self.head_start = 0.0
        """Seconds for a screen to paint a person's step, before the next is synced."""

    def go_on(self) -> None:
        """Take up whatever is awaited now. A bot whose question still stands thinks on."""
        if self._task and not self._task.done() and self._moment() == self._dealing_for:
            return
        self.stop()
        self._dealing_for = self._moment()
        game = self._table.game
        before, self._played_by = self._played_by, self._who_plays()
        # A secret ruling must not put off the next step, nor a secret step hurry a stand-in's.
        if game.last_seen(game.position, ONLOOKER) == game.position or self._played_by != before:
            self._rest()
        # In a context of its own, since it outlives the client whose command set it going.
        self._task = asyncio.get_running_loop().create_task(self._deal(), context=Context())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None

    def hurry(self, seats: Container[int]) -> None:
        """Make these people's own unasked steps now."""
        table, house = self._table, self._house
        while (seat := table.game.to_play) in seats and not table.game.played_by(seat or 0):
            match self._awaited():
                case ForcedMove(seat, move) if house.make(partial(table.play, seat, move)):
                    self.go_on()
                case SeededThrow(by_hand=False) if house.make(table.throw):
                    self.go_on()
                case _:
                    return

    def _awaited(self) -> Awaited | None:
        if self._house.waits_for_guests:
            return None
        table = self._table
        return awaited(table.game)

    def _moment(self) -> object:
        game = self._table.game
        return game.number, game.position, self._who_plays()

    def _who_plays(self) -> object:
        game = self._table.game
        return tuple(map(game.played_by, game.rules.seats))

    def _rest(self) -> None:
        game = self._table.game
        for_a_bot = game.to_play is not None and game.played_by(game.to_play)
        beats = beats_to_rest(game) if for_a_bot else 0.0
        self._pause = self._house.beat() * beats
        # Less than a beat is for a deal, which nothing secret can precede.
        self._may_hide_steps = game.about.secrets and beats >= 1
        self._rested_at, self._has_thought = _now(), False

    def _pause_left(self) -> float:
        """The seconds until the next public step may be made."""
        waited = _now() - self._rested_at
        if not self._may_hide_steps:
            return max(0.0, self._pause - waited)
        pause = max(self._pause, self._cover())
        # A step that is late all the same waits out another pause, and so does not show how late.
        return pause - waited % pause if pause else 0.0

    def _cover(self) -> float:
        """The seconds in which a bot could have made all its secret steps."""
        timed = sorted(self._first_thoughts or [0.0])
        thinking = _THOUGHTS_COVERED * timed[(len(timed) - 1) // 2]
        # Rounded up to a power of two, so that it does not follow each thought.
        rounded = 2.0 ** ceil(log2(thinking)) if thinking else 0.0
        return max(rounded, _LEAST_COVER_FROM_GUESTS if self._house.is_shared else 0.0)

    async def _think(self) -> Move:
        think, thought = self._house.think, self._table.bot_thought
        if self._has_thought or not self._may_hide_steps:
            return await think(thought())
        if not self._first_thoughts:
            # The very first starts a process and loads tables, so it is no measure of the others.
            await think(thought())
            self._rest()
        began = _now()
        move = await think(thought())
        self._first_thoughts.append(_now() - began)
        self._has_thought = True
        return move

    async def _deal(self) -> None:
        try:
            await asyncio.sleep(self.head_start)
            while await self._step():
                self._dealing_for = self._moment()
        except Exception as fault:
            self._house.fail(fault)

    async def _step(self) -> bool:
        """Make the awaited step if it needs no person, and say whether there was one."""
        move: Move | None = None
        if self._table.game.awaits_a_return:
            return False
        match self._awaited():
            case ForcedMove(seat, move):
                pass
            case ChoiceDue(seat, bot=str()):
                move = await self._think()
            case SeededThrow(seat, by_hand=False):
                pass
            case NextGame() if self._knockout_runs_itself():
                await self._start_the_next_game()
                return True
            case _:
                return False
        await self._make(seat, move)
        return True

    def _knockout_runs_itself(self) -> bool:
        session = self._table.session
        alone = needs_nobody(session.roster.seated, manual_dice=session.manual_dice)
        return alone and session.next_in_knockout() is not None

    async def _start_the_next_game(self) -> None:
        await asyncio.sleep(self._house.beat() * _BEATS_BETWEEN_GAMES)
        # It may be given up during either wait.
        while self._knockout_runs_itself() and not self._house.make(self._table.again):
            await asyncio.sleep(RETRY_SECONDS)
        self._rest()

    async def _make(self, seat: int, move: Move | None) -> None:
        table = self._table
        public = not would_be_secret(table, move)
        if public:
            await asyncio.sleep(self._pause_left())
        while not self._house.make(partial(table.play, seat, move) if move else table.throw):
            await asyncio.sleep(RETRY_SECONDS)
        if public:
            self._rest()


def _now() -> float:
    return asyncio.get_running_loop().time()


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
