"""How much of the host's machine a stranger may take. docs/sharing.md gives the same figures."""

import asyncio
import time
from typing import NamedTuple

KIB = 1024

MOST_ARRIVING = 32
"""Connections that have no place at the table: not yet, or no longer."""
MOST_SPECTATORS = 32
LOGIN_SECONDS = 60.0
"""Long enough for a person to compare a fingerprint."""
SESSION_SECONDS = 10.0
"""From a right code to asking for a screen."""
PARTING_SECONDS = 2.0
KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 10.0, 3
WIDEST, TALLEST = 500, 200
MOST_UNSENT = 2048 * KIB
MOST_UNREAD = 32 * KIB
"""Of lines that were typed or piped ahead. A pipe is held back past this."""
MOST_WAITING = 1000
"""Keys and the mouse's doings that a full screen has yet to take."""


class Rate(NamedTuple):
    at_once: float
    a_second: float


TRAFFIC = Rate(256 * KIB, 64 * KIB)
"""Bytes on the wire, whatever they are for."""
TYPING = Rate(16 * KIB, 8 * KIB)
"""Bytes from a terminal, of which a moving mouse sends most."""
KEYS = Rate(500, 100)
"""Keys and clicks on the full screen."""
LINES = Rate(1000, 200)
"""Lines in plain mode, which are slowed and never refused."""
JOINS = Rate(40, 0.5)
"""Logins with one right code. The spectators can all come at once."""
PROCESSOR = Rate(2.0, 0.1)
"""Seconds of the host's work on the input of all who hold one code. Past it, their input waits."""
WORK_SECONDS = 0.03
"""For how long after some input the host's work is put down to it."""


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left, self._counted = float(rate.at_once), time.monotonic()

    def spend(self, amount: float) -> float:
        """The seconds by which this overdraws it: 0 while it is within the rate."""
        now, rate = time.monotonic(), self._rate
        earned = (now - self._counted) * rate.a_second
        self._left, self._counted = min(rate.at_once, self._left + earned) - amount, now
        return max(0.0, -self._left / rate.a_second)

    def take(self) -> bool:
        """Spend 1 if there is that much, so that a refusal costs nothing."""
        self.spend(0)
        return self._left >= 1 and not self.spend(1)


class CodeAllowances:
    """What one code may cost the host. Neither joining again nor a second window renews it."""

    def __init__(self) -> None:
        self.joins, self.processor = Allowance(JOINS), Allowance(PROCESSOR)


class ProcessorMeter:
    """Charges a guest for all that the event loop's thread does between `start` and `stop`."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._started: float | None = None
        self._timer: asyncio.TimerHandle | None = None

    async def start(self, longest: float) -> None:
        """Wait out any overdraft, and then count for at most so many seconds."""
        self.stop()
        await asyncio.sleep(self._allowance.spend(0))
        self._started = time.thread_time()
        self._timer = asyncio.get_running_loop().call_later(longest, self.stop)

    def stop(self) -> None:
        if self._timer and self._started is not None:
            self._timer.cancel()
            self._allowance.spend(time.thread_time() - self._started)
        self._timer = self._started = None


class PastALimit(Exception):
    """Its message is for the guest, who is dropped."""


class TooFast(PastALimit):
    def __init__(self) -> None:
        super().__init__("That was more input than the table takes at once.")


def checked_size(width: int, height: int) -> tuple[int, int]:
    """A client with no window of its own sends zeros."""
    if width > WIDEST or height > TALLEST:
        raise PastALimit(f"A window may be at most {WIDEST} columns by {TALLEST} rows.")
    return width or 80, height or 24
