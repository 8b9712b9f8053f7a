"""A headless table on loopback, with six seats and six spectators on the full screen."""

import asyncio
import re
import time
from contextlib import ExitStack, asynccontextmanager
from itertools import cycle
from statistics import median

from saves.reading import load
from tests.bench.opening import NOISE
from tests.bench.playing import Player
from tests.bench.rows import Row
from tests.bench.stage import Save
from tests.bench.terminal import _ASKS_ABOUT_FRAMES, _FRAME_END, _TAKES_FRAMES, Terminal
from tests.support import NAMES, open_table, saved_bytes
from tests.tui.ssh.harness import HERE, Visitor, log_in, sit, until
from tui.ssh import limits

GAME, SEATS, SPECTATORS = "farked", 6, 6
MOVES, JOINS = 60, 500
WARMING_JOINS = 150
"""The heap grows by some 10 MB over the first hundred or so."""
IDLE_SECONDS, QUIET_SECONDS = 20, 0.3
_KEYS = ("b", "n", " ", "y")
_COSTLY_KEYS = "a" * 498 + " " + "b\x17" * 1000 + "\x15\x19" * 200 + "\x15who\r"
"""Words are erased beside the longest line, and then ctrl+u and ctrl+y redraw all of it."""


class Guest(Visitor):
    """Notes when the first frame after each key has come in whole."""

    painted = None

    def data_received(self, data, datatype):
        self.out += data
        self.heard = time.perf_counter()
        if _ASKS_ABOUT_FRAMES in data:
            self.type(_TAKES_FRAMES)
        if self.painted is None and _FRAME_END in self.out:
            self.painted = self.heard


class Room:
    def __init__(self, host, save, size):
        self.host, self.save, self._size = host, save, size
        self.lines = {
            who: (int(port), code)
            for who, port, code in re.findall(r"(\w+): ssh -p (\d+) ([\d-]+)@", host.text)
        }
        self.guests, self.connections = [], []

    async def join(self, who):
        connection = await log_in(*self.lines[who])
        self.connections.append(connection)
        _, guest = await connection.create_session(
            Guest, encoding=None, term_type="xterm-256color", term_size=self._size
        )
        await until(lambda: b"Bets" in guest.out)
        return guest

    async def fill(self):
        for who in [*NAMES[:SEATS], *["Spectators"] * SPECTATORS][len(self.guests) :]:
            self.guests.append(await self.join(who))
        await self.settle()

    async def settle(self):
        await asyncio.sleep(QUIET_SECONDS)
        await until(lambda: time.perf_counter() - max(g.heard for g in self.guests) > QUIET_SECONDS)

    async def move(self):
        """Milliseconds from the next key that makes a step, to the last of the twelve frames."""
        game, size = load(self.save).session.game, self.save.stat().st_size
        mover = self.guests[NAMES.index(game.names[game.to_play]) if not game.over else 0]
        for key in _KEYS:
            for guest in self.guests:
                guest.out, guest.painted = b"", None
            pressed = time.perf_counter()
            mover.type(key)
            await self.settle()
            if self.save.stat().st_size > size:
                await until(lambda: all(guest.painted for guest in self.guests))
                return (max(guest.painted for guest in self.guests) - pressed) * 1000
        raise TimeoutError("No key makes a step.")

    async def type_at_the_limit(self):
        """One more spectator, in plain mode, who types for good as fast as the table allows."""
        self.connections.append(await log_in(*self.lines["Spectators"]))
        typist = await sit(self.connections[-1], command="plain")
        while True:
            typist.out = b""
            typist.type(_COSTLY_KEYS)
            await asyncio.sleep(len(_COSTLY_KEYS) / limits.TYPING.a_second)
            await until(lambda: b"who\r\n" in typist.out[-2000:], lambda: typist.out[-200:])

    async def come_and_go(self, times):
        """Half say goodbye, and half vanish."""
        for _, politely in zip(range(times), cycle((True, False))):
            guest = await self.join("Spectators")
            if politely:
                guest.type("\x03")
                await until(lambda guest=guest: guest.has_left)
            self.connections.pop().abort()
        await self.settle()


@asynccontextmanager
async def open_room(stage, save, mood):
    home = stage.home([save])
    arguments = (mood, "resume", "--headless", "--listen", f"{HERE}:0")
    with Terminal("tests.bench.shared_host", *arguments, home=home, size=stage.size) as host:
        host.wait_for("ctrl+c")
        room = Room(host, home / "0.bones", stage.size)
        try:
            yield room
        finally:
            for connection in room.connections:
                connection.abort()


async def _moves_in_turn(room, local):
    """The medians for all twelve screens, and for one local screen."""
    pairs = [(await room.move(), local.step()) for _ in range(MOVES)]
    return [median(side) for side in zip(*pairs, strict=True)]


async def _beside_a_typist(stage, save, local):
    async with open_room(stage, save, "quiet") as room, asyncio.TaskGroup() as tasks:
        await room.fill()
        typing = tasks.create_task(room.type_at_the_limit())
        twelve, one = await _moves_in_turn(room, local)
        typing.cancel()
    return Row("  while a spectator types at the limit", twelve, "one local repaint", one, "ms", 6)


async def _measure(stage, stack):
    save = Save(saved_bytes(open_table(GAME, SEATS, seed=1, target=100_000).session), 0)
    local, rows = Player(stage, stack, GAME, save), []
    async with open_room(stage, save, "quiet") as room:
        room.guests.append(await room.join(NAMES[0]))
        await room.settle()
        with_one = room.host.megabytes()
        await room.fill()
        twelve, one = await _moves_in_turn(room, local)
        rows.append(Row("a move to twelve screens", twelve, "one local repaint", one, "ms", 6))
        each = (room.host.megabytes() - with_one) / (len(room.guests) - 1)
        rows.append(Row("memory for each guest", each, "the limit", 3, "MB", 1))
        before = room.host.cpu_seconds()
        await asyncio.sleep(IDLE_SECONDS)
        share = (room.host.cpu_seconds() - before) / IDLE_SECONDS * 100
        rows.append(Row("idle with twelve guests", share, "the limit", 1, "%", 1))
        await room.come_and_go(WARMING_JOINS)
        early = room.host.megabytes()
        await room.come_and_go(JOINS)
        late, beside = room.host.megabytes(), f"after {WARMING_JOINS}"
        rows.append(Row(f"memory after {JOINS} more joins", late, beside, early, "MB", 1.1))
    async with open_room(stage, save, "thinking") as room:
        await room.fill()
        busy, _ = await _moves_in_turn(room, local)
        rows.insert(1, Row("  while an expert thinks", busy, "with none", twelve, "ms", NOISE))
    rows.insert(2, await _beside_a_typist(stage, save, local))
    return rows


def sharing(stage):
    with ExitStack() as stack:
        return asyncio.run(_measure(stage, stack))
