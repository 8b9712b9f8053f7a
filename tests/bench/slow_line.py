"""A guest who plays Farked through a proxy on loopback that adds 150 ms and allows 256 kbit/s."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress
from statistics import median

from saves.reading import load
from tests.bench.rows import Row
from tests.bench.sharing import Guest, open_room
from tests.bench.stage import Save
from tests.support import NAMES, open_table, saved_bytes
from tests.tui.ssh.harness import HERE, log_in, until

DELAY, BYTES_A_SECOND, PACKET = 0.15, 32_000, 1400
THROWS, QUIET_SECONDS, HURRIED_SECONDS = 8, 0.8, 10
ALLOWED_MS = 500


class SlowLine:
    """Delays and meters each direction. It buffers without limit, as the worst of modems does."""

    def __init__(self, port):
        self._port, self._free_at = port, {}
        self.longest_wait = 0.0
        """The most seconds for which any byte has queued, beyond the line's own delay."""

    @property
    def is_idle(self):
        return time.perf_counter() > max(self._free_at.values()) + DELAY + QUIET_SECONDS

    async def serve(self, guest_reader, guest_writer):
        host_reader, host_writer = await asyncio.open_connection(HERE, self._port)
        with suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.gather(
                self._carry(guest_reader, host_writer), self._carry(host_reader, guest_writer)
            )

    async def _carry(self, reader, writer):
        loop = asyncio.get_running_loop()
        while data := await reader.read(PACKET):
            now = time.perf_counter()
            sent = max(now, self._free_at.get(writer, 0)) + len(data) / BYTES_A_SECOND
            self._free_at[writer] = sent
            self.longest_wait = max(self.longest_wait, sent - now)
            loop.call_later(sent - now + DELAY, writer.write, data)


@asynccontextmanager
async def _far_guest(stage, mood, seats):
    table = open_table("farked", seats, seed=1, target=100_000)
    table.session.seed_is_chosen = True
    async with open_room(stage, Save(saved_bytes(table.session), 0), mood) as room:
        port, code = room.lines[NAMES[0]]
        line = SlowLine(port)
        async with await asyncio.start_server(line.serve, HERE, 0) as proxy:
            room.connections.append(await log_in(proxy.sockets[0].getsockname()[1], code))
            _, guest = await room.connections[-1].create_session(
                Guest, encoding=None, term_type="xterm-256color", term_size=stage.size
            )
            await until(lambda: b"Dice tray" in guest.out and line.is_idle)
            yield room, line, guest


async def _settling(stage, mood):
    """The median of the milliseconds from the key for a throw to the last byte of its frames."""
    times = []
    async with _far_guest(stage, mood, [NAMES[0], "Vex,bot=casual"]) as (room, line, guest):
        for key in "nb " * 10 * THROWS:
            before, pressed = load(room.save).session, time.perf_counter()
            guest.type(key)
            await until(lambda at=pressed: time.perf_counter() > at + DELAY and line.is_idle)
            after = load(room.save).session
            if after.throws == before.throws + 1 and after.game.to_play == 0:
                times.append((guest.heard - pressed) * 1000)
            if len(times) == THROWS:
                break
    return median(times)


async def _longest_wait(stage):
    """The longest that a byte queues while the guest plays three bots as fast as keys repeat."""
    seats = [NAMES[0], *(f"{name},bot=casual" for name in NAMES[1:4])]
    async with _far_guest(stage, "animated", seats) as (_, line, guest):
        first_screen, line.longest_wait = line.longest_wait, 0.0
        for key in " nb" * HURRIED_SECONDS * 3:
            guest.type(key)
            await asyncio.sleep(1 / 9)
        await until(lambda: line.is_idle)
    return line.longest_wait * 1000, first_screen * 1000


async def _measure(stage):
    animated, still = await asyncio.gather(_settling(stage, "animated"), _settling(stage, "quiet"))
    waited, first_screen = await _longest_wait(stage)
    return [
        Row(measure, ours, f"{beside}, and {ALLOWED_MS} ms", theirs + ALLOWED_MS, "ms", 1)
        for measure, ours, beside, theirs in (
            ("settled dice over a slow line", animated, "animation off", still),
            ("furthest behind in quick play", waited, "the first screen", first_screen),
        )
    ]


def slow(stage):
    return asyncio.run(_measure(stage))
